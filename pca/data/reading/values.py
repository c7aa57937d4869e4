"""From columns of cells to columns of numbers. Anything else in one is an error, with its place."""

import re
from collections.abc import Callable, Sequence
from math import isfinite
from typing import Any

from linalg import InputError

from .numerals import is_gap, is_number, numeral, plain_floats
from .sheet import Sheet, shown

Number = Callable[[str], Any]  # float, Fraction or Decimal

MOST_CHARACTERS = 1000
MOST_EXPONENT = 400  # as a Fraction, even 0e999999999 would take minutes


def decimal_mark(sheet: Sheet, measured: Sequence[int], separator: str, notes: list[str]) -> str:
    """The one decimal mark that every number allows. 12,5 proves a comma, but 1,234 nothing."""
    texts = {j: "".join(sheet.columns[j]) for j in measured}
    marks = {mark for mark in ".," if any(mark in text for text in texts.values())}
    if "," not in marks and separator != ";":  # semicolons hint at a country where 1.234 is 1234
        return "."
    proof = {mark: _proof(sheet, texts, mark) for mark in ".,"}
    point, comma = proof["."], proof[","]
    if point and comma:
        raise InputError(
            f"{_quoted(sheet, *point)} has a decimal point, but {_quoted(sheet, *comma)} has a "
            "decimal comma: write every number in one way"
        )
    decimal = "," if comma else "."
    unsure = _first(sheet, texts, "." if comma else ",", is_number)
    if not point and not comma and (unsure := unsure or _first(sheet, texts, ".", is_number)):
        raise InputError(
            f"{_quoted(sheet, *unsure)} may have a decimal mark or a thousands separator: say "
            "which mark the file uses for decimals, with --decimal point or --decimal comma"
        )
    if unsure:
        notes.append(f"read {_quoted(sheet, *unsure)} and its like as thousands")
    return decimal


def column_values(
    sheet: Sheet, j: int, decimal: str, number: Number, notes: list[str]
) -> list[Any]:
    """The numbers in column j, with None for each gap."""
    cells = sheet.columns[j]
    if number is float and (floats := _quickly(cells, decimal)):
        return floats
    values: dict[str, Any] = {}
    units: dict[str, str] = {}  # each with its first cell
    for cell in dict.fromkeys(cells):
        try:
            values[cell], unit = _value(cell, decimal, number)
        except InputError as problem:
            place, advice = sheet.place(cells.index(cell), j), _advice(sheet, j, cell)
            raise InputError(f"{place}: {shown(cell)} {problem}: {advice}") from None
        if values[cell]:
            units.setdefault(unit, cell)
    if len(units.keys() - {""}) > 1 or {"%", ""} <= units.keys():
        one, other = (_quoted(sheet, cells.index(cell), j) for cell in list(units.values())[-2:])
        raise InputError(f"{one} and {other} are in different units: write the column in one")
    if "%" in units:
        notes.append(f"read {sheet.name(j)} in per cent, so that 12% is 12")
    return [values[cell] for cell in cells]


def _quickly(cells: Sequence[str], decimal: str) -> list[float] | None:
    """The column at C speed, unless something in it needs a closer look."""
    if decimal == ",":
        if "." in "".join(cells):
            return None
        cells = [cell.replace(",", ".") for cell in cells]
    floats = plain_floats(cells)
    if not floats or not isfinite(sum(floats)):
        return None
    underflowed = 0.0 in floats and re.search(r"[eE]-\d{3}", " ".join(cells))
    return None if underflowed else floats


def _value(cell: str, decimal: str, number: Number) -> tuple[Any, str]:
    """The number and its unit. An error's message goes on from the cell's own text."""
    if is_gap(cell):
        return None, ""
    if len(cell) > MOST_CHARACTERS:
        raise InputError(f"is over the limit of {MOST_CHARACTERS:,} characters for a number")
    found = numeral(cell, decimal)
    if not found:
        if cell.strip(" +-−").lower() in ("inf", "infinity", "∞"):
            raise InputError("is not a finite number")
        mark = "point" if decimal == "." else "comma"
        raise InputError("is not a number" + f" with a decimal {mark}" * is_number(cell))
    top, _, bottom = found.plain.partition("/")
    if bottom and not float(bottom):
        raise InputError("divides by zero")
    digits, _, exponent = top.lower().partition("e")
    size = float(top) / float(bottom or 1)
    vanished = size == 0 and digits.strip("+-0.")
    if not isfinite(size) or vanished or abs(int(exponent or 0)) > MOST_EXPONENT:
        raise InputError("is outside the range of a float, about 1e-308 to 1e308")
    return number(top) / number(bottom) if bottom else number(top), found.unit


def _advice(sheet: Sheet, j: int, cell: str) -> str:
    if sheet.typed:
        return "correct it"
    if not sheet.header and sheet.columns[j][0] == cell:
        return "correct it, or use --header yes if this line is the header"
    return "correct it, write NA for a gap, or leave the column out with --drop"


def _proof(sheet: Sheet, texts: dict[int, str], decimal: str) -> tuple[int, int] | None:
    """The first cell that is a number only if this is the decimal mark."""
    other = "," if decimal == "." else "."

    def proves(cell: str) -> bool:
        return bool(numeral(cell, decimal) and not numeral(cell, other))

    def proves_by_groups(cell: str) -> bool:  # as 1,234,567 does
        return cell.count(other) > 1 and proves(cell)

    return _first(sheet, texts, decimal, proves) or _first(sheet, texts, other, proves_by_groups)


def _first(
    sheet: Sheet, texts: dict[int, str], mark: str, test: Callable[[str], bool]
) -> tuple[int, int] | None:
    """The first cell that has the mark in it and passes the test."""
    cells = ((i, j, c) for j in texts if mark in texts[j] for i, c in enumerate(sheet.columns[j]))
    return next(((i, j) for i, j, cell in cells if mark in cell and test(cell)), None)


def _quoted(sheet: Sheet, i: int, j: int) -> str:
    return f"{shown(sheet.columns[j][i])} at {sheet.place(i, j)}"
