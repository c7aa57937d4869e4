"""Files, pickles and copies: nothing is lost, and nothing that is damaged gets in."""

import copy
import json
import os
import pickle
import re
import struct
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from math import inf, nan
from random import Random
from uuid import UUID

import pytest
from support import DATA, ROOT, close, random_matrix

import pca
from linalg import Labels, Matrix, Vector
from pca.estimator.saving.files import MODELS

SAVED = ROOT / "tests" / "data" / "saved"
EXPECTED = json.loads((SAVED / "expected.json").read_text())
EXPECTED_OF_0_2 = json.loads((SAVED / "0.2.0" / "expected.json").read_text())
X = [[abs(x) for x in row] for row in random_matrix(12, 3)]
FITS = {
    "table": lambda: pca.PCA(2, whiten=True).fit(pca.read_table(DATA / "iris.csv")),
    "covariance": lambda: pca.PCA(1).fit_covariance([[2, 1], [1, 2]]),
    "changed": lambda: pca.PCA(1, solver="power").fit(X).set_params(whiten=True, tol=inf),
    "gaps": lambda: pca.ProbabilisticPCA(tol=1e-3).fit([*X, [1, None, 2]]),
    "no component": lambda: pca.BayesianPCA().fit(random_matrix(200, 3)),
    "lda": lambda: pca.LDA(1).fit(X, ["a", "b", "c"] * 4),
    "nmf": lambda: pca.NMF().fit(X),
    "kmeans": lambda: pca.KMeans(2).fit(X),
    "tsne": lambda: pca.TSNE(perplexity=2).fit(X),
    **{f"unfitted {name}": getattr(pca, name) for name in MODELS},
}
every_fit = pytest.mark.parametrize("fit", FITS.values(), ids=FITS)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model"


def reopened(model, path):
    """The model after each way of storing it."""
    model.save(path)
    yield pca.load(path)
    yield copy.deepcopy(model)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        path.write_bytes(pickle.dumps(model, protocol))
        yield pca.load(path)
        yield pickle.loads(path.read_bytes())


def contents(value):
    """Every number and name that is held, as text that tells 1 from 1.0, and 0.0 from -0.0."""
    if isinstance(value, dict):
        return {key: contents(item) for key, item in value.items()}
    return list(map(contents, value)) if isinstance(value, list | tuple) else repr(value)


@every_fit
def test_nothing_is_lost(fit, path):
    model = fit()
    public = {name: type(value) for name, value in vars(model).items() if name[0] != "_"}
    for other in reopened(model, path):
        assert type(other) is type(model) and contents(vars(other)) == contents(vars(model))
        assert {name: type(getattr(other, name)) for name in public} == public
    assert json.loads(json.dumps(model.__getstate__()))["attributes"] == {}
    assert b"core" not in pickle.dumps(model, 0).replace(b"score", b"")


def test_labels_of_every_ordinary_type(path):
    labels = [True, 2, 3.0, -inf, "é\ud800", b"", b"\xff", (1, ("a", None)), frozenset([1]), 1j]
    labels += [Fraction(1, 3), Decimal("1.10"), date(2020, 1, 2), time(3), timedelta(1, 2, 3)]
    labels += [datetime(2020, 1, 2, tzinfo=UTC), UUID(int=5), 10**30]
    model = pca.LDA().fit(random_matrix(2 * len(labels), 2), labels * 2)
    model.note = {"$tuple": [-0.0], 1: {2}}
    for other in reopened(model, path):
        assert repr(other.classes_) == f"Labels({labels})"
        assert repr(other.note) == "{'$tuple': [-0.0], 1: {2}}"


@pytest.mark.parametrize("x", [nan, -nan, -0.0, 5e-324, 0.1 + 0.2])
def test_floats_keep_their_bits(x, path):
    pca.PCA(tol=x).save(path)
    assert struct.pack("d", pca.load(path).tol) == struct.pack("d", x)


class Tagged(pca.PCA):
    def __init__(self, tag="a"):
        super().__init__(1)
        self.tag = tag


class Doubled(pca.PCA):
    def transform(self, X):
        return 2 * super().transform(X)


def test_arrays_that_a_user_set_open_from_a_pickle(path):
    model = pca.PCA()
    model.note = [Vector([1, 2]), Matrix([[3], [4]])]
    path.write_bytes(pickle.dumps(model))
    assert pca.load(path).note == [[1, 2], [[3], [4]]]


def test_subclasses(path):
    model = Tagged("b").fit(X)
    for other in (pickle.loads(pickle.dumps(model)), copy.deepcopy(model)):
        assert (type(other), other.tag, other.transform(X)) == (Tagged, "b", model.transform(X))
    model.save(path)
    other = pca.load(path)
    assert (type(other), other.tag, other.transform(X)) == (pca.PCA, "b", model.transform(X))
    with pytest.raises(ValueError, match="its own transform would be lost"):
        Doubled().fit(X).save(path)


def test_a_failed_save_leaves_the_file(path):
    path.write_text("before")
    model = pca.LDA().fit(X, list(Enum("Colour", "red green")) * 6)
    with pytest.raises(ValueError, match="of the type Colour"):
        model.save(path)
    assert path.read_text() == "before" and os.listdir(path.parent) == [path.name]
    assert copy.deepcopy(model).classes_ == model.classes_


@pytest.mark.parametrize("pattern", ["{}.pickle", "version-1/{}.json"])
@pytest.mark.parametrize("name", EXPECTED["models"])
def test_stored_models_open(name, pattern):
    model, expected = pca.load(SAVED / pattern.format(name)), EXPECTED["models"][name]
    assert model.get_params() == expected["params"]
    result = model.embedding_[:3] if name == "tsne" else model.transform(EXPECTED["rows"])
    close(result, expected["result"])


@pytest.mark.parametrize("name", EXPECTED_OF_0_2["models"])
def test_models_stored_by_0_2_open_whole(name):
    file, expected = SAVED / "0.2.0" / name, EXPECTED_OF_0_2["models"][name]
    model, rows = pca.load(file), EXPECTED_OF_0_2["rows"]
    assert model.get_params() == expected["params"]
    close(model.embedding_[:3] if "tsne" in name else model.transform(rows), expected["result"])
    stored = json.loads(file.with_suffix(".json").read_text())
    if stored["model"] == "PCA":
        stored["fitted"]["analysis"]["never_negative"] = []
    assert json.loads(json.dumps(model.__getstate__()))["fitted"] == stored["fitted"]


def test_a_stored_model_keeps_the_name_of_its_solver():
    model = pca.load(SAVED / "0.2.0" / "pca.json")
    assert model.solver_ == "cholesky" and "cholesky (chosen by auto)" in str(model.summary())


def test_the_dates_of_numpy_and_pandas_in_a_pickle():
    assert pca.load(SAVED / "dates.pickle").dates == [
        date(2019, 1, 1),
        date(2020, 3, 1),
        date(2021, 3, 4),
        datetime(2022, 3, 4, 5, 6, 7),
        datetime(1969, 12, 31, 23, 59, 59, 250_000),
        datetime(2023, 3, 4, 5, 6, 7),
        datetime(2024, 3, 4, 5, 6, 7, tzinfo=UTC),
    ]


def figures(report):
    """The words and numbers of a report, without the bars, and under today's headings."""
    return re.sub("[█▏▎▍▌▋▊▉]", "", report).replace("Share", "Proportion").split()


def test_released_pickles_of_other_routes_and_protocols():
    expected = json.loads((SAVED / "routes.json").read_text())
    old = {name: pca.load(SAVED / f"{name}.pickle") for name in [*expected, "unfitted"]}
    for name in ("covariance", "numpy"):
        # Version 0.1.0 printed no loadings and no deviations, and its notes came last.
        summary = str(old[name].summary()).partition("\n\nLoadings")[0]
        summary = re.sub(r"Std dev|(?<=\nPC\d) +\S+", "", summary)
        parts = sorted(summary.split("\n\n"), key=lambda part: part.startswith("Note"))
        assert figures(" ".join(parts)) == figures(expected[name])
    assert old["numpy"].tol == 2**-30 and old["numpy"].whiten
    assert type(old["labels"].classes_) is Labels
    for name in "kmeans.pickle", "version-1/kmeans.json":
        assert type(pca.load(SAVED / name).labels_) is Labels
    assert old["labels"].classes_.tolist() == [date(2020, 1, 1), (1, b"a"), 3]
    close(old["labels"].predict_proba([[1, 7, 2, 0.5], [2, 7, 1, 3]]), expected["labels"])
    close(old["gaps"].impute([[2, 7, None, 3]]), expected["gaps"])
    close(old["tree"].P_[0], expected["tree"], 0)
    assert repr(old["unfitted"]) == "NMF(n_components=3)"


def test_nothing_that_a_pickle_names_is_run(path):
    class Maker:
        def __reduce__(self):
            return os.mkdir, (str(path.parent / "made"),)

    path.write_bytes(pickle.dumps(Maker()))
    with pytest.raises(ValueError, match="mkdir"):
        pca.load(path)
    assert not (path.parent / "made").exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "damaged"),
        (b"a,b\n1,2\n", "not a saved model"),
        (b"[" * 10_000, "damaged"),
        (b'{"a": 1}', "not a saved model"),
        (pickle.dumps([1]), "not a saved model"),
        (b'{"format": "pca-model", "version": 3}', "version 3 .* upgrade"),
    ],
    ids=range(6),
)
def test_foreign_and_newer_files(content, message, path):
    path.write_bytes(content)
    with pytest.raises(ValueError, match=message):
        pca.load(path)


def spoilt(data):
    """Copies of some fields, each with one missing, of the wrong type, or of the wrong length."""
    yield {"wrong": "type"}
    if isinstance(data, dict):
        for name, value in data.items():
            yield {other: item for other, item in data.items() if other != name}
            if name != "set_aside":  # which may have any length
                yield from (data | {name: changed} for changed in spoilt(value))
    elif isinstance(data, list) and data:
        yield data[1:]
        yield from ([*data[:-1], changed] for changed in spoilt(data[-1]))


@pytest.mark.parametrize("name", EXPECTED["models"])
def test_every_field_is_checked(name, path):
    state = json.loads((SAVED / "version-1" / f"{name}.json").read_text())
    for fitted in spoilt(state["fitted"]):
        if name == "kmeans" and fitted.get("labels") == state["fitted"]["labels"][1:]:
            continue  # nothing else says how many rows there were
        path.write_text(json.dumps(state | {"fitted": fitted}))
        with pytest.raises(ValueError, match="fitted"):
            pca.load(path)


@pytest.mark.parametrize("name", ["pca.pickle", "labels.pickle", "version-1/lda.json"])
def test_damage_raises_only_value_errors(name, path):
    data, random = (SAVED / name).read_bytes(), Random(0)
    for i in random.sample(range(len(data) - 1), 100):
        path.write_bytes(data[:i])
        with pytest.raises(ValueError, match="cannot load"):
            pca.load(path)
        path.write_bytes(data[:i] + random.randbytes(1) + data[i + 1 :])
        try:
            assert type(pca.load(path)).__name__ in MODELS  # a changed digit is still a model
        except ValueError as error:
            assert "cannot load" in str(error)


def test_a_stored_model_whose_flag_is_text_opens_and_gives_the_same_scores(path):
    """Up to version 0.2.0, any text counted as True."""
    state = json.loads((SAVED / "0.2.0" / "pca.json").read_text())
    state["parameters"] |= {"standardize": "no", "whiten": None}
    path.write_text(json.dumps(state))
    for model in reopened(pca.load(path), path):
        assert model.standardize == "no"
        scores = model.transform(EXPECTED_OF_0_2["rows"])
        close(scores, EXPECTED_OF_0_2["models"]["pca.json"]["result"])


@pytest.mark.parametrize("whiten", [False, True])
def test_a_rotation_is_stored_with_its_model(whiten, path):
    rotated = pca.varimax(pca.PCA(2, whiten=whiten).fit(X))
    for other in reopened(rotated, path):
        assert other == rotated and other.transform(X) == rotated.transform(X)
        assert contents(vars(other.model)) == contents(vars(rotated.model))
        assert pca.varimax(other) is other
    assert b"core" not in pickle.dumps(rotated, 0)
    with pytest.raises(ValueError, match="its own transform would be lost"):
        pca.varimax(Doubled().fit(X)).save(path)


def test_a_pickle_of_version_1_opens_with_pickle_itself():
    model = pickle.loads((SAVED / "0.2.0" / "pca.pickle").read_bytes())
    scores = model.transform(EXPECTED_OF_0_2["rows"])
    close(scores, EXPECTED_OF_0_2["models"]["pca.pickle"]["result"])


@pytest.mark.parametrize("name", ["rotated.json", "rotated.pickle", "pca.json"])
def test_models_of_version_2_open(name):
    """These are Alabama's scores from R's psych: principal(USArrests, 2, eps=1e-14)$scores."""
    stored = pca.load(SAVED / "version-2" / name)
    assert type(stored) is (pca.Varimax if "rotated" in name else pca.PCA)
    rotated = pca.varimax(stored)
    assert rotated.model._analysis.never_negative == (0, 1, 2, 3)
    close(rotated.transform([[13.2, 236, 58, 21.2]]), [[1.0045626332, -0.8040876858]], 1e-6)


def test_a_rotation_that_version_0_2_pickled_opens():
    """The scores are Alabama's from R's psych, as above."""
    file = SAVED / "0.2.0-results" / "varimax.pickle"
    for rotated in (pickle.loads(file.read_bytes()), pca.load(file)):
        close(rotated.transform([[13.2, 236, 58, 21.2]]), [[1.0045626332, -0.8040876858]], 1e-6)
        close(rotated.variance_ratios, rotated.variances / 4)


def test_a_table_that_version_0_2_pickled_opens():
    table = pickle.loads((SAVED / "0.2.0-results" / "table.pickle").read_bytes())
    assert not table.needs_row_numbers and table.filled == ()
    complete = copy.copy(table.without_gaps())
    assert complete.values.tolist() == [[1, 2], [4, 9]]
    assert complete.row_numbers == (1, 3) and complete.needs_row_numbers


def test_a_stored_rotation_is_checked(path):
    state = json.loads((SAVED / "version-2" / "rotated.json").read_text())
    changes = [{"rotation": rotation} for rotation in [None, *spoilt(state["rotation"])]]
    for change in [*changes, {"fitted": None}]:
        path.write_text(json.dumps(state | change))
        with pytest.raises(ValueError, match="cannot load .*rotation"):
            pca.load(path)
