"""Power iteration: multiply a vector by A again and again, and it turns to the top eigenvector.

The whole method is to repeat v ← Av/‖Av‖. To see why it works, write v as a sum of eigenvectors.
Each product multiplies each part by its own eigenvalue, so the part whose eigenvalue λ₁ is largest
in size outgrows the rest. Dividing by the length only keeps the numbers from growing or vanishing.

To find the next eigenvector, take away each eigenvector u that has been found. That is deflation.
demos/02_from_nothing.py deflates the matrix, as textbooks do: it replaces A by A − λuuᵀ. This file
deflates each product: it replaces w = Av by w − (u·w)u. For a symmetric A the two are equal, since
u·Av = Au·v = λ(u·v). They differ only in rounding: deflating each product keeps the eigenvectors
orthogonal even when u is slightly wrong.

Cost: n² multiply-adds a step. The error shrinks by |λ₂/λ₁| a step, so it is slow when the two are
close, and fails when they differ but have the same size, as 5 and −5 or a complex pair do.
See Trefethen and Bau, Numerical Linear Algebra, lecture 27.

>>> A = [[2, 1], [1, 2]]
>>> v = top_eigenvector(lambda v: [dot(row, v) for row in A], start=[1, 0], tol=1e-9)
>>> [round(entry, 4) for entry in v]
[0.7071, 0.7071]
>>> values, vectors = eigen(A)
>>> [round(value, 6) for value in values]
[3.0, 1.0]
>>> [[round(entry, 4) for entry in row] for row in vectors]
[[0.7071, 0.7071], [0.7071, -0.7071]]
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import copysign, dist
from random import Random

from ..kernels.outlines import at_most, sorted_eigenpairs, symmetric_rows
from ..kernels.products import orthogonalized
from ..kernels.vectors import EPSILON, Floats, Lists, dot, dots, frobenius, normalized

Estimate = tuple[float, Floats, float]  # λ, v, and the residual ‖Av − λv‖


def power_iteration(multiply: Callable[[Floats], Floats], v: Floats) -> Iterator[Estimate]:
    """Ever better λ and v, with ‖Av − λv‖, from a unit vector v. `multiply(v)` gives Av."""
    while True:
        w = multiply(v)
        value = dot(v, w)  # the Rayleigh quotient: the λ that brings λv nearest to Av
        yield value, v, dist(w, [value * x for x in v])
        v = normalized(w)


def top_eigenvector(multiply: Callable[[Floats], Floats], start: Floats, tol: float) -> list[float]:
    """Outline, for one eigenvector: multiply until Av = λv, to within `tol`."""
    estimates = at_most(100_000, power_iteration(multiply, normalized(start)))  # or an error
    return next(list(v) for _, v, residual in estimates if residual <= tol)


def eigen(A: Lists) -> tuple[list[float], Lists]:
    """Outline, for all of a symmetric matrix's eigenvalues, descending, and their vectors.

    The eigenvectors are returned in the columns of a matrix.
    """
    A, random = symmetric_rows(A), Random(0)  # a copy, or an error if A is not symmetric
    tol = 8 * EPSILON * frobenius(A)  # rounding errors alone can leave a residual of this size
    found: Lists = []
    for _ in A:
        start = orthogonalized([random.gauss(0, 1) for _ in A], found)
        multiply = partial(deflated_product, A, safe_shift(A, found), found)
        found.append(top_eigenvector(multiply, start, tol))
    return sorted_eigenpairs([dot(v, dots(A, v)) for v in found], found)  # each λ is vᵀAv


def deflated_product(A: Lists, shift: float, found: Lists, v: Floats) -> Floats:
    """(A + shift·I)v, less its parts along the eigenvectors found so far, so that they never grow.

    The shift is added to every eigenvalue, and changes no eigenvector.
    """
    return orthogonalized([dot(row, v) + shift * x for row, x in zip(A, v)], found)


def safe_shift(A: Lists, found: Lists) -> float:
    """A shift that gives the remaining eigenvalues one sign, so that no two are a ± pair.

    A covariance matrix has no negative eigenvalue, so PCA could do without this shift.
    """
    deflated = [orthogonalized(row, found) for row in A]  # A − Σ λuuᵀ
    # No eigenvalue is larger in size than the Frobenius norm, the root of the sum of the squared
    # entries. Either sign would do. The sign of the trace, which is the sum of the eigenvalues,
    # usually keeps the dominant eigenvalue in the lead.
    return copysign(frobenius(deflated), sum(row[i] for i, row in enumerate(deflated)))
