"""`svd` and its cheaper forms: check the input, pick a method, put the answer in standard form."""

from collections.abc import Sequence
from typing import NamedTuple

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
    """The result of `svd`. It unpacks as `U, S, Vt`, and A is `U @ Matrix.diagonal(S) @ Vt`.

    With `k`, that product only approximates A. With `full_matrices`, leave out the extra vectors.

    Attributes:
        U: The left singular vectors, in columns.
        S: The singular values, from the largest to the smallest.
        Vt: The right singular vectors, in rows.

    >>> U, S, Vt = svd([[3, 0], [4, 5]])
    >>> print((U @ Matrix.diagonal(S) @ Vt).round(9))
    [3  0]
    [4  5]
    """

    U: Matrix
    S: Vector
    Vt: Matrix


class RightSingular(NamedTuple):
    """The result of `right_singular`: an SVD without U.

    Attributes:
        S: The singular values, from the largest to the smallest.
        Vt: The right singular vectors, in rows.

    >>> right_singular([[2, 0], [0, 5]])
    RightSingular(S=Vector([5.0, 2.0]), Vt=Matrix([[0.0, 1.0], [1.0, 0.0]]))
    """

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
    """The singular value decomposition, A = U diag(S) Vt.

    Args:
        A: A matrix of any shape.
        method: "auto" chooses for speed and accuracy. The others are "golub-kahan", "jacobi",
            "lanczos" (for a few values of a large matrix) and "randomized" (an approximation).
        k: Keep only the k largest singular values, with their vectors.
        full_matrices: Add vectors to make U and Vt square. By default, each has one vector for each
            singular value. It cannot be used with `k`.
        tol: The tolerance at which to stop. By default, only rounding error is left, except that
            "randomized" stops when a pass changes the values by less than 1e-4 of their size.
        max_iter: The most iterations to make. By default, each method has its own limit.
        random_state: The seed for "lanczos" and "randomized". None gives a new start each time.

    Returns:
        An `SVD`. The values descend. In each row of Vt, the entry with the largest absolute value
        is positive.

    Raises:
        InputError: A is not a matrix of finite numbers, or an option is invalid.
        ConvergenceError: The method did not converge.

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
def right_singular(
    A: Rows,
    *,
    method: str = "auto",
    k: int | None = None,
    tol: float | None = None,
    max_iter: int | None = None,
    random_state: int | None = 0,
    ties: bool = False,
) -> Steps[RightSingular]:
    """The singular values S and the right singular vectors Vt of a matrix A.

    It saves the time that `svd` spends on U, and raises the same errors.

    Args:
        A: A matrix of any shape.
        method, k, tol, max_iter, random_state: As for `svd`.
        ties: If True, "lanczos" gives k + 1 values if the last two agree to about eight digits.

    >>> S, Vt = right_singular([[3, 4], [6, 8]], k=1)
    >>> Vt.round(9)
    Matrix([[0.6, 0.8]])
    """
    found = yield from _decompose(A, False, True, method, k, tol, max_iter, random_state, ties)
    result = RightSingular(Vector.unchecked(found.values), Matrix.unchecked(found.rights))
    return converged(result, found.failure)


@watchable
def singular_values(
    A: Rows,
    *,
    method: str = "auto",
    k: int | None = None,
    tol: float | None = None,
    max_iter: int | None = None,
    random_state: int | None = 0,
    ties: bool = False,
) -> Steps[Vector]:
    """The singular values of a matrix A, from the largest to the smallest.

    It saves the time that `svd` spends on the vectors. It has the errors and the options of
    `right_singular`: `method`, `k`, `tol`, `max_iter`, `random_state` and `ties`.

    >>> singular_values([[3, 2, 2], [2, 3, -2]]).round(9)
    Vector([5.0, 3.0])
    """
    found = yield from _decompose(A, False, False, method, k, tol, max_iter, random_state, ties)
    return converged(Vector.unchecked(found.values), found.failure)


def _decompose(
    A: Rows,
    left: bool,
    right: bool,
    method: str,
    k: int | None,
    tol: float | None,
    max_iter: int | None,
    random_state: int | None,
    ties: bool = False,
) -> Steps[Spectrum]:
    solver = _METHODS[one_of("method", method, _METHODS)]
    matrix = Matrix(A)
    m, n = matrix.shape
    k = min(m, n) if k is None else whole_number("k", k, 1, min(m, n))
    wide = m < n  # The methods take tall matrices, so a wide matrix is transposed.
    columns, scale = in_safe_range(list(map(tuple, matrix) if wide else zip(*matrix)))
    wanted = (right, left) if wide else (left, right)
    options = Options(k, *wanted, UserView(scale, wide, max(m, n)), tol, max_iter, random_state)
    found = yield from solver(columns, options._replace(ties=truth_value("ties", ties)))
    _, lefts, rights, _ = found.transposed() if wide else found
    signs = list(map(leading_sign, rights))  # u and v change sign together, to keep Av = su.
    lefts, rights = list(map(with_sign, signs, lefts)), list(map(with_sign, signs, rights))
    return Spectrum(rescaled(found.values, scale), lefts, rights, found.failure)


def completed(vectors: Sequence[Floats], count: int) -> Sequence[Floats]:
    """These orthonormal vectors, followed by enough new ones to make `count` in all."""
    if len(vectors) == count:
        return vectors
    return [*vectors, *map(oriented, orthonormal_basis(vectors, count)[len(vectors) :])]
