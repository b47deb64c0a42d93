"""What the host is told before she closes an evening: all that is off, and where the pot goes."""

from collections.abc import Sequence

from chalicelib.club.evening import Evening
from chalicelib.club.ledger import money_in
from chalicelib.club.night import Night
from chalicelib.club.rounds import Place
from chalicelib.club.seats import seats_at
from chalicelib.club.settlement import Settlement
from chalicelib.club.traveller import in_doubt
from chalicelib.core.wording import joined, money
from chalicelib.game.limits import GHOST
from chalicelib.game.prize_list import WRITTEN_DOWN
from chalicelib.game.prizes import Award, fixed_sums, prize_money
from chalicelib.service.context import Context
from chalicelib.service.finals.seeding import final_warnings
from chalicelib.service.play.cards import card_warnings
from chalicelib.service.play.live import missing_results
from chalicelib.service.roster.merges import merge_warnings


def closing_warnings(context: Context, evening_id: str, night: Night, awards: Sequence[Award]) -> list[str]:
    return [
        *merge_warnings(context, evening_id, night),
        *_missing_results(context, night),
        *_begun_only(night),
        *final_warnings(context, evening_id),
        *_never_seated(context, evening_id, night),
        *card_warnings(context, evening_id, night),
        *_open_roll_offs(context, night, awards),
        *_unnamed(context, night),
    ]


def traveller_candidates(night: Night) -> list[str]:
    """Empty unless it is in doubt who has her."""
    people = night.merges.people(in_doubt(night.evening.hand_overs))
    return list(people) if len(people) > 1 else []


def _missing_results(context: Context, night: Night) -> list[str]:
    if night.evening.closed:  # the names are for asking round the room
        return missing_results(night)
    found = []
    for place, table in _gaps(night):
        warning = f"{place.spoken.capitalize()} has no result for table {table}."
        if night.round(place).history(table).versions:
            warning += " It was voided."
        if sat := _sat(night, place, table):
            warning += f" {_names(context, sat)} sat there."
        found.append(warning)
    return found


def _begun_only(night: Night) -> list[str]:
    """Not a gap, since it may have been begun by mistake. A paper night has no results to miss."""
    place = night.current()
    if night.evening.closed or place in night.gaps() or not night.results(night.before(place)):
        return []
    if not night.round(place).has_begun or night.results(place):
        return []
    return [f"{place.spoken.capitalize()} has begun, but no table has reported."]


def _never_seated(context: Context, evening_id: str, night: Night) -> list[str]:
    """Once there are cards, it is her card that is asked for."""
    if context.cards(evening_id).current():
        return []
    named = {player for result in night.all_results() for player in result.players}
    for place, table in _gaps(night):
        named.update(_sat(night, place, table))
    unseen = [player for player in night.came if player not in named]
    if not unseen:
        return []
    if not named:
        return ["No result or card has been entered yet."]
    return [f"Nothing is recorded for {_names(context, unseen)}, who came."]


def _open_roll_offs(context: Context, night: Night, awards: Sequence[Award]) -> list[str]:
    if night.evening.rules.tied_prizes != "roll_off":
        return []
    return [
        f"{_names(context, list(award.payouts))} have yet to roll off "
        f"for {award.prize.name or award.prize.title.lower()}."
        for award in awards
        if len(award.payouts) > 1 and not award.with_place_above
    ]


def _unnamed(context: Context, night: Night) -> list[str]:
    found = []
    for prize in night.evening.rules.prizes:
        title = prize.name or f"the {prize.title.lower()}"
        if prize.category == "draw" and not night.evening.named_for(prize):
            found.append(f"Nobody is drawn for {title} yet.")
        elif prize.category in WRITTEN_DOWN and not night.evening.named_for(prize):
            found.append(f"Nobody is named for {title} yet.")
        elif prize.category == "traveller" and (candidates := traveller_candidates(night)):
            found.append(
                f"The traveller is in doubt: {_names(context, candidates)} rolled buncos in the same round. "
                "Say who rolled the last one."
            )
    return found


def _gaps(night: Night) -> list[tuple[Place, int]]:
    return [(place, table) for place, tables in night.gaps().items() for table in tables]


def _sat(night: Night, place: Place, table: int) -> list[str]:
    return [player for player in seats_at(night, place, table) if player != GHOST]


def _names(context: Context, players: Sequence[str]) -> str:
    return joined(map(context.shown.name, players))


def pot_notes(evening: Evening, settled: Settlement, currency: str) -> list[str]:
    notes = []
    fixed, purse = fixed_sums(evening.rules), settled.pot_cents - settled.held_back_cents
    if evening.rules.fixed_prizes == "scale" and fixed not in (0, purse):
        notes.append(f"The prizes come to {money(fixed, currency)}, so each is scaled to fit the pot.")
    if settled.pot_cents and any(award.payouts for award in settled.awards):
        notes += _without_winners(evening, settled)
    marked = money_in(settled.cash.marks)
    if evening.closed and not evening.fundraiser and marked and settled.cash.takings != settled.pot_cents:
        notes.append(f"What has come in for this night is {money(settled.cash.takings, currency)}.")
    if _is_rounded_down(evening, settled):
        step = money(evening.rules.round_to_cents, currency)
        notes.append(f"Each winner's share is rounded down, in steps of {step}.")
    kept = (
        settled.raised_cents
        if evening.fundraiser or (settled.cause and evening.closed)
        else settled.kept_cents
    )
    if kept > 0:
        notes.append(f"{money(kept, currency)} goes to {settled.cause or 'the kitty'}.")
    return notes


def _is_rounded_down(evening: Evening, settled: Settlement) -> bool:
    won = [award.prize for award in settled.awards if award.payouts]
    offered = prize_money(evening.rules, settled.pot_cents - settled.held_back_cents, won)
    return sum(offered.values()) > sum(settled.payouts.values())


def shortfall(settled: Settlement, currency: str) -> list[str]:
    if not settled.short_cents or not settled.payers:
        return []
    short = money(settled.short_cents, currency)
    pot = "the pot, after what is held back," if settled.held_back_cents else "the pot"
    return [f"The prizes exceed {pot} by {short}. The club makes that up, unless you lower a prize."]


def _without_winners(evening: Evening, settled: Settlement) -> list[str]:
    notes = []
    for award in settled.awards:
        prize = award.prize
        if award.payouts or prize.is_gift_only:
            continue
        if evening.rules.fixed_prizes == "scale":
            notes.append(f"{prize.title} has no winner, so its money is shared over the other prizes.")
        elif prize.cents or prize.percent:
            notes.append(f"{prize.title} has no winner, so its money is not paid out.")
    return notes
