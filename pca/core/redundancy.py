"""The columns that count when k is chosen: all but the constant columns and the copies.

A constant or a copy adds a direction with no variance. Probabilistic PCA has equal noise in every
direction, so it would conclude that there is no noise at all. A column that is the total of others
is kept, because such data cannot be told apart from data that truly lies in a subspace.
"""

from collections.abc import Sequence
from itertools import starmap
from math import hypot, isfinite, log, sqrt
from statistics import median

from linalg import EPSILON, Floats, dot, normalized

from ..algorithms.pca import center, mean

# A copy in other units is often rounded, so a correlation that is 1 to six decimals counts.
COPY = 0.9999995
SAMPLE_ROWS = 30  # This many rows are enough to tell most pairs of columns apart.


def distinct_columns(columns: Sequence[Floats]) -> list[int]:
    """The indices of those columns, or of all the columns if fewer than two would be left.

    A missing value is NaN.

    >>> distinct_columns([[1, 2, 4, 7, 3], [5, 5, 5, 5, 5], [3, 1, 4, 1, 5], [9, 8, 6, 3, 7]])
    [0, 2]
    """
    spreads = {j: s for j, s in enumerate(map(_spread, columns)) if s}
    kept = list(spreads)
    if 1 < len(kept) < len(columns[0]):  # Wide data has directions with no variance in any case.
        # Of two copies, keep the one whose units are more like those of the other columns.
        typical, kept = median(map(log, spreads.values())), []
        extremes = {j: _extremes(columns[j]) for j in spreads}
        for j in sorted(spreads, key=lambda j: round(abs(log(spreads[j]) - typical), 6)):
            pairs = ((columns[i], columns[j], extremes[i] + extremes[j]) for i in kept)
            if not any(starmap(_are_copies, pairs)):
                kept.append(j)
    return sorted(kept) if len(kept) > 1 else list(range(len(columns)))


def _extremes(column: Floats) -> list[int]:
    """The rows of the smallest and largest values. A sample might otherwise have only zeros."""
    return [column.index(extreme(filter(isfinite, column))) for extreme in (min, max)]


def _are_copies(x: Floats, y: Floats, extremes: list[int]) -> bool:
    rows = [*range(0, len(x), 1 + len(x) // SAMPLE_ROWS), *extremes]
    in_sample = _correlation([x[i] for i in rows], [y[i] for i in rows], fewest=3)
    if in_sample is not None and abs(in_sample) < 0.9:
        return False
    whole = _correlation(x, y, fewest=min(20, len(x) // 2))  # A few rows could agree by chance.
    return whole is not None and abs(whole) > COPY


def _correlation(x: Floats, y: Floats, fewest: int) -> float | None:
    """The correlation over the rows that have both values, or None if those cannot give one."""
    pairs = [(a, b) for a, b in zip(x, y) if isfinite(a) and isfinite(b)]
    if len(pairs) < max(2, fewest):
        return None
    u, v = (center(column, mean(column)) for column in zip(*pairs))
    return dot(normalized(u), normalized(v)) if any(u) and any(v) else None


def _spread(column: Floats) -> float:
    """The standard deviation, or 0 if it is only rounding error, as in a sum of proportions."""
    observed = list(filter(isfinite, column))
    middle = mean(observed)
    deviation = hypot(*center(observed, middle)) / sqrt(len(observed))
    return deviation if deviation > 4 * EPSILON * abs(middle) else 0.0
