"""Writing a file that is either whole or not there."""

import os
from pathlib import Path


def write_new_file(path: Path, content: bytes) -> None:
    """Durable on return. Never overwrites, and a failure leaves no stump to block the next try."""
    target = path.open("xb")
    try:
        with target:
            target.write(content)
            target.flush()
            os.fsync(target.fileno())
    except BaseException as error:
        path.unlink(missing_ok=True)
        if isinstance(error, OSError):
            error.filename = str(path)  # a failed write does not say which file it was
        raise
