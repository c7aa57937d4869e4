"""The course as a student who knows numpy would write it. Most steps fail on plain lists."""

import numpy as np


def center(X):
    return X - X.mean(axis=0)


def covariance(X):
    return np.cov(X, rowvar=False, ddof=0)


def power_iteration(A):
    v = np.random.rand(A.shape[0], 1)
    for _ in range(200):
        v = A @ v / np.linalg.norm(A @ v)
    return v.T @ A @ v, v


def deflate(A, value, vector):
    return A - value * np.outer(vector, vector)


def pca(X, k):
    values, V = jacobi(covariance(X))
    order = np.argsort(values)[::-1][:k]
    return values[order], V[:, order].T, center(X) @ V[:, order]


def reconstruct(scores, components, means):
    return scores @ components + means


def rotation(A, p, q):
    angle = np.arctan2(2 * A[p, q], A[p, p] - A[q, q]) / 2
    J = np.eye(len(A))
    J[np.ix_([p, q], [p, q])] = [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
    return J


def jacobi(A):
    V = np.eye(len(A))
    for p, q in list(zip(*np.triu_indices(len(A), 1))) * 20:
        J = rotation(A, p, q)
        A, V = J.T @ A @ J, V @ J
    return np.diag(A), V


def qr(A):
    Q = A.copy()
    for j in range(A.shape[1]):
        Q[:, j] -= Q[:, :j] @ (Q[:, :j].T @ Q[:, j])
        Q[:, j] /= np.linalg.norm(Q[:, j])
    return Q, Q.T @ A


def qr_algorithm(A):
    V = np.eye(len(A))
    for _ in range(200):
        Q, R = qr(A)
        A, V = R @ Q, V @ Q
    return np.diag(A), V


def bidiagonalize(A):
    """Golub and Kahan's recurrence, which uses no reflections."""
    m, n = A.shape
    U, V = np.zeros((m, n)), np.eye(n)
    for j in range(n):
        u = A @ V[:, j] - U @ (U.T @ A @ V[:, j])
        U[:, j] = u / np.linalg.norm(u)
        if j + 1 < n:
            v = A.T @ U[:, j] - V[:, : j + 1] @ (V[:, : j + 1].T @ A.T @ U[:, j])
            V[:, j + 1] = v / np.linalg.norm(v)
    return U, U.T @ A @ V, V.T


def svd(A):
    values, V = jacobi(A.T @ A)
    order = np.argsort(-values)
    S, V = np.sqrt(values[order]), V[:, order]
    return A @ V / S, S, V.T


def probabilistic_pca(X, k):
    """EM, from a random start."""
    C, d = covariance(X), X.shape[1]
    W, noise = np.random.randn(d, k), 1.0
    for _ in range(2000):
        inverse = np.linalg.inv(W.T @ W + noise * np.eye(k))
        new = C @ W @ np.linalg.inv(noise * np.eye(k) + inverse @ W.T @ C @ W)
        W, noise = new, np.trace(C - C @ W @ inverse @ new.T) / d
    return W, noise


def affinities(X, perplexity):
    squares = ((X[:, None] - X) ** 2).sum(axis=2) + np.diag([np.inf] * len(X))
    squares -= squares.min(axis=1, keepdims=True)
    beta = np.ones((len(X), 1))
    for step in 8 / 2 ** np.arange(30):
        p = np.exp(-beta * squares)
        p /= p.sum(axis=1, keepdims=True)
        entropy = -(p * np.log(p + 1e-300)).sum(axis=1, keepdims=True)
        beta *= np.exp(step * np.sign(entropy - np.log(perplexity)))
    return (p + p.T) / (2 * len(X))


def tsne_gradient(P, Y):
    differences = Y[:, None] - Y
    w = 1 / (1 + (differences**2).sum(axis=2)) - np.eye(len(Y))
    return 4 * np.einsum("ij,ijk->ik", (P - w / w.sum()) * w, differences)


def tsne(X, perplexity):
    P, Y, move = affinities(X, perplexity), np.random.randn(len(X), 2) / 100, 0
    for step in range(1000):
        early = step < 100
        move = (0.5 if early else 0.8) * move - 100 * tsne_gradient(4 * P if early else P, Y)
        Y = Y + move
    return Y
