"""The prize fields that the club's settings and an evening's Prizes page share."""

from itertools import count

from chalicelib.core.errors import Impossible
from chalicelib.core.names import slug, tidy
from chalicelib.core.wording import amount
from chalicelib.game.prize_list import CATEGORY_TITLES, MAX_LABEL, MEASURES, REPEATABLE, Prize
from chalicelib.game.rules import HouseRules
from chalicelib.gateway.forms import Form

FIELDS = {
    "rules": "amounts",
    "rules.prizes": "amounts",
    "rules.buy_in_cents": "buy_in",
    "rules.hold_back_cents": "hold_back",
    "rules.round_to_cents": "round_to",
}
OWN = ("own_name", "own_kind", "own_amount", "own_gift")
OWN_KINDS = {
    "": {"category": "recorded"},
    "everyone": {"category": "draw"},
    "no_prize": {"category": "draw", "among": "no_prize"},
}


def other_prizes(rules: HouseRules) -> list[Prize]:
    """Those that a tick would add."""
    offered = [Prize(category=category) for category in CATEGORY_TITLES if category not in REPEATABLE]
    for prize in rules.prizes:
        if prize.category in MEASURES and prize.place == 1:
            offered += [Prize(category=prize.category, place=place) for place in (2, 3)]
    listed = {prize.id for prize in rules.prizes}
    return [prize for prize in offered if prize.id not in listed]


def list_fields(rules: HouseRules) -> list[str]:
    """The amounts are all sums or all shares of one pot, so two people's lists cannot be mixed."""
    names = ["amounts", "prize_list", *OWN]
    for prize in [*rules.prizes, *other_prizes(rules)]:
        names += [f"{part}_{prize.id}" for part in ("prize", "amount", "name", "gift")]
    return names


def saved_prizes(rules: HouseRules) -> dict[str, object]:
    saved: dict[str, object] = dict.fromkeys(list_fields(rules))
    saved |= rules.model_dump(include={"tied_prizes", "one_prize_each", "fixed_prizes", "cause"})
    saved["buy_in"] = amount(rules.buy_in_cents or None)
    saved["hold_back"] = amount(rules.hold_back_cents or None)
    saved["hold_back_percent"] = rules.hold_back_percent or None
    saved["round_to"] = rules.round_to_cents
    saved["prize_list"] = " ".join(prize.id for prize in rules.prizes)
    shares = any(prize.percent for prize in rules.prizes)
    saved["amounts"] = "percent" if shares else "sums"
    for prize in rules.prizes:
        saved[f"prize_{prize.id}"] = True
        saved[f"amount_{prize.id}"] = prize.percent if shares else amount(prize.cents)
        saved[f"name_{prize.id}"] = prize.name
        saved[f"gift_{prize.id}"] = prize.gift
    return saved


def typed_prizes(form: Form, rules: HouseRules) -> dict[str, object]:
    """`form` has been merged with what `rules` hold."""
    typed: dict[str, object] = {
        "tied_prizes": form["tied_prizes"],
        "one_prize_each": bool(form["one_prize_each"]),
        "fixed_prizes": form["fixed_prizes"],
        "cause": _label(form, "cause"),
        "buy_in_cents": form.cents("buy_in") or 0,
        "hold_back_cents": form.cents("hold_back") or 0,
        "hold_back_percent": form.percent("hold_back_percent") or 0,
        "round_to_cents": form.number("round_to"),
    }
    if any(map(form.edited, list_fields(rules))):
        typed["prizes"] = [prize.model_dump() for prize in _ticked(form, rules) + _own(form, rules)]
    return typed


def _ticked(form: Form, rules: HouseRules) -> list[Prize]:
    prizes = []
    for prize in [*rules.prizes, *other_prizes(rules)]:
        field = f"amount_{prize.id}"
        if form[f"prize_{prize.id}"]:
            name, gift = _label(form, f"name_{prize.id}"), _label(form, f"gift_{prize.id}")
            prizes.append(prize.but(name=name, gift=gift, **_amount(form, field)))
        # Unticking a prize takes its old amount away with it. A newly typed one was meant.
        elif form[field] and form.edited(field):
            raise Impossible(f"Tick {prize.title} to give this prize, or clear its amount.", field)
    order = [prize.category for prize in prizes]
    return sorted(prizes, key=lambda prize: (order.index(prize.category), prize.place))


def _own(form: Form, rules: HouseRules) -> list[Prize]:
    if not any(form[field] for field in OWN):
        return []
    name = _label(form, "own_name")
    if not name:
        raise Impossible("Give this prize a name, such as First bunco.", "own_name")
    if any(prize.title == name and form[f"prize_{prize.id}"] for prize in rules.prizes):
        raise Impossible("There is a prize of this name already. Choose another name.", "own_name")
    if form["own_kind"] not in OWN_KINDS:
        raise Impossible("Choose one from the list.", "own_kind")
    prize = Prize.model_validate(OWN_KINDS[form["own_kind"]] | {"tag": _free_tag(name, rules)})
    return [prize.but(name=name, gift=_label(form, "own_gift"), **_amount(form, "own_amount"))]


def _free_tag(name: str, rules: HouseRules) -> str:
    stem = slug(name)[:30] or "prize"
    taken = {prize.tag for prize in rules.prizes}
    tags = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(tag for tag in tags if tag not in taken)


def _amount(form: Form, field: str) -> dict[str, int | None]:
    if form["amounts"] == "percent" or form[field].endswith("%"):
        return {"cents": None, "percent": form.percent(field)}
    return {"cents": form.cents(field), "percent": None}


def _label(form: Form, field: str) -> str | None:
    text = tidy(form[field])
    if len(text) > MAX_LABEL:
        raise Impossible(f"That is too long. There is room for {MAX_LABEL} characters.", field)
    return text or None
