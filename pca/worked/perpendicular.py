"""Random sets of perpendicular vectors with small whole entries, from which exercises are built."""

from collections.abc import Sequence
from math import gcd
from operator import mul
from random import Random

LARGEST_IN_VECTOR = 4  # Textbooks go about as far as the eigenvector (1, 1, −4).

Whole = list[list[int]]


def eigenvectors(n: int, random: Random) -> Whole:
    """n perpendicular vectors. None is a coordinate axis, which could be read off the matrix."""
    while True:
        vectors = _mixed([[int(i == j) for j in range(n)] for i in range(n)], random)
        if all(w.count(0) < n - 1 for w in vectors):
            return vectors


def left_vectors(m: int, is_centred: bool, random: Random) -> Whole:
    """m perpendicular vectors or, for centred data, m − 1 whose entries add up to 0."""
    # Mixing the rows of I instead would leave a long vector mostly 0, and the matrix rows of zeros.
    start = _contrasts(m, random) + ([] if is_centred else [[1] * m])
    # Only some of the vectors are needed, so those that have small entries and few zeros go first.
    return sorted(
        _mixed(start, random), key=lambda u: (max(map(abs, u)) > LARGEST_IN_VECTOR, u.count(0))
    )


def whole_dot(v: Sequence[int], w: Sequence[int]) -> int:
    return sum(map(mul, v, w))


def _contrasts(n: int, random: Random) -> Whole:
    """n − 1 perpendicular vectors that add up to 0: each sets one group of rows against another."""
    groups, vectors = [[i] for i in random.sample(range(n), n)], []
    while len(groups) > 1:
        a, b, *groups = groups
        sizes = dict.fromkeys(a, len(b)) | dict.fromkeys(b, -len(a))
        vectors.append(_lowest([sizes.get(i, 0) for i in range(n)]))
        groups.append(a + b)
    return vectors


def _mixed(vectors: Whole, random: Random) -> Whole:
    """Turn pairs of perpendicular vectors in their plane, as long as the entries stay small."""
    for _ in range(2 * len(vectors) if len(vectors) > 1 else 0):
        i, j = random.sample(range(len(vectors)), 2)
        a, b = vectors[i], vectors[j]
        p, q = random.choice([1, 1, 1, 2, 3]), random.choice([-2, -1, -1, 1, 1, 2])
        r, s = q * whole_dot(b, b), -p * whole_dot(a, a)
        turned = [_lowest([f * x + g * y for x, y in zip(a, b)]) for f, g in [(p, q), (r, s)]]
        if max(abs(x) for v in turned for x in v) <= LARGEST_IN_VECTOR:
            vectors[i], vectors[j] = turned
    return vectors


def _lowest(v: list[int]) -> list[int]:
    common = gcd(*v)
    return [x // common for x in v]
