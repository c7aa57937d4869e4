from math import exp, nan

import pytest
from support import DATA, close, labels, load, random_matrix

from linalg import InputError, Matrix
from pca import LDA, covariance, read_table

SQUARE = [[1, 1], [1, -1], [-1, 1], [-1, -1]]


def test_two_classes_by_hand():
    """Within the classes the covariance is diag(4, 1), and the means differ by (4, 3)."""
    a = [[2 * x, y] for x, y in SQUARE]
    model = LDA().fit([*a, *[[x + 4, y + 3] for x, y in a]], list("bbbbaaaa"))
    assert model.classes_ == ("a", "b") and model.classes_.tolist() == ["a", "b"]
    assert (model.classes_ == "b") == [False, True]
    close(model.components_, [[1 / 13**0.5, 3 / 13**0.5]])
    close(model.means_, [[4, 3], [0, 0]])
    close(model.transform([[4, 3]]), [[13**0.5 / 2]])
    chance = 1 / (1 + exp(13 / 2))
    close(model.predict_proba([[2, 1.5], [0, 0]]), [[0.5, 0.5], [chance, 1 - chance]])


def test_the_commoner_class_wins_half_way():
    model = LDA().fit([[-1], [1]] * 3 + [[3], [5]], [0] * 6 + [1] * 2)
    close(model.predict_proba([[2]]), [[0.75, 0.25]])


def test_iris_gives_the_published_figures_from_its_own_labels():
    iris = read_table(DATA / "iris.csv")
    model = LDA().fit(iris)
    close(model.explained_variance_ratio_, [0.9912, 0.0088], 1e-4)
    assert model.score(iris) == 147 / 150
    T = LDA().fit_transform(iris)
    close(T, (iris.values - model.mean_) @ model.components_.T)
    within = [covariance(T[start : start + 50]) for start in (0, 50, 100)]
    close((within[0] + within[1] + within[2]) / 3, Matrix.identity(2))
    assert LDA(1).fit(iris).predict(iris) == model.predict(iris)


def test_a_larger_class_counts_for_more():
    """Wine has classes of 59, 71 and 48 rows. The figures are from scikit-learn's LDA."""
    model = LDA().fit(load("wine"), labels("wine"))
    close(model.explained_variance_ratio_, [0.6874788878860785, 0.31252111211392153])


def test_a_table_with_no_header_keeps_its_labels(tmp_path):
    (tmp_path / "bare.csv").write_text("1,2,a\n2,1,a\n2,2,a\n8,7,b\n7,9,b\n9,9,b\n")
    assert LDA().fit_transform(read_table(tmp_path / "bare.csv")).shape == (6, 1)


def test_units_offsets_constants_and_copies_change_nothing():
    X, y = load("iris"), labels("iris")
    changed = [[1e100 * a, 1e-100 * b, c + 1e9, d, 0.1, d, 1e100 * (a + d)] for a, b, c, d in X]
    expected = LDA().fit(X, y).predict_proba(X)
    close(LDA().fit(changed, y).predict_proba(changed), expected, 1e-4)


def test_digits_has_constant_columns():
    X, y = load("digits"), labels("digits")
    model = LDA().fit(X[:400], y[:400])
    assert model.n_components_ == 9 and not any(model.components_[:, 0])
    assert model.score(X[400:600], y[400:600]) > 0.75


@pytest.mark.parametrize("others", [0, 3, 100])
def test_a_column_that_is_constant_within_each_class_comes_first(others):
    y = [0, 1, 2] * 16
    X = [[0.1 * label, *noise] for label, noise in zip(y, random_matrix(48, others))]
    model = LDA().fit(X[:24], y[:24])
    assert model.score(X[24:], y[24:]) == 1
    if others < 24:
        close(model.transform(X[:3])[:, 0], [-(1.5**0.5), 0, 1.5**0.5], 1e-9)


def test_a_perfect_column_leaves_the_others_to_part_the_classes_that_share_it():
    y = [0, 1, 2] * 20
    X = [[label == 0, x + 10 * (label == 2)] for label, [x] in zip(y, random_matrix(60, 1))]
    assert LDA().fit(X[:30], y[:30]).score(X[30:], y[30:]) == 1


def test_wide_data():
    y = [0, 1, 2] * 14
    rows = zip(y, random_matrix(42, 120))
    X = [[x + 2 * (j % 3 == label) for j, x in enumerate(row)] for label, row in rows]
    model = LDA().fit(X[:21], y[:21])
    assert model.score(X, y) == 1
    assert max(abs(t) for row in model.transform(X) for t in row) < 10


def test_classes_with_one_mean_and_labels_that_cannot_be_sorted():
    model = LDA().fit(SQUARE * 2, ["x"] * 4 + [7] * 4)
    assert model.classes_ == ("x", 7)
    close(model.predict_proba([[5, 1]]), [[0.5, 0.5]])


@pytest.mark.parametrize(
    ("k", "y", "message"),
    [
        (None, None, "needs the class"),
        (None, [0, 1], "a label for each row"),
        (None, [0] * 4, "two classes"),
        (None, [0.1, 0.2, 0.3, 0.4], "label of its own"),
        (None, [0, 0, nan, 1], "row 2 has no label"),
        (None, [[0], [0], [1], [1]], "flat"),
        (2, [0, 0, 1, 1], "from 1 to 1"),
    ],
)
def test_bad_input(k, y, message):
    with pytest.raises(InputError, match=message):
        LDA(k).fit(SQUARE, y)


@pytest.mark.parametrize("far", [1e7, 1e10, 1e13])
@pytest.mark.parametrize("way", [(1, 0), (1, 1), (0, -1)])
@pytest.mark.parametrize("copies", [False, True])
def test_one_far_class_does_not_hide_the_near_ones(far, way, copies):
    """The classes are round with variance 1, so the odds are those of two unit normals."""
    centres = [[far * x for x in way], [0, 0], [0, 6]]
    X = [[a + x, b + y] for a, b in centres for x, y in SQUARE] + [[0, 2.5]]
    X = [[a, b, a, a + b] if copies else [a, b] for a, b in X]
    model = LDA().fit(X[:-1], list("aaaabbbbcccc"))
    assert model.predict(X) == list("aaaabbbbccccb")
    chance = 1 / (1 + exp(3))
    close(model.predict_proba(X[-1:]), [[0, 1 - chance, chance]], 1e-15 * far)


def test_predictions_pick_rows():
    iris = read_table(DATA / "iris.csv")
    X, y = iris.values, iris.labels
    assert (LDA().fit(iris).predict(X) == list(y)).mean() == 0.98
    close(X[[name == "versicolor" for name in y]].mean(axis=0), [5.936, 2.77, 4.26, 1.326])


@pytest.mark.parametrize("seed", range(5))
def test_classes_that_share_a_perfect_value_are_parted_by_the_rest_for_rows_beside_it(seed):
    y = [0, 1, 2] * 7
    X = [[label == 0, x + 10 * (label == 2)] for label, [x] in zip(y, random_matrix(21, 1, seed))]
    assert LDA().fit(X, y).predict([[0.3, 0], [0.3, 10], [-0.3, 0], [-0.3, 10]]) == [1, 2, 1, 2]


@pytest.mark.parametrize("far", [1e15, 1e16, 1e17, 1e30, 1e200])
@pytest.mark.parametrize("way", [(1, 0), (1, 1), (0, -1)])
@pytest.mark.parametrize("gap", [6, 1e5])
def test_near_classes_are_never_merged_in_silence(far, way, gap):
    centres = [[far * x for x in way], [0, 0], [0, gap]]
    X, y = [[a + x, b + y] for a, b in centres for x, y in SQUARE], list("aaaabbbbcccc")
    try:
        assert LDA().fit(X, y).predict(X) == y
    except InputError as error:
        assert way != (1, 0) and "'b' and 'c' differ in column 1" in str(error)
