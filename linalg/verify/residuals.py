"""Judging a decomposition without knowing the answer.

Vectors that are orthonormal and nearly satisfy Av = λv are exact for a matrix close to A, which is
all that floating point can promise. Both tests are needed: one eigenvector given n times has no
residual, and the identity's columns are orthonormal. Every norm here is Frobenius's.

Rounding alone leaves errors of about nε. As in LAPACK's tests, a *ratio* is an error in that unit,
so that one threshold serves every size.
"""

from collections.abc import Sequence
from math import inf, isnan
from typing import NamedTuple

from ..core.array import Matrix, Rows, Vector
from ..core.checks import square_matrix
from ..core.errors import ShapeError
from ..core.scaling import in_safe_range
from ..kernels.products import gram, subtract_combination
from ..kernels.vectors import EPSILON, Floats, dots, frobenius, transpose


class Errors(NamedTuple):
    """How far a decomposition is from its equations, and its vectors from orthonormal."""

    residual: float
    orthogonality: float


def eigen_errors(A: Rows, values: Floats, vectors: Rows) -> Errors:
    """‖AV − VΛ‖ / ‖A‖ and ‖VᵀV − I‖, for all of the eigenpairs or some. Vectors are in columns.

    >>> eigen_errors([[3, 0], [0, 4]], [4, 3.5], [[0, 1], [1, 0]])
    Errors(residual=0.1, orthogonality=0.0)
    """
    matrix, values, V = square_matrix(A), Vector(values), Matrix(vectors)
    _check_shape("vectors", V, (len(matrix), len(values)))
    columns = transpose(V)
    return Errors(residual_error(matrix, values, columns, columns), orthogonality_error(columns))


def svd_errors(A: Rows, U: Rows, S: Floats, Vt: Rows) -> Errors:
    """The worse of ‖AV − US‖ / ‖A‖ and ‖AᵀU − VS‖ / ‖A‖, and of ‖UᵀU − I‖ and ‖VᵀV − I‖.

    The decomposition may be thin, full, or only some of the triplets.

    >>> svd_errors([[0, 3], [4, 0]], [[0], [1]], [4], [[1, 0]])
    Errors(residual=0.0, orthogonality=0.0)
    """
    matrix, left, S, rights = Matrix(A), Matrix(U), Vector(S), Matrix(Vt)
    (m, n), k = matrix.shape, len(S)
    _check_shape("U", left, (m, k), (m, max(m, k)))
    _check_shape("Vt", rights, (k, n), (max(n, k), n))
    lefts = transpose(left)
    return Errors(
        max(residual_error(matrix, S, rights, lefts), residual_error(matrix.T, S, lefts, rights)),
        max(orthogonality_error(lefts), orthogonality_error(rights)),
    )


def eigen_ratios(A: Rows, values: Floats, vectors: Rows) -> Errors:
    """`eigen_errors` in units of nε. A sound solver scores about 1, and not more than 100."""
    matrix = Matrix(A)
    return _as_ratios(eigen_errors(matrix, values, vectors), matrix)


def svd_ratios(A: Rows, U: Rows, S: Floats, Vt: Rows) -> Errors:
    """`svd_errors` in units of nε, where n is the longer side of A."""
    matrix = Matrix(A)
    return _as_ratios(svd_errors(matrix, U, S, Vt), matrix)


def residual_error(
    A: Sequence[Floats], values: Floats, xs: Sequence[Floats], ys: Sequence[Floats]
) -> float:
    """The size of all the Ax − value·y together, relative to A."""
    rows, scale = in_safe_range(A)
    misses = [
        subtract_combination(dots(rows, x), [value / scale], [y])
        for value, x, y in zip(values, xs, ys)
    ]
    return relative(_size(misses), frobenius(rows))


def orthogonality_error(vectors: Sequence[Floats]) -> float:
    """The distance from the vectors' table of dot products to the identity."""
    products = gram(vectors)
    for i, row in enumerate(products):
        row[i] -= 1
    return _size(products)


def relative(error: float, size: float) -> float:
    """Beside a size of zero, any error at all is infinite."""
    if size == 0:
        return inf if error else 0.0
    return error / size


def rounding_unit(A: Matrix) -> float:
    return max(A.shape) * EPSILON


def _as_ratios(errors: Errors, A: Matrix) -> Errors:
    return Errors(*[error / rounding_unit(A) for error in errors])


def _size(vectors: Sequence[Floats]) -> float:
    size = frobenius(vectors)
    return inf if isnan(size) else size  # wild answers overflow, and NaN would pass any test


def _check_shape(name: str, matrix: Matrix, *allowed: tuple[int, int]) -> None:
    if matrix.shape not in allowed:
        shapes = " or ".join(f"{m} × {n}" for m, n in dict.fromkeys(allowed))
        m, n = matrix.shape
        raise ShapeError(f"{name} must be {shapes} to fit the matrix and values, but is {m} × {n}")
