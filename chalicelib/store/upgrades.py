"""From older formats to the present one. Nothing outside `store/` knows what they looked like.

An upgrade is a pure function of a whole club, in the shape of a backup's JSON. Backups, SQLite files and
DynamoDB tables all go through it. It leaves alone what it cannot read, for the restore's checks to name.
"""

from datetime import date, datetime, timedelta

from chalicelib.club.cards import Cards
from chalicelib.club.club import Club, DirectoryEntry
from chalicelib.club.evening import Evening
from chalicelib.club.finals import Final
from chalicelib.club.imports import evening_digest
from chalicelib.club.keys import derived_key, key_hash
from chalicelib.club.ledger import Cash, Handout, Mark
from chalicelib.club.merges import Merges
from chalicelib.club.night import Night
from chalicelib.club.roster import Roster
from chalicelib.club.rounds import Place, Round
from chalicelib.club.settlement import PrizeFacts, Settlement, settlement_of
from chalicelib.core.model import Model
from chalicelib.store.addresses import Json, Kind

# All that an import, its corrected copy or its undo sets on an evening that it has added.
_FROM_AN_IMPORT = {
    "date",
    "rules",
    "closed",
    "currency",
    "in_standings",
    "former_dates",
    "deleted_at",
    "edition",
    "reseatings",
    "sequence",
    "changed_at",
}


def laid_out(backup: Json, stored_format: int) -> Json:
    """With its documents where a backup has them today. Their content is still the old."""
    if stored_format < 2:
        for parts in backup["evenings"].values():
            parts["rounds"] = _rounds_by_name(parts["rounds"])
    return backup


def upgraded(content: Json, stored_format: int) -> Json:
    """`content` may be changed."""
    if stored_format < 3:
        _to_format_3(content)
    return content


def signpost(kind: Kind[Model], content: Json) -> Json:
    """What can be read of a club before its upgrade: enough to list it, and to find its documents."""
    if kind.model is Club:
        is_whole = content.get("state", "open") in ("open", "replacing")
        return _club(dict(content)) | {"state": "outdated" if is_whole else "abandoned"}
    if kind.model is DirectoryEntry:
        return {"generations": ["", *content.get("lives", [])]}
    raise ValueError("This document has not been upgraded with its club.")


def _rounds_by_name(rounds: list[Json]) -> Json:
    by_name = {"{:02}#{:02}".format(*each["place"]): each["round"] for each in rounds}
    if len(by_name) < len(rounds):
        raise ValueError("A round is there twice.")
    return by_name


def _to_format_3(content: Json) -> None:
    """A table of format 2 may still hold documents of format 1, so this takes both."""
    club = content["club"]
    currency = club.get("first_currency") or club["settings"]["currency"]
    content["club"] = _club(club)
    for player in content.get("roster", {}).get("players", {}).values():
        status = player.pop("status", "member")
        player["sub"] = player.pop("retired_as_sub", False) or status == "sub"
        player["retired"] = status == "retired"
        player.pop("deleting", None)
    # A deletion that was cut short left a player's keys and contact behind.
    players = content.get("roster", {}).get("players", {})
    for hers in content.get("personal_keys", {}).values():
        hers["keys"] = [_key(record) for record in hers["keys"] if record.get("player") in players]
    if contacts := content.get("contacts"):
        contacts["players"] = {p: each for p, each in contacts["players"].items() if p in players}
    steps = [step for part in content.get("import_parts", {}).values() for step in part["steps"]]
    openings = {step["evening"]: step for step in steps if step.get("opened")}
    for evening_id, parts in content["evenings"].items():
        _evening(content, parts, currency, openings.get(evening_id))
        if cash := _cash(content, parts):
            content.setdefault("cash", {})[evening_id] = cash.model_dump(mode="json", exclude_none=True)
        _without_retired_host(content, parts["evening"])


def _without_retired_host(content: Json, evening: Json) -> None:
    host = Merges(content["club"]["merges"]).person_if_any(evening.get("host"))
    if evening.get("is_planned") and content.get("roster", {}).get("players", {}).get(host, {}).get(
        "retired"
    ):
        keys = [record for record in evening["keys"] if record["kind"] != "host"]
        evening.update(host=None, place=None, note=None, keys=keys, sequence=evening.get("sequence", 0) + 1)


def _club(club: Json) -> Json:
    # The documents of a club from format 1 have no tag in their keys, and never got one.
    is_untagged = club.pop("bare_keys", True)
    epoch, keys = club.pop("epoch"), club.get("keys", [])
    club.pop("first_currency", None)
    _rules(club["settings"]["rules"], is_settled=False)
    return club | {
        "generation": "" if is_untagged else epoch,
        "merges": _without_rings(club.get("merges", {})),
        "keys": [_key(record) | {"owner": _is_owners(record, keys)} for record in keys],
    }


def _is_owners(record: Json, keys: list[Json]) -> bool:
    """The link that was made with the club or by its operator, or one that has taken over."""
    if record.get("succeeds"):
        return all(other["id"] != record["succeeds"] for other in keys)
    by_an_organiser = (record.get("made_by") or {}).get("id")
    return (record["kind"], record["label"]) == ("organiser", "Organiser") and not by_an_organiser


def _rules(rules: Json, is_settled: bool) -> None:
    """Scaled prizes leave nothing for a cause. A closed evening stays as it was paid."""
    rules.setdefault("fixed_prizes", "scale")
    if rules.get("cause") and not is_settled:
        rules["fixed_prizes"] = "exact"


def _without_rings(merges: dict[str, str]) -> dict[str, str]:
    """Everyone in a ring counted as the least of its ids."""
    for player in sorted(merges):
        passed = [player]
        while passed[-1] in merges and merges[passed[-1]] not in passed:
            passed.append(merges[passed[-1]])
        if merges.get(passed[-1]) == player:
            merges = {other: into for other, into in merges.items() if other != player}
    return merges


def _key(record: Json) -> Json:
    """Format 1 kept only a hash. Such a link gets a second spelling, so that it can be copied."""
    hashes = [record.pop("hash")]
    if record["kind"] != "organiser":
        record["key"] = record.get("key") or derived_key(hashes[0], "second spelling")
        hashes.append(key_hash(record["key"]))
    return record | {"hashes": list(dict.fromkeys(hashes))}


def _evening(content: Json, parts: Json, currency: str, opening: Json | None) -> None:
    stored = parts["evening"]
    is_closed = stored.get("closed", False)
    # Format 1 counted the ticks, not the people. Its evenings lack the flag, and format 2 always wrote it.
    counts_ticks = stored.pop("buy_ins_by_ticks", is_closed)
    stored["keys"] = list(map(_key, stored.get("keys", [])))
    _rules(stored["rules"], is_settled=is_closed)
    if not is_closed:
        return
    evening = Evening.model_validate({"currency": currency} | stored)
    is_bare = not any(value for name, value in stored.items() if name not in _FROM_AN_IMPORT)
    is_unedited = is_bare and evening.edition <= 2 * len(evening.former_dates) + bool(evening.deleted_at)
    # In format 2 closing wrote the payouts and an import did not, though both noted the currency.
    # A correction wrote them too, so they are someone's own only if the evening itself was edited.
    if "paid_out" in parts:
        has_invented_money = bool(opening) and is_unedited
    else:
        has_invented_money = bool(opening) or (is_bare and "currency" in stored)
    if has_invented_money and not _has_moved_money(evening, parts):
        evening = evening.but(rules=evening.rules.without_money())
        parts.pop("paid_out", None)
    elif evening.has_money:
        evening = _with_its_pot(content, parts, evening, counts_ticks)
    if opening and is_unedited:
        opening["opened"] = evening_digest(evening)
    parts["evening"] = evening.model_dump(mode="json", exclude_none=True)


def _has_moved_money(evening: Evening, parts: Json) -> bool:
    was_settled = len(parts.get("paid_out", {}).get("handouts", [])) > 1
    return bool(parts.get("paid", {}).get("cents") or evening.pot_cents or was_settled)


def _with_its_pot(content: Json, parts: Json, evening: Evening, counts_ticks: bool) -> Evening:
    settled = _settlement(content, parts, evening, Cash())
    by_ticks = evening.rules.buy_in_cents * max(len(evening.players), len(settled.totals))
    if counts_ticks and evening.pot_cents is None and by_ticks not in (0, settled.pot_cents):
        return evening.but(pot_cents=by_ticks)
    return evening


def _cash(content: Json, parts: Json) -> Cash | None:
    """Marks and payouts had no day of their own. Where closing wrote no payouts, the sheet says them."""
    paid, paid_out = parts.pop("paid", {}), parts.pop("paid_out", {})
    if not (paid or paid_out or parts["evening"].get("closed")):
        return None
    evening = Evening.model_validate(parts["evening"])
    day = _day_of_payment(content, evening)
    players = content.get("roster", {}).get("players", {})
    taken_off = [
        (each["player"], each["cents"], True)
        for each in paid.get("taken_off", [])
        if each["player"] in players
    ]
    marks = [*((player, cents, False) for player, cents in paid.get("cents", {}).items()), *taken_off]
    cash = Cash(
        marks=[
            Mark(number=number, player=player, cents=cents, price=cents, date=day, voided=voided)
            for number, (player, cents, voided) in enumerate(marks, 1)
        ],
        handouts=[
            Handout(**each, date=day, late=n > 0) for n, each in enumerate(paid_out.get("handouts", []))
        ],
        marks_voided=paid.get("voided", False),
        provisional=paid_out.get("provisional", False),
        came=paid_out.get("came", []),
    )
    if evening.closed and evening.has_money:
        settled = _settlement(content, parts, evening, cash)
        if not cash.handouts and not evening.deleted_at:
            handouts = [Handout(cents=settled.payouts, date=day)] if settled.totals or settled.payouts else []
            cash = cash.but(handouts=handouts, provisional=not handouts)
        cash = cash.but(came=settled.payers, due=settled.payouts)
    if evening.rules.buy_in_cents and (evening.closed or cash.handouts):
        cash = cash.but(everyone_paid=False)
    return cash if cash != Cash() else None


def _day_of_payment(content: Json, evening: Evening) -> date:
    """A night that is only planned was paid for ahead: by the last day on which we know it was touched."""
    if not evening.is_planned:
        return evening.date
    created_at = datetime.fromisoformat(content["club"]["created_at"])
    touched = max(
        evening.changed_at or created_at, *(record.created_at for record in evening.keys), created_at
    )
    return min(evening.date, touched.date() - timedelta(1))


def _settlement(content: Json, parts: Json, evening: Evening, cash: Cash) -> Settlement:
    rounds = parts.get("rounds", {}).items()
    night = Night(
        evening,
        {Place(*map(int, name.split("#"))): Round.model_validate(each) for name, each in rounds},
        Merges(content["club"]["merges"]),
    )
    facts = PrizeFacts(
        totals=night.totals(Cards.model_validate(parts.get("cards", {}))),
        roster=Roster.model_validate(content.get("roster", {})),
        cash=cash,
        final=Final.model_validate(parts["final"]) if "final" in parts else None,
    )
    return settlement_of(night, facts)
