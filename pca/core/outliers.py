"""Outliers: rows that are far out along the components (T²), or far from them (the residual Q).

In normally distributed data, the proportion 1 − level of the rows exceed each limit. The fit's own
n rows have pulled the components towards themselves, so their limits are lower than those of new
rows. With ddof=1, m = n − 1, and B the quantile of the beta distribution that is named, the limits
of T² are the textbook's. They are exact for the own rows, and for new rows if k = d.

    T², own rows    m²/n · B                  Beta(k/2, (m − k)/2)
    T², new rows    m(n + 1)/n · B/(1 − B)    Beta(k/2, (n − k)/2)

Q is Σλz² over the components that were left out, where each z is standard normal. That sum has no
simple distribution, so it is replaced by a χ² that is scaled and shifted to have the same mean,
variance and skewness (Pearson's approximation). Without the skewness, the limit would be too low
whenever one λ is far larger than the rest. The three moments need Σλ, Σλ² and Σλ³, and left_out.py
finds the last two. `_own_residual` and `_new_residual` allow for the size of the sample.
"""

from collections.abc import Sequence
from math import hypot, inf, isclose, sqrt
from numbers import Real
from operator import sub, truediv
from typing import NamedTuple

from linalg import EPSILON, Floats, InputError, frobenius
from linalg.core.messages import Option

from ..algorithms.pca import project, project_back
from ..estimator.scaling import refuse_far_rows, scaled_batches, scaled_columns
from .analysis import Analysis
from .beta import beta_quantile
from .left_out import Sums, left_out_sums

# A covariance matrix from an unknown number of rows is treated as exact, as if it had this many.
VERY_MANY_ROWS = 10**7
# Components that the fit did not compute are measured on at most this many rows. That gives a
# variance to within √(2/200), which is a tenth, and costs at most 200²d multiplications.
MOST_ROWS = 200


class Limits(NamedTuple):
    """The largest usual value of each measure. `PCA.outlier_limits` returns one of these.

    Attributes:
        t2: The limit of Hotelling's T². It is infinite if the fit had too few rows to give one.
        residual: The limit of the squared distance from the components. It is infinite if every
            component was kept.

    >>> Limits(t2=4.0, residual=0.3).t2
    4.0
    """

    t2: float
    residual: float


class Outliers(NamedTuple):
    """How unusual each row is. `PCA.outlier_report` returns one of these.

    Attributes:
        t2: Hotelling's T² for each row.
        residuals: Each row's squared distance from the components.
        limits: The largest usual value of each of those measures, as `Limits`.

    >>> report = Outliers([1.0, 6.0, 5.0], [0.1, 0.1, 0.9], Limits(t2=4.0, residual=0.3))
    >>> report.rows(), report.ranked(), report.exceeded(1), report.exceeded(2)
    ([1, 2], [2, 1], ['t2'], ['t2', 'residual'])
    """

    t2: list[float]
    residuals: list[float]
    limits: Limits

    def exceeded(self, i: int) -> list[str]:
        """The names of the limits that the row with index i exceeds: "t2", "residual" or both.

        >>> Outliers([1.0, 6.0, 5.0], [0.1, 0.1, 0.9], Limits(4.0, 0.3)).exceeded(2)
        ['t2', 'residual']
        """
        measures = zip(Limits._fields, (self.t2[i], self.residuals[i]), self.limits)
        return [name for name, value, limit in measures if value > limit]

    def rows(self) -> list[int]:
        """The indices of the rows that exceed a limit, in the order of the data.

        >>> Outliers([1.0, 6.0, 5.0], [0.1, 0.1, 0.9], Limits(4.0, 0.3)).rows()
        [1, 2]
        """
        return [i for i in range(len(self.t2)) if self.exceeded(i)]

    def ranked(self) -> list[int]:
        """The indices of the rows that exceed a limit. The largest multiple of a limit comes first.

        >>> Outliers([1.0, 6.0, 5.0], [0.1, 0.1, 0.9], Limits(4.0, 0.3)).ranked()
        [2, 1]
        """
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
    analysis: Analysis, n: int | None, k: int, dropped: float, X: Sequence[Floats], level: float
) -> Outliers:
    """The outliers of X, under a fit to n rows that keeps k components and drops this variance."""
    if not isinstance(level, Real) or not 0.5 <= level < 1:
        raise InputError(
            Option("level"), f" must be from 0.5 to below 1, such as 0.99, but is {level!r}"
        )
    # A distance along a component that has no variance counts as part of the residual.
    k = max(1, min(k, analysis.rank()))
    V = analysis.components[:k]
    t2: list[float] = []
    residuals, size = [], 0.0
    for Z in scaled_batches(X, analysis.scales):
        t2 += t_squared(project(Z, V), analysis)
        residuals += _squared_lengths(_residuals(Z, V))
        size = hypot(size, frobenius(Z))
    refuse_far_rows(zip(t2, residuals))

    n = n or VERY_MANY_ROWS
    m, divisor = n - analysis.centered, n - analysis.ddof
    # The fit's own rows are recognised by their number and by their total variance.
    own = len(t2) == n and isclose(size, hypot(*analysis.spreads) * divisor**0.5)

    # A new row varies more than an own row, because the mean that is subtracted has an error too.
    unit = divisor * (m / n if own else 2 - m / n)
    t2_limit = inf
    if (others := m - k + (not own)) > 0:
        B = beta_quantile(level, k / 2, others / 2)
        t2_limit = unit * (B if own else B / (1 - B))

    if k >= min(len(X[0]), m):  # The components pass through every row, whatever the rows are.
        residual_limit = inf
    elif analysis.rank() <= k and dropped <= (rounding := _rounding(analysis)):
        residual_limit = rounding
    elif not dropped:
        raise InputError("the residuals are too small for a float: standardize the data")
    else:
        sample = scaled_columns(X[:: 1 + (len(X) - 1) // MOST_ROWS], analysis.scales)
        sums = left_out_sums(analysis, k, dropped, _residuals(sample, analysis.components), m, own)
        components = len(X[0]) - k
        if own:
            multiple = _own_residual(sums.possible(min(components, m - k)), m, level)
        else:
            multiple = _new_residual(sums.in_population(m - k).possible(components), m, k, level)
        residual_limit = dropped * (unit * multiple)
    return Outliers(t2, residuals, Limits(t2_limit, residual_limit))


def _own_residual(sums: Sums, m: int, level: float) -> float:
    """The quantile of Σpu², where u is a random unit vector with m entries.

    That is an own row's part of all the residuals. Each p is a component's proportion of the
    variance that was left out, or 0 if it was kept. Replace the m proportions by only two values
    that have the same mean, variance and skewness: a fraction f of them are higher than the others
    by one step. The sum of u² over the higher ones then has a beta distribution.
    """
    variance = sums.squares / m - 1 / m**2
    skewness = (sums.cubes / m - 3 * sums.squares / m**2 + 2 / m**3) / sqrt(variance) ** 3
    f = (1 - skewness / hypot(skewness, 2)) / 2
    step = sqrt(variance / (f * (1 - f)))
    return 1 / m + step * (beta_quantile(level, f * m / 2, (1 - f) * m / 2) - f)


def _new_residual(sums: Sums, m: int, k: int, level: float) -> float:
    """The quantile of a new row's residual, over the sum of the own rows' residuals.

    Pearson's approximation to Σpz² is 1 − g + gχ²/h, with h degrees of freedom. The variances are
    only estimates, so χ²/h becomes a ratio of two χ², which is B/(1 − B).
    """
    free = m - k
    # The kept components have errors too. As in a regression on k variables, these add about k
    # terms of the size 1/free, and they raise the mean by the factor (m − 1)/(free − 1).
    squares, cubes = sums.squares + k / free**2, sums.cubes + k / free**3
    h, g = squares**3 / cubes**2, min(1.0, squares**2 / cubes)
    B = beta_quantile(level, h / 2, h * free / 2)
    return ((1 - g) / free + g * B / (1 - B)) * (m - 1) / max(1, free - 1)


def _residuals(Z: Sequence[Floats], V: Sequence[Floats]) -> list[Floats]:
    """Each row of Z, less the nearest point that the components can reach."""
    nearest = project_back(project(Z, V), V)
    return list(zip(*[map(sub, z, column) for z, column in zip(Z, nearest)]))


def _rounding(analysis: Analysis) -> float:
    """The residual that rounding alone can give a row that lies in the components' span."""
    means = hypot(*[scale.mean / scale.scale for scale in analysis.scales])
    size = hypot(*analysis.spreads, sqrt(EPSILON) * means)
    return 100 * EPSILON * size * size


def _squared_lengths(rows: Sequence[Floats]) -> list[float]:
    return [length * length for length in (hypot(*row) for row in rows)]
