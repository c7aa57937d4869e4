"""The code in pca/algorithms against the textbook formulas that its docstrings state."""

from itertools import islice, pairwise

import pytest
from support import close, random_matrix

from linalg import Matrix, Vector, inv, outer
from pca import ProbabilisticPCA, covariance, mean
from pca.algorithms import missing_values_em
from pca.algorithms.probabilistic_em import Group, e_step, em, m_step
from pca.algorithms.probabilistic_pca import Parameters, marginal_model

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
