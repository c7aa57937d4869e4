"""The formulas of the theory pages, as the pages write them, and the code that they name."""

import ast
import re
from itertools import combinations, permutations
from math import dist, exp, log, pi, sqrt
from statistics import fmean, geometric_mean

import pytest
from support import ROOT, close, random_matrix, with_singular_values

from linalg import Matrix, det, eigen, inv, low_rank, norm
from linalg.algorithms.subspace_iteration import estimates
from pca import LDA, PCA, ProbabilisticPCA, center, correlation, covariance, mean, std
from pca.algorithms.probabilistic_em import Group, em
from pca.algorithms.probabilistic_pca import Parameters
from pca.algorithms.tsne import kl_and_gradient
from pca.algorithms.tsne_lists import as_vector

n, d, k = 12, 5, 2
X = Matrix(random_matrix(n, d)) * [1.6, 1.4, 1.2, 1, 0.5] + 3
Z, SIGMA = center(X), covariance(X)


def same(A, B, tol=1e-10):
    assert norm(A - B) <= tol


def outer(u, v):
    return Matrix([u]).T @ Matrix([v])


def identity(size):
    return Matrix.diagonal([1] * size)


def trace(A):
    return sum(A[i, i] for i in range(len(A)))


def name_of(node):
    """The name of a function, of a class, or of an attribute that is being set."""
    if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
        return node.attr
    return node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else None


def slope(f, h=1e-6):
    return (f(h) - f(-h)) / (2 * h)


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/theory*.md")), ids=lambda page: page.name)
def test_each_name_is_defined_in_the_file_that_it_links_to(page):
    links = re.findall(r"\[`([\w.]+)[^`]*`\]\(([^)]+\.py)\)", page.read_text(encoding="utf-8"))
    assert links
    for name, path in links:
        node = ast.parse((page.parent / path).read_text(encoding="utf-8"))
        for part in name.split("."):
            defined = {name_of(child): child for child in ast.walk(node)}
            assert part in defined, f"{path} does not define {name}"
            node = defined[part]


def test_centring_and_standardising():
    m = mean(X)
    same(X.T @ X / n, SIGMA + outer(m, m))
    P, a = identity(d) - outer([0.6, 0.8, 0, 0, 0], [0.6, 0.8, 0, 0, 0]), [1, 2, 3, 4, 5]
    close(norm((X - a) @ P) ** 2 / n, norm(Z @ P) ** 2 / n + norm(P @ (m - a)) ** 2, 1e-10)
    D = Matrix.diagonal(std(X))
    same(correlation(X), inv(D) @ SIGMA @ inv(D))


def test_two_classes():
    delta = mean([[1, -2, 0, 3, 1]])
    both = [*(Z + delta), *(Z - delta)]
    same(covariance(both), SIGMA + outer(delta, delta))
    scores = LDA().fit(both, [0] * n + [1] * n).transform(both)[:, 0]
    close(abs(correlation(list(zip(scores, Matrix(both) @ inv(SIGMA) @ delta)))[0, 1]), 1)


def test_eckart_young():
    A = Matrix(with_singular_values([20, 13, 12, 4, 3], n, d))
    best = low_rank(A, k)
    close([norm(A - best, 2), norm(A - best)], [12, 13])
    for seed in range(20):
        B = best @ (identity(d) + 0.02 * Matrix(random_matrix(d, d, seed)))
        assert norm(A - B, 2) >= 12 and norm(A - B) >= 13
    dropped, error = eigen(SIGMA).values[k:], Z - low_rank(Z, k)
    close([norm(error) ** 2 / n, norm(error, 2) ** 2 / n], [dropped.sum(), dropped[0]])


def test_the_dual_route():
    wide = center(X.T)
    values, U = eigen(wide @ wide.T / d)
    model, length = PCA(1).fit(wide), sqrt(d * values[0])
    close(model.explained_variance_[0], values[0])
    same(abs(model.components_[0]), abs(wide.T @ U[:, 0] / length))
    same(abs(model.transform(wide)[:, 0]), abs(length * U[:, 0]))


def test_the_rate_of_the_randomized_svd():
    s = [4, 3, 2, 1, 0.1, 0.05]
    A = with_singular_values(s, 8, 6)
    before, after = (s[1] - estimates(A, 3, passes)[1] for passes in (4, 5))
    close(after / before, (s[3] / s[1]) ** 4, 0.05, relative=True)


def model_covariance(W, variance):
    return W @ W.T + variance * identity(d)


def log_likelihood(W, variance):
    C = model_covariance(W, variance)
    return -n / 2 * (d * log(2 * pi) + log(det(C)) + trace(inv(C) @ SIGMA))


def test_the_gradient_of_the_log_likelihood():
    W, change = Matrix(random_matrix(d, k, 2)), Matrix(random_matrix(d, k, 3))
    inverse = inv(model_covariance(W, 0.7))
    gradient = n * inverse @ (SIGMA @ inverse @ W - W)
    close(slope(lambda h: log_likelihood(W + h * change, 0.7)), trace(gradient.T @ change), 1e-5)


def test_the_closed_form_keeps_the_largest_eigenvalues():
    values, V = eigen(SIGMA)
    constant = -n / 2 * (d * log(2 * pi) + log(det(SIGMA)) + d)
    likelihoods = {}
    for kept in combinations(range(d), k):
        dropped = [values[i] for i in range(d) if i not in kept]
        a, g = fmean(dropped), geometric_mean(dropped)
        if values[kept[-1]] >= a:
            W = Matrix(sqrt(values[i] - a) * V[:, i] for i in kept).T
            likelihoods[kept] = log_likelihood(W, a)
            close(likelihoods[kept], constant - n / 2 * (d - k) * log(a / g), 1e-9)
    assert len(likelihoods) > 1 and max(likelihoods, key=likelihoods.get) == (0, 1)
    close(n * ProbabilisticPCA(k).fit(X).score(X), likelihoods[0, 1], 1e-9)


def test_the_posterior():
    model, plain = ProbabilisticPCA(k).fit(X), PCA(k).fit(X)
    W, variance = model.weights_, model.noise_variance_
    M = W.T @ W + variance * identity(k)
    same(M, Matrix.diagonal(plain.explained_variance_))
    means, covariances = model.posterior(X)
    same(means, Z @ W @ inv(M))
    same(covariances[0], variance * inv(M))
    shrunk = plain.transform(X) * (1 - variance / plain.explained_variance_)
    same(means @ W.T, shrunk @ plain.components_)


def test_the_steps_of_em_raise_the_likelihood_to_that_of_the_closed_form():
    W, variance = Matrix(random_matrix(d, k, 2)), 1.0
    start = Parameters(W.T.tolist(), [0.0] * d, 1.0)
    by_code = next(em([Group([True] * d, Z.tolist())], start))
    climb = []
    for step in range(200):
        climb.append(log_likelihood(W, variance))
        inverse = inv(W.T @ W + variance * identity(k))
        means, spread = Z @ W @ inverse, variance * inverse
        W = Z.T @ means @ inv(n * spread + means.T @ means)
        variance = (norm(Z - means @ W.T) ** 2 + n * trace(W.T @ W @ spread)) / (n * d)
        if step == 0:
            same(W.T, Matrix(by_code.weights))
    assert all(after > before - 1e-9 for before, after in zip(climb, climb[1:]))
    close(climb[-1], n * ProbabilisticPCA(k).fit(X).score(X), 1e-6)


def test_the_entropy_falls_as_beta_grows():
    squares = [1, 2.5, 4, 9]

    def probabilities(beta):
        weights = [exp(-beta * s) for s in squares]
        return [weight / sum(weights) for weight in weights]

    first, second = (sum(p * s**i for p, s in zip(probabilities(0.6), squares)) for i in (1, 2))
    measured = slope(lambda h: -sum(p * log(p) for p in probabilities(0.6 + h)))
    close(measured, -0.6 * (second - first**2), 1e-8)


def test_the_gradient_of_tsne():
    pairs = list(permutations(range(n), 2))
    P = Matrix([dist(a, b) for b in X] for a in X)  # Any symmetric P with a zero diagonal will do.
    P = P / P.sum()

    def divergence(Y):
        w = {(i, j): 1 / (1 + dist(Y[i], Y[j]) ** 2) for i, j in pairs}
        total = sum(w.values())
        return sum(P[pair] * log(P[pair] / (w[pair] / total)) for pair in pairs)

    Y, change = Matrix(random_matrix(n, 2, 4)), Matrix(random_matrix(n, 2, 5))
    kl, gradient = kl_and_gradient(P.tolist(), as_vector(Y.tolist()), 1)
    close(kl, divergence(Y))
    along = sum(g * c for g, c in zip(gradient, as_vector(change.tolist())))
    close(along, slope(lambda h: divergence(Y + h * change)), 1e-8)
