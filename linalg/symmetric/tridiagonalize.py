"""Householder reduction of a symmetric matrix to three diagonals: A = QTQᵀ.

A reflection that cleared a column right up to the diagonal would be undone when it was applied to
the other side. One that stops an entry short leaves the first row alone, so its zeros survive.

Cost: 2n³/3 multiply-adds.
"""

from collections.abc import Sequence
from math import sqrt

from ..core.band import Band
from ..core.kernels import Floats
from ..core.pictures import band_picture, cross, with_corner
from ..core.reflections import Reflection, householder
from ..core.scaling import frobenius
from ..core.steps import Recorder, Step, Steps, Watch
from ..core.trailing import SymmetricBlock


def tridiagonalize(A: Sequence[Floats], watch: Watch) -> Steps[tuple[Band, list[Reflection]]]:
    """T, and the reflections whose product is Q."""
    block = SymmetricBlock(A)
    T = Band([], [], symmetric=True)
    reflections = []
    for _ in range(len(A) - 2):
        corner, *below = block.pop_corner()
        H, beta = householder(below)
        block.reflect_both(H)
        T.diagonal.append(corner)
        T.above.append(beta)
        reflections.append(H)
        if watch and H.tau:
            yield _reflection_step(watch, T, block, len(A))
    for j, column in enumerate(block.columns()):  # the last 2 × 2 block is tridiagonal already
        T.diagonal.append(column[j])
        T.above.extend(column[j + 1 :])
    return T, reflections


def _reflection_step(watch: Recorder, T: Band, block: SymmetricBlock, n: int) -> Step:
    k, corner = len(T.above), block.columns()
    sentence = (
        f"Reflect rows and columns {k + 1} to {n} to zero column {k} below entry "
        f"{watch.entry(k, k - 1)}, which becomes {watch.number(T.above[-1])}."
    )
    finished = band_picture(T.diagonal + [0.0] * (n - k), T.above, symmetric=True)
    outside_band = sqrt(2) * frobenius(column[j + 2 :] for j, column in enumerate(corner))
    picture, changed = with_corner(finished, corner, (n, n)), cross(range(k, n), range(k - 1, n))
    return watch.step("tridiagonalise", "reflection", sentence, picture, changed, outside_band)
