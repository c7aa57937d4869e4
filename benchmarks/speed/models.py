"""The recipe and every model, beside numpy, pandas and scikit-learn."""

import warnings

import numpy as np
import pandas
from inputs import dataset, same
from measuring import DATA, holds, side_by_side
from sklearn import cluster, decomposition, discriminant_analysis, impute, manifold, preprocessing

import pca

warnings.simplefilter("ignore")  # the peers complain of digits' constant columns


def recipe(name):
    X, _ = dataset(name)
    rows, d, path = X.tolist(), X.shape[1], DATA / f"{name}.csv"
    v, mean, C = np.ones(d) / d**0.5, X.mean(axis=0), np.cov(X.T, bias=True)
    random = np.random.default_rng(0)

    def near_the_mean(points, _):
        same(np.mean(points, axis=0), mean, 0.1)

    return [
        (
            "`read_table`",
            lambda: pca.read_table(path).values,
            lambda: pandas.read_csv(path).drop(columns="label"),
            same,
        ),
        ("`mean`", lambda: pca.mean(rows), lambda: X.mean(axis=0), same),
        ("`center`", lambda: pca.center(rows), lambda: X - X.mean(axis=0), same),
        ("`standardize`", lambda: pca.standardize(rows), lambda: preprocessing.scale(X), same),
        ("`covariance`", lambda: pca.covariance(rows), lambda: np.cov(X.T, bias=True), same),
        (
            "`correlation`",
            lambda: pca.correlation(rows),
            lambda: np.nan_to_num(np.corrcoef(X.T)),
            same,
        ),
        ("`variance_along`", lambda: pca.variance_along(rows, v), lambda: np.var(X @ v), same),
        (
            "`project`",
            lambda: pca.project(rows, v),
            lambda: np.outer((X - mean) @ v, v) + mean,
            same,
        ),
        (
            "`sample_normal`",
            lambda: pca.sample_normal(mean, C, len(X)),
            lambda: random.multivariate_normal(mean, C, len(X)),
            near_the_mean,
        ),
        (
            "`sample_blobs`",
            lambda: pca.sample_blobs([mean], 1, len(X)).points,
            lambda: random.normal(mean, 1, X.shape),
            near_the_mean,
        ),
    ]


def principal_components(name):
    X, _ = dataset(name)
    rows, C = X.tolist(), np.cov(X.T)
    ours, theirs = pca.PCA(2, ddof=1).fit(rows), decomposition.PCA(2).fit(X)
    our_scores, T = ours.transform(rows), theirs.transform(X)

    def fit(solver, k=2, tol=1e-9, subset=slice(None)):
        # Constant columns mislead scikit-learn's "mle", so it is spared them.
        given = X[:, X.std(axis=0) > 0] if k == "mle" else X[subset]
        return (
            f'`fit`, "{solver}", k = {k!r}' + (", 150 rows" if subset.stop else ""),
            lambda: pca.PCA(k, solver=solver, ddof=1).fit(rows[subset]).explained_variance_,
            lambda: decomposition.PCA(k).fit(given).explained_variance_,
            lambda a, b: same(a, b, tol),
        )

    def errors():
        return ((X - theirs.inverse_transform(theirs.transform(X))) ** 2).sum(axis=1)

    return [
        *[fit("auto", k) for k in (None, 2, "mle")],
        *[fit(solver) for solver in ("covariance", "jacobi", "power", "lanczos")],
        fit("randomized", tol=1e-3),
        fit("dual", subset=slice(150)),
        (
            "`fit_covariance`",
            lambda: pca.PCA().fit_covariance(C).explained_variance_,
            lambda: np.linalg.eigh(C)[0][::-1],
            same,
        ),
        ("`transform`", lambda: ours.transform(rows), lambda: theirs.transform(X), same),
        (
            "`inverse_transform`",
            lambda: ours.inverse_transform(our_scores),
            lambda: theirs.inverse_transform(T),
            same,
        ),
        ("`reconstruction_error`", lambda: ours.reconstruction_error(rows), errors, same),
        (
            "`hotelling_t2`",
            lambda: ours.hotelling_t2(rows),
            lambda: (theirs.transform(X) ** 2 / theirs.explained_variance_).sum(axis=1),
            same,
        ),
        (
            "`cos2`",
            lambda: ours.cos2(rows),
            lambda: theirs.transform(X) ** 2 / ((X - theirs.mean_) ** 2).sum(axis=1)[:, None],
            same,
        ),
        ("`summary`", lambda: str(ours.summary()), None, holds(lambda text: "PC2" in text)),
        (
            "`check`",
            lambda: pca.check(rows, theirs.components_, theirs.explained_variance_, T),
            None,
            holds(lambda report: report.verdict == "agrees"),
        ),
        (
            "`explain`, 4 columns",
            lambda: str(pca.explain(X[:, -4:].tolist())),
            None,
            holds(lambda text: "PC4" in text),
        ),
    ]


def other_models(name):
    X, y = dataset(name)
    rows, labels, classes = X.tolist(), y.tolist(), len(set(y))
    holed = np.where(np.random.default_rng(0).random(X.shape) < 0.05, np.nan, X)
    latent, peer = pca.ProbabilisticPCA(2).fit(rows), decomposition.PCA(2).fit(X)
    within_one_percent = holds(lambda ours, theirs: ours <= 1.01 * theirs)

    def error(filled):
        return np.linalg.norm(np.asarray(filled) - X)

    return [
        (
            "`ProbabilisticPCA(2).fit`",
            lambda: pca.ProbabilisticPCA(2).fit(rows).noise_variance_,
            lambda: decomposition.PCA(2).fit(X).noise_variance_ * (1 - 1 / len(X)),
            same,
        ),
        (
            "Its `score`",
            lambda: latent.score(rows),
            lambda: peer.score(X),
            lambda a, b: same(a, b, 1e-3),
        ),
        (
            "Its `transform` and `inverse_transform`",
            lambda: latent.inverse_transform(latent.transform(rows)),
            None,
            holds(lambda Y: error(Y) < error(X.mean(axis=0))),
        ),
        ("Its `sample`", lambda: latent.sample(len(X)), None, holds(lambda Y: Y.shape == X.shape)),
        (
            "Fitting and filling 5% gaps, against `KNNImputer`",
            lambda: error(pca.ProbabilisticPCA(3).fit(holed).impute(holed)),
            lambda: error(impute.KNNImputer().fit_transform(holed)),
            holds(lambda ours, _: ours < error(impute.SimpleImputer().fit_transform(holed))),
        ),
        (
            "`KernelPCA(2).fit`",
            lambda: pca.KernelPCA(2, gamma=0.001).fit_transform(rows),
            lambda: decomposition.KernelPCA(2, kernel="rbf", gamma=0.001).fit_transform(X),
            lambda a, b: same(a, b, 1e-7),
        ),
        (
            "`BayesianPCA().fit`",
            lambda: pca.BayesianPCA().fit(rows).n_components_,
            None,
            holds(lambda k: 0 < k < X.shape[1]),
        ),
        (
            "`LDA().fit` and `predict`",
            lambda: np.mean(pca.LDA().fit(rows, labels).predict(rows) != y),
            lambda: np.mean(
                discriminant_analysis.LinearDiscriminantAnalysis().fit(X, y).predict(X) != y
            ),
            within_one_percent,
        ),
        (
            "`NMF(3).fit`",
            lambda: pca.NMF(3).fit(rows).reconstruction_err_,
            lambda: decomposition.NMF(3, random_state=0).fit(X).reconstruction_err_,
            within_one_percent,
        ),
        (
            "`KMeans`, 10 starts",
            lambda: pca.KMeans(classes).fit(rows).inertia_,
            lambda: cluster.KMeans(classes, n_init=10, random_state=0).fit(X).inertia_,
            within_one_percent,
        ),
        (
            "`TSNE().fit`",
            lambda: pca.TSNE().fit_transform(rows),
            lambda: manifold.TSNE(random_state=0).fit_transform(X),
            holds(
                lambda a, b: manifold.trustworthiness(X, a) > manifold.trustworthiness(X, b) - 0.01
            ),
        ),
    ]


def report():
    sizes = {"iris": ["iris"], "digits": ["digits"]}
    side_by_side("The recipe", "numpy or pandas", recipe, sizes)
    side_by_side("PCA", "scikit-learn", principal_components, sizes)
    side_by_side("Other models", "scikit-learn", other_models, sizes)
