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
    """The two errors of a decomposition. Both are 0 for an exact one.

    Attributes:
        residual: How far it is from satisfying its equations, relative to the size of the matrix.
        orthogonality: How far its vectors are from being orthonormal.

    >>> eigen_errors([[3, 0], [0, 4]], [4], [[0], [2]])
    Errors(residual=0.0, orthogonality=3.0)
    """

    residual: float
    orthogonality: float


def eigen_errors(A: Rows, values: Floats, vectors: Rows) -> Errors:
    """The `Errors` of some eigenvalues and eigenvectors: ‖AV − VΛ‖ / ‖A‖ and ‖VᵀV − I‖.

    Args:
        A: The square matrix.
        values: All of its eigenvalues, or some of them.
        vectors: A matrix with the eigenvector of each value in a column.

    Raises:
        InputError: If the shapes do not fit one another, or an entry is not a finite number.

    >>> eigen_errors([[3, 0], [0, 4]], [4, 3.5], [[0, 1], [1, 0]])
    Errors(residual=0.1, orthogonality=0.0)
    """
    matrix, values, V = square_matrix(A), Vector(values), Matrix(vectors)
    _check_shape("vectors", V, (len(matrix), len(values)))
    columns = transpose(V)
    return Errors(residual_error(matrix, values, columns, columns), orthogonality_error(columns))


def svd_errors(A: Rows, U: Rows, S: Floats, Vt: Rows) -> Errors:
    """The `Errors` of a singular value decomposition, or of a part of one.

    The residual is the larger of ‖AV − US‖ / ‖A‖ and ‖AᵀU − VS‖ / ‖A‖. The orthogonality error is
    the larger of ‖UᵀU − I‖ and ‖VᵀV − I‖.

    Args:
        A: The matrix.
        U: The left singular vectors, in columns.
        S: All of the singular values, or some of them.
        Vt: The right singular vectors, in rows. U and Vt may be thin or full.

    Raises:
        InputError: If the shapes do not fit one another, or an entry is not a finite number.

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
    """`eigen_errors` divided by nε, where A is n × n and ε is the machine epsilon.

    A good solver scores about 1, and not more than 100.

    Args:
        A: The square matrix.
        values: All of its eigenvalues, or some of them.
        vectors: A matrix with the eigenvector of each value in a column.

    Raises:
        InputError: If the shapes do not fit one another, or an entry is not a finite number.

    >>> eigen_ratios([[3, 0], [0, 4]], [4], [[0], [1 + 2**-52]])
    Errors(residual=0.0, orthogonality=1.0)
    """
    matrix = Matrix(A)
    return _as_ratios(eigen_errors(matrix, values, vectors), matrix)


def svd_ratios(A: Rows, U: Rows, S: Floats, Vt: Rows) -> Errors:
    """`svd_errors` divided by nε, where n is the longer side of A and ε is the machine epsilon.

    A good solver scores about 1, and not more than 100.

    Args:
        A: The matrix.
        U: The left singular vectors, in columns.
        S: All of the singular values, or some of them.
        Vt: The right singular vectors, in rows. U and Vt may be thin or full.

    Raises:
        InputError: If the shapes do not fit one another, or an entry is not a finite number.

    >>> svd_ratios([[0, 3], [4, 0]], [[0], [1]], [4], [[1, 0]])
    Errors(residual=0.0, orthogonality=0.0)
    """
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
    return inf if isnan(size) else size  # A huge answer overflows, and NaN would pass any test.


def _check_shape(name: str, matrix: Matrix, *allowed: tuple[int, int]) -> None:
    if matrix.shape not in allowed:
        shapes = " or ".join(f"{m} × {n}" for m, n in dict.fromkeys(allowed))
        m, n = matrix.shape
        raise ShapeError(f"{name} must be {shapes} to fit the matrix and values, but is {m} × {n}")
