"""`eigen` and `eigenvalues`: check the input, pick a method, put the answer in standard form."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core.checks import one_of, symmetric_matrix, whole_number
from ..core.errors import InputError
from ..core.kernels import Floats
from ..core.matrix import Matrix, Rows
from ..core.reflections import product_columns, reflect_back
from ..core.rotations import Accumulator
from ..core.scaling import in_safe_range, rescaled
from ..core.signs import oriented
from ..core.steps import Recorder, Steps, Watch, followed_by, nested, watchable
from ..core.vector import Vector
from .inverse_iteration import WORTHWHILE_ORDER, eigenvectors, vectors_step
from .jacobi import jacobi
from .pairs import Pairs, largest_pairs
from .power import power_with_deflation
from .tridiagonal_qr import tridiagonal_qr
from .tridiagonalize import tridiagonalize

METHODS = ("auto", "qr", "jacobi", "power")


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

    `method` is "qr", "jacobi" or "power". "auto" is "qr", with a quicker way to the vectors of a
    larger matrix. `pivot` ("cyclic" or "largest") is for "jacobi", and `start` is for "power".

    >>> values, vectors = eigen([[2.5, 2], [2, 2.5]])
    >>> [round(value, 12) for value in values]
    [4.5, 0.5]
    >>> print(vectors)
    [0.707107   0.707107]
    [0.707107  -0.707107]
    """
    one_of("method", method, METHODS)
    if pivot != "cyclic" and method != "jacobi":
        raise InputError("pivot is an option of Jacobi's method: add method='jacobi'")
    if start is not None and method != "power":
        raise InputError("start is an option of power iteration: add method='power'")
    rows, scale = in_safe_range(symmetric_matrix(A))
    k = len(rows) if k is None else whole_number("k", k, 1, len(rows))
    watch = watch and Recorder(scale)
    if method == "power":
        units = Recorder(scale)
        solver = power_with_deflation(rows, k, start, tol, max_iter, random_state, units, watch)
    elif method == "jacobi":
        solver = jacobi(rows, k, _vectors, pivot, tol, max_iter, watch)
    else:
        shortcut = method == "auto" and len(rows) >= WORTHWHILE_ORDER
        solver = _by_qr(rows, k, _vectors, shortcut, tol, max_iter, watch)

    def finish(pairs: Pairs) -> Eigen:
        columns = map(oriented, pairs.vectors)
        return Eigen(
            Vector.unchecked(rescaled(pairs.values, scale)), Matrix.unchecked(zip(*columns))
        )

    return (yield from followed_by(solver, finish))


@watchable
def eigenvalues(A: Rows, *, watch: Watch = None, **options: Any) -> Steps[Vector]:
    """The eigenvalues alone, which is several times quicker. The options are those of `eigen`."""
    solver = nested(eigen, A, watch=watch, _vectors=False, **options)
    return (yield from followed_by(solver, lambda result: result.values))


def _by_qr(
    A: Sequence[Floats],
    k: int,
    vectors: bool,
    shortcut: bool,
    tol: float | None,
    max_iter: int | None,
    watch: Watch,
) -> Steps[Pairs]:
    """Reduce A to a tridiagonal T = QᵀAQ, whose eigenvector z gives A's eigenvector Qz."""
    n = len(A)
    T, reflections = yield from tridiagonalize(A, watch)
    if shortcut or not vectors:
        sweeps = tridiagonal_qr(T.copy(), None, tol, max_iter, watch)
        values, _ = yield from followed_by(sweeps, lambda d: largest_pairs(d, [], n))
        if not vectors:
            return Pairs(values[:k], [])
        if found := eigenvectors(T, values, k):
            if watch:
                yield vectors_step(found)
            return Pairs(values[:k], reflect_back(reflections, found, n))
        watch = None  # the sweeps below repeat those already shown
    basis = Accumulator(product_columns(reflections, n, n))
    sweeps = tridiagonal_qr(T, basis, tol, max_iter, watch)
    return (yield from followed_by(sweeps, lambda d: largest_pairs(d, basis.vectors, k)))
