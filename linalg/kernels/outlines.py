"""What an algorithm's outline needs to stand alone. The solvers have fuller versions of these."""

from collections import deque
from collections.abc import Iterable, Iterator
from math import isfinite
from typing import TypeVar

from .ordering import descending_order, leading_sign, oriented, with_sign
from .vectors import Floats, Lists, frobenius, transpose

T = TypeVar("T")


def float_rows(A: Iterable[Floats]) -> Lists:
    """A copy of A that can be overwritten, as lists of floats.

    A `ValueError` is raised unless A has rows of one length, with finite entries.

    >>> float_rows([(1, 2), (3, 4)])
    [[1.0, 2.0], [3.0, 4.0]]
    """
    rows = [[float(entry) for entry in row] for row in A]
    if len(set(map(len, rows))) != 1 or not rows[0] or not isfinite(frobenius(rows)):
        raise ValueError("the matrix must be rows of one length, with finite entries")
    return rows


def symmetric_rows(A: Iterable[Floats]) -> Lists:
    """A copy of A that can be overwritten. It must be symmetric, to rounding error."""
    rows = float_rows(A)
    skew = [[x - y for x, y in zip(row, column)] for row, column in zip(rows, zip(*rows))]
    if len(rows) != len(rows[0]) or frobenius(skew) > 1e-13 * frobenius(rows):
        raise ValueError("the matrix must be square and symmetric")
    return rows


def at_most(limit: int, items: Iterable[T]) -> Iterator[T]:
    """The same items, with an error in place of an endless loop."""
    for count, item in enumerate(items):
        if count == limit:
            raise ArithmeticError(f"no convergence in {limit} iterations")
        yield item


def run(moves: Iterable[object]) -> None:
    """Let an algorithm make every move that it has left."""
    deque(moves, maxlen=0)


def sorted_eigenpairs(values: Floats, vectors: Lists) -> tuple[list[float], Lists]:
    """The values, descending, and a matrix with their vectors in its columns."""
    order = descending_order(values)
    return [values[i] for i in order], transpose(oriented(vectors[i]) for i in order)


def sorted_triplets(d: Floats, U: Lists, V: Lists) -> tuple[Lists, list[float], Lists]:
    """U, S and Vt from Σ dᵢuᵢvᵢᵀ. When d or v changes its sign, so does u."""
    order = descending_order([abs(x) for x in d])
    lefts = [with_sign(d[i] * leading_sign(V[i]), U[i]) for i in order]
    return transpose(lefts), [abs(d[i]) for i in order], [list(oriented(V[i])) for i in order]
