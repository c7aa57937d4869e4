"""Householder reduction of a tall matrix to two diagonals: A = UBVᵀ.

Reflections take turns. One from the left clears a column below the diagonal. One from the right
clears the row, but stops an entry short, so that it leaves the cleared column alone.

Cost: 2mn² − 2n³/3 multiply-adds.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.band import Band
from ..core.kernels import Floats
from ..core.pictures import band_picture, with_corner
from ..core.reflections import Reflection, householder
from ..core.scaling import frobenius
from ..core.steps import Recorder, Step, Steps, Watch
from ..core.trailing import TrailingBlock


class Bidiagonal(NamedTuple):
    """B, and the reflections whose products are U and V."""

    B: Band
    left: list[Reflection]
    right: list[Reflection]


def bidiagonalize(columns: Sequence[Floats], watch: Watch) -> Steps[Bidiagonal]:
    m, n = len(columns[0]), len(columns)
    block = TrailingBlock(columns)
    B, left, right = done = Bidiagonal(Band([], [], symmetric=False), [], [])
    for k in range(n):
        H, beta = householder(block.pop_column())
        block.reflect_columns(H)
        B.diagonal.append(beta)
        left.append(H)
        if watch and H.tau:
            yield _reflection_step(watch, B, block, m, n)
        if k + 1 < n:
            H, beta = householder(block.pop_row())
            block.reflect_rows(H)
            B.above.append(beta)
            right.append(H)
            if watch and H.tau:
                yield _reflection_step(watch, B, block, m, n)
    return done


def _reflection_step(watch: Recorder, B: Band, block: TrailingBlock, m: int, n: int) -> Step:
    k, corner = len(B.diagonal) - 1, block.columns()
    if len(B.above) == k:
        j, beta, band_starts = k, B.diagonal[k], 0
        action = f"{watch.row}s {k + 1} to {m} to zero {watch.column} {k + 1}"
    else:
        j, beta, band_starts = k + 1, B.above[k], -1
        action = f"{watch.column}s {k + 2} to {n} to zero {watch.row} {k + 1}"
    sentence = (
        f"Reflect {action} beyond entry {watch.entry(k, j)}, which becomes {watch.number(beta)}."
    )
    outside_band = frobenius(
        column[: max(0, i)] + column[i + 2 :] for i, column in enumerate(corner, band_starts)
    )
    picture = with_corner(band_picture(B.diagonal + [0.0] * (n - k - 1), B.above), corner, (m, n))
    changed = [(range(k, m), range(j, n))]
    return watch.step("bidiagonalise", "reflection", sentence, picture, changed, outside_band)
