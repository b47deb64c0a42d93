"""XLSX, XLS and ODS, read in a child process.

A few bytes can declare a billion cells, and a damaged file can abort the reader. Neither may take the
server with it.
"""

import io
import json
import os
import subprocess
import sys
import zipfile
from contextlib import suppress
from datetime import date
from typing import Any

from chalicelib.core.errors import Impossible, TooLarge

MAX_UNPACKED_BYTES = 120 << 20
MAX_CELLS = 2_500_000
MAX_TEXT = 500
MEMORY_BYTES = 700 << 20
SECONDS = 15
TOO_LARGE = (
    "This workbook unpacks to far too much. Copy just the results into a new one, or save them as CSV."
)
UNREADABLE = (
    "This workbook cannot be read: it may be damaged or have a password. Save it again as XLSX or CSV."
)
_DAMAGED_EXIT = 3

Sheets = list[tuple[str, list[tuple[int, list[str]]]]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(data: bytes) -> Sheets:
    if data.startswith(b"PK"):
        _check_unpacked_size(data)
    command = [sys.executable, "-P", "-m", __name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS, env=environment)
    except subprocess.TimeoutExpired:
        raise TooLarge(TOO_LARGE) from None
    if child.returncode == _DAMAGED_EXIT:
        raise Impossible(UNREADABLE)
    if child.returncode:
        raise TooLarge(TOO_LARGE)
    return [(name, [(line, cells) for line, cells in lines]) for name, lines in json.loads(child.stdout)]


def _check_unpacked_size(data: bytes) -> None:
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Impossible(UNREADABLE) from None
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise TooLarge(TOO_LARGE)


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date) else str(value)[:MAX_TEXT]


def _read(data: bytes) -> Sheets:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    book, sheets, cells = CalamineWorkbook.from_filelike(io.BytesIO(data)), [], 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (0, 0)
        if (cells := cells + (last_row + 1) * (last_column + 1)) > MAX_CELLS:
            raise MemoryError
        rows = enumerate(([_text(v) for v in row] for row in sheet.to_python(skip_empty_area=False)), 1)
        sheets.append((about.name, [(line, row) for line, row in rows if "".join(row).strip()]))
    return sheets


def _child() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such limit
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    try:
        sheets = _read(sys.stdin.buffer.read())
    except BaseException as error:  # a Rust panic is not an Exception
        too_large = isinstance(error, MemoryError) or "limit exceeded" in str(error)
        sys.exit(1 if too_large else _DAMAGED_EXIT)
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    _child()
