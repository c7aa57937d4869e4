"""One sheet of an .xlsx workbook as a `Grid` of cells. Importing this imports openpyxl."""

import re
import warnings
from decimal import Decimal
from io import BytesIO
from itertools import product
from typing import IO, Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from linalg import InputError

from ...render.english import Keyword, listing
from .cells import GLUE, filled_count
from .grid import STORED_POINT, Grid
from .limits import check_size
from .numerals import is_number

try:
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.utils import coordinate_to_tuple, get_column_letter, range_boundaries
except ImportError:
    raise ImportError(
        'a workbook needs openpyxl: run pip install ".[excel]" in the project\'s folder, or save '
        "the sheet as CSV"
    ) from None

XML = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
MOST_COLUMNS = 2**14  # This is Excel's limit.
# These parts of a number format do not change the number: captions, single characters, padding,
# colours and currencies.
DECORATION = r'"[^"]*"|[\\_*].|\[[^\]]*\]'


def read_grid(data: bytearray, name: str | None) -> Grid:
    """The sheet with that name, or else the only visible sheet that holds numbers."""
    try:
        with ZipFile(BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            parts = archive.namelist()
            check_size(sum(part.file_size for part in archive.infolist()))
            check_size(cells=max(archive.read(part).count(b"</c>") for part in parts))
            settings = b"".join(archive.read(p) for p in parts if p.endswith("workbook.xml"))
            if b'"http://purl.oclc.org/ooxml/spreadsheetml/main"' in settings:
                raise InputError(
                    "this workbook is in the format Strict Open XML, which cannot be read: save it "
                    "as an ordinary Excel Workbook (.xlsx), or save the sheet as CSV"
                )
            # `load_workbook` runs this reader too, but does not tell which part holds each sheet.
            reader: Any = ExcelReader(BytesIO(data), read_only=True, data_only=True)
            reader.read()
            sheet = _chosen(reader.wb, name)
            paths = {entry.name: link.target for entry, link in reader.parser.find_sheets()}
            is_uncalculated = re.search(rb"fullCalcOnLoad=.(1|true)", settings) is not None
            return _grid(sheet, Survey(archive.open(paths[sheet.title]), is_uncalculated))
    except (InputError, MemoryError):
        raise
    except Exception as error:  # A damaged file can make a parser raise almost anything.
        raise InputError(
            "this file is damaged, or is not an .xlsx workbook: save the sheet as CSV or .xlsx"
        ) from error


def _chosen(book: Any, name: str | None) -> Any:
    def has_data(sheet: Any) -> bool:
        rows = sheet.iter_rows(max_row=1000, values_only=True)
        return sum(any(is_number(str(x)) for x in row if x is not None) for row in rows) > 1

    sheets = {sheet.title: sheet for sheet in book.worksheets}
    for sheet in sheets.values():
        sheet.reset_dimensions()  # Some programs record too small a size, which would lose cells.
    if name is None:
        visible = [title for title, sheet in sheets.items() if sheet.sheet_state == "visible"]
        titles = [title for title in visible if has_data(sheets[title])] or visible or [*sheets]
    else:
        titles = [title for title in sheets if title.casefold() == name.casefold()]
    if not sheets:
        raise InputError("this workbook has no sheet of cells")
    if len(titles) != 1:
        problem = "several sheets may hold the data" if titles else f"there is no sheet {name!r}"
        choices = listing(list(map(repr, titles or sheets)))
        raise InputError(f"{problem}: choose among {choices} with ", Keyword("sheet"))
    return sheets[titles[0]]


class Survey:
    """The facts in a sheet's XML that openpyxl omits when it reads row by row.

    A formula that has no value raises InputError. `is_uncalculated` says that the workbook asks to
    be calculated when it is opened. Programs that cannot calculate ask for that, and store zeros.
    """

    def __init__(self, xml: IO[bytes], is_uncalculated: bool) -> None:
        self.height = self.width = 0  # Cells that have a format but no value do not count.
        self.merged: list[str] = []  # These are ranges such as "A2:A4".
        self.hidden_rows, self.hidden_columns = set[int](), set[int]()
        # If all the formulas of a column store 0, this holds the place of the first of them.
        self._zeros: dict[int, str] = {}
        line = 0
        with xml:
            for _, element in iterparse(xml):
                is_hidden = element.get("hidden") in ("1", "true")
                if element.tag == XML + "row":
                    line = int(float(element.get("r", line + 1)))
                    self.hidden_rows.update([line] if is_hidden else [])
                    self._look_at_row(element, line)
                    element.clear()
                elif element.tag == XML + "col" and is_hidden:
                    first, last = int(element.attrib["min"]), int(element.attrib["max"])
                    self.hidden_columns.update(range(first, min(last, MOST_COLUMNS) + 1))
                elif element.tag == XML + "mergeCell":
                    self.merged.append(element.attrib["ref"])
        if is_uncalculated and (place := next(filter(None, self._zeros.values()), None)):
            raise _needs_calculation(place, "that was never calculated")

    def _look_at_row(self, row: Element, line: int) -> None:
        column = 0
        for cell in row:
            column = coordinate_to_tuple(cell.attrib["r"])[1] if cell.get("r") else column + 1
            if len(cell):
                self.height, self.width = line, max(self.width, column)
            if cell.find(XML + "f") is not None:
                place = f"{get_column_letter(column)}{line}, on line {line}"
                if not (value := cell.findtext(XML + "v")) and cell.get("t", "n") == "n":
                    raise _needs_calculation(place, "with no stored value")
                self._zeros[column] = self._zeros.get(column, place) if value == "0" else ""


def _needs_calculation(place: str, fault: str) -> InputError:
    """LibreOffice keeps stored zeros when it opens a workbook, so saving it is not enough."""
    return InputError(
        f"cell {place}, has a formula {fault}: open the workbook in a spreadsheet, recalculate it "
        "(in LibreOffice, use Recalculate Hard), and save it again"
    )


def _grid(sheet: Any, survey: Survey) -> Grid:
    if not survey.height:
        raise InputError(f"the sheet {sheet.title!r} is empty")
    rows, size, count = list[list[str]](), 0, 0
    previous = None
    extent = f" (the sheet has values as far as column {get_column_letter(survey.width)})"
    for cells in sheet.iter_rows(max_row=survey.height, max_col=survey.width):
        row = [] if cells is previous else list(map(_cell_text, cells))
        previous = cells  # openpyxl gives one and the same tuple for every row that is absent.
        rows.append(row if any(row) else ["", ""])
        size, count = size + sum(map(len, row)), count + len(rows[-1])
        check_size(size, count, extent)
    merged_numbers = _unmerge(rows, survey)
    text = "\n".join(map(GLUE.join, rows))
    return Grid(text, merged_numbers, survey.hidden_rows, survey.hidden_columns)


def _unmerge(rows: list[list[str]], survey: Survey) -> dict[tuple[int, int], str]:
    """Give a merged cell's text to every cell that it covers. Return the merged numbers.

    A merged number is not repeated, since it was measured only once. Nor is a title or a footnote,
    which is text that is alone in its row and is merged across the table.
    """
    numbers, size = dict[tuple[int, int], str](), 0
    for area in survey.merged:
        left, top, right, bottom = (n or 1 for n in range_boundaries(area))
        if top > len(rows) or left > len(rows[top - 1]) or not (text := rows[top - 1][left - 1]):
            continue
        if left < right and filled_count(rows[top - 1]) == 1:
            continue
        lines = range(top, min(bottom, len(rows)) + 1)
        columns = range(left, min(right, survey.width) + 1)
        check_size(size := size + len(text) * len(lines) * len(columns))
        if is_number(plain := text.replace(STORED_POINT, ".")):
            numbers |= dict.fromkeys(product(lines, columns), plain)
            continue
        for row in rows[top - 1 : bottom]:
            row += [""] * (survey.width - len(row))
            row[left - 1 : columns[-1]] = [text] * len(columns)
    return numbers


def _cell_text(cell: Any) -> str:
    """The cell as one line of text. A number keeps every digit, and 0.12 shown as 12% is "12%"."""
    if cell.value is None:
        return ""
    if type(cell.value) not in (int, float):
        # A workbook stores a character such as a carriage return by its code, as _x000D_.
        text = re.sub("_x(00[0-9A-Fa-f]{2})_", lambda code: chr(int(code[1], 16)), str(cell.value))
        return " ".join(text.replace(GLUE, " ").splitlines()).removesuffix(" 00:00:00")
    in_per_cent = "%" in cell.number_format and "%" in re.sub(DECORATION, "", cell.number_format)
    text = f"{Decimal(repr(cell.value)).scaleb(2):f}%" if in_per_cent else repr(cell.value)
    return text.replace(".", STORED_POINT)
