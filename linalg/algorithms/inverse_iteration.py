"""Inverse iteration: power iteration with (A − μI)⁻¹, for the eigenvalue nearest to a shift μ.

That matrix has A's eigenvectors, and an eigenvalue 1/(λ − μ) for each λ, so the λ that is nearest
to μ gives the one that is largest in size. The inverse is never formed. The product w = (A − μI)⁻¹v
is the solution of (A − μI)w = v, so A − μI is factored once (lu.py), and each step solves a system.

Cost: n³/3 multiply-adds, and then 2n² a step. The error shrinks by |λ − μ|/|λ′ − μ| a step, where
λ′ is the next nearest, so it fails when two are equally near. See Trefethen and Bau, lecture 27.

>>> value, v = nearest_eigenpair([[2, 1], [1, 2]], 0.8, [1, 0])
>>> round(value, 6), [round(abs(x), 4) for x in v]
(1.0, [0.7071, 0.7071])
"""

from collections.abc import Iterable, Iterator
from math import dist

from ..kernels.outlines import at_most, float_rows
from ..kernels.vectors import EPSILON, Floats, Lists, dot, dots, frobenius, normalized
from .power import Estimate
from .shifted_system import shifted_solver


def inverse_iteration(A: Lists, mu: float, v: Floats) -> Iterator[Estimate]:
    """Ever better λ and v, with ‖Av − λv‖, from a unit vector v."""
    solve = shifted_solver(A, mu)  # solve(v) is the w with (A − μI)w = v
    while True:
        yield estimate(A, v)
        v = normalized(solve(v))


def estimate(A: Lists, v: Floats) -> Estimate:
    """The Rayleigh quotient λ = vᵀAv of a unit vector v, with v and ‖Av − λv‖."""
    w = dots(A, v)
    value = dot(v, w)
    return value, v, dist(w, [value * x for x in v])


def first_settled(A: Lists, estimates: Iterable[Estimate]) -> tuple[float, Floats]:
    """The first λ and v whose residual is down to rounding error."""
    rounding = 4 * len(A) * EPSILON * frobenius(A)
    return next((value, v) for value, v, r in at_most(100_000, estimates) if r <= rounding)


def nearest_eigenpair(A: Lists, mu: float, start: Floats) -> tuple[float, Floats]:
    """Outline: the eigenvalue nearest to μ, and its unit eigenvector."""
    A = float_rows(A)
    return first_settled(A, inverse_iteration(A, mu, normalized(start)))
