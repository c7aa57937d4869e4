from decimal import Decimal
from fractions import Fraction as F
from itertools import combinations, permutations
from math import prod
from random import Random

import pytest

from linalg import (
    InputError,
    ShapeError,
    characteristic_polynomial,
    divide_polynomials,
    real_roots,
    square_free_parts,
)


def with_roots(roots):
    p = [F(1)]
    for root in roots:
        p = [a - root * b for a, b in zip([*p, 0], [0, *p])]
    return p


def determinant(A):
    """Leibniz's formula."""
    return sum(
        (-1) ** sum(a > b for a, b in combinations(order, 2))
        * prod(row[j] for row, j in zip(A, order))
        for order in permutations(range(len(A)))
    )


@pytest.mark.parametrize(
    ("A", "expected"),
    [
        ([[7]], [1, -7]),
        ([[4, 2], [2, 3]], [1, -7, 8]),
        ([[0, -1], [1, 0]], [1, 0, 1]),
        ([[0, 0], [0, 0]], [1, 0, 0]),
        ([[2, 1, 0], [1, 2, 1], [0, 1, 2]], [1, -6, 10, -4]),
        ([[Decimal("0.1"), F(1, 3)], [3, 0.5]], [1, F(-3, 5), F(-19, 20)]),
        ([[0.1]], [1, -F(3602879701896397, 2**55)]),
        ([[10**400 + 1]], [1, -(10**400) - 1]),
    ],
)
def test_characteristic_polynomials_by_hand(A, expected):
    p = characteristic_polynomial(A)
    assert p == expected
    assert {type(c) for c in p} == {F}


@pytest.mark.parametrize("n", range(1, 6))
@pytest.mark.parametrize("symmetric", [False, True])
def test_the_polynomial_is_the_determinant(n, symmetric):
    random = Random(n)
    A = [[F(random.randint(-9, 9), random.randint(1, 5)) for _ in range(n)] for _ in range(n)]
    if symmetric:
        A = [[A[min(i, j)][max(i, j)] for j in range(n)] for i in range(n)]
    p = characteristic_polynomial(A)
    for x in range(n + 1):
        shifted = [[x * (i == j) - a for j, a in enumerate(row)] for i, row in enumerate(A)]
        assert sum(c * x ** (n - i) for i, c in enumerate(p)) == determinant(shifted)


@pytest.mark.parametrize(
    ("A", "error", "words"),
    [
        ([], ShapeError, "empty"),
        ([1, 2], ShapeError, "row 0"),
        ([[1, 2], [3]], ShapeError, "row 1 has length 1"),
        ([[1, 2]], ShapeError, "square"),
        ([[1, "2"], [2, 1]], InputError, r"entry \[0, 1\] is the text"),
        ([[None]], InputError, "real number"),
        ([[1j]], InputError, "complex"),
        ([[float("nan")]], InputError, "finite"),
        ([[Decimal("inf")]], InputError, "finite"),
        ([[Decimal("1e999999999")]], InputError, "exponent"),
    ],
)
def test_bad_matrices(A, error, words):
    with pytest.raises(error, match=words):
        characteristic_polynomial(A)


def test_a_number_that_would_have_to_be_rounded_is_refused():
    class Third:
        def __float__(self):
            return 1 / 3

    with pytest.raises(InputError, match="convert it to a Fraction"):
        characteristic_polynomial([[Third()]])


def test_division():
    assert divide_polynomials([1, 0, 0, -1], [1, -1]) == ([1, 1, 1], [])
    assert divide_polynomials([1, 0, 1], [0, 2, 1]) == ([F(1, 2), F(-1, 4)], [F(5, 4)])
    assert divide_polynomials([3], [1, 1]) == ([], [3])
    with pytest.raises(InputError, match="zero"):
        divide_polynomials([1], [0])


def test_square_free_parts():
    p = [5 * c for c in with_roots([1, 2, F(1, 3), F(1, 3), F(1, 3), 0, 0, 0])]
    assert square_free_parts(p) == [([1, -3, 2], 1), ([1, F(-1, 3), 0], 3)]
    assert square_free_parts([1, 0, 2, 0, 1]) == [([1, 0, 1], 2)]
    assert square_free_parts([4]) == []


@pytest.mark.parametrize("bits", [1, 2, 10, 53, 200])
@pytest.mark.parametrize("seed", range(6))
def test_roots_are_bracketed_with_their_repeats(bits, seed):
    random = Random(seed)
    roots = [F(random.randint(-6, 6), random.randint(1, 4)) for _ in range(6)]
    roots = sorted([*roots, roots[0], roots[1] + F(1, 10**20), F(1, 10**30)], reverse=True)
    p = [(-3) ** seed * c for c in with_roots(roots)]
    for root, (low, high) in zip(roots, real_roots(p, bits=bits), strict=True):
        assert low < root < high or low == root == high
        assert high - low <= abs(root) / 2 ** (bits - 1)


def test_an_irrational_root_to_a_thousand_bits():
    (low, high), negative = real_roots([1, 0, -2], bits=1000)
    assert low**2 < 2 < high**2
    assert high - low == F(1, 2**999)
    assert negative == (-high, -low)


@pytest.mark.parametrize("p", [[1, 0, 1], [1, -2, 2], [1, -1, 1, -1], [1, -2, 1 + F(1, 10**60)]])
def test_complex_roots_are_refused(p):
    with pytest.raises(InputError, match="complex roots"):
        real_roots(p)
