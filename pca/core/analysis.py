"""One finished PCA: every component that was computed, and the facts needed to interpret them."""

from collections.abc import Sequence
from math import fsum, hypot, sqrt
from typing import NamedTuple

from linalg import EPSILON, Floats, dot, dots, frobenius, subtract_combination

from ..estimator.scaling import ColumnScale


class Analysis(NamedTuple):
    variances: list[float]  # largest first
    deviations: list[float]  # their square roots, which are not 0 even if a variance underflows
    components: list[Floats]
    solver: str  # the solver's name, or "cholesky" if "covariance" used the Cholesky factor
    squared: bool  # whether the solver saw products of the data, and not the data itself
    scales: Sequence[ColumnScale]  # how each column was centred and scaled
    spreads: Floats  # each column's standard deviation after that
    n_samples: int | None  # unknown for a covariance matrix
    # What the model was asked for. Its parameters may have been changed since.
    centered: bool = True
    standardized: bool = False
    whitened: bool = False
    ddof: int = 0
    solver_was_chosen: bool = False
    set_aside: tuple[tuple[str, str], ...] = ()  # each column of a file that was not used, and why
    negative: float = 0.0  # the lowest eigenvalue, if a rounded covariance matrix had one below 0
    never_negative: tuple[int, ...] = ()  # the columns in which a filled value must not be negative

    @property
    def most(self) -> int:
        """How many components there are in all, which is min(n, d)."""
        return min(len(self.spreads), self.n_samples or len(self.spreads))

    @property
    def proportions(self) -> list[float]:
        """Each variance over the total variance of the columns."""
        total = hypot(*self.spreads)
        return [min(1.0, (deviation / total) ** 2) for deviation in self.deviations]

    def loadings(self, k: int) -> list[Floats]:
        """Each of the first k components times its standard deviation."""
        return [[s * x for x in v] for s, v in zip(self.deviations[:k], self.components)]

    def rank(self) -> int:
        """How many computed components have more variance than rounding errors could give them."""
        size = 8 * sqrt(len(self.spreads) + (self.n_samples or 0)) * EPSILON
        noise = sqrt(size) if self.squared else size
        # These solvers keep each column's rounding errors in proportion to that column's size. With
        # the other solvers, every error is in proportion to the largest standard deviation.
        by_column = self.solver in ("cholesky", "exact", "jacobi", "svd")
        floor = 0.0 if by_column else noise * self.deviations[0]
        # The data itself was rounded too, in proportion to its mean.
        errors = [
            noise * spread + EPSILON / 2 * abs(scale.mean) / scale.scale if spread else 0.0
            for spread, scale in zip(self.spreads, self.scales)
        ]
        for i, (deviation, component) in enumerate(zip(self.deviations, self.components)):
            if deviation <= floor + dot(errors, list(map(abs, component))):
                return i
        return len(self.deviations)

    def dropped_variance(self, k: int, Z: Sequence[Floats] | None) -> float:
        """The total variance beyond the first k components."""
        if len(self.variances) == self.most:
            return fsum(self.variances[k:])
        proportion, total = 1 - fsum(self.proportions[:k]), hypot(*self.spreads)
        if proportion > 1e-4 or Z is None:
            return max(0.0, proportion) * total * total
        # That subtraction has cancelled too many digits, so measure the residuals directly.
        kept = self.components[:k]
        left = frobenius(subtract_combination(row, dots(kept, row), kept) for row in zip(*Z))
        return left * (left / (len(Z[0]) - self.ddof))
