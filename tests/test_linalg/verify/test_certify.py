import sys
from decimal import Decimal
from fractions import Fraction as F
from math import inf, nextafter
from random import Random

import pytest
from support import random_matrix

from linalg import InputError, NotSymmetricError, certify_eigenvalues, certify_singular_values


def reflected(rows, random):
    """HA, exactly, for a random rational reflection H."""
    v = [random.randint(1, 5) for _ in rows]
    w = [F(2, sum(x * x for x in v)) * sum(x * a for x, a in zip(v, c)) for c in zip(*rows)]
    return [[a - x * y for a, y in zip(row, w)] for x, row in zip(v, rows)]


def disguised(values, m, left_seed, right_seed):
    """An exact, full m × n matrix with these singular values, or eigenvalues if the seeds match."""
    D = [[value * (i == j) for j, value in enumerate(values)] for i in range(m)]
    return list(zip(*reflected(list(zip(*reflected(D, Random(left_seed)))), Random(right_seed))))


def assert_tight(intervals, values):
    for (low, high), value in zip(intervals, sorted(values, reverse=True), strict=True):
        assert type(low) is type(high) is float
        assert low == value == high or (low < value < high and high == nextafter(low, inf))


def test_an_irrational_pair():
    for (low, high), sign in zip(certify_eigenvalues([[4, 2], [2, 3]]), (1, -1), strict=True):
        assert sign * (2 * F(low) - 7) ** 2 < sign * 17 < sign * (2 * F(high) - 7) ** 2
        assert high == nextafter(low, inf)


@pytest.mark.parametrize("seed", range(12))
def test_known_spectra_with_repeats_zeros_and_tiny_values(seed):
    random = Random(seed)
    pool = [0, 1, -1, F(1, 3), F(1, 3) + F(1, 10**25), F(-2, 10**40), F(10**30, 7), F(-22, 7)]
    values = random.choices(pool, k=random.randint(1, 7))
    assert_tight(certify_eigenvalues(disguised(values, len(values), seed, seed)), values)
    tall = disguised(values, len(values) + seed % 3, seed, seed + 1)
    assert_tight(certify_singular_values(tall), map(abs, values))
    assert_tight(certify_singular_values(zip(*tall)), map(abs, values))


def test_order_thirty():
    values = [F(-1, 3) ** i for i in range(30)]
    assert_tight(certify_eigenvalues(disguised(values, 30, 0, 0)), values)


def test_zeros_are_exact_and_unsigned():
    assert str(certify_eigenvalues([[1, 2], [2, 4]])) == "[(5.0, 5.0), (0.0, 0.0)]"
    assert str(certify_singular_values([[0, 0, 0]] * 2)) == "[(0.0, 0.0), (0.0, 0.0)]"


def test_the_matrix_is_taken_exactly_as_given():
    typed = [["0.1", "0.3"], ["0.3", "0.9"]]
    assert certify_eigenvalues([map(Decimal, row) for row in typed]) == [(1, 1), (0, 0)]
    low, _ = certify_eigenvalues([map(float, row) for row in typed])[1]
    assert 0 < low < 1e-16  # as floats, 0.1 × 0.9 exceeds 0.3²


@pytest.mark.parametrize("scale", [2.0**-990, 2.0**990])
def test_scaling_by_a_power_of_two_scales_the_proof(scale):
    A = random_matrix(6, 4)
    scaled = certify_singular_values([[scale * x for x in row] for row in A])
    assert scaled == [(scale * low, scale * high) for low, high in certify_singular_values(A)]


def test_values_beyond_the_floats_are_rounded_outwards():
    largest = sys.float_info.max
    assert certify_eigenvalues([[1, 1e-200], [1e-200, 0]])[1] == (-5e-324, 0.0)
    assert certify_eigenvalues([[largest] * 2] * 2)[0] == (largest, inf)
    assert certify_eigenvalues([[-(10**400)]]) == [(-inf, -largest)]
    assert_tight(certify_singular_values([[F(1, 10**320)]]), [F(1, 10**320)])


@pytest.mark.parametrize("certify", [certify_eigenvalues, certify_singular_values])
def test_exact_ends_are_tight_at_any_size(certify):
    values = [F(10**400), F(1, 10**400)]
    for (low, high), value in zip(certify(disguised(values, 2, 0, 0), exact=True), values):
        assert low < value < high <= low * (1 + F(1, 2**52))


def test_near_symmetry_is_not_enough():
    with pytest.raises(NotSymmetricError, match=r"\[0, 1\] and \[1, 0\]"):
        certify_eigenvalues([[1, 0.1 + 0.2], [0.3, 1]])


@pytest.mark.parametrize("certify", [certify_eigenvalues, certify_singular_values])
def test_limits(certify):
    with pytest.raises(InputError, match="limited to 50 rows"):
        certify([[1] * 51] * 51)
    spread = [[1e300 if i == j else 1e-300 for j in range(50)] for i in range(50)]
    with pytest.raises(InputError, match="bits"):
        certify(spread)


def test_only_the_shorter_side_counts_towards_the_limit():
    assert certify_singular_values([[1, 1]] * 200) == [(20, 20), (0, 0)]


def test_a_data_frame_whose_to_numpy_takes_no_options():
    class Frame:
        def to_numpy(self):
            return [[2, 1], [1, 2]]

    assert certify_eigenvalues(Frame()) == [(3, 3), (1, 1)]
