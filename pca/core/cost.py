"""What each solver costs on n × d data: to choose one, and to refuse a fit of hours."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from linalg import InputError

MOST_OPERATIONS = 3e10  # multiply-adds: roughly half an hour of pure Python

_limited = ContextVar("limited", default=False)


@contextmanager
def limited() -> Iterator[None]:
    """Within this, a fit refuses to start any route that would exceed `MOST_OPERATIONS`."""
    token = _limited.set(True)
    try:
        yield
    finally:
        _limited.reset(token)


def allow(n: int, d: int, k: int, solver: str) -> None:
    """Each route asks as it starts, since the default cannot tell in advance which it will need."""
    if _limited.get() and (work := operations(n, d, k, solver)) > MOST_OPERATIONS:
        raise InputError(
            f"solver {solver!r} would take about {work:.0e} operations on {n:,} × {d:,} data, and "
            f"the limit is {MOST_OPERATIONS:.0e}: ask for a few components, as in -k 10 --solver "
            "lanczos, or use a sample of the rows"
        )


def operations(n: int, d: int, k: int, solver: str) -> int:
    """The leading terms of each solver's cost, with a typical number of iterations."""
    short, long = sorted([n, d])
    steps = min(short, 3 * k + 100)
    lanczos = 2 * n * d * steps + 2 * (n + d) * steps**2 + 6 * steps**3
    svd = 2 * long * short**2 + 6 * short**3
    return {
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
    }[solver]


def affordable_lanczos_steps(n: int, d: int) -> int:
    """How many steps take half as long as the route that finds every component."""
    return operations(n, d, d, "cholesky" if n > d else "svd") // (4 * n * d)
