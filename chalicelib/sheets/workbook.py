"""XLSX, XLS and ODS, read in a child process.

A few bytes can declare a billion cells, and a damaged file can abort the reader. Neither may take the
server with it.
"""

import io
import json
import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from chalicelib.core.errors import Impossible, TooLarge

MAX_UNPACKED_BYTES = 120 << 20
MAX_CELLS = 2_500_000
MAX_TEXT = 500
# What the reader hands back. One stored string can fill every cell, so the file's size says nothing of it.
MAX_ANSWER_BYTES = 12 << 20
MAX_ANSWER_LINES = 100_000
MEMORY_BYTES = 280 << 20
SECONDS = 15
TOO_LARGE = (
    "This workbook unpacks to far too much. Copy just the results into a new one, or save them as CSV."
)
UNREADABLE = (
    "This workbook cannot be read: it may be damaged or have a password. Save it again as XLSX or CSV."
)
_DAMAGED_EXIT = 3
_CHUNK = 1 << 20
_XLSX_ERROR = b' t="e"'
_ODS_ERROR = b'calcext:value-type="error"'
_ODS_VALUE = re.compile(rb'office:value-type="\w+" office:(?:string-)?value="0?" ' + _ODS_ERROR)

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
    sheets: Sheets = []
    for record in map(json.loads, child.stdout.splitlines()):
        if isinstance(record, str):
            sheets.append((record, []))
        else:
            sheets[-1][1].append((record[0], record[1]))
    return sheets


def cut_short(cell: str) -> str:
    """No name, date or number is this long, and a problem may quote its cell for many rows."""
    return cell if len(cell) <= MAX_TEXT else cell.strip()[:MAX_TEXT]


def _check_unpacked_size(data: bytes) -> None:
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Impossible(UNREADABLE) from None
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise TooLarge(TOO_LARGE)


def _with_errors_as_text(data: bytes) -> bytes:
    """The reader gives a cell such as #REF! as empty, which would count as 0."""
    if not data.startswith(b"PK"):
        return data
    book = zipfile.ZipFile(io.BytesIO(data))
    sheets = {name for name in book.namelist() if "worksheets/" in name or name == "content.xml"}
    if not any(_XLSX_ERROR in part or _ODS_ERROR in part for name in sheets for part in _parts(book, name)):
        return data
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as mended:
        for name in book.namelist():
            with mended.open(name, "w") as member:
                for part in _parts(book, name):
                    member.write(_mended(part) if name in sheets else part)
    return copy.getvalue()


def _mended(part: bytes) -> bytes:
    return _ODS_VALUE.sub(b'office:value-type="string"', part.replace(_XLSX_ERROR, b' t="str"'))


def _parts(book: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """Cut between tags, so that no attribute is split."""
    rest = b""
    with book.open(name) as member:
        while chunk := member.read(_CHUNK):
            whole, end, rest = (rest + chunk).rpartition(b">")
            yield whole + end
    yield rest


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date) else cut_short(str(value))


def _errors_in_xls(data: bytes) -> dict[tuple[str, int], dict[int, str]]:
    """By tab and line, then column."""
    found: dict[tuple[str, int], dict[int, str]] = {}
    if not data.startswith(b"PK"):
        import xlrd

        for sheet in xlrd.open_workbook(file_contents=data, ragged_rows=True, logfile=sys.stderr):
            for line, cells in enumerate(sheet.get_rows(), 1):
                for column, cell in enumerate(cells):
                    if cell.ctype == xlrd.XL_CELL_ERROR:
                        found.setdefault((sheet.name, line), {})[column] = xlrd.error_text_from_code[
                            cell.value
                        ]
    return found


def _records(data: bytes) -> Iterator[str | tuple[int, list[str]]]:
    """Each sheet's name, and then its lines."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    book, cells = CalamineWorkbook.from_filelike(io.BytesIO(_with_errors_as_text(data))), 0
    errors = _errors_in_xls(data)
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (0, 0)
        if (cells := cells + (last_row + 1) * (last_column + 1)) > MAX_CELLS:
            raise MemoryError
        if sheet.end is None:
            continue
        yield cut_short(about.name)
        for line, values in enumerate(sheet.iter_rows(), 1):
            row = [_text(value) for value in values]
            if "".join(row).strip():
                margin = [""] * (last_column + 1 - len(row))  # the empty columns on the left
                marked = errors.get((about.name, line), {})
                yield line, [marked.get(column, text) for column, text in enumerate(margin + row)]


def _hand_back(data: bytes) -> None:
    size = 0
    for count, record in enumerate(_records(data), 1):
        encoded = json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
        size += len(encoded)
        if size > MAX_ANSWER_BYTES or count > MAX_ANSWER_LINES:
            raise MemoryError
        sys.stdout.buffer.write(encoded)


def _child() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such limit
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    try:
        _hand_back(sys.stdin.buffer.read())
    except BaseException as error:  # a Rust panic is not an Exception
        too_large = isinstance(error, MemoryError) or "limit exceeded" in str(error)
        sys.exit(1 if too_large else _DAMAGED_EXIT)


if __name__ == "__main__":
    _child()
