"""Dot products by the law of cosines, against exact arithmetic."""

from fractions import Fraction
from math import hypot, isfinite
from operator import mul
from random import Random

import pytest
from support import random_matrix

from linalg.kernels.distances import BLOCK, SHORT, multiplier, quick_gram


def awkward_vectors(length):
    x, y, z = random_matrix(3, length, length)
    two_values = [0.1 + 0.7 * (i % 3 == 0) for i in range(length)]
    scaled = [[factor * entry for entry in y] for factor in (1e100, -1e-100)]
    return [x, [-entry for entry in x], *scaled, two_values, [*z[:3], *[0.0] * (length - 3)]]


@pytest.mark.parametrize("length", [SHORT, SHORT + 1, BLOCK, BLOCK + 1])
def test_each_product_is_right_to_rounding_at_any_length(length):
    vectors = [*awkward_vectors(length), [0.0] * length]
    fractions = [list(map(Fraction, x)) for x in vectors]
    times = multiplier(iter(vectors))
    for x, exact_x, row in zip(vectors, fractions, quick_gram(vectors), strict=True):
        for y, exact_y, *found in zip(vectors, fractions, row, times(x), strict=True):
            exact = sum(map(mul, exact_x, exact_y))
            assert all(abs(Fraction(p) - exact) <= 1e-15 * hypot(*x) * hypot(*y) for p in found)


def test_short_vectors_of_whole_numbers_have_exact_products():
    random = Random(0)
    vectors = [[float(random.randint(-9, 9)) for _ in range(SHORT)] for _ in range(6)]
    exact = [[sum(map(mul, x, y)) for y in vectors] for x in vectors]
    assert quick_gram(vectors) == list(map(multiplier(vectors), vectors)) == exact


@pytest.mark.parametrize("length", [48, 400, 2 * BLOCK + 16])
def test_the_columns_of_a_designed_experiment_are_exactly_perpendicular(length):
    columns = [[0.1 * (j + 3) * (-1) ** (i >> j & 1) for i in range(length)] for j in range(4)]
    assert all(not any(row[:i]) for i, row in enumerate(quick_gram(columns)))


def test_an_overflow_shows_on_the_diagonal():
    assert not isfinite(quick_gram([[1e200] * 40, [1.0] * 40])[0][0])
    assert not isfinite(quick_gram([[2.5e152] * 2 * BLOCK])[0][0])
