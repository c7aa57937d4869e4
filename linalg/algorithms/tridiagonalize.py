"""Householder reduction of a symmetric matrix to three diagonals: A = QTQᵀ.

T has the eigenvalues of A, and is cheaper to iterate on. triangularize.py explains reflections.

To keep the eigenvalues, a reflection H must be applied on both sides: A ← HAH. If H cleared the
whole first column below the diagonal, then the H on the right would mix that column with the
others, and fill it in again. So H acts only on the rows after the first, and clears the column
below its second entry. The H on the right then leaves the first column alone, and by symmetry it
clears the first row. Remove that row and column, and repeat on the block that is left.

Cost: 2n³/3 multiply-adds. It cannot fail. See Trefethen and Bau, lecture 26.

>>> d, e = [], []
>>> A = Block([[1.0, 3.0, 4.0], [3.0, 2.0, 0.0], [4.0, 0.0, 2.0]])
>>> reflections = list(tridiagonalize(A, d, e))
>>> [round(x, 12) for x in d], [round(abs(x), 12) for x in e]
([1.0, 2.0, 2.0], [5.0, 0.0])
"""

from collections.abc import Iterator

from ..kernels.blocks import Block
from ..kernels.reflections import Reflection, householder


def tridiagonalize(A: Block, d: list[float], e: list[float]) -> Iterator[Reflection]:
    """Move T's diagonal into d, and the one beside it into e. Yield the factors of Q."""
    while A.width > 2:
        corner, *below = A.pop_corner()
        H, beta = householder(below)  # H takes `below` to (β, 0, …, 0)
        A.reflect_both(H)
        d.append(corner)
        e.append(beta)
        yield H
    for j, column in enumerate(A.columns()):  # the last 2 × 2 block is tridiagonal already
        d.append(column[j])
        e.extend(column[j + 1 :])
