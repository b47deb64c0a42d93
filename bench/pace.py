"""How often phones and the TV poll, read from their own scripts."""

import re
from importlib.resources import files


def _seconds(screen: str, name: str) -> int:
    script = files("chalicelib.web").joinpath("static", screen, "pace.js").read_text()
    (seconds,) = re.findall(rf"const {name}_SECONDS = (\d+);", script)
    return int(seconds)


PHONE_WAITING = _seconds("scorer", "QUICK")
BOARD_TABLE_IN = _seconds("board", "QUICK")
BOARD_YOUNG_ROUND = _seconds("board", "YOUNG")
