"""Power iteration on paper: multiply by A, divide by the largest entry, and repeat.

`linalg` divides by the length, in floating point. Dividing by an entry needs no square root, so
every number here is a fraction.
"""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from .surd import Surd, Surds


class Iteration(NamedTuple):
    product: Surds  # This is A times the previous vector.
    estimate: Surd  # This is the product's entry of largest absolute value, with its sign.
    vector: Surds  # This is the product divided by the estimate.


def iterate(A: Sequence[Sequence[int]], start: Sequence[int]) -> list[Iteration]:
    """The three iterations that an exercise asks for. No product may be the zero vector.

    >>> iterate([[2, 1], [1, 2]], [1, 0])[1]
    Iteration(product=(5/2, 2), estimate=5/2, vector=(1, 4/5))
    """
    iterations, x = [], list(map(Fraction, start))
    for _ in range(3):
        product = [sum(map(mul, x, row), Fraction(0)) for row in A]
        estimate = max(product, key=abs)
        x = [entry / estimate for entry in product]
        iterations.append(Iteration(tuple(map(Surd, product)), Surd(estimate), tuple(map(Surd, x))))
    return iterations
