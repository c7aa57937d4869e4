"""The Golub–Kahan SVD: reduce A to a bidiagonal B by reflections, and B to a diagonal by rotations.

B has d on its diagonal, e[k] to the right of d[k], and zeros elsewhere. Its singular values are the
square roots of the eigenvalues of the tridiagonal matrix BᵀB, so shifted QR steps on BᵀB would find
them: read tridiagonal_qr.py first. But forming BᵀB would lose every singular value below 1e-8 of
the largest. So a sweep makes the QR step on B itself.

It starts with the rotation that the QR step would start with, applied to two columns of B. That
makes one entry outside the two diagonals nonzero (the bulge, +). Rotating rows and columns by turns
moves the bulge down, until it leaves the matrix:

    d e .   columns   d e .    rows    d e +   columns   d e .    rows    d e .
    . d e    0, 1     + d e    0, 1    . d e    1, 2     . d e    1, 2    . d e
    . . d     -->     . . d    -->     . . d     -->     . + d    -->     . . d

The implicit Q theorem says why this is the QR step. If Q is orthogonal, and QᵀMQ is tridiagonal
with no zero next to its diagonal, then the first column of Q fixes the others, up to their signs.
Take M = BᵀB. Rotations of rows do not change M. The rotations of columns make a Q that keeps M
tridiagonal, and whose first column is that of the QR step, because only the first rotation touches
column 0. So the two Qs are the same, and the last e shrinks as quickly as it does in a QR step.

Cost: 2mn² − 2n³/3 multiply-adds for B, then about two sweeps for each value. Convergence is usually
cubic. Errors are small compared with the largest value, so tiny values may have few correct digits.
See Trefethen and Bau, Numerical Linear Algebra, lecture 31.

>>> U, S, Vt = svd([[3, 2, 2], [2, 3, -2]])
>>> [round(s, 6) for s in S]
[5.0, 3.0]
>>> [round(entry, 4) for entry in Vt[1]]
[0.2357, -0.2357, 0.9428]
"""

from collections.abc import Iterable, Iterator
from math import copysign, hypot

from ..kernels.blocks import Block
from ..kernels.outlines import at_most, float_rows, run, sorted_triplets
from ..kernels.reflections import reflected
from ..kernels.rotations import givens, rotate_rows
from ..kernels.vectors import EPSILON, Lists, transpose, unit_vectors
from .bidiagonalize import bidiagonalize
from .deflation import Move, Span
from .demmel_kahan import bidiagonal_blocks, has_tiny_values, zero_shift_sweep


def golub_kahan(
    d: list[float], e: list[float], U: Lists, V: Lists, blocks: Iterable[Span]
) -> Iterator[Move]:
    """Sweep B until it is diagonal. U and V are lists of columns, and UBVᵀ never changes.

    An e that is negligible compared with the d next to it is set to 0, which splits B. After each
    sweep, `blocks` gives the first and last rows of the lowest piece that is not yet diagonal.
    """
    for lo, hi in blocks:
        # The rounding errors of a shifted sweep would swamp a tiny singular value, so a block that
        # has one is swept with no shift. A first reading can pass over that case.
        sweep = zero_shift_sweep if has_tiny_values(d, e, lo, hi) else shifted_sweep
        yield from sweep(d, e, U, V, lo, hi)


def shifted_sweep(
    d: list[float], e: list[float], U: Lists, V: Lists, lo: int, hi: int
) -> Iterator[Move]:
    """Each rotation takes a pair (x, y) to (cx + sy, cy − sx). No d in the block may be zero."""
    # The last e shrinks quickly if the shift σ is near a singular value. The 2 × 2 corner gives two
    # estimates. The smaller one suits the bottom of B, where QR steps gather the small values.
    sigma = smaller_singular_value(d[hi - 1], e[hi - 1], d[hi])
    yield "shift", lo, hi, sigma
    # With d = d[lo] and e = e[lo], the first column of BᵀB − σ²I is (d² − σ², de, 0, …). Only its
    # direction matters, so divide it by d. Then nothing is squared, and so nothing overflows.
    x, bulge = (abs(d[lo]) - sigma) * (copysign(1, d[lo]) + sigma / d[lo]), e[lo]
    for k in range(lo, hi):
        c, s, r = givens(x, bulge)  # rotate columns k and k + 1, taking (x, bulge) to (r, 0)
        if k > lo:
            e[k - 1] = r
        d[k], e[k] = c * d[k] + s * e[k], c * e[k] - s * d[k]
        bulge, d[k + 1] = s * d[k + 1], c * d[k + 1]  # the bulge is now below d[k]
        if V:
            rotate_rows(V[k], V[k + 1], c, s)  # two lists, which are columns of V
        yield "columns", k, c, s, bulge

        c, s, d[k] = givens(d[k], bulge)  # rotate rows k and k + 1
        e[k], d[k + 1] = c * e[k] + s * d[k + 1], c * d[k + 1] - s * e[k]
        if k + 1 < hi:
            x, bulge, e[k + 1] = e[k], s * e[k + 1], c * e[k + 1]  # and now to the right of e[k]
        if U:
            rotate_rows(U[k], U[k + 1], c, s)
        yield "rows", k, c, s, bulge


def smaller_singular_value(a: float, b: float, c: float) -> float:
    """The smaller singular value of [[a, b], [0, c]].

    The product σ₁σ₂ is |ac|, the size of the determinant, and σ₁² + σ₂² is a² + b² + c².
    """
    a, c = abs(a), abs(c)
    larger = (hypot(a + c, b) + hypot(a - c, b)) / 2  # since (σ₁ ± σ₂)² = (a ± c)² + b²
    return a / larger * c


def svd(A: Lists) -> tuple[Lists, list[float], Lists]:
    """Outline: U, S and Vt, with A = U·diag(S)·Vt and S descending."""
    A = float_rows(A)
    wide = len(A) < len(A[0])
    columns = A if wide else transpose(A)  # a wide matrix is done as Aᵀ = VSUᵀ
    m, n = len(columns[0]), len(columns)
    d: list[float] = []
    e: list[float] = []
    # Fill d and e. By turns, a reflection clears what is below d[k], and what is right of e[k].
    reflections = list(bidiagonalize(Block(columns), d, e))
    U = reflected(reflections[0::2], unit_vectors(n, m))  # the first n columns of H₀H₂H₄⋯
    V = reflected(reflections[1::2], unit_vectors(n, n))
    run(golub_kahan(d, e, U, V, at_most(30 * n, bidiagonal_blocks(d, e, 4 * EPSILON))))
    # A singular value cannot be negative, so a negative d gives its sign to its column of U.
    return sorted_triplets(d, V, U) if wide else sorted_triplets(d, U, V)
