"""One sheet of an .xlsx workbook as CSV, so that the rules for text apply. Row n is line n."""

import csv
import re
import warnings
from decimal import Decimal
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZipFile

from linalg import InputError

from ...render.english import Keyword, listing
from .limits import check_size
from .numerals import is_number

try:
    from openpyxl import load_workbook
except ImportError:
    raise ImportError(
        'a workbook needs openpyxl: run pip install ".[excel]" in the project\'s folder, or save '
        "the sheet as CSV"
    ) from None


def sheet_text(data: bytearray, name: str | None) -> str:
    try:
        with ZipFile(BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            check_size(sum(part.file_size for part in archive.infolist()))
            check_size(cells=max(archive.read(part).count(b"</c>") for part in archive.namelist()))
            sheet = _chosen(_sheets(data, data_only=True), name)
            return _as_csv(sheet, _sheets(data, data_only=False)[sheet.title])
    except (InputError, MemoryError):
        raise
    except Exception as error:  # a damaged file can make a parser raise almost anything
        raise InputError("this is no sound .xlsx workbook: save the sheet as CSV") from error


def _sheets(data: bytearray, data_only: bool) -> dict[str, Any]:
    book: Any = load_workbook(BytesIO(data), read_only=True, data_only=data_only)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs record them wrongly, which would cut the table
    return {sheet.title: sheet for sheet in book.worksheets}


def _chosen(sheets: dict[str, Any], name: str | None) -> Any:
    def has_data(sheet: Any) -> bool:
        rows = sheet.iter_rows(max_row=1000, values_only=True)
        return sum(any(is_number(str(x)) for x in row if x is not None) for row in rows) > 1

    if name is None:
        visible = [title for title, sheet in sheets.items() if sheet.sheet_state == "visible"]
        titles = [title for title in visible if has_data(sheets[title])] or visible
    else:
        titles = [title for title in sheets if title.casefold() == name.casefold()]
    if len(titles) != 1:
        problem = "several sheets may hold the data" if titles else f"there is no sheet {name!r}"
        choices = listing(list(map(repr, titles or sheets)))
        raise InputError(f"{problem}: choose among {choices} with ", Keyword("sheet"))
    return sheets[titles[0]]


def _as_csv(sheet: Any, formulas: Any) -> str:
    rows, size, count = [], 0, 0
    for cells, typed in zip(sheet.iter_rows(), formulas.iter_rows()):
        for cell, formula in zip(cells, typed):
            if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
                raise InputError(
                    f"cell {cell.coordinate}, on line {cell.row}, has a formula with no stored "
                    "value: open the workbook in a spreadsheet, and save it again"
                )
        rows.append(list(map(_cell_text, cells)))
        check_size(size := size + sum(map(len, rows[-1])), count := count + (len(cells) or 1))
    width, text = max(map(len, rows), default=0), StringIO()
    check_size(cells=width * sum(map(any, rows)))
    padded = (row + [""] * (width - len(row)) if any(row) else [] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(padded)
    return text.getvalue()


def _cell_text(cell: Any) -> str:
    """The cell with every digit, and in per cent if it is shown so."""
    if type(cell.value) not in (int, float):
        text = "" if cell.value is None else " ".join(str(cell.value).splitlines())
        return text.removesuffix(" 00:00:00")
    in_per_cent = "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format)  # and not in a caption
    text = f"{Decimal(repr(cell.value)).scaleb(2):f}%" if in_per_cent else repr(cell.value)
    return re.sub(r"(\.\d{3})(%?)$", r"\g<1>0\2", text)  # 1.234 could be taken for thousands
