"""Varimax against psych's output, planted simple structure, and its own criterion."""

from math import cos, hypot, sin, sqrt

import pytest
from support import close, load, random_matrix

from linalg import InputError, Matrix, qr
from pca import PCA, NotFittedError, covariance, standardize
from pca.core.varimax import varimax, varimax_rotation

ARRESTS = load("usarrests")


def rotated(loadings):
    return (Matrix(varimax_rotation(loadings)) @ Matrix(loadings)).tolist()


def criterion(loadings):
    lengths = [hypot(*variable) for variable in zip(*loadings)]
    squares = [[(x / h) ** 2 for x, h in zip(row, lengths)] for row in loadings]
    return sum(sum(x * x for x in row) - sum(row) ** 2 / len(row) for row in squares)


def test_psych_on_usarrests():
    # principal(USArrests, 2) in psych 2.2.9. R stops when its criterion gains less than 1e-5.
    theirs = [
        [0.93895778, 0.92005589, 0.07222874, 0.72687005],
        [-0.06115496, 0.17891907, 0.96990884, 0.48148727],
    ]
    ours = varimax(PCA(2, standardize=True).fit(ARRESTS))
    close(ours.loadings, theirs, 2e-3)
    assert 0 <= criterion(ours.loadings) - criterion(theirs) < 1e-5
    close(sum(ours.variances), 2.4802416 + 0.9897652, 1e-6)


def test_proportions_of_variance_are_those_of_psych():
    # "Proportion Var" of principal(iris[, 1:4], 2, eps=1e-14) in R's psych.
    ours = varimax(PCA(2, standardize=True).fit(load("iris")))
    close(ours.variance_ratios, [0.674885083093, 0.283246988907], 1e-7)


@pytest.mark.parametrize("unit", [1, 1e-170])
def test_proportions_are_of_all_the_variance_at_any_scale(unit):
    """The columns are uncorrelated, and their variances are as 9 to 4 to 1."""
    X = unit * Matrix([[3, 2, 1], [3, -2, -1], [-3, 2, -1], [-3, -2, 1]])
    result = varimax(PCA(2).fit(X))
    close(result.variance_ratios, [9 / 14, 4 / 14])
    close(result.transform(X), [[1, 1], [1, -1], [-1, 1], [-1, -1]])


@pytest.mark.parametrize("seed", range(5))
def test_simple_structure_is_recovered_sorted_and_signed(seed):
    simple = [[0.9, 0.8, -0.7, 0, 0, 0, 0], [0, 0, 0, 0.8, 0.6, 0, 0], [0, 0, 0, 0, 0, 0.5, -0.4]]
    close(rotated(qr(random_matrix(3, 3, seed)).Q @ Matrix(simple)), simple, 1e-10)


@pytest.mark.parametrize("seed", range(5))
def test_no_turn_of_a_pair_does_better(seed):
    L = rotated(random_matrix(4, 9, seed))
    for angle in (-0.001, 0.001, 0.3, 0.7):
        x = [cos(angle) * a + sin(angle) * b for a, b in zip(L[0], L[2])]
        y = [cos(angle) * b - sin(angle) * a for a, b in zip(L[0], L[2])]
        assert criterion([x, L[1], y, L[3]]) < criterion(L)


def test_a_start_where_the_gradient_is_zero():
    a, b = 0.8 / sqrt(2), 0.6 / sqrt(2)
    close(rotated([[a, a, b, b], [a, a, -b, -b]]), [[0.8, 0.8, 0, 0], [0, 0, 0.6, 0.6]])


def test_one_component_and_loadings_of_zero():
    assert rotated([[0.5, -0.7]]) == [[-0.5, 0.7]]
    assert rotated([[0, 0], [0, 0]]) == [[0, 0], [0, 0]]
    close(rotated([[1.6, 0, 0.6], [-1.2, 0, 0.8], [0, 0, 0]]), [[2, 0, 0], [0, 0, 1], [0, 0, 0]])


@pytest.mark.parametrize("whiten", [False, True])
def test_scores_are_uncorrelated_and_their_covariances_with_the_data_are_the_loadings(whiten):
    model = PCA(3, standardize=True, whiten=whiten).fit(ARRESTS)
    result = varimax(model)
    close(result.rotation @ model.loadings_, result.loadings)
    model.fit(load("iris"))
    scores = result.transform(ARRESTS)
    close(covariance(scores), Matrix.identity(3))
    close(scores.T @ standardize(ARRESTS) / 50, result.loadings)


def test_a_component_with_no_variance_has_scores_of_zero():
    X = [[1, 5, 2], [2, 5, 1], [4, 5, 7], [0, 5, 3]]
    close([row[2] for row in varimax(PCA().fit(X)).transform(X)], [0] * 4)


def test_a_parameter_changed_after_the_fit_leaves_the_scores_alone():
    model = PCA(2).fit(ARRESTS).set_params(whiten=True)
    close(covariance(varimax(model).transform(ARRESTS)), Matrix.identity(2))


def test_only_a_fitted_pca_is_rotated():
    with pytest.raises(NotFittedError):
        varimax(PCA(2))
    with pytest.raises(InputError, match="a fitted PCA, not a list"):
        varimax(ARRESTS)
