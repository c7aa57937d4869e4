"""How sure the variances are: Anderson's intervals for a large sample.

If the data is normal and the true variances all differ, then a sample's variance λ is about normal,
with a standard deviation of √(2/n) times the true variance. Let z be the normal quantile for the
level, which is 1.96 for 95%. The true variance then lies between λ/(1 + z√(2/n)) and
λ/(1 − z√(2/n)).
"""

from math import floor, isclose, sqrt
from numbers import Real
from statistics import NormalDist

from linalg import InputError
from linalg.core.messages import Option

from ..estimator.scaling import refuse_overflow
from .analysis import Analysis


def variance_intervals(
    analysis: Analysis, k: int, n: int | None, level: float
) -> list[tuple[float, float]]:
    """The intervals of the first k variances, which were found from n rows."""
    if not isinstance(level, Real) or not 0 < level < 1:
        raise InputError(Option("level"), f" must be between 0 and 1, as 0.95 is, not {level!r}")
    if n is None:
        raise InputError("the intervals need the number of rows: give ", Option("n_samples"))
    if analysis.standardized or _looks_standardized(analysis, n):
        raise InputError("the intervals do not hold for standardised data or a correlation matrix")
    if analysis.n_samples and not analysis.centered:
        raise InputError("the intervals do not hold for data that is not centred")
    z = -NormalDist().inv_cdf((1 - level) / 2)
    # With too few rows the upper end is not positive, or the sample lacks some of the components.
    if n <= (too_few := max(floor(2 * z * z), len(analysis.spreads))):
        raise InputError(f"the intervals need more than {too_few:,} rows, but there are {n:,}")
    margin = z * sqrt(2 / n)
    intervals = [(x / (1 + margin), x / (1 - margin)) for x in analysis.variances[:k]]
    refuse_overflow(intervals[0])
    return intervals


def _looks_standardized(analysis: Analysis, n: int) -> bool:
    """Whether the columns came with equal variances of 1, under the divisor n or n − 1."""
    first, *others = [spread * spread for spread in analysis.spreads if spread]
    # A file of standardised values with three decimals keeps its variances equal to about 1e-4.
    equal = bool(others) and all(isclose(first, other, rel_tol=1e-3) for other in others)
    return equal and abs(first - 1) <= 1e-3 + 1 / (n - 1)
