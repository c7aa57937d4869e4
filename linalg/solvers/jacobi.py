"""Jacobi's two methods, for eigenvalues and for the SVD.

`max_iter` counts sweeps, and a sweep is n(n − 1)/2 rotations.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import comb, hypot, sqrt

from ..algorithms.jacobi import (
    Pivot,
    above_diagonal,
    cyclic_pivots,
    jacobi,
    largest_pivots,
    matters,
)
from ..algorithms.one_sided_jacobi import oblique_pairs, one_sided_jacobi
from ..algorithms.triangularize import orthonormal_basis
from ..core.checks import one_of
from ..kernels.outlines import run
from ..kernels.vectors import EPSILON, Floats, Lists, frobenius, unit_vectors
from ..watching.jacobi import column_rotations, rotations
from ..watching.steps import Steps
from .spectrum import Options, Spectrum, out_of

MAX_SWEEPS = 60
BY_HAND = 10  # With up to this many rows, the pivots come strictly in turn, as on paper.
# In a larger matrix, this many sweeps skip the small entries, which saves a third of the work.
THRESHOLD_SWEEPS = 40


def jacobi_eigenpairs(A: Lists, options: Options) -> Steps[Spectrum]:
    choices = {"cyclic": _threshold_pivots, "largest": largest_pivots}
    tol, max_iter = options.limits(EPSILON, MAX_SWEEPS)
    n, pivots = len(A), choices[one_of("pivot", options.pivot, choices)](A, tol)
    V = unit_vectors(n, n) if options.right else []
    moves = jacobi(A, V, islice(pivots, max_iter * comb(n, 2)))
    yield rotations(moves, A, options.view)
    run(moves)
    failure = out_of("Jacobi's method", max_iter, "sweep") if next(pivots, None) else ""
    return Spectrum([A[i][i] for i in range(n)], [], V, failure).largest(options.k)


def _threshold_pivots(A: Lists, tol: float) -> Iterator[Pivot]:
    """The cyclic order. At first small entries wait, since rotating the big ones refills them."""
    n = len(A)
    entries = above_diagonal(n)
    for _ in range(THRESHOLD_SWEEPS if n > BY_HAND else 0):
        if not any(matters(A, p, q, tol) for p, q in entries):
            return
        threshold = 2 * frobenius(A[p][:p] for p in range(n)) / n  # a little above a typical entry
        for p, q in entries:
            if abs(A[p][q]) > threshold and matters(A, p, q, tol):
                yield p, q
    yield from cyclic_pivots(A, tol)


def jacobi_svd(columns: Sequence[Floats], options: Options) -> Steps[Spectrum]:
    m, n = len(columns[0]), len(columns)
    tol, max_iter = options.limits(sqrt(m) * EPSILON, MAX_SWEEPS)
    A, lengths = list(map(list, columns)), [hypot(*column) for column in columns]
    V = unit_vectors(n, n) if options.right else []
    pairs = oblique_pairs(A, lengths, tol)
    moves = one_sided_jacobi(A, lengths, V, islice(pairs, max_iter * comb(n, 2)))
    yield column_rotations(moves, A, lengths, options.view)
    run(moves)
    failure = out_of("one-sided Jacobi", max_iter, "sweep") if next(pairs, None) else ""
    found = Spectrum(lengths, A, V, failure).largest(options.k)
    # Dividing each column by its length would fail for a zero column.
    return found._replace(lefts=orthonormal_basis(found.lefts, options.k) if options.left else [])
