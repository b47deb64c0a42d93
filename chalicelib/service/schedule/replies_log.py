"""Who changed which reply, and by which link."""

from datetime import datetime

from pydantic import Field

from chalicelib.club.replies import KEPT_CHANGES, Answer
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.service.schedule.replies import stored_replies


class LoggedReply(Model):
    at: datetime
    player: str
    answer: Answer | None = Field(description="Null if the reply was taken back.")
    sub: str | None
    role: str = Field(description="The kind of key that was used.")
    key_id: str | None
    link: str = Field(description="That key's label. Empty for a player's own key.")
    by: str | None = Field(description="The key's player, or the name that was picked on the device.")


class ReplyLog(Model):
    changes: list[LoggedReply] = Field(description=f"The latest {KEPT_CHANGES}, latest first.")


def read_reply_log(context: Context, evening_id: str) -> ReplyLog:
    changes = []
    for change in reversed(stored_replies(context, evening_id).changes):
        named = {"player": change.player, "sub": change.sub, "by": change.by}
        people = {field: context.merges.person(player) for field, player in named.items() if player}
        changes.append(LoggedReply(**dict(change) | people))
    return ReplyLog(changes=changes)
