"""Every model against the real numpy, pandas and scikit-learn: the claims of its page in docs/.

    pip install ".[bench]"
    python3 benchmarks/interoperability.py

It exits with 1 if any check fails.
"""

import pickle
import re
import sys
import traceback
import warnings
from ast import literal_eval
from inspect import signature
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import __version__ as sklearn_version, cluster, config_context, decomposition, manifold
from sklearn.base import clone, is_classifier
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    cross_val_predict,
    cross_val_score,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler, StandardScaler

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))
import linalg  # noqa: E402
import pca  # noqa: E402

matplotlib.use("agg")
IRIS = load_iris(as_frame=True)
FRAME, X = IRIS.data[::2], IRIS.data.to_numpy()[::2]
y = IRIS.target_names[IRIS.target][::2]
FOLDS = KFold(3, shuffle=True, random_state=0)

# Each model, with a parameter to search over.
MODELS = [
    (pca.PCA(2), "n_components", [1, 2]),
    (pca.ProbabilisticPCA(2), "n_components", [1, 2]),
    (pca.BayesianPCA(), "max_components", [1, 2]),
    (pca.LDA(), "n_components", [1, 2]),
    (pca.KernelPCA(2), "n_components", [1, 2]),
    (pca.NMF(2), "n_components", [2, 3]),
    (pca.KMeans(3, n_init=3), "n_clusters", [2, 3]),
    (pca.TSNE(perplexity=5), "perplexity", [4, 6]),
]


def arrays_and_frames_go_in(model, *_):
    given = X.copy()
    expected = clone(model).fit_transform(X.tolist(), list(y))
    for data in (given, np.asfortranarray(X), FRAME, FRAME.astype("Float64")):
        assert_array_equal(clone(model).fit_transform(data, pd.Series(y)), expected)
    for dtype in (np.float32, np.int64):
        assert np.isfinite(clone(model).fit_transform((10 * X).astype(dtype), y)).all()
    assert_array_equal(given, X)


def columns_are_matched_by_name(model, *_):
    fitted = clone(model).fit(FRAME, y)
    assert list(fitted.feature_names_in_) == list(FRAME.columns)
    if hasattr(fitted, "transform"):
        assert_array_equal(fitted.transform(FRAME.iloc[:, ::-1]), fitted.transform(X))


def asarray_takes_every_result(model, *_):
    fitted = clone(model)
    T = fitted.fit_transform(X, y)
    results = [T, *(value for name, value in vars(fitted).items() if name.endswith("_"))]
    methods = "transform predict predict_proba score_samples impute hotelling_t2 cos2"
    results += [getattr(fitted, name)(X) for name in methods.split() if hasattr(fitted, name)]
    if hasattr(fitted, "inverse_transform"):
        results.append(fitted.inverse_transform(np.asarray(T)))
    if hasattr(fitted, "posterior"):
        results += [*fitted.posterior(X), fitted.sample(np.int64(3))]
    for result in results:
        assert result is None or np.asarray(result).dtype.kind in "fiUb", result
    assert np.asarray(T).shape == pd.DataFrame(T).shape == (len(X), len(T[0]))


def clone_and_pickle(model, *_):
    fitted = clone(model).fit(X, y)
    fresh, restored = clone(fitted), pickle.loads(pickle.dumps(fitted))
    assert fresh.get_params() == model.get_params() and not hasattr(fresh, "n_features_in_")
    if hasattr(fitted, "transform"):
        assert_array_equal(restored.transform(X), fitted.transform(X))
    else:
        assert_array_equal(restored.embedding_, fitted.embedding_)


def last_in_a_pipeline(model, *_):
    pipeline = make_pipeline(MaxAbsScaler(), clone(model))
    T = pipeline.fit_transform(FRAME, y)
    assert_allclose(T, clone(model).fit_transform(X / X.max(axis=0), y))
    assert len(set(pipeline.get_feature_names_out())) == len(T[0])
    assert type(model).__name__ in repr(pipeline) and pipeline._repr_html_()


def in_a_column_transformer(model, *_):
    if hasattr(model, "transform"):
        columns = make_column_transformer((model, list(FRAME.columns[:3])), remainder="passthrough")
        T = columns.fit(FRAME, y).transform(FRAME)
        assert T.shape == (len(X), len(columns.get_feature_names_out()))


def grid_search_and_cross_validation(model, parameter, values):
    if hasattr(model, "transform"):
        estimator = make_pipeline(model, LogisticRegression(max_iter=1000))
        parameter, scoring = f"{estimator.steps[0][0]}__{parameter}", None
    else:  # t-SNE cannot place new rows, so it is judged on the rows that it was given
        estimator, scoring = model, lambda fitted, *_: 1 - fitted.kl_divergence_ / 10
    options = {"cv": FOLDS, "scoring": scoring, "error_score": "raise"}
    assert (
        GridSearchCV(estimator, {parameter: np.array(values)}, **options).fit(X, y).best_score_
        > 0.8
    )
    assert cross_val_score(estimator, FRAME, y, **options).mean() > 0.8


def set_output_gives_frames(model, *_):
    plain = clone(model)
    expected = pd.DataFrame(plain.fit_transform(X, y), FRAME.index, plain.get_feature_names_out())
    asked = clone(model).set_output(transform="pandas")
    for each in (asked, clone(asked), pickle.loads(pickle.dumps(asked))):
        pd.testing.assert_frame_equal(each.fit_transform(FRAME, y), expected)
    assert list(asked.fit_transform(X, y).index) == list(range(len(X)))
    with config_context(transform_output="pandas"):
        pd.testing.assert_frame_equal(clone(model).fit_transform(FRAME, y), expected)
        unasked = clone(asked).set_output(transform="default")
        assert isinstance(unasked.fit_transform(FRAME, y), linalg.Matrix)
    if hasattr(model, "transform"):
        assert list(asked.transform(FRAME[::-1]).index) == list(FRAME.index[::-1])
    if hasattr(model, "inverse_transform"):
        back = asked.inverse_transform(asked.transform(FRAME))
        assert_array_equal(back, plain.inverse_transform(plain.transform(X)))


def set_output_in_pipelines(model, *_):
    steps = [make_pipeline(MaxAbsScaler(), clone(model))]
    if hasattr(model, "transform"):
        first = (clone(model), list(FRAME.columns[:3]))
        steps.append(make_column_transformer(first, remainder="passthrough"))
    for step in steps:
        expected = np.asarray(step.fit_transform(FRAME, y))
        with config_context(transform_output="pandas"):
            by_default = clone(step).fit_transform(FRAME, y)
        for T in (by_default, clone(step.set_output(transform="pandas")).fit_transform(FRAME, y)):
            assert_allclose(T, expected)
            assert T.index.equals(FRAME.index)
            assert list(T.columns) == list(step.get_feature_names_out())


def frames_do_not_disturb_the_library():
    with config_context(transform_output="pandas"):
        model = pca.PCA(2).fit(FRAME)
        rotated = pca.varimax(model)
        assert isinstance(rotated.transform(FRAME), linalg.Matrix)
        assert_allclose(model.supplementary(FRAME, FRAME), model.correlations_)
        pca.plot.overview(model, FRAME, outliers=np.array([3]), supplementary=(FRAME, FRAME))
        pca.plot.biplot(rotated, FRAME)
        pca.plot.reconstruction_error(model, FRAME)
        assert pca.check(X, components=model.components_, scores=model.transform(X))
        assert pca.audit_pca(pca.PCA, extreme=False)
    with config_context(transform_output="polars" if sklearn_version >= "1.4" else "default"):
        assert isinstance(model.transform(FRAME), linalg.Matrix)


def the_likelihood_is_scikit_learns():
    wide = np.random.default_rng(0).normal(size=(6, 12))
    for data, k in [(X, 1), (X, 2), (X, 3), (X, 4), (wide, 2)]:
        ours, theirs = pca.PCA(k, ddof=1).fit(data), decomposition.PCA(k).fit(data)
        assert_allclose(ours.score(data + 1), theirs.score(data + 1), 1e-10)
        assert_allclose(ours.score_samples(data), theirs.score_samples(data), 1e-10)
        assert_allclose(ours.get_covariance(), theirs.get_covariance(), 1e-10)
        assert_allclose(ours.get_precision(), theirs.get_precision(), 1e-10)


def the_table_of_options_is_true():
    page = (ROOT / "docs/interoperability.md").read_text(encoding="utf-8")
    theirs = vars(decomposition) | vars(cluster) | vars(manifold)
    theirs["LDA"], names, seen = LinearDiscriminantAnalysis, [], set()
    table = page.partition("| Model | scikit-learn | Ours |")[2].partition("\n\n")[0]
    for line in table.splitlines()[2:]:
        models, left, right = line.split("|")[1:4]
        names = [name for name in re.findall(r"\w+", models) if hasattr(pca, name)] or names
        for name in names:
            sides = [(getattr(pca, name), left if "The same" in right else right)]
            if f"scikit-learn {sklearn_version} beside" in page:
                sides.append((theirs[name], left))
            for cls, cell in sides:
                for option, value in re.findall(r"`(\w+)=([^`]+)`", cell):
                    assert signature(cls).parameters[option].default == literal_eval(value), line
                    seen.add((cls, option))
    for cls in (pca.PCA, pca.KernelPCA, pca.NMF, pca.KMeans, pca.TSNE, pca.LDA):
        assert {(cls, option) for option in signature(cls).parameters} <= seen, cls


def gaps_in_every_spelling():
    gappy = FRAME.mask(np.random.default_rng(0).random(X.shape) < 0.1)
    expected = pca.ProbabilisticPCA(2).fit(gappy.to_numpy()).impute(gappy.to_numpy())
    masked = np.ma.masked_invalid(gappy.to_numpy())
    for data in (gappy, gappy.astype("Float64"), masked):
        assert_array_equal(pca.ProbabilisticPCA(2).fit(data).impute(data), expected)
    pipeline = make_pipeline(pca.ProbabilisticPCA(2), LogisticRegression())
    assert cross_val_score(pipeline, gappy, y, cv=FOLDS, error_score="raise").mean() > 0.8


def likelihood_chooses_k():
    random = np.random.default_rng(0)
    data = random.normal(size=(200, 2)) @ random.normal(size=(2, 6)) + random.normal(size=(200, 6))
    for model in (pca.ProbabilisticPCA(), pca.PCA()):
        search = GridSearchCV(model, {"n_components": [1, 2, 5]}, n_jobs=2)
        assert search.fit(data).best_params_ == {"n_components": 2}


def lda_is_a_classifier():
    assert is_classifier(pca.LDA())
    for scoring, least in (
        (None, 0.9),
        ("accuracy", 0.9),
        ("f1_macro", 0.9),
        ("roc_auc_ovr", 0.9),
        ("neg_log_loss", -0.3),
    ):
        assert cross_val_score(pca.LDA(), X, y, scoring=scoring, error_score="raise").mean() > least
    two = y == "virginica"
    for scoring in ("roc_auc", "f1", "average_precision"):
        assert cross_val_score(pca.LDA(), X, two, scoring=scoring, error_score="raise").mean() > 0.8
    assert np.mean(cross_val_predict(make_pipeline(pca.PCA(3), pca.LDA()), X, y) == y) > 0.9
    assert cross_val_predict(pca.LDA(), X, y, method="predict_proba").shape == (len(X), 3)


def kmeans_is_a_clusterer():
    assert adjusted_rand_score(y, make_pipeline(pca.PCA(2), pca.KMeans(3)).fit_predict(X)) > 0.6
    assert GridSearchCV(pca.KMeans(), {"n_clusters": [1, 3]}, cv=FOLDS).fit(X).best_index_ == 1


def results_index_and_are_indexed():
    T, codes = pca.PCA(2).fit_transform(X), IRIS.target.to_numpy()[::2]
    clusters, array = pca.KMeans(3).fit_predict(T), np.asarray(T)
    assert_array_equal(T[codes == 1, 0], array[codes == 1, 0])
    assert_array_equal(X[clusters == 0], X[np.asarray(clusters) == 0])
    assert_array_equal(FRAME[clusters == 0], X[clusters == 0])
    assert_array_equal(X[T[:, 0].argsort()], X[array[:, 0].argsort(kind="stable")])
    assert np.sum(T[:, 0] > T[:, 1]) == np.sum(array[:, 0] > array[:, 1])
    assert np.mean(pca.LDA().fit(X, y).predict(X) == list(y)) > 0.9
    assert type(np.cumsum(T[0])) is np.ndarray


def scores_are_data_to_scikit_learn():
    T, labels = pca.PCA(2).fit_transform(X), linalg.Labels(y.tolist())
    ours, theirs = (train_test_split(a, y, random_state=0)[0] for a in (T, np.asarray(T)))
    assert_array_equal(ours, theirs)
    assert cross_val_score(pca.LDA(), T, labels, error_score="raise").mean() > 0.8
    search = GridSearchCV(LogisticRegression(), {"fit_intercept": [True, False]})
    assert search.fit(T, labels).best_score_ > 0.8


def metadata_routing_and_boundaries():
    with config_context(enable_metadata_routing=True):
        assert make_pipeline(pca.PCA(2), pca.LDA()).fit(X, y).score(X, y) > 0.9
    T = pca.PCA(2).fit_transform(X)
    DecisionBoundaryDisplay.from_estimator(pca.LDA().fit(T, y == "setosa"), T)
    DecisionBoundaryDisplay.from_estimator(pca.LDA().fit(T, y), T, response_method="predict")


def the_divisors_are_as_the_manual_says():
    n, theirs = len(X), decomposition.PCA()
    assert_allclose(pca.PCA(ddof=1).fit(X).explained_variance_, theirs.fit(X).explained_variance_)
    theirs.fit(StandardScaler().fit_transform(X))
    ours = pca.PCA(standardize=True, ddof=1).fit(X)
    assert_allclose(ours.explained_variance_ * n / (n - 1), theirs.explained_variance_)
    ours = pca.PCA(ddof=1).fit(pca.standardize(X))
    assert_allclose(ours.explained_variance_, theirs.explained_variance_)


def linalg_and_the_recipe():
    C = np.cov(X.T, ddof=0)
    assert_allclose(pca.covariance(FRAME), C)
    values, vectors = map(np.asarray, linalg.eigen(pd.DataFrame(C)))
    assert_allclose(vectors * values @ vectors.T, C)
    U, S, Vt = map(np.asarray, linalg.svd(X))
    assert_allclose(U * S @ Vt, X)
    assert_allclose(np.asarray(pca.read_table(ROOT / "demos/data/iris.csv"))[::2], X)


def passes(title, check, *arguments):
    try:
        with warnings.catch_warnings(action="error"):
            check(*arguments)
    except Exception:
        print(f"FAILED  {title}{check.__name__}\n{traceback.format_exc(limit=-3)}")
        return False
    print(f"ok      {title}{check.__name__}")
    return True


def main():
    for_each_model = (
        arrays_and_frames_go_in,
        columns_are_matched_by_name,
        asarray_takes_every_result,
        clone_and_pickle,
        last_in_a_pipeline,
        in_a_column_transformer,
        grid_search_and_cross_validation,
        set_output_gives_frames,
        set_output_in_pipelines,
    )
    once = (
        frames_do_not_disturb_the_library,
        the_likelihood_is_scikit_learns,
        the_table_of_options_is_true,
        gaps_in_every_spelling,
        likelihood_chooses_k,
        lda_is_a_classifier,
        kmeans_is_a_clusterer,
        results_index_and_are_indexed,
        scores_are_data_to_scikit_learn,
        metadata_routing_and_boundaries,
        the_divisors_are_as_the_manual_says,
        linalg_and_the_recipe,
    )
    outcomes = [
        passes(f"{type(case[0]).__name__}: ", check, *case)
        for case in MODELS
        for check in for_each_model
    ]
    outcomes += [passes("", check) for check in once]
    print(f"{sum(outcomes)} of {len(outcomes)} checks passed")
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
