"""Snapshots of a working matrix, for steps. Each copies the state now and builds rows later."""

from collections.abc import Mapping, Sequence

from ..kernels.vectors import Floats
from .steps import Picture, Region

Entries = Mapping[tuple[int, int], float]


def band_picture(
    diagonal: Floats, above: Floats, *, symmetric: bool = False, extra: Entries | None = None
) -> Picture:
    """A bidiagonal or a symmetric tridiagonal matrix, with `extra` entries laid over it."""
    diagonal, above = tuple(diagonal), tuple(above)

    def rows() -> list[list[float]]:
        entries = {(i, i): x for i, x in enumerate(diagonal)}
        entries |= {(i, i + 1): x for i, x in enumerate(above)}
        entries |= extra or {}
        matrix = [[0.0] * len(diagonal) for _ in diagonal]
        for (i, j), x in entries.items():
            matrix[i][j] = x
            if symmetric:
                matrix[j][i] = x
        return matrix

    return rows


def with_corner(finished: Picture, columns: Sequence[Floats], shape: tuple[int, int]) -> Picture:
    """The finished part of a reduction, with the trailing block in its bottom right corner."""

    def rows() -> list[list[float]]:
        m, n = shape
        matrix = [list(row) for row in finished()]
        matrix += [[0.0] * n for _ in range(m - len(matrix))]
        corner = list(zip(*columns))
        for row, tail in zip(matrix[m - len(corner) :], corner):
            row[n - len(tail) :] = tail
        return matrix

    return rows


def columns_picture(columns: Sequence[Floats]) -> Picture:
    kept = list(map(tuple, columns))  # A column that is already a tuple is shared, not copied.
    return lambda: zip(*kept)


def cross(indices: Sequence[int], within: Sequence[int]) -> list[Region]:
    """Some rows and the same columns, as a rotation of a symmetric matrix changes them."""
    return [(indices, within), (within, indices)]
