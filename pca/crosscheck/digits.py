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
        if entry.last == 0:  # a whole number among fractions has lost some zeros
            return min(usual, max(entry.first - 2, finest))
        typed = most <= BY_HAND and (entry.digits >= 3 or entry.last == usual + 1)
        return entry.last if entry.last < 0 and (aligned or typed) else usual

    errors = []
    for column in columns:
        aligned = most < IN_FULL and _in_one_format(column)
        errors.append([HALF * 10.0 ** last_place(entry, aligned) for entry in column])
    return list(map(list, zip(*errors)))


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
    return Written(last - 1, last)  # 0.000 has a last place, but no digits


def _in_one_format(column: Sequence[Written]) -> bool:
    """R and pandas choose a format for each column: so many decimals, or so many digits."""
    places, digits = {entry.last for entry in column}, {entry.digits for entry in column}
    return len(column) > 2 and max(digits) >= 4 and 1 in (len(places), len(digits))
