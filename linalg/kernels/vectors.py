"""Vectors as plain sequences of floats, and matrices as lists of them. No input is checked."""

import sys
from collections.abc import Iterable, Sequence
from itertools import islice, starmap
from math import hypot
from operator import mul
from typing import Any

Floats = Sequence[float]
Lists = list[list[float]]  # a matrix that may be overwritten: its rows, or its columns
Real = Any  # a float, or a Decimal where a float has too few digits

EPSILON = sys.float_info.epsilon  # 2⁻⁵², the distance from 1 to the next float
TINY = sys.float_info.min / EPSILON  # Below this, underflow starts to cost digits.
UNDERFLOW = 1e-320  # Below this, hardly a digit is left.
SHORTEST = 1000 * sys.float_info.min  # A shorter vector has too few digits to fix its direction.
LONG = 2048  # A longer sum is split up, unless there is Python 3.12's more accurate `sumprod`.

if sys.version_info >= (3, 12):
    from math import sumprod as dot
else:

    def dot(x: Iterable[float], y: Iterable[float], /) -> float:
        """The dot product x·y.

        >>> dot([1.0, 2.0], [3.0, 4.0])
        11.0
        """
        return sum(map(mul, x, y), 0.0)


def dots(vectors: Iterable[Floats], x: Floats) -> list[float]:
    """The dot product of each of the vectors with x. For the rows of A, that is Ax.

    >>> dots([[1.0, 2.0], [3.0, 4.0]], [1.0, 1.0])
    [3.0, 7.0]
    """
    if len(x) <= LONG or sys.version_info >= (3, 12):
        return [dot(vector, x) for vector in vectors]
    # Similar terms have similar rounding errors, which would pile up in one long sum. So split the
    # sum into short ones, and add those.
    pieces = range(0, len(x), LONG // 4)
    products = (map(mul, vector, x) for vector in vectors)
    return [sum(sum(islice(terms, LONG // 4), 0.0) for _ in pieces) for terms in products]


def normalized(x: Floats) -> list[float]:
    """The unit vector along x, which must not be zero.

    >>> normalized([3.0, 4.0])
    [0.6, 0.8]
    """
    length = hypot(*x)
    if length < TINY:
        return normalized([entry / TINY for entry in x])
    return [entry / length for entry in x]


def cosine(x: Floats, y: Floats, length_x: float, length_y: float) -> float:
    """The cosine of the angle between x and y, or 0 if one is too short to have a direction."""
    shorter, longer = (length_x, length_y) if length_x < length_y else (length_y, length_x)
    if shorter > 1e-130 and longer < 1e130:
        return dot(x, y) / length_x / length_y
    if shorter <= SHORTEST:
        return 0.0
    return dot(normalized(x), normalized(y))  # x·y itself might overflow or underflow


def frobenius(vectors: Iterable[Floats]) -> float:
    """The root of the sum of the squares of all the entries of the vectors.

    No entry is really squared, because its square might overflow.

    >>> frobenius([[1.0, 2.0], [2.0, 4.0]])
    5.0
    """
    return hypot(*starmap(hypot, vectors))


def swap(lists: Iterable[list[Any]], i: int, j: int) -> None:
    """Exchange items i and j in each list."""
    for items in lists:
        items[i], items[j] = items[j], items[i]


def transpose(vectors: Iterable[Floats]) -> Lists:
    """The vectors transposed: rows as columns, or columns as rows.

    >>> transpose([[1.0, 2.0], [3.0, 4.0]])
    [[1.0, 3.0], [2.0, 4.0]]
    """
    return list(map(list, zip(*vectors)))


def unit_vectors(count: int, length: int) -> Lists:
    """The first `count` columns of the identity matrix that has `length` rows."""
    return [[0.0] * i + [1.0] + [0.0] * (length - i - 1) for i in range(count)]
