"""The ways in which one number, or its absence, is written in a cell."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import isnan, nan
from unicodedata import normalize

DASHES = ("-", "–", "—")
GAPS = {"", "na", "n/a", "nan", "-nan", "#n/a", "<na>", "null", "none", "?", ".", *DASHES}
CURRENCIES = "$€£¥₩₹"
ROOT = r"(?=.*(√|sqrt)\(?\d)(sqrt|[-+−*/√(). \d])+"  # An example is (1+√5)/2.
SEASON = r"\s*(19|20)\d\d/\d\d(\d\d)?\s*"  # 2019/20 is not a fraction.
MOST_CHARACTERS = 1000


def is_gap(cell: str) -> bool:
    """Whether the cell stands for a missing value."""
    return cell.strip().lower() in GAPS


def is_number(cell: str) -> bool:
    """Whether the cell is a number, with either decimal mark. Infinity counts, to be refused later.

    >>> [is_number(cell) for cell in ("1e3", "−1.234,5", "12%", "1/3", "NaN", "1_2", "2019/20")]
    [True, True, True, True, False, False, False]
    """
    if cell[:1].isalpha() and cell[0] not in "iIs":  # Only "inf" and "sqrt" start with a letter.
        return False
    try:
        return not isnan(float(cell)) and "_" not in cell
    except ValueError:
        if not cell.strip() or len(cell) > MOST_CHARACTERS or re.fullmatch(SEASON, cell):
            return False
        return bool(numeral(cell, ".") or numeral(cell, ",") or re.fullmatch(ROOT, cell))


def is_word(cell: str) -> bool:
    return not is_number(cell) and not is_gap(cell)


def numeral(cell: str, decimal: str) -> tuple[str, str] | None:
    """The number as Python writes it, and its unit, if the decimal mark ("." or ",") allows one.

    >>> numeral("$(1,234.50)", "."), numeral("1.234,5 %", ","), numeral("12,5", ".")
    (('-1234.50', '$'), ('1234.5', '%'), None)
    """
    if not cell.isascii():
        # Only wide characters and spaces are normalised, because 10² must not become 102.
        cell = "".join(normalize("NFKC", c) if c >= "！" or c.isspace() else c for c in cell)
        cell = cell.replace("−", "-").replace("–", "-").replace("’", "'")
    if "(" in cell:  # In accounts, (5) means −5.
        cell = re.sub(r"^([^(\d]*)\(([^()]+)\)(\D*)$", r"-\1\2\3", cell.strip())
    found = _pattern(decimal).fullmatch(cell.strip())
    if not found or (found["sign"] and found["late_sign"]) or (found["before"] and found["after"]):
        return None
    unit = found["before"] or found["after"] or ""
    if found["digits"] == "-":  # In accounts, "$ -" means 0.
        return ("0", unit) if unit else None
    digits = found["digits"].replace(found["group"] or " ", "").replace(",", ".")
    return (found["sign"] or found["late_sign"] or "") + digits, unit


@cache
def _pattern(decimal: str) -> re.Pattern[str]:
    point, separators = re.escape(decimal), ",' " if decimal == "." else ".' "
    # Digits come in groups of three. In India, the groups before the last have two digits.
    grouped = rf"[1-9]\d{{0,2}}(?P<group>[{separators}])(?:\d{{2,3}}(?P=group))*\d{{3}}"
    mantissa = rf"(?:{grouped}|\d+)(?:{point}\d*)?|{point}\d+"
    return re.compile(
        rf"(?P<sign>[-+])?(?:(?P<before>[{CURRENCIES}]) *(?P<late_sign>-)?)?"
        rf"(?P<digits>(?:{mantissa})(?:[eE][-+]?\d+)?|\d+/\d+|-)"
        rf"(?: *(?P<after>[%{CURRENCIES}]))?"
    )


def decimal_marks(cell: str) -> list[str]:
    """The decimal marks with which the cell is a number. If there is only one, the cell proves it.

    >>> decimal_marks("12,5"), decimal_marks("1,250,000"), decimal_marks("1,234")
    ([','], ['.'], ['.', ','])
    """
    return [mark for mark in ".," if numeral(cell, mark)]


def rough_value(cell: str) -> float:
    """The cell's value or NaN, for judging the layout before the decimal mark is known."""
    try:
        return float(cell)
    except ValueError:
        found = is_number(cell) and (numeral(cell, ".") or numeral(cell, ","))
        return float(found[0]) if found and "/" not in cell else nan


def mostly_numbers(cells: Sequence[str]) -> bool:
    """Whether a quarter or more of the filled cells are numbers. The rest then count as errors."""
    filled = [cell for cell in cells if not is_gap(cell)]
    return bool(filled) and 4 * sum(map(is_number, filled)) >= len(filled)


def is_year(x: float) -> bool:
    return x.is_integer() and 1800 <= x <= 2100


def rises(numbers: Sequence[float]) -> bool:
    return len(numbers) > 1 and all(a < b for a, b in pairwise(numbers))


def counts_rows(numbers: Sequence[float]) -> bool:
    """Whether the numbers are 0, 1, 2, … or 1, 2, 3, …"""
    return numbers[0] in (0, 1) and all(x == i for i, x in enumerate(numbers, int(numbers[0])))
