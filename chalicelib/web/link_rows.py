"""A club's live links, sorted and worded for the links page."""

from dataclasses import dataclass

from chalicelib.club.keys import KeyRecord
from chalicelib.service.access.links import Link, live_links, live_records, made_by
from chalicelib.service.context import Context

SCORER_LINKS_IN_VIEW = 3


@dataclass(frozen=True)
class Row:
    link: Link
    key: str | None
    maker: str
    made: list[Link]

    @property
    def is_saved_link(self) -> bool:
        """The one that a club's organiser was told to save, as against one made for a helper."""
        by_an_organiser = self.link.made_by is not None and self.link.made_by.id is not None
        return self.link.label == "Organiser" and not by_an_organiser


@dataclass(frozen=True)
class LinkRows:
    own: Row
    saved: list[Row]
    helpers: list[Row]
    members: list[Row]
    personal: list[Row]
    hosts: list[Row]
    viewers: list[Row]
    scorers: list[Row]
    earlier_scorers: list[Row]
    embed: str | None
    some_makers_unknown: bool

    @classmethod
    def of(cls, context: Context, address: str) -> "LinkRows":
        records = live_records(context)
        links = live_links(context, with_deleted=True)
        rows = [_row(context, link, record, links) for link, record in records]
        own = next(row for row in rows if row.link.id == context.caller.key_id)
        organisers = [row for row in rows if row.link.kind == "organiser" and row is not own]
        viewers = [row for row in rows if row.link.kind == "viewer"]
        scorers = [row for row in rows if row.link.kind == "scorer"]
        members = [row for row in rows if row.link.kind == "member"]
        return cls(
            own=own,
            saved=[row for row in organisers if row.is_saved_link],
            helpers=[row for row in organisers if not row.is_saved_link],
            members=[row for row in members if row.link.player is None],
            personal=[row for row in members if row.link.player],
            hosts=[row for row in rows if row.link.kind == "host"],
            viewers=viewers,
            scorers=scorers[:SCORER_LINKS_IN_VIEW],
            earlier_scorers=scorers[SCORER_LINKS_IN_VIEW:],
            embed=_embed(context, address, viewers),
            some_makers_unknown=any(row.link.made_by is None for row in viewers + scorers),
        )


def _row(context: Context, link: Link, record: KeyRecord, links: list[Link]) -> Row:
    made = made_by(links, link.id) if link.kind == "organiser" else []
    return Row(link, record.key, _maker(context, link), made)


def _maker(context: Context, link: Link) -> str:
    maker = link.made_by
    if maker is None:
        return ""
    if maker.id is None:
        return maker.label
    if maker.id == context.caller.key_id:
        return "you"
    of_its_evening = context.evening(link.evening).keys if link.evening else []
    if any(record.id == maker.id for record in context.club.keys + of_its_evening):
        return maker.label
    return f"{maker.label}, whose own link is revoked"


def _embed(context: Context, address: str, viewers: list[Row]) -> str | None:
    if context.club.settings.public:
        return f"{address}/embed"
    if viewers:
        return f"{address}/embed?key={viewers[0].key}"
    return None
