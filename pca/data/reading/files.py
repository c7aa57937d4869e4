"""From a file to its text."""

import os
from typing import BinaryIO

from linalg import InputError

MOST_BYTES = 200_000_000
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls


def read_text(file: BinaryIO, encoding: str) -> str:
    too_large = file.seekable() and _bytes_left(file) > MOST_BYTES
    if too_large or len(data := file.read(MOST_BYTES + 1)) > MOST_BYTES:
        raise InputError(
            f"the file is over the limit of {MOST_BYTES // 10**6} MB: use a sample of its rows"
        )
    if data.startswith(WORKBOOK_STARTS):
        raise InputError("this is a workbook or an archive, not text: save the sheet as CSV")
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"there is no text encoding called {encoding!r}") from None
    except UnicodeError:
        raise _not_text(encoding) from None
    if 4 * text.count("\0", 0, 400) > len(text[:400]):  # UTF-16 can pass for UTF-8 full of NULs
        raise _not_text(encoding)
    return text


def _bytes_left(file: BinaryIO) -> int:
    start, end = file.tell(), file.seek(0, os.SEEK_END)
    file.seek(start)
    return end - start


def _not_text(encoding: str) -> InputError:
    return InputError(
        f"the file is not {encoding} text: name its encoding with --encoding, such as cp949 "
        "(Korean), cp1252 (Western) or utf-16, or save it as CSV UTF-8"
    )
