"""A result or a card in one line, as a person would say it."""

from chalicelib.club.cards import Card
from chalicelib.core.wording import counted
from chalicelib.game.judging import NameOf
from chalicelib.game.results import Result


def describe(result: Result, name: NameOf) -> str:
    first, second = (result.b, result.a) if result.winner == "b" else (result.a, result.b)
    verb = "tied with" if result.winner == "tie" else "beat"
    text = f"{' & '.join(map(name, first.players))} {verb} {' & '.join(map(name, second.players))}"
    if first.points is not None:
        text += f", {first.points} to {second.points}"
        if first.points == second.points and result.winner != "tie":
            text += " on a roll-off"
    for counts, noun in ((result.buncos, "bunco"), (result.mini_buncos, "mini bunco")):
        text += "".join(f"; {name(player)} {counted(count, noun)}" for player, count in counts.items())
    return text


def describe_card(card: Card) -> str:
    always = [
        counted(card.wins, "win"),
        counted(card.losses, "loss", "losses"),
        counted(card.buncos, "bunco"),
    ]
    extras = ((card.ties, "tie"), (card.mini_buncos, "mini bunco"), (card.points, "point"))
    return ", ".join(always + [counted(number, noun) for number, noun in extras if number])
