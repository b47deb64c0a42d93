"""The short codes by which a TV joins a night. One document holds those of every club."""

from datetime import datetime, timedelta

from chalicelib.core.model import Model

# No vowels, so no words, and nothing that looks like something else. Eight of these give 282 billion codes:
# a thousand tries a second, for as long as one lasts, find it once in 470,000 times.
LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
LENGTH = 8
LASTS = timedelta(minutes=10)


class TvCode(Model):
    club: str
    evening: str
    key_id: str
    expires_at: datetime


class TvCodes(Model):
    codes: dict[str, TvCode] = {}

    def live(self, now: datetime) -> dict[str, TvCode]:
        return {code: opens for code, opens in self.codes.items() if now < opens.expires_at}
