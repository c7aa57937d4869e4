"""The one-sided Jacobi SVD: rotate pairs of columns until they are all orthogonal.

Entry (p, q) of AᵀA is the dot product of columns p and q of A. So the rotation J with which
jacobi.py would zero that entry also makes those two columns of AJ orthogonal, and AᵀA need never be
formed. With V the product of the Js, AV has orthogonal columns in the end. Call their lengths S and
their directions U. Then AV = US, which is the SVD, A = USVᵀ. Here A[p] is column p of A.

Cost: 2.5mn² multiplications a sweep, and 5 to 12 sweeps. Convergence is quadratic in the end. A
column's rounding errors go with its own length, so columns in very different units lose nothing.
See Demmel and Veselić, "Jacobi's method is more accurate than QR" (1992).

>>> [round(s * s, 10) for s in singular_values([[3, 0], [4, 5]])]
[45.0, 5.0]
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import hypot, sqrt

from ..kernels.outlines import at_most, float_rows, run
from ..kernels.rotations import from_tangent, jacobi_tangent, rotate_by_tiny_angle, rotate_rows
from ..kernels.vectors import EPSILON, TINY, Lists, cosine, transpose
from .jacobi import Move

Pair = tuple[int, int, float]  # columns p and q, and the cosine of the angle between them


def one_sided_jacobi(
    A: Lists, lengths: list[float], V: Lists, pairs: Iterable[Pair]
) -> Iterator[Move]:
    """Make each pair of A's columns orthogonal. Their lengths and the vectors V, if any, follow."""
    for p, q, overlap in pairs:
        # The 2 × 2 block of AᵀA, divided by the product of the two lengths, has `ratio` and
        # 1/`ratio` on its diagonal and the cosine off it. Dividing does not change the angle.
        ratio = lengths[p] / lengths[q]
        if TINY < ratio < 1 / TINY:
            c, s = from_tangent(jacobi_tangent(ratio, overlap, 1 / ratio))
            rotate_rows(A[p], A[q], c, s)
        else:  # The lengths differ by 290 powers of ten. A first reading can pass over this case.
            c, s = 1.0, 0.0
            rotate_by_tiny_angle(A[p], A[q], overlap)
        lengths[p], lengths[q] = hypot(*A[p]), hypot(*A[q])
        if V:
            rotate_rows(V[p], V[q], c, s)
        yield p, q, c, s, overlap


def oblique_pairs(A: Lists, lengths: list[float], tol: float) -> Iterator[Pair]:
    """The pairs that are not orthogonal, sweep after sweep, until a sweep finds none."""
    finished = False
    while not finished:
        finished = True
        for p, q in combinations(range(len(A)), 2):
            overlap = cosine(A[p], A[q], lengths[p], lengths[q])
            if abs(overlap) > tol:
                finished = False
                yield p, q, overlap


def singular_values(A: Lists) -> list[float]:
    """Outline: the singular values of a tall matrix, descending."""
    columns = transpose(float_rows(A))
    lengths = [hypot(*column) for column in columns]
    tol = sqrt(len(A)) * EPSILON  # about the rounding error of a computed cosine
    pairs = at_most(30 * len(columns) ** 2, oblique_pairs(columns, lengths, tol))
    run(one_sided_jacobi(columns, lengths, [], pairs))
    return sorted(lengths, reverse=True)
