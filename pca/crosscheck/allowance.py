"""How much rounding error a correct program may make on this data.

A stable program gives the exact answer for a covariance matrix that is off by some small E. In the
basis of the components, and to first order, that moves λᵢ by Eᵢᵢ and turns component i towards
component l by the angle Eᵢₗ/|λᵢ − λₗ|. So a wide gap pins a component down, and a tie sets it free.

Everything here is relative to the first component: λ₁ = 1. Index `rank` stands for the whole null
space.
"""

from math import hypot, sqrt
from typing import NamedTuple

from linalg import EPSILON, dot

from .spectrum import Spectrum


class Precision(NamedTuple):
    epsilon: float
    worst: float  # no variance may be out by more than this fraction, whatever the excuse
    worst_offset: float  # the share of λ₁ that may be lost by centring after forming XᵀX


DOUBLE = Precision(EPSILON, 1e-4, 1e-9)
SINGLE = Precision(2.0**-23, 5e-4, 5e-4)


class Allowance:
    def __init__(self, spectrum: Spectrum, precision: Precision) -> None:
        self.rank, self._precision, self._n = spectrum.rank, precision, spectrum.n
        largest = spectrum.deviations[0]
        self.sizes = [deviation / largest for deviation in spectrum.deviations] + [0.0]
        # An eigensolver errs in proportion to λ₁, and a sum in proportion to its terms.
        self._solving = (32 + 4 * spectrum.most) * precision.epsilon
        self._summing = 4 * sqrt(spectrum.n + spectrum.d) * precision.epsilon
        weights = [list(map(abs, v)) for v in spectrum.components]
        self._spreads, self._offsets = (
            [dot(w, sizes) / largest for w in weights] + [hypot(*sizes) / largest]
            for sizes in (spectrum.spreads, spectrum.offsets)
        )
        # What rounding the data itself does to each deviation. No program can do better.
        self._noise = [
            EPSILON * (8 * sqrt(spectrum.n + spectrum.d) * spread + offset)
            for spread, offset in zip(self._spreads, self._offsets)
        ]

    def error(self, i: int, other: int) -> float:
        """An entry of E."""
        sizes, noise, precision = self.sizes, self._noise, self._precision
        one_pass = self._summing * self._offsets[i] * self._offsets[other]
        error = self._solving + self._summing * self._spreads[i] * self._spreads[other]
        error += min(one_pass, precision.worst_offset)
        if larger := max(sizes[i], sizes[other]):
            error = min(error, precision.worst * larger * larger)
        return error + noise[i] * sizes[other] + noise[other] * (sizes[i] + noise[i])

    def angle(self, i: int, other: int) -> float:
        """How far component i may lean towards another. 1 means that the two are tied."""
        a, b = self.sizes[i], self.sizes[other]
        gap = abs((a - b) * (a + b))
        return min(1.0, self.error(i, other) / gap) if gap else 1.0

    def angles(self, i: int) -> list[float]:
        return [self.angle(i, other) for other in range(self.rank + 1)]

    def ties(self, i: int) -> list[int]:
        """Component i, and any that it cannot be told from."""
        return [j for j, angle in enumerate(self.angles(i)) if angle == 1]

    def largest_size(self, i: int) -> float:
        """The most that deviation i may come to."""
        return hypot(self.sizes[i], sqrt(self.error(i, i)))

    def cosine(self, i: int, other: int, derived: bool) -> float:
        """How far from a right angle two vectors may be.

        An eigensolver's own are very close, even if it is one for unsymmetric matrices, which
        finds each by itself. Those `derived` from them through Z inherit E.
        """
        tight = min(32 * self._solving, self._precision.worst) + min(self.angle(i, other), 1e-10)
        product = self.sizes[i] * self.sizes[other]
        if not derived:
            return tight
        inherited = self.error(i, other) / product if product else 1.0
        return tight + min(inherited, 10 * self._precision.worst)

    def entry(self, i: int, part: str) -> float:
        """The error of each entry of a unit vector, beyond what turning it explains."""
        if part == "components":
            return self._solving
        shift = self._summing * self._offsets[i] / sqrt(self._n)  # the mean was rounded
        error = (self._solving / 4 + shift) / self.sizes[i]
        error = min(error, self._precision.worst / sqrt(self._n))
        return error + self._noise[i] / self.sizes[i] / sqrt(self._n)

    def null_scores(self) -> float:
        """The length of scores that should be 0, if a null component leans as far as it may."""
        leaning = [angle * size for angle, size in zip(self.angles(self.rank), self.sizes)]
        return hypot(*leaning) + self._solving + self._summing * self._offsets[self.rank]
