"""What each solver costs: to choose a solver, and to refuse a run that would take hours.

A cost is a number of multiply-adds. It has only the leading terms, with a typical number of
iterations, so it gives the order of magnitude and no more.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from linalg import InputError
from linalg.core.checks import one_of, whole_number
from linalg.core.messages import Advice, Option

MOST_OPERATIONS = 3e10  # This many multiply-adds take roughly half an hour in pure Python.
OVERHEAD = 300  # The function calls of one iteration cost as much as this many multiply-adds.

_limited = ContextVar("limited", default=False)


@contextmanager
def limited() -> Iterator[None]:
    """Inside this block, a fit refuses to start any route that would exceed `MOST_OPERATIONS`."""
    token = _limited.set(True)
    try:
        yield
    finally:
        _limited.reset(token)


def allow(n: int, d: int, k: int, solver: str) -> None:
    """Refuse a route that costs too much. Each route asks, as the default may try several."""
    if _limited.get() and (work := fit_cost(n, d, k, solver)) > MOST_OPERATIONS:
        raise InputError(
            f"solver {solver!r} would take about {work:.0e} operations on {n:,} × {d:,} data, and "
            f"the limit is {MOST_OPERATIONS:.0e}: use a sample of the rows",
            Advice(
                ", or ask for a few components, as in ",
                Option("n_components", 10),
                " with ",
                Option("solver", "lanczos"),
            ),
        )


def fit_cost(n: int, d: int, k: int | None = None, solver: str = "auto") -> int:
    """Roughly how many multiply-adds `PCA(k, solver=solver)` needs to fit a table.

    Args:
        n: The number of rows.
        d: The number of columns.
        k: The number of components. None means all of them.
        solver: A solver of `PCA`.

    Raises:
        InputError: The solver is unknown, or a size is not a positive whole number.

    >>> fit_cost(1000, 10, solver="covariance")  # nd²/2 for the matrix, and 5d³ for its vectors
    55000
    """
    n, d = whole_number("n", n), whole_number("d", d)
    k = min(n, d) if k is None else whole_number("k", k)
    short, long = sorted([n, d])
    steps = min(short, 3 * k + 100)
    lanczos = 2 * n * d * steps + 2 * (n + d) * steps**2 + 6 * steps**3
    svd = 2 * long * short**2 + 6 * short**3
    costs = {
        "auto": min(svd, lanczos),
        "svd": svd,
        "lanczos": lanczos,
        "randomized": 40 * n * d * min(short, k + 10),
        "covariance": n * d**2 // 2 + 5 * d**3,
        "cholesky": n * d**2 // 2 + 5 * d**3,
        "exact": n * d * short + 10 * d * short**2,
        "dual": d * n**2 // 2 + 5 * n**3 + k * n * d,
        "jacobi": n * d**2 // 2 + 60 * d**3,
        "power": n * d**2 // 2 + 1000 * k * d**2,
    }
    return costs[one_of("solver", solver, costs)]


def decomposition_cost(
    m: int, n: int, k: int | None = None, method: str = "auto", iterations: int | None = None
) -> int:
    """Roughly how many multiply-adds it takes to find k eigenvalues or singular values.

    Args:
        m: The number of rows of the matrix.
        n: The number of its columns.
        k: The number of values. None means all of them.
        method: A method of `linalg.eigen` or `linalg.svd`, or "inverse" or "rayleigh" for those
            iterations.
        iterations: The number of iterations of "power", "inverse", "rayleigh" or "unshifted-qr".
            None means a typical number.

    Raises:
        InputError: The method is unknown, or a count is out of range.

    >>> decomposition_cost(100, 100, 1, "power", iterations=10)  # 10 times (n² + the overhead)
    103000
    """
    n, m = sorted([whole_number("m", m), whole_number("n", n)])
    k = n if k is None else whole_number("k", k, 1, n)
    iterative = {  # The work before the first iteration, the work of each, and how many are usual.
        "power": (0, k * n**2, 1000),
        "inverse": (n**3 // 3, 2 * n**2, 100),
        "rayleigh": (0, n**3 // 3, 10),
        "unshifted-qr": (0, 3 * n**3, 1000),
    }
    like_svd, like_solver = (
        ("auto", "qr", "golub-kahan"),
        ("cholesky", "jacobi", "lanczos", "randomized"),
    )
    if one_of("method", method, [*like_svd, *like_solver, *iterative]) not in iterative:
        return fit_cost(m, n, k, "svd" if method in like_svd else method)
    first, each, usual = iterative[method]
    count = usual if iterations is None else whole_number("iterations", iterations)
    return first + count * (each + OVERHEAD)


def affordable_lanczos_steps(n: int, d: int) -> int:
    """How many steps take half as many operations as the route that finds every component."""
    return fit_cost(n, d, d, "cholesky" if n > d else "svd") // (4 * n * d)
