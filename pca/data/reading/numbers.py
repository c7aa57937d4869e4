"""From columns of cells to columns of numbers. Anything else in one is an error, with its place."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from math import isfinite, nan
from typing import Any

from linalg import InputError
from linalg.core.messages import Message, Option

from ...render.english import Keyword
from .cells import EITHER_MARK, GLUE
from .numerals import (
    CURRENCIES,
    DASHES,
    MOST_CHARACTERS,
    ROOT,
    decimal_marks,
    is_gap,
    is_number,
    is_word,
    numeral,
)
from .sheet import Sheet, shown

Number = Callable[[str], Any]  # This is usually float, Fraction or Decimal.
Mark = str | None  # This is the decimal mark, or None if the mark is not known.

# No float needs a larger exponent, and making a Fraction of 0e999999999 would take minutes.
MOST_EXPONENT = 400
READINGS = {
    "%": "in per cent, so that 12% is 12",
    "(": "as negative, and any dash as 0",
    "/": "as a fraction",
}


class Numbers:
    """The `measured` columns of a sheet, as numbers of the type `number`.

    `mark` is the decimal mark that the user gave. `likely` is used if no number shows the mark.

    Attributes:
        values: A list of numbers for each column. A missing value is NaN, or None if the numbers
            are not floats.
        decimal: The decimal mark that was used.
        proof: The end of a message, which quotes the cell that showed the decimal mark.
        in_accounts: Whether the file writes −5 as (5). A dash then means 0.
        errors: The first error of each column. It is not raised at once, because a word among the
            numbers may be the name of a total, whose row will be set aside.
        examples: For each column that is not all plain floats, a cell that shows its unit, or "".
    """

    def __init__(
        self, sheet: Sheet, measured: list[int], number: Number, mark: Mark, likely: Mark
    ) -> None:
        self.sheet, self.measured, self.number, self.proof = sheet, measured, number, ""
        self.decimal = mark or self._decimal_mark(likely)
        self.in_accounts = any(self._cells_with("("))
        self.is_money = any(any(self._cells_with(sign)) for sign in CURRENCIES)
        self.errors: dict[int, str] = {}
        self.examples: dict[int, str] = {}
        self.values = [self._column(k, j) for k, j in enumerate(measured)]

    def gaps(self) -> list[tuple[int, int]]:
        """The row and the column of each missing value."""
        cells = ((i, k, x) for k in self.examples for i, x in enumerate(self.values[k]))
        return sorted((i, k) for i, k, x in cells if x is None or x != x)

    def mirror(self) -> None:
        """Complete a square matrix of which only one triangle is given."""
        for i, k in self.gaps() if len(self.values) == len(self.sheet.lines) else ():
            self.values[k][i] = self.values[i][k]

    def _decimal_mark(self, likely: Mark) -> Mark:
        """The mark of the first number that has only one reading, as 12,5 has and 1,234 has not."""
        if not any(self._cells_with(",")) and self.sheet.separator != ";" and likely != ",":
            return "." if any("." in self.sheet.columns[j] for j in self.measured) else likely
        unsure = ""
        for cell, j in chain(self._cells_with("."), self._cells_with(",")):
            marks = decimal_marks(cell)
            if len(marks) == 1:
                self.proof = f", which is that of {self._quoted(cell, j)}"
                return marks[0]
            unsure = unsure or self._quoted(cell, j)
        if unsure and not likely:
            raise InputError(
                f"{unsure} may have a decimal mark or a thousands separator: say which mark the "
                "file uses for decimals, with ",
                EITHER_MARK,
            )
        return likely

    def _column(self, k: int, j: int) -> list[Any]:
        if floats := self._quickly(self.sheet.columns[j]):
            return floats
        cells = self.sheet.cells(j)
        values: dict[str, Any] = dict.fromkeys(cells, nan if self.number is float else None)
        # No missing value ends in a digit, and that test is quicker than `_is_value`.
        filled = [cell for cell in values if cell[-1:].isdigit() or self._is_value(cell)]
        floats = self._quickly(GLUE.join(filled))  # Perhaps only missing values were in the way.
        values.update(zip(filled, floats))
        units: dict[str, str] = {}  # Each unit is kept with the first cell that has it.
        for cell in () if floats else filled:
            try:
                values[cell], unit = self._value(cell, self.number)
                if values[cell]:
                    units.setdefault(unit, cell)
            except ValueError as problem:
                self.errors[j] = self.errors.get(j) or self._error(cells.index(cell), j, problem)
        if len(units.keys() - {""}) > 1 or {"%", ""} <= units.keys():
            one, other = (self._quoted(cell, j) for cell in list(units.values())[-2:])
            self.errors.setdefault(j, f"{one} and {other} are in different units: use one")
        self.examples[k] = next((cell for unit, cell in units.items() if unit), "")
        return [values[cell] for cell in cells]

    def notes(self) -> Iterator[str]:
        """A note on each notation that a person might have meant otherwise."""
        thousands = "." if self.decimal == "," else ","
        for sign, how in [*READINGS.items(), (thousands, "as thousands")]:
            if not self.sheet.typed and (found := next(self._cells_with(sign), None)):
                yield f"read {self._quoted(*found)} and similar cells {how}"

    def _is_value(self, cell: str) -> bool:
        if cell.strip() not in DASHES:
            return not is_gap(cell)
        is_padded = cell.endswith(" ") and self.sheet.separator != "|"
        return self.in_accounts or self.is_money or is_padded

    def _value(self, cell: str, number: Number) -> tuple[Any, str]:
        """The number and its unit. An error's message is meant to follow the cell's text."""
        if cell.strip() in DASHES and not self.in_accounts:
            raise InputError("may be a missing value, or zero as in accounts")
        if len(cell) > MOST_CHARACTERS:
            raise InputError(f"is over the limit of {MOST_CHARACTERS:,} characters for a number")
        if not (found := numeral("0" if cell.strip() in DASHES else cell, self.decimal or ".")):
            if cell.strip(" +-−").lower() in ("inf", "infinity", "∞"):
                raise InputError("is not a finite number")
            if re.fullmatch(ROOT, cell):
                if isinstance(number, type):  # float, Fraction and Decimal cannot read a root.
                    raise InputError("has a square root, which only a worked solution takes")
                return number(cell.strip()), ""
            if is_number(cell):
                raise InputError(f"is not a number with this decimal mark{self.proof}")
            raise InputError("is not a number")
        plain, unit = found
        top, _, bottom = plain.partition("/")
        if bottom and not float(bottom):
            raise InputError("divides by zero")
        digits, _, exponent = top.lower().partition("e")
        size = float(top) / float(bottom or 1)
        vanished = size == 0 and digits.strip("+-0.")
        if not isfinite(size) or vanished or abs(int(exponent or 0)) > MOST_EXPONENT:
            raise InputError("is outside the range of a float, about 1e-308 to 1e308")
        return number(top) / number(bottom) if bottom else number(top), unit

    def _error(self, i: int, j: int, problem: ValueError) -> Message:
        sheet = self.sheet
        # Once the file is transposed, this row was a column of it, and its name is the row's name.
        is_named = sheet.across and sheet.header and j > 0 and is_word(sheet.cells(0)[i])
        advice: list[str | Option] = [
            sheet.remedy(sheet.lines[i]),
            ", or leave out the column with " if sheet.across else ", or the column with ",
            Option("drop", sheet.cells(0)[i].strip()) if is_named else Keyword("drop"),
            ". A missing value is written NA",
        ]
        if sheet.separator == GLUE and decimal_marks(sheet.cells(j)[i]) == [","] != [self.decimal]:
            advice += [". If the workbook's text has decimal commas, use ", Option("decimal", ",")]
        if not sheet.header and i < 5:
            advice += [
                ". If it is the header, use ",
                Option("header", True),
                ", and ",
                Keyword("skip"),
                " for any lines above it",
            ]
        cause = f"{sheet.place(i, j)}: {shown(sheet.cells(j)[i])} {problem}: "
        return Message(cause, "correct it") if sheet.typed else Message(cause, *advice)

    def _cells_with(self, mark: str) -> Iterator[tuple[str, int]]:
        having = (j for j in self.measured if mark in self.sheet.columns[j])
        cells = ((cell, j) for j in having for cell in self.sheet.cells(j) if mark in cell)
        return ((cell, j) for cell, j in cells if numeral(cell, ".") or numeral(cell, ","))

    def _quoted(self, cell: str, j: int) -> str:
        return f"{shown(cell)} at {self.sheet.place(self.sheet.cells(j).index(cell), j)}"

    def _quickly(self, text: str) -> list[float]:
        """All the cells as floats in one quick pass, or an empty list if any needs a closer look.

        An underscore needs one, because Python reads 1_2 as 12.
        """
        if self.number is not float or "_" in text or (self.decimal == "," and "." in text):
            return []
        try:
            floats = list(map(float, text.replace(self.decimal or ".", ".").split(GLUE)))
        except ValueError:
            return []
        has_zero = ("e" in text or "E" in text) and not all(floats)
        underflowed = has_zero and re.search(r"e-\d{3}", text.lower())
        return floats if isfinite(sum(floats)) and not underflowed else []
