"""The rules for how many components to keep. They take each one's proportion of the variance."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import fsum, lgamma, log, pi

import linalg
from linalg import Floats, InputError
from linalg.core.messages import Option

from .analysis import Analysis

RULES = ("elbow", "kaiser", "mle", "parallel")
ROUNDING = 1e-12  # Proportions with a smaller relative difference are treated as equal.
TIE = 1e-8  # If two variances have a smaller relative difference, their axes are not determined.


def enough_for(fraction: float, proportions: Floats) -> int:
    """The fewest components that explain at least this fraction.

    >>> enough_for(0.9, [0.8999999999999999, 0.1]), enough_for(0.91, [0.9, 0.1])
    (1, 2)
    """
    return min(
        len(proportions), 1 + bisect_left(list(accumulate(proportions)), fraction * (1 - ROUNDING))
    )


def elbow(proportions: Floats) -> int:
    """The number of components before the scree plot levels out.

    Draw a straight line from the plot's first point to its last. The elbow is the point furthest
    below that line. If no point is below the line, the elbow is the end of the steepest fall.

    >>> elbow([0.4, 0.3, 0.25, 0.02, 0.02, 0.01])
    3
    """
    if len(proportions) < 3:
        return 1
    slope = (proportions[-1] - proportions[0]) / (len(proportions) - 1)
    depths = [proportions[0] + slope * i - proportion for i, proportion in enumerate(proportions)]
    if max(depths) <= ROUNDING:
        depths = [0.0] + [a - b for a, b in pairwise(proportions)]
    return max(1, next(i for i, depth in enumerate(depths) if depth >= max(depths) - ROUNDING))


def kaiser(proportions: Floats, variables: int) -> int:
    """The number of components that explain more than an average variable does.

    For standardised data, these are the components with a variance above 1.

    >>> kaiser([0.5, 0.3, 0.15, 0.05], 4)
    2
    """
    return max(1, sum(proportion * variables > 1 + ROUNDING for proportion in proportions))


def above_chance(proportions: Floats, chance: Floats) -> int:
    """The number of components before the first that explains no more than chance. It may be 0.

    >>> above_chance([0.5, 0.2, 0.2, 0.1], [0.35, 0.3, 0.19, 0.18])
    1
    """
    above = [proportion > limit + ROUNDING for proportion, limit in zip(proportions, chance)]
    return [*above, False].index(False)


def minka(analysis: Analysis, Z: Sequence[Floats]) -> int:
    """The k under which probabilistic PCA makes the data most probable (Minka, 2000)."""
    from .redundancy import distinct_columns  # No other rule needs this import.

    rank, n, d = analysis.rank(), len(Z[0]), len(Z)
    if rank and n - 1 <= rank and n <= d:
        raise InputError(
            Option("n_components", "mle"),
            " needs more rows than columns to measure the noise, but the data "
            f"is {n} × {d}: use 'parallel', 'elbow', a fraction or a count",
        )
    kept = distinct_columns(Z)
    if rank < max(2, len(kept)):  # With no noise, the evidence for k = rank is infinite.
        return max(1, rank)
    S: Floats = analysis.deviations[: len(kept)]
    if len(kept) < sum(map(bool, analysis.spreads)):
        # Find the standard deviations that the components would have without the copied columns.
        S = linalg.singular_values([[row[j] for j in kept] for row in analysis.loadings(rank)])
    values = [max((s / S[0]) ** 2, 1e-300) for s in S]
    return max(range(1, len(S)), key=lambda k: _log_evidence(values, k, n))


def _log_evidence(values: Floats, k: int, n: int) -> float:
    """Laplace's approximation: the best likelihood, times the prior probability of its peak."""
    d = len(values)
    noise = fsum(values[k:]) / (d - k)
    fit = -n / 2 * (fsum(map(log, values[:k])) + (d - k) * log(noise))
    # The axes are uniform a priori, so their density is one over the area of all k-frames.
    prior = fsum(lgamma((d - i) / 2) - (d - i) / 2 * log(pi) - log(2) for i in range(k))
    modelled = [*values[:k], *[noise] * (d - k)]
    # Add the logarithms of the peak's widths: first in the k variances, and then in each angle.
    widths = k * log(2 * pi / n) / 2
    for i in range(k):
        for j in range(i + 1, d):
            difference = values[i] - values[j]
            if difference > TIE * values[i]:
                curvature = n * (difference / values[i]) * (values[i] - modelled[j]) / modelled[j]
                widths += log(2 * pi / curvature) / 2
            else:  # If two variances are equal, every angle from 0 to π fits equally well.
                widths += log(pi)
    return fit + prior + widths
