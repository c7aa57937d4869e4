"""A matrix that is typed in place: "2 1; -2 -1", "[[2, 1], [-2, -1]]" or "(2, 1), (-2, -1)"."""

import re

from linalg import InputError, ShapeError

from ...render.english import Keyword
from .cells import GLUE
from .layout import squared
from .numerals import is_gap, is_number

OPENING, CLOSING = ("[", "(", "{"), ("]", ")", "}")
IN_ACCOUNTS = r"\([\d.]+\)|\([\d,]+\.\d\d\)"  # In accounts, brackets mean a negative number.
ROOT_BRACKETS = r"(sqrt|√|(?=\([^()\s,;]*(?:√|sqrt)))\(([^()\s,;]*)\)"


def looks_typed(argument: str) -> bool:
    """Whether an argument that names no file is meant as a matrix.

    >>> [looks_typed(text) for text in ("2 1; x 3", "1/2", "2024 data.csv", "data/2024")]
    [True, True, False, False]
    """
    text = argument.strip()
    if not re.search(r"\d", text) or re.search(r"\.[A-Za-z]+$", text):
        return False
    words = text.replace(",", " ").split()
    bracketed = text.startswith(OPENING) and text.endswith(CLOSING)
    return ";" in text or bracketed or all(is_number(word) or is_gap(word) for word in words)


def holds_typed_matrix(text: str) -> bool:
    """Whether a file holds what one would type: numbers in brackets, or rows along one line."""
    text = text.strip() if len(text) <= 1_000_000 else ""
    first_row, semicolon, _ = text.partition(";")
    on_one_line = semicolon and "\n" not in text
    # One comma is not enough, because "1,5;2" may be one row with a decimal comma.
    has_rows = on_one_line and (len(first_row.split()) > 1 or first_row.count(",") > 1)
    in_brackets = text.endswith(CLOSING) and not re.search(IN_ACCOUNTS, text)
    return bool((has_rows or in_brackets) and re.fullmatch(r"[-+−\d\s.,;/eE()\[\]{}]+", text))


def typed_rows(
    text: str, header: bool | None, decimal: str | None, covariance: bool
) -> list[list[str]]:
    """The cells of each row. An option that a typed matrix cannot follow raises InputError."""
    if header:
        raise InputError(
            "a typed matrix has no header: leave out ", Keyword("header"), ", or use a file"
        )
    if re.search(r"\d,\d", text) and (decimal == "," or re.search(r"\d,? +[-+−.]?\d", text)):
        raise InputError(
            "a comma here may be a decimal mark or may separate thousands, but a typed matrix has "
            'no decimal commas: separate its numbers in one way, as in "1.5 2000; 3 4"'
        )
    # The brackets of sqrt(2) do not enclose a row, so two control characters stand in for them.
    for _ in range(2):
        text = re.sub(ROOT_BRACKETS, "\\1\x02\\2\x03", text)
    # Inside nested brackets, a long row may run over several lines.
    text, rows_closed = re.subn(r"[\])}][\s,;]*[\[({]", ";", text)
    rows = re.split(";" if rows_closed else "[;\n]", re.sub(r"[\[\](){}]", " ", text))
    rows = [row.replace("\x02", "(").replace("\x03", ")") for row in rows]
    cells = [re.split(r"\s*,\s*|\s+", row.strip().rstrip(",")) for row in rows if row.strip()]
    if not cells:
        raise ShapeError('the matrix is empty: type it as "2 1; -2 -1"')
    cells = [record.split(GLUE) for record in squared(list(map(GLUE.join, cells)), covariance)]
    for i, row in enumerate(cells, 1):
        if len(row) != len(cells[0]):
            raise ShapeError(
                f"row {i} has length {len(row)} but row 1 has length {len(cells[0])}: "
                "put a semicolon after each row, and no space inside a number"
            )
    return cells
