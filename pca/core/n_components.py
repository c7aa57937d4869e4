"""How many components to keep. Each rule takes the share of the variance that each one explains."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import fsum, lgamma, log, pi

import linalg
from linalg import Floats, InputError
from linalg.core.messages import Option

from .analysis import Analysis

RULES = ("elbow", "kaiser", "mle", "parallel")
ROUNDING = 1e-12  # shares that differ by less than this, relatively, are taken as equal
TIE = 1e-8  # variances this close, relatively, leave their axes undetermined


def enough_for(fraction: float, shares: Floats) -> int:
    """The fewest components that explain at least this fraction.

    >>> enough_for(0.9, [0.8999999999999999, 0.1]), enough_for(0.91, [0.9, 0.1])
    (1, 2)
    """
    return min(len(shares), 1 + bisect_left(list(accumulate(shares)), fraction * (1 - ROUNDING)))


def elbow(shares: Floats) -> int:
    """Those before the scree plot levels out, where it lies furthest below its end-to-end chord.

    If it never dips below the chord, those before its steepest fall.

    >>> elbow([0.4, 0.3, 0.25, 0.02, 0.02, 0.01])
    3
    """
    if len(shares) < 3:
        return 1
    slope = (shares[-1] - shares[0]) / (len(shares) - 1)
    depths = [shares[0] + slope * i - share for i, share in enumerate(shares)]
    if max(depths) <= ROUNDING:
        depths = [0.0] + [a - b for a, b in pairwise(shares)]
    return max(1, next(i for i, depth in enumerate(depths) if depth >= max(depths) - ROUNDING))


def kaiser(shares: Floats, variables: int) -> int:
    """Those that explain more than an average variable: a variance above 1, once standardised.

    >>> kaiser([0.5, 0.3, 0.15, 0.05], 4)
    2
    """
    return max(1, sum(share * variables > 1 + ROUNDING for share in shares))


def above_chance(shares: Floats, chance: Floats) -> int:
    """Those before the first that explains no more than it would by chance. There may be none.

    >>> above_chance([0.5, 0.2, 0.2, 0.1], [0.35, 0.3, 0.19, 0.18])
    1
    """
    above = [share > limit + ROUNDING for share, limit in zip(shares, chance)]
    return [*above, False].index(False)


def minka(analysis: Analysis, Z: Sequence[Floats]) -> int:
    """The k under which probabilistic PCA makes the data most probable (Minka, 2000)."""
    from .redundancy import distinct_columns  # here, since no other rule needs it

    rank, n, d = analysis.rank(), len(Z[0]), len(Z)
    if rank and n - 1 <= rank and n <= d:
        raise InputError(
            Option("n_components", "mle"),
            " needs more rows than columns to measure the noise, but the data "
            f"is {n} × {d}: use 'parallel', 'elbow', a fraction or a count",
        )
    kept = distinct_columns(Z)
    if rank < max(2, len(kept)):  # with no noise, the evidence for the rank is infinite
        return max(1, rank)
    S: Floats = analysis.deviations[: len(kept)]
    if len(kept) < sum(map(bool, analysis.spreads)):  # the deviations as they are without copies
        S = linalg.singular_values([[row[j] for j in kept] for row in analysis.loadings(rank)])
    values = [max((s / S[0]) ** 2, 1e-300) for s in S]
    return max(range(1, len(S)), key=lambda k: _log_evidence(values, k, n))


def _log_evidence(values: Floats, k: int, n: int) -> float:
    """Laplace's approximation: the best fit, times the share of parameter space that fits well."""
    d = len(values)
    noise = fsum(values[k:]) / (d - k)
    fit = -n / 2 * (fsum(map(log, values[:k])) + (d - k) * log(noise))
    # The axes are uniform a priori, so their density is one over the area of all k-frames.
    prior = fsum(lgamma((d - i) / 2) - (d - i) / 2 * log(pi) - log(2) for i in range(k))
    modelled = [*values[:k], *[noise] * (d - k)]
    widths = k * log(2 * pi / n) / 2  # of the peak, in the k variances and then in each angle
    for i in range(k):
        for j in range(i + 1, d):
            gap = values[i] - values[j]
            if gap > TIE * values[i]:
                curvature = n * (gap / values[i]) * (values[i] - modelled[j]) / modelled[j]
                widths += log(2 * pi / curvature) / 2
            else:  # between tied axes every angle fits, and there is half a turn of them
                widths += log(pi)
    return fit + prior + widths
