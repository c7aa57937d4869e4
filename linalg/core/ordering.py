"""Putting things in order of size, and back again."""

from collections.abc import Sequence

from .kernels import Floats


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
