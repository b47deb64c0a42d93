"""Claim a form before acting on it, and note how it ended. One conditional put decides who acts."""

from collections.abc import Callable
from contextlib import suppress

from chalicelib.club.receipts import Receipt, Receipts
from chalicelib.core.errors import Unavailable
from chalicelib.service.context import Context
from chalicelib.store import kinds, lives

PATIENCE_SECONDS = 15.0  # leaves time to answer before API Gateway gives up
LONGEST_PAUSE = 1.0


def claim(context: Context, receipt: Receipt) -> Receipts | None:
    """None if the form is this request's to act on. Otherwise the receipts, once its first send has ended."""
    timer, pause = context.docs.timer, 0.05
    give_up = timer.monotonic() + PATIENCE_SECONDS
    while found := _claim_if_free(context, receipt):
        first = found.of(receipt.form)
        if (first and first.finished) or timer.monotonic() > give_up:
            return found
        timer.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)
    return None


def finish(context: Context, receipt: Receipt, address: str | None) -> None:
    # The form has acted, and its answer must say so. A claim that stays only makes a repeat ask.
    with suppress(Unavailable):
        _change(context, lambda receipts: receipts.noting(receipt.but(finished=True, address=address)))


def release(context: Context, receipt: Receipt) -> None:
    with suppress(Unavailable):
        _change(context, lambda receipts: receipts.without(receipt.form))


def _claim_if_free(context: Context, receipt: Receipt) -> Receipts | None:
    taken = False

    def take(receipts: Receipts) -> Receipts:
        nonlocal taken
        taken = receipts.of(receipt.form) is not None
        return receipts if taken else receipts.noting(receipt)

    context.docs.forget(kinds.RECEIPTS.of(context.life))
    stored = _change(context, take)
    return stored if taken else None


def _change(context: Context, change: Callable[[Receipts], Receipts]) -> Receipts:
    """Also while the club is shut, since a form may delete it. The operator's forms belong to no club."""
    ref = kinds.RECEIPTS.of(context.life)
    stored = context.docs.update(ref, lambda receipts: change(receipts or Receipts()))
    if context.club_id:
        lives.club_after_put(context.docs, context.life, ref)
    return stored
