"""What the eigenvalue methods hand back to `eigen`."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.kernels import Floats


class Pairs(NamedTuple):
    """Eigenvalues, descending, and a list of their eigenvectors, empty if none were wanted."""

    values: Floats
    vectors: Sequence[Floats]


def largest_pairs(values: Floats, vectors: Sequence[Floats], k: int) -> Pairs:
    order = sorted(range(len(values)), key=values.__getitem__, reverse=True)[:k]
    return Pairs([values[i] for i in order], [vectors[i] for i in order] if vectors else [])
