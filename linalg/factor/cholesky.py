"""The Cholesky factorisation: A = LLᵀ, with L lower triangular, for positive definite A.

Entry (i, j) of A is row i of L dotted with row j. Going through the entries in order leaves one
unknown in each of those equations.

Cost: n³/6 multiply-adds. It fails just when A is not positive definite, which makes it the cheapest
test for that. The units of the rows and columns have no effect on its accuracy.
"""

from math import sqrt

from ..core.checks import symmetric_matrix
from ..core.errors import NotPositiveDefiniteError
from ..core.kernels import dot
from ..core.matrix import Matrix, Rows


def cholesky(A: Rows) -> Matrix:
    """The lower triangular L, with a positive diagonal, such that L @ L.T is A.

    >>> print(cholesky([[4, 2], [2, 10]]))
    [2  0]
    [1  3]
    """
    L: list[list[float]] = []  # each row without its diagonal entry
    diagonal: list[float] = []
    for i, given in enumerate(symmetric_matrix(A)):
        row: list[float] = []
        for entry, earlier, divisor in zip(given, L, diagonal):
            row.append((entry - dot(row, earlier)) / divisor)
        pivot = given[i] - dot(row, row)
        if not pivot > 0:
            raise NotPositiveDefiniteError(
                f"the matrix must be positive definite, but the pivot in row {i} is {pivot:.6g}: "
                "eigenvalues(A) will show one that is negative, or zero to rounding"
            )
        L.append(row)
        diagonal.append(sqrt(pivot))
    n = len(L)
    return Matrix.unchecked([*L[i], diagonal[i], *[0.0] * (n - i - 1)] for i in range(n))
