"""How often phones and the TV poll, read from their own scripts."""

import re
from pathlib import Path


def _constant(screen: str, name: str) -> int:
    script = (Path(__file__).parents[1] / "screens" / screen / "pace.js").read_text()
    (number,) = re.findall(rf"const {name} = (\d+);", script)
    return int(number)


PHONE_WAITING = _constant("scorer", "QUICK_SECONDS")
PHONE_SCORING = _constant("scorer", "SCORING_SECONDS")
BOARD_NEAR_END = _constant("board", "QUICK_SECONDS")
BOARD_YOUNG_ROUND = _constant("board", "YOUNG_SECONDS")
YOUNG_SHARE = _constant("board", "NEAR_END_PERCENT") / 100
