"""How the variance that a fit leaves out is divided among the components that it leaves out.

The limit of the residual needs two sums, Σp² and Σp³, where each p is one component's proportion
of that variance. Both sums are 1 if one component has it all. They are 1/h and 1/h² if it is
divided equally among h components.
"""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from linalg import Floats, dot, frobenius, gram, transpose

from .analysis import Analysis

# On 20 rows a variance is measured to within √(2/20), which is a third. Fewer rows say too little.
FEWEST_ROWS = 20


class Sums(NamedTuple):
    """Σp² and Σp³."""

    squares: float
    cubes: float

    def in_population(self, n: int) -> "Sums":
        """Estimate the true sums from these, which a sample with n degrees of freedom gave.

        Chance makes a sample's variances less equal than the true ones. Even if the true variance
        is spread over countless components, the sample has only n, and so its Σp² is 1/n. These
        formulas take that case to 0, and leave the sums of a single component at 1.
        """
        if n < 3:  # Nothing can be estimated, and a single component gives the widest limit.
            return Sums(1.0, 1.0)
        cubes = (n * n * self.cubes - 3 * n * self.squares + 2) / ((n - 1) * (n - 2))
        return Sums((n * self.squares - 1) / (n - 1), cubes)

    def in_sample(self, n: int) -> "Sums":
        """The inverse of `in_population`: what a sample with n degrees of freedom would give."""
        squares = ((n - 1) * self.squares + 1) / n
        return Sums(squares, ((n - 1) * (n - 2) * self.cubes + 3 * n * squares - 2) / (n * n))

    def possible(self, components: int) -> "Sums":
        """The nearest sums that so many components could have. An estimate may stray from those."""
        squares = min(1.0, max(1 / components, self.squares))
        return Sums(squares, min(squares**1.5, max(squares**2, self.cubes)))


def left_out_sums(
    analysis: Analysis, k: int, dropped: float, E: Sequence[Floats], m: int, own: bool
) -> Sums:
    """The sums for the fit's own sample, which has m degrees of freedom.

    The fit keeps k components, and the others have the variance `dropped`. If it did not compute
    them all, the rest are measured on E, which is what the computed components leave of some rows.
    Those rows are the fit's `own`, or else new ones.
    """
    known = [variance / dropped for variance in analysis.variances[k:]]
    squares, cubes = fsum(p**2 for p in known), fsum(p**3 for p in known)
    unknown, free = 1 - fsum(known), m - len(analysis.variances)
    if unknown < 1e-9 or free < 1:  # The difference from 1 is only rounding error.
        return Sums(squares, cubes)
    # No unknown variance exceeds the last known one. To take them all as that large gives the
    # widest limit, which has to serve if there are too few rows to measure.
    largest = min(1.0, analysis.variances[-1] / dropped / unknown)
    rest = Sums(largest, largest**2)
    if (own or len(E) >= FEWEST_ROWS) and any(map(any, E)):
        measured = _sums_of(E).in_population(min(len(E), free) if own else len(E))
        rest = Sums(*map(min, rest, measured.in_sample(free)))
    return Sums(squares + unknown**2 * rest.squares, cubes + unknown**3 * rest.cubes)


def _sums_of(E: Sequence[Floats]) -> Sums:
    """The proportions are the eigenvalues of G = EᵀE/‖E‖², so the sums are tr G² and tr G³.

    EEᵀ has the same eigenvalues, apart from zeros, so take whichever is the smaller matrix.
    """
    size = frobenius(E)
    E = [[x / size for x in row] for row in E]
    G = gram(min(E, transpose(E), key=len))
    return Sums(frobenius(G) ** 2, fsum(map(dot, G, gram(G))))
