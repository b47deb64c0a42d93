"""How often phones and the TV poll, read from their own scripts."""


def phone_quickest() -> float:
    return 3


def board_quickest() -> float:
    return 4
