"""Householder's QR factorisation: A = QR, with orthonormal columns in Q and R upper triangular.

A reflection in the plane at right angles to v is H = I − 2vvᵀ/(vᵀv). It can take a column x to any
vector y of the same length: choose v = x − y. With y = (β, 0, …, 0) and β = ±‖x‖, it clears the
column below its first entry. β gets the opposite sign to that entry, so that x − y cannot cancel.

Reflect all of A in this way. Its first row is then a finished row of R. Remove that row and the
first column, and repeat on the `Block` that is left. Q is the product of the reflections.

With pivoting, the longest remaining column goes first, so that R's diagonal descends and reveals
the rank. A first reading can pass over pivoting, and read `DelayedBlock` as a quicker `Block`.

Cost: mn² − n³/3 multiply-adds for R, and as much again for Q. It cannot fail, and Q is orthogonal
to rounding error however nearly dependent the columns are. See Trefethen and Bau, lecture 10.

>>> [[round(x, 12) for x in q] for q in orthonormal_basis([[3.0, 4.0], [1.0, 2.0]], 2)]
[[0.6, 0.8], [-0.8, 0.6]]
"""

from collections.abc import Iterator, Sequence
from math import hypot, sqrt

from ..kernels.blocks import Block, DelayedBlock
from ..kernels.ordering import with_sign
from ..kernels.reflections import Reflection, householder, product_columns
from ..kernels.vectors import Floats, Lists, swap

# A length that has shrunk by this factor has a square that has shrunk by 1e-8. If subtraction did
# that, half of the 16 digits are lost, and the length must be measured again.
STALE = 1e-4


def triangularize(A: Block, R: Lists) -> Iterator[Reflection]:
    """Move the rows of the triangle into R, and yield the factors of Q."""
    while A.width and (column := A.pop_column()):
        H, beta = householder(column)  # H takes the column to (β, 0, …, 0)
        A.reflect_columns(H)
        R.append([0.0] * len(R) + [beta] + A.pop_row())
        yield H


def pivoted_triangularize(
    A: DelayedBlock, R: Lists, order: list[int]
) -> Iterator[Reflection | int]:
    """The same, with the longest column first each time. A swap yields that column's index."""
    lengths = [hypot(*A.column(j)) for j in range(A.width)]
    measured = lengths[:]
    reflections = triangularize(A, R)
    for k in range(min(A.width, len(A.column(0)))):
        longest = lengths.index(max(lengths[k:]), k)
        if longest > k:
            A.swap_to_front(longest - k)
            swap([lengths, measured, order, *R], k, longest)
            yield longest
        yield next(reflections)
        for j in range(k + 1, len(lengths)):
            if lengths[j]:  # by Pythagoras, allow for the entry that has gone to R
                lengths[j] *= sqrt(max(0.0, 1 - (R[k][j] / lengths[j]) ** 2))
                if lengths[j] <= STALE * measured[j]:
                    lengths[j] = measured[j] = hypot(*A.column(j - k - 1))


def orthonormal_basis(vectors: Sequence[Floats], count: int) -> list[Floats]:
    """Outline: `count` columns of Q, which begin as Gram–Schmidt would make them from `vectors`.

    Where those are dependent, zero or too few, new directions fill in.
    """
    R: Lists = []
    reflections = list(triangularize(DelayedBlock(vectors), R))
    Q = product_columns(reflections, count, len(vectors[0]))
    return [with_sign(R[j][j], q) if j < len(R) else q for j, q in enumerate(Q)]
