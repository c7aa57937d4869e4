"""The ways in which one number, or its absence, is written in a cell."""

import re
from collections.abc import Sequence
from functools import cache
from math import isfinite, isnan
from typing import NamedTuple
from unicodedata import normalize

GAPS = {"", "na", "n/a", "nan", "-nan", "#n/a", "<na>", "null", "none", "?", ".", "-", "–", "—"}
CURRENCIES = "$€£¥₩₹"


class Numeral(NamedTuple):
    plain: str  # as Python writes it: "-1234.5e3", or a fraction such as "1/3"
    unit: str  # "%", a currency sign, or nothing


def is_gap(cell: str) -> bool:
    return cell.strip().lower() in GAPS


def is_number(cell: str) -> bool:
    """Whether the cell is a number, with either decimal mark. Infinity counts, to be refused later.

    >>> [is_number(cell) for cell in ("1e3", "−1.234,5", "12%", "1/3", "NaN", "1_2", "3 May")]
    [True, True, True, True, False, False, False]
    """
    try:
        return not isnan(float(cell)) and "_" not in cell
    except ValueError:
        might_be = not cell[:1].isalpha() and any(map(str.isdigit, cell))
        return might_be and bool(numeral(cell, ".") or numeral(cell, ","))


def is_word(cell: str) -> bool:
    return not is_number(cell) and not is_gap(cell)


def plain_floats(cells: Sequence[str]) -> list[float] | None:
    """The quick way, for cells that are all in Python's own notation. To Python, 1_2 is 12."""
    try:
        return None if "_" in "".join(cells) else list(map(float, cells))
    except ValueError:
        return None


def numeral(cell: str, decimal: str) -> Numeral | None:
    """The number in a cell whose decimal mark is "." or ",", if it holds one.

    >>> numeral("-$1,234.50", "."), numeral("1.234,5 %", ",")
    (Numeral(plain='-1234.50', unit='$'), Numeral(plain='1234.5', unit='%'))
    >>> numeral("12,5", ".") is None
    True
    """
    if not cell.isascii():  # widths and spaces are unified, but 10² must not become 102
        cell = "".join(normalize("NFKC", c) if c >= "！" or c.isspace() else c for c in cell)
        cell = cell.replace("−", "-").replace("–", "-").replace("’", "'")
    found = _pattern(decimal).fullmatch(cell.strip())
    if not found or (found["sign"] and found["late_sign"]) or (found["before"] and found["after"]):
        return None
    digits = found["digits"].replace(found["group"] or " ", "").replace(",", ".")
    sign = found["sign"] or found["late_sign"] or ""
    return Numeral(sign + digits, found["before"] or found["after"] or "")


@cache
def _pattern(decimal: str) -> re.Pattern[str]:
    point, separators = re.escape(decimal), ",' " if decimal == "." else ".' "
    # Groups of three, or of two before the last as in India.
    grouped = rf"[1-9]\d{{0,2}}(?P<group>[{separators}])(?:\d{{2,3}}(?P=group))*\d{{3}}"
    mantissa = rf"(?:{grouped}|\d+)(?:{point}\d*)?|{point}\d+"
    return re.compile(
        rf"(?P<sign>[-+])?(?:(?P<before>[{CURRENCIES}]) ?(?P<late_sign>-)?)?"
        rf"(?P<digits>(?:{mantissa})(?:[eE][-+]?\d+)?|\d+/\d+)"
        rf"(?: ?(?P<after>[%{CURRENCIES}]))?"
    )


def rough_values(cells: Sequence[str], decimal: str) -> list[float]:
    """The values, for a look at the layout. Gaps, fractions and words are simply left out."""
    floats = plain_floats(cells) if decimal == "." else None
    if floats is None:
        numerals = filter(None, [numeral(cell, decimal) for cell in cells])
        floats = [float(plain) for plain, _ in numerals if "/" not in plain]
    return list(filter(isfinite, floats))


def mostly_numbers(cells: Sequence[str]) -> bool:
    """Whether a column is one of numbers. A quarter is enough: the rest are then errors to show."""
    floats = plain_floats(cells)
    if floats and not isnan(floats[0]):
        return True
    filled = sample([cell for cell in cells if not is_gap(cell)])
    return bool(filled) and 4 * sum(map(is_number, filled)) >= len(filled)


def sample(cells: Sequence[str]) -> Sequence[str]:
    """At most a hundred cells, evenly spread."""
    return cells[:: len(cells) // 100 + 1]
