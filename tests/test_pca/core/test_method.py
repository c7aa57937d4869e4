"""PCA on one screen, and that the model runs it."""

import sys
from math import sqrt

import pytest
from support import DATA, close, random_matrix

from linalg.algorithms.jacobi import jacobi
from pca import PCA, covariance, read_table
from pca.algorithms import pca as method

IRIS = read_table(DATA / "iris.csv").values.tolist()


def test_the_outline_on_a_hand_worked_example():
    variances, components, scores = method.pca([[12, 21], [8, 19], [11, 22], [9, 18]], 1)
    close(variances, [4.5])
    close(components, [[sqrt(0.5)] * 2])
    close(scores, [[sign * sqrt(4.5)] for sign in (1, -1, 1, -1)])
    assert {type(x) for x in (variances, components, components[0], scores, scores[0])} == {list}


def functions_run(call):
    """The code of each function, in the order of its first call. Comprehensions are left out."""
    seen = {}
    call()  # so that the imports are done
    earlier = sys.getprofile()
    sys.setprofile(lambda frame, event, _: event == "call" and seen.setdefault(frame.f_code))
    try:
        call()
    finally:
        sys.setprofile(earlier)
    return [code for code in seen if not code.co_name.startswith("<")]


@pytest.mark.parametrize("k", [2, 4])
def test_the_outline_and_the_default_fit_give_the_same_bits(k):
    model = PCA(k).fit(IRIS)
    parts = model.explained_variance_, model.components_, model.transform(IRIS)
    assert repr(method.pca(IRIS, k)) == repr(tuple(part.tolist() for part in parts))


def test_both_take_the_same_steps_in_the_same_order():
    steps = [method.mean, method.center, method.covariance, jacobi, method.project]
    codes = [step.__code__ for step in steps]
    for call in (lambda: method.pca(IRIS, 2), lambda: PCA(2).fit_transform(IRIS)):
        assert [code for code in functions_run(call) if code in codes] == codes


def test_the_default_fit_runs_at_most_100_functions():
    model = PCA()
    assert len(functions_run(lambda: model.fit(IRIS))) <= 100


def in_mixed_units(n, d):
    return [[x * 10.0**j for j, x in enumerate(row)] for row in random_matrix(n, d)]


@pytest.mark.parametrize(
    ("X", "solver"),
    [
        (in_mixed_units(80, 16), "jacobi"),
        (in_mixed_units(80, 17), "covariance"),
        (random_matrix(80, 17), "covariance"),
        ([[1, 1], [2, 2.001], [3, 3]], "exact"),
        (random_matrix(3, 5), "svd"),
        (random_matrix(36, 50), "svd"),
    ],
)
def test_the_solver_that_was_chosen_can_be_passed_back(X, solver):
    chosen, named = (PCA(min(len(X) - 1, len(X[0])), whiten=True) for _ in range(2))
    named.set_params(solver=chosen.fit(X).solver_).fit(X)
    assert chosen.solver_ == named.solver_ == solver
    assert named.explained_variance_ == chosen.explained_variance_
    assert named.transform(X) == chosen.transform(X)
    assert f"{solver} (chosen by auto)" in str(chosen.summary())


@pytest.mark.parametrize(("d", "solver"), [(16, "jacobi"), (17, "svd")])
def test_so_can_the_solver_for_a_covariance_matrix(d, solver):
    C = covariance(random_matrix(40, d))
    chosen = PCA().fit_covariance(C)
    assert chosen.solver_ == solver
    assert PCA(solver=solver).fit_covariance(C).components_ == chosen.components_


def test_reconstructing_drops_what_the_components_miss():
    V = [[0.6, 0.8]]
    close(method.project_back(method.project([[5, -4], [0, 3]], V), V), [[1.8, 0], [2.4, 0]])
    close(method.reconstruct([[5], [0]], V, [10, 20]), [[13, 24], [10, 20]])


def test_all_the_components_rebuild_the_data():
    _, components, scores = method.pca(IRIS, 4)
    close(method.reconstruct(scores, components, list(map(method.mean, zip(*IRIS)))), IRIS)


def test_the_public_covariance_of_a_long_table_of_whole_numbers_is_exact():
    rows = [[1, 2, 3], [-1, -2, -3], [3, 1, 0], [-3, -1, 0]] * 50
    assert covariance(rows).tolist() == [[5, 2.5, 1.5], [2.5, 2.5, 3], [1.5, 3, 4.5]]


def test_the_components_of_a_long_designed_experiment_are_its_factors():
    rows = [[0.1 * (-1) ** (i >> j & 1) for j in range(3)] for i in range(400)]
    assert sorted(PCA().fit(rows).components_.tolist()) == [[0, 0, 1], [0, 1, 0], [1, 0, 0]]
