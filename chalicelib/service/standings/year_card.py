"""What a player's card to share says: her awards, then her figures."""

from chalicelib.pictures.poster import Highlight, Poster, Row
from chalicelib.service.context import Context
from chalicelib.service.standings.awards import Honour
from chalicelib.service.standings.your_year import read_your_year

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
