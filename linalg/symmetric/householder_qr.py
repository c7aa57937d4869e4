"""The main route to eigenvalues: reduce A to a tridiagonal T = QᵀAQ, and sweep T to a diagonal.

A and T have the same eigenvalues, and T's eigenvector z gives A's eigenvector Qz.

Cost: 2n³/3 multiply-adds for the values. The vectors add about 4n³ by rotations, or n³ by inverse
iteration.
"""

from collections.abc import Sequence
from math import sqrt

from ..core.band import Band
from ..core.kernels import Floats
from ..core.ordering import descending_order, unsorted
from ..core.reflections import product_columns, reflect_back
from ..core.rotations import Accumulator
from ..core.scaling import frobenius
from ..core.steps import Recorder, Step, Steps, Watch, followed_by
from .inverse_iteration import WORTHWHILE_ORDER, eigenvectors, vectors_step
from .pairs import Pairs, Request, largest_pairs
from .tridiagonal_qr import tridiagonal_qr
from .tridiagonalize import tridiagonalize

GRADED = 100  # rows whose sizes span more than this factor are worth sorting


def householder_qr(A: Sequence[Floats], request: Request, watch: Watch) -> Steps[Pairs]:
    n = len(A)
    T, reflections = yield from tridiagonalize(A, watch)
    Q = product_columns(reflections, n, n) if request.vectors else []
    return (yield from _diagonalize(T, Q, request, watch))


def _diagonalize(T: Band, Q: list[list[float]], request: Request, watch: Watch) -> Steps[Pairs]:
    """The eigenpairs of QTQᵀ, given the columns of Q or none. Both are overwritten."""
    sweeps = tridiagonal_qr(T, Accumulator(Q) if Q else None, request.tol, request.max_iter, watch)
    return followed_by(sweeps, lambda diagonal: largest_pairs(diagonal, Q, request.k))


def by_inverse_iteration(A: Sequence[Floats], request: Request, watch: Watch) -> Steps[Pairs]:
    """The same values, with a quicker way to the vectors of a larger matrix."""
    n = len(A)
    T, reflections = yield from tridiagonalize(A, watch)
    values, _ = yield from _diagonalize(T.copy(), [], request._replace(k=n), watch)
    found = eigenvectors(T, values, request.k)
    if found is None:
        return (yield from _diagonalize(T, product_columns(reflections, n, n), request, None))
    if watch:
        yield vectors_step(found)
    return Pairs(values[: request.k], reflect_back(reflections, found, n))


def best_route(A: Sequence[Floats], request: Request, watch: Watch) -> Steps[Pairs]:
    """What "auto" does. With large entries first, small eigenvalues usually keep their digits."""
    quicker = request.vectors and len(A) >= WORTHWHILE_ORDER
    solver = by_inverse_iteration if quicker else householder_qr
    sizes = [max(map(abs, row)) for row in A]
    order = descending_order(sizes)
    if max(sizes) <= GRADED * min(sizes) or order == sorted(order):
        return (yield from solver(A, request, watch))
    rows = [[row[j] for j in order] for row in map(list, map(A.__getitem__, order))]
    if watch:
        yield _sort_step(watch, rows)

    def undo(pairs: Pairs) -> Pairs:
        return Pairs(pairs.values, unsorted(pairs.vectors, order))

    return (yield from followed_by(solver(rows, request, watch), undo))


def _sort_step(watch: Recorder, rows: Sequence[Floats]) -> Step:
    sentence = "Sort the rows and columns by size, so that small ones keep their digits."
    everything = [(range(len(rows)), range(len(rows)))]
    outside_band = sqrt(2) * frobenius(row[i + 2 :] for i, row in enumerate(rows))
    return watch.step("tridiagonalise", "sort", sentence, lambda: rows, everything, outside_band)
