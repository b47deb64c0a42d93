"""Who can be seated for a final, whether a correction has changed that, and who has won it."""

from chalicelib.club.finals import Championships, Final, Seed, in_seeding_order
from chalicelib.club.periods import find_period
from chalicelib.core.errors import NotFound
from chalicelib.service.context import Context
from chalicelib.service.play.live import stored_final
from chalicelib.service.standings.standings import period_totals, ranked_only
from chalicelib.store import kinds


def seated_final(context: Context, evening_id: str) -> Final | None:
    final = stored_final(context, evening_id)
    if final is None or final.undone:
        return None
    return final


def places_of(context: Context, final: Final) -> list[str]:
    """After merges. Empty until it is decided."""
    return list(context.merges.people(final.places() or []))


def championship_evening(context: Context, period_id: str) -> str | None:
    listed = context.read(kinds.CHAMPIONSHIPS.all(context.generation).at(period_id)) or Championships()
    for evening_id in reversed(listed.evenings):
        evening = context.find_evening(evening_id)
        if evening is None or evening.deleted_at:
            continue
        final = seated_final(context, evening_id)
        if final and final.period == period_id:
            return evening_id
    return None


def champion(context: Context, period_id: str) -> str | None:
    """Who won this period's championship, if it had one."""
    evening_id = championship_evening(context, period_id)
    if evening_id and (final := seated_final(context, evening_id)):
        return next(iter(places_of(context, final)), None)
    return None


def contenders(context: Context, evening_id: str, period_id: str | None) -> list[Seed]:
    """By the night's rounds or cards; for a championship, by the standings of those who came."""
    night = context.night(evening_id)
    totals = night.totals(context.cards(evening_id))
    if period_id:
        period = find_period(period_id, context.club.seasons)
        came = {*totals, *night.came}
        standings = ranked_only(context, period, period_totals(context, period).players)
        totals = {player: total for player, total in standings.items() if player in came}
    return [Seed(player=p, wins=t.wins, buncos=t.buncos, points=t.points) for p, t in totals.items()]


def rounds_begun(context: Context, evening_id: str) -> int:
    return sum(played.has_begun for played in context.rounds(evening_id).values())


def title_of(context: Context, final: Final) -> str:
    if final.period is None:
        return "The final"
    try:
        return f"The {find_period(final.period, context.club.seasons).title} championship"
    except NotFound:  # its season has been removed
        return "The championship"


def changes_since(context: Context, evening_id: str, final: Final) -> list[str]:
    notes = []
    if would_be_in := _would_be_in(context, evening_id, final):
        names = ", ".join(map(context.shown.name, would_be_in))
        notes.append(
            f"The totals have changed since the final was seated, and would now give a seat to {names}. "
            "Its seats stay as they are, unless you undo it and seat it again."
        )
    if final.has_results_set_aside():
        notes.append(
            "A semi-final has changed since the last table was played, so its results are set aside. "
            "They count again if the same four go through."
        )
    return notes


def final_warnings(context: Context, evening_id: str) -> list[str]:
    final = seated_final(context, evening_id)
    if final is None:
        return []
    warnings = changes_since(context, evening_id, final)
    if final.places() is None:
        warnings.append(f"{title_of(context, final)} has no winner yet. Enter its results, or undo it.")
    return warnings


def _would_be_in(context: Context, evening_id: str, final: Final) -> list[str]:
    # A period that is still running moves on with every night, and that is no correction.
    if final.period and context.evening(evening_id).closed:
        return []
    try:
        everyone = contenders(context, evening_id, final.period)
    except NotFound:
        return []
    seated = context.merges.people(final.finalists)
    passed_over = context.merges.people(final.passed_over)
    order = [seed.player for seed in in_seeding_order(everyone, final.draw) if seed.player not in passed_over]
    return [player for player in order[: len(final.seeds)] if player not in seated]
