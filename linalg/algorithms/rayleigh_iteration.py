"""Rayleigh quotient iteration: inverse iteration, with each estimate of λ as the next shift.

The estimate from a unit vector v is its Rayleigh quotient vᵀAv, which is exactly λ if Av = λv.
A better vector gives a better shift, and a better shift gives a much better vector. For a symmetric
matrix, each step near the end triples the number of correct digits.

Cost: n³/3 multiply-adds a step, since each shift needs its own factors. The start decides which
eigenvalue it finds, and a start that is midway between two eigenvectors can fail.
See Trefethen and Bau, lecture 27.

>>> value, v = eigenpair([[2, 1, 1], [1, 3, 1], [1, 1, 4]], [1, 1, 1])
>>> round(value, 12)
5.214319743378
"""

from collections.abc import Iterator

from ..kernels.outlines import float_rows
from ..kernels.vectors import Floats, Lists, dot, dots, normalized
from .inverse_iteration import estimate, first_settled
from .power import Estimate
from .shifted_system import shifted_solver


def rayleigh_iteration(A: Lists, mu: float, v: Floats) -> Iterator[Estimate]:
    """Ever better λ and v, with ‖Av − λv‖, from a first shift μ and a unit vector v."""
    yield estimate(A, v)
    while True:
        solve = shifted_solver(A, mu)
        mu, v, residual = estimate(A, normalized(solve(v)))
        yield mu, v, residual


def eigenpair(A: Lists, start: Floats) -> tuple[float, Floats]:
    """Outline: an eigenvalue, and its unit eigenvector, which is usually the one near the start."""
    A, v = float_rows(A), normalized(start)
    return first_settled(A, rayleigh_iteration(A, dot(v, dots(A, v)), v))
