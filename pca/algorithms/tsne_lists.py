"""How tsne.py holds its matrix P and its map y in lists. No part of the method itself is here.

P is symmetric, and on large data most of its entries are zero, so each row is a dictionary of the
entries to the left of the diagonal. The map is one long vector, so that a step is a sum of vectors.

>>> full_matrix([{}, {0: 0.5}])
[[0.0, 0.5], [0.5, 0.0]]
>>> as_points([1, 2, 3, 10, 20, 30], n=3)
[(1, 10), (2, 20), (3, 30)]
"""

from collections.abc import Iterator, Sequence
from math import hypot, sqrt

from linalg.kernels.vectors import Floats, Lists

LowerTriangle = list[dict[int, float]]  # P[i][j] for j < i, without the zeros


def entries(P: LowerTriangle) -> Iterator[tuple[int, int, float]]:
    """(i, j, Pᵢⱼ) for each pair, once."""
    return ((i, j, p) for i, row in enumerate(P) for j, p in row.items())


def full_matrix(P: LowerTriangle) -> Lists:
    """All n × n entries of the symmetric matrix."""
    rows = [[0.0] * len(P) for _ in P]
    for i, j, p in entries(P):
        rows[i][j] = rows[j][i] = p
    return rows


def row_sums(P: LowerTriangle) -> list[float]:
    """The sum of each row of the full matrix."""
    sums = [0.0] * len(P)
    for i, j, p in entries(P):
        sums[i] += p
        sums[j] += p
    return sums


def as_columns(y: Floats, n: int) -> list[Floats]:
    """The first coordinates of the n points, then their second coordinates, and so on."""
    return [y[start : start + n] for start in range(0, len(y), n)]


def as_points(y: Floats, n: int) -> list[Floats]:
    """The n points of a map."""
    return list(zip(*as_columns(y, n)))


def as_vector(points: Sequence[Floats]) -> list[float]:
    """The reverse of `as_points`."""
    return [entry for column in zip(*points) for entry in column]


def center_and_widen(y: Floats, n: int, least_deviation: float) -> Floats:
    """The map with its mean at 0, and enlarged if its standard deviation is below the least."""
    centred: list[float] = []
    for column in as_columns(y, n):
        mean = sum(column) / n
        centred += [entry - mean for entry in column]
    ratio = hypot(*centred) / sqrt(len(y)) / least_deviation
    return [entry / ratio for entry in centred] if 0 < ratio < 1 else centred
