"""Outliers: rows that are far out along the components (T²), or far from them (the residual Q).

Each limit is passed by the share 1 − level of normally distributed rows. The fit's own n rows have
pulled the components towards themselves, so their limits are lower than those of new rows. With
ddof=1, m = n − 1, and B the quantile of the beta distribution that is named:

    T², own rows    m²/n · B                                      Beta(k/2, (m − k)/2)
    T², new rows    m(n + 1)/n · B/(1 − B)                        Beta(k/2, (n − k)/2)
    Q, own rows     θ · m²/n · B                                  Beta(h/2, h(m − 1)/2)
    Q, new rows     θ · m(n + 1)/n · B/(1 − B) · m/(m − k − 1)    Beta(h/2, h(m − k)/2)

The limits of T² are exact if every component is kept. Q is a sum over the dropped components, whose
variances total θ. They are treated as h equal ones, with h = θ²/Σλ² so that Q keeps its mean and
its variance (Box's approximation). If the fit did not compute them all, h is measured on the rows
given, and for under 20 new rows the limit errs on the high side.
"""

from collections.abc import Sequence
from math import fsum, hypot, inf, isclose
from numbers import Real
from operator import sub, truediv
from typing import NamedTuple

from linalg import EPSILON, Floats, InputError, frobenius, gram, transpose
from linalg.core.messages import Option

from ..algorithms.pca import project, project_back
from ..estimator.scaling import refuse_far_rows, scaled_batches, scaled_columns
from .analysis import Analysis
from .beta import beta_quantile

ENDLESS = 10**7  # rows: a covariance matrix is taken as exact
FEWEST, MOST = 20, 200  # rows on which h is measured


class Limits(NamedTuple):
    """Each is infinite if the fit gives no ground for one."""

    t2: float
    residual: float


class Outliers(NamedTuple):
    """How unusual each row is. `PCA.outlier_report` returns one of these.

    `t2` has Hotelling's T² for every row, and `residuals` has every row's squared distance from
    the components. `limits` has the largest usual value of each.

    >>> report = Outliers([1.0, 6.0, 5.0], [0.1, 0.1, 0.9], Limits(t2=4.0, residual=0.3))
    >>> report.rows(), report.ranked(), report.exceeded(1), report.exceeded(2)
    ([1, 2], [2, 1], ['t2'], ['t2', 'residual'])
    """

    t2: list[float]
    residuals: list[float]
    limits: Limits

    def exceeded(self, i: int) -> list[str]:
        """The names of the limits that row i exceeds: "t2", "residual", both or neither."""
        measures = zip(Limits._fields, (self.t2[i], self.residuals[i]), self.limits)
        return [name for name, value, limit in measures if value > limit]

    def rows(self) -> list[int]:
        """The indices of the rows that exceed a limit, in the order of the data."""
        return [i for i in range(len(self.t2)) if self.exceeded(i)]

    def ranked(self) -> list[int]:
        """The same indices, from the row that is the largest multiple of a limit downwards."""
        # A limit of 0 cannot divide, and the limit of the residual may underflow to 0.
        t2, residual = self.limits.t2, self.limits.residual or 1.0
        return sorted(
            self.rows(), key=lambda i: -max(self.t2[i] / t2, self.residuals[i] / residual)
        )


def t_squared(T: Sequence[Floats], analysis: Analysis) -> list[float]:
    """Σ t²/λ for each row, from the columns of scores."""
    deviations = analysis.deviations[: analysis.rank()]
    return _squared_lengths([list(map(truediv, row, deviations)) for row in zip(*T)])


def find_outliers(
    analysis: Analysis, k: int, dropped: float, X: Sequence[Floats], level: float
) -> Outliers:
    """For the rows X, under a fit that keeps k components and drops that variance."""
    if not isinstance(level, Real) or not 0.5 <= level < 1:
        raise InputError(
            Option("level"), f" must be from 0.5 to below 1, such as 0.99, but is {level!r}"
        )
    k = max(1, min(k, analysis.rank()))  # a step along a component with no variance is a residual
    V = analysis.components[:k]
    t2: list[float] = []
    residuals, size = [], 0.0
    for Z in scaled_batches(X, analysis.scales):
        t2 += t_squared(project(Z, V), analysis)
        residuals += _squared_lengths(_residuals(Z, V))
        size = hypot(size, frobenius(Z))
    refuse_far_rows(zip(t2, residuals))

    n = analysis.n_samples or ENDLESS
    m, divisor = n - analysis.centered, n - analysis.ddof
    # The fit's own rows are known by their number, and by having exactly its variance.
    own = len(t2) == n and isclose(size, hypot(*analysis.spreads) * divisor**0.5)

    def limit(a: float, b: float) -> float:
        """For a row with a degrees of freedom, beside others that have b, as a share of the sum."""
        if b <= 0:
            return inf
        B = beta_quantile(level, a / 2, b / 2)
        return divisor * (m / n * B if own else (2 - m / n) * B / (1 - B))

    if k in (len(X[0]), m):  # the components pass through every row, whatever the rows are
        residual_limit = inf
    elif analysis.rank() <= k and dropped <= (rounding := _rounding(analysis)):
        residual_limit = rounding
    elif not dropped:
        raise InputError("the residuals are too small for a float: standardize the data")
    else:
        sample = scaled_columns(X[:: 1 + (len(X) - 1) // MOST], analysis.scales)
        h = _equal_components(analysis, k, dropped, _residuals(sample, V), m - k, own)
        h = 1 / (1 / h + k / (m - k) ** 2)  # the components' own error adds to Q's spread
        if own:
            residual_limit = dropped * limit(h, h * (m - 1))
        else:
            residual_limit = dropped * limit(h, h * (m - k)) * m / max(1, m - k - 1)
    return Outliers(t2, residuals, Limits(limit(k, m - k + (not own)), residual_limit))


def _residuals(Z: Sequence[Floats], V: Sequence[Floats]) -> list[Floats]:
    """Each row of Z, less the nearest point that the components can reach."""
    nearest = project_back(project(Z, V), V)
    return list(zip(*[map(sub, z, column) for z, column in zip(Z, nearest)]))


def _equal_components(
    analysis: Analysis, k: int, dropped: float, E: Sequence[Floats], free: int, own: bool
) -> float:
    """h, from the dropped variances. If some were never computed, the residuals E show them."""
    known = [variance / dropped for variance in analysis.variances[k:]]
    unknown = max(0.0, 1 - fsum(known))
    # No unknown variance exceeds the last known one, so this errs towards a wide limit.
    squares = fsum(x * x for x in known) + unknown * min(unknown, analysis.variances[-1] / dropped)
    h = _unbiased(squares, free)
    if unknown > 1e-9 and (own or len(E) >= FEWEST) and (size := frobenius(E)):
        E = [[x / size for x in row] for row in E]
        products = gram(min(E, transpose(E), key=len))
        h = max(h, _unbiased(frobenius(products) ** 2, min(len(E), free if own else MOST)))
    return min(h, len(E[0]) - k)


def _unbiased(squares: float, rows: int) -> float:
    """1/Σ share², allowing for the way that a sample of so many rows spreads its variances out."""
    return (rows + 1 - 2 * squares) / (rows * squares - 1) if rows * squares > 1 + 1e-9 else inf


def _rounding(analysis: Analysis) -> float:
    """The residual that rounding alone can give a row that lies in the components' span."""
    means = hypot(*[scale.mean / scale.scale for scale in analysis.scales])
    return 100 * EPSILON * (hypot(*analysis.spreads) ** 2 + EPSILON * means * means)


def _squared_lengths(rows: Sequence[Floats]) -> list[float]:
    return [length * length for length in (hypot(*row) for row in rows)]
