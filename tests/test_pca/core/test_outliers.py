from math import inf

import pytest
from support import ROOT, close, load, random_matrix

import pca
from linalg import Matrix, qr
from pca import PCA
from pca.core.beta import beta_quantile
from pca.core.left_out import Sums


@pytest.mark.parametrize(
    ("p", "a", "b", "x"),  # from scipy
    [
        (0.99, 1, 23.5, 0.1779587385425096),
        (0.95, 0.5, 0.5, 0.9938441702975689),
        (0.999, 40, 900, 0.06564403632302732),
        (0.5, 0.3, 7, 0.010927106706896388),
        (0.99, 1.5, 50000.0, 0.00011344166507631311),
    ],
)
def test_beta_quantiles(p, a, b, x):
    close(beta_quantile(p, a, b), x, 1e-9, relative=True)


@pytest.mark.parametrize("ddof", [0, 1])
def test_the_limits_of_t2_are_the_textbook_ones(ddof):
    X = load("usarrests")
    model, factor = PCA(2, standardize=True, whiten=True, ddof=ddof).fit(X), (50 - ddof) / 49
    close(model.outlier_limits(X).t2, 8.545578624811311 * factor, 1e-9)  # scipy's beta
    close(model.outlier_limits(X[:1]).t2, 10.572152378256849 * factor, 1e-9)  # and its F


def test_a_covariance_matrix_gets_chi_squared_limits():
    model = PCA(1).fit_covariance([[9, 0], [0, 2]])
    close(model.outlier_limits([[0, 0]]), [6.634897, 2 * 6.634897], 1e-4)
    assert model.outliers([[7, 3], [8, 0], [0, 4]]) == [1, 2]


def normal(n, deviations, seed):
    rows = random_matrix(n, len(deviations), seed)
    return [[s * x for s, x in zip(deviations, row)] for row in rows]


# Two components are kept. One of those that are left out is far larger than the other forty.
DOMINANT = [10, 8, 5**0.5] + [0.5] * 40


@pytest.mark.parametrize(("level", "exact"), [(0.95, 29.54), (0.99, 43.47), (0.999, 64.42)])
def test_the_limit_of_the_residual_when_one_component_dominates(level, exact):
    """The exact quantiles of 5χ²(1) + 0.25χ²(40) are from numerical integration."""
    model = PCA(2).fit_covariance(Matrix.diagonal([s * s for s in DOMINANT]))
    close(model.outlier_limits([[0] * 43], level).residual, exact, 0.02, relative=True)


def test_one_new_row_gets_the_limit_that_many_get(tmp_path):
    PCA(2).fit(normal(300, DOMINANT, 0)).save(tmp_path / "model")
    model, new = pca.load(tmp_path / "model"), normal(100, DOMINANT, 1)
    close(model.outlier_limits(new[:1]), model.outlier_limits(new), 0.01, relative=True)


@pytest.mark.parametrize("n", [30, 150])
def test_components_that_were_not_computed_are_measured_on_the_rows(n):
    X = normal(n, [10, 8, 3, 3, 2] + [0.5] * 35, 0)
    few, more = (PCA(2, solver=solver).fit(X) for solver in ("lanczos", "exact"))
    assert len(few.computed_variance_ratio_) == 2 < len(more.computed_variance_ratio_)
    close(few.outlier_limits(X), more.outlier_limits(X), 1e-9, relative=True)


def test_equal_variances_give_the_fits_own_rows_a_beta_limit():
    """Two equal variances of 1 are left out of 11 rows, so Q is 10 · Beta(1, 4)."""
    Q = qr([[1, *row] for row in random_matrix(11, 3)]).Q
    X = Q[:, 1:] * [5, 1, 1] * 11**0.5
    close(PCA(1).fit(X).outlier_limits(X).residual, 10 * (1 - 0.01**0.25), 1e-9)


def test_the_sums_of_a_sample_and_of_its_population():
    close(Sums(1, 1).in_population(7), [1, 1])
    close(Sums(1 / 7, 1 / 49).in_population(7), [0, 0])
    close(Sums(0.3, 0.1).in_sample(7).in_population(7), [0.3, 0.1])


@pytest.mark.parametrize(
    ("n", "deviations", "solver"),
    [
        (400, [5, 3] + [1] * 8, "auto"),
        (400, [0.6**j for j in range(8)], "auto"),
        (400, [5, 3] + [1] * 8, "lanczos"),
        (400, DOMINANT, "auto"),
        (400, DOMINANT, "lanczos"),
        (15, [9, 5, 1, 1], "auto"),
        (25, [30, 20] + [1] * 38, "auto"),
        (25, [30, 20, 5] + [1] * 37, "auto"),
    ],
)
def test_each_limit_flags_about_its_share(n, deviations, solver):
    counts = [0] * 4
    for seed in range(1200 // n):
        X = normal(n, deviations, seed)
        model = PCA(2, solver=solver).fit(X)
        for i, rows in [(0, X), (2, normal(n, deviations, 1000 + seed))]:
            t2, residuals, limits = model.outlier_report(rows, 0.95)
            counts[i] += sum(x > limits.t2 for x in t2)
            counts[i + 1] += sum(q > limits.residual for q in residuals)
    assert all(35 <= count <= 85 for count in counts), counts  # of 1,200


def test_one_row_in_a_hundred_exceeds_the_limit_when_one_component_dominates():
    """About 100 of 10,000 should, give or take 10. A limit from two moments gives over 200."""
    X = normal(10_000, DOMINANT, 0)
    _, residuals, limits = PCA(2).fit(X).outlier_report(X)
    assert 70 <= sum(q > limits.residual for q in residuals) <= 130


def test_planted_outliers_of_both_kinds():
    X = normal(100, [9, 5, 1, 1], 1)
    X[10], X[20] = [60, 0, 0, 0], [0, 0, 8, 0]
    assert PCA(2).fit(X).outliers(X, 0.9999) == [10, 20]


@pytest.mark.parametrize("solver", ["auto", "covariance", "svd", "lanczos"])
@pytest.mark.parametrize("k", [2, 3])
def test_with_no_residual_variance_only_a_step_off_the_span_is_flagged(k, solver):
    X = [[a + 1e6, b, a + b] for a, b in random_matrix(40, 2)]
    model = PCA(k, solver=solver).fit(X)
    assert model.outliers(X, 0.99999) == []
    assert model.outliers([[1e6 + 1, 1, 2], [1e6 + 1, 1, 2.001]]) == [1]


def test_no_limit_without_ground_for_one():
    tall, wide = random_matrix(30, 3), random_matrix(5, 9)
    assert PCA().fit(tall).outlier_limits(tall).residual == inf
    assert PCA().fit(wide).outlier_limits(wide) == (inf, inf)
    for k in (1, 2, 3, 4):
        assert PCA(k).fit(wide).outliers([[0] * 9, [1e9] * 9]) == [1]


@pytest.mark.parametrize("name", ["pca.pickle", "version-1/pca.json"])
def test_stored_models_have_the_same_limits(name):
    stored = pca.load(ROOT / "tests" / "data" / "saved" / name)
    fresh = PCA(**stored.get_params()).fit(X := load("iris")[::5])
    for rows in X, X[:3]:
        close(stored.outlier_limits(rows), fresh.outlier_limits(rows), 1e-8)


@pytest.mark.parametrize("level", [1, 95, 0.05, "0.9", float("nan")])
def test_bad_levels(level):
    with pytest.raises(ValueError, match="level must be"):
        PCA(1).fit([[1, 2], [3, 1], [0, 0]]).outliers([[1, 1]], level)


def test_residuals_that_underflow_are_refused():
    X = normal(5, [1e-200, 1e-200], 0)
    with pytest.raises(ValueError, match="too small for a float"):
        PCA(1).fit(X).outliers(X)


def test_the_total_variance_may_be_near_the_largest_float():
    X = [[1e154, 0, 0], [-1e154, 0, 0], [0, 1e154, 0], [0, -1e154, 0]] * 2
    model = PCA(2).fit([[1.5 * x for x in row] for row in X])
    assert model.outliers([[1e154, 0, 0], [0, 0, 1e150]]) == [1]


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("ddof", [0, 1])
def test_a_matrix_with_its_number_of_rows_gets_the_limits_of_those_rows(ddof, standardize):
    X, options = load("usarrests"), {"ddof": ddof, "standardize": standardize}
    model = PCA(2, **options).fit_covariance(pca.covariance(X, ddof=ddof), 50, mean=pca.mean(X))
    close(model.outlier_limits(X[:1]).t2, 10.572152378256849 * (50 - ddof) / 49, 1e-9)  # scipy's F
    for rows in (X, X[:1]):
        expected = PCA(2, **options).fit(X).outlier_limits(rows)
        close(model.outlier_limits(rows), expected, 1e-9, relative=True)


@pytest.mark.parametrize("n", [2, 3, 4, 5])
def test_a_matrix_from_too_few_rows_has_no_limits(n):
    model = PCA(3).fit_covariance(Matrix.diagonal([9, 7, 5, 3, 1]), n)
    t2, residual = model.outlier_limits([[1] * 5])
    assert (t2 < float("inf"), residual < float("inf")) == (n > 3, n > 4)


def test_a_matrix_needs_more_rows_than_ddof():
    with pytest.raises(ValueError, match="ddof=2 needs more rows"):
        PCA(ddof=2).fit_covariance([[1]], 2)
