"""The QR algorithm with implicit shifts: the eigenvalues of a symmetric tridiagonal matrix T.

T is zero except on its diagonal d and next to it: e[k] is both entry (k, k + 1) and (k + 1, k).

The textbook's step is that of unshifted_qr.py, with a shift μ: factor T − μI = QR, and replace T by
RQ + μI, which is QᵀTQ. If μ is near an eigenvalue, the last e shrinks quickly. Once that e is
negligible, the last d is an eigenvalue, and the work goes on with the rows above it.

The code makes the same step without forming Q or R. It applies the first rotation of that
factorisation to both sides of T, which makes an entry outside the three diagonals nonzero (the
bulge, +). Each further rotation moves the bulge one row down, until it leaves the matrix:

    d e . .   rotate   d e + .   rotate   d e . .   rotate   d e . .
    e d e .    0, 1    e d e .    1, 2    e d e +    2, 3    e d e .
    . e d e    -->     + e d e    -->     . e d e    -->     . e d e
    . . e d            . . e d            . + e d            . . e d

One such pass is a sweep. It equals the textbook's step by the implicit Q theorem: if Q is
orthogonal, and QᵀTQ is tridiagonal with no e equal to zero, then the first column of Q fixes the
others, up to their signs. The first rotation alone sets that column.

Cost: about two sweeps of up to n rotations for each eigenvalue, and 4n multiplications more a
rotation for the eigenvectors. With Wilkinson's shift it always converges, usually cubically. Errors
are small compared with the largest eigenvalue, so tiny ones may have few correct digits.
See Trefethen and Bau, Numerical Linear Algebra, lecture 29.

>>> values, vectors = eigen([[4, 1, 1], [1, 3, 2], [1, 2, 3]])
>>> [round(value, 6) for value in values]
[6.0, 3.0, 1.0]
>>> [round(row[0], 4) for row in vectors]
[0.5774, 0.5774, 0.5774]
"""

from collections.abc import Iterable, Iterator
from math import hypot, sqrt

from ..kernels.blocks import Block
from ..kernels.outlines import at_most, run, sorted_eigenpairs, symmetric_rows
from ..kernels.reflections import reflected
from ..kernels.rotations import givens, jacobi_tangent, rotate_rows
from ..kernels.vectors import EPSILON, Lists, unit_vectors
from .deflation import Move, Span, unreduced_blocks
from .tridiagonalize import tridiagonalize


def tridiagonal_qr(
    d: list[float], e: list[float], V: Lists, blocks: Iterable[Span]
) -> Iterator[Move]:
    """One QR step on each block of rows lo to hi. The vectors V, if any, are rotated with T."""
    for lo, hi in blocks:
        mu = wilkinson_shift(d[hi - 1], e[hi - 1], d[hi])
        yield "shift", lo, hi, mu
        x, bulge = d[lo] - mu, e[lo]  # the first column of T − μI
        for k in range(lo, hi):
            c, s, r = givens(x, bulge)  # it takes (x, bulge) to (r, 0)
            if k > lo:
                e[k - 1] = r
            # Multiply out JᵀTJ in rows and columns k and k + 1, with the J of jacobi.py. Since
            # c² + s² = 1, all three new entries can be written with one number, w.
            w = s * (d[k + 1] - d[k]) + 2.0 * c * e[k]
            d[k] += s * w
            d[k + 1] -= s * w
            e[k] = x = c * w - e[k]
            if k + 1 < hi:
                bulge, e[k + 1] = s * e[k + 1], c * e[k + 1]
            if V:
                rotate_rows(V[k], V[k + 1], c, s)
            yield "both", k, c, s, bulge


def wilkinson_shift(a: float, b: float, c: float) -> float:
    """The eigenvalue of [[a, b], [b, c]] that is nearer to c. One Jacobi rotation finds it."""
    return c - jacobi_tangent(a, b, c) * b


def tridiagonal_blocks(d: list[float], e: list[float], tol: float) -> Iterator[Span]:
    """The blocks to sweep. Each e is compared with the two diagonal entries next to it."""
    floor = 1e-120 * hypot(*d, *e, *e)  # with a smaller e, the bulge could underflow to 0
    ceiling = tol * hypot(*d, *e, *e) + floor  # testing this first only saves taking roots

    def negligible(lo: int, hi: int) -> int | None:
        for k in reversed(range(lo, hi)):
            size = abs(e[k])
            if size <= ceiling and size <= tol * sqrt(abs(d[k])) * sqrt(abs(d[k + 1])) + floor:
                return k
        return None

    return unreduced_blocks(e, negligible)


def eigen(A: Lists) -> tuple[list[float], Lists]:
    """Outline: a symmetric matrix's eigenvalues, descending, and its eigenvectors, in columns."""
    A = symmetric_rows(A)
    n = len(A)
    d: list[float] = []
    e: list[float] = []
    reflections = list(tridiagonalize(Block(A), d, e))  # A = QTQᵀ
    V = reflected(reflections, unit_vectors(n, n))  # the columns of Q
    run(tridiagonal_qr(d, e, V, at_most(30 * n, tridiagonal_blocks(d, e, EPSILON))))
    return sorted_eigenpairs(d, V)
