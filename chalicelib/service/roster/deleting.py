"""Delete players whom nothing names. `store/named_players.py` is the writers' half."""

import secrets
from collections.abc import Collection, Iterable, Iterator

from chalicelib.club.mentions import mentioned
from chalicelib.club.roster import Roster
from chalicelib.core.errors import Conflict
from chalicelib.core.model import Model
from chalicelib.core.wording import spoken
from chalicelib.service.access.personal import end_personal_keys
from chalicelib.service.context import Context
from chalicelib.service.roster.contacts import forget_contacts
from chalicelib.store import kinds, lives
from chalicelib.store.addresses import Kind

REASONS: dict[Kind[Model], str] = {
    kinds.CLUB: "is part of a merge",
    kinds.EVENING: "has been ticked, or named as host or for a prize,",
    kinds.ROUND: "has a seat or a result, which may be a voided or corrected one,",
    kinds.REPLIES: "has replied, or been named as a sub,",
    kinds.FINAL: "is named in a final, which may be an undone one,",
    kinds.CARDS: "has a card, which may be a voided one,",
}


def delete_player(context: Context, player_id: str) -> None:
    name = context.roster.player(player_id).name
    if not delete_players(context, [player_id]):
        reason = _reasons(context.afresh(), {player_id}).get(player_id, "has just been changed")
        raise Conflict(f"{name} cannot be deleted: she {reason}. Retire or merge her instead.", "player")


def delete_players(context: Context, ids: Iterable[str]) -> list[str]:
    """Returns those that could go."""
    wanted, mark = list(dict.fromkeys(ids)), secrets.token_hex(4)
    gone: list[str] = []

    def finish(roster: Roster) -> Roster:
        marked = [p for p in wanted if p in roster.players and roster.players[p].deleting == mark]
        gone[:] = [player for player in marked if player not in named]
        return roster.changing(marked, deleting=None).without(gone)

    if wanted:
        context.change_roster(lambda roster: roster.changing(wanted, deleting=mark))
        lives.wait_for_writers(context.docs)
        named = _reasons(context.afresh(), set(wanted))
        context.change_roster(finish)
        forget_contacts(context, gone)
        end_personal_keys(context, gone)
    return gone


def _reasons(context: Context, players: Collection[str]) -> dict[str, str]:
    """Why each must stay. An evening's scores come after it, so they are the reason that is told."""
    reasons = {}
    for kind, document, where in _documents(context):
        for player in mentioned(document, players):
            reasons[player] = REASONS.get(kind, f"is named in the club's {kind.name}") + where
    return reasons


def _documents(context: Context) -> Iterator[tuple[Kind[Model], Model, str]]:
    yield kinds.CLUB, context.club, ""
    for kind in kinds.owned_by("life"):
        if kind.keeps_players and kind is not kinds.EVENING:
            for document in context.docs.each(kind.all(context.life)).values():
                yield kind, document, ""
    for evening_id, evening in context.stored_evenings().items():
        which = "deleted evening" if evening.deleted_at else "evening"
        where = f" on the {which} of {spoken(evening.date)}"
        yield kinds.EVENING, evening, where
        for kind in kinds.owned_by("evening"):
            if kind.keeps_players:
                for document in context.docs.each(kind.all(context.life, evening_id)).values():
                    yield kind, document, where
