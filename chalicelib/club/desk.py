"""Where an organiser has got to. It is in no backup: after a restore she has a new link to keep."""

from datetime import datetime
from typing import Literal

from chalicelib.core.model import Model

SetupStep = Literal["people", "when", "money", "invite"]


class Desk(Model):
    setting_up: SetupStep | None = None
    link_kept: bool = False
    backed_up_at: datetime | None = None
    backup_digest: str | None = None  # of the club as it was downloaded then
