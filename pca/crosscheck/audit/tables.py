"""Tables with known answers, on which to try a PCA.

An *ordinary* table could turn up in any exercise. An *extreme* one is a special case, or defeats
a method that is careless with rounding. The true variances are proved for the entries as they are
stored, so they owe nothing to our solvers.
"""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from operator import mul
from typing import NamedTuple

from linalg import Case, Floats, Lists, Matrix, Rows, Vector, certify_eigenvalues
from linalg.core.randomness import generator

Named = list[tuple[str, Rows, int]]  # a name, a table, and k


class Truth(NamedTuple):
    """The centred table Z, C = ZᵀZ/n and its eigenvalues. Each is exact, and then rounded once."""

    Z: Matrix
    C: Matrix
    variances: Vector


@lru_cache(maxsize=64)  # This holds every table of an audit, and its centred form.
def truth(X: Matrix) -> Truth:
    """What a PCA of this table must find, with the divisor n.

    >>> truth(Matrix([[12, 21], [8, 19], [11, 22], [9, 18]])).variances
    Vector([4.5, 0.5])
    """
    n = len(X)
    columns = [list(map(Fraction, column)) for column in zip(*X)]
    means = [Fraction(sum(column), n) for column in columns]
    Z = [[x - mean for x in column] for column, mean in zip(columns, means)]
    C = [[Fraction(sum(map(mul, x, y)), n) for y in Z] for x in Z]
    variances = Vector(low for low, _ in certify_eigenvalues(C))
    return Truth(Matrix(Z).T, Matrix(C), variances)


@cache
def pca_gallery() -> tuple[Case, ...]:
    """The ordinary tables first, and smallest first. A case's `values` are its top k variances."""
    small = [[2, 1], [3, 5], [4, 3], [5, 6], [6, 7], [7, 8]]
    # The corners of a box that is 2 by 2 by 1, turned by a rotation whose entries are sevenths.
    box = Matrix(product((2, -2), (2, -2), (1, -1))) @ Matrix([[2, 3, 6], [3, -6, 2], [6, 2, -3]])
    constant = [[x, 7, y, z] for x, y, z in _table(8, [2, 9, 4])]
    ordinary: Named = [
        ("textbook", small, 1),
        ("textbook", small, 2),
        ("three columns", _table(7, [4, 9, 2]), 2),
        ("far from the origin", Matrix(_table(7, [9, 2, 4])) + Vector([2000, -500, 1000]), 2),
        ("tied variances", box + Vector([1, 2, 3]), 3),
        ("wide", _table(4, [2, 20, 1, 7, 1, 2]), 2),
        ("constant column", constant, 3),
        ("every component", _table(12, [5, 2, 20, 10]), 4),
        ("tall", _table(60, [2, 12, 3, 24, 6]), 3),
    ]
    # Each small variance below is about 1e-15 of the largest. So the rounding of a covariance
    # matrix can spoil it, while an SVD of the centred table still finds eight digits.
    collinear = [[x, y, x + y + z * 2**-22] for x, y, z in _table(12, [9, 4, 2])]
    extreme: Named = [
        ("one column", [[1], [2], [6]], 1),
        ("a variance of zero", constant, 4),
        ("mixed units", Matrix(_table(12, [9, 9, 9])) * Vector([1, 1e-4, 1e4]), 3),
        ("nearly collinear", collinear, 3),
        ("tiny units", Matrix(_table(12, [4, 9, 2])) * 1e-12, 2),
        ("huge units", Matrix(_table(12, [4, 9, 2])) * 1e12, 2),
        ("tall, at an offset of 1e9", Matrix(_table(200, [4, 9, 2])) + 1e9, 2),
    ]
    cases = []
    for named, is_extreme in [(ordinary, False), (extreme, True)]:
        for name, rows, k in named:
            X = Matrix(rows)
            values = truth(X).variances[:k]
            cases.append(Case(f"{name}, {len(X)} × {len(X[0])}, k = {k}", X, values, is_extreme))
    return tuple(cases)


def _table(n: int, spreads: Floats) -> Lists:
    """Random whole numbers. Column j lies within about `spreads[j]` of 10 + j."""
    random = generator(0)
    return [
        [
            float(10 + j + round(spread * (2 * random.random() - 1)))
            for j, spread in enumerate(spreads)
        ]
        for _ in range(n)
    ]
