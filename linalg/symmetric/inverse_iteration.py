"""Eigenvectors of a symmetric tridiagonal matrix T whose eigenvalues are known.

If λ is nearly an eigenvalue, solving (T − λI)z = eᵣ magnifies its eigenvector enormously, so one
solve is enough, provided that the eigenvector is large in row r. Eliminating from the top and from
the bottom at once (a twisted factorisation) both finds that row and solves the system.

Cost: about 10n operations a vector, where accumulating rotations takes 4n². The error is rounding
divided by the gap to the next eigenvalue, so close neighbours are made orthogonal afterwards. It
fails on values that all but coincide, and says so; the caller then uses rotations.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot
from operator import add, mul, sub

from ..core.band import Band
from ..core.kernels import EPSILON, Floats, normalized, orthogonalized
from ..core.pictures import columns_picture
from ..core.scaling import power_of_two_near
from ..core.steps import Step

WORTHWHILE_ORDER = 12  # below this, rotations are as quick
# Gaps, as fractions of the size that a value's rounding error goes with:
NEIGHBOURS = 1 / 30  # closer than this, two vectors may be over 30 roundings from orthogonal
COINCIDENT = 1e-9  # closer than this, they may be too alike to mend
ZERO_PIVOT = 1e-150  # stands in for a pivot that is exactly zero

Solution = tuple[list[float], float, int]  # z, the change to λ that it suggests, and r


def eigenvectors(T: Band, values: Floats, k: int) -> list[list[float]] | None:
    """The vectors of the first k of T's eigenvalues, which descend. None if any are too close."""
    norm = max(values[0], -values[-1])
    vectors = separate_vectors(T, values, [norm] * len(values), k)
    if vectors is None:
        return None
    # A vector feels only the rounding errors of the rows of T in which it is large.
    row_sizes = list(map(hypot, T.diagonal, [0.0, *T.above], [*T.above, 0.0]))
    sizes = [min(norm, 2 * hypot(*map(mul, row_sizes, z))) for z in vectors]
    return orthonormalized(vectors, values, sizes)


def separate_vectors(T: Band, values: Floats, sizes: Floats, k: int) -> list[list[float]] | None:
    """Unit eigenvectors, each found with no regard to the others."""
    gaps = [a - b for a, b in pairwise(values[: k + 1])]
    if not all(gap > COINCIDENT * size for gap, size in zip(gaps, sizes)):
        return None
    scale = power_of_two_near(sizes[0])  # a tiny pivot makes the next one huge, so leave room
    T = Band([x / scale for x in T.diagonal], [x / scale for x in T.above], symmetric=True)
    vectors = []
    for value, size in [(value / scale, size / scale) for value, size in zip(values[:k], sizes)]:
        z, correction, r = twisted_solve(T, value, 0, len(T.above), ZERO_PIVOT * size)
        error = abs(correction)
        if error > EPSILON * abs(value):  # the sweeps left it in λ, and another solve is free of it
            z, correction, _ = twisted_solve(T, value + correction, r, r, ZERO_PIVOT * size)
            error += abs(correction)
        if not error < COINCIDENT * size / 1000:  # so also for NaN
            return None
        vectors.append(normalized(z))
    return vectors


def twisted_solve(T: Band, value: float, first: int, last: int, tiny: float) -> Solution:
    """Solve (T − λI)z = γeᵣ, for the r from `first` to `last` that makes γ least."""
    shifted, e = [entry - value for entry in T.diagonal], T.above
    down = _pivots(shifted[: last + 1], e, tiny)
    up = _pivots(shifted[first:][::-1], e[::-1], tiny)[::-1]
    # Row r's pivot, when the rows above it and the rows below it have all been eliminated.
    gammas = list(map(sub, map(add, down[first:], up), shifted[first:]))
    gamma = min(gammas, key=abs)
    r = first + gammas.index(gamma)
    # Start from z[r] = 1, and substitute outwards in both directions.
    z = _substituted(e[:r][::-1], down[:r][::-1])[::-1]
    z += [1.0, *_substituted(e[r:], up[r + 1 - first :])]
    length = hypot(*z)
    return z, gamma / length / length if length < 1 / ZERO_PIVOT else length, r


def _pivots(diagonal: Floats, e: Floats, tiny: float) -> list[float]:
    """The diagonal that Gaussian elimination leaves."""
    pivot = diagonal[0] or tiny
    return [pivot] + [pivot := d - link / pivot * link or tiny for d, link in zip(diagonal[1:], e)]


def _substituted(links: Floats, pivots: Floats) -> list[float]:
    """The entries that follow a 1, when each row says that link·previous + pivot·entry = 0."""
    entry = 1.0
    return [entry := -link / pivot * entry for link, pivot in zip(links, pivots)]


def orthonormalized(vectors: Sequence[Floats], values: Floats, sizes: Floats) -> list[list[float]]:
    """Each unit vector made orthogonal to the earlier ones whose values are near its own."""
    done: list[list[float]] = []
    for vector, value, size in zip(vectors, values, sizes):
        earlier = zip(done, values, sizes)
        near = [z for z, other, its in earlier if other - value <= NEIGHBOURS * (its + size) / 2]
        done.append(normalized(orthogonalized(vector, near)) if near else list(vector))
    return done


def vectors_step(vectors: Sequence[Floats]) -> Step:
    sentence = (
        "With the values known, inverse iteration finds these vectors of the reduced matrix, and "
        "the reflections will carry them back to A."
    )
    changed = [(range(len(vectors[0])), range(len(vectors)))]
    return Step("vectors", "inverse iteration", sentence, columns_picture(vectors), changed, 0.0)
