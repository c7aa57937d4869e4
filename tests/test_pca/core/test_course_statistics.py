"""Bartlett's test, KMO, intervals, supplementary variables and the likelihood.

The expected figures are from psych 2.2.9, FactoMineR 2.7 and scikit-learn 1.9.1, or are worked by
hand.
"""

import json
import pickle
import sys
from fractions import Fraction
from math import isnan, log, nan, pi
from random import Random
from types import SimpleNamespace

import pytest
from support import DATA, ROOT, close, labels, load, random_matrix

import pca
from linalg import InputError, Matrix
from pca import PCA, bartlett, kmo, varimax
from pca.core.adequacy import chi_squared_tail

IRIS, ARRESTS = Matrix(load("iris")), Matrix(load("usarrests"))
# cortest.bartlett's statistic, df and p; then KMO's overall measure, and its first four others.
PSYCH = {
    "usarrests": (
        [88.2881468659554, 6, 6.86842307335832e-17],
        [0.653815006274, 0.617150824495, 0.643383189660, 0.502386276789, 0.778355776002],
    ),
    "iris": (
        [706.959243023475, 6, 1.92267960441447e-149],
        [0.540076675010, 0.584060290865, 0.269574616998, 0.530748419736, 0.634206547456],
    ),
    "wine": (
        [1317.18080947244, 78, 2.46861703242567e-224],
        [0.778682120561, 0.727743680360, 0.799141477678, 0.435684039845, 0.683377102252],
    ),
}


@pytest.mark.parametrize("name", PSYCH)
def test_bartlett_and_kmo_agree_with_psych(name):
    X, (test, measures) = load(name), PSYCH[name]
    for given, matrix in (X, False), (pca.covariance(X), True), (pca.correlation(X), True):
        found = bartlett(given, covariance=matrix, n_samples=len(X) if matrix else None)
        close(found, test, 1e-10, relative=True)
        overall, variables = kmo(given, covariance=matrix)
        close([overall, *variables[:4]], measures, 1e-11)


@pytest.mark.parametrize("unit", [1e-160, 1e160])
def test_the_tests_ignore_units(unit):
    X = ARRESTS * [unit, 1, 1 / unit, 1]
    close(bartlett(X), PSYCH["usarrests"][0], 1e-10, relative=True)
    close(kmo(X).overall, PSYCH["usarrests"][1][0], 1e-11)


def test_bartlett_keeps_its_digits_on_nearly_equal_columns():
    e = 2**-30  # The columns u and u + e·v, for orthogonal u and v, have 1 − r² = e²/(1 + e²).
    X = [[u, u + e * v] for u, v in [(1, 1), (1, -1), (-1, 1), (-1, -1)]]
    close(bartlett(X).statistic, -1.5 * log(Fraction(1, 2**60 + 1)), 1e-12, relative=True)


@pytest.mark.parametrize(
    ("statistic", "df", "p"),  # R's pchisq(statistic, df, lower.tail = FALSE)
    [
        (0.001, 1, 0.97477287936996),
        (3.84, 1, 0.0500435212487052),
        (1300, 1, 1.13037284414927e-284),
        (7, 10, 0.725444953309605),
        (900, 45, 1.80167060120674e-159),
        (2100, 2016, 0.0941878045703233),
        (4000, 2016, 1.71833122252668e-133),
    ],
)
def test_the_tail_of_chi_squared(statistic, df, p):
    close(chi_squared_tail(statistic, df), p, 1e-11, relative=True)


def test_uncorrelated_columns():
    assert bartlett([[4, 0], [0, 1]], covariance=True, n_samples=9) == (0, 1, 1)
    assert isnan(kmo([[0.1, 0.7], [0.1, 0.2], [0.3, 0.7], [0.3, 0.2]]).overall)
    overall, (a, b, c) = kmo([[1, -2, 0], [-2, 5, 0], [0, 0, 2]], covariance=True)
    assert close([overall, a, b], [0.5] * 3) and isnan(c)


@pytest.mark.parametrize("test", [bartlett, kmo])
@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([[*row, row[0] - row[2]] for row in IRIS], "singular.*combination of x1, x3 and x5 is"),
        ([[7, *row] for row in IRIS], "singular.*constant, which is x1$"),
        (IRIS[:4], "singular.*more than 4 complete rows.*covariance=True"),
        ([[1], [2], [4]], "at least two columns"),
    ],
)
def test_data_that_cannot_be_tested(test, X, cause):
    with pytest.raises(InputError, match=cause):
        test(X)


def test_matrices_that_cannot_be_tested():
    C = [[2, 1], [1, 2]]
    for options in {"covariance": True}, {"n_samples": 9}, {"covariance": True, "n_samples": 2}:
        with pytest.raises(InputError, match="n_samples"):
            bartlett(C, **options)
    with pytest.raises(InputError, match="singular"):
        kmo([[1, 2], [2, 4]], covariance=True)


def test_intervals_by_hand(tmp_path):
    PCA().fit_covariance([[5, 4], [4, 5]], n_samples=200).save(tmp_path / "model.json")
    model = pca.load(tmp_path / "model.json")
    for level, z in (0.95, 1.959963984540054), (0.99, 2.5758293035489):
        expected = [[x / (1 + z / 10), x / (1 - z / 10)] for x in (9, 1)]
        close(model.variance_intervals(level), expected)


def test_95_percent_of_the_intervals_cover_the_truth():
    random, truth, hits = Random(0), [9, 4, 1], 0
    for _ in range(400):
        X = [[random.gauss(5, variance**0.5) for variance in truth] for _ in range(100)]
        intervals = PCA().fit(X).variance_intervals()
        hits += sum(low < x < high for x, (low, high) in zip(truth, intervals))
    close(hits / 1200, 0.95, 0.019)  # This is three standard errors.


@pytest.mark.parametrize(
    ("model", "level", "cause"),
    [
        (PCA(standardize=True).fit(IRIS), 0.95, "standardised"),
        (PCA().fit(pca.standardize(IRIS, ddof=1).round(3)), 0.95, "standardised"),
        (PCA().fit_covariance(pca.correlation(IRIS), 150), 0.95, "correlation matrix"),
        (PCA(center=False).fit(IRIS), 0.95, "not centred"),
        (PCA().fit_covariance([[2, 1], [1, 2]]), 0.95, "n_samples"),
        (PCA().fit(IRIS[:7]), 0.95, "more than 7 rows"),
        (PCA().fit(IRIS[:13]), 0.99, "more than 13 rows"),
        (PCA().fit(random_matrix(10, 12)), 0.95, "more than 12 rows"),
        *[(PCA().fit(IRIS), level, "level") for level in (0, 1, 95, nan, "0.9")],
    ],
)
def test_intervals_that_do_not_hold_are_refused(model, level, cause):
    with pytest.raises(InputError, match=cause):
        model.variance_intervals(level)


def test_supplementary_variables_agree_with_factominer():
    X, extra = ARRESTS[:, [0, 1, 3]], ARRESTS[:, [2]]
    found = PCA(standardize=True).fit(X).supplementary(X, extra)
    close(abs(found), [[0.273344244194128], [0.360397031817459], [0.170584298962048]])
    X, extra = IRIS[:, [1, 2]], IRIS[:, [0, 3]]
    expected = [[0.864545021189319, 0.961316259687668], [0.304532004497029, 0.0749558636153075]]
    close(PCA().fit(X).supplementary(X, extra), expected)


@pytest.mark.parametrize("whiten", [False, True])
def test_an_active_column_as_supplementary_gets_its_own_correlations(whiten):
    model = PCA(3, standardize=True, whiten=whiten).fit(IRIS)
    close(model.supplementary(IRIS, IRIS), model.correlations_.tolist())
    close(varimax(model).supplementary(IRIS, IRIS), varimax(model).loadings.tolist())


def test_supplementary_with_missing_values_and_no_variance():
    X = [[x, 0.1 * x] for x in (1, 2, 3, 7)]
    extra = [[9, 5, None], [None, 5, None], [5, 5, None], [-3, 5, None]]
    close(PCA().fit(X).supplementary(X, extra), [[-1, 0, 0], [0, 0, 0]])
    with pytest.raises(InputError, match="a row for each"):
        PCA().fit(X).supplementary(X, extra[1:])


def test_supplementary_rows_in_another_order_are_refused(tmp_path):
    header, *lines = (DATA / "usarrests.csv").read_text().splitlines()
    (tmp_path / "sorted.csv").write_text("\n".join([header, *lines[::-1]]))
    X, extra = pca.read_table(DATA / "usarrests.csv"), pca.read_table(tmp_path / "sorted.csv")
    with pytest.raises(InputError, match="another order"):
        PCA().fit(X).supplementary(X, extra)


# For iris: the score, that of the first and the last row, and the first row of each matrix.
SCIKIT_LEARN = {
    2: [
        [-2.699796510675664, -1.7829611040183, -2.632487440138519],
        [0.6791896106121007, -0.035715138236428856, 1.2714060959866014, 0.5313720827088211],
        [10.397589072975986, -6.829178894707854, -4.232521763991129, -1.7399965109144702],
    ],
    4: [
        [-2.532808843783386, -1.6133761387791465, -2.2855265925887007],
        [0.6856935123042512, -0.04243400447427283, 1.2743154362416111, 0.5162706935123047],
        [10.314698749550457, -6.713189233329025, -7.314482532173867, 5.739950998971266],
    ],
}


@pytest.mark.parametrize("whiten", [False, True])
@pytest.mark.parametrize("k", SCIKIT_LEARN)
def test_the_likelihood_agrees_with_scikit_learn(k, whiten):
    model = PCA(k, ddof=1, whiten=whiten).fit(IRIS)
    scores = [model.score(IRIS), *model.score_samples(IRIS)[[0, 149]]]
    close([scores, model.get_covariance()[0], model.get_precision()[0]], SCIKIT_LEARN[k])


@pytest.mark.parametrize("k", [1, 3, 4])
def test_a_standardised_likelihood_is_in_the_units_of_the_data(k):
    model = PCA(k, standardize=True).fit(ARRESTS)
    C, P = model.get_covariance(), model.get_precision()
    close(C @ P, Matrix.identity(4).tolist(), 1e-11)
    assert C.tolist() == C.T.tolist() and P.tolist() == P.T.tolist()
    log_det = sum(map(log, PCA().fit_covariance(C).explained_variance_))
    by_hand = [-(x @ P @ x + log_det + 4 * log(2 * pi)) / 2 for x in pca.center(ARRESTS)]
    close(model.score_samples(ARRESTS), by_hand, 1e-11)


@pytest.mark.parametrize("solver", ["auto", "lanczos", "power"])
@pytest.mark.parametrize("k", [2, 3, 8])
def test_a_singular_model_has_a_covariance_but_no_likelihood(k, solver):
    X = Matrix(random_matrix(20, 2)) @ random_matrix(2, 8)
    model = PCA(k, solver=solver).fit(X)
    close(model.get_covariance(), pca.covariance(X).tolist(), 1e-9)
    for method in model.get_precision, lambda: model.score(X):
        with pytest.raises(InputError, match="rank, 2"):
            method()


def test_a_covariance_is_never_infinite():
    with pytest.raises(InputError, match="too large"):
        PCA(2, standardize=True).fit(IRIS * 1e200).get_covariance()


def test_a_row_too_far_out_for_a_likelihood_is_named():
    with pytest.raises(InputError, match="row 1"):
        PCA(2).fit(IRIS).score([[1, 2, 3, 4], [1e200, 0, 0, 0]])


@pytest.mark.parametrize("name", ["score", "supplementary", "set_output", "cos2_", "_notes"])
def test_a_stored_attribute_may_have_the_name_of_a_newer_method(name, tmp_path):
    state = json.loads((ROOT / "tests/data/saved/0.2.0/pca.json").read_text())
    state["attributes"][name] = 0.9
    (path := tmp_path / "model.json").write_text(json.dumps(state))
    pca.load(path).save(path)
    assert vars(pca.load(path))[name] == 0.9 and "Variance" in str(pca.load(path).summary())


@pytest.fixture
def pandas(monkeypatch):
    """A stand-in whose DataFrame is a dict. benchmarks/interoperability.py uses the real one."""

    def frame(rows, index, columns):
        return {"rows": rows, "index": index, "columns": columns}

    monkeypatch.setitem(sys.modules, "pandas", SimpleNamespace(DataFrame=frame))


@pytest.mark.parametrize(
    "name", ["PCA", "KernelPCA", "ProbabilisticPCA", "BayesianPCA", "LDA", "NMF", "KMeans", "TSNE"]
)
def test_set_output_and_the_global_setting(name, pandas, monkeypatch):
    X, y, model = IRIS[::10], labels("iris")[::10], getattr(pca, name)()
    model.set_params(**({"perplexity": 3} if name == "TSNE" else {}))
    plain = model.fit_transform(X, y)
    frame = {"rows": plain.tolist(), "index": None, "columns": model.get_feature_names_out()}
    sklearn = SimpleNamespace(get_config=lambda: {"transform_output": "pandas"})
    monkeypatch.setitem(sys.modules, "sklearn", sklearn)
    assert model.fit_transform(X, y) == frame
    assert isinstance(model.set_output(transform="default").fit_transform(X, y), Matrix)
    monkeypatch.delitem(sys.modules, "sklearn")
    model = pickle.loads(pickle.dumps(model.set_output(transform="pandas").set_output()))
    assert model.fit_transform(X, y=y) == frame


def test_a_frame_has_a_tables_row_names_and_the_library_still_gets_matrices(pandas):
    table = pca.read_table(DATA / "usarrests.csv")
    model = PCA(2).set_output(transform="pandas").fit(table)
    assert model.transform(table)["index"] == table.row_names
    assert varimax(model).transform(table).shape == (50, 2)
    assert model.supplementary(table, table).shape == (2, 4)
    with pytest.raises(InputError, match="pandas"):
        model.set_output(transform="polars")


@pytest.mark.parametrize("rule", ["mle", "parallel"])
def test_a_rule_that_needs_rows_is_refused_before_the_solver_runs(rule):
    C = pca.covariance(IRIS)
    with pytest.raises(ValueError, match="fit the data itself"):  # One sweep would not converge.
        PCA(rule, max_iter=1).fit_covariance(C)
