"""Uses of the SVD, and other measures of a matrix: low rank, norms, rank and condition number."""

from itertools import starmap
from math import fsum, hypot, inf

from ..core.array import Matrix, Rows, Vector, vector_or_matrix
from ..core.checks import rank_tolerance, whole_number
from ..core.errors import ConvergenceError, InputError
from ..core.scaling import rescaled
from ..kernels.products import combinations
from ..kernels.vectors import EPSILON, Floats, frobenius
from .svd import SVD, singular_values, svd

# The errors of Lanczos's method are about 1e-16 of the largest singular value. What is smaller than
# that value by at most this factor still has 13 correct digits.
LANCZOS_RANGE = 1000


def low_rank(A: Rows, k: int) -> Matrix:
    """The matrix of rank at most k that is nearest to A, by the Eckart–Young theorem.

    It is the sum of suvᵀ over the k largest singular values s. If value k equals the next value,
    there are several nearest matrices, and this is one of them.

    Args:
        A: A matrix of any shape.
        k: The rank to keep, from 1 to the length of A's shorter side.

    Raises:
        InputError: A is not a matrix of finite numbers, or k is out of range.

    >>> print(low_rank([[3, 0], [0, 1]], 1))
    [3  0]
    [0  0]
    """
    matrix = Matrix(A)
    k = whole_number("k", k, 1, min(matrix.shape))
    U, S, Vt = _quick_svd(matrix, k) or svd(matrix, k=k)
    return Matrix.unchecked(combinations(U, [s * v for s, v in zip(S, Vt)]))


def _quick_svd(A: Matrix, k: int) -> SVD | None:
    """The top k by Lanczos's method, unless that is slow, or would spoil a small row or column."""
    steps = min(A.shape) // 4  # If so many steps fail, they add about 25% to the SVD's time.
    if steps < 2 * k + 20:  # Even values that fall away quickly need about this many.
        return None
    try:
        U, S, Vt = svd(A, method="lanczos", k=k, tol=4 * EPSILON, max_iter=steps)
    except ConvergenceError:
        return None
    if S[0] / LANCZOS_RANGE <= min(*starmap(hypot, A), *map(hypot, *A)):
        return SVD(U, S, Vt)
    if S[0] / LANCZOS_RANGE > S[-1]:
        return None
    # With u = Av/s and v = Aᵀu/s, each entry's error is in proportion to its row or column of A.
    return SVD(A @ Vt.T / S, S, (A.T @ U / S).T)


def norm(A: Floats | Rows, kind: str | float = "fro") -> float:
    """The size of a vector or a matrix.

    Args:
        A: A vector or a matrix.
        kind: "fro" is the square root of the sum of the squared entries (the Frobenius norm). For a
            vector, 1 is the sum of the absolute values, 2 is the length, and `math.inf` is the
            largest absolute value. For a matrix, 1 is the largest sum of absolute values in a
            column, `math.inf` is the largest in a row, and 2 is the largest singular value.

    Raises:
        InputError: `kind` is none of these, or an entry is not a finite number.

    >>> norm([3, -4]), norm([3, -4], 1), norm([3, -4], inf), norm([[3, 0], [0, 4]], 2)
    (5.0, 7.0, 4.0, 4.0)
    """
    if kind not in ("fro", 1, 2, inf):
        raise InputError(f"the kind of norm must be 'fro', 1, 2 or math.inf, but is {kind!r}")
    operand = vector_or_matrix(A)
    columns = [operand] if isinstance(operand, Vector) else list(operand.T)
    if kind == 1:
        size = max(sum(map(abs, column)) for column in columns)
    elif kind == inf:
        size = max(sum(map(abs, row)) for row in zip(*columns))
    elif kind == 2 and len(columns) > 1:
        size = singular_values(columns)[0]
    else:
        size = frobenius(columns)
    return rescaled([size], 1.0)[0]


def trace(A: Rows) -> float:
    """The sum of the diagonal entries of the matrix A.

    For a square matrix, this is also the sum of the eigenvalues.

    >>> trace([[1, 2], [3, 4]])
    5.0
    """
    diagonal = [row[i] for i, row in enumerate(Matrix(A)) if i < len(row)]
    return rescaled(map(fsum, [diagonal]), 1.0)[0]


def outer(v: Floats, w: Floats) -> Matrix:
    """The outer product vwᵀ of two vectors v and w. Its entry [i, j] is v[i] times w[j].

    >>> outer([1, 2], [3, 4])
    Matrix([[3.0, 4.0], [6.0, 8.0]])
    """
    row = Vector(w)
    return Matrix.unchecked(rescaled(row, entry) for entry in Vector(v))


def rank(A: Rows, *, tol: float | None = None) -> int:
    """The numerical rank: how many singular values exceed `tol` times the largest.

    This rule allows every entry an error in proportion to the whole matrix, as A − λI has for a
    computed λ. So the result depends on the units of the columns. If the units differ greatly,
    first divide each column by its length.

    Args:
        A: A matrix with m rows and n columns.
        tol: By default, max(m, n) times the machine epsilon.

    Raises:
        InputError: A is not a matrix of finite numbers, or `tol` is negative.

    >>> rank([[3, 6], [1, 2]])
    1
    """
    matrix = Matrix(A)
    tol = rank_tolerance(tol, max(matrix.shape))
    S = singular_values(matrix)
    return sum(s > tol * S[0] for s in S)


def cond(A: Rows) -> float:
    """The condition number of the matrix A: its largest singular value divided by its smallest.

    It is infinity if the smallest is zero. Rounding errors can give a singular matrix a very large
    finite condition number instead.

    >>> cond([[8, 0], [0, 2]])
    4.0
    """
    S = singular_values(A)
    return S[0] / S[-1] if S[-1] else inf
