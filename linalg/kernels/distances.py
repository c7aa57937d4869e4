"""Dot products from distances, for long vectors that are each used many times.

By the law of cosines, unit vectors u and v have u·v = 1 − ‖u − v‖²/2. `math.dist` finds that
distance about three times as quickly as Python 3.11 adds up products, and its rounding error does
not grow with the number of entries. So x·y is found to within 1e-15 of ‖x‖‖y‖.

The price is that a product of whole numbers is no longer exact. So `@` and `gram` keep plain sums.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import dist, hypot, sqrt

from .products import gram, mirrored, total
from .vectors import EPSILON, Floats, Lists, dots

SHORT = 32  # Vectors up to this length keep plain sums, so that examples by hand come out exactly.
# The entries of each vector that are copied at one time. With this many, the calls take 2% of the
# time, and the copy of a long table takes little memory.
BLOCK = 2048
NOISE = 3 * EPSILON  # Rounding errors can give perpendicular vectors a cosine of this size.


def multiplier(rows: Iterable[Floats]) -> Callable[[Floats], list[float]]:
    """The function x → Ax, for a matrix A that is to be multiplied many times.

    >>> multiplier([[1.0, 2.0], [3.0, 4.0]])([1.0, 1.0])
    [3.0, 7.0]
    """
    rows = list(rows)
    if len(rows[0]) <= SHORT:
        return partial(dots, rows)
    prepared = list(map(_length_and_direction, rows))
    return lambda x: _products(prepared, *_length_and_direction(x))


def quick_gram(vectors: Sequence[Floats]) -> Lists:
    """The dot product of every pair of vectors. One that cannot be told from 0 is given as 0.

    >>> quick_gram([[1.0, 1.0] * 32, [2.0, -2.0] * 32])
    [[64.0, 0.0], [0.0, 256.0]]
    """
    if len(vectors[0]) <= SHORT:
        return gram(vectors)
    triangles = []
    for start in range(0, len(vectors[0]), BLOCK):
        block = [_length_and_direction(x[start : start + BLOCK]) for x in vectors]
        triangles.append([_products(block[:count], *x) for count, x in enumerate(block, 1)])
    lower = [list(map(total, zip(*rows))) for rows in zip(*triangles)]
    lengths = [sqrt(row[-1]) for row in lower]
    return mirrored(
        [
            [0.0 if abs(product) < NOISE * a * b else product for product, b in zip(row, lengths)]
            for row, a in zip(lower, lengths)
        ]
    )


def _length_and_direction(x: Floats) -> tuple[float, Floats]:
    """The direction is a tuple, because `dist` would copy a list at every call."""
    length = hypot(*x)
    return length, tuple([entry / length for entry in x] if length else x)


def _products(vectors: Iterable[tuple[float, Floats]], a: float, u: Floats) -> list[float]:
    """The dot product of each of these vectors with the one of length a and direction u."""
    return [(1.0 - 0.5 * (c := dist(u, v)) * c) * a * b for b, v in vectors]
