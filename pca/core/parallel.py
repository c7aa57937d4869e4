"""Parallel analysis: keep the components that explain more than chance would.

Horn compared the variances with their averages in tables of random normal numbers. This is a later
form of his method, which uses shuffled copies of the data and a percentile. Shuffling each column
on its own keeps its variance and destroys its correlations. A component is kept if it explains more
than the component of the same rank does in 95% of the shuffled tables.

Cost: a covariance matrix and its eigenvalues for each of 99 tables, or of 19 if they are large.
Above 5,000 rows, random normal columns take the place of shuffled ones.
"""

from collections.abc import Sequence
from math import hypot, sqrt
from random import Random

from linalg import Floats, InputError, eigenvalues, gram, normalized, transpose
from linalg.core.messages import Option
from linalg.core.randomness import generator

from .analysis import Analysis
from .cost import MOST_OPERATIONS

QUICK = 2e7  # This many multiplications take about a second.
MOST_SHUFFLED = 5000  # A table with more rows than this is not shuffled.


def chance_proportions(
    analysis: Analysis, Z: Sequence[Floats], random_state: int | None
) -> list[float]:
    """The 95th percentile of each component's proportion, in tables with unrelated columns."""
    n, d, random = len(Z[0]), len(Z), generator(random_state)
    total, tables = hypot(*analysis.spreads), tables_needed(n, d, analysis.centered)
    varying = [(z, spread / total) for z, spread in zip(Z, analysis.spreads) if spread]
    spectra = []
    for _ in range(tables):
        if _is_long(n, d, analysis.centered):
            drawn = _like_normal_columns(n, len(varying), random)
        else:
            drawn = [random.sample(z, n) for z, _ in varying]
        columns = [[size * x for x in normalized(z)] for z, (_, size) in zip(drawn, varying)]
        spectra.append(eigenvalues(gram(min(columns, transpose(columns), key=len))))
    proportions = [max(0.0, sorted(values)[-(tables + 1) // 20]) for values in zip(*spectra)]
    return proportions + [0.0] * (analysis.most - len(proportions))


def tables_needed(n: int, d: int, centered: bool) -> int:
    """How many tables to draw. With the data they make 100 or 20, so that 5% is a whole number."""
    rows, size = d if _is_long(n, d, centered) else n, min(n, d)
    work = rows * d * (size / 2 + 15) + 2 * size**3
    if 19 * work > MOST_OPERATIONS:
        raise InputError(
            Option("n_components", "parallel"),
            f" would take about {19 * work:.0e} operations on {n:,} × {d:,} "
            f"data, and the limit is {MOST_OPERATIONS:.0e}: use a sample of the rows, or 'elbow'",
        )
    return 99 if 99 * work <= QUICK else 19


def _is_long(n: int, d: int, centered: bool) -> bool:
    """Whether the columns are so long that, once shuffled, they correlate as normal ones do."""
    return centered and n > max(d, MOST_SHUFFLED)


def _like_normal_columns(n: int, d: int, random: Random) -> list[list[float]]:
    """Short columns whose dot products behave like those of centred normal columns of n rows.

    This is Bartlett's decomposition of the Wishart distribution. Its cost does not depend on n.
    """
    return [
        [random.gauss() for _ in range(j)]
        + [sqrt(random.gammavariate((n - 1 - j) / 2, 2))]
        + [0.0] * (d - 1 - j)
        for j in range(d)
    ]
