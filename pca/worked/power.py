"""Power iteration on paper: multiply by A, divide by the largest entry, and repeat.

`linalg` divides by the length, in floating point. Dividing by an entry needs no square root, so
every number here is a fraction.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .surd import Surd, Surds, dot


class Iteration(NamedTuple):
    product: Surds  # This is A times the previous vector.
    estimate: Surd  # This is the product's entry of largest absolute value, with its sign.
    vector: Surds  # This is the product divided by the estimate.


def iterate(A: Sequence[Surds], start: Surds, count: int) -> list[Iteration]:
    """The first `count` iterations. No product may be the zero vector.

    >>> iterate([(Surd(2), Surd(1)), (Surd(1), Surd(2))], (Surd(1), Surd(0)), 2)[-1]
    Iteration(product=(5/2, 2), estimate=5/2, vector=(1, 4/5))
    """
    iterations, x = [], start
    for _ in range(count):
        product = tuple(dot(row, x) for row in A)
        estimate = max(product, key=abs)
        x = tuple(entry / estimate for entry in product)
        iterations.append(Iteration(product, estimate, x))
    return iterations
