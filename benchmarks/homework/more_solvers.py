"""More homework in numpy, by other methods and with other slips."""

import numpy as np


def shifted_qr(A):
    """Rayleigh's shift, with no test for stalling. It never ends on a zero diagonal."""
    A, values = A.astype(float), []
    while len(A) > 1:
        while abs(A[-1, :-1]).max() > 1e-12:
            shift = A[-1, -1] * np.eye(len(A))
            Q, R = np.linalg.qr(A - shift)
            A = R @ Q + shift
        values.append(A[-1, -1])
        A = A[:-1, :-1]
    return [*values, A[0, 0]]


def subspace_iteration(A):
    """It is right, but it returns `np.matrix` objects, and the values on a diagonal."""
    A = np.asmatrix(A)
    Q = np.asmatrix(np.random.default_rng(3).normal(size=A.shape))
    for _ in range(2000):
        Q, _ = np.linalg.qr(A * Q)
    return np.diag(np.diag(Q.T * A * Q)), Q


def deflation_without_the_value(A):
    """It subtracts vvᵀ, where λvvᵀ belongs."""
    A, pairs = A.copy(), []
    for _ in range(min(2, A.shape[0])):
        v = np.arange(1.0, len(A) + 1)
        for _ in range(500):
            v = A.dot(v) / np.linalg.norm(A.dot(v))
        pairs.append((v.dot(A).dot(v), v))
        A -= np.outer(v, v)
    return [value for value, _ in pairs], np.array([v for _, v in pairs]).T


def scaled_to_largest_entry(A):
    """Each eigenvector is scaled so that its largest entry is 1, as in work by hand."""
    values, V = np.linalg.eigh(A)
    return values, V / abs(V).max(axis=0)


def one_sided_jacobi(A):
    """It is right for tall matrices of full rank."""
    U, n = A.copy(), A.shape[1]
    V = np.eye(n)
    for _ in range(15):
        for i in range(n):
            for j in range(i + 1, n):
                a, b, c = U[:, i] @ U[:, i], U[:, j] @ U[:, j], U[:, i] @ U[:, j]
                t = 0.5 * np.arctan2(2 * c, a - b)
                J = np.array([[np.cos(t), -np.sin(t)], [np.sin(t), np.cos(t)]])
                U[:, [i, j]], V[:, [i, j]] = U[:, [i, j]] @ J, V[:, [i, j]] @ J
    S = np.linalg.norm(U, axis=0)
    return U / S, S, V.T


def nipals(X, k):
    """It is right. It changes X in place."""
    X -= X.mean(0)
    scores, components = [], []
    for _ in range(k):
        t = X[:, X.var(0).argmax()]
        for _ in range(300):
            p = X.T @ t
            p /= np.sqrt(p @ p)
            t = X @ p
        X = X - np.outer(t, p)
        scores.append(t)
        components.append(p)
    return [t.var(ddof=1) for t in scores], components, np.stack(scores, axis=1)


def covariance_of_rows(X, k):
    """It leaves out `rowvar=False`."""
    X = np.array(X)
    values, V = np.linalg.eigh(np.cov(X))
    top = np.argsort(-values)[:k]
    return values[top], V[:, top].T, V[:, top] * np.sqrt(abs(values[top]))


def percentages(X, k):
    """It returns the percentage of the variance that each component explains."""
    Z = X - X.mean(axis=0)
    _, S, Vt = np.linalg.svd(Z)
    return (100 * S**2 / sum(S**2))[:k], Vt[:k], Z @ Vt[:k].T


def scores_first(X, k):
    """It is right, but it returns its three results in another order."""
    Z = X - X.mean(axis=0)
    _, S, Vt = np.linalg.svd(Z)
    return Z @ Vt[:k].T, Vt[:k], S[:k] ** 2 / len(X)


class CentresInPlace:
    """`transform` forgets the means, which `fit` has subtracted from the caller's own array."""

    def __init__(self, k):
        self.k = k

    def fit(self, X):
        X -= X.mean(axis=0)
        _, S, Vt = np.linalg.svd(X, full_matrices=False)
        self.explained_variance_, self.components_ = S[: self.k] ** 2 / (len(X) - 1), Vt[: self.k]
        return self

    def transform(self, X):
        return X @ self.components_.T
