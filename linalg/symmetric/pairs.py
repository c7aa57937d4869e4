"""What `eigen` asks of its methods, and what they hand back."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.kernels import Floats
from ..core.ordering import descending_order


class Request(NamedTuple):
    k: int  # how many values
    vectors: bool  # whether their vectors are wanted
    tol: float | None
    max_iter: int | None
    pivot: str  # for Jacobi's method
    start: Floats | None  # for power iteration
    random_state: int | None


class Pairs(NamedTuple):
    """Eigenvalues, descending, and a list of their eigenvectors, empty if none were wanted."""

    values: Floats
    vectors: Sequence[Floats]


def largest_pairs(values: Floats, vectors: Sequence[Floats], k: int) -> Pairs:
    order = descending_order(values)[:k]
    return Pairs([values[i] for i in order], [vectors[i] for i in order] if vectors else [])
