"""The Cholesky factorisation of a positive definite matrix: A = RᵀR, with R triangular.

A symmetric matrix is positive definite if all its eigenvalues are positive. A = RᵀR says that entry
(p, j) of A is the dot product of columns p and j of R. Once the rows of R above row p are known,
that equation has only one unknown. With sums over those earlier rows k,

    rₚₚ = √(aₚₚ − Σ rₖₚ²)        rₚⱼ = (aₚⱼ − Σ rₖₚrₖⱼ)/rₚₚ

The textbook takes p = 0, 1, 2, … in turn. The code lets its caller choose each p, which is called
the pivot. If each pivot has the largest aₚₚ − Σ rₖₚ², the rows of R descend in size, and a matrix
of rank r runs out of pivots after r rows. R is then triangular with its columns in that order.

Cost: n³/6 multiply-adds. It stops short just when A is not positive definite, which makes it the
cheapest test for that. The units of the rows and columns have no effect on its accuracy.
See Trefethen and Bau, lecture 23.

>>> factor([[4.0, 2.0], [2.0, 10.0]])
[[2.0, 1.0], [0.0, 3.0]]
"""

import math
from collections.abc import Callable, Iterator, Sequence
from operator import mul

from ..kernels.vectors import Floats, Lists, Real

Left = dict[int, Real]  # aⱼⱼ − Σ rₖⱼ², for each column j that has not been a pivot


def cholesky(
    A: Callable[[int], Sequence[Real]],
    diagonal: Sequence[Real],
    choose: Callable[[Left], int],
    floor: Real = 0,
    sqrt: Callable[[Real], Real] = math.sqrt,
) -> Iterator[tuple[int, list[Real]]]:
    """Each pivot, with its row of R. `A(p)` is row p of A, and is asked for only at a pivot.

    A column is finished once what is left of its diagonal entry is down to `floor`. The entries
    may be floats or Decimals, so the caller can give the square root that suits them.
    """
    columns: list[list[Real]] = [[] for _ in diagonal]  # of R, so far
    left = dict(enumerate(diagonal))
    while left := {j: x for j, x in left.items() if x > floor}:
        p = choose(left)
        given, root = A(p), sqrt(left.pop(p))
        row = [0 * root] * len(diagonal)
        row[p] = root
        minus = [-x for x in columns[p]]
        for j in left:
            # The sum starts at aₚⱼ and subtracts term by term, which keeps its errors small.
            row[j] = x = sum(map(mul, minus, columns[j]), given[j]) / root
            columns[j].append(x)
            left[j] -= x * x
        yield p, row


def largest(left: Left) -> int:
    return max(left, key=left.__getitem__)


def factor(A: Sequence[Floats], choose: Callable[[Left], int] = min) -> Lists:
    """Outline: the rows of R, of which there are too few if A is not positive definite."""
    diagonal = [row[j] for j, row in enumerate(A)]
    return [row for _, row in cholesky(lambda p: list(A[p]), diagonal, choose)]
