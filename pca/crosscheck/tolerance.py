"""The one rule for how close is close enough.

A number agrees if it differs from ours by at most half a unit of its last digit plus `tol` of
itself. A vector's entry may be off by a further tol/10 of the vector's length, and a true zero by
rounding error.
"""

from array import array
from collections.abc import Sequence
from decimal import Decimal
from math import floor, hypot, log10
from statistics import median_high, median_low
from typing import NamedTuple

from linalg import Floats
from linalg.core.decimals import long_decimals

TOL = 1e-4
EXACT = 1e-13  # A relative error below this is only rounding: some hundreds of machine epsilons.
SINGLE = 1e-6  # The same limit for float32, whose machine epsilon is about 1e-7.


class Series(NamedTuple):
    """A component, a column of scores or a list of variances."""

    values: Floats
    rounding: Floats  # half a unit of each one's last digit
    name: str = ""
    cutoff: float = 0.0  # if there is one, each 0 is a blank: some number that is smaller than this

    def numbers(self) -> list[tuple[float, float]]:
        return list(zip(self.values, self.rounding))

    def picked(self, places: Sequence[int]) -> "Series":
        values, rounding = [self.values[i] for i in places], [self.rounding[i] for i in places]
        return self._replace(values=values, rounding=rounding)

    def filled(self, ours: Floats) -> Floats:
        """The values, with each blank as near to ours as it can be."""
        if not self.cutoff:
            return self.values
        return [x or max(-self.cutoff, min(y, self.cutoff)) for x, y in zip(self.values, ours)]

    def max_angle(self) -> float:
        """The angle by which the rounding of its entries can turn this vector."""
        return hypot(*self.rounding) / (hypot(*self.values) or 1.0)

    def max_shift(self) -> float:
        """How far rounding can move the nearest right answer, where there are many."""
        return min(hypot(*self.rounding), 2 * max(self.rounding))


class Match(NamedTuple):
    """How some numbers compare with ours."""

    wrong: bool
    error: float  # the largest difference over the largest entry, but at most 1
    digits: int | None  # how many are confirmed; None where the answer is 0, or arbitrary
    entry: int  # the worst entry,
    given: float  # what it is,
    expected: float  # and what it should be


def compared(given: Series, expected: Floats, tol: float, further: float) -> Match:
    """Apply the rule above. Each entry may be off by the amount `further` as well."""
    errors = [abs(x - y) for x, y in zip(given.filled(expected), expected)]
    excess = [e - half - tol * abs(y) for e, half, y in zip(errors, given.rounding, expected)]
    worst, size = excess.index(max(excess)), max(map(abs, expected))
    wrong = not excess[worst] <= further
    if not size:
        return Match(wrong, float(wrong), None, worst, given.values[worst], 0.0)
    error = min(1.0, max(errors) / size)
    digits = floor(-log10(max(error, 1e-15)))
    if error > EXACT and max(errors) <= max(given.rounding):  # Every written digit is right.
        top, half = max((abs(x), half) for x, half in given.numbers())
        digits = min(15, floor(log10(top / (2 * half) + 0.1)) + 1) if half else digits
    return Match(wrong, error, digits, worst, given.values[worst], expected[worst])


def half_units(numbers: Sequence[Decimal]) -> list[float]:
    """Half a unit of each number's last digit.

    Zeros that pad the whole list are not digits. A float drops its trailing zeros, so 1.2300 would
    pass for three digits and hide an error of 0.4%: among long numbers, it gets them back.

    >>> half_units([Decimal("1.8636790e+04"), Decimal("1.1600000e-01")])
    [0.005, 0.0005]
    >>> half_units([Decimal("0.36139"), Decimal("0.5"), Decimal("0.85667")])
    [5e-06, 5e-06, 5e-06]
    """
    with long_decimals(30):
        bare = [x.normalize() for x in numbers if x] or [Decimal(1)]
    places, lengths = list(map(_last_place, bare)), [len(x.as_tuple().digits) for x in bare]
    finest, longest = min(0, *places), max(lengths)
    usual_place, usual_length = median_high(places), median_low(lengths)
    zeros_kept = any(_last_place(x) < -1 and x.as_tuple().digits[-1] == 0 for x in numbers)

    def last(x: Decimal) -> int:
        place, first = _last_place(x), x.adjusted()
        if not x:
            return max(place, finest) if place < 0 and zeros_kept else min(place, usual_place)
        # A list keeps so many digits, or so many decimals. The coarser covers both.
        if place < 0 and zeros_kept:
            place = max(place, finest)
        elif longest > 4 and usual_length > 3:
            place = min(place, max(first - usual_length + 1, usual_place))
        elif place == first == 0:
            place = max(-1, finest)  # 1 among fractions is 1.0
        return max(place, first - max(longest, 3) + 1)

    return [float(f"5e{last(x) - 1}") for x in numbers]


def _last_place(number: Decimal) -> int:
    """The power of ten of the last digit: −2 for 5.56, and 0 for 0e400."""
    place = int(number.as_tuple().exponent)
    return max(-330, place if number else min(place, 0))


def zero_level(given: Series) -> float:
    """What rounding may leave of a variance that is 0, as a proportion of the largest."""
    numbers = list(zip(given.values, array("f", given.values), given.rounding))
    single = all(abs(x - y) <= half + EXACT * abs(x) for x, y, half in numbers)
    return SINGLE if single and any(half < SINGLE * abs(x) for x, _, half in numbers) else EXACT
