"""Keeping a player whom one request deletes while another writes her into a document.

A deletion marks her, waits for writers, looks through the club, and removes her if the mark is still there.
A quick writer who saw no mark is done before that look. Any other takes the mark away, or puts her back.
"""

from chalicelib.club.mentions import mentioned
from chalicelib.club.roster import Player, Roster
from chalicelib.core.model import Model
from chalicelib.store import kinds
from chalicelib.store.addresses import Life
from chalicelib.store.documents import Documents
from chalicelib.store.lives import LEASE_SECONDS, club_after_put


def keep_named(docs: Documents, life: Life, written: Model, seen: dict[str, Player]) -> None:
    """After a put. `seen` gathers everyone whom this writer has known, over all her puts."""
    ref = kinds.ROSTER.of(life)
    if not docs.has_read(ref):
        return
    seen |= (docs.read(ref) or Roster()).players
    if docs.age(ref) >= LEASE_SECONDS:
        docs.forget(ref)
    now = (docs.read(ref) or Roster()).players
    going = {player for player in seen if player not in now or now[player].deleting}
    if going and (named := mentioned(written, going)):
        kept = {player: seen[player] for player in named}
        docs.update(ref, lambda roster: (roster or Roster()).keeping(kept))
        club_after_put(docs, life, ref)  # everyone is also gone when the club is being deleted
