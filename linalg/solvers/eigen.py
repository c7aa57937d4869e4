"""`eigen` and `eigenvalues`: check the input, pick a method, put the answer in standard form."""

from importlib import import_module
from typing import NamedTuple

from ..core.array import Matrix, Rows, Vector
from ..core.checks import one_of, symmetric_matrix, whole_number
from ..core.errors import InputError
from ..core.messages import Option
from ..core.scaling import in_safe_range, rescaled
from ..kernels.ordering import oriented
from ..kernels.vectors import Floats
from ..watching.steps import Steps, watchable
from ..watching.view import UserView
from .spectrum import Options, Spectrum, converged

# Each method has a file and a function. Only the method that runs is imported.
_METHODS = {
    "auto": ("symmetric_qr", "default_eigenpairs"),
    "qr": ("symmetric_qr", "qr_eigenpairs"),
    "cholesky": ("definite", "cholesky_eigenpairs"),
    "jacobi": ("jacobi", "jacobi_eigenpairs"),
    "power": ("power", "power_eigenpairs"),
    "unshifted-qr": ("unshifted_qr", "unshifted_qr_eigenpairs"),
}


class Eigen(NamedTuple):
    """The result of `eigen`. It unpacks as `values, vectors`.

    Attributes:
        values: The eigenvalues, from the largest to the smallest.
        vectors: A matrix whose column j is a unit eigenvector for `values[j]`.

    >>> result = eigen([[2, 0], [0, 5]])
    >>> result.values[0], result.vectors[:, 0]
    (5.0, Vector([0.0, 1.0]))
    """

    values: Vector
    vectors: Matrix


@watchable
def eigen(
    A: Rows,
    *,
    method: str = "auto",
    k: int | None = None,
    tol: float | None = None,
    max_iter: int | None = None,
    pivot: str = "cyclic",
    start: Floats | None = None,
    iterations: int | None = None,
    random_state: int | None = 0,
) -> Steps[Eigen]:
    """The eigenvalues and eigenvectors of a symmetric matrix.

    For one eigenvalue of a matrix that is not symmetric, use `power_iteration`.

    Args:
        A: A symmetric matrix. Entries [i, j] and [j, i] may differ by rounding error.
        method: "auto" chooses for speed and accuracy. The others are "qr" (the shifted QR
            algorithm), "cholesky" (for a positive definite A), "jacobi", "power" and
            "unshifted-qr".
        k: Keep only the k largest eigenvalues. The sign counts, so 1 is larger than −3.
        tol: The tolerance at which to stop. By default, only rounding error is left.
        max_iter: The most iterations to make. By default, each method has its own limit.
        pivot: For "jacobi": "cyclic" takes the entries row by row, and "largest" always takes the
            largest entry off the diagonal.
        start: For "power": the first starting vector. By default it is random.
        iterations: For "unshifted-qr": make exactly this many iterations, and return the diagonal,
            whether or not it has converged.
        random_state: For "power": the seed of the random vectors. None gives new ones each time.

    Returns:
        An `Eigen`. The values descend, and the unit eigenvectors are in columns. The entry of each
        vector with the largest absolute value is positive.

    Raises:
        InputError: A is not a symmetric matrix of finite numbers, an option is invalid, or the
            method is "cholesky" and A is not positive definite.
        ConvergenceError: The method did not converge.

    >>> values, vectors = eigen([[2.5, 2], [2, 2.5]])
    >>> [round(value, 12) for value in values]
    [4.5, 0.5]
    >>> print(vectors)
    [0.707107   0.707107]
    [0.707107  -0.707107]
    """
    options = method, k, tol, max_iter, pivot, start, iterations, random_state
    found = yield from _decompose(A, True, *options)
    vectors = Matrix.unchecked(zip(*map(oriented, found.rights)))
    return converged(Eigen(Vector.unchecked(found.values), vectors), found.failure)


@watchable
def eigenvalues(
    A: Rows,
    *,
    method: str = "auto",
    k: int | None = None,
    tol: float | None = None,
    max_iter: int | None = None,
    pivot: str = "cyclic",
    start: Floats | None = None,
    iterations: int | None = None,
    random_state: int | None = 0,
) -> Steps[Vector]:
    """The eigenvalues of a symmetric matrix A, from the largest to the smallest.

    It saves the time that `eigen` spends on the vectors. It has the same errors, and the same
    options: `method`, `k`, `tol`, `max_iter`, `pivot`, `start`, `iterations` and `random_state`.

    >>> eigenvalues([[4, 2], [2, 3]]).round(4)
    Vector([5.5616, 1.4384])
    """
    options = method, k, tol, max_iter, pivot, start, iterations, random_state
    found = yield from _decompose(A, False, *options)
    return converged(Vector.unchecked(found.values), found.failure)


def _decompose(
    A: Rows,
    vectors: bool,
    method: str,
    k: int | None,
    tol: float | None,
    max_iter: int | None,
    pivot: str,
    start: Floats | None,
    iterations: int | None,
    random_state: int | None,
) -> Steps[Spectrum]:
    file, function = _METHODS[one_of("method", method, _METHODS)]
    solver = getattr(import_module(f"{__package__}.{file}"), function)
    if pivot != "cyclic" and method != "jacobi":
        raise InputError(
            Option("pivot"), " is an option of Jacobi's method: add ", Option("method", "jacobi")
        )
    if start is not None and method != "power":
        raise InputError(
            Option("start"), " is an option of power iteration: add ", Option("method", "power")
        )
    if iterations is not None and method != "unshifted-qr":
        raise InputError(
            Option("iterations"),
            " needs ",
            Option("method", "unshifted-qr"),
            ", or else use power_iteration",
        )
    rows, scale = in_safe_range(symmetric_matrix(A))
    k = len(rows) if k is None else whole_number("k", k, 1, len(rows))
    options = Options(
        k, False, vectors, UserView(scale), tol, max_iter, random_state, pivot, start, iterations
    )
    found: Spectrum = yield from solver(list(map(list, rows)), options)
    return found._replace(values=rescaled(found.values, scale))
