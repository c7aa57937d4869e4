from math import cos, dist, sin, sqrt
from random import Random
from statistics import fmean

import pytest
from support import close, load, random_matrix

from linalg import Matrix, frobenius
from pca import ProbabilisticPCA, fill_gaps
from pca.related.probabilistic import impute, neighbours
from pca.related.probabilistic.impute import filling


def planted(n, d, k, noise=0.3, seed=0):
    W = [*random_matrix(k, d, seed + 100), *noise * Matrix.identity(d)]
    return Matrix(random_matrix(n, k + d, seed)) @ W


def hidden(X, share=0.15, seed=0):
    random = Random(seed)
    return [[None if random.random() < share else x for x in row] for row in X]


def error(filled, X, gappy):
    """The root mean square, over the gaps."""
    return sqrt(sum(dist(a, b) ** 2 for a, b in zip(filled, X)) / sum(r.count(None) for r in gappy))


@pytest.mark.parametrize(("n", "d", "k"), [(40, 5, 2), (40, 5, 5), (12, 5, 2), (15, 30, 2)])
def test_a_given_k_gives_the_standardised_model(n, d, k):
    X = hidden(planted(n, d, 2))
    close(fill_gaps(X, k), ProbabilisticPCA(k, standardize=True).fit(X).impute(X), 0.01)


def test_digits_are_filled_as_well_as_by_nearest_rows_and_never_below_zero():
    """scikit-learn's KNNImputer has an error of about 2.15."""
    X = load("digits")
    gappy = hidden(X, 0.1)
    filled = fill_gaps(gappy)
    assert error(filled, X, gappy) < 2.15 and min(map(min, filled)) == 0


@pytest.mark.parametrize(("n", "d"), [(200, 10), (20, 30)])
def test_no_more_components_than_help(n, d):
    signs = [[1, 1] * (d // 2), [1, -1] * (d // 2)]  # so that standardising keeps the noise equal
    X = Matrix(random_matrix(n, 2)) @ signs + 0.5 * Matrix(random_matrix(n, d, 1))
    gappy = hidden(X, 0.05)
    filled, k = filling(gappy)
    assert k == 2 and error(filled, X, gappy) < 0.65  # the noise alone gives 0.5


@pytest.mark.parametrize("k", [None, 2])
@pytest.mark.parametrize("seed", range(3))
def test_data_without_noise_is_filled_exactly(k, seed):
    X = planted(50, 8, 2, 0, seed)
    close(fill_gaps(hidden(X, 0.1, seed), k), X, 1e-6)


def test_many_components_are_found_in_a_table_that_is_half_empty():
    """The columns' means give an error of about √8, and the true model gives about 0.45."""
    X = planted(80, 32, 8)
    gappy = hidden(X, 0.5)
    filled, k = filling(gappy)
    assert k >= 8 and error(filled, X, gappy) < 0.7


def test_a_total_gives_away_its_missing_part_among_noisy_columns():
    X = [[*x, x[0] + x[1]] for x in random_matrix(60, 4)]
    gappy = [[None if j == i % 9 else x for j, x in enumerate(row)] for i, row in enumerate(X)]
    close(fill_gaps(gappy)[:, [0, 1, 4]], Matrix(X)[:, [0, 1, 4]], 1e-6)


@pytest.mark.parametrize("far", [100, 1000, 10_000])
def test_a_line_is_followed_to_a_row_far_beyond_the_rest(far):
    X = [[t, 2 * t] for t in range(30)] + [[far, None]]
    close(fill_gaps(X)[30, 1], 2 * far, 1e-6, relative=True)


def test_a_spike_in_a_nearly_constant_column_gives_no_wild_fill():
    X = [[a, a + b / 50, c, 5 + e / 1e6] for a, b, c, e in random_matrix(100, 4)]
    assert abs(fill_gaps([*X, [0, 0, None, 6]])[100, 2]) < 1  # column 2 is standard normal


def test_neighbours_mend_a_curve_that_no_line_follows():
    X = [[f(m * i / 48) for m in (1, 2, 3, 4) for f in (sin, cos)] for i in range(300)]
    gappy = hidden(X, 0.05)
    assert error(fill_gaps(gappy), X, gappy) < error(fill_gaps(gappy, 7), X, gappy) / 1.5


@pytest.mark.parametrize("k", [None, 1])
@pytest.mark.parametrize(("values", "first", "fill"), [(20, 0, 0), (19, 0, -5), (20, -1, -5)])
def test_twenty_values_with_none_negative_rule_out_a_negative_fill(k, values, first, fill):
    X = [[t, t] for t in range(first, first + values)] + [[-5, None]]
    close(fill_gaps(X, k)[values], [-5, fill], 1e-6)


@pytest.mark.parametrize("k", [None, 1, 2])
def test_a_table_with_no_negative_value_gets_no_negative_fill(k):
    X = [[t, 2 * t - 3, 3 * t] for t in (2, 3, 5, 8)] + [[0.5, None, 1.5]]  # the line gives −2
    assert fill_gaps(X, k)[4] == (0.5, 0, 1.5)
    close(fill_gaps([[a, b, -c] for a, b, c in X], k)[4, 1], -2, 1e-3)


def test_units_and_offsets_change_nothing():
    X, units = hidden(planted(60, 4, 2)), [1e-150, 1, 1e3, 1e150]
    moved = fill_gaps([[x and (x - 100) * unit for x, unit in zip(row, units)] for row in X])
    close([[x / unit + 100 for x, unit in zip(row, units)] for row in moved], fill_gaps(X), 1e-9)


def test_an_empty_row_gets_the_means_and_a_constant_column_its_constant():
    X = planted(40, 3, 1)
    filled = fill_gaps([*([*x, 0.1] for x in X), [None] * 4])
    close(filled[40], [*map(fmean, X.T), 0.1])


def test_little_to_go_on():
    assert filling([[1, 5], [None, 5], [3, None]]) == (((1, 5), (2, 5), (3, 5)), 0)
    assert filling([[1], [None]]) == (((1,), (1,)), 0)
    assert filling([[2, 1], [1, 3]]) == (((2, 1), (1, 3)), 0)


def test_nearly_empty_columns_are_learnt_from_the_rows_that_have_them():
    X = [[a + b, a, b, a - c, c] for a, b, c in random_matrix(400, 3)]
    every = [16, 1, 1, 40, 1]
    gappy = [[None if i % step else x for x, step in zip(row, every)] for i, row in enumerate(X)]
    close(fill_gaps(gappy), X, 1e-6)


@pytest.mark.parametrize("k", [None, 1])
def test_a_long_table_is_sampled_without_losing_a_sparse_column(monkeypatch, k):
    monkeypatch.setattr(impute, "FITTING_VALUES", 20)
    X = [[t, 2 * t, 3 * t + 1 if t % 100 == 0 else None] for t in range(500)]
    close(fill_gaps(X, k)[:, 2], [3 * t + 1 for t in range(500)], 1e-4)


@pytest.mark.parametrize("curved", [False, True])
def test_a_long_table_is_mended_only_if_a_trial_shows_that_it_helps(curved, monkeypatch):
    monkeypatch.setattr(neighbours, "SLAB", 40)
    random = Random(0)
    X = [[x, x * x if curved else x + random.gauss()] for [x] in random_matrix(1200, 1)]
    X = [[x, y + 0.05 * random.gauss(), x + 0.05 * random.gauss()] for x, y in X]
    gappy = [[x, None if i % 5 == 0 else y, z] for i, (x, y, z) in enumerate(X)]
    after_trial = fill_gaps(gappy)
    monkeypatch.setattr(neighbours, "TRIAL", 1000)  # so that every slab is searched
    in_full = fill_gaps(gappy)
    assert bool(after_trial == in_full) or not curved
    assert frobenius(after_trial - X) <= 1.01 * frobenius(in_full - X)


@pytest.mark.parametrize("factor", [0, 3])
def test_a_long_normal_table_keeps_the_fills_of_the_model(factor, monkeypatch):
    monkeypatch.setattr(neighbours, "SLAB", 50)
    monkeypatch.setattr(neighbours, "TRIAL", 60)
    X = [[x + factor * common for x in row] for common, *row in random_matrix(9000, 7)]
    gappy = [[None if j == i % 30 else x for j, x in enumerate(row)] for i, row in enumerate(X)]
    filled = fill_gaps(gappy)
    monkeypatch.setattr(impute, "correct_from_neighbours", lambda *_: None)
    assert filled == fill_gaps(gappy)


def units(d):
    return [10.0 ** (j % 3 - 1) for j in range(d)]


def wide_table(n, d, noise, seed):
    """Two factors, with an offset and a unit for each column; and the same with 15% hidden."""
    X = Matrix(random_matrix(n, 2, seed)) @ random_matrix(2, d, seed + 1)
    X = (X + noise * Matrix(random_matrix(n, d, seed + 2)) + range(d)) * units(d)
    random = Random(seed)
    return X, [[None if random.random() < 0.15 else x for x in row] for row in X]


@pytest.mark.parametrize("seed", range(4))
def test_a_wide_table_with_no_noise_is_filled_exactly(seed):
    X, gappy = wide_table(14, 90, 0, seed)
    close(fill_gaps(gappy), X, 1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_a_wide_table_is_filled_almost_to_its_noise(seed):
    X, gappy = wide_table(30, 150, 0.3, seed)
    gaps = sum(row.count(None) for row in gappy)
    assert frobenius((fill_gaps(gappy) - X) / units(150)) < 1.25 * 0.3 * gaps**0.5


def test_an_empty_row_of_a_wide_table_gets_the_means():
    X = random_matrix(6, 40)
    close(fill_gaps([*X, [None] * 40])[-1], Matrix(X).mean(axis=0))


def test_a_column_whose_only_value_is_zero_is_filled_with_it():
    close(fill_gaps([[1, 0], [2, None], [4, None]]), [[1, 0], [2, 0], [4, 0]])
