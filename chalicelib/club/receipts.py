"""The forms that a club has lately been sent, so that a repeat is known. No key and no name is here."""

from chalicelib.core.model import Model

MAX_RECEIPTS = 100


class Receipt(Model):
    form: str  # a digest of all that was sent
    desk: str  # a digest of who sent it, and from which page
    address: str | None = None  # where it led, if that was all of its answer


class Receipts(Model):
    latest: list[Receipt] = []  # oldest first

    def of(self, form: str) -> Receipt | None:
        return next((receipt for receipt in self.latest if receipt.form == form), None)

    def is_last_at_its_desk(self, receipt: Receipt) -> bool:
        same_desk = [other for other in self.latest if other.desk == receipt.desk]
        return same_desk[-1:] == [receipt]

    def noting(self, receipt: Receipt) -> "Receipts":
        return self.but(latest=[*self.latest, receipt][-MAX_RECEIPTS:])
