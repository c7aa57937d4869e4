"""Jacobi's method: zero one off-diagonal entry at a time by a rotation, until none is left.

The entry to zero in the symmetric matrix A is called the pivot. It is apq, in row p and column q.
The rotation J is the identity matrix, except in rows and columns p and q. There, with c = cos θ and
s = sin θ, J and A are

    J = [c  −s]        A = [app  apq]
        [s   c]            [apq  aqq]

Replace A by JᵀAJ, which has the same eigenvalues. Multiplying out, its entry (p, q) is

    (c² − s²)·apq − cs·(app − aqq)  =  apq·cos 2θ − h·sin 2θ,    where h = (app − aqq)/2.

That is zero when tan 2θ = apq/h. The code needs only c and s, so it never computes θ. With
t = tan θ, the identity tan 2θ = 2t/(1 − t²) gives apq·t² + 2h·t − apq = 0, whose roots are

    t = apq/(h ± √(h² + apq²)).    Then c = 1/√(1 + t²) and s = tc.

A rotation spoils the zeros that earlier ones made. But it keeps the sum of all the squared entries,
and moves 2·apq² of that sum onto the diagonal, so A always gets closer to diagonal. In the end the
diagonal holds the eigenvalues, and the product of all the Js has the eigenvectors in its columns.

Cost: 4n³ multiplications for a sweep over all the pivots, and 4 to 8 sweeps. Convergence is
quadratic in the end, and never fails. It is slower than QR, but on a positive definite matrix in
very different units it finds even the smallest eigenvalue to nearly full relative accuracy.
See Trefethen and Bau, Numerical Linear Algebra, lecture 30.

>>> values, vectors = eigen([[2, 1], [1, 2]])
>>> values
[3.0, 1.0]
>>> [[round(entry, 4) for entry in row] for row in vectors]
[[0.7071, 0.7071], [0.7071, -0.7071]]
"""

from collections.abc import Iterable, Iterator
from math import sqrt

from ..kernels.outlines import at_most, run, sorted_eigenpairs, symmetric_rows
from ..kernels.rotations import from_tangent, jacobi_tangent, rotate_rows
from ..kernels.vectors import EPSILON, UNDERFLOW, Lists, unit_vectors

Pivot = tuple[int, int]
Move = tuple[int, int, float, float, float]  # p, q, the cosine, the sine, and the entry zeroed


def jacobi(A: Lists, V: Lists, pivots: Iterable[Pivot]) -> Iterator[Move]:
    """Zero each pivot in turn. If V starts as I, V[i] ends as the eigenvector of A[i][i].

    V is the transpose of the product of the Js, so a rotation mixes two of its rows. V may be
    empty, when only the eigenvalues are wanted.
    """
    for p, q in pivots:
        app, apq, aqq = A[p][p], A[p][q], A[q][q]
        # For the ± in t, take the sign of h. Then the two terms cannot cancel and lose digits, and
        # the angle is at most 45°.
        t = jacobi_tangent(app, apq, aqq)
        c, s = from_tangent(t)  # 1/√(1 + t²), and t times that
        # Multiply by Jᵀ on the left: row p ← c·row p + s·row q, and row q ← c·row q − s·row p.
        rotate_rows(A[p], A[q], c, s)
        # Multiplying by J on the right does the same to columns p and q. Four entries lie in both
        # those rows and those columns. The equation for t simplifies their new values to these.
        A[p][p], A[p][q] = app + t * apq, 0.0
        A[q][p], A[q][q] = 0.0, aqq - t * apq
        # JᵀAJ is symmetric, so the rest of the two columns can be copied from the two rows.
        for row, x, y in zip(A, A[p], A[q]):
            row[p], row[q] = x, y
        if V:
            rotate_rows(V[p], V[q], c, s)
        yield p, q, c, s, apq


def cyclic_pivots(A: Lists, tol: float) -> Iterator[Pivot]:
    """The pivots row by row, sweep after sweep. A sweep is one pass over all the entries.

    A pivot is chosen only when `jacobi` asks for it, so the choice sees the rotations made so far.
    """
    entries = above_diagonal(len(A))
    while any(matters(A, p, q, tol) for p, q in entries):
        yield from ((p, q) for p, q in entries if matters(A, p, q, tol))


def largest_pivots(A: Lists, tol: float) -> Iterator[Pivot]:
    """Always the largest entry, as Jacobi did by hand: fewer rotations, but a search for each."""
    while left := [(p, q) for p, q in above_diagonal(len(A)) if matters(A, p, q, tol)]:
        yield max(left, key=lambda entry: abs(A[entry[0]][entry[1]]))


def above_diagonal(n: int) -> list[Pivot]:
    return [(p, q) for p in range(n) for q in range(p + 1, n)]


def matters(A: Lists, p: int, q: int, tol: float) -> bool:
    """Whether entry (p, q) is still too large to count as zero.

    It is compared with its own two diagonal entries, not with all of A, so that small eigenvalues
    are accurate too. Below UNDERFLOW, 1e-320, a float has too few digits for a rotation to
    shrink it.
    """
    return abs(A[p][q]) > tol * sqrt(abs(A[p][p])) * sqrt(abs(A[q][q])) + UNDERFLOW


def eigen(A: Lists) -> tuple[list[float], Lists]:
    """Outline: a symmetric matrix's eigenvalues, descending, and its eigenvectors, in columns."""
    A = symmetric_rows(A)  # a copy, or an error if A is not symmetric
    n = len(A)
    V = unit_vectors(n, n)  # the identity matrix
    # A sweep has under n²/2 pivots, so the limit allows 60 sweeps, far more than are ever needed.
    run(jacobi(A, V, at_most(30 * n * n, cyclic_pivots(A, EPSILON))))
    return sorted_eigenpairs([A[i][i] for i in range(n)], V)
