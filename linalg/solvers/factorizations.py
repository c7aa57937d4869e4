"""Factorisations that take a fixed number of steps: QR, Cholesky, tridiagonal and bidiagonal."""

from collections.abc import Sequence
from typing import NamedTuple

from ..algorithms.cholesky import factor
from ..core.array import Matrix, Rows
from ..core.checks import symmetric_matrix, truth_value
from ..core.errors import NotPositiveDefiniteError
from ..core.scaling import in_safe_range, rescaled
from ..kernels.ordering import with_sign
from ..kernels.reflections import product_columns
from ..kernels.vectors import Floats, Lists, transpose
from ..watching.pictures import band_picture
from ..watching.steps import Steps, drain, watchable
from ..watching.view import UserView
from .reductions import to_bidiagonal, to_triangle, to_tridiagonal


class QR(NamedTuple):
    """The result of `qr`. It unpacks as `Q, R`, and `Q @ R` is A.

    Attributes:
        Q: A matrix with orthonormal columns.
        R: An upper triangular matrix.

    >>> Q, R = qr([[3, 1], [4, 2]])
    >>> print(Q @ R)
    [3  1]
    [4  2]
    """

    Q: Matrix
    R: Matrix


class PivotedQR(NamedTuple):
    """The result of `pivoted_qr`. It unpacks as `Q, R, order`, and `Q @ R` is `A[:, order]`.

    Attributes:
        Q: A matrix with orthonormal columns.
        R: An upper triangular matrix, whose diagonal descends.
        order: The indices of A's columns, in the order in which they were taken.

    >>> Q, R, order = pivoted_qr([[1, 3], [2, 4]])
    >>> print(Q @ R)
    [3  1]
    [4  2]
    """

    Q: Matrix
    R: Matrix
    order: list[int]


class Tridiagonal(NamedTuple):
    """The result of `tridiagonalize`: an orthogonal Q and a tridiagonal T. `Q @ T @ Q.T` is A."""

    Q: Matrix
    T: Matrix


class Bidiagonal(NamedTuple):
    """The result of `bidiagonalize`: U, a bidiagonal B, and Vt. `U @ B @ Vt` is A."""

    U: Matrix
    B: Matrix
    Vt: Matrix


@watchable
def qr(A: Rows, *, full_matrices: bool = False) -> Steps[QR]:
    """The factorisation A = QR, by Householder reflections.

    Args:
        A: A matrix of any shape.
        full_matrices: Make Q square. By default, Q has only as many columns as A's shorter side.

    Returns:
        A `QR`. Q has orthonormal columns. R is upper triangular, with no negative diagonal entry.

    >>> print(qr([[3, 1], [4, 2]]).R)
    [5  2.2]
    [0  0.4]
    """
    Q, R, _ = yield from _factor(Matrix(A), False, full_matrices)
    return QR(Q, R)


@watchable
def pivoted_qr(A: Rows, *, full_matrices: bool = False) -> Steps[PivotedQR]:
    """The QR factorisation with column pivoting: each step takes the longest remaining column.

    Args:
        A: A matrix of any shape.
        full_matrices: Make Q square, as in `qr`.

    Returns:
        A `PivotedQR`. `Q @ R` is `A[:, order]`, and the diagonal of R descends.

    >>> pivoted_qr([[1, 3], [2, 4]]).order
    [1, 0]
    """
    return (yield from _factor(Matrix(A), True, full_matrices))


def triangular_factor(columns: Sequence[Floats]) -> Lists:
    """The rows of R in A = QR, without the work of forming Q.

    `columns` are the columns of A, and are not checked. A row may have the opposite sign to `qr`'s.

    >>> triangular_factor([[3.0, 4.0]])
    [[-5.0]]
    """
    return drain(to_triangle(columns, False, UserView()))[1]


def _factor(A: Matrix, pivot: bool, full_matrices: bool) -> Steps[PivotedQR]:
    full_matrices = truth_value("full_matrices", full_matrices)
    m, n = A.shape
    columns, scale = in_safe_range(A.T)
    reflections, R, order = yield from to_triangle(columns, pivot, UserView(scale))
    if full_matrices:
        R += [[0.0] * n] * (m - len(R))
    # A positive diagonal makes the factors unique, and the same as Gram–Schmidt gives by hand.
    signs = [row[i] if i < n else 1.0 for i, row in enumerate(R)]
    Q = Matrix.unchecked(zip(*map(with_sign, signs, product_columns(reflections, len(R), m))))
    rows = [rescaled(row, scale) for row in map(with_sign, signs, R)]
    return PivotedQR(Q, Matrix.unchecked(rows), order)


@watchable
def tridiagonalize(A: Rows) -> Steps[Tridiagonal]:
    """Reduce a symmetric matrix A to a tridiagonal matrix T, by Householder reflections.

    Returns:
        `Q, T`, with A = QTQᵀ. Q is orthogonal, so T has the same eigenvalues as A.

    Raises:
        InputError: A is not a symmetric matrix of finite numbers.

    >>> print(tridiagonalize([[1, 3, 4], [3, 2, 0], [4, 0, 2]]).T[0])
    Vector([1.0, -5.0, 0.0])
    """
    rows, scale = in_safe_range(symmetric_matrix(A))
    d, e, reflections = yield from to_tridiagonal(rows, UserView(scale))
    Q = transpose(product_columns(reflections, len(d), len(d)))
    T = band_picture(rescaled(d, scale), rescaled(e, scale), symmetric=True)()
    return Tridiagonal(Matrix.unchecked(Q), Matrix.unchecked(T))


@watchable
def bidiagonalize(A: Rows) -> Steps[Bidiagonal]:
    """Reduce a matrix A of any shape to a bidiagonal matrix B, by Householder reflections.

    Returns:
        `U, B, Vt`, whose product is A. U and Vt have the shapes that `svd` gives them. B is square,
        and has the same singular values as A. Its second diagonal is above the main one, or below
        it if A has more columns than rows.

    >>> print(bidiagonalize([[3, 0], [4, 5]]).B)
    [-5  -4]
    [ 0   3]
    """
    matrix = Matrix(A)
    wide = len(matrix) < len(matrix[0])
    columns, scale = in_safe_range(matrix if wide else matrix.T)
    m, n = len(columns[0]), len(columns)
    d, e, reflections = yield from to_bidiagonal(columns, UserView(scale, wide))
    Ut = Matrix.unchecked(product_columns(reflections[0::2], n, m))
    Vt = Matrix.unchecked(product_columns(reflections[1::2], n, n))
    B = Matrix.unchecked(band_picture(rescaled(d, scale), rescaled(e, scale))())
    return Bidiagonal(Vt.T, B.T, Ut) if wide else Bidiagonal(Ut.T, B, Vt)


def cholesky(A: Rows) -> Matrix:
    """The Cholesky factor of a symmetric positive definite matrix A.

    Returns:
        The lower triangular L, with a positive diagonal, such that `L @ L.T` is A.

    Raises:
        NotSymmetricError: A is not symmetric.
        NotPositiveDefiniteError: A has an eigenvalue that is negative, or zero to rounding error.

    >>> print(cholesky([[4, 2], [2, 10]]))
    [2  0]
    [1  3]
    """
    matrix = symmetric_matrix(A)
    R = factor(matrix)
    if len(R) < len(matrix):
        row = next((i for i, row in enumerate(R) if not row[i]), len(R))
        raise NotPositiveDefiniteError(
            f"the matrix must be positive definite, but the pivot in row {row} is not positive: "
            "eigenvalues(A) will show one that is negative, or zero to rounding"
        )
    return Matrix.unchecked(zip(*R))
