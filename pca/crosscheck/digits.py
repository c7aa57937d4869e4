"""How far each number of a result may be from the truth, because of the way it was written down.

5.56 stands for anything from 5.555 to 5.565. But programs drop trailing zeros, so a 0.5 beside
0.7071067811865476 means 0.5000000000000000. A number is therefore judged by its company.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import ulp
from struct import pack, unpack
from typing import NamedTuple

HALF = 0.55  # of a unit in the last place, and a little for a number that was rounded twice
BY_HAND = 6  # people who type up to this many digits do not keep to one format
IN_FULL = 14  # this many digits come from a program that writes all it has
FORMATTED = 4  # numbers with fewer digits than this may line up by chance
PANDAS_DECIMALS = 6  # it prints this many, however few digits that leaves
R_DEVIATIONS, R_SHARES = "Standard deviation", ("Proportion of Variance", "Cumulative Proportion")


class Written(NamedTuple):
    """The powers of ten of a number's first and last digits: 0 and −2 for 5.56."""

    first: int
    last: int

    @property
    def digits(self) -> int:
        return self.first - self.last + 1


def roundings(rows: Sequence[Sequence[Decimal]]) -> list[list[float]]:
    """The largest rounding error of each entry. A table of whole numbers is exact.

    >>> roundings([[Decimal("5.56"), Decimal("2")]])[0] == [HALF / 100, HALF / 100]
    True
    """
    if all(x == x.to_integral_value() and _written(x).last <= 0 for row in rows for x in row):
        return [[0.0] * len(row) for row in rows]
    columns = [list(map(_written, column)) for column in zip(*rows)]
    most = max(entry.digits for column in columns for entry in column)
    finest = min(entry.last for column in columns for entry in column)

    def last_place(entry: Written, aligned: bool) -> int:
        # The table keeps a fixed number of digits, or of decimals. The coarser covers both.
        usual = max(entry.first - most + 1, finest)
        if aligned and (entry.last < 0 or entry.digits >= FORMATTED):
            return entry.last
        if entry.last == 0:  # a whole number among fractions has lost some zeros
            return min(usual, max(entry.first - 2, finest))
        typed = most <= BY_HAND and (entry.digits >= 3 or entry.last == usual + 1)
        return entry.last if entry.last < 0 and typed else usual

    errors = []
    for column in columns:
        aligned = _in_one_format(column) if most < IN_FULL else set()
        errors.append([HALF * 10.0 ** last_place(entry, entry in aligned) for entry in column])
    return list(map(list, zip(*errors)))


def rounding_in_r_summary(label: str, row: Sequence[Decimal]) -> list[float]:
    """R's `summary` rounds shares to 5 decimals, and prints 4 digits less their trailing zeros."""
    if label != R_DEVIATIONS and label not in R_SHARES:
        return [0.0] * len(row)
    entries = list(map(_written, row))
    errors = [HALF * 10.0 ** (x.first - 3) if 0 < x.digits < 4 else 0.0 for x in entries]
    if label in R_SHARES and all(float(x) == round(float(x), 5) for x in row):
        return [max(error, HALF * 1e-5) for error in errors]
    return errors


def chance_of_single(numbers: Iterable[Decimal]) -> float | None:
    """None if these are not all float32 values. If they are, the chance that it is an accident.

    Any number of six digits is some float32, but few of nine are.

    >>> chance_of_single([Decimal("5.56")]), chance_of_single([Decimal("0.36138658")])
    (1.0, None)
    """
    chance = 1.0
    for number in filter(None, numbers):
        value, unit = float(number), 10.0 ** _written(number).last
        if abs(value) > 1e38 or abs(unpack("f", pack("f", value))[0] - value) > HALF * unit:
            return None
        chance *= min(1.0, unit / ulp(value) / 2**29)  # a float32 has 29 bits fewer
    return chance


def _written(number: Decimal) -> Written:
    last = int(number.as_tuple().exponent)
    if number:
        return Written(number.adjusted(), last)
    last = min(last, 0)
    return Written(last - 1, last)  # 0.000 has a last place, but no digits


def _in_one_format(column: Sequence[Written]) -> set[Written]:
    """The entries that keep to a column's format. R and pandas give each column its own."""
    places = {entry.last for entry in column}
    if places == {-PANDAS_DECIMALS}:
        return set(column)
    nonzero = {entry for entry in column if entry.digits}
    digits = {entry.digits for entry in nonzero}
    if len(column) < 2 or max(digits, default=0) < FORMATTED:
        return set()
    if len(places) == 1:  # so many decimals
        return set(column)
    return nonzero if len(digits) == 1 else set()  # so many digits, where 0.000e+00 is exactly 0
