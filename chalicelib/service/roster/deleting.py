"""Delete players whom nothing names.

A deletion marks them, waits for writers, looks through the club, and removes those whose mark is still
there. A quick writer who saw no mark is done before that look. Any other takes the mark away.
"""

import secrets
from collections.abc import Collection, Iterator

from chalicelib.club.merges import mentioned
from chalicelib.core.errors import Conflict
from chalicelib.core.model import Model
from chalicelib.core.wording import spoken
from chalicelib.service.acts import act, announce_each, run
from chalicelib.service.context import Context
from chalicelib.service.facts import DeletedFromEvening, PlayersDeleted
from chalicelib.service.jobs import unfinished_jobs
from chalicelib.store import generations, kinds
from chalicelib.store.addresses import Kind, Ref

REASONS: dict[Kind[Model], str] = {
    kinds.CLUB: "is part of a merge",
    kinds.EVENING: "has been ticked, or named as host or for a prize,",
    kinds.ROUND: "has a seat or a result, which may be a voided or corrected one,",
    kinds.REPLIES: "has replied, or been named as a sub,",
    kinds.FINAL: "is named in a final, which may be an undone one,",
    kinds.CASH: "has paid, or has been paid, on a night",
    kinds.CARDS: "has a card, which may be a voided one,",
}


def delete_player(context: Context, player_id: str) -> None:
    name = context.roster.player(player_id).name
    if any(job.kind in ("import", "consequences") for job in unfinished_jobs(context)):
        raise Conflict(f"A long change is still being saved, and may name {name}. Try again later.", "player")
    reason = _reasons(context.afresh(), {player_id}).get(player_id)
    if reason or not delete_marked(context, mark_for_deletion(context, [player_id])):
        reason = reason or _reasons(context.afresh(), {player_id}).get(player_id, "has just been changed")
        raise Conflict(f"{name} cannot be deleted: she {reason}. Retire or merge her instead.", "player")


def mark_for_deletion(context: Context, players: Collection[str]) -> str:
    """Before the act that deletes them has saved anything. Gives the token for `delete_marked`."""

    def mark(inside: Context) -> None:
        roster = inside.roster
        inside.save_roster(roster.but(deleting=roster.deleting | dict.fromkeys(players, token)))

    token = secrets.token_hex(4)
    if players:
        run(context.afresh(), mark)
        generations.wait_for_writers(context.docs)
        context.docs.forget_all()
    return token


@act
def delete_marked(context: Context, token: str) -> list[str]:
    """Gives those that could go."""
    roster = context.roster
    marked = [player for player, mark in roster.deleting.items() if mark == token]
    if not marked:
        return []
    named = _reasons(context, marked)
    gone = [player for player in marked if player not in named]
    context.announce(PlayersDeleted(players=gone))  # while the roster still says where they are named
    context.save_roster(context.roster.spared(marked).without(gone))
    return gone


def forget_unticked(context: Context, fact: PlayersDeleted) -> None:
    evenings = context.evenings_called(context.evenings_naming(fact.players))
    naming = [i for i, each in evenings.items() if mentioned([each, context.rounds(i)], fact.players)]
    announce_each(context, [DeletedFromEvening(evening=each, players=fact.players) for each in naming])


def forget_unticked_on(context: Context, fact: DeletedFromEvening) -> None:
    context.save_evening(fact.evening, context.stored_evening(fact.evening).forgetting(fact.players))


def _reasons(context: Context, players: Collection[str]) -> dict[str, str]:
    """Why each must stay. It reads only until everyone has a reason."""
    reasons: dict[str, str] = {}
    for kind, document, where in _documents(context, players):
        for player in mentioned(document, players):
            reasons.setdefault(player, REASONS.get(kind, f"is named in the club's {kind.name}") + where)
        if reasons.keys() >= set(players):
            break
    return reasons


def _documents(context: Context, players: Collection[str]) -> Iterator[tuple[Kind[Model], Model, str]]:
    """An evening's scores come before it, since they are the better reason."""
    yield kinds.CLUB, context.club, ""
    parts = [kind for kind in kinds.owned_by("evening") if not kind.many]
    for evening_id in context.evenings_naming(players):
        refs: list[Ref[Model]] = [kind.of(context.generation, evening_id) for kind in parts]
        refs.append(kinds.cash(context.generation, evening_id))
        context.docs.fetch(kinds.evening(context.generation, evening_id), *refs)
        if evening := context.find_evening(evening_id):
            where = f" on the {'deleted night' if evening.deleted_at else 'night'} of {spoken(evening.date)}"
            for played in context.rounds(evening_id).values():
                yield kinds.ROUND, played.forgetting(players), where
            yield from ((ref.kind, part, where) for ref in refs if (part := context.read(ref)))
            yield kinds.EVENING, evening.forgetting(players), where
    if not context.roster.named_in.keys() >= set(players):
        for kind in kinds.owned_by("generation"):
            if kind.keeps_players and kind is not kinds.EVENING:
                for document in context.docs.each(kind.all(context.generation)).values():
                    yield kind, document, ""
