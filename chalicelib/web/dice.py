"""A die's face, drawn once. Every page has at least one."""

from functools import cache

from markupsafe import Markup

# On a grid of three by three, numbered row by row.
_PIPS = {1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}


@cache
def die(face: int) -> Markup:
    pips = "".join(f'<circle cx="{11 + p % 3 * 9}" cy="{11 + p // 3 * 9}" r="3.6"/>' for p in _PIPS[face])
    body = '<rect x="1" y="1" width="38" height="38" rx="9"/>'
    return Markup(f'<svg class="die" viewBox="0 0 40 40" aria-hidden="true">{body}{pips}</svg>')
