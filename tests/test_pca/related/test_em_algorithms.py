"""The code in pca/algorithms against the textbook formulas that its docstrings state."""

from itertools import islice, pairwise
from math import isnan, log, nan

import pytest
from support import close, random_matrix

from linalg import Matrix, Vector, inv, outer
from pca import ProbabilisticPCA, covariance, mean
from pca.algorithms import missing_values_em
from pca.algorithms.matrices import BATCH, SymmetricSum, inverse
from pca.algorithms.probabilistic_em import Group, e_step, em, m_step
from pca.algorithms.probabilistic_pca import Parameters, expected_row, marginal_model
from pca.related.probabilistic.cross_validation import _score_of_guesses
from pca.related.probabilistic.posterior import infer_rows

PATTERNS = [(1, 1, 1, 1), (1, 0, 1, 1), (0, 1, 1, 0), (1, 1, 1, 0)]


def groups_of(seed):
    X = Matrix(random_matrix(24, 2, seed)) @ random_matrix(2, 4, seed + 1)
    X = X + 0.5 * Matrix(random_matrix(24, 4, seed + 2))
    return [Group(p, (X[i::4] * p).tolist()) for i, p in enumerate(PATTERNS)]


def start(seed):
    *weights, mu = random_matrix(3, 4, seed + 3)
    return Parameters(weights, mu, 0.7)


def sums_for(model, groups):
    return e_step(model, groups, [marginal_model(model, group.observed) for group in groups])


@pytest.mark.parametrize("seed", range(3))
def test_a_step_of_em_is_the_one_that_the_formulas_give(seed):
    groups, model = groups_of(seed), start(seed)
    W, variance = Matrix(model.weights).T, model.noise**2
    uu, xu, errors = [Matrix([[0] * 3] * 3)] * 4, [Vector([0] * 3)] * 4, []
    for observed, rows, _ in groups:
        o = [j for j in range(4) if observed[j]]
        M_inverse = inv(W[o].T @ W[o] + variance * Matrix.identity(2))
        S = variance * M_inverse
        for x in rows:
            z = M_inverse @ W[o].T @ Vector([x[j] - model.mean[j] for j in o])
            u = Vector([*z, 1])
            for j in o:
                uu[j] = uu[j] + outer(u, u) + [[*S[0], 0], [*S[1], 0], [0, 0, 0]]
                xu[j] = xu[j] + x[j] * u
                errors.append((x[j] - model.mean[j] - W[j] @ z) ** 2 + W[j] @ S @ W[j])
    new = m_step(sums_for(model, groups))
    close(Matrix([*new.weights, new.mean]).T, [inv(A) @ b for A, b in zip(uu, xu)], 1e-11)
    close(new.noise**2, sum(errors) / len(errors), 1e-11)


@pytest.mark.parametrize("seed", range(3))
def test_plain_em_never_falls_and_ends_where_the_class_does(seed):
    groups = groups_of(seed)
    models = islice(em(groups, start(seed)), 400)
    scores = [sums_for(model, groups).log_likelihood / 24 for model in models]
    assert all(b > a - 1e-12 for a, b in pairwise(scores))
    X = [[x if flag else None for x, flag in zip(row, p)] for p, rows, _ in groups for row in rows]
    close(scores[-1], ProbabilisticPCA(2).fit(X).score(X), 1e-5)


def test_a_repeated_row_counts_as_its_copies():
    groups, model = groups_of(0), start(0)
    repeated = sums_for(model, [groups[0], groups[1]._replace(repeats=3)])
    copied = sums_for(model, [groups[0], *[groups[1]] * 3])
    close(repeated.log_likelihood, copied.log_likelihood)
    for ours, theirs in zip(m_step(repeated), m_step(copied)):
        close(ours, theirs, 1e-11)


@pytest.mark.parametrize("seed", range(3))
def test_the_precision_matrix_gives_the_textbooks_conditional_mean_and_covariance(seed):
    data = random_matrix(12, 4, seed)
    mu, C, m, o = mean(data), covariance(data), [0, 3], [1, 2]
    X = random_matrix(2, 4, seed + 1)
    slopes = C[m][:, o] @ inv(C[o][:, o])
    expected = [mu[m] + slopes @ (Vector(x)[o] - mu[o]) for x in X]
    model = missing_values_em.Normal(mu, inv(C), [])
    total_S = Matrix(missing_values_em.e_step(X, {(0, 1, 1, 0): [0, 1]}, model))
    close(Matrix(X)[:, m], expected, 1e-11)
    close(total_S[m][:, m], 2 * (C[m][:, m] - slopes @ C[o][:, m]), 1e-11)
    close(total_S[o], [[0] * 4] * 2)


@pytest.mark.parametrize("n", [0, 1, 2, 7])
def test_the_sweep_operator_inverts_the_matrix_of_minima(n):
    """The inverse of min(i, j) has −1 beside a diagonal of 2s that ends in a 1."""
    A = [[min(i, j) + 1.0 for j in range(n)] for i in range(n)]
    band = [[{0: 2 - (i == n - 1), 1: -1}.get(abs(i - j), 0) for j in range(n)] for i in range(n)]
    close(inverse(A), band)


@pytest.mark.parametrize("count", [1, BATCH, 3 * BATCH + 1])
def test_a_running_total_loses_no_term(count):
    terms = SymmetricSum()
    for i in range(count):
        terms.add([[1.0, i], [i, 2.0]])
    triangle = count * (count - 1) / 2
    assert terms.total() == [[count, triangle], [triangle, 2 * count]]


def test_the_score_of_guesses_is_that_of_hiding_each_value_in_turn():
    model, rows, weights = start(0), random_matrix(5, 4), [1, 2, 3, 4]
    rows[0][1] = rows[3][0] = nan
    errors = []
    for row in rows:
        for j in (j for j in range(4) if not isnan(row[j])):
            [found] = infer_rows(model, [[*row[:j], nan, *row[j + 1 :]]])
            errors.append(weights[j] * (row[j] - expected_row(model, found.z)[j]) ** 2)
    expected = -5 * log(sum(errors) / len(errors) / 2.5)
    close(_score_of_guesses(weights, [(model, rows[:2]), (model, rows[2:])]), expected, 1e-10)
