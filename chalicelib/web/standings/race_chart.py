"""The lines of a race: how far each contender was behind the leader, who is at the top."""

from typing import NamedTuple

from chalicelib.service.standings.race import TitleRace
from chalicelib.web.shell.lists import Step, podium

WIDTH, HEIGHT, MARGIN = 600, 280, 10
Point = tuple[int, int]


class Line(NamedTuple):
    points: str  # as SVG takes them
    dots: list[Point]  # where she led, and where she ended


class Chart(NamedTuple):
    depth: int
    lines: list[Line]  # in the order of the contenders
    not_drawn: list[Step]  # those in the first three places who have no line
    led_once: list[str]  # the names of past leaders who have none


def race_chart(race: TitleRace, steps: list[int]) -> Chart:
    behind = [[race.leads[step].value - her.totals[step] for step in steps] for her in race.contenders]
    depth = max(1, *map(max, behind))
    across = (WIDTH - 2 * MARGIN) / max(len(steps) - 1, 1)
    down = (HEIGHT - 2 * MARGIN) / depth
    lines = []
    for gaps in behind:
        points = [
            (round(MARGIN + step * across), round(MARGIN + gap * down)) for step, gap in enumerate(gaps)
        ]
        dots = [(x, y) for x, y in points[:-1] if y == MARGIN] + points[-1:]
        lines.append(Line(" ".join(f"{x},{y}" for x, y in points), dots))
    level = podium(race.also_level)
    named = {her.id for her in race.contenders} | {her.id for step in level for her in step.places}
    alone = [race.leads[step].players[0] for step in steps if len(race.leads[step].players) == 1]
    led_once = list({her.id: her.name for her in alone if her.id not in named}.values())
    return Chart(depth, lines, level, led_once)
