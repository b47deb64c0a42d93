"""The lines of a race and their legend. A template would escape each of their hundreds of numbers."""

from html import escape
from typing import NamedTuple

from markupsafe import Markup

from chalicelib.core.wording import rank_mark
from chalicelib.service.standings.race import Contender, TitleRace
from chalicelib.web.podium import Step, podium

WIDTH, HEIGHT, MARGIN = 600, 280, 10


class Chart(NamedTuple):
    depth: int
    lines: Markup
    legend: Markup
    not_drawn: list[Step]  # those in the first three places who have no line
    led_once: list[str]  # the names of past leaders who have none


def race_chart(race: TitleRace, steps: list[int]) -> Chart:
    """How far each contender was behind the leader at each of the steps. The leader is at the top."""
    behind = [[race.leads[step].value - her.totals[step] for step in steps] for her in race.contenders]
    depth = max(1, *map(max, behind))
    across, down = (WIDTH - 2 * MARGIN) / max(len(steps) - 1, 1), (HEIGHT - 2 * MARGIN) / depth
    xs = [round(MARGIN + number * across) for number in range(len(steps))]
    lines = [
        _line(number, [(x, round(MARGIN + gap * down)) for x, gap in zip(xs, gaps, strict=True)])
        for number, gaps in enumerate(behind, 1)
    ]
    lines.reverse()  # the first is drawn on top
    legend = [_entry(number, contender) for number, contender in enumerate(race.contenders, 1)]
    level = podium(race.also_level)
    named = {her.id for her in race.contenders} | {her.id for step in level for her in step.places}
    alone = [race.leads[step].players[0] for step in steps if len(race.leads[step].players) == 1]
    led_once = list({her.id: her.name for her in alone if her.id not in named}.values())
    return Chart(depth, Markup("".join(lines)), Markup("".join(legend)), level, led_once)


def _line(number: int, points: list[tuple[int, int]]) -> str:
    """With a dot where she led, and where she ended."""
    path = " ".join([f"{x},{y}" for x, y in points])
    dotted = [(x, y) for x, y in points[:-1] if y == MARGIN] + points[-1:]
    dots = "".join([f'<circle cx="{x}" cy="{y}" r="8"/>' for x, y in dotted])
    return f'<g class="runner-{number}"><polyline points="{path}"/>{dots}</g>'


def _entry(number: int, her: Contender) -> str:
    line = '<polyline points="2,6 42,6"/>'
    dash = f'<svg viewBox="0 0 44 12" aria-hidden="true" class="runner-{number}">{line}</svg>'
    rank = rank_mark(her.rank, her.tied)
    return f"<li>{dash} <span>{rank} {escape(her.name)}</span> <b>{her.totals[-1]:d}</b></li>"
