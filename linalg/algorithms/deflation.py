"""Deflation: a zero next to the diagonal splits a matrix into two smaller problems.

In a tridiagonal or bidiagonal matrix, e[k] is the only link between the rows up to k and the rows
after k. If e[k] is zero, the two blocks can be solved separately. A block with no such zero is
called unreduced. (The deflation in power.py has the same aim, but works in another way.)

Tridiagonal QR and the Golub–Kahan SVD both sweep a block until it splits, and then do each part.
They differ in how they sweep, and in how small an entry must be to count as zero.

>>> e = [1.0, 1e-20]
>>> next(unreduced_blocks(e, lambda lo, hi: 1 if hi == 2 else None)), e
((0, 1), [1.0, 0.0])
"""

from collections.abc import Callable, Iterator
from typing import Literal

Span = tuple[int, int]  # a block's first and last rows, lo and hi
Move = (
    tuple[Literal["shift"], int, int, float]  # a sweep starts: lo, hi and the shift
    | tuple[Literal["rows", "columns", "both"], int, float, float, float]  # k, c, s and the bulge
)


def unreduced_blocks(
    e: list[float], negligible: Callable[[int, int], int | None]
) -> Iterator[Span]:
    """The block to sweep next, again and again, until every e[k] has been set to zero.

    `negligible(lo, hi)` is the k of an e[k] in that block that counts as zero, or None.
    """
    blocks = [(0, len(e))]
    while blocks:
        lo, hi = blocks.pop()
        if lo < hi:
            while (k := negligible(lo, hi)) is None:
                yield lo, hi
            e[k] = 0.0
            blocks += [(lo, k), (k + 1, hi)]
