"""The Golub–Kahan SVD: reduce A to a bidiagonal B by reflections, and B to a diagonal by rotations.

It never forms AᵀA, which would square the condition number and lose every singular value below
1e-8 of the largest. Errors are small beside the largest value; `preconditioned.py` does better.

Cost: 2mn² − 2n³/3 multiply-adds for the values, and several times that for the vectors.
"""

from collections.abc import Sequence

from ..core.band import Band
from ..core.kernels import Floats, normalized, unit_vectors
from ..core.reflections import product_columns, reflect_back
from ..core.rotations import Accumulator
from ..core.signs import with_sign
from ..core.steps import Steps, Watch, followed_by
from ..symmetric.inverse_iteration import orthonormalized, separate_vectors, vectors_step
from .bidiagonal_qr import bidiagonal_qr
from .bidiagonalize import bidiagonalize
from .triplets import Request, Triplets, largest_triplets

SMALLEST = 1e-70  # of the largest value. Below it, inverse iteration could overflow


def golub_kahan(columns: Sequence[Floats], request: Request, watch: Watch) -> Steps[Triplets]:
    m, n = len(columns[0]), len(columns)
    B, left, right = yield from bidiagonalize(columns, watch)
    U = product_columns(left, n, m) if request.left else []
    V = product_columns(right, n, n) if request.right else []
    return (yield from diagonalize(B, U, V, request, watch))


def diagonalize(
    B: Band, U: list[list[float]], V: list[list[float]], request: Request, watch: Watch
) -> Steps[Triplets]:
    """The triplets of UBVᵀ, given the columns of U and V. All three are overwritten."""

    def finish(diagonal: Floats) -> Triplets:
        # A negative value hands its sign to its left vector.
        lefts = list(map(with_sign, diagonal, U))
        return largest_triplets(list(map(abs, diagonal)), lefts, V, request.k)

    left, right = (Accumulator(basis) if basis else None for basis in (U, V))
    return followed_by(bidiagonal_qr(B, left, right, request.tol, request.max_iter, watch), finish)


def golub_kahan_by_inverse_iteration(
    columns: Sequence[Floats], request: Request, watch: Watch
) -> Steps[Triplets]:
    """The same values, with a quicker way to the vectors of a larger matrix."""
    m, n = len(columns[0]), len(columns)
    B, left, right = yield from bidiagonalize(columns, watch)
    values, _, _ = yield from diagonalize(B.copy(), [], [], request._replace(k=n), watch)
    found = _band_triplets(B, values, request)
    if found is None:
        U, V = (unit_vectors(n, n) if wanted else [] for wanted in (request.left, request.right))
        found = yield from diagonalize(B, U, V, request, None)
    elif watch:
        yield vectors_step(found.rights or found.lefts)
    return Triplets(
        found.values, reflect_back(left, found.lefts, m), reflect_back(right, found.rights, n)
    )


def _band_triplets(B: Band, values: Floats, request: Request) -> Triplets | None:
    """B's triplets, or None if inverse iteration cannot tell them apart.

    Bv = su and Bᵀu = sv together say that (v₁, u₁, v₂, u₂, …) is an eigenvector of the tridiagonal
    matrix with zeros on its diagonal and d₁, e₁, d₂, e₂, … beside it. With that zero diagonal,
    rounding errors go with each value's own size, so small values need only a relative gap.
    """
    links = [0.0] * (2 * len(values) - 1)
    links[0::2], links[1::2] = B.diagonal, B.above
    T = Band([0.0] * (2 * len(values)), links, symmetric=True)
    if values[request.k - 1] <= SMALLEST * values[0]:
        return None
    z = separate_vectors(T, values, values, request.k)
    if z is None:
        return None
    lefts = orthonormalized([normalized(x[1::2]) for x in z if request.left], values, values)
    rights = orthonormalized([normalized(x[0::2]) for x in z if request.right], values, values)
    return Triplets(values[: request.k], lefts, rights)
