"""Arithmetic on small matrices, each a list of rows, for the two kinds of EM. No method is here."""

from collections.abc import Callable, Sequence
from operator import add, sub

from linalg import cholesky
from linalg.algorithms.lu import back_substitute
from linalg.kernels.products import gram
from linalg.kernels.vectors import Floats, Lists, transpose


def plus(A: Sequence[Floats], B: Sequence[Floats]) -> Lists:
    return [[*map(add, a, b)] for a, b in zip(A, B)]


def minus(A: Sequence[Floats], B: Sequence[Floats]) -> Lists:
    return [[*map(sub, a, b)] for a, b in zip(A, B)]


def times(factor: float, A: Sequence[Floats]) -> Lists:
    return [[factor * entry for entry in row] for row in A]


def sum_of_outer_products(vectors: Sequence[Floats]) -> Lists:
    """Σ vvᵀ. Entry (i, j) is the sum of vᵢvⱼ over all the vectors."""
    return gram(list(zip(*vectors)))


def linear_solver(A: Sequence[Floats]) -> Callable[[Floats], Floats]:
    """A function that gives the x with Ax = b, for any b. A must be positive definite.

    A is factored once, as LLᵀ. Then each b takes two triangular systems, Ly = b and Lᵀx = y. With
    its rows and its columns reversed, L is upper triangular too, so one routine solves both.
    """
    L = cholesky(A).tolist()
    upper, reversed_L = transpose(L), [row[::-1] for row in L[::-1]]
    return lambda b: back_substitute(upper, back_substitute(reversed_L, b[::-1])[::-1])


def inverse(A: Lists) -> Lists:
    """Gauss–Jordan elimination, which overwrites A. A positive definite A needs no exchanges."""
    for i, row in enumerate(A):
        pivot, row[i] = row[i], 1.0
        A[i] = row = [x / pivot for x in row]
        for j, other in enumerate(A):
            if j != i:
                factor, other[i] = other[i], 0.0
                A[j] = [x - factor * y for x, y in zip(other, row)]
    return A
