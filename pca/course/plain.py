"""What linalg's tuned products compute, as formulas. `pca source` copies these in their place."""

from collections.abc import Iterable, Sequence
from operator import mul

from linalg import Floats, Lists


def gram(vectors: Sequence[Floats]) -> Lists:
    """The dot product of every pair of vectors."""
    return [[sum(map(mul, x, y)) for y in vectors] for x in vectors]


def combinations(weights: Iterable[Floats], vectors: Sequence[Floats]) -> Lists:
    """Σ w[j]·vectors[j] for each row w of the weights, which makes the matrix product WV."""
    return [[sum(map(mul, w, entries)) for entries in zip(*vectors)] for w in weights]


def subtract_combination(y: Floats, weights: Floats, vectors: Sequence[Floats]) -> list[float]:
    """A new list, y − Σ weights[j]·vectors[j]."""
    return [entry - sum(map(mul, weights, others)) for entry, *others in zip(y, *vectors)]
