"""`eigen` and `eigenvalues`: check the input, pick a method, put the answer in standard form."""

from typing import Any, NamedTuple

from ..core.checks import one_of, symmetric_matrix, whole_number
from ..core.errors import InputError
from ..core.kernels import Floats
from ..core.matrix import Matrix, Rows
from ..core.scaling import in_safe_range, rescaled
from ..core.signs import oriented
from ..core.steps import Recorder, Steps, Watch, followed_by, nested, watchable
from ..core.vector import Vector
from .deflation import power_with_deflation
from .householder_qr import best_route, householder_qr
from .jacobi import jacobi
from .pairs import Pairs, Request

METHODS = {
    "auto": best_route,
    "qr": householder_qr,
    "jacobi": jacobi,
    "power": power_with_deflation,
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
    random_state: int | None = 0,
    watch: Watch = None,
    _vectors: bool = True,
) -> Steps[Eigen]:
    """The eigenvalues and eigenvectors of a symmetric matrix, or the k algebraically largest.

    `method` is "qr", "jacobi" or "power". "auto" is "qr", made quicker on large matrices and more
    accurate on graded ones. `pivot` ("cyclic" or "largest") is for "jacobi", `start` for "power".

    >>> values, vectors = eigen([[2.5, 2], [2, 2.5]])
    >>> [round(value, 12) for value in values]
    [4.5, 0.5]
    >>> print(vectors)
    [0.707107   0.707107]
    [0.707107  -0.707107]
    """
    solver = METHODS[one_of("method", method, METHODS)]
    if pivot != "cyclic" and method != "jacobi":
        raise InputError("pivot is an option of Jacobi's method: add method='jacobi'")
    if start is not None and method != "power":
        raise InputError("start is an option of power iteration: add method='power'")
    rows, scale = in_safe_range(symmetric_matrix(A))
    k = len(rows) if k is None else whole_number("k", k, 1, len(rows))
    request = Request(k, _vectors, tol, max_iter, pivot, start, random_state)

    def finish(pairs: Pairs) -> Eigen:
        columns = map(oriented, pairs.vectors)
        return Eigen(
            Vector.unchecked(rescaled(pairs.values, scale)), Matrix.unchecked(zip(*columns))
        )

    return (yield from followed_by(solver(rows, request, watch and Recorder(scale)), finish))


@watchable
def eigenvalues(A: Rows, *, watch: Watch = None, **options: Any) -> Steps[Vector]:
    """The eigenvalues alone, which is several times quicker. The options are those of `eigen`."""
    solver = nested(eigen, A, watch=watch, _vectors=False, **options)
    return (yield from followed_by(solver, lambda result: result.values))
