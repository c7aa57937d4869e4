import pickle
from fractions import Fraction
from itertools import compress, pairwise
from math import inf, log, nan, pi, prod, sqrt
from operator import mul
from random import Random

import pytest
from support import close, load, random_matrix

from linalg import ConvergenceError, InputError, Matrix, Vector, eigenvalues, solve, steps
from pca import (
    PCA,
    BayesianPCA,
    NotFittedError,
    ProbabilisticPCA,
    covariance,
    fill_gaps,
    mean,
    sample_normal,
    standardize,
)
from pca.algorithms.probabilistic_pca import (
    Parameters,
    infer_z,
    marginal_model,
    posterior_covariance_root,
)
from pca.related.probabilistic import missing_patterns
from pca.related.probabilistic.posterior import without_columns

S = [[2, 1], [-2, -1], [1, 2], [-1, -2]]


def planted(n, d, k, noise=0.3, seed=0):
    signal = Matrix(random_matrix(n, k, seed)) @ random_matrix(k, d, seed + 100)
    return signal + noise * Matrix(random_matrix(n, d, seed + 200))


def hidden(X, share=0.15, seed=0):
    random = Random(seed)
    return [[None if random.random() < share else x for x in row] for row in X]


def dense_covariance(W, noise_variance):
    return W @ W.T + noise_variance * Matrix.identity(len(W))


def dense_log_density(row, mu, C):
    """The normal density of the observed entries, straight from its d × d formula."""
    seen = [j for j, x in enumerate(row) if x is not None]
    r = Vector([row[j] - mu[j] for j in seen])
    determinant = prod(eigenvalues(C[seen][:, seen]))
    return -(len(seen) * log(2 * pi) + log(determinant) + r @ solve(C[seen][:, seen], r)) / 2


def rises(values):
    return all(a <= b for a, b in pairwise(values))


@pytest.fixture(scope="module")
def gappy():
    X = hidden(planted(40, 5, 2))
    return X, ProbabilisticPCA(2).fit(X)


def test_everything_by_hand():
    """W = (√2, √2) and σ² = 1/2, so C = [[2.5, 2], [2, 2.5]], whose determinant is 2.25."""
    model = ProbabilisticPCA(1).fit(S)
    assert (model.solver_, model.n_components_) == ("closed-form", 1)
    close(model.explained_variance_, [4.5])
    close(model.components_, [[sqrt(0.5), sqrt(0.5)]])
    close(model.score(S), -log(2 * pi) - log(2.25) / 2 - 1)
    close(model.log_likelihoods_, [model.score(S)])
    rows = [[2, 1], [5, None], [nan, None]]
    close(model.score_samples(rows)[1:], [-log(2 * pi * 2.5) / 2 - 5, 0])
    close(model.impute(rows), [[2, 1], [5, 4], [0, 0]])
    means, covariances = model.posterior(rows)
    close(means, [[3 * sqrt(2) / 4.5], [5 * sqrt(2) / 2.5], [0]])
    close(covariances, [[[0.5 / 4.5]], [[0.5 / 2.5]], [[1]]])
    assert model.transform(rows) == means
    close(model.inverse_transform([[sqrt(2)]]), [[2, 2]])


def test_scores_posteriors_and_fills_match_the_dense_formulas(gappy):
    X, model = gappy
    W, mu = model.weights_, model.mean_
    C = dense_covariance(W, model.noise_variance_)
    close(model.score_samples(X), [dense_log_density(row, mu, C) for row in X], 1e-10)
    for row, filled, z, covariance_of_z in zip(X, model.impute(X), *model.posterior(X)):
        seen = [j for j, x in enumerate(row) if x is not None]
        pull = solve(C[seen][:, seen], [row[j] - mu[j] for j in seen])
        close(filled, mu + C[:, seen] @ pull, 1e-10)
        close(z, W[seen].T @ pull, 1e-10)
        close(
            covariance_of_z,
            Matrix.identity(2) - W[seen].T @ solve(C[seen][:, seen], W[seen]),
            1e-10,
        )
        assert [filled[j] for j in seen] == [row[j] for j in seen]


@pytest.mark.parametrize("spread", [1, 1e6])
@pytest.mark.parametrize("noise", [0.5, 1e-7])
@pytest.mark.parametrize("seen", [b"\0\1\1\1\1", b"\1\0\1\0\1", b"\1\1\1\1\0"])
def test_both_ways_to_allow_for_gaps_match_exact_arithmetic(seen, noise, spread):
    units = [spread ** (1 - j / 4) for j in range(5)]
    *weights, row = [[x * unit for x, unit in zip(v, units)] for v in random_matrix(3, 5)]
    u, v, x = ([Fraction(t) for t in compress(w, seen)] for w in (*weights, row))
    # M = WᵀW + σ²I is 2 × 2, z = M⁻¹Wᵀx, and z has covariance σ²M⁻¹.
    a, b, c, p, q = (sum(map(mul, *pair)) for pair in [(u, u), (u, v), (v, v), (u, x), (v, x)])
    variance = Fraction(noise) ** 2
    a, c = a + variance, c + variance
    det = a * c - b * b
    z = [float((c * p - b * q) / det), float((a * q - b * p) / det)]
    log_peak = -(len(x) * log(2 * pi) + log(det * variance ** (len(x) - 2))) / 2
    parameters = Parameters(weights, [0.0] * 5, noise)
    complete = marginal_model(parameters, b"\1" * 5)
    for marginal in marginal_model(parameters, seen), without_columns(complete, seen):
        B = Matrix(posterior_covariance_root(marginal))
        close(infer_z(marginal, row).z, z, 1e-9)
        close(marginal.log_peak, log_peak, 1e-9)
        close(B.T @ B * (det / variance / (a + c)), Matrix([[c, -b], [-b, a]]) / (a + c), 1e-9)


def test_em_ends_where_no_small_change_raises_the_true_likelihood(gappy):
    X, model = gappy

    def likelihood(t, seed):
        W = model.weights_ + t * Matrix(random_matrix(5, 2, seed))
        [[*shift, noise]] = random_matrix(1, 6, seed + 50)
        C = dense_covariance(W, model.noise_variance_ + t * noise / 10)
        return sum(dense_log_density(row, model.mean_ + t * Vector(shift), C) for row in X) / len(X)

    best = likelihood(0, 0)
    close(model.log_likelihoods_[-1], best, 1e-10)
    assert all(likelihood(t, seed) < best for t in (1e-4, -1e-4) for seed in range(3))


def test_two_columns_reach_the_regression_estimates():
    """With gaps in y alone, the most likely fill is the regression line of the complete rows."""
    X = [[0, 1], [1, 0], [2, 4], [3, 3], [7, None], [-2, None]]
    close(ProbabilisticPCA(1).fit(X).impute(X)[4:], [[7, 7.5], [-2, -1.5]], 1e-4)


@pytest.mark.parametrize("k", [1, 2, 3, 5, 6])
def test_raw_airquality_converges_quickly_and_never_falls(k):
    X = load("airquality")
    model = ProbabilisticPCA(k, max_iter=100).fit(X)
    assert model.solver_ == "em" and model.n_iter_ > 1 and rises(model.log_likelihoods_)
    close(model.log_likelihoods_[-1], model.score(X), 1e-10)


@pytest.mark.parametrize("seed", range(3))
def test_em_reaches_the_closed_form_with_columns_a_million_apart(seed):
    X = Matrix(random_matrix(30, 5, seed)) @ Matrix.diagonal([1e6, 1e3, 1, 0.1, 0.01])
    exact = ProbabilisticPCA(4).fit(X)
    model = ProbabilisticPCA(4, solver="em", random_state=seed).fit(X)
    close(model.explained_variance_, exact.explained_variance_, 1e-5, relative=True)
    close(model.noise_variance_, exact.noise_variance_, 1e-5, relative=True)


@pytest.mark.parametrize(("factor", "offset"), [(1e100, 0), (1e-100, 0), (1e-200, 0), (1, 1e9)])
def test_scale_and_offset_change_nothing(gappy, factor, offset):
    X, model = gappy
    moved = [[x and x * factor + offset for x in row] for row in X]
    other = ProbabilisticPCA(2).fit(moved)
    close(other.weights_ / factor, model.weights_, 1e-4)
    close((other.impute(moved) - [offset] * 5) / factor, model.impute(X), 1e-4)
    close(other.log_likelihoods_[-1], other.score(moved), 1e-9)


def test_empty_rows_change_nothing_and_a_constant_column_stays_constant(gappy):
    X, model = gappy
    assert ProbabilisticPCA(2).fit([*X, [None] * 5]).weights_ == model.weights_
    wider = [[*row, None if i % 5 == 0 else 0.1] for i, row in enumerate(X)]
    assert set(ProbabilisticPCA(2).fit(wider).impute(wider)[:, 5]) == {0.1}
    assert fill_gaps(wider, 2) == tuple((*row, 0.1) for row in fill_gaps(X, 2))


def test_standardize_allows_for_units(gappy):
    X, _ = gappy
    grams = [[row[0] and 1000 * row[0], *row[1:]] for row in X]
    a, b = (ProbabilisticPCA(2, standardize=True).fit(data) for data in (X, grams))
    close(b.impute(grams) @ Matrix.diagonal([1e-3, 1, 1, 1, 1]), a.impute(X), 1e-5)
    close(b.score([[1000, 0, 0, 0, 0]]), a.score([[1, 0, 0, 0, 0]]) - log(1000), 1e-5)


def test_wide_data_counts_its_zero_variances_as_noise():
    X = [[3, 0, 0, 0, 0], [-3, 0, 0, 0, 0], [0, 2, 0, 0, 0], [0, -2, 0, 0, 0]]
    close(ProbabilisticPCA(1).fit(X).noise_variance_, 2 / 4)


def test_many_rows_of_one_pattern_are_condensed_a_block_at_a_time(monkeypatch):
    monkeypatch.setattr(missing_patterns, "BLOCK", 7)
    X = random_matrix(30, 3)
    [group] = missing_patterns.condensed_groups(X)
    assert (group.repeats, len(group.rows)) == (7.5, 4)
    close(mean(group.rows), mean(X))
    close(covariance(group.rows), covariance(X))


def test_samples_have_the_models_mean_and_covariance():
    model = ProbabilisticPCA(1).fit(Matrix(S) + [10, 20])
    rows = model.sample(4000)
    close(mean(rows), [10, 20], 0.1)
    close(covariance(rows), [[2.5, 2], [2, 2.5]], 0.15)
    assert model.sample(2) == rows[:2] != model.sample(2, random_state=1)


@pytest.mark.parametrize("model", [ProbabilisticPCA, BayesianPCA])
def test_standardize_takes_only_a_truth_value(model):
    with pytest.raises(InputError, match="standardize must be True or False, but is 'no'"):
        model(standardize="no").fit([[1, 2], [2, 5], [3, 5]])


def test_em_can_be_watched(gappy):
    X, model = gappy
    run = steps(ProbabilisticPCA(2).fit, X)
    seen = [step for step in run if step.chapter == "solver"]
    assert run.result.weights_ == model.weights_ and len(seen) == len(model.log_likelihoods_)
    assert {step.kind for step in seen} == {"em", "extrapolation"}
    close([s.residual for s in seen[1:]], [b - a for a, b in pairwise(model.log_likelihoods_)])
    W = seen[-1].matrix
    close(W @ W.T, model.weights_ @ model.weights_.T)
    assert f"σ is {sqrt(model.noise_variance_):.6g}." in str(seen[-1])


def test_running_out_of_steps_is_an_error_that_holds_the_partial_model(gappy):
    X, finished = gappy
    model = ProbabilisticPCA(2, max_iter=2)
    with pytest.raises(ConvergenceError, match="2 steps") as caught:
        model.fit(X)
    close(caught.value.partial.score(X), finished.log_likelihoods_[1])
    with pytest.raises(NotFittedError):
        model.impute(X)


@pytest.mark.parametrize(("d", "k", "share"), [(8, 3, 0), (14, 9, 0), (6, 2, 0.1)])
def test_held_out_likelihood_finds_a_planted_dimension(d, k, share):
    model = ProbabilisticPCA().fit(hidden(planted(120, d, k), share))
    scores = model.held_out_scores_
    assert model.n_components_ == k and scores[k] > scores[k - 1] + 0.1 > -inf


@pytest.mark.parametrize(
    ("n", "d", "k", "noise", "share"),
    [(300, 10, 3, 0.5, 0), (200, 8, 6, 0.2, 0), (20, 60, 2, 0.3, 0), (60, 6, 2, 0.3, 0.1)]
    + [(30, 6, 2, 0, 0), (30, 6, 2, 0, 0.1)],
)
def test_bayesian_pca_recovers_a_planted_dimension(n, d, k, noise, share):
    model = BayesianPCA().fit(hidden(planted(n, d, k, noise), share))
    assert model.n_components_ == k and model.weights_.shape == (d, k)
    close(sqrt(model.noise_variance_), noise, noise / 5 + 1e-6)


def test_bayesian_pca_ends_at_bishops_fixed_point():
    """With c = ‖w‖² + σ², setting the derivative to zero gives n‖w‖²(λ − c) = dc²."""
    X = planted(100, 6, 2)
    model = BayesianPCA().fit(X)
    for variance, c in zip(eigenvalues(covariance(X)), model.explained_variance_):
        close(100 * (c - model.noise_variance_) * (variance - c), 6 * c * c, 1e-4, relative=True)
    assert BayesianPCA(1).fit(X).n_components_ == 1


def test_bayesian_pca_keeps_nothing_of_pure_noise():
    X = random_matrix(200, 4)
    model = pickle.loads(pickle.dumps(BayesianPCA().fit(X)))
    assert model.n_components_ == 0 and model.transform(X).shape == (200, 0)
    close(model.noise_variance_, sum(eigenvalues(covariance(X))) / 4, 1e-6)
    close(model.impute([[None] * 4]), [mean(X)])
    close(model.inverse_transform([[]]), [mean(X)])
    assert model.sample(3).shape == (3, 4) and model.posterior(X[:1]).covariances[0].shape == (0, 0)


def test_filling_wine_beats_column_means_by_a_fifth():
    wine, ratios = standardize(load("wine")), []
    for seed in range(5):
        X = hidden(wine, seed=seed)
        filled = ProbabilisticPCA(5, tol=1e-2).fit(X).impute(X)
        ours = means = 0.0
        for given, true, guessed in zip(zip(*X), wine.T, filled.T):
            known = [x for x in given if x is not None]
            for x, t, guess in zip(given, true, guessed):
                ours += (guess - t) ** 2
                means += (sum(known) / len(known) - t) ** 2 * (x is None)
        ratios.append(sqrt(ours / means))
    assert sum(ratios) / 5 <= 0.8


DERIVED = {
    "constant": lambda x: [*x, 0.1],
    "constant but for rounding": lambda x: [*x, 0.3 if x[0] > 0 else 0.1 + 0.2],
    "copy": lambda x: [*x, x[7]],
    "scaled copy": lambda x: [*x, 1000 * x[5] + 3],
    "scaled copy first": lambda x: [x[5] / 1000, *x],
    "rounded copy": lambda x: [*x, round(1.8 * x[0] + 32, 2)],
    "several": lambda x: [*x, 1, x[1], -x[2]],
    "all twice": lambda x: [*x, *x],
}


@pytest.mark.parametrize("model", [ProbabilisticPCA, BayesianPCA])
@pytest.mark.parametrize("kind", DERIVED)
def test_a_redundant_column_does_not_mislead_about_k(model, kind):
    X = sample_normal([0] * 8, Matrix.diagonal([9, 6, 4, 1, 1, 1, 1, 1]), 300)
    assert model().fit([DERIVED[kind](x) for x in X]).n_components_ == 3


@pytest.mark.parametrize("model", [ProbabilisticPCA, BayesianPCA])
@pytest.mark.parametrize(("n", "d", "share"), [(80, 8, 0.1), (60, 14, 0.2)])
def test_nor_with_gaps_and_standardised_even_if_few_rows_are_complete(model, n, d, share):
    signs = [[1, 1] * (d // 2), [1, -1] * (d // 2)]  # so that standardising keeps the noise equal
    X = Matrix(random_matrix(n, 2)) @ signs + 0.4 * Matrix(random_matrix(n, d, 1))
    wider = hidden([[*x, 7, 3 * x[0]] for x in X], share, seed=1)
    fitted = model(standardize=True, tol=1e-4).fit
    assert fitted(wider).n_components_ == fitted([x[:d] for x in wider]).n_components_ == 2


@pytest.mark.parametrize("model", [ProbabilisticPCA, BayesianPCA])
@pytest.mark.parametrize(("n", "d", "rank"), [(40, 20, 8), (100, 6, 5), (30, 10, 4), (12, 40, 3)])
@pytest.mark.parametrize("seed", range(3))
def test_data_in_a_subspace_gets_its_rank(model, n, d, rank, seed):
    X = planted(n, d, rank, 0, seed)
    assert model().fit([[*x, 1, x[0]] for x in X]).n_components_ == rank


@pytest.mark.parametrize("model", [ProbabilisticPCA(), BayesianPCA(), PCA("mle")])
def test_so_does_data_that_lacks_only_one_direction(model):
    tables = [planted(30, 6, 5, 0, seed) for seed in range(20)]
    assert [model.fit(X).n_components_ for X in tables] == [5] * 20
    assert model.fit([[a, b, a + b] for a, b in random_matrix(30, 2)]).n_components_ == 2


@pytest.mark.parametrize("seed", range(4))
def test_bayesian_pca_of_complete_rows_is_where_em_ends(seed):
    X = planted(60, 7, 3, 0.8, seed)
    direct = BayesianPCA().fit(X)
    by_em = BayesianPCA().fit([*X, [direct.mean_[0], *[None] * 6]])  # a row that says very little
    close(direct.explained_variance_, by_em.explained_variance_, 0.02, relative=True)
    close(direct.noise_variance_, by_em.noise_variance_, 0.02, relative=True)


@pytest.mark.parametrize(
    ("model", "X", "message"),
    [
        (ProbabilisticPCA(3), S, "from 1 to 2"),
        (ProbabilisticPCA("mle"), S, "'held-out'"),
        (ProbabilisticPCA(1, solver="svd"), S, "solver must be"),
        (ProbabilisticPCA(1, solver="closed-form"), [*S, [1, None]], "has missing values"),
        (ProbabilisticPCA(1), [[1, 2], [1, None]], "no variance"),
        (ProbabilisticPCA(1), [[1, inf], [2, None]], "finite"),
        (ProbabilisticPCA(1), 1e200 * Matrix(S), "too large"),
        (BayesianPCA(0), S, "max_components"),
    ],
)
def test_bad_input(model, X, message):
    with pytest.raises(InputError, match=message):
        model.fit(X)


def test_the_model_s_expected_value_may_be_negative_though_the_data_is_not():
    model = ProbabilisticPCA(1).fit([[3, 1], [4, 2], [5, 3]])  # The second column is x − 2.
    assert model.impute([[0, None]])[0, 1] == pytest.approx(-2)
