"""What the picture of a night, a period or one player's year says."""

from collections.abc import Sequence

from chalicelib.club.ranking import BoardPlace, board, leaders
from chalicelib.core.wording import counted, money, rank_mark, spoken, with_weekday
from chalicelib.pictures.poster import MAX_HIGHLIGHTS, MAX_ROWS, Highlight, Poster, Row
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import LOOKED_AHEAD, coming_evenings
from chalicelib.service.finals.seeding import champion
from chalicelib.service.honours.awards import Honour, read_your_year
from chalicelib.service.money.prizes import PrizeView, read_prizes
from chalicelib.service.standings.standings import is_finished, read_standings

UNITS = {"most_wins": ("win", "wins"), "most_buncos": ("bunco", "buncos"), "most_losses": ("loss", "losses")}
NO_RESULTS = "No results yet"


def period_poster(context: Context, period_id: str) -> Poster:
    standings = read_standings(context, period_id)
    facts = [counted(len(standings.players), "player")]
    if not standings.from_totals:  # nobody knows how many evenings those had
        facts.insert(0, counted(standings.evenings, "night"))
    period = context.period(period_id)
    if not is_finished(context, period):
        facts[0] += " so far"
    elif period.kind != "month":
        facts.insert(0, "The champions")
    highlights = [_leaders(category, places) for category, places in standings.boards if places]
    if winner := champion(context, period.id):
        highlights.insert(0, Highlight("Champion", [context.shown.name(winner)], "at the final table"))
    return Poster(
        club=context.club.settings.name,
        title=standings.title,
        subtitle=" · ".join(facts) if standings.players else NO_RESULTS,
        highlights=highlights,
        rows_title="Top of the table",
        rows=top_five(standings.boards.most_wins),
        footer=next_night(context),
    )


def night_poster(context: Context, evening_id: str) -> Poster:
    """The winners are the prize sheet's, so roll-offs and prizes that were passed down count."""
    evening, sheet = context.evening(evening_id), read_prizes(context, evening_id)
    won = sorted((prize for prize in sheet.prizes if prize.winners), key=lambda prize: prize.place)
    facts = [spoken(evening.date)] if evening.title else []
    facts.append(counted(len(sheet.players), "player") if sheet.players else NO_RESULTS)
    if evening.rules.cause and sheet.raised_cents:
        facts.append(
            f"{money(sheet.raised_cents, context.club.settings.currency)} raised for {evening.rules.cause}"
        )
    if len(won) > MAX_HIGHLIGHTS:
        facts.append(f"{MAX_HIGHLIGHTS} of {len(won)} prizes")
    if won and not sheet.closed:
        facts.append("not final yet")
    return Poster(
        club=context.club.settings.name,
        title=context.shown_text(evening.title) or spoken(evening.date),
        subtitle=" · ".join(facts),
        highlights=[_winners(prize) for prize in won[:MAX_HIGHLIGHTS]],
        rows_title="Top of the night",
        rows=top_five(board(sheet.players, "wins")),
        footer=next_night(context, but_for=evening_id),
    )


def top_five(places: Sequence[BoardPlace]) -> list[Row]:
    """Everyone who is level with the fifth shares her row."""
    top = [place for place in places if place.rank <= MAX_ROWS]
    groups = [[place] for place in top[: MAX_ROWS - 1]] + [top[MAX_ROWS - 1 :]]
    return [_row(group) for group in groups if group]


def next_night(context: Context, but_for: str = "") -> str:
    """The date alone: a picture travels further than a place should."""
    today = context.today()
    for night in coming_evenings(context, LOOKED_AHEAD):
        if night.is_to_come(today) and night.id != but_for:
            return f"Next night: {with_weekday(night.date, today)}"
    return "Bunco!"


def _row(level: Sequence[BoardPlace]) -> Row:
    first = level[0]
    rank = rank_mark(first.rank, first.tied)
    return Row(rank, [place.name for place in level], _figure(first.value, "most_wins", len(level)))


def _leaders(category: str, places: Sequence[BoardPlace]) -> Highlight:
    names = [place.name for place in leaders(places)]
    label = category.replace("_", " ").capitalize()
    return Highlight(label, names, _figure(places[0].value, category, len(names)), category)


def _winners(prize: PrizeView) -> Highlight:
    facts = []
    if prize.value:
        facts.append(_figure(prize.value, prize.category, len(prize.winners)))
    if prize.needs_roll_off:
        facts.append("to roll off")
    elif len(prize.level) > len(prize.winners):
        facts.append("won a roll-off")
    if prize.passed_down:
        facts.append("passed down")
    names = [winner.name for winner in prize.winners]
    return Highlight(prize.title, names, " · ".join(facts), prize.category)


def _figure(value: float, category: str, people: int) -> str:
    figure = counted(value, *UNITS[category]) if category in UNITS else f"{value:,}"
    return f"{figure} each" if people > 1 else figure


AWARDS_SHOWN = 4
# The others speak to her, and a card is read by her friends.
ROWS = {
    "evenings": "Evenings",
    "wins": "Wins",
    "buncos": "Buncos",
    "best_night": "Most wins in a night",
    "streak": "Wins in a row",
}


def year_card(context: Context, period_id: str, player_id: str) -> Poster:
    year = read_your_year(context, period_id, player_id)
    facts = [year.title if year.finished else f"{year.title}, so far"]
    if len(year.awards) > AWARDS_SHOWN:
        facts.append(f"{AWARDS_SHOWN} of {len(year.awards)} awards")
    shown = [figure for figure in year.figures if figure.kind in ROWS]
    return Poster(
        club=context.club.settings.name,
        title=year.player.name,
        subtitle=" · ".join(facts),
        highlights=list(map(_highlight, year.awards[:AWARDS_SHOWN])),
        rows_title="In figures",
        rows=[Row("", [ROWS[figure.kind]], f"{figure.value:,}") for figure in shown],
        footer=f"{year.heading} in Bunco",
    )


def _highlight(honour: Honour) -> Highlight:
    # Her partner goes with the title, which can take more lines.
    title = f"{honour.title} with {honour.partner.name}" if honour.partner else honour.title
    return Highlight("Shared award" if honour.shared else "Award", [title], honour.feat)
