"""The expected figures are those of scikit-learn's KernelPCA, with its eigenvalues over n."""

import pickle
from math import dist

import pytest
from support import DATA, ROOT, close, load, random_matrix

import pca
from linalg import Matrix
from pca import PCA, KernelPCA

X, NEW = [[0, 1], [1, 3], [2, 0], [4, 2], [3, 3], [-1, 2]], [[0, 1], [2, 2]]
CASES = [
    (
        {},
        [0.22816647469, 0.17289537663],
        [[-0.56463811821, -0.13169238418], [0.17564931693, 0.0102140579]],
    ),
    (
        {"gamma": 0.1},
        [0.24550943346, 0.12881151553],
        [[-0.53610910469, 0.14453750981], [0.20510297095, -0.02175831328]],
    ),
    (
        {"kernel": "poly"},
        [211.92272064115, 40.96473150507],
        [[-12.29091093801, -2.27519555348], [-2.49364149291, 1.03108495735]],
    ),
    (
        {"kernel": "poly", "degree": 2, "coef0": 0, "gamma": 2},
        [253.9047733082, 57.03893088327],
        [[-14.40908774469, -2.20434625741], [0.28508350479, 1.25527773915]],
    ),
    (
        {"kernel": "linear"},
        [2.95115389659, 1.10440165897],
        [[-1.59980708286, 0.62053343348], [0.51808516276, -0.09677572994]],
    ),
]


@pytest.mark.parametrize(("options", "variances", "scores"), CASES)
def test_against_scikit_learn(options, variances, scores):
    model = KernelPCA(2, **options).fit(X)
    close(model.explained_variance_, variances, 1e-10)
    close(model.transform(NEW), scores, 1e-10)


def test_by_lanczos_with_columns_matched_by_name():
    iris = pca.read_table(DATA / "iris.csv")
    model = KernelPCA(2).fit(iris)
    close(model.transform([[6, 3, 4, 1]]), [[-0.29798010574833717, -0.5207604866388216]])
    backwards = pca.read_table(DATA / "iris.csv", columns=iris.columns[::-1])
    assert model.transform(backwards) == model.transform(iris)


def test_the_linear_kernel_is_pca_even_far_from_the_origin():
    rows = [[x + 1e8 for x in row] for row in load("iris")[::5]]
    model, plain = KernelPCA(kernel="linear").fit(rows), PCA().fit(rows)
    close(model.explained_variance_ratio_, plain.explained_variance_ratio_.tolist())
    for ours, theirs in zip(model.transform(rows).T, plain.transform(rows).T, strict=True):
        assert min(dist(ours, theirs), dist(ours, -theirs)) < 1e-11


def test_a_tiny_gamma_keeps_its_digits():  # the kernel tends to 2γ times the linear one
    variances = KernelPCA(2, gamma=1e-14).fit(X).explained_variance_
    close(variances / 2e-14, CASES[-1][1], 1e-10)


def test_components_beyond_the_rank_score_zero():
    assert list(KernelPCA(3, kernel="linear").fit(X).transform(NEW).T[2]) == [0, 0]
    assert KernelPCA(kernel="poly", degree=2).fit(random_matrix(20, 2)).n_components_ == 5


def test_saving(tmp_path):
    model = KernelPCA(2, kernel="poly").fit(X).set_params(kernel="rbf")
    model.save(tmp_path / "model")
    for other in pca.load(tmp_path / "model"), pickle.loads(pickle.dumps(model)):
        close(other.transform(NEW), CASES[2][2], 1e-10)
    stored = pca.load(ROOT / "tests/data/saved/version-1/kernel.json")
    close(stored.transform(NEW), CASES[0][2], 1e-10)


@pytest.mark.parametrize(
    ("model", "rows", "message"),
    [
        (KernelPCA(2), [[i] for i in range(2001)], "at most 2,000 rows"),
        (KernelPCA(), [[i] for i in range(1001)], "or 1,000 if"),
        (KernelPCA(7), X, "n_components"),
        (KernelPCA(kernel="cosine"), X, "kernel"),
        (KernelPCA(gamma=0), X, "gamma"),
        (KernelPCA(coef0=-1), X, "coef0"),
        (KernelPCA(degree=1.5), X, "degree"),
        (KernelPCA(kernel="poly", degree=999), X, "too large"),
        (KernelPCA(), [[1, 2]] * 3, "no variance"),
    ],
)
def test_refusals(model, rows, message):
    with pytest.raises(ValueError, match=message):
        model.fit(rows)


@pytest.mark.parametrize("seed", range(5))
def test_rounding_in_the_centring_is_not_taken_for_asymmetry(seed):
    """With degree 1 and gamma 1, the kernel is the linear one plus a constant."""
    X = Matrix(random_matrix(12, 3, seed)) + 1e5
    model = KernelPCA(2, kernel="poly", degree=1, gamma=1).fit(X)
    close(model.explained_variance_, PCA(2).fit(X).explained_variance_, 1e-4, relative=True)


@pytest.mark.parametrize("kernel", ["rbf", "linear", "poly"])
@pytest.mark.parametrize("k", [None, 2, 45])
def test_the_scores_of_a_fit_are_those_of_its_rows(kernel, k):
    rows, model = random_matrix(45, 3), KernelPCA(k, kernel=kernel)
    close(model.fit_transform(iter(rows)), model.transform(rows), 1e-9)


def test_an_overflow_names_its_row():
    rows = [[1, 2], [2, 1], [1e200, 0], [0, 1]]
    with pytest.raises(ValueError, match="row 2 "):
        KernelPCA(kernel="poly").fit(rows)
    with pytest.raises(ValueError, match="row 2 "):
        KernelPCA(kernel="poly").fit(rows[:2]).transform(rows)
