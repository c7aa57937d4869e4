"""Comparing one given variance, component or column of scores with what a convention predicts."""

from functools import cache
from math import floor, hypot, isfinite, log10
from typing import NamedTuple

from linalg import EPSILON, Floats

from .allowance import Allowance, Precision
from .conventions import Scale
from .digits import HALF
from .directions import Direction, nearest_direction
from .given import Series
from .spectrum import Spectrum

MOST_DIGITS = 15


class Match(NamedTuple):
    place: int  # 0 for PC1
    wrong: int  # how many entries are further out than they may be
    error: float  # the largest difference, over the largest entry
    entry: int  # the worst entry,
    given: float  # what it is,
    expected: float  # and what it should be
    digits: int | None  # how many are confirmed; None where the answer is 0, or arbitrary
    rounded: bool = False  # whether the digits that were given are all that limits those


class Yardstick:
    """One decomposition, and the errors that are allowed against it."""

    def __init__(self, spectrum: Spectrum, precision: Precision) -> None:
        self.spectrum, self.precision = spectrum, precision
        self.allowance = Allowance(spectrum, precision)
        self.predicted = cache(self._predicted)
        self._directions: dict[tuple[int, int], tuple[Series, Direction]] = {}

    def index(self, place: int) -> int:
        """All places in the null space are alike."""
        return min(place, self.spectrum.rank)

    def derived(self, part: str) -> bool:
        """Whether a program may have got these vectors from the other kind, through Z."""
        return part == "scores" or self.spectrum.wide

    def _predicted(self, scale: Scale, place: int, scale_ddof: int | None) -> tuple[float, float]:
        """What a convention makes of one singular value, and how far out that may be."""
        axis, first = self.spectrum.axis(place, scale_ddof), self.spectrum.axis(0, scale_ddof)
        highest = axis._replace(s=first.s * self.allowance.largest_size(self.index(place)))
        value = scale.of(axis)
        return value, abs(scale.of(highest) - value) + 8 * EPSILON * abs(value)

    def value(
        self, given: Series, j: int, scale: Scale, places: list[int], scale_ddof: int | None
    ) -> Match:
        """Entry j of a list of variances."""
        terms = places[: j + 1] if scale.cumulative else [places[j]]
        expected, allowed = map(sum, zip(*[self.predicted(scale, p, scale_ddof) for p in terms]))
        if not isfinite(expected + allowed):
            return Match(places[j], 1, 1.0, 0, given.values[j], expected, 0)
        return _compared(places[j], given.picked([j]), [expected], [allowed])

    def vector(
        self, part: str, given: Series, scale: Scale, place: int, scale_ddof: int | None
    ) -> Match:
        """A component, or a column of scores."""
        i, size = self.index(place), len(given.values)
        length, stretch = self.predicted(scale, place, scale_ddof)
        if i == self.spectrum.rank and not length:
            if part == "scores" and not self.spectrum.wide:
                stretch = self.spectrum.axis(0, scale_ddof).s * self.allowance.null_scores()
            return _compared(place, given, [0.0] * size, [stretch] * size)
        if i == self.spectrum.rank and part == "scores":  # whitening made them 0/0
            return Match(place, 0, 0.0, 0, 0.0, 0.0, None)
        direction, noise = self.direction(part, given, place), self.allowance.entry(i, part)
        if self.derived(part) and i < self.spectrum.rank:  # it may have been divided by its own s
            stretch = length * (self.allowance.largest_size(i) / self.allowance.sizes[i] - 1)
        expected = [length * x for x in direction.unit]
        allowed = [
            length * (slack + noise) + stretch * abs(x)
            for x, slack in zip(direction.unit, direction.slack)
        ]
        leaning = direction.leaning if i < self.spectrum.rank else 0.0
        return _compared(place, given, expected, allowed, leaning)

    def direction(self, part: str, given: Series, place: int) -> Direction:
        i = self.index(place)
        if (id(given), i) not in self._directions:
            found = nearest_direction(given, self.spectrum.basis(part), i, self._angles(part, i))
            self._directions[id(given), i] = given, found  # holding `given` keeps its id in use
        return self._directions[id(given), i][1]

    def _angles(self, part: str, i: int) -> Floats:
        angles, sizes = self.allowance.angles(i), self.allowance.sizes
        if self.derived(part) and sizes[i]:  # Z magnifies an error along a larger component
            angles = [
                angle if angle == 1 else min(0.5, angle * max(1.0, size / sizes[i]))
                for angle, size in zip(angles, sizes)
            ]
        if part == "scores" and not self.spectrum.wide:  # Zv lies in the span of U, whatever v is
            angles[-1] = 0.0
        return angles


def _compared(
    place: int, given: Series, expected: Floats, allowed: Floats, leaning: float = 0.0
) -> Match:
    gaps = [abs(x - y) for x, y in zip(given.values, expected)]
    excess = [gap - a - r for gap, a, r in zip(gaps, allowed, given.rounding)]
    worst = excess.index(max(excess))
    # One bad entry bends the nearest direction a little, and so makes all the others look wrong.
    least = max(0.0, excess[worst] / 10)
    wrong = sum(over > least for over in excess)
    size = max(map(abs, expected))
    error = min(1.0, max(gaps) / size) if size else float(wrong > 0)
    match = Match(place, wrong, error, worst, given.values[worst], expected[worst], None)
    if not size:
        return match
    error = hypot(error, leaning)
    digits = max(0, floor(-log10(max(error, 10.0**-MOST_DIGITS))))
    top, rounding = max(zip(map(abs, given.values), given.rounding))
    if rounding and not wrong and 1e-13 < error <= max(given.rounding) / size:
        # The 0.1 keeps a power of ten from falling on the wrong side of floor.
        written = floor(log10(top * HALF / rounding + 0.1)) + 1
        return match._replace(digits=written, rounded=True)
    return match._replace(digits=digits)
