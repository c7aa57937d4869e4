"""Eigenvectors of a symmetric tridiagonal matrix T whose eigenvalues are known.

If λ is nearly an eigenvalue, solving (T − λI)z = eᵣ magnifies its eigenvector enormously, so one
solve is enough, provided that the eigenvector is large in row r. Eliminating from the top and from
the bottom at once (a twisted factorisation) both finds that row and solves the system.

Cost: about 10n operations a vector, where accumulating rotations takes 4n². The error is rounding
divided by the gap to the next eigenvalue, so close neighbours are made orthogonal afterwards. It
fails on values that all but coincide, and says so; the caller then uses rotations.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import hypot
from operator import mul

from ..core.band import Band
from ..core.kernels import Floats, normalized, orthogonalized
from ..core.pictures import columns_picture
from ..core.scaling import power_of_two_near
from ..core.steps import Step

WORTHWHILE_ORDER = 12  # below this, rotations are as quick
# Gaps, as fractions of the size that a value's rounding error goes with:
NEIGHBOURS = 1 / 30  # closer than this, two vectors may be over 30 roundings from orthogonal
COINCIDENT = 1e-9  # closer than this, they may be too alike to mend
ZERO_PIVOT = 1e-150  # stands in for a pivot that is exactly zero


def eigenvectors(T: Band, values: Floats, k: int) -> list[list[float]] | None:
    """The vectors of the first k of T's eigenvalues, which descend. None if any are too close."""
    sizes = [max(values[0], -values[-1])] * len(values)
    vectors = separate_vectors(T, values, sizes, k)
    return vectors and orthonormalized(vectors, values, sizes)


def separate_vectors(T: Band, values: Floats, sizes: Floats, k: int) -> list[list[float]] | None:
    """Unit eigenvectors, each found with no regard to the others."""
    gaps = [a - b for a, b in pairwise(values[: k + 1])]
    if not all(gap > COINCIDENT * size for gap, size in zip(gaps, sizes)):
        return None
    scale = power_of_two_near(sizes[0])  # a tiny pivot makes the next one huge, so leave room
    T = Band([x / scale for x in T.diagonal], [x / scale for x in T.above], symmetric=True)
    vectors = []
    for value, size in [(value / scale, size / scale) for value, size in zip(values[:k], sizes)]:
        # The sweeps left some error in λ. One solve measures it, and the next is free of it.
        _, correction = twisted_solve(T, value, ZERO_PIVOT * size)
        z, remaining = twisted_solve(T, value + correction, ZERO_PIVOT * size)
        if not abs(correction) + abs(remaining) < COINCIDENT * size / 1000:  # so also for NaN
            return None
        vectors.append(normalized(z))
    return vectors


def twisted_solve(T: Band, value: float, tiny: float) -> tuple[list[float], float]:
    """z with (T − λI)z = γeᵣ for the r that makes γ least, and the change to λ that z suggests."""
    shifted, e = [entry - value for entry in T.diagonal], T.above
    down, from_above = _eliminate(shifted, e, tiny)
    up, from_below = _eliminate(shifted[::-1], e[::-1], tiny)
    # Row r's pivot, when the rows above it and the rows below it have all been eliminated.
    gammas = [a + b - middle for a, b, middle in zip(down, reversed(up), shifted)]
    sizes = list(map(abs, gammas))
    r = sizes.index(min(sizes))
    # Start from z[r] = 1, and substitute outwards in both directions.
    z = list(accumulate(reversed(from_above[:r]), mul))[::-1]
    z += accumulate(reversed(from_below[: len(e) - r]), mul, initial=1.0)
    length = hypot(*z)
    return z, gammas[r] / length / length if length < 1 / ZERO_PIVOT else length


def _eliminate(diagonal: Floats, e: Floats, tiny: float) -> tuple[list[float], list[float]]:
    """The pivots of Gaussian elimination, and the ratios z[i]/z[i + 1] that it leaves."""
    pivot = diagonal[0] or tiny
    pivots, ratios = [pivot], []
    for entry, link in zip(diagonal[1:], e):
        ratio = -link / pivot
        pivot = entry + ratio * link or tiny
        ratios.append(ratio)
        pivots.append(pivot)
    return pivots, ratios


def orthonormalized(vectors: Sequence[Floats], values: Floats, sizes: Floats) -> list[list[float]]:
    """Each vector made orthogonal to the earlier ones whose values are near its own."""
    done: list[list[float]] = []
    first = 0
    for vector, value in zip(vectors, values):
        while values[first] - value > NEIGHBOURS * sizes[first]:
            first += 1
        done.append(normalized(orthogonalized(vector, done[first:])))
    return done


def vectors_step(vectors: Sequence[Floats]) -> Step:
    sentence = (
        "With the values known, inverse iteration finds these vectors of the reduced matrix, and "
        "the reflections will carry them back to A."
    )
    changed = [(range(len(vectors[0])), range(len(vectors)))]
    return Step("vectors", "inverse iteration", sentence, columns_picture(vectors), changed, 0.0)
