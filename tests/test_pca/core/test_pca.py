import csv
import pickle
import statistics
from math import sqrt

import pytest
from support import ROOT, close, load, random_matrix, with_singular_values

from linalg import InputError, Matrix, Vector, leading_sign
from pca import PCA, NotFittedError, covariance, standardize
from pca.core.solvers import SOLVERS

every_solver = pytest.mark.parametrize("solver", SOLVERS)
S = [(2, 1), (-2, -1), (1, 2), (-1, -2)]
IRIS = load("iris")


def recorded(case, part):
    with open(ROOT / "tests" / "data" / "outputs" / case / f"{part}.csv", newline="") as file:
        rows = list(csv.reader(file))
    bare = case.endswith("whiten")
    return Matrix(map(float, row) for row in (rows if bare else [row[1:] for row in rows[1:]]))


@every_solver
@pytest.mark.parametrize("name", ["iris", "usarrests"])
@pytest.mark.parametrize(
    ("call", "options"),
    [
        ("prcomp-raw", {}),
        ("prcomp-scaled", {"standardize": True}),
        ("sklearn-raw", {}),
        ("sklearn-whiten", {"whiten": True}),
        ("sklearn-standardscaler", {}),
    ],
)
def test_agreement_with_r_and_scikit_learn(solver, name, call, options):
    X = standardize(load(name)) if call.endswith("standardscaler") else load(name)
    V, spread, T = (recorded(f"{name}-{call}", p) for p in ("components", "variances", "scores"))
    variances = spread[:, 0]
    if call.startswith("prcomp"):
        V, variances = V.T, [s * s for s in variances]
    signs = Matrix.diagonal(map(leading_sign, V))
    model = PCA(solver=solver, ddof=1, **options).fit(X)
    close(model.explained_variance_, variances, 1e-10, relative=True)
    close(model.components_, signs @ V, 1e-10)
    close(model.transform(X), T @ signs, 1e-10)


@every_solver
@pytest.mark.parametrize("shape", [(12, 4), (4, 12), (2, 2), (5, 1)])
@pytest.mark.parametrize("options", [{}, {"standardize": True, "ddof": 1}, {"center": False}])
def test_all_components_rebuild_the_data(solver, shape, options):
    X = Matrix(random_matrix(*shape)) + [5] * shape[1]
    model = PCA(solver=solver, **options)
    close(model.inverse_transform(model.fit_transform(iter(X))), X, 1e-11)
    close(model.components_ @ model.components_.T, Matrix.identity(min(shape)))
    close(sum(model.explained_variance_ratio_), 1)


@every_solver
def test_what_a_truncated_fit_reports(solver):
    model = PCA(1, solver=solver, ddof=1).fit(Matrix(S) + (10, 20))
    close(model.explained_variance_ratio_, [0.9])
    close(model.singular_values_, [sqrt(18)])
    close(model.noise_variance_, 2 / 3)
    assert (model.mean_, model.scale_, model.n_components_) == ((10, 20), (1, 1), 1)
    assert model.solver_ == ("jacobi" if solver == "auto" else solver)


@pytest.mark.parametrize("ddof", [0, 1])
def test_whitening(ddof):
    model = PCA(whiten=True, ddof=ddof).fit(IRIS)
    close(covariance(model.transform(IRIS), ddof=ddof), Matrix.identity(4))
    close(model.inverse_transform(model.transform(IRIS)), IRIS)


def test_diagnostics_by_hand():
    model = PCA(1).fit(S)
    close(model.reconstruction_error([(2, 1), (3, 3)]), [0.5, 0])
    close(model.hotelling_t2([(2, 1), (3, 3)]), [1, 4])
    close(model.cos2([(2, 1), (0, 0)]), [[0.9], [0]])
    close(model.contributions_, [[0.5, 0.5]])
    close(PCA().fit([(1, 2), (3, 6)]).hotelling_t2([(3, 6)]), [1])


@pytest.mark.parametrize("standardized", [False, True])
def test_correlations_are_those_of_scores_with_variables(standardized):
    model = PCA(standardize=standardized).fit(IRIS)
    scores, variables = model.transform(IRIS).T, list(zip(*IRIS))
    close(model.correlations_, [[statistics.correlation(t, x) for x in variables] for t in scores])


def test_fitting_a_covariance_is_fitting_its_data():
    fitted = PCA(2, standardize=True, whiten=True).fit(IRIS)
    given = PCA(2, standardize=True, whiten=True).fit_covariance(
        covariance(IRIS), mean=fitted.mean_
    )
    close(given.transform(IRIS), fitted.transform(IRIS))
    close(given.noise_variance_, fitted.noise_variance_)


@pytest.mark.parametrize("rule", ["elbow", "kaiser", "mle"])
@pytest.mark.parametrize("planted", [1, 3])
def test_rules_find_a_planted_dimension(rule, planted):
    signal = Matrix(with_singular_values([90, 80, 70][:planted], 200, 10))
    assert PCA(rule).fit(signal + random_matrix(200, 10, seed=5)).n_components_ == planted


@pytest.mark.parametrize(("name", "count"), [("iris", 3), ("wine", 12), ("usarrests", 3)])
def test_minka_agrees_with_scikit_learn(name, count):
    assert PCA("mle").fit(load(name)).n_components_ == count


@pytest.mark.parametrize(("second", "solver"), [(0.5, "lanczos"), (1e-5, "exact")])
def test_auto_trusts_lanczos_only_near_the_top(second, solver):
    values = [1] + [second * 0.5**j for j in range(59)]
    model = PCA(2, center=False).fit(with_singular_values(values, 60, 60))
    assert model.solver_ == solver
    close(model.singular_values_, values[:2], 1e-14)


def test_the_summary():
    text = str(PCA().fit(S).summary())
    for line in ("Rows 4", "Divisor n = 4 (ddof=0)", "PC1 2.12132 4.5 90.0% 90.0% " + "█" * 9):
        assert line in [" ".join(found.split()) for found in text.splitlines()]
    assert "Note" not in text
    assert "x13 has so much more variance" in str(PCA().fit(load("wine")).summary())
    assert "Note" not in str(PCA(standardize=True).fit(load("wine")).summary())


def test_the_summary_of_64_variables_is_short_and_narrow():
    lines = str(PCA().fit(load("digits")[:100]).summary()).splitlines()
    assert len(lines) < 75 and max(map(len, lines)) <= 64


def test_scikit_learns_habits():
    model = PCA(2, whiten=True)
    assert repr(model) == "PCA(n_components=2, whiten=True, ddof=0)"
    assert model.set_params(ddof=1) is model and PCA(**model.get_params()).ddof == 1
    for unfitted in (lambda: model.transform(S), lambda: model.components_, model.summary):
        with pytest.raises(NotFittedError, match="call fit"):
            unfitted()
    with pytest.raises(NotFittedError):
        model.inverse_transform(S)
    assert pickle.loads(pickle.dumps(model.fit(S))).transform(S) == model.transform(S)
    assert isinstance(model.explained_variance_, Vector)


def test_a_failed_fit_leaves_the_last_one_whole():
    model = PCA(whiten=True).fit(S)
    with pytest.raises(InputError):
        model.fit([(1, 2), (2, 4)])
    close(model.transform([(2, 1)]), [(1, 1)])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: PCA(3).fit(S), "from 1 to 2"),
        (lambda: PCA(True).fit(S), "whole number"),
        (lambda: PCA(1.5).fit(S), "fraction"),
        (lambda: PCA("most").fit(S), "'elbow'"),
        (lambda: PCA(solver="eig").fit(S), "solver must be one of"),
        (lambda: PCA(ddof=-1).fit(S), "ddof"),
        (lambda: PCA().fit([(1, 2)]), "no variance"),
        (lambda: PCA().fit([(1, 2), (3, None)]), "missing value.*ProbabilisticPCA"),
        (lambda: PCA("mle").fit(random_matrix(4, 9)), "more rows than columns"),
        (lambda: PCA("mle").fit_covariance([[1]]), "number of rows"),
        (lambda: PCA().fit_covariance([[1, 2], [2, 1]]), "not a covariance matrix"),
        (lambda: PCA().fit_covariance([[1, 0], [0, -1e-20]]), "not a covariance matrix"),
        (lambda: PCA(solver="dual").fit_covariance([[1]]), "rows of the data"),
        (lambda: PCA(solver="covariance").fit(random_matrix(2, 1001)), "limit is 1,000"),
        (lambda: PCA().fit(S).transform([(1, 2, 3)]), "3 columns"),
        (lambda: PCA(1).fit(S).inverse_transform(S), "a column for each component"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_the_proportion_of_each_variable_that_each_component_holds():
    model = PCA().fit_covariance([[5, 2], [2, 2]])  # λ = 6 and 1; v = (2, 1)/√5 and (−1, 2)/√5
    close(model.cos2_, [[24 / 25, 3 / 5], [1 / 25, 2 / 5]])


@pytest.mark.parametrize("flag", ["center", "standardize", "whiten"])
@pytest.mark.parametrize("value", ["no", "False", "", None, 2, 0.5, [True]])
def test_a_flag_takes_only_a_truth_value(flag, value):
    for fit in PCA.fit, PCA.fit_covariance:
        with pytest.raises(ValueError, match=f"{flag} must be True or False"):
            fit(PCA(**{flag: value}), [[2, 1], [1, 2]])


@pytest.mark.parametrize(
    ("method", "far"),
    [
        *[(name, [1.7e308, 1.7e308]) for name in ("transform", "cos2")],
        *[(name, [1e200, 1]) for name in ("reconstruction_error", "hotelling_t2", "outliers")],
        ("outlier_report", [1.7e308, -1.7e308]),
        ("inverse_transform", [1e308]),
    ],
)
def test_a_result_that_overflows_is_an_error_that_names_the_row(method, far):
    model = PCA(1, whiten=True).fit([[1, 2], [3, 4], [5, 7]])
    with pytest.raises(ValueError, match=r"row 1 \(counting from 0\) is so far out"):
        getattr(model, method)([[1] * len(far), far])
