"""A TV has no keyboard to speak of, so it trades a short code for a key that looks at one night."""

import secrets
from datetime import datetime

from chalicelib.club.keys import KeyRecord
from chalicelib.club.tv_codes import LASTS, LENGTH, LETTERS, TvCode, TvCodes
from chalicelib.core.errors import KeyNeeded
from chalicelib.core.model import Model
from chalicelib.service.access.keys import NewScorerKey, issue_scorer_key
from chalicelib.service.access.sharing import ONLY_ONE
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.store import kinds

_CODES = kinds.TV_CODES.of(kinds.NO_CLUB)


class CodeForTv(Model):
    code: str
    expires_at: datetime


@act
def make_tv_code(context: Context, evening_id: str) -> CodeForTv:
    """While one is live, that is the answer."""
    if found := find_tv_code(context, evening_id):
        return found
    key = _tv_key(context, evening_id) or issue_scorer_key(
        context, evening_id, NewScorerKey(kind="viewer", label="TV"), ONLY_ONE
    )
    opens = TvCode(club=context.club_id, evening=evening_id, key_id=key.id, expires_at=context.now() + LASTS)
    code = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
    context.save(_CODES, TvCodes(codes=_live(context) | {code: opens}))
    return _shown(code, opens)


def find_tv_code(context: Context, evening_id: str) -> CodeForTv | None:
    if key := _tv_key(context, evening_id):
        for code, opens in _live(context).items():
            if (opens.club, opens.evening, opens.key_id) == (context.club_id, evening_id, key.id):
                return _shown(code, opens)
    return None


def trade_tv_code(context: Context, typed: str) -> tuple[TvCode, str]:
    """With the key that it stands for."""
    opens = _live(context).get("".join(filter(str.isalnum, typed.upper())))
    key = opens and _tv_key(context.in_club(opens.club), opens.evening)
    if not (opens and key and key.key and key.id == opens.key_id):
        raise KeyNeeded(
            "That code is mistyped, or more than ten minutes old. Ask the hostess for a new one.", "code"
        )
    return opens, key.key


def forget_tv_codes(context: Context) -> None:
    """Within the act that deletes the club."""
    others = {code: opens for code, opens in _live(context).items() if opens.club != context.club_id}
    context.unit.stage(_CODES, TvCodes(codes=others) if others else None)


def _live(context: Context) -> dict[str, TvCode]:
    return (context.read(_CODES) or TvCodes()).live(context.now())


def _tv_key(context: Context, evening_id: str) -> KeyRecord | None:
    records = context.evening(evening_id).live_keys(context.now())
    return next((record for record in records if record.kind == "viewer"), None)


def _shown(code: str, opens: TvCode) -> CodeForTv:
    return CodeForTv(code=f"{code[:4]}-{code[4:]}", expires_at=opens.expires_at)
