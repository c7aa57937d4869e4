"""What it costs to fill a table: to choose a method, and to refuse a job that would take too long.

A cost is a number of multiply-adds. The factors in the formulas were fitted to measured times, and
the number of steps that EM needs varies, so a cost may be several times too high or too low.
"""

from collections.abc import Sequence
from math import isfinite, isnan
from statistics import fmean

from linalg import Floats, InputError
from linalg.core.checks import whole_number
from linalg.core.entries import finite_float

# The model is fitted to this many values of each column. More values could lower the error by a
# proportion of only about k/10,000.
FITTING_VALUES = 5_000
CHOOSING_VALUES = 750  # With this many values in a column, a single fold holds out enough rows.
MOST_CHOSEN = 15  # Cross-validation tries no larger k, because its cost grows with k².
FEW = 20  # Fewer rows than this are not enough for the quick EM.
# Past so many columns, or missing values in a row, EM on z is the quicker. The limits are higher
# when k must be chosen, because EM on z then needs many fits.
MOST_FOR_GIVEN_K, MOST_FOR_ANY_K = (200, 40), (600, 80)
MANY = 100  # This many columns are enough to serve as samples, even with nearly as many rows.
SPARSE = 0.1  # A column is nearly empty if less than this proportion of its values is observed.


def is_wide(n: int, d: int) -> bool:
    """Whether a table is better filled with its columns as the samples."""
    return n >= 3 and (d > 2 * n or d > max(n, MANY))


def sparse_columns(rows: Sequence[Floats]) -> list[int]:
    """The nearly empty columns, if they are fewer than the others."""
    sparse = [j for j, x in enumerate(zip(*rows)) if sum(map(isfinite, x)) < SPARSE * len(rows)]
    return sparse if 2 * len(sparse) < len(rows[0]) else []


def typical_missing(rows: Sequence[Floats]) -> float:
    """How many values a typical row lacks. It averages cubes, as the quick EM's cost is cubic."""
    return float(fmean(sum(map(isnan, row)) ** 3 for row in rows) ** (1 / 3))


def suits_quick_em(n: float, d: int, m: float, k: int | None) -> bool:
    """Whether n rows, which each lack m of their d values, should take EM on the missing values."""
    most_columns, most_missing = MOST_FOR_GIVEN_K if k else MOST_FOR_ANY_K
    return n >= max(FEW, d / 2) and d <= most_columns and m <= most_missing


def filling_cost(n: int, d: int, k: int | None = None, missing: float = 0.1) -> int:
    """Estimate how many multiply-adds `fill_gaps(X, k)` needs.

    Args:
        n: The number of rows of X.
        d: The number of columns of X.
        k: The number of components, from 1 to d. With None, `fill_gaps` chooses k, and data that
            has only a few strong components may need far less than the estimate.
        missing: The proportion of the values that are missing. It is at least 0 and below 1.

    Raises:
        InputError: n or d is not a positive whole number, or k or `missing` is out of range.

    >>> filling_cost(1000, 100, 3) < filling_cost(1000, 100, 3, missing=0.3)
    True
    """
    n, d = whole_number("n", n), whole_number("d", d)
    k = None if k is None else whole_number("k", k, 1, d)
    if not 0 <= (missing := finite_float(missing, "missing")) < 1:
        raise InputError(f"missing must be at least 0 and below 1, but is {missing!r}")
    if not k and is_wide(n, d) and suits_quick_em(d, n, missing * n, k):
        return round(_quick_cost(d, n, missing, k))
    if suits_quick_em(n, d, missing * d, k):
        neighbours = 0 if k else n * (d * d + 100 * d + 4000)
        return round(_quick_cost(n, d, missing, k) + neighbours)
    return round(_cost_of_em_on_z(n, d, missing, k))


def table_cost(rows: Sequence[Floats], k: int | None) -> int:
    """`filling_cost` for these rows, in which the missing values may be unevenly spread."""
    n, d, sparse = len(rows), len(rows[0]), [] if k else sparse_columns(rows)
    dense = [[x for j, x in enumerate(row) if j not in sparse] for row in rows] if sparse else rows
    width = d - len(sparse)
    # Each sparse column needs a fit of its own, and then a pass over the whole table.
    each = filling_cost(max(FEW, d, round(SPARSE * n)), d, missing=0) + 30 * n * d
    return filling_cost(n, width, k, min(0.99, typical_missing(dense) / width)) + len(sparse) * each


def _quick_cost(n: int, d: int, missing: float, k: int | None) -> float:
    """Some steps on a sample, and then an E step on every row."""
    m, sample = missing * d, min(n, FITTING_VALUES / (1 - missing))
    e_step = m**3 + 30 * m * m + m * d + 30 * d
    steps = (5 if k else 3) + 25 * missing
    return steps * (sample * (e_step + d * d / 5) + 6 * d**3) + n * (e_step + 100 * d)


def _cost_of_em_on_z(n: int, d: int, missing: float, k: int | None) -> float:
    """A search for k costs about as much as two fits with the largest k, on a smaller sample."""
    rows = min(n, FITTING_VALUES / (1 - missing))
    rows += 0 if k else 2 * min(n, CHOOSING_VALUES / (1 - missing))
    k = min(k or MOST_CHOSEN, n)
    e_step = d * (k + 4) ** 2 + k**3
    # EM is slower when the model has nearly as many unknowns as the table has values.
    steps = 10 + 60 * min(1, k * (n + d) / (n * d * (1 - missing)))
    return (steps * rows + n) * e_step + steps * d * k**3 / 2
