"""`svd` and its cheaper forms: check the input, pick a method, put the answer in standard form."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core.checks import one_of, whole_number
from ..core.errors import InputError
from ..core.kernels import Floats
from ..core.matrix import Matrix, Rows
from ..core.scaling import in_safe_range, rescaled
from ..core.signs import leading_sign, oriented, with_sign
from ..core.steps import Recorder, Steps, Watch, followed_by, watchable
from ..core.vector import Vector
from ..factor.qr import orthonormal_basis
from .golub_kahan import golub_kahan
from .lanczos import lanczos
from .one_sided_jacobi import one_sided_jacobi
from .preconditioned import preconditioned
from .randomized import randomized
from .triplets import Request, Triplets

METHODS = {
    "auto": preconditioned,
    "golub-kahan": golub_kahan,
    "jacobi": one_sided_jacobi,
    "lanczos": lanczos,
    "randomized": randomized,
}


class SVD(NamedTuple):
    """A = U @ Matrix.diagonal(S) @ Vt, with S descending."""

    U: Matrix
    S: Vector
    Vt: Matrix


class RightSingular(NamedTuple):
    S: Vector
    Vt: Matrix


@watchable
def svd(
    A: Rows,
    *,
    method: str = "auto",
    k: int | None = None,
    full_matrices: bool = False,
    tol: float | None = None,
    max_iter: int | None = None,
    random_state: int | None = 0,
    watch: Watch = None,
) -> Steps[SVD]:
    """The singular value decomposition of any matrix, or its k largest values and their vectors.

    `method` is "auto", "golub-kahan", "jacobi", "lanczos" or "randomized". With `full_matrices`,
    U and Vt are completed to squares.

    >>> U, S, Vt = svd([[3, 0], [4, 5]])
    >>> [round(s * s, 10) for s in S]
    [45.0, 5.0]
    >>> print(Vt)
    [0.707107   0.707107]
    [0.707107  -0.707107]
    """
    if full_matrices and k is not None:
        raise InputError("k leaves vectors out and full_matrices adds more: give only one of them")

    def finish(found: Triplets) -> SVD:
        values, lefts, rights = found
        if full_matrices:
            lefts, rights = _completed(lefts), _completed(rights)
        return SVD(
            Matrix.unchecked(zip(*lefts)), Vector.unchecked(values), Matrix.unchecked(rights)
        )

    solver = _decompose(
        A,
        True,
        True,
        watch,
        method=method,
        k=k,
        tol=tol,
        max_iter=max_iter,
        random_state=random_state,
    )
    return (yield from followed_by(solver, finish))


@watchable
def right_singular(A: Rows, *, watch: Watch = None, **options: Any) -> Steps[RightSingular]:
    """S and Vt, without the work of U. The options are those of `svd`, but for `full_matrices`."""

    def finish(found: Triplets) -> RightSingular:
        return RightSingular(Vector.unchecked(found.values), Matrix.unchecked(found.rights))

    return (yield from followed_by(_decompose(A, False, True, watch, **options), finish))


@watchable
def singular_values(A: Rows, *, watch: Watch = None, **options: Any) -> Steps[Vector]:
    """S alone, which is several times quicker. The options are those of `right_singular`."""
    solver = _decompose(A, False, False, watch, **options)
    return (yield from followed_by(solver, lambda found: Vector.unchecked(found.values)))


def _decompose(
    A: Rows,
    left: bool,
    right: bool,
    watch: Watch,
    *,
    method: str = "auto",
    k: int | None = None,
    tol: float | None = None,
    max_iter: int | None = None,
    random_state: int | None = 0,
) -> Steps[Triplets]:
    solver = METHODS[one_of("method", method, METHODS)]
    matrix = Matrix(A)
    m, n = matrix.shape
    k = min(m, n) if k is None else whole_number("k", k, 1, min(m, n))
    # The methods take tall matrices. Aᵀ = V S Uᵀ has the same values, with the sides exchanged.
    wide = m < n
    columns, scale = in_safe_range(list(map(tuple, matrix) if wide else zip(*matrix)))
    sides = (right, left) if wide else (left, right)
    request = Request(k, *sides, tol, max_iter, random_state)

    def finish(found: Triplets) -> Triplets:
        lefts, rights = (found.rights, found.lefts) if wide else (found.lefts, found.rights)
        signs = list(map(leading_sign, rights))  # u and v change sign together, to keep Av = su
        lefts, rights = list(map(with_sign, signs, lefts)), list(map(with_sign, signs, rights))
        return Triplets(rescaled(found.values, scale), lefts, rights)

    return followed_by(solver(columns, request, watch and Recorder(scale, wide, max(m, n))), finish)


def _completed(vectors: Sequence[Floats]) -> Sequence[Floats]:
    """Orthonormal vectors, and enough more to span their whole space."""
    length = len(vectors[0]) if vectors else 0
    if len(vectors) == length:
        return vectors
    return [*vectors, *map(oriented, orthonormal_basis(vectors, length)[len(vectors) :])]
