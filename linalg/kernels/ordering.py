"""The rules for order and sign: values descend, and a vector's largest entry is positive.

If v is an eigenvector then so is −v, and every method must pick the same one.
"""

from collections.abc import Sequence

from .vectors import Floats

TIE = 1e-8  # Entries whose sizes differ by less than this fraction count as equally large.


def descending_order(sizes: Floats) -> list[int]:
    """The indices from the largest size to the smallest.

    >>> descending_order([1.0, 3.0, 2.0])
    [1, 2, 0]
    """
    return sorted(range(len(sizes)), key=list(sizes).__getitem__, reverse=True)


def unsorted(vectors: Sequence[Floats], order: Sequence[int]) -> list[Floats]:
    """Put entry i of each vector back in place `order[i]`.

    >>> unsorted([[3.0, 2.0, 1.0]], [1, 2, 0])
    [[1.0, 3.0, 2.0]]
    """
    sources = sorted(range(len(order)), key=order.__getitem__) if vectors else []
    return [[vector[i] for i in sources] for vector in vectors]


def leading_sign(vector: Floats) -> float:
    """The sign of the vector's largest entry in absolute value. In a tie, the first one counts.

    >>> leading_sign([0.6, -0.8]), leading_sign([0.7071067811865475, -0.7071067811865476])
    (-1.0, 1.0)
    """
    nearly_largest = (1 - TIE) * max(map(abs, vector))
    leader = next(entry for entry in vector if abs(entry) >= nearly_largest)
    return -1.0 if leader < 0 else 1.0


def with_sign(sign: float, vector: Floats) -> Floats:
    """The vector, or its negative if `sign` is negative."""
    return [0.0 - entry for entry in vector] if sign < 0 else vector  # 0.0 − 0.0 is not −0.0


def oriented(vector: Floats) -> Floats:
    """The vector or its negative, whichever has its largest entry positive.

    >>> oriented([0.6, -0.8])
    [-0.6, 0.8]
    """
    return with_sign(leading_sign(vector), vector)
