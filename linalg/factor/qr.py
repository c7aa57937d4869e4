"""Householder QR: A = QR, with orthonormal columns in Q and zeros below the diagonal of R.

One reflection clears each column below the diagonal, and Q is their product. With pivoting, the
longest remaining column goes first, so that R's diagonal descends and reveals the rank.

Cost: mn² − n³/3 multiply-adds for R, and as much again for Q. There is no iteration, and Q is
orthogonal to rounding error however nearly dependent the columns are.
"""

from collections.abc import Sequence
from math import hypot, sqrt
from typing import NamedTuple

from ..core.kernels import Floats, swap
from ..core.matrix import Matrix, Rows
from ..core.pictures import with_corner
from ..core.reflections import Reflection, householder, product_columns
from ..core.scaling import frobenius, in_safe_range, rescaled
from ..core.signs import with_sign
from ..core.steps import Recorder, Region, Step, Steps, Watch, drain, watchable
from ..core.trailing import TrailingBlock

STALE = 1e-4  # a length that has shrunk this much by subtraction has lost half its digits


class QR(NamedTuple):
    Q: Matrix
    R: Matrix


class PivotedQR(NamedTuple):
    """Q @ R is A[:, order]."""

    Q: Matrix
    R: Matrix
    order: list[int]


class Triangular(NamedTuple):
    """A QR factorisation with Q still a list of reflections."""

    reflections: list[Reflection]
    R: list[list[float]]
    order: list[int]


@watchable
def qr(A: Rows, *, full_matrices: bool = False, watch: Watch = None) -> Steps[QR]:
    """Q and R, with no negative entry on R's diagonal. Q is square if `full_matrices`.

    >>> print(qr([[3, 1], [4, 2]]).R)
    [5  2.2]
    [0  0.4]
    """
    Q, R, _ = yield from _factor(Matrix(A), False, full_matrices, watch)
    return QR(Q, R)


@watchable
def pivoted_qr(A: Rows, *, full_matrices: bool = False, watch: Watch = None) -> Steps[PivotedQR]:
    """Q, R and an order of the columns such that Q @ R is A[:, order] and R's diagonal descends."""
    return (yield from _factor(Matrix(A), True, full_matrices, watch))


def triangularize(columns: Sequence[Floats], *, pivot: bool, watch: Watch) -> Steps[Triangular]:
    """Reflect the columns until they form a triangle."""
    m, n = len(columns[0]), len(columns)
    block = TrailingBlock(columns)
    lengths = _Lengths(columns) if pivot else None
    done = Triangular([], [], list(range(n)))
    for k in range(min(m, n)):
        if lengths and (j := lengths.swap_longest_to_front()):
            block.swap_to_front(j)
            swap([done.order, *done.R], k, k + j)
            if watch:
                yield _swap_step(watch, done, block, (m, n), k + j)
        H, beta = householder(block.pop_column())
        block.reflect_columns(H)
        rest_of_row = block.pop_row()
        done.reflections.append(H)
        done.R.append([0.0] * k + [beta] + rest_of_row)
        if lengths:
            lengths.remove_row(rest_of_row, block)
        if watch and H.tau:
            yield _reflection_step(watch, done, block, (m, n))
    return done


def triangular_factor(columns: Sequence[Floats]) -> list[list[float]]:
    """The rows of R, up to their signs, without the work of Q."""
    return drain(triangularize(columns, pivot=False, watch=None)).R


def orthonormal_basis(vectors: Sequence[Floats], count: int) -> list[Floats]:
    """`count` orthonormal vectors that begin as Gram–Schmidt would make them from `vectors`.

    Where those are dependent, zero or too few, new directions fill in.
    """
    reflections, R, _ = drain(triangularize(vectors, pivot=False, watch=None))
    Q = product_columns(reflections, count, len(vectors[0]))
    return [with_sign(R[j][j], q) if j < len(R) else q for j, q in enumerate(Q)]


class _Lengths:
    """The lengths of a trailing block's columns, kept up to date without measuring them again."""

    def __init__(self, columns: Sequence[Floats]) -> None:
        self.current = [hypot(*column) for column in columns]
        self.measured = self.current[:]

    def swap_longest_to_front(self) -> int:
        j = self.current.index(max(self.current))
        swap([self.current, self.measured], 0, j)
        return j

    def remove_row(self, row: Floats, block: TrailingBlock) -> None:
        """Allow for the loss of the block's first column and its first row (by Pythagoras)."""
        del self.current[0], self.measured[0]
        for j, (length, entry) in enumerate(zip(self.current, row)):
            if length:
                self.current[j] = length * sqrt(max(0.0, 1 - (entry / length) ** 2))
                if self.current[j] <= STALE * self.measured[j]:
                    self.current[j] = self.measured[j] = hypot(*block.column(j))


def _factor(A: Matrix, pivot: bool, full_matrices: bool, watch: Watch) -> Steps[PivotedQR]:
    m, n = A.shape
    columns, scale = in_safe_range(A.T)
    watch = watch and Recorder(scale)
    reflections, R, order = yield from triangularize(columns, pivot=pivot, watch=watch)
    if full_matrices:
        R += [[0.0] * n] * (m - len(R))
    # A positive diagonal makes the factors unique, and the same as Gram–Schmidt gives by hand.
    signs = [row[i] if i < n else 1.0 for i, row in enumerate(R)]
    Q = Matrix.unchecked(zip(*map(with_sign, signs, product_columns(reflections, len(R), m))))
    rows = [rescaled(row, scale) for row in map(with_sign, signs, R)]
    return PivotedQR(Q, Matrix.unchecked(rows), order)


Shape = tuple[int, int]


def _swap_step(
    watch: Recorder, done: Triangular, block: TrailingBlock, shape: Shape, j: int
) -> Step:
    k = len(done.R)
    sentence = (
        f"Swap {watch.column}s {k + 1} and {j + 1}, to bring forward the longest from "
        f"{watch.row} {k + 1} on, whose length is {watch.number(hypot(*block.column(0)))}."
    )
    return _step(watch, "swap", sentence, done, block, shape, (range(shape[0]), [k, j]))


def _reflection_step(watch: Recorder, done: Triangular, block: TrailingBlock, shape: Shape) -> Step:
    k, (m, n) = len(done.R) - 1, shape
    sentence = (
        f"Reflect {watch.row}s {k + 1} to {m} to zero {watch.column} {k + 1} beyond entry "
        f"{watch.entry(k, k)}, which becomes {watch.number(done.R[k][k])}."
    )
    return _step(watch, "reflection", sentence, done, block, shape, (range(k, m), range(k, n)))


def _step(
    watch: Recorder,
    kind: str,
    sentence: str,
    done: Triangular,
    block: TrailingBlock,
    shape: Shape,
    changed: Region,
) -> Step:
    R, corner = list(map(tuple, done.R)), block.columns()
    below_diagonal = frobenius(column[j + 1 :] for j, column in enumerate(corner))
    picture = with_corner(lambda: R, corner, shape)
    return watch.step("triangularise", kind, sentence, picture, [changed], below_diagonal)
