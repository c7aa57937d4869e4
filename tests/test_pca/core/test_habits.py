"""What scikit-learn expects of every model. benchmarks/interoperability.py tries the real thing."""

import pickle
import sys
from types import SimpleNamespace

import pytest
from support import DATA, labels, load

import pca
from linalg import ShapeError

X, y = load("iris")[::10], labels("iris")[::10]
NAMES = {
    pca.ProbabilisticPCA(2): ["z1", "z2"],
    pca.BayesianPCA(1): ["z1"],
    pca.LDA(): ["LD1", "LD2"],
    pca.NMF(2): ["part1", "part2"],
    pca.KMeans(2, n_init=2): ["distance1", "distance2"],
}


@pytest.fixture(params=NAMES, ids=repr)
def original(request):
    return request.param


def cloned(model):
    return type(model)(**model.get_params())


def test_clone_pickle_and_names(original):
    model = cloned(original)
    with pytest.raises(pca.NotFittedError):
        model.transform(X)
    assert model.fit(X, y) is model and model.get_params() == original.get_params()
    assert pickle.loads(pickle.dumps(model)).transform(X) == model.transform(X)
    assert model.get_feature_names_out() == NAMES[original]


def test_generators_are_read_once(original):
    once = cloned(original).fit_transform((iter(row) for row in X), iter(y))
    assert once == cloned(original).fit_transform(X, y)


def test_columns_are_matched_by_name(original):
    iris = pca.read_table(DATA / "iris.csv")
    model = cloned(original).fit(iris)
    backwards = pca.read_table(DATA / "iris.csv", columns=iris.columns[::-1])
    assert model.transform(backwards) == model.transform(iris)


class Frame(list):
    """Rows with column labels, as a DataFrame has."""

    def __init__(self, columns, rows):
        super().__init__(rows)
        self.columns = columns


def test_numbers_are_names_too_unless_they_only_count():
    rows, swapped = [[1, 10], [2, 30], [4, 20]], [[10, 1], [30, 2], [20, 4]]
    for first, second in (2019, 2020), (1, 0), (4.5, "a"):
        model = pca.PCA().fit(Frame([first, second], rows))
        assert model.feature_names_in_ == (str(first), str(second))
        assert model.transform(Frame([second, first], swapped)) == model.transform(rows)
    assert model.transform(Frame([0, 1], rows)) == model.transform(rows)
    with pytest.raises(ValueError, match="no column '4.5'"):
        model.transform(Frame([2019, "a"], rows))
    unnamed = pca.PCA().fit(Frame([0, 1], rows))
    assert unnamed.feature_names_in_ is None
    with pytest.raises(ValueError, match="out of order"):
        unnamed.transform(Frame([1, 0], swapped))


def test_names_lent_by_a_file_with_no_header(tmp_path):
    (tmp_path / "bare.csv").write_text("M,1.2,10\nF,2.5,14\nM,3.1,11\nF,4.8,19\n")
    table = pca.read_table(tmp_path / "bare.csv")
    model = pca.PCA().fit(table)
    assert model.feature_names_in_ == ("x2", "x3")
    assert model.transform(Frame(["a", "b"], table.values)) == model.transform(table)


def test_what_older_versions_of_scikit_learn_ask():
    assert (pca.LDA()._estimator_type, pca.KMeans()._estimator_type) == ("classifier", "clusterer")
    assert pca.NMF()._more_tags()["requires_positive_X"]


@pytest.mark.parametrize(
    ("name", "allowed"), [("PCA", False), ("ProbabilisticPCA", True), ("BayesianPCA", True)]
)
def test_scikit_learn_is_told_which_models_take_missing_values(name, allowed, monkeypatch):
    kinds = dict.fromkeys(["Tags", "TargetTags", "TransformerTags", "InputTags"], SimpleNamespace)
    monkeypatch.setitem(sys.modules, "sklearn", SimpleNamespace(utils=SimpleNamespace(**kinds)))
    model = getattr(pca, name)()
    assert model.__sklearn_tags__().input_tags.allow_nan is allowed
    assert model._more_tags()["allow_nan"] is allowed


def test_widths_are_checked(original):
    model = cloned(original).fit(X, y)
    with pytest.raises(ShapeError, match="fitted to 4"):
        model.transform([[1, 2, 3]])
    if hasattr(model, "inverse_transform"):
        with pytest.raises(ShapeError, match="a column for each component"):
            model.inverse_transform([[1, 2, 3]])


@pytest.mark.parametrize("model", [pca.ProbabilisticPCA(1), pca.BayesianPCA()], ids=repr)
def test_making_rows_needs_a_fit(model):
    with pytest.raises(pca.NotFittedError):
        model.sample(1)
    with pytest.raises(pca.NotFittedError):
        model.inverse_transform([[1]])


def test_a_file_name_or_a_column_of_text_gets_advice_that_can_be_followed():
    class Frame(list):
        columns = "mark", "group"

    with pytest.raises(ValueError, match="read a file with read_table"):
        pca.PCA().fit("marks.csv")
    with pytest.raises(ValueError, match="column 'group' has the text 'A' in row 0: leave out"):
        pca.PCA().fit(Frame([[1, "A"], [2, "B"]]))


def test_a_stack_of_pictures_must_be_flattened():
    with pytest.raises(ShapeError, match="flatten each picture into one row"):
        pca.PCA().fit([[[1, 2], [3, 4]], [[5, 6], [7, 9]]])


def test_a_model_with_no_steps_is_named():
    with pytest.raises(ValueError, match=r"KMeans\.fit has no steps"):
        pca.steps_text(pca.KMeans(2).fit, X)
