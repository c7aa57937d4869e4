"""Jacobi's method: zero one off-diagonal entry at a time by a rotation, until none is left.

A rotation spoils earlier zeros, but it keeps the sum of all the squared entries and moves 2·apq² of
that sum onto the diagonal, so the matrix always gets closer to diagonal.

Cost: 4n³ multiplications a sweep, and 4 to 8 sweeps. Convergence is quadratic in the end, and
never fails. It is slower than QR, but on a positive definite matrix whose rows and columns are in
very different units it finds even the smallest eigenvalue to nearly full relative accuracy.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from math import comb, sqrt

from ..core.checks import one_of, stopping_rule
from ..core.errors import ConvergenceError
from ..core.kernels import EPSILON, TINY, Floats, unit_vectors
from ..core.pictures import cross
from ..core.rotations import Rotation, from_tangent, jacobi_tangent, rotate_rows
from ..core.scaling import frobenius
from ..core.steps import Recorder, Step, Steps, Watch
from .pairs import Pairs, Request, largest_pairs

MAX_SWEEPS = 60
BY_HAND = 10  # up to this order the cyclic order is followed strictly, to match work on paper
CHOOSY_PASSES = 40  # beyond it, this many passes skip small entries, saving a third of the work

Working = list[list[float]]


def jacobi(matrix: Sequence[Floats], request: Request, watch: Watch) -> Steps[Pairs]:
    """The k largest eigenpairs. An iteration is a sweep's worth of rotations, n(n − 1)/2."""
    pivots = PIVOTS[one_of("pivot", request.pivot, PIVOTS)]
    tol, max_iter = stopping_rule(request.tol, request.max_iter, EPSILON, MAX_SWEEPS)
    n, k, vectors = len(matrix), request.k, request.vectors
    # Row i holds row i of A and then eigenvector i, so that one pass rotates both.
    A = [[*row, *unit] for row, unit in zip(matrix, unit_vectors(n, n) if vectors else [[]] * n)]
    narrator = _Narrator(watch, n) if watch else None
    entries_to_zero = pivots(A, tol)
    for p, q in islice(entries_to_zero, max_iter * comb(n, 2)):
        apq = A[p][q]
        rotation = _zero_entry(A, p, q)
        if narrator:
            yield narrator.step(A, p, q, apq, rotation)
    pairs = largest_pairs([A[i][i] for i in range(n)], [row[n:] for row in A if vectors], k)
    if next(entries_to_zero, None):
        problem = f"Jacobi's method did not converge in {max_iter} sweeps: raise max_iter"
        raise ConvergenceError(problem, pairs)
    return pairs


def _zero_entry(A: Working, p: int, q: int) -> Rotation:
    """Rotate rows p and q, and columns p and q, so that entry (p, q) becomes zero."""
    row_p, row_q = A[p], A[q]
    app, apq, aqq = row_p[p], row_p[q], row_q[q]
    t = jacobi_tangent(app, apq, aqq)
    rotation = from_tangent(t)
    rotate_rows(row_p, row_q, *rotation)
    # The four entries that are rotated twice have simple forms, with less rounding error.
    row_p[p], row_p[q] = app + t * apq, 0.0
    row_q[p], row_q[q] = 0.0, aqq - t * apq
    for row, x, y in zip(A, row_p, row_q):  # by symmetry, the columns are copies of the rows
        row[p] = x
        row[q] = y
    return rotation


def _matters(A: Working, p: int, q: int, tol: float) -> bool:
    """Judging an entry by its own diagonal entries, not by all of A, protects small eigenvalues."""
    return abs(A[p][q]) > tol * sqrt(abs(A[p][p])) * sqrt(abs(A[q][q])) + TINY * EPSILON


def _cyclic(A: Working, tol: float) -> Iterator[tuple[int, int]]:
    """Row by row. At first small entries may wait, since rotating the big ones refills them."""
    n = len(A)
    entries = list(combinations(range(n), 2))
    choosy_passes = CHOOSY_PASSES if n > BY_HAND else 0
    while any(_matters(A, p, q, tol) for p, q in entries):
        # A little above the size of a typical entry.
        threshold = 2 * frobenius(A[p][:p] for p in range(n)) / n if choosy_passes > 0 else 0.0
        choosy_passes -= 1
        for p, q in entries:
            if abs(A[p][q]) > threshold and _matters(A, p, q, tol):
                yield p, q


def _largest(A: Working, tol: float) -> Iterator[tuple[int, int]]:
    """Always the largest entry, as Jacobi did by hand: fewer rotations, but a search for each."""
    while left := [(p, q) for p, q in combinations(range(len(A)), 2) if _matters(A, p, q, tol)]:
        yield max(left, key=lambda entry: abs(A[entry[0]][entry[1]]))


PIVOTS = {"cyclic": _cyclic, "largest": _largest}


class _Narrator:
    """Makes steps that share their storage: each keeps only the two rows that it changed."""

    def __init__(self, watch: Recorder, n: int) -> None:
        self.watch, self.n = watch, n
        self.changes: list[tuple[int, Floats]] = []

    def step(self, A: Working, p: int, q: int, apq: float, rotation: Rotation) -> Step:
        watch, n = self.watch, self.n
        if not 0 < len(self.changes) < 3 * n:  # start afresh, so that no picture is slow to build
            self.changes = [(i, row[:n]) for i, row in enumerate(A)]
        self.changes += [(p, A[p][:n]), (q, A[q][:n])]
        changes, count = self.changes, len(self.changes)

        def picture() -> Working:
            rows = [[0.0] * n for _ in range(n)]
            for i, entries in changes[:count]:
                for j, entry in enumerate(entries):
                    rows[i][j] = rows[j][i] = entry
            return rows

        sentence = (
            f"Rotate rows and columns {p + 1} and {q + 1} by {rotation} to zero entry "
            f"{watch.entry(p, q)}, which was {watch.number(apq)}."
        )
        off_diagonal = sqrt(2) * frobenius(row[:i] for i, row in enumerate(A))
        changed = cross([p, q], range(n))
        return watch.step("diagonalise", "rotation", sentence, picture, changed, off_diagonal)
