"""From a file to its text, or to the cells of a workbook, within the limits on size."""

from typing import BinaryIO

from linalg import InputError

from ...render.english import Keyword
from .grid import Grid
from .limits import check_size


def read_content(file: BinaryIO, encoding: str, sheet: str | None = None) -> str | Grid:
    """The text of a text file, or the cells of one sheet of a workbook."""
    data = bytearray()
    while piece := file.read(2**20):  # One read up to the limit would reserve that much memory.
        data += piece
        check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        from .workbook import read_grid

        return read_grid(data, sheet)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("this is an old or a locked workbook: save the sheet as CSV or .xlsx")
    if sheet is not None:
        raise InputError("this is text, which has no sheets: leave out ", Keyword("sheet"))
    try:
        text = data.decode(encoding)
        # UTF-16 text may decode as UTF-8 without an error, but every second character is then NUL.
        if 4 * text.count("\0", 0, 400) > len(text[:400]):
            raise UnicodeError
    except LookupError:
        raise InputError(f"there is no text encoding called {encoding!r}") from None
    except UnicodeError:
        raise InputError(
            f"the file is not {encoding} text: name its encoding with ",
            Keyword("encoding"),
            ", such as cp949 (Korean), cp1252 (Western) or utf-16, or save it as CSV UTF-8",
        ) from None
    return text
