"""The hand-worked examples that the project exists to reproduce. Variances divide by n."""

from math import atan2, cos, degrees, radians, sin, sqrt
from random import Random

import pytest
from support import close, load, random_matrix

from linalg import Matrix, eigen, low_rank, norm, qr, svd
from pca import PCA, center, covariance, mean, sample_normal, variance_along

SOLVERS = ["auto", "svd", "covariance", "jacobi", "power", "dual", "lanczos", "randomized"]
every_solver = pytest.mark.parametrize("solver", SOLVERS)
# The dual route needs the rows themselves, and makes a matrix as large as their number.
but_for_dual = pytest.mark.parametrize("solver", [name for name in SOLVERS if name != "dual"])

H = 1 / sqrt(2)
FOUR_POINTS = [(2, 1), (-2, -1), (1, 2), (-1, -2)]


def direction(angle):
    return cos(radians(angle)), sin(radians(angle))


@every_solver
def test_1_four_points(solver):
    assert mean(FOUR_POINTS) == (0, 0)
    assert covariance(FOUR_POINTS) == ((5 / 2, 2), (2, 5 / 2))

    model = PCA(solver=solver).fit(FOUR_POINTS)
    close(model.explained_variance_, [4.5, 0.5])
    close(model.components_, [(H, H), (H, -H)])
    close(model.explained_variance_ratio_[0], 0.9)
    close(model.transform([(2, 1)])[0, 0], 3 / sqrt(2))

    close(PCA(solver=solver, ddof=1).fit(FOUR_POINTS).explained_variance_, [6, 2 / 3])


@but_for_dual
def test_2_a_covariance_matrix(solver):
    model = PCA(solver=solver).fit_covariance([[4, 2], [2, 3]])
    close(sum(model.explained_variance_), 7)
    close(model.explained_variance_, [(7 + sqrt(17)) / 2, (7 - sqrt(17)) / 2])
    assert f"{model.explained_variance_ratio_[0]:.1%}" == "79.5%"
    x, y = model.components_[0]
    assert round(degrees(atan2(y, x)), 2) == 37.98


@pytest.fixture(scope="module")
def large_sample():
    return sample_normal([0, 0], [[4, 2], [2, 3]], 200_000)


@but_for_dual
def test_2_a_large_sample_gives_the_same(solver, large_sample):
    model = PCA(solver=solver).fit(large_sample)
    # A variance's standard error is √(2/n) of it, or 0.3%.
    close(model.explained_variance_, [5.5616, 1.4384], 0.01, relative=True)
    close(model.components_[0], direction(37.98), 0.005)


def test_3_variance_by_direction():
    # These points have covariance [[4, 2], [2, 3]] exactly.
    points = [(2, 1 + sqrt(2)), (2, 1 - sqrt(2)), (-2, -1 + sqrt(2)), (-2, -1 - sqrt(2))]
    close(covariance(points), [[4, 2], [2, 3]])
    variances = [variance_along(points, direction(angle)) for angle in range(181)]
    peak, trough = max(variances), min(variances)
    assert (round(peak, 2), round(trough, 2)) == (5.56, 1.44)
    assert variances.index(trough) - variances.index(peak) == 90


@but_for_dual
def test_4_equal_variances_with_a_correlation(solver):
    model = PCA(solver=solver).fit_covariance([[2, 1], [1, 2]])
    close(model.explained_variance_, [3, 1])
    close(model.components_[0], (H, H))
    close(model.explained_variance_ratio_[0], 0.75)
    close(model.transform([(3, 1)])[0, 0], 2 * sqrt(2))


@every_solver
def test_5_why_centre(solver):
    points = [(100, 30), (101, 31), (99, 29)]
    assert center(points) == ((0, 0), (1, 1), (-1, -1))
    close(PCA(solver=solver).fit(points).components_[0], (H, H))

    towards_the_mean = direction(degrees(atan2(30, 100)))
    close(PCA(solver=solver, center=False).fit(points).components_[0], towards_the_mean, 1e-4)


@every_solver
def test_6_why_standardise(solver):
    driven = [(factor + 0.3 * a, factor + 0.3 * b) for factor, a, b in random_matrix(60, 3)]
    rescaled = [(x, 1000 * y) for x, y in driven]
    close(covariance(rescaled)[1, 1] / covariance(driven)[1, 1], 1e6, relative=True)
    close(PCA(solver=solver).fit(rescaled).components_[0], (0, 1), 2e-3)
    close(PCA(solver=solver, standardize=True).fit(rescaled).components_[0], (H, H))


@every_solver
def test_7_the_largest_variance_can_miss_the_clusters(solver):
    lower, upper = ([(t, y) for t in range(-10, 11)] for y in (0, 1))
    model = PCA(solver=solver).fit(lower + upper)
    close(model.components_[0], (1, 0))
    close(model.transform(lower)[:, 0], model.transform(upper)[:, 0])
    close(model.transform(lower)[:, 1], [-0.5] * 21)
    close(model.transform(upper)[:, 1], [0.5] * 21)


@every_solver
def test_9_no_direction_beats_pc1(solver):
    for seed in range(50):
        X = Matrix(random_matrix(12, 2, seed)) @ random_matrix(2, 2, 100 + seed)
        model = PCA(solver=solver).fit(X)
        (a, b), (_, c) = covariance(X)
        along = [a * x * x + 2 * b * x * y + c * y * y for x, y in map(direction, range(180))]
        assert max(along) <= model.explained_variance_[0] + 1e-12
        close(covariance(model.transform(X)), Matrix.diagonal(model.explained_variance_))

        values, vectors = eigen(covariance(X))
        _, S, Vt = svd(center(X))
        close(values, [s * s / 12 for s in S])
        close(vectors.T, Vt)
        close(model.components_, Vt)


@every_solver
def test_10_the_cloud(solver):
    cloud = load("cloud")
    model = PCA(solver=solver).fit(cloud)
    assert [round(variance, 2) for variance in model.explained_variance_] == [4.74, 1.00]
    assert round(variance_along(cloud, model.components_[0]), 2) == 4.74
    assert round(variance_along(cloud, (1, 0)), 2) == 2.85


@every_solver
@pytest.mark.parametrize("k", [1, 2, 3, 4])
def test_12_the_error_is_the_dropped_variance(solver, k):
    X = Matrix(random_matrix(30, 5)) @ random_matrix(5, 5, seed=1)
    C = covariance(X)
    model = PCA(k, solver=solver).fit(X)
    error = norm(X - model.inverse_transform(model.transform(X))) ** 2 / 30

    def trace(A):
        return sum(row[i] for i, row in enumerate(A))

    W = model.components_.T
    close(error, trace(C) - trace(W.T @ C @ W))
    close(error, sum(eigen(C).values[k:]))
    close(error, sum(model.reconstruction_error(X)) / 30)
    for seed in range(20):
        rival = qr(W + 0.1 * Matrix(random_matrix(5, k, seed))).Q
        assert trace(C) - trace(rival.T @ C @ rival) > error


@pytest.mark.parametrize("shape", [(8, 5), (5, 8), (6, 6)])
@pytest.mark.parametrize("k", [1, 2, 4])
def test_13_eckart_young(shape, k):
    A = Matrix(random_matrix(*shape))
    S = svd(A, method="jacobi").S
    close(norm(A - low_rank(A, k)) ** 2, sum(s * s for s in S[k:]))
    close(norm(A - low_rank(A, k), 2), S[k])


@every_solver
def test_14_denoising(solver):
    signal = Matrix(random_matrix(40, 2)) @ random_matrix(2, 12, seed=1)
    X = signal + 0.3 * Matrix(random_matrix(40, 12, seed=2))
    model = PCA(2, solver=solver).fit(X)
    assert norm(model.inverse_transform(model.transform(X)) - signal) < 0.6 * norm(X - signal)


@every_solver
@pytest.mark.parametrize(("fraction", "count"), [(0.6, 1), (0.94, 3), (0.95, 3), (0.951, 4)])
def test_15_the_fewest_that_explain_at_least_a_fraction(solver, fraction, count):
    axes = Matrix.diagonal([sqrt(60), sqrt(25), sqrt(10), sqrt(5)])  # 60%, 85%, 95%, 100%
    assert PCA(fraction, solver=solver).fit([*axes, *-axes]).n_components_ == count


def test_16_the_dual_route():
    random = Random(0)
    X = [[random.randint(0, 9) for _ in range(15)] for _ in range(5)]
    dual, primal = (PCA(4, solver=solver).fit(X) for solver in ("dual", "covariance"))
    close(dual.components_, primal.components_)
    Z = center(X)
    close(eigen(Z @ Z.T / 5).values[:4], primal.explained_variance_)
