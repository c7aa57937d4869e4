"""The QR algorithm in its first form: factor A = QR, replace A by RQ, and repeat.

Q is orthogonal and R is upper triangular, as Gram–Schmidt on the columns of A would make them.
Since R = QᵀA, the new matrix RQ is QᵀAQ, so the eigenvalues never change.

Suppose that power iteration is run on all the columns of I at once, and that the columns are made
orthonormal again after each product. After k steps they equal the product of the first k Qs. So
the columns of that product turn to the eigenvectors, and a symmetric A turns diagonal.

Cost: about 3n³ multiply-adds a step. Entry (i, j) shrinks by |λᵢ/λⱼ| a step, so it is slow when two
eigenvalues are close in size, and fails on a pair such as 5 and −5. tridiagonal_qr.py has cheaper
steps, needs far fewer, and does not fail. See Trefethen and Bau, lecture 28.

>>> values, vectors = eigen([[2, 1], [1, 2]])
>>> [round(value, 6) for value in values]
[3.0, 1.0]
"""

from collections.abc import Iterator

from ..kernels.outlines import at_most, run, sorted_eigenpairs, symmetric_rows
from ..kernels.products import combinations
from ..kernels.vectors import EPSILON, Lists, dot, dots, frobenius, unit_vectors
from .triangularize import orthonormal_basis


def unshifted_qr(A: Lists, V: Lists, tol: float) -> Iterator[None]:
    """Overwrite a symmetric A with RQ, and the vectors V with VQ, until A is diagonal."""
    n = len(A)
    while not is_diagonal(A, tol):
        Q = orthonormal_basis(A, n)  # Q[j] is column j; the rows of A are also its columns
        R = [[0.0] * i + dots(A[i:], q) for i, q in enumerate(Q)]  # QᵀA
        for i in range(n):
            # RQ is symmetric, so compute its lower half and copy it. In that half, the exact zeros
            # of R keep large terms out of the sum, so that an entry can shrink all the way to 0.
            for j in range(i + 1):
                A[i][j] = A[j][i] = dot(R[i], Q[j])
        if V:
            V[:] = combinations(Q, V)
        yield


def is_diagonal(A: Lists, tol: float) -> bool:
    return frobenius(row[:i] for i, row in enumerate(A)) <= tol * frobenius(A)


def eigen(A: Lists) -> tuple[list[float], Lists]:
    """Outline: a symmetric matrix's eigenvalues, descending, and its eigenvectors, in columns."""
    A = symmetric_rows(A)
    n = len(A)
    V = unit_vectors(n, n)
    run(at_most(10_000, unshifted_qr(A, V, n * EPSILON)))
    return sorted_eigenpairs([A[i][i] for i in range(n)], V)
