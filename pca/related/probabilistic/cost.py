"""What it costs to fill the missing values of a table."""

from linalg.core.checks import whole_number

from .impute import FITTING_VALUES, MOST_CHOSEN


def filling_cost(n: int, d: int, k: int | None = None) -> int:
    """Roughly how many multiply-adds one step of EM needs in `fill_gaps(X, k)`: ndk².

    X has n rows and d columns. A long table counts only for the sample of its rows that the model
    learns from. `k=None` counts as the largest k that cross-validation would try. An `InputError`
    is raised unless n and d are positive whole numbers, and k is from 1 to d.

    >>> filling_cost(100, 10, 3)
    9000
    """
    n, d = whole_number("n", n), whole_number("d", d)
    k = MOST_CHOSEN if k is None else whole_number("k", k, 1, d)
    return min(n, FITTING_VALUES) * d * min(k, n, d) ** 2
