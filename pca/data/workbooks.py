"""Writing a workbook. Importing this imports openpyxl."""

import re
from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any

from .writing import CONTROL, FORMULA_STARTS

try:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
except ImportError:
    raise ImportError(
        'writing a workbook needs openpyxl: run pip install ".[excel]" in the project\'s folder, '
        "or write a .csv file"
    ) from None

MOST_ROWS = 1_048_575  # Excel allows 2²⁰ rows, and the header takes one.
Sheet = Iterable[Sequence[Any]]


def workbook_bytes(sheets: dict[str, Sheet]) -> bytes:
    """The content of an .xlsx file with these sheets. The first row of each is its header."""
    book, content = Workbook(write_only=True), BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        sheet.sheet_format.defaultColWidth = 16
        sheet.column_dimensions["A"].width = 28
        for row in rows:
            sheet.append([_text(sheet, x) if isinstance(x, str) else x for x in row])
    book.save(content)
    return content.getvalue()


def _text(sheet: Any, text: str) -> Any:
    """A cell that stays text. Otherwise openpyxl makes "=1+1" a formula and "#N/A" an error."""
    beyond_xml = f"{CONTROL}|[\ud800-\udfff\ufffe\uffff]"
    cell = WriteOnlyCell(sheet, re.sub(beyond_xml, lambda found: ascii(found[0])[1:-1], text))
    cell.data_type = "s"
    if text.lstrip().startswith(FORMULA_STARTS):
        cell.quotePrefix = True  # The cell then stays text even after someone edits it.
    return cell
