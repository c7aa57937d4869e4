"""Inverse iteration on a symmetric tridiagonal matrix T, by a twisted factorisation.

This is only a quicker way to the eigenvectors of tridiagonal_qr.py, and uses the same d and e.

Write Iᵣ for column r of the identity matrix. If λ is nearly an eigenvalue, the solution of
(T − λI)z = Iᵣ is nearly its eigenvector, as in inverse_iteration.py. One solve is enough, provided
that the eigenvector has a large entry in row r. Gaussian elimination is run twice, from the top
down and from the bottom up. Using the first above row r and the second below it is the "twist". It
leaves one equation in z[r] alone, for any r, so it both finds the best r and solves the system.

Cost: about 10n operations a vector, where accumulating rotations takes 4n². The error is rounding
divided by the gap to the next eigenvalue, so it fails on values that all but coincide. See Parlett
and Dhillon, "Fernando's solution to Wilkinson's problem" (1997).

>>> [round(x, 6) for x in eigenvector([2.0, 2.0, 2.0], [1.0, 1.0], 2 + 2**0.5)]
[0.5, 0.707107, 0.5]
"""

from collections.abc import Iterator
from math import hypot
from operator import add, sub

from ..kernels.vectors import Floats, normalized

# This replaces a pivot of exactly zero in a matrix of size 1. It is about the square root of the
# smallest float, so dividing by it cannot overflow.
ZERO_PIVOT = 1e-150


def inverse_iteration(
    d: Floats, e: Floats, value: float, tiny: float
) -> Iterator[tuple[list[float], float]]:
    """Ever better z, each with the change to λ that it suggests. `tiny` replaces a zero pivot."""
    first, last = 0, len(e)  # the rows that r may be
    while True:
        shifted = [entry - value for entry in d]
        down = pivots(shifted[: last + 1], e, tiny)
        up = pivots(shifted[first:][::-1], e[::-1], tiny)[::-1]
        # Row r's pivot γ, once the rows above it and the rows below it have all been eliminated.
        # Then (T − λI)z = γIᵣ with z[r] = 1, so the least γ gives the least residual.
        gammas = list(map(sub, map(add, down[first:], up), shifted[first:]))
        gamma = min(gammas, key=abs)
        r = first + gammas.index(gamma)
        above = substituted(e[:r][::-1], down[:r][::-1])[::-1]
        z = [*above, 1.0, *substituted(e[r:], up[r + 1 - first :])]
        length = hypot(*z)
        # The Rayleigh quotient of z is λ + γ/‖z‖². A z that has blown up suggests nothing.
        correction = gamma / length / length if length < 1 / ZERO_PIVOT else length
        yield z, correction
        value, first, last = value + correction, r, r


def pivots(diagonal: Floats, e: Floats, tiny: float) -> list[float]:
    """The diagonal that Gaussian elimination leaves."""
    pivot = diagonal[0] or tiny  # `x or tiny` is x, unless x is zero
    return [pivot] + [pivot := d - link / pivot * link or tiny for d, link in zip(diagonal[1:], e)]


def substituted(links: Floats, pivots: Floats) -> list[float]:
    """The entries that follow a 1, when each row says that link·previous + pivot·entry = 0."""
    entry = 1.0
    return [entry := -link / pivot * entry for link, pivot in zip(links, pivots)]


def eigenvector(d: Floats, e: Floats, value: float) -> list[float]:
    """Outline: the unit eigenvector of an eigenvalue that is known."""
    z, _ = next(inverse_iteration(d, e, value, ZERO_PIVOT * hypot(*d, *e)))
    return normalized(z)
