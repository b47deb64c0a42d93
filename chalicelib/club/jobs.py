"""A job: an act that is too long for one commit, and how far it has got."""

from datetime import datetime
from typing import Literal

from chalicelib.core.model import Model

JobKind = Literal["import", "undo", "restore", "upgrade", "sweep", "erasure", "consequences"]


class Job(Model):
    kind: JobKind
    id: str  # one job of a club at a time has it
    club: str
    generation: str
    began: datetime
    by: str  # as a history names whoever began it
    input_id: str = ""
    input_parts: int = 0
    done: int = 0
    total: int = 0  # until it is known, 0
    running: bool = False  # a runner has it, or was killed while it had it


class JobInput(Model):
    """A part of what a job works from: compressed, in base 64."""

    text: str
    at: datetime
