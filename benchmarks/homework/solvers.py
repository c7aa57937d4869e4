"""Solvers and PCAs in numpy, as homework is written. A `slip` plants one usual mistake."""

import numpy as np


def jacobi(A, slip=None, threshold=1e-14):
    n = A.shape[0]
    V = np.eye(n)
    for _ in range(20 * n * n):
        off = np.abs(A - np.diag(np.diag(A)))
        p, q = np.unravel_index(np.argmax(off), off.shape)
        if off[p, q] < threshold:
            break
        angle = 0.5 * np.arctan2(2 * A[p, q], A[p, p] - A[q, q])
        J = np.eye(n)
        J[p, p] = J[q, q] = np.cos(angle)
        J[p, q], J[q, p] = -np.sin(angle), np.sin(angle)
        A = J.T @ A @ J
        V = J @ V if slip == "JV" else V @ J
    return np.diag(A), V


def qr_algorithm(A, slip=None):
    V = np.eye(A.shape[0])
    for _ in range(2000):
        Q, R = np.linalg.qr(A)
        A = Q @ R if slip == "QR" else R @ Q
        V = Q @ V if slip == "QV" else V @ Q
    return np.diag(A), V


def power_with_deflation(A, slip=None):
    random = np.random.default_rng(0)
    A = np.array(A)
    values, vectors = [], []
    for _ in range(len(A)):
        v = random.random((len(A), 1))
        for _ in range(1200):
            v = A @ v
            v /= np.linalg.norm(v)
        value = (v.T @ A @ v).item()
        A = A - value * v @ v.T
        values.append(value)
        vectors.append(v.ravel())
    return values, vectors if slip == "rows" else np.column_stack(vectors)


def svd_by_two_eigenproblems(A):
    k = min(A.shape)
    values, V = np.linalg.eigh(A.T @ A)
    U = np.linalg.eigh(A @ A.T)[1]
    return U[:, ::-1][:, :k], np.sqrt(np.abs(values[::-1][:k])), V[:, ::-1][:, :k].T


def pca_by_eig(X, k, slip=None):
    Z = X - (X.mean() if slip == "grand mean" else X.mean(axis=0))
    values, V = np.linalg.eig(Z.T @ Z / (len(X) - 1))
    order = np.argsort(values)[::-1][:k]
    W = V[order] if slip == "rows" else V[:, order].T
    return values[order].real, W.real, (Z @ W.T).real


def pca_by_svd(X, k, slip=None):
    U, S, Vt = np.linalg.svd(X - np.mean(X, axis=0), full_matrices=False)
    variances = S if slip == "singular values" else S**2 / len(X)
    return variances[:k], Vt[:k], U[:, :k] if slip == "U" else U[:, :k] * S[:k]


class ByEigh:
    def __init__(self, n_components, slip=None):
        self.n_components, self.slip = n_components, slip

    def fit(self, X):
        self.mean_ = X.mean(axis=0)
        values, V = np.linalg.eigh(np.cov(X.T))
        if self.slip != "ascending":
            values, V = values[::-1], V[:, ::-1]
        self.explained_variance_ = values[: self.n_components]
        self.components_ = V[:, : self.n_components].T

    def transform(self, X):
        return (X - self.mean_) @ self.components_.T
