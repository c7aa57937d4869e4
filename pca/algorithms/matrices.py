"""Arithmetic on small matrices, each a list of rows, for the two kinds of EM. No method is here."""

from collections.abc import Callable, Sequence
from itertools import islice
from operator import add, sub

from linalg import cholesky
from linalg.algorithms.lu import back_substitute
from linalg.kernels.distances import quick_gram
from linalg.kernels.products import mirrored
from linalg.kernels.vectors import Floats, Lists, transpose

BATCH = 64  # With this many terms in each call of `sum`, the call itself costs little.


class SymmetricSum:
    """A running total of symmetric matrices. Adding many at once is far quicker than `plus`."""

    def __init__(self) -> None:
        self._terms: list[Lists] = []

    def add(self, A: Lists) -> None:
        self._terms.append(A)
        if len(self._terms) == BATCH:
            self._terms = [self.total()]

    def total(self) -> Lists:
        numbered = enumerate(zip(*self._terms), 1)  # the first row of every term, and so on
        return mirrored([list(map(sum, islice(zip(*rows), count))) for count, rows in numbered])


def plus(A: Sequence[Floats], B: Sequence[Floats]) -> Lists:
    return [[*map(add, a, b)] for a, b in zip(A, B)]


def minus(A: Sequence[Floats], B: Sequence[Floats]) -> Lists:
    return [[*map(sub, a, b)] for a, b in zip(A, B)]


def times(factor: float, A: Sequence[Floats]) -> Lists:
    return [[factor * entry for entry in row] for row in A]


def sum_of_outer_products(vectors: Sequence[Floats]) -> Lists:
    """Σ vvᵀ. Entry (i, j) is the sum of vᵢvⱼ over all the vectors."""
    return quick_gram(list(zip(*vectors))) if vectors else []


def linear_solver(A: Sequence[Floats]) -> Callable[[Floats], Floats]:
    """A function that gives the x with Ax = b, for any b. A must be positive definite.

    A is factored once, as LLᵀ. Then each b takes two triangular systems, Ly = b and Lᵀx = y. With
    its rows and its columns reversed, L is upper triangular too, so one routine solves both.
    """
    L = cholesky(A).tolist()
    upper, reversed_L = transpose(L), [row[::-1] for row in L[::-1]]
    return lambda b: back_substitute(upper, back_substitute(reversed_L, b[::-1])[::-1])


def inverse(A: Sequence[Floats]) -> Lists:
    """The inverse of a positive definite A, by the sweep operator.

    That is Gauss–Jordan elimination in a form that keeps the matrix symmetric, so only its lower
    triangle is needed. Each sweep eliminates with the first row and column, and then moves them to
    the end. When each has had its turn, they are back in order, and −A has become A⁻¹.
    """
    lower = [[-entry for entry in row[: i + 1]] for i, row in enumerate(A)]
    for _ in A:
        pivot, *column = [row.pop(0) for row in lower]
        factors = [entry / pivot for entry in column]
        lower = [[x - f * y for x, y in zip(row, column)] for row, f in zip(lower[1:], factors)]
        lower.append([*factors, -1 / pivot])
    return mirrored(lower)
