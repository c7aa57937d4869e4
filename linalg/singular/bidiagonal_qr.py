"""The implicitly shifted QR algorithm, for the singular values of an upper bidiagonal matrix B.

A sweep has the effect of a QR step on BᵀB, without ever forming it. The shift sets the first
rotation of two columns, which raises a bulge below the diagonal. Rotating rows and columns by turns
then chases the bulge down and off the matrix.

Cost: about two sweeps of up to 2n rotations for each value. Convergence is usually cubic. A shift
would swamp values far smaller than the largest, so a block that has any is swept without one, in
Demmel and Kahan's way. Every value of B then keeps its relative accuracy.

Notation: d is the diagonal of B, and e[k] is to the right of d[k].
"""

from math import copysign, hypot

from ..core.band import SWEEPS_PER_VALUE, Band, sweep_until_diagonal
from ..core.checks import stopping_rule
from ..core.kernels import EPSILON, TINY
from ..core.pictures import Entries
from ..core.rotations import Accumulator, Rotation, givens
from ..core.steps import Recorder, Step, Steps, Watch

TOL = 4 * EPSILON  # any finer, and a rounded shift could not tell two close values apart
SHIFT_RANGE = 1000  # a shift may cost a value this many times smaller as many roundings

Basis = Accumulator | None


def bidiagonal_qr(
    B: Band, U: Basis, V: Basis, tol: float | None, max_iter: int | None, watch: Watch
) -> Steps[list[float]]:
    """B's singular values, in no order and of either sign. U and V are rotated along with B."""
    d, e, _ = B
    tol, max_iter = stopping_rule(tol, max_iter, TOL, SWEEPS_PER_VALUE * len(d))
    smallest = 0.0  # an estimate of the least singular value of the block last searched

    def find_negligible(lo: int, hi: int) -> int | None:
        """An entry whose loss changes no singular value by more than `tol`, relatively."""
        nonlocal smallest
        if abs(e[hi - 1]) <= tol * abs(d[hi]):
            return hi - 1
        smallest = mu = abs(d[lo])
        for k in range(lo, hi):
            link = abs(e[k])
            if link <= tol * mu + TINY * EPSILON:
                return k
            mu = abs(d[k + 1]) * (mu / (mu + link))
            if mu < smallest:
                smallest = mu
        return None

    def sweep(lo: int, hi: int) -> Steps[None]:
        largest = max(map(abs, d[lo : hi + 1] + e[lo:hi]))
        chosen = shifted_sweep if largest < SHIFT_RANGE * smallest else zero_shift_sweep
        return chosen(B, lo, hi, U, V, watch)

    return sweep_until_diagonal(B, sweep, find_negligible, max_iter, watch)


def shifted_sweep(B: Band, lo: int, hi: int, U: Basis, V: Basis, watch: Watch) -> Steps[None]:
    """Golub and Kahan's step, on rows `lo` to `hi`."""
    d, e, _ = B
    shift = smaller_singular_value(d[hi - 1], e[hi - 1], d[hi])
    if watch:
        yield B.shift_step(watch, hi, shift, "the last 2 × 2 block's smaller singular value")
    # The first column of BᵀB − σ²I, divided by d[lo] so that nothing is squared.
    x, bulge = (abs(d[lo]) - shift) * (copysign(1, d[lo]) + shift / d[lo]), e[lo]
    for k in range(lo, hi):
        c, s, r = givens(x, bulge)  # columns k and k + 1
        if k > lo:
            e[k - 1] = r
        d[k], e[k] = c * d[k] + s * e[k], c * e[k] - s * d[k]
        bulge, d[k + 1] = s * d[k + 1], c * d[k + 1]
        if V:
            V.rotate(k, k + 1, c, s)
        if watch:
            yield _columns_step(watch, B, lo, k, Rotation(c, s), {(k + 1, k): bulge})

        c, s, d[k] = givens(d[k], bulge)  # rows k and k + 1
        e[k], d[k + 1] = c * e[k] + s * d[k + 1], c * d[k + 1] - s * e[k]
        if k + 1 < hi:
            x, bulge, e[k + 1] = e[k], s * e[k + 1], c * e[k + 1]
        if U:
            U.rotate(k, k + 1, c, s)
        if watch:
            yield _rows_step(watch, B, k, Rotation(c, s), {(k, k + 2): bulge} if k + 1 < hi else {})


def zero_shift_sweep(B: Band, lo: int, hi: int, U: Basis, V: Basis, watch: Watch) -> Steps[None]:
    """The same step with a shift of zero, arranged so that nothing is subtracted.

    With no shift, each rotation of columns zeroes e[k] as well as the bulge. The rotation of rows
    that follows then only splits row k + 1 in two, in the proportions `row_s` and `row_c`, and that
    is put off until the next turn. A zero on the diagonal is carried to the bottom in one sweep.
    """
    d, e, _ = B
    if watch:
        yield B.shift_step(watch, hi, 0.0, "since any other would swamp the small values")
    row_c, row_s = 1.0, 0.0
    for k in range(lo, hi):
        c, s, r = givens(d[k], e[k])  # columns k and k + 1
        if k > lo:
            e[k - 1] = row_s * r
        d[k], e[k] = row_c * r, 0.0
        bulge, d[k + 1] = s * d[k + 1], c * d[k + 1]
        if V:
            V.rotate(k, k + 1, c, s)
        if watch:
            yield _columns_step(watch, B, lo, k, Rotation(c, s), {(k + 1, k): bulge})

        row_c, row_s, d[k] = givens(d[k], bulge)  # rows k and k + 1
        if U:
            U.rotate(k, k + 1, row_c, row_s)
        if watch:
            yield _split_row_step(watch, B, k, hi, Rotation(row_c, row_s))
    e[hi - 1], d[hi] = row_s * d[hi], row_c * d[hi]


def smaller_singular_value(a: float, b: float, c: float) -> float:
    """That of [[a, b], [0, c]]. The product of the two is |ac|.

    >>> smaller_singular_value(2.0, 3.0, 2.0)
    1.0
    """
    a, c = abs(a), abs(c)
    larger = (hypot(a + c, b) + hypot(a - c, b)) / 2
    return a / larger * c


def _columns_step(
    watch: Recorder, B: Band, lo: int, k: int, rotation: Rotation, extra: Entries
) -> Step:
    aim = f"to zero the bulge at {watch.entry(k - 1, k + 1)}" if k > lo else "to start the sweep"
    sentence = (
        f"Rotate {watch.column}s {k + 1} and {k + 2} by {rotation} {aim}, which raises a bulge of "
        f"{watch.number(extra[k + 1, k])} at {watch.entry(k + 1, k)}."
    )
    changed = [(range(max(lo, k - 1), k + 2), [k, k + 1])]
    return B.step(watch, "rotation", sentence, changed, extra)


def _rows_step(watch: Recorder, B: Band, k: int, rotation: Rotation, extra: Entries) -> Step:
    bulge = extra.get((k, k + 2))
    result = f"raises a bulge of {watch.number(bulge or 0)} at {watch.entry(k, k + 2)}"
    sentence = (
        f"Rotate {watch.row}s {k + 1} and {k + 2} by {rotation} to zero the bulge at "
        f"{watch.entry(k + 1, k)}, which {'ends the sweep' if bulge is None else result}."
    )
    changed = [([k, k + 1], range(k, k + 2 if bulge is None else k + 3))]
    return B.step(watch, "rotation", sentence, changed, extra)


def _split_row_step(watch: Recorder, B: Band, k: int, hi: int, rotation: Rotation) -> Step:
    """Show a rotation of rows that `zero_shift_sweep` has put off as if it had been made."""
    row = {k + 1: B.diagonal[k + 1]} | ({k + 2: B.above[k + 1]} if k + 1 < hi else {})
    shares = [(k, rotation.s), (k + 1, rotation.c)]
    extra = {(i, j): share * entry for i, share in shares for j, entry in row.items()}
    return _rows_step(watch, B, k, rotation, extra)
