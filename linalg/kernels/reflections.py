"""Householder reflections: each is chosen to zero all but the first entry of one vector."""

from collections.abc import Sequence
from math import copysign, hypot
from typing import NamedTuple

from .products import combination, subtract_combinations
from .vectors import Floats, Lists, dot, dots, unit_vectors

GROUP = 4  # reflections applied together, to suit `subtract_combinations`
SMALL = 10  # Up to this many vectors, it is quicker to reflect them one at a time.
BATCH = 32  # columns of a product that are formed together


class Reflection(NamedTuple):
    """H = I − τvvᵀ, the mirror normal to v. In a longer vector it acts on the last entries."""

    v: list[float]
    tau: float


def householder(x: Floats) -> tuple[Reflection, float]:
    """The reflection that takes x to (β, 0, …, 0), and β.

    The mirror's normal is x − βe₁. Giving β the sign opposite to x₁ keeps that from cancelling.

    >>> householder([3.0, 4.0])[1]
    -5.0
    """
    if not any(x[1:]):
        return Reflection([0.0] * len(x), 0.0), x[0]
    beta = -copysign(hypot(*x), x[0])
    first = x[0] - beta
    v = [entry / first for entry in x]
    v[0] = 1.0
    # τ comes from v as it was rounded, so H is orthogonal even if x has nearly underflowed.
    return Reflection(v, 2 / hypot(*v) ** 2), beta


def reflect(H: Reflection, x: Floats) -> list[float]:
    """Hx, which is x − τ(v·x)v."""
    start = len(x) - len(H.v)
    result, weight = list(x), H.tau * dot(H.v, x[start:])
    for i, entry in enumerate(H.v, start):
        result[i] -= weight * entry
    return result


def reflected(reflections: Sequence[Reflection], vectors: Lists) -> Lists:
    """H₁H₂⋯Hₖx for each x. For the columns of I, that gives the columns of the product."""
    for H in reversed(reflections):
        if H.tau:
            vectors = [reflect(H, x) for x in vectors]
    return vectors


def reflect_back(
    reflections: Sequence[Reflection], vectors: Sequence[Floats], length: int
) -> Lists:
    """`reflected`, several reflections a pass, after padding each x with zeros to this length."""
    if not vectors:
        return []
    reflections = [H for H in reflections if H.tau]
    short = len(vectors[0])
    # While x is mostly padding, dot products with it are cheap, so it pays to take them all first.
    size = len(reflections) if 2 * short < length and 2 * len(vectors) > short else GROUP
    results = [[*x, *[0.0] * (length - short)] for x in vectors]
    for first in reversed(range(0, len(reflections), size or 1)):
        group = reflections[first : first + size]
        start = length - len(group[0].v)
        stop = length if first + size < len(reflections) else max(short, start)
        V, W = _merged(group, stop - start)
        parts = [x[start:stop] for x in results]
        subtract_combinations(results, list(zip(*[dots(parts, w) for w in W])), V, start)
    return results


def _merged(group: Sequence[Reflection], keep: int) -> tuple[list[Floats], list[Floats]]:
    """Vectors such that H₁H₂⋯Hₖ = I − Σ vⱼwⱼᵀ, with only the first `keep` entries of each wⱼ."""
    V: list[Floats] = []
    W: list[Floats] = []
    for v, tau in reversed(group):
        v = [0.0] * (len(group[0].v) - len(v)) + v
        # (I − τvvᵀ)(I − Σ vⱼwⱼᵀ) = I − Σ vⱼwⱼᵀ − vwᵀ, where w = τv − Σ τ(v·vⱼ)wⱼ.
        W.append(combination([tau, *[-tau * overlap for overlap in dots(V, v)]], [v[:keep], *W]))
        V.append(v)
    return V, W


def product_columns(reflections: Sequence[Reflection], count: int, length: int) -> Lists:
    """The first `count` columns of H₁H₂⋯Hₖ."""
    if count <= SMALL:
        return reflected(reflections, unit_vectors(count, length))
    columns: Lists = []
    for first in range(0, count, BATCH):
        last = min(count, first + BATCH)
        # A reflection that starts below a unit vector's 1 leaves that vector alone.
        reaching = [H for H in reflections if length - len(H.v) < last]
        columns += reflect_back(reaching, unit_vectors(last, last)[first:], length)
    return columns
