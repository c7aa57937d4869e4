"""Gaussian elimination with partial pivoting: PA = LU, with L lower and U upper triangular.

Subtract multiples of each row from those below it, to clear its column. The multiples make L, and
what is left is U. Taking the largest entry of the column as the pivot keeps every multiple within
±1, which limits the growth of rounding errors. That means exchanging rows: P is the matrix that
makes the exchanges, and the code keeps it as the list `order`. Then Ax = b is two triangular
systems, Ly = Pb and Ux = y, and each is solved one unknown at a time.

Cost: n³/3 multiply-adds, and n² more for each b. A singular matrix leaves a zero on U's diagonal,
or a rounding error in its place. See Trefethen and Bau, lectures 20 and 21.

>>> solve([[2, 1], [4, 4]], [4, 12])
[1.0, 2.0]
"""

from collections.abc import Iterator, Sequence
from operator import mul

from ..kernels.outlines import float_rows, run
from ..kernels.vectors import Floats, Lists, Real, swap


def eliminate(A: list[list[Real]], order: list[int]) -> Iterator[tuple[int, int]]:
    """Overwrite A with U, and with L below the diagonal. Yield each column and its pivot's row."""
    for k in range(min(len(A), len(A[0]))):
        p = max(range(k, len(A)), key=lambda i: abs(A[i][k]))
        swap([A, order], k, p)
        pivot, rest = A[k][k], A[k][k + 1 :]
        for row in A[k + 1 :]:
            if row[k]:
                row[k] = multiple = row[k] / pivot
                row[k + 1 :] = [x - multiple * y for x, y in zip(row[k + 1 :], rest)]
        yield k, p


def back_substitute(U: Sequence[Sequence[Real]], y: Sequence[Real]) -> list[Real]:
    """The x with Ux = y for upper triangular U, from the last equation to the first.

    >>> back_substitute([[2.0, 1.0], [0.0, 4.0]], [4.0, 8.0])
    [1.0, 2.0]
    """
    x: list[Real] = []
    for i in reversed(range(len(U))):
        x.insert(0, (y[i] - sum(map(mul, U[i][i + 1 :], x))) / U[i][i])
    return x


def substitute(LU: Lists, order: list[int], b: Floats) -> list[float]:
    """The x with Ax = b: solve Ly = Pb from the top, where L's diagonal is 1, and then Ux = y."""
    y: list[float] = []
    for row, i in zip(LU, order):
        y.append(b[i] - sum(map(mul, row, y)))
    return back_substitute(LU, y)


def solve(A: Lists, b: Floats) -> list[float]:
    """Outline: the solution of a square system."""
    LU, order = float_rows(A), list(range(len(A)))
    run(eliminate(LU, order))
    return substitute(LU, order, b)
