"""The workbook reader gives a cell such as #REF! as empty, which would count as 0. So make it text first."""

import io
import re
import zipfile
from collections.abc import Iterator

_CHUNK = 1 << 20
_XLSX_ERROR = b' t="e"'
_ODS_ERROR = b'calcext:value-type="error"'
_ODS_VALUE = re.compile(rb'office:value-type="\w+" office:(?:string-)?value="0?" ' + _ODS_ERROR)


def with_errors_as_text(data: bytes) -> bytes:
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
