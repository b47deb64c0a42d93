"""A night as a member sees it, and what the home page says of the next one."""

from collections.abc import Iterable
from dataclasses import dataclass

from chalicelib.club.contacts import Contact
from chalicelib.club.evening import Evening
from chalicelib.club.index import Listed
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import LOOKED_AHEAD, coming_evenings
from chalicelib.service.evenings.states import allows
from chalicelib.service.roster.contacts import contacts_of
from chalicelib.service.schedule.hosting import address_of
from chalicelib.service.schedule.replies import RepliesView, head_count, read_replies, would_be_seated

NIGHTS_SHOWN = 120


@dataclass(frozen=True)
class MembersNight:
    id: str
    evening: Evening
    host: str | None
    replies: RepliesView
    me: str | None
    sub_list: list[str]
    contacts: dict[str, Contact]
    takes_replies: bool
    address: str | None
    seat_for_me: bool  # if she says In

    @property
    def head_count(self) -> str:
        return head_count(self.replies)

    @property
    def subbing_for(self) -> dict[str, str]:
        return {sub: member for member, sub in self.replies.subs.items()}


def night_for(context: Context, evening_id: str) -> MembersNight:
    evening, me = context.evening(evening_id), who_is_asking(context)
    return MembersNight(
        id=evening_id,
        evening=evening,
        host=context.merges.person_if_any(evening.host),
        replies=read_replies(context, evening_id),
        me=me,
        address=address_of(context, evening),
        seat_for_me=me is not None and would_be_seated(context, evening_id, me),
        sub_list=by_name(context, context.roster.subs(context.merges)),
        contacts=contacts_of(context),
        takes_replies=allows(context, evening_id, "reply"),
    )


def who_is_asking(context: Context) -> str | None:
    """Nobody, once the name on this device has retired."""
    player = context.roster.players.get(context.caller.player or "")
    if player is None or player.retired:
        return None
    return context.caller.player


def by_name(context: Context, players: Iterable[str]) -> list[str]:
    return [each.id for each in context.by_name(players)]


def next_night_values(context: Context) -> dict[str, object]:
    planned = _planned(context)
    following = next((night for night in planned if not night.cancelled), None)
    if not context.caller.sees_private:
        return {"next_date": following and following.date, "night": None, "called_off": []}
    called_off = [night for night in planned if night.cancelled]
    if following is None:
        return {"next_date": None, "night": None, "called_off": called_off[:1]}
    return {
        "next_date": following.date,
        "night": night_for(context, following.id),
        "called_off": [night for night in called_off if night.date < following.date],
    }


def leads_home(context: Context, evening_id: str) -> bool:
    going_ahead = [night.id for night in _planned(context) if not night.cancelled]
    return going_ahead[:1] == [evening_id]


def _planned(context: Context) -> list[Listed]:
    return [night for night in coming_evenings(context, LOOKED_AHEAD) if was_planned(night)]


def was_planned(night: Listed) -> bool:
    """An evening that was simply opened and played asks nobody for a reply."""
    return not night.closed and bool(night.is_planned or night.time or night.seats)
