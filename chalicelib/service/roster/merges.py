"""Count two spellings as one person, and undo that."""

from collections.abc import Callable, Collection
from datetime import date as Date
from datetime import datetime
from functools import partial
from typing import Any

from pydantic import Field

from chalicelib.club.cards import Cards
from chalicelib.club.evening import WHO_CAME, Evening
from chalicelib.club.merges import Merges, doubles, mentioned, renamed
from chalicelib.club.night import Night
from chalicelib.club.roster import Roster
from chalicelib.club.rounds import Round
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Flag, Id, Model
from chalicelib.core.versions import History
from chalicelib.core.wording import spoken
from chalicelib.game.results import Result
from chalicelib.service.acts import act, announce_each
from chalicelib.service.context import Context
from chalicelib.service.facts import EveningHandedBack, Fact, PlayersLeft, PlayersMerged, ScoresHandedBack
from chalicelib.service.roster.membership import merged_standing
from chalicelib.service.roster.players import PlayerView, read_player
from chalicelib.store import generations, kinds
from chalicelib.store.addresses import Ref


class Merge(Model):
    into: Id
    keeps_standing: Flag = Field(
        False, description="`into` stays a sub, or retired. Otherwise the stronger standing of the two holds."
    )


def merge_players(context: Context, player_id: str, into: str, keeps_standing: bool = False) -> PlayerView:
    """A result is one put, which no commit can hold off. So the merge looks again once writers know of it."""
    context = context.afresh()
    if _merge(context, player_id, into, keeps_standing):
        generations.wait_for_writers(context.docs)
        fresh = context.afresh()
        try:
            _check_never_together(fresh, apart(fresh, player_id), player_id, into)
        except Conflict:
            unmerge_player(fresh, player_id)
            raise
    return read_player(context, player_id)


@act
def _merge(context: Context, player_id: str, into: str, keeps_standing: bool) -> bool:
    """False if they were merged already."""
    player, club, roster = context.roster.player(player_id), context.club, context.roster
    if into not in roster.players:
        raise Impossible(f"There is no player with the id {into} on the roster.", "into")
    if club.merges.get(player_id) == into:
        return False
    if context.merges.person(into) == player_id:
        raise Impossible("These are the same player already.", "into")
    if player_id in club.merges:
        raise Conflict(f"{player.name} is merged into another player. Undo that first.", "player")
    if not may_merge_into(roster, player_id, context.merges.person(into)):
        guest = context.named(into).name
        raise Conflict(
            f"{guest} is a guest, who is never ranked. Merge her into {player.name} instead.", "into"
        )
    _check_never_together(context.afresh(), context.merges, player_id, into)
    person = context.merges.person(into)
    standing = roster.player(person) if keeps_standing else merged_standing(context, player_id, person)

    changed = roster.player(person).membership, standing.membership
    moving = context.merges.spellings(player_id)
    roster = roster.changing([player_id], merged_at=context.clock(), merge_changed=changed)
    context.save_roster(roster.with_player(person, standing))
    context.save_club(context.club.but(merges=club.merges | {player_id: into}))
    hers = sorted(context.merges.spellings(into))
    context.announce(PlayersMerged(players=sorted(moving) if changed[0] == changed[1] else hers))
    if standing.retired:
        context.announce(PlayersLeft(players=hers))
    return True


def may_merge_into(roster: Roster, player_id: str, into: str) -> bool:
    return roster.is_guest(player_id) or not roster.is_guest(into)


@act
def unmerge_player(context: Context, player_id: str) -> PlayerView:
    """Whoever she was merged into stands as she did before, unless that has been edited since."""
    changed, person = context.roster.player(player_id).merge_changed, context.merges.person(player_id)
    merges = context.merges if changed and changed[0] != changed[1] else apart(context, player_id)
    parted = PlayersMerged(players=sorted(merges.spellings(player_id)))
    context.save_club(context.club.but(merges=_without(context.club.merges, player_id)))
    context.announce(parted)
    roster = context.roster.changing([player_id], merge_changed=None)
    if changed and roster.player(person).membership == changed[1]:
        roster = roster.changing([person], **dict(changed[0]))
    context.save_roster(roster)
    for each in filter(roster.is_retired, {player_id, person}):
        context.announce(PlayersLeft(players=sorted(context.merges.spellings(each))))
    return read_player(context, player_id)


def apart(context: Context, player_id: str) -> Merges:
    """Who would be who without this player's merge."""
    return Merges(_without(context.club.merges, player_id))


def _without(merges: dict[str, str], player_id: str) -> dict[str, str]:
    return {player: into for player, into in merges.items() if player != player_id}


def _check_never_together(context: Context, merges: Merges, player_id: str, into: str) -> None:
    ones = merges.spellings(player_id)
    as_one = dict.fromkeys(ones | merges.spellings(into), into)
    days, others = context.register.days(), context.evenings_naming(merges.spellings(into))
    for evening_id in (each for each in context.evenings_naming(ones) if each in days and each in others):
        for one, other, what in doubles(context.rounds(evening_id), context.cards(evening_id), as_one):
            if (one in ones) != (other in ones):
                both = f"{context.roster.name(player_id)} and {context.roster.name(merges.person(into))}"
                raise Conflict(
                    f"{both} both {what} on {spoken(days[evening_id])}, so they are two people.", "into"
                )


class LaterScores(Model):
    evening: str
    date: Date
    card: bool
    results: int


class SinceMerge(Model):
    evenings: list[LaterScores] = Field(description="Where either name has scores from after the merge.")


class Owners(Model):
    hers: list[Id] = Field([], description="An evening whose later scores are this player's.")
    theirs: list[Id] = Field([], description="One whose later scores are those of whom she is merged into.")


def since_merge(context: Context, player_id: str) -> SinceMerge:
    since = context.roster.player(player_id).merged_at
    if since is None or player_id not in context.club.merges:
        return SinceMerge(evenings=[])
    both, found = context.merges.spellings(player_id), []
    days = context.register.days()
    for evening_id in filter(days.get, reversed(context.evenings_naming(both))):
        card = bool(later_cards(context.cards(evening_id), both, since))
        results = sum(len(later_seats(each, both, since)) for each in context.rounds(evening_id).values())
        if card or results:
            found.append(LaterScores(evening=evening_id, date=days[evening_id], card=card, results=results))
    return SinceMerge(evenings=found)


@act
def undo_merge(context: Context, player_id: str, owners: Owners) -> PlayerView:
    since = context.roster.player(player_id).merged_at
    if set(owners.hers) & set(owners.theirs):
        raise Impossible("A night cannot be both hers and theirs.", "theirs")
    for evening_id in owners.hers + owners.theirs:
        context.evening(evening_id)
    later = since_merge(context, player_id).evenings
    if unanswered := [each for each in later if each.evening not in owners.hers + owners.theirs]:
        raise Conflict(
            f"Scores of {spoken(unanswered[0].date)} were recorded after the merge. Say whose they are.",
            f"whose-{unanswered[0].evening}",
            code="whose_scores",
            evenings=unanswered,
        )
    if since and later:
        unmerged, other = apart(context, player_id), context.merges.person(player_id)
        to_her = dict.fromkeys(unmerged.spellings(other), player_id)
        to_other: dict[str, str] = dict.fromkeys(unmerged.spellings(player_id), other)
        handed_back: list[Fact] = []
        for each in later:
            to = to_her if each.evening in owners.hers else to_other
            handed_back.append(EveningHandedBack(evening=each.evening, to=to))
            for place in [None, *context.rounds(each.evening)]:
                handed_back.append(ScoresHandedBack(evening=each.evening, place=place, to=to, since=since))
        announce_each(context, handed_back)
    return unmerge_player(context, player_id)


def later_cards(cards: Cards, players: Collection[str], since: datetime) -> list[str]:
    return [p for p in cards.current() if p in players and _began_after(cards.history(p), since, bool)]


def later_seats(played: Round, players: Collection[str], since: datetime) -> list[tuple[int, str]]:
    return [
        (table, player)
        for table, result in played.results().items()
        for player in result.players
        if player in players and _began_after(played.history(table), since, partial(_seats, player))
    ]


def _seats(player: str, result: Result) -> bool:
    return player in result.players


def _began_after(history: History[Any], since: datetime, is_hers: Callable[[Any], bool]) -> bool:
    """A correction of what was hers before the merge is still hers."""
    earlier = [version.value for version in history.versions if version.at < since]
    return not (earlier and earlier[-1] and is_hers(earlier[-1]))


def merge_warnings(context: Context, evening_id: str, night: Night) -> list[str]:
    """What a very slow write can still leave behind. Both spellings are counted until it is settled."""
    name = context.shown.name
    return [
        f"{name(one)} and {name(other)} are merged into one player, but both {what}. "
        "The organiser should correct that, or undo the merge."
        for one, other, what in doubles(night.rounds, context.cards(evening_id), night.merges)
    ]


def hand_evening_back(context: Context, fact: EveningHandedBack) -> None:
    """Her money, reply, tick and seats. Where both are named, each was there as herself."""
    parts: list[tuple[Ref[Model], set[str]]] = [
        (kinds.cash(context.generation, fact.evening), {"marks", "handouts"}),
        (kinds.REPLIES.of(context.generation, fact.evening), {"queue"}),
        (kinds.evening(context.generation, fact.evening), WHO_CAME),
    ]
    for ref, fields in parts:
        if document := context.read(ref):
            hers = document.model_dump(mode="json", include=fields)
            if not mentioned(hers, set(fact.to.values())):
                handed_back = ref.kind.model.model_validate(document.model_dump() | renamed(hers, fact.to))
                if isinstance(handed_back, Evening):
                    context.save_evening(fact.evening, handed_back)
                else:
                    context.save(ref, handed_back)
