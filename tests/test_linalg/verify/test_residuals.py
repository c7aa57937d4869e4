from math import inf, sqrt

import pytest
from support import close

from linalg import EPSILON, Matrix, ShapeError, eigen_errors, eigen_ratios, svd_errors, svd_ratios

A = Matrix.diagonal([3, 4])
IDENTITY = Matrix.identity(2)


@pytest.mark.parametrize("scale", [1e-300, 1, 4e307])
def test_the_residual_is_relative(scale):
    close(eigen_errors(scale * A, [3 * scale, 3 * scale], IDENTITY), [0.2, 0])
    close(svd_errors(scale * A, IDENTITY, [3 * scale, 3 * scale], IDENTITY), [0.2, 0])


def test_one_vector_twice_has_no_residual_but_is_not_orthogonal():
    close(eigen_errors(A, [3, 3], [[1, 1], [0, 0]]), [0, sqrt(2)])


def test_a_partial_svd_is_tested_from_both_sides():
    # Av = su holds for any v, if u and s are made from it. Aᵀu − sv is (0, 4).
    close(svd_errors([[3, 4]], [[1]], [3], [[1, 0]]), [0.8, 0])


def test_the_extra_vectors_of_a_full_svd_must_be_orthonormal_too():
    assert svd_errors([[2], [0]], IDENTITY, [2], [[1]]) == (0, 0)
    assert svd_errors([[2], [0]], [[1, 0], [0, 2]], [2], [[1]]) == (0, 3)


def test_ratios_are_in_units_of_the_longer_side_times_epsilon():
    assert eigen_ratios([[1, 0], [0, 0]], [1 + 6 * EPSILON, 0], IDENTITY) == (3, 0)
    assert svd_ratios([[1, 0, 0]], [[1]], [1 + 6 * EPSILON], [[1, 0, 0]]) == (2, 0)


def test_the_zero_matrix():
    assert eigen_errors([[0]], [0], [[1]]) == (0, 0)
    assert eigen_errors([[0]], [1e-9], [[1]]) == (inf, 0)


def test_overflow_is_an_infinite_error():
    assert eigen_errors(A, [3, 4], [[1e308, 1e308], [1e308, -1e308]]) == (inf, inf)


def test_shapes_must_fit():
    with pytest.raises(ShapeError, match="vectors must be 2 × 1"):
        eigen_errors(A, [3], [[1, 0]])
    with pytest.raises(ShapeError, match="Vt must be 1 × 2 or 2 × 2"):
        svd_errors(A, [[1], [0]], [3], [[1], [0]])
