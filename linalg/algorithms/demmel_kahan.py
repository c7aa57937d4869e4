"""Demmel and Kahan's care for the small singular values of a bidiagonal matrix B.

This file refines golub_kahan.py, and uses its d and e. Changing the entries of B in their last
digits changes each singular value only in its last digits, however small that value is. Two rules
keep that accuracy:

1. Set an e to zero only if it is negligible compared with the smallest singular value of the rows
   above it.
2. If a block has a singular value far below its largest, sweep it with no shift. Subtracting a
   shift makes rounding errors of the size of the large entries, which would swamp that value.

Cost: as for a shifted sweep. Convergence is only linear, but quick when the values are far apart.
See their "Accurate singular values of bidiagonal matrices" (1990).

>>> d, e = [1.0, 1e-20], [1.0]
>>> moves = list(zero_shift_sweep(d, e, [], [], 0, 1))
>>> [f"{x:.6g}" for x in d]
['1.41421', '7.07107e-21']
"""

from collections.abc import Iterator

from ..kernels.rotations import givens, rotate_rows
from ..kernels.vectors import UNDERFLOW, Lists
from .deflation import Move, Span, unreduced_blocks


def least_values(d: list[float], e: list[float], lo: int, hi: int) -> Iterator[float]:
    """Cheap estimates of the smallest singular value: a number μ for each row.

    1/μ is the sum of the sizes of the entries in one column of B⁻¹. The largest singular value of
    B⁻¹ is 1 over the smallest of B, so the least μ is within a factor √n of that smallest value.
    """
    mu = abs(d[lo])
    yield mu
    for k in range(lo, hi):
        mu = abs(d[k + 1]) * (mu / (mu + abs(e[k])))
        yield mu


def bidiagonal_blocks(d: list[float], e: list[float], tol: float) -> Iterator[Span]:
    """The blocks to sweep. An entry is negligible if no value moves by over `tol` of itself."""

    def negligible(lo: int, hi: int) -> int | None:
        if abs(e[hi - 1]) <= tol * abs(d[hi]):
            return hi - 1
        for k, mu in zip(range(lo, hi), least_values(d, e, lo, hi)):
            if abs(e[k]) <= tol * mu + UNDERFLOW:
                return k
        return None

    return unreduced_blocks(e, negligible)


def has_tiny_values(d: list[float], e: list[float], lo: int, hi: int) -> bool:
    """Whether a shift could cost the least value more than three digits."""
    return max(map(abs, d[lo : hi + 1] + e[lo:hi])) >= 1000 * min(least_values(d, e, lo, hi))


def zero_shift_sweep(
    d: list[float], e: list[float], U: Lists, V: Lists, lo: int, hi: int
) -> Iterator[Move]:
    """A Golub–Kahan sweep with a shift of zero, arranged so that nothing is subtracted.

    With no shift, each rotation of columns zeroes e[k] as well as the bulge. The rotation of rows
    that follows then only splits row k + 1 in two, in the proportions `row_s` and `row_c`, and that
    is put off until the next turn. A zero on the diagonal is carried to the bottom in one sweep.
    """
    yield "shift", lo, hi, 0.0
    row_c, row_s = 1.0, 0.0
    for k in range(lo, hi):
        c, s, r = givens(d[k], e[k])
        if k > lo:
            e[k - 1] = row_s * r
        d[k], e[k] = row_c * r, 0.0
        bulge, d[k + 1] = s * d[k + 1], c * d[k + 1]
        if V:
            rotate_rows(V[k], V[k + 1], c, s)
        yield "columns", k, c, s, bulge

        row_c, row_s, d[k] = givens(d[k], bulge)
        if U:
            rotate_rows(U[k], U[k + 1], row_c, row_s)
        yield "rows", k, row_c, row_s, 0.0
    e[hi - 1], d[hi] = row_s * d[hi], row_c * d[hi]
