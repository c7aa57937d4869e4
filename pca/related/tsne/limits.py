"""Planning a fit: its method, its numbers of steps, and the sizes of data that are refused."""

from math import ceil
from typing import Any, NamedTuple

from linalg import InputError
from linalg.core.checks import one_of, whole_number
from linalg.core.entries import finite_float
from linalg.core.messages import Advice, Option

from ...render.english import counted

METHODS = ("auto", "exact", "tree")
TOL, MAX_ITER = 5e-4, 2000
AUTO_EXACT_ROWS = 100
# With "tree", each row has this many times the perplexity as neighbours. Rows that are further
# away would have almost no probability.
NEIGHBOURS = 3

# At each of these limits a fit takes some minutes.
MOST_ROWS = {"exact": 2_000, "tree": 20_000}
MOST_DIMENSIONS, MOST_EXACT_WORK = 1_000, 4 * 10**7  # These limit k, and kn².
MOST_SEARCH = 10**11  # This limits n²d, the work of finding the neighbours.
MOST_PAIRS = 4 * 10**6  # This limits n times the number of neighbours of each row.


class Plan(NamedTuple):
    method: str
    dimensions: int
    perplexity: float
    neighbours: int  # Each row has this many.


def plan(n: int, d: int, n_components: Any, perplexity: Any, method: Any) -> Plan:
    """Check the options for data with n rows and d columns, and choose the method.

    >>> plan(1797, 64, 2, 30, "auto")
    Plan(method='tree', dimensions=2, perplexity=30.0, neighbours=90)
    """
    k = whole_number("n_components", n_components, 1, MOST_DIMENSIONS)
    perplexity = _reachable(finite_float(perplexity, "perplexity"), n)
    if one_of("method", method, METHODS) == "auto":
        method = "exact" if n <= AUTO_EXACT_ROWS or k != 2 else "tree"
    if method == "tree" and k != 2:
        raise InputError(
            Option("method", "tree"),
            f" maps into 2 dimensions, not {k}",
            Advice(": use ", Option("method", "exact")),
        )
    neighbours = n - 1 if method == "exact" else min(n - 1, ceil(NEIGHBOURS * perplexity))
    chosen = Plan(method, k, perplexity, neighbours)
    _refuse_if_slow(n, d, chosen)
    return chosen


def exaggeration_steps(n: int, init: str) -> int:
    """The number of steps with early exaggeration, in which the clusters form.

    Small maps get more: their steps are cheap, and one misplaced cluster matters more in them.
    A random start gets more too, because its neighbours begin far apart.
    """
    return min(250 if init == "random" else 150, max(110, 200_000 // n))


def _reachable(perplexity: float, n: int) -> float:
    """Perplexity runs from 1, for one certain neighbour, to n − 1, when all are equally likely."""
    if not 1 <= perplexity <= n - 1:
        raise InputError(
            f"the perplexity is {perplexity:g}, but each row has {counted(n - 1, 'neighbour')}, so "
            f"it must be from 1 to {n - 1}: try {min(30, max(1, round((n - 1) / NEIGHBOURS)))}"
        )
    return perplexity


def _refuse_if_slow(n: int, d: int, chosen: Plan) -> None:
    method, k, perplexity, neighbours = chosen
    if n > MOST_ROWS[method]:
        other_way = Advice(", or ", Option("method", "tree"), " in 2 dimensions")
        raise InputError(
            "t-SNE with ",
            Option("method", method),
            f" takes at most {MOST_ROWS[method]:,} rows, but the data "
            f"has {n:,}: use a sample of them",
            other_way if n <= MOST_ROWS["tree"] else "",
        )
    if method == "exact" and n * n * k > MOST_EXACT_WORK:
        raise InputError(
            f"mapping {n:,} rows into {k} dimensions would take too long: use at most "
            f"{MOST_EXACT_WORK // n**2} dimensions, or a sample of the rows"
        )
    if n * n * d > MOST_SEARCH:
        raise InputError(
            f"finding the neighbours in {n:,} × {d:,} data would take too long: reduce it by PCA "
            f"to at most {MOST_SEARCH // n**2:,} columns, or use a sample of the rows"
        )
    if n * neighbours > MOST_PAIRS:
        raise InputError(
            f"a perplexity of {perplexity:g} on {n:,} rows would take too much memory: use at most "
            f"{MOST_PAIRS // n // NEIGHBOURS}, or a sample of the rows"
        )
