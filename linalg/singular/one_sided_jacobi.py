"""The one-sided Jacobi SVD: rotate pairs of columns until they are all orthogonal.

Each rotation is the one that Jacobi's method would apply to AᵀA, but it is applied to A. At the end
AV has orthogonal columns. Their lengths are the singular values, and their directions are U.

Cost: 2.5mn² multiplications a sweep, and 5 to 12 sweeps. Convergence is quadratic in the end. A
column's rounding errors go with its own length, so columns in very different units lose nothing.
"""

from collections.abc import Sequence
from itertools import combinations
from math import hypot, sqrt

from ..core.checks import stopping_rule
from ..core.errors import ConvergenceError
from ..core.kernels import EPSILON, TINY, Floats, dot, normalized, unit_vectors
from ..core.pictures import columns_picture
from ..core.rotations import Rotation, from_tangent, jacobi_tangent, rotate_rows
from ..core.scaling import frobenius
from ..core.steps import Recorder, Step, Steps, Watch
from ..factor.qr import orthonormal_basis
from .triplets import Request, Triplets, largest_triplets

MAX_SWEEPS = 60
Columns = list[list[float]]


def one_sided_jacobi(columns: Sequence[Floats], request: Request, watch: Watch) -> Steps[Triplets]:
    m, n = len(columns[0]), len(columns)
    # A computed cosine is itself wrong by about √m roundings.
    tol, max_iter = stopping_rule(request.tol, request.max_iter, sqrt(m) * EPSILON, MAX_SWEEPS)
    A = list(map(list, columns))
    V = unit_vectors(n, n) if request.right else []
    lengths = [hypot(*column) for column in A]
    narrator = _Narrator(watch, A) if watch else None
    for _ in range(max_iter):
        orthogonal = True
        for p, q in combinations(range(n), 2):
            cosine = _cosine(A[p], A[q], lengths[p], lengths[q])
            if abs(cosine) > tol:
                orthogonal = False
                rotation = _make_orthogonal(A, lengths, p, q, cosine)
                if V:
                    rotate_rows(V[p], V[q], *rotation)
                if narrator:
                    yield narrator.step(A, lengths, p, q, cosine, rotation)
        if orthogonal:
            return _triplets(A, lengths, V, request)
    problem = f"one-sided Jacobi did not converge in {max_iter} sweeps: raise max_iter"
    raise ConvergenceError(problem, _triplets(A, lengths, V, request))


def _make_orthogonal(A: Columns, lengths: list[float], p: int, q: int, cosine: float) -> Rotation:
    # The 2 × 2 block of AᵀA, divided by the product of the two lengths.
    ratio = lengths[p] / lengths[q]
    rotation = from_tangent(jacobi_tangent(ratio, cosine, 1 / ratio))
    rotate_rows(A[p], A[q], *rotation)
    lengths[p], lengths[q] = hypot(*A[p]), hypot(*A[q])
    return rotation


def _cosine(x: Floats, y: Floats, length_x: float, length_y: float) -> float:
    """The cosine of the angle between x and y, or 0 if one is too short to rotate."""
    shorter, longer = (length_x, length_y) if length_x < length_y else (length_y, length_x)
    if shorter > 1e-130 and longer < 1e130:
        return dot(x, y) / length_x / length_y
    if shorter <= TINY * max(1.0, longer):
        return 0.0
    return dot(normalized(x), normalized(y))  # x·y itself might overflow or underflow


def _triplets(A: Columns, lengths: Floats, V: Columns, request: Request) -> Triplets:
    values, columns, rights = largest_triplets(lengths, A, V, request.k)
    # Dividing each column by its length would fail for a zero column.
    return Triplets(values, orthonormal_basis(columns, request.k) if request.left else [], rights)


class _Narrator:
    """Makes steps that share the columns that did not change."""

    def __init__(self, watch: Recorder, A: Columns) -> None:
        self.watch = watch
        self.columns = list(map(tuple, A))
        self.cosines = [[self._between(x, y) for y in A[:j]] for j, x in enumerate(A)]

    @staticmethod
    def _between(x: Floats, y: Floats) -> float:
        return _cosine(x, y, hypot(*x), hypot(*y))

    def step(
        self, A: Columns, lengths: Floats, p: int, q: int, cosine: float, rotation: Rotation
    ) -> Step:
        watch = self.watch
        for i in (p, q):
            self.columns[i] = tuple(A[i])
            for j in range(len(A)):
                if j != i:
                    self.cosines[max(i, j)][min(i, j)] = _cosine(A[i], A[j], lengths[i], lengths[j])
        sentence = (
            f"Rotate {watch.column}s {p + 1} and {q + 1}, whose cosine was {cosine:.4g}, by "
            f"{rotation} to make them orthogonal, with lengths {watch.number(lengths[p])} and "
            f"{watch.number(lengths[q])}."
        )
        picture, changed = columns_picture(self.columns), [(range(len(A[0])), [p, q])]
        step = watch.step("orthogonalise", "rotation", sentence, picture, changed, 0.0)
        step.residual = frobenius(self.cosines)  # cosines have no units to restore
        return step
