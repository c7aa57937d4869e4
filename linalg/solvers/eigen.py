"""`eigen` and `eigenvalues`: check the input, pick a method, put the answer in standard form."""

from importlib import import_module
from typing import Any, NamedTuple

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

_METHODS = {  # the file and the function of each. Only the one that runs is imported
    "auto": ("symmetric_qr", "default_eigenpairs"),
    "qr": ("symmetric_qr", "qr_eigenpairs"),
    "cholesky": ("definite", "cholesky_eigenpairs"),
    "jacobi": ("jacobi", "jacobi_eigenpairs"),
    "power": ("power", "power_eigenpairs"),
    "unshifted-qr": ("unshifted_qr", "unshifted_qr_eigenpairs"),
}


class Eigen(NamedTuple):
    """Eigenvalues, descending, and a unit eigenvector for each in the columns of `vectors`."""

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
    """The eigenvalues and eigenvectors of a symmetric matrix, or the k algebraically largest.

    `method` is "qr", "cholesky", "jacobi", "power" or "unshifted-qr". "auto" is "qr", made quicker
    on large matrices, or "cholesky" for a positive definite one in mixed units. `pivot` ("cyclic"
    or "largest") is for "jacobi", and `start` for "power". `iterations=N` is for "unshifted-qr",
    and gives the diagonal after N steps, whether or not it has settled.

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
def eigenvalues(A: Rows, **options: Any) -> Steps[Vector]:
    """The eigenvalues alone, which is several times quicker. The options are those of `eigen`."""
    found = yield from _decompose(A, False, **options)
    return converged(Vector.unchecked(found.values), found.failure)


def _decompose(
    A: Rows,
    vectors: bool,
    method: str = "auto",
    k: int | None = None,
    tol: float | None = None,
    max_iter: int | None = None,
    pivot: str = "cyclic",
    start: Floats | None = None,
    iterations: int | None = None,
    random_state: int | None = 0,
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
