"""Every key that opens a club, with who made it. A player's own have a document that their prefix names."""

from collections.abc import Iterable
from datetime import date as Date
from datetime import datetime

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.keys import (
    KeyKind,
    KeyRecord,
    Maker,
    PersonalKeys,
    of_same_person,
    prefix_for,
    tag_for,
    tag_in,
)
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.service.responses import Listing, Paging
from chalicelib.store import kinds
from chalicelib.store.addresses import Ref


def records_for(context: Context, key_or_id: str) -> list[KeyRecord]:
    """The records among which it must be, unless it is an evening's."""
    tag = tag_in(key_or_id)
    if tag is None:
        return context.club.keys
    return (context.read(_ref(context, tag)) or PersonalKeys()).keys


def personal_records(context: Context) -> list[KeyRecord]:
    documents = context.docs.each(kinds.PERSONAL_KEYS.all(context.generation)).values()
    return [record for hers in documents for record in hers.keys]


def personal_keys(context: Context, player: str) -> list[KeyRecord]:
    return records_for(context, prefix_for(player))


def save_personal_keys(context: Context, player: str, records: list[KeyRecord]) -> None:
    context.save(_ref(context, tag_for(player)), PersonalKeys(keys=records) if records else None)


def _ref(context: Context, tag: str) -> Ref[PersonalKeys]:
    return kinds.PERSONAL_KEYS.all(context.generation).at(tag)


class KeyFacts(Model):
    id: str
    kind: KeyKind
    label: str
    created_at: datetime
    made_by: Maker | None = Field(None, description="Null where that was not recorded.")
    player: str | None = Field(None, description="For a member key that acts as her alone.")
    succeeds: str | None = Field(None, description="The organiser key that ends when this one takes over.")
    owner: bool = Field(False, description="Of whoever runs the club. All such keys end together.")


class KeyView(KeyFacts):
    key: str | None = Field(None, repr=False, description="Null for an organiser key, which is not kept.")


class Link(KeyFacts):
    """A key of the club or of one of its evenings, without the key itself."""

    evening: str | None = None
    date: Date | None = Field(None, description="The evening's.")


class LinkList(Listing):
    links: list[Link]


def facts(record: KeyRecord) -> KeyFacts:
    return KeyFacts(**{name: getattr(record, name) for name in KeyFacts.model_fields})


def view(record: KeyRecord) -> KeyView:
    return KeyView(**dict(facts(record)), key=record.key)


def club_records(context: Context) -> list[KeyRecord]:
    return context.club.keys + personal_records(context)


def live_records(context: Context, with_deleted: bool = False) -> list[tuple[Link, KeyRecord]]:
    today = context.today()
    evenings = context.evenings_where(
        lambda filed: filed.may_have_links(today) and (with_deleted or filed.state != "deleted")
    )
    return as_links(club_records(context), evenings, context.now())


def as_links(
    own: list[KeyRecord], evenings: dict[str, Evening], now: datetime
) -> list[tuple[Link, KeyRecord]]:
    """The club's own first, then the evenings', latest first."""
    found = [(Link(**dict(facts(record))), record) for record in own]
    for evening_id in sorted(evenings, key=lambda each: (evenings[each].date, each), reverse=True):
        evening = evenings[evening_id]
        for record in evening.live_keys(now):
            found.append((Link(**dict(facts(record)), evening=evening_id, date=evening.date), record))
    return found


def live_links(context: Context, with_deleted: bool = False) -> list[Link]:
    return [link for link, _ in live_records(context, with_deleted)]


def list_links(context: Context, paging: Paging) -> LinkList:
    links, following = paging.of({link.id: link for link in live_links(context)})
    return LinkList(links=links, next=following)


def made_by(links: list[Link], hers: Iterable[KeyRecord]) -> list[Link]:
    """With the scorer links that her hostesses made, since she could open their links herself."""
    makers = {record.id for record in hers}
    makers |= {x.id for x in links if x.kind == "host" and x.made_by and x.made_by.id in makers}
    return [link for link in links if link.made_by and link.made_by.id in makers]


def ending_with(context: Context, record: KeyRecord) -> list[KeyRecord]:
    """One person's keys end as one. She who has lost one of hers keeps the one in her hand."""
    hers = of_same_person(context.club.keys, record)
    return [each for each in hers if each.id == record.id or each.id != context.caller.key_id]
