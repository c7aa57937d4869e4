"""The columns that k is chosen from: all but the constants and the copies.

Either adds a direction of no variance, which a model of equal noise in every direction takes as
proof that there is no noise. A total is kept: data that has one cannot be told from data that truly
lies in a subspace.
"""

from collections.abc import Sequence
from itertools import starmap
from math import hypot, isfinite, log, sqrt
from statistics import median

from linalg import EPSILON, Floats, dot, normalized

from ..algorithms.pca import center, mean

COPY = 0.9999995  # a correlation of 1, to six decimals: a copy in other units is often rounded
GLANCE = 30  # rows, which are enough to tell most pairs of columns apart


def distinct_columns(columns: Sequence[Floats]) -> list[int]:
    """The places of those columns, or of all if that leaves nothing to choose from. A gap is NaN.

    >>> distinct_columns([[1, 2, 4, 7, 3], [5, 5, 5, 5, 5], [3, 1, 4, 1, 5], [9, 8, 6, 3, 7]])
    [0, 2]
    """
    spreads = {j: s for j, s in enumerate(map(_spread, columns)) if s}
    kept = list(spreads)
    if 1 < len(kept) < len(columns[0]):  # wide data has directions of no variance in any case
        # Of two copies, the one stays whose units are more like those of the other columns.
        typical, kept = median(map(log, spreads.values())), []
        extremes = {j: _extremes(columns[j]) for j in spreads}
        for j in sorted(spreads, key=lambda j: round(abs(log(spreads[j]) - typical), 6)):
            pairs = ((columns[i], columns[j], extremes[i] + extremes[j]) for i in kept)
            if not any(starmap(_are_copies, pairs)):
                kept.append(j)
    return sorted(kept) if len(kept) > 1 else list(range(len(columns)))


def _extremes(column: Floats) -> list[int]:
    """Two rows that differ. A glance at a sparse column might otherwise see only zeros."""
    return [column.index(extreme(filter(isfinite, column))) for extreme in (min, max)]


def _are_copies(x: Floats, y: Floats, extremes: list[int]) -> bool:
    rows = [*range(0, len(x), 1 + len(x) // GLANCE), *extremes]
    glance = _correlation([x[i] for i in rows], [y[i] for i in rows], fewest=3)
    if glance is not None and abs(glance) < 0.9:
        return False
    whole = _correlation(x, y, fewest=min(20, len(x) // 2))  # a few rows could agree by chance
    return whole is not None and abs(whole) > COPY


def _correlation(x: Floats, y: Floats, fewest: int) -> float | None:
    """Over the rows that have both, or None if those are too few or too alike to say."""
    pairs = [(a, b) for a, b in zip(x, y) if isfinite(a) and isfinite(b)]
    if len(pairs) < max(2, fewest):
        return None
    u, v = (center(column, mean(column)) for column in zip(*pairs))
    return dot(normalized(u), normalized(v)) if any(u) and any(v) else None


def _spread(column: Floats) -> float:
    """The standard deviation, or 0 if it is only rounding, as in a sum of shares."""
    observed = list(filter(isfinite, column))
    middle = mean(observed)
    deviation = hypot(*center(observed, middle)) / sqrt(len(observed))
    return deviation if deviation > 4 * EPSILON * abs(middle) else 0.0
