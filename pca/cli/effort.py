"""Refusing a fit that would run for hours, before it starts."""

from linalg import InputError

MOST_OPERATIONS = 3e10  # multiply-adds: roughly half an hour of pure Python


def refuse_slow_fit(n: int, d: int, k: float | str | None, solver: str) -> None:
    work = operations(n, d, k if isinstance(k, int) else min(n, d), solver)
    if work > MOST_OPERATIONS:
        raise InputError(
            f"fitting {n:,} × {d:,} data with solver {solver!r} would take about {work:.0e} "
            f"operations, and the limit is {MOST_OPERATIONS:.0e}: ask for a few components, as "
            "with -k 10 --solver lanczos, or use fewer rows or columns"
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
        "dual": d * n**2 // 2 + 5 * n**3 + k * n * d,
        "jacobi": n * d**2 // 2 + 60 * d**3,
        "power": n * d**2 // 2 + 1000 * k * d**2,
    }[solver]
