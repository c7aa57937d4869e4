"""What `svd` asks of its methods, and what they hand back.

Every method works on a list of n columns of length m ≥ n. A wide matrix is transposed first.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.kernels import Floats
from ..core.ordering import descending_order


class Request(NamedTuple):
    k: int  # how many values
    left: bool  # whether their left vectors are wanted
    right: bool
    tol: float | None = None
    max_iter: int | None = None
    random_state: int | None = 0


class Triplets(NamedTuple):
    """Singular values, descending, with Avᵢ = sᵢuᵢ. Vectors that are not wanted may be missing."""

    values: Floats
    lefts: Sequence[Floats]
    rights: Sequence[Floats]


def largest_triplets(
    values: Floats, lefts: Sequence[Floats], rights: Sequence[Floats], k: int
) -> Triplets:
    order = descending_order(values)[:k]
    return Triplets(
        [values[i] for i in order],
        [lefts[i] for i in order if lefts],
        [rights[i] for i in order if rights],
    )
