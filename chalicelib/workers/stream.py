"""Stream records in, recomputed standings out."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from chalicelib import logs
from chalicelib.runtime import Runtime
from chalicelib.service.context import NOBODY
from chalicelib.service.money.carrying import carry_forward
from chalicelib.service.money.cash import follow_late_scores
from chalicelib.service.standings.changes import note_changes
from chalicelib.service.standings.recompute import recompute
from chalicelib.store import kinds
from chalicelib.store.kinds import change_of
from chalicelib.store.protocol import Key
from chalicelib.workers import pulse

Record = Mapping[str, Any]


def handle_records(runtime: Runtime, records: Iterable[Record]) -> dict[str, list[dict[str, str]]]:
    """Every club is served, whichever others fail. The answer is Lambda's partial batch response."""
    by_club: dict[str, dict[str, tuple[Key, bool]]] = defaultdict(dict)
    for record in records:
        keys = record["dynamodb"]["Keys"]
        key = Key(keys["pk"]["S"], keys["sk"]["S"])
        if key == pulse.SENT.key:
            pulse.hear(runtime.context("", NOBODY))
        elif club_id := kinds.club_of(key):
            by_club[club_id][record["dynamodb"]["SequenceNumber"]] = key, record.get("eventName") == "INSERT"
    failed: list[str] = []
    for club_id, written in by_club.items():
        try:
            context = runtime.context(club_id, NOBODY)
            changes = [change for key, is_new in written.values() if (change := change_of(key, is_new))]
            recompute(context, changes)
            follow_late_scores(context, changes)
            note_changes(context, written.values())
            carry_forward(context, [key for key, _ in written.values()])
        except Exception as error:
            logs.failure("recompute", error, club=club_id)
            failed += written
    logs.info("batch", clubs=len(by_club), failed=len(failed))
    return {"batchItemFailures": [{"itemIdentifier": number} for number in sorted(failed, key=int)]}
