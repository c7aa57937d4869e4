"""The vectors of a band matrix whose values are known, by inverse iteration with safeguards.

The vectors of close values are made orthogonal afterwards. If two values are almost equal, the
result is None, and the caller then finds the vectors by rotations.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot
from operator import mul

from ..algorithms.twisted_factorization import ZERO_PIVOT, inverse_iteration
from ..core.scaling import power_of_two_near
from ..kernels.products import orthogonalized
from ..kernels.vectors import EPSILON, Floats, Lists, normalized
from .spectrum import Options, Spectrum

WORTHWHILE_SIZE = 12  # With fewer rows than this, rotations are as quick.
# For a singular value below this fraction of the largest, inverse iteration could overflow.
SMALLEST = 1e-70
# A value's rounding error is about the machine epsilon times some size, such as the matrix's norm.
# The next two constants are distances between two values, as fractions of that size. The error in
# a vector is about the machine epsilon divided by that fraction.
NEIGHBOURS = 1 / 30  # Closer values may have vectors whose dot product exceeds 30 epsilons.
COINCIDENT = 1e-9  # Closer values may have vectors that are too alike to be made orthogonal.


def tridiagonal_vectors(d: Floats, e: Floats, values: Floats, k: int) -> Lists | None:
    """The vectors of the first k eigenvalues, which descend."""
    norm = max(values[0], -values[-1])
    vectors = _separate_vectors(d, e, values, [norm] * len(values), k)
    if vectors is None:
        return None
    # A vector is affected only by the rounding errors of the rows in which it is large.
    row_sizes = list(map(hypot, d, [0.0, *e], [*e, 0.0]))
    sizes = [min(norm, 2 * hypot(*map(mul, row_sizes, z))) for z in vectors]
    return _orthonormalized(vectors, values, sizes)


def bidiagonal_vectors(d: Floats, e: Floats, values: Floats, options: Options) -> Spectrum | None:
    """The first k singular values, which descend, with their vectors.

    Bv = su and Bᵀu = sv together say that (v₁, u₁, v₂, u₂, …) is an eigenvector of the tridiagonal
    matrix with zeros on its diagonal and d₁, e₁, d₂, e₂, … next to it. With that zero diagonal,
    each value's rounding error is proportional to the value itself. So two small values need to be
    far apart only in relation to their own size.
    """
    if values[options.k - 1] <= SMALLEST * values[0]:
        return None
    links = [0.0] * (2 * len(d) - 1)
    links[0::2], links[1::2] = d, e
    z = _separate_vectors([0.0] * (2 * len(d)), links, values, values, options.k)
    if z is None:
        return None
    lefts = _orthonormalized([normalized(x[1::2]) for x in z if options.left], values, values)
    rights = _orthonormalized([normalized(x[0::2]) for x in z if options.right], values, values)
    return Spectrum(values[: options.k], lefts, rights)


def _separate_vectors(d: Floats, e: Floats, values: Floats, sizes: Floats, k: int) -> Lists | None:
    """Unit eigenvectors, each found with no regard to the others."""
    gaps = [a - b for a, b in pairwise(values[: k + 1])]
    if not all(gap > COINCIDENT * size for gap, size in zip(gaps, sizes)):
        return None
    scale = power_of_two_near(sizes[0])  # A tiny pivot makes the next one huge, so leave room.
    d, e = [x / scale for x in d], [x / scale for x in e]
    vectors = []
    for value, size in [(value / scale, size / scale) for value, size in zip(values[:k], sizes)]:
        solves = inverse_iteration(d, e, value, ZERO_PIVOT * size)
        z, correction = next(solves)
        error = abs(correction)
        # The QR sweeps left this error in λ, and it passes into z. A second solve uses the
        # corrected λ, and so gives a more accurate z.
        if error > EPSILON * abs(value):
            z, correction = next(solves)
            error += abs(correction)
        if not error < COINCIDENT * size / 1000:  # `not <` is also true for a NaN.
            return None
        vectors.append(normalized(z))
    return vectors


def _orthonormalized(vectors: Sequence[Floats], values: Floats, sizes: Floats) -> Lists:
    """Each unit vector made orthogonal to the earlier ones whose values are near its own."""
    done: Lists = []
    for vector, value, size in zip(vectors, values, sizes):
        earlier = zip(done, values, sizes)
        near = [z for z, other, its in earlier if other - value <= NEIGHBOURS * (its + size) / 2]
        done.append(normalized(orthogonalized(vector, near)) if near else list(vector))
    return done
