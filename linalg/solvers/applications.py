"""What the SVD answers, and other measures of a matrix: low rank, norms, rank and condition."""

from math import fsum, inf

from ..core.array import Matrix, Rows, Vector, vector_or_matrix
from ..core.checks import rank_tolerance
from ..core.errors import InputError
from ..core.scaling import rescaled
from ..kernels.vectors import Floats, frobenius
from .svd import singular_values, svd


def low_rank(A: Rows, k: int) -> Matrix:
    """The matrix of rank at most k that is nearest to A (Eckart–Young).

    >>> print(low_rank([[3, 0], [0, 1]], 1))
    [3  0]
    [0  0]
    """
    U, S, Vt = svd(A, k=k)
    return U @ Matrix.unchecked(s * v for s, v in zip(S, Vt))


def norm(A: Floats | Rows, kind: str | float = "fro") -> float:
    """The size of a vector or a matrix. By default, the root of the sum of the squared entries.

    For a vector, `kind` 1 is the sum of the sizes of the entries, and `math.inf` the largest. For a
    matrix, 1 is the largest such sum of a column, `math.inf` that of a row, and 2 is the largest
    singular value.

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
    """The sum of the diagonal, which for a square matrix is the sum of its eigenvalues."""
    diagonal = [row[i] for i, row in enumerate(Matrix(A)) if i < len(row)]
    return rescaled(map(fsum, [diagonal]), 1.0)[0]


def outer(v: Floats, w: Floats) -> Matrix:
    """The matrix vwᵀ.

    >>> outer([1, 2], [3, 4])
    Matrix([[3.0, 4.0], [6.0, 8.0]])
    """
    row = Vector(w)
    return Matrix.unchecked(rescaled(row, entry) for entry in Vector(v))


def rank(A: Rows, *, tol: float | None = None) -> int:
    """How many singular values exceed `tol` times the largest.

    By default, `tol` is max(m, n) times the machine epsilon. This rule allows every entry an error
    in proportion to the whole matrix, as A − λI has for a computed λ. So the result depends on the
    units of the columns: if those differ greatly, divide each column by its length first.

    >>> rank([[3, 6], [1, 2]])
    1
    """
    matrix = Matrix(A)
    tol = rank_tolerance(tol, max(matrix.shape))
    S = singular_values(matrix)
    return sum(s > tol * S[0] for s in S)


def cond(A: Rows) -> float:
    """The largest singular value over the smallest, or infinity if that is zero.

    >>> cond([[8, 0], [0, 2]])
    4.0
    """
    S = singular_values(A)
    return S[0] / S[-1] if S[-1] else inf
