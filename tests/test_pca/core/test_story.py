"""The steps of a fit. The four points have the means (10, 20), and λ = 4.5 and 0.5 on diagonals."""

from itertools import groupby
from math import sqrt

import pytest
from support import close, random_matrix, with_singular_values

from linalg import Matrix, steps
from pca import PCA
from pca.core import story
from pca.core.solvers import SOLVERS

X = [[12, 21], [8, 19], [11, 22], [9, 18]]
R = sqrt(0.5)
CHAPTERS = ["means", "centre", "covariance", "solver", "components", "variances", "scores"]


def told(function, A):
    """The story's matrices, by the kind of their steps."""
    return {step.kind: step.matrix for step in steps(function, A) if step.chapter != "solver"}


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_tells_the_same_story(solver):
    run = steps(PCA(solver=solver).fit, X)
    assert [chapter for chapter, _ in groupby(step.chapter for step in run)] == CHAPTERS
    matrices = told(PCA(solver=solver).fit, X)
    close(matrices["means"], [[10, 20]])
    close(matrices["centring"], [[2, 1], [-2, -1], [1, 2], [-1, -2]])
    close(matrices["covariance"], [[2.5, 2], [2, 2.5]])
    close(matrices["components"], [[R, R], [R, -R]])
    close(matrices["variances"], [[4.5, 0.9], [0.5, 0.1]])
    close(matrices["scores"], [[3 * R, R], [-3 * R, -R], [3 * R, -R], [-3 * R, R]])


def test_the_options_are_part_of_it():
    matrices = told(PCA(1, standardize=True, whiten=True, ddof=1).fit, X)
    close(matrices["scaling"][0], [2 / sqrt(10 / 3), 1 / sqrt(10 / 3)])
    close(matrices["covariance"], [[1, 0.8], [0.8, 1]])
    close(matrices["whitening"], [[sqrt(0.75)], [-sqrt(0.75)]] * 2)
    matrices = told(PCA(center=False).fit, X)
    assert "means" not in matrices
    close(matrices["covariance"], [[102.5, 202], [202, 402.5]])


def test_a_covariance_matrix_has_no_means_and_no_scores():
    matrices = told(PCA(standardize=True).fit_covariance, [[4, 3], [3, 9]])
    assert list(matrices) == ["given", "components", "variances"]
    close(matrices["given"], [[1, 0.5], [0.5, 1]])
    close(matrices["variances"], [[1.5, 0.75], [0.5, 0.25]])


@pytest.mark.parametrize(
    ("A", "route"),
    [
        (X, ["jacobi"]),
        ([[1, 1], [2, 2.001], [3, 3]], ["exact"]),
        (random_matrix(3, 5), ["svd"]),
        ([[1, 2, 3, 4], [2, 4, 6, 8], [3, 6, 9, 12]], ["exact"]),
    ],
)
def test_the_route_that_is_told_is_the_one_that_is_taken(A, route):
    run = steps(PCA().fit, A)
    assert [step.kind for step in run if step.stage == "route"] == route
    assert run.result.solver_ == route[-1]


def test_a_constant_column_is_accounted_for():
    run = steps(PCA().fit, [[x, 7, y] for x, y in X])
    assert "column 2 will be left out" in next(str(s) for s in run if s.stage == "covariance")


def test_nothing_is_told_unless_someone_watches(monkeypatch):
    monkeypatch.setattr(story, "Step", None)
    close(PCA().fit(X).explained_variance_, [4.5, 0.5])


def test_a_short_cut_that_fails_is_told():
    run = steps(PCA(2, center=False).fit, with_singular_values([1, 1e-5], 70, 60))
    assert [step.kind for step in run if step.stage == "route"] == ["lanczos", "restart", "exact"]


def test_the_small_table_of_a_wide_fit_keeps_the_lengths_and_angles_of_the_rows():
    """The centred rows are (1, 1, 1, 1) twice, and (−2, −2, −2, −2)."""
    run = steps(PCA().fit, [[3] * 4, [0] * 4, [3] * 4])
    M = next(Matrix(step.matrix) for step in run if step.stage == "route")
    close(M @ M.T, [[16, -8 * sqrt(2)], [-8 * sqrt(2), 8]])
