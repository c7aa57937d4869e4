"""`svd` and its cheaper forms: check the input, pick a method, put the answer in standard form."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..algorithms.triangularize import orthonormal_basis
from ..core.array import Matrix, Rows, Vector
from ..core.checks import one_of, truth_value, whole_number
from ..core.errors import InputError
from ..core.messages import Option
from ..core.scaling import in_safe_range, rescaled
from ..kernels.ordering import leading_sign, oriented, with_sign
from ..kernels.vectors import Floats
from ..watching.steps import Steps, watchable
from ..watching.view import UserView
from .golub_kahan import golub_kahan_svd, preconditioned_svd
from .jacobi import jacobi_svd
from .lanczos import lanczos_svd
from .randomized import randomized_svd
from .spectrum import Options, Spectrum, converged

_METHODS = {
    "auto": preconditioned_svd,
    "golub-kahan": golub_kahan_svd,
    "jacobi": jacobi_svd,
    "lanczos": lanczos_svd,
    "randomized": randomized_svd,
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
    if truth_value("full_matrices", full_matrices) and k is not None:
        raise InputError(
            Option("k"),
            " leaves vectors out and ",
            Option("full_matrices"),
            " adds more: give only one of them",
        )
    found = yield from _decompose(A, True, True, method, k, tol, max_iter, random_state)
    lefts, rights = found.lefts, found.rights
    if full_matrices:
        lefts, rights = (side and completed(side, len(side[0])) for side in (lefts, rights))
    U, S = Matrix.unchecked(zip(*lefts)), Vector.unchecked(found.values)
    return converged(SVD(U, S, Matrix.unchecked(rights)), found.failure)


@watchable
def right_singular(A: Rows, **options: Any) -> Steps[RightSingular]:
    """S and Vt, without the work of U. The options are those of `svd`, but for `full_matrices`.

    With `ties=True`, "lanczos" gives k + 1 values if the last two agree to eight digits.
    """
    found = yield from _decompose(A, False, True, **options)
    result = RightSingular(Vector.unchecked(found.values), Matrix.unchecked(found.rights))
    return converged(result, found.failure)


@watchable
def singular_values(A: Rows, **options: Any) -> Steps[Vector]:
    """S alone, which is several times quicker. The options are those of `right_singular`."""
    found = yield from _decompose(A, False, False, **options)
    return converged(Vector.unchecked(found.values), found.failure)


def _decompose(
    A: Rows,
    left: bool,
    right: bool,
    method: str = "auto",
    k: int | None = None,
    tol: float | None = None,
    max_iter: int | None = None,
    random_state: int | None = 0,
    ties: bool = False,
) -> Steps[Spectrum]:
    solver = _METHODS[one_of("method", method, _METHODS)]
    matrix = Matrix(A)
    m, n = matrix.shape
    k = min(m, n) if k is None else whole_number("k", k, 1, min(m, n))
    wide = m < n  # the methods take tall matrices, so they are given its transpose
    columns, scale = in_safe_range(list(map(tuple, matrix) if wide else zip(*matrix)))
    wanted = (right, left) if wide else (left, right)
    options = Options(k, *wanted, UserView(scale, wide, max(m, n)), tol, max_iter, random_state)
    found = yield from solver(columns, options._replace(ties=truth_value("ties", ties)))
    _, lefts, rights, _ = found.transposed() if wide else found
    signs = list(map(leading_sign, rights))  # u and v change sign together, to keep Av = su
    lefts, rights = list(map(with_sign, signs, lefts)), list(map(with_sign, signs, rights))
    return Spectrum(rescaled(found.values, scale), lefts, rights, found.failure)


def completed(vectors: Sequence[Floats], count: int) -> Sequence[Floats]:
    """Orthonormal vectors, with more of them to make up this count."""
    if len(vectors) == count:
        return vectors
    return [*vectors, *map(oriented, orthonormal_basis(vectors, count)[len(vectors) :])]
