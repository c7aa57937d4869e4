"""Householder reduction of a tall matrix to two diagonals: A = UBVᵀ.

B is zero except on its diagonal and just above it. U and V have orthonormal columns, so B has the
singular values of A. triangularize.py explains reflections.

Reflections take turns. One from the left clears the first column below the diagonal. One from the
right clears the first row after its second entry. It must leave that second entry, because to clear
it too would mix the first column with the others, and fill that column in again. Each finished
column and row is removed from the `Block`, and the work repeats on what is left.

Cost: 2mn² − 2n³/3 multiply-adds. It cannot fail. See Trefethen and Bau, lecture 31.

>>> d, e = [], []
>>> reflections = list(bidiagonalize(Block([[3.0, 4.0], [0.0, 5.0]]), d, e))
>>> [round(x, 12) for x in d], [round(x, 12) for x in e]
([-5.0, 3.0], [-4.0])
"""

from collections.abc import Iterator

from ..kernels.blocks import Block
from ..kernels.reflections import Reflection, householder


def bidiagonalize(A: Block, d: list[float], e: list[float]) -> Iterator[Reflection]:
    """Move B's diagonal into d, and the one above into e. Yield the factors of U and V by turns."""
    while A.width:
        H, beta = householder(A.pop_column())  # H takes the column to (β, 0, …, 0)
        A.reflect_columns(H)
        d.append(beta)
        yield H
        if A.width:
            H, beta = householder(A.pop_row())
            A.reflect_rows(H)
            e.append(beta)
            yield H
