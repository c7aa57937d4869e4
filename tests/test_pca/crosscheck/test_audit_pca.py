"""PCAs as homework is written, with and without the usual slips, get true verdicts."""

import threading
from functools import partial
from math import sqrt
from random import Random

import pytest
from support import close

from linalg import InputError, Matrix, eigen
from pca import PCA, audit_pca
from pca.algorithms.pca import pca
from pca.crosscheck.audit.judge import judge_pca
from pca.crosscheck.audit.tables import pca_gallery


def homework(X, k, slip=None):
    n, d = len(X), len(X[0])
    means = [sum(column) / n for column in zip(*X)]
    if slip == "no centring":
        means = [0] * d
    if slip == "grand mean":
        means = [sum(means) / d] * d
    Z = [[x - mean for x, mean in zip(row, means)] for row in X]
    if slip == "standardised":
        deviations = [sqrt(sum(z * z for z in column) / n) for column in zip(*Z)]
        Z = [[z / s for z, s in zip(row, deviations)] for row in Z]
    divisor = {"n − 1": n - 1, "no divisor": 1, "either": n - (n > 7), "d": d}.get(slip, n)
    C = [[sum(z[i] * z[j] for z in Z) / divisor for j in range(d)] for i in range(d)]
    values, vectors = eigen(C)
    values, V = values.tolist(), (vectors if slip == "rows" else vectors.T).tolist()
    if slip == "ascending":
        values, V = values[::-1], V[::-1]
    values, V = values[:k], V[:k]
    if slip == "only values sorted":
        V = V[::-1]
    if slip == "loadings":
        V = [[x * sqrt(value) for x in v] for value, v in zip(values, V)]
    rows = X if slip == "raw scores" else Z
    T = [[sum(x * y for x, y in zip(row, v)) for v in V] for row in rows]
    if slip == "flipped":
        V = [[-x for x in v] for v in V]
    if slip == "roots":
        values = [sqrt(value) for value in values]
    return values, zip(*V) if slip == "columns" else V, zip(*T) if slip == "scores.T" else T


@pytest.mark.parametrize("function", [PCA, partial(PCA, ddof=1)])
def test_our_class_passes_every_table(function):
    assert (
        str(audit_pca(function)) == "PCA audit: passed all 9 ordinary tables and all 7 extreme ones"
    )


@pytest.mark.parametrize("function", [pca, homework, partial(homework, slip="n − 1")])
def test_a_covariance_matrix_passes_the_ordinary_tables_but_not_collinearity(function):
    assert audit_pca(function, extreme=False)
    report = audit_pca(function)
    assert str(report).startswith("PCA audit: passed all 9 ordinary tables, but not")
    assert any("collinear" in failure.case.name for failure in report.failures)
    assert not report


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("no centring", "means were not subtracted"),
        ("grand mean", "mean of the whole table"),
        ("standardised", "divided by their standard deviations"),
        ("no divisor", "sums of squares"),
        ("either", "divide by n − 1"),
        ("roots", "are standard deviations"),
        ("ascending", "not the k largest"),
        ("rows", "Take its columns"),
        ("columns", "in columns"),
        ("only values sorted", "order of their variances"),
        ("loadings", "length 1"),
        ("raw scores", "before its means were subtracted"),
        ("flipped", "sign of a component"),
        ("scores.T", "scores are transposed"),
        ("d", None),
    ],
)
def test_a_slip_gets_its_own_cause_and_no_other(slip, cause):
    report = audit_pca(partial(homework, slip=slip), extreme=False)
    assert str(report).startswith("PCA audit: FAILED")
    reasons = {failure.reason for failure in report.failures} - {""}
    assert [cause in reason for reason in reasons] == [True] * bool(cause), reasons


def test_whitened_scores_are_not_blamed_on_the_divisor():
    report = audit_pca(partial(PCA, ddof=1, whiten=True), extreme=False)
    assert all("variance 1, dividing by n − 1" in failure.reason for failure in report.failures)
    assert len(report.failures) == 9


def test_the_one_pass_formula_fails_at_the_offset():
    def one_pass(X, k):
        X = Matrix(X)
        mean = Matrix([X.mean(axis=0)])
        values, V = eigen(X.T @ X / len(X) - mean.T @ mean, k=k)
        return values, V.T, (X - mean[0]) @ V

    report = audit_pca(one_pass)
    assert report.passed_ordinary
    assert "offset of 1e9" in report.failures[-1].case.name
    assert "subtracted before it is called" in report.failures[-1].reason


def test_true_variances_match_closed_forms():
    values = {case.name: case.values for case in pca_gallery()}
    close(values["one column, 3 × 1, k = 1"], [14 / 3])
    close(values["tied variances, 8 × 3, k = 3"], [196, 196, 49], 0)
    # The textbook table has the covariance matrix [[35, 44], [44, 68]] / 12.
    root = sqrt(33**2 + 4 * 44**2)
    close(values["textbook, 6 × 2, k = 2"], [(103 + root) / 24, (103 - root) / 24])


def test_any_components_will_do_for_tied_variances():
    X, V = [[5, 0], [-5, 0], [0, 5], [0, -5]], [[0.6, 0.8], [0.8, -0.6]]
    assert judge_pca(X, 2, ([12.5, 12.5], V, [[3, 4], [-3, -4], [4, -3], [-4, 3]]), 1e-12) is None


@pytest.mark.parametrize("seed", range(4))
def test_wild_answers_fail_and_the_audit_survives(seed):
    random = Random(seed)

    def numbers(count):
        return random.choices([0, 2, -2, 5e-324, 1.7e308, -1.7e308], k=count)

    def wild(X, k):
        parts = list(pca(X, k))
        shapes = [(1, k), (k, len(X[0])), (len(X), k)]
        for i in random.sample(range(3), random.randint(1, 3)):
            m, n = random.sample(shapes[i], 2)
            parts[i] = [numbers(n) for _ in range(m)]
        return parts

    report = audit_pca(wild)
    assert len(report.failures) == len(report.cases)


@pytest.mark.parametrize("result", [None, 7, "abc", (1, 2), ([], [], []), ({}, None, "a")])
def test_garbage(result):
    assert "FAILED on 9 of 9" in str(audit_pca(lambda X, k: result))


def test_a_class_without_the_attributes_is_told_which():
    class Mine:
        def __init__(self, k):
            self.k = k

        def fit(self, X):
            self.components = pca(X, self.k)[1]

    assert "no attribute 'explained_variance_'" in audit_pca(Mine).failures[0].problem


def test_where_there_are_no_threads(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert audit_pca(PCA, extreme=False)


@pytest.mark.parametrize("options", [{"extreme": "no"}, {"tol": 2}, {"timeout": 0}])
def test_bad_options(options):
    with pytest.raises(InputError, match=next(iter(options))):
        audit_pca(PCA, **options)


def test_a_model_is_not_a_class():
    with pytest.raises(InputError, match="takes a function"):
        audit_pca(PCA(2))
