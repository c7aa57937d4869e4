"""The implicitly shifted QR algorithm, for a symmetric tridiagonal matrix T.

Factoring T − μI = QR and forming RQ + μI keeps the eigenvalues, and shrinks the last off-diagonal
entry fast if μ is near one of them. The same result comes without forming Q or R: make the first
rotation of that factorisation, then chase the bulge that it raises down and off the matrix.

Cost: about two sweeps of up to n rotations for each eigenvalue, and 4n multiplications more a
rotation for the eigenvectors. With Wilkinson's shift it always converges, usually cubically. Errors
are small beside the largest eigenvalue, so much smaller ones may have few correct digits.

Notation: d is the diagonal of T, and e[k] joins d[k] to d[k + 1].
"""

from math import hypot, sqrt

from ..core.band import SWEEPS_PER_VALUE, Band, sweep_until_diagonal
from ..core.checks import stopping_rule
from ..core.kernels import EPSILON
from ..core.pictures import cross
from ..core.rotations import Accumulator, Rotation, givens, jacobi_tangent
from ..core.steps import Recorder, Step, Steps, Watch

VANISHING = 1e-120  # beside an entry this much smaller than T, the bulge could underflow


def tridiagonal_qr(
    T: Band, basis: Accumulator | None, tol: float | None, max_iter: int | None, watch: Watch
) -> Steps[list[float]]:
    """T's eigenvalues, in no order. T is overwritten, and the basis is rotated along with it."""
    d, e, _ = T
    tol, max_iter = stopping_rule(tol, max_iter, EPSILON, SWEEPS_PER_VALUE * len(d))
    size = hypot(*d, *e, *e)

    def find_negligible(lo: int, hi: int) -> int | None:
        for k in range(hi - 1, lo - 1, -1):
            entry = abs(e[k])
            # The first test only saves taking the roots.
            if entry <= nearly and entry <= tol * sqrt(abs(d[k])) * sqrt(abs(d[k + 1])) + floor:
                return k
        return None

    floor = VANISHING * size
    nearly = tol * size + floor
    return sweep_until_diagonal(
        T, lambda lo, hi: sweep(T, lo, hi, basis, watch), find_negligible, max_iter, watch
    )


def sweep(T: Band, lo: int, hi: int, basis: Accumulator | None, watch: Watch) -> Steps[None]:
    """One QR step on rows `lo` to `hi`."""
    d, e, _ = T
    shift = wilkinson_shift(d[hi - 1], e[hi - 1], d[hi])
    if watch:
        yield T.shift_step(watch, hi, shift, "the last 2 × 2 block's eigenvalue nearer its corner")
    x, bulge = d[lo] - shift, e[lo]  # the first column of T − μI
    for k in range(lo, hi):
        c, s, r = givens(x, bulge)
        if k > lo:
            e[k - 1] = r
        # Rotating both sides of a 2 × 2 block moves s·w from one diagonal entry to the other.
        w = s * (d[k + 1] - d[k]) + 2.0 * c * e[k]
        d[k] += s * w
        d[k + 1] -= s * w
        e[k] = x = c * w - e[k]
        if k + 1 < hi:
            bulge = s * e[k + 1]
            e[k + 1] *= c
        if basis:
            basis.rotate(k, k + 1, c, s)
        if watch:
            yield _rotation_step(watch, T, lo, k, hi, Rotation(c, s), bulge)


def wilkinson_shift(a: float, b: float, c: float) -> float:
    """The eigenvalue of [[a, b], [b, c]] that is nearer to c.

    >>> wilkinson_shift(4.0, 2.0, 1.0)
    0.0
    """
    return c - jacobi_tangent(a, b, c) * b


def _rotation_step(
    watch: Recorder, T: Band, lo: int, k: int, hi: int, rotation: Rotation, bulge: float
) -> Step:
    extra = {(k + 2, k): bulge} if k + 1 < hi else {}
    aim = f"to zero the bulge at {watch.entry(k + 1, k - 1)}" if k > lo else "as QR of T − μI would"
    result = f"raises a bulge of {watch.number(bulge)} at {watch.entry(k + 2, k)}"
    sentence = (
        f"Rotate rows and columns {k + 1} and {k + 2} by {rotation} {aim}, "
        f"which {result if extra else 'ends the sweep'}."
    )
    changed = cross([k, k + 1], range(max(lo, k - 1), min(hi, k + 2) + 1))
    return T.step(watch, "rotation", sentence, changed, extra)
