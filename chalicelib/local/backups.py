"""A backup a day of each club that has changed, kept beside the data."""

import shutil
from collections.abc import Callable
from datetime import date, datetime, timedelta
from pathlib import Path

from chalicelib import logs
from chalicelib.core.errors import Refusal
from chalicelib.runtime import LastBackup
from chalicelib.service.backups.backup import back_up, digest_of
from chalicelib.service.clubs.clubs import club_ids
from chalicelib.service.context import Context
from chalicelib.store.safety_copies import DAILY, content_in, daily_folder, write_whole

KEPT = 30
# A deleted club's backups are its way back, for a while.
KEPT_AFTER_DELETION = timedelta(days=30)
DELETED = "deleted"


class DailyBackups:
    def __init__(self, data_folder: Path) -> None:
        self._data_folder = data_folder
        self._done_on: dict[str, tuple[date, str]] = {}  # with the club's generation
        self._failures: dict[str, str] = {}

    def write_due(self, context: Context, go_on: Callable[[], bool] = lambda: True) -> None:
        """A club whose backup fails is tried again the next time."""
        today, clubs = context.now().date(), club_ids(context.docs)
        for club_id in clubs:
            try:
                club = context.afresh().in_club(club_id)
                if self._done_on.get(club_id) == (today, club.generation.tag) or not go_on():
                    continue
                self._write(club, today)
            except Exception as error:
                if club_id not in self._failures:
                    logs.failure("backup", error, club=club_id)
                self._failures[club_id] = _cause(error)
            else:
                self._done_on[club_id] = today, club.generation.tag
                self._failures.pop(club_id, None)
        self._drop_deleted(set(clubs), context.now())

    def last(self, club_id: str) -> LastBackup:
        files = self._files(club_id)
        return LastBackup(_day_of(files[-1]) if files else None, self._failures.get(club_id))

    def _write(self, context: Context, today: date) -> None:
        folder, files = daily_folder(self._data_folder, context.club_id), self._files(context.club_id)
        newest = content_in(files[-1]) if files else None
        if newest and datetime.fromisoformat(newest["club"]["created_at"]) != context.club.created_at:
            # They are of an earlier club that had this id.
            _mark_deleted(folder, context.now())
            folder.rename(folder.with_name(f"{folder.name}.{context.clock():%Y%m%d%H%M%S%f}"))
            newest = None
        folder.parent.mkdir(mode=0o700, exist_ok=True)
        folder.mkdir(exist_ok=True)  # first, so that a link that ends from now on is noted there
        (folder / DELETED).unlink(missing_ok=True)
        if newest and _day_of(files[-1]) == today:
            return
        content = back_up(context)
        if newest and digest_of(files[-1].read_bytes()) == digest_of(content):
            return
        write_whole(folder / f"{context.club_id}-{today}.bunco", content)
        for old in self._files(context.club_id)[:-KEPT]:
            old.unlink()

    def _files(self, club_id: str) -> list[Path]:
        return sorted(daily_folder(self._data_folder, club_id).glob(f"{club_id}-????-??-??.bunco"))

    def _drop_deleted(self, clubs: set[str], now: datetime) -> None:
        """Only after a deletion that was seen: with a data file that is new, these may be all there is."""
        for club_id in self._done_on.keys() - clubs:
            _mark_deleted(daily_folder(self._data_folder, club_id), now)
            del self._done_on[club_id]
        for mark in list((self._data_folder / DAILY).glob(f"*/{DELETED}")):
            is_due = now - datetime.fromisoformat(mark.read_text()) > KEPT_AFTER_DELETION
            if is_due and mark.parent.name not in clubs:
                shutil.rmtree(mark.parent)


def _mark_deleted(folder: Path, now: datetime) -> None:
    if folder.is_dir() and not (folder / DELETED).exists():
        (folder / DELETED).write_text(now.isoformat())


def _day_of(file: Path) -> date:
    return date.fromisoformat(file.stem[-10:])


def _cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{error.strerror}."
    return error.message if isinstance(error, Refusal) else "The club cannot be read. See the log."
