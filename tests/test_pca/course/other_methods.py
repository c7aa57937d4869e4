"""A submission in which every step is right, by a method that the solutions do not use.

It also varies what is free: signs, the order of eigenvalues, and the kinds of sequence.
"""

from fractions import Fraction
from itertools import combinations
from math import atan2, cos, dist, exp, hypot, log, log2, sin, sqrt
from random import gauss
from statistics import fmean


def T(A):
    return [list(column) for column in zip(*A)]


def mul(A, B):
    return [[sum(a * b for a, b in zip(row, column)) for column in zip(*B)] for row in A]


def plane(n, p, q, angle):
    J = [[float(i == j) for j in range(n)] for i in range(n)]
    J[p][p], J[p][q], J[q][p], J[q][q] = cos(angle), -sin(angle), sin(angle), cos(angle)
    return J


def center(X):
    """The mean difference from every row, in exact fractions."""
    return tuple([sum(Fraction(x - y[j]) for y in X) / len(X) for j, x in enumerate(r)] for r in X)


def covariance(X):
    """The mean of the products, less the product of the means."""
    return [
        [fmean(x * y for x, y in zip(a, b)) - fmean(a) * fmean(b) for a in zip(*X)] for b in zip(*X)
    ]


def power_iteration(A):
    """Repeated squaring. The vector comes as a column."""
    B = A
    for _ in range(12):
        B = mul(B, B)
        B = [[x / B[0][0] for x in row] for row in B]
    v = [[-x / hypot(*B[0])] for x in B[0]]
    return mul(T(v), mul(A, v)), v


def deflate(A, value, vector):
    """Projection: A(I − vvᵀ)."""
    return mul(A, [[(i == j) - a * b for j, b in enumerate(vector)] for i, a in enumerate(vector)])


def pca(X, k):
    U, S, Vt = svd([[float(x) for x in row] for row in center(X)])
    scores = ([u * s for u, s in zip(row, S[:k])] for row in U)
    return [[s * s / len(X) for s in S[:k]], Vt[:k], scores]


def reconstruct(scores, components, means):
    return mul([[*row, 1] for row in scores], [*components, means])


def rotation(A, p, q):
    """This angle may be the larger of the two that work."""
    return plane(len(A), p, q, atan2(2 * A[p][q], A[p][p] - A[q][q]) / 2)


def jacobi(A):
    """Cyclic sweeps, with the values in rising order."""
    n, V = len(A), plane(len(A), 0, 1, 0)
    for p, q in [*combinations(range(n), 2)] * 20:
        J = rotation(A, p, q)
        A, V = mul(T(J), mul(A, J)), mul(V, J)
    values, vectors = zip(*sorted((A[i][i], v) for i, v in enumerate(T(V))))
    return values, zip(*vectors)


def qr(A):
    """Gram–Schmidt."""
    basis = []
    for a in T(A):
        for q in basis:
            along = sum(x * y for x, y in zip(a, q))
            a = [x - along * y for x, y in zip(a, q)]
        basis.append([x / hypot(*a) for x in a])
    return T(basis), mul(basis, A)


def qr_algorithm(A):
    """Orthogonal iteration."""
    V = A
    for _ in range(200):
        V, R = qr(mul(A, V))
    return [R[i][i] for i in range(len(A))], V


def bidiagonalize(A):
    """Givens rotations."""
    m, n = len(A), len(A[0])
    U, B, V = plane(m, 0, 1, 0), A, plane(n, 0, 1, 0)
    for k in range(n):
        for i in range(k + 1, m):
            J = plane(m, k, i, atan2(B[i][k], B[k][k]))
            U, B = mul(U, J), mul(T(J), B)
        for j in range(k + 2, n):
            J = plane(n, k + 1, j, atan2(B[k][j], B[k][k + 1]))
            B, V = mul(B, J), mul(V, J)
    return [row[:n] for row in U], B[:n], T(V)


def svd(A):
    """Through AᵀA."""
    values, V = jacobi(mul(T(A), A))
    S, Vt = [sqrt(value) for value in values[::-1]], T(V)[::-1]
    return [[x / s for x, s in zip(row, S)] for row in mul(A, T(Vt))], S, Vt


def probabilistic_pca(X, k):
    """Through the trace and `pca`, and W is rotated."""
    variances, components, _ = pca(X, k)
    total = sum(row[i] for i, row in enumerate(covariance(X)))
    noise = (total - sum(variances)) / (len(X[0]) - k)
    W = T([[x * sqrt(value - noise) for x in v] for value, v in zip(variances, components)])
    return (mul(W, plane(k, 0, 1, 0.7)) if k > 1 else W), noise


def affinities(X, perplexity):
    """A rough bisection on σ, with the entropy in bits."""
    rows = []
    for x in X:
        low, high = 0.0, 20.0
        for _ in range(18):
            sigma = (low + high) / 2
            weights = [exp(-((dist(x, y) / sigma) ** 2) / 2) * (y is not x) for y in X]
            p = [weight / sum(weights) for weight in weights]
            too_wide = -sum(a * log2(a) for a in p if a) > log2(perplexity)
            low, high = (low, sigma) if too_wide else (sigma, high)
        rows.append(p)
    return [[(a + b) / (2 * len(X)) for a, b in zip(*pair)] for pair in zip(rows, T(rows))]


def tsne_gradient(P, Y):
    """Central differences of the cost."""

    def cost(i, c, h):
        moved = [list(y) for y in Y]
        moved[i][c] += h
        w = [[1 / (1 + dist(a, b) ** 2) for b in moved] for a in moved]
        total = sum(map(sum, w)) - len(Y)
        return sum(p * log(p * total / x) for rows in zip(P, w) for p, x in zip(*rows) if p)

    return [[(cost(i, c, 1e-5) - cost(i, c, -1e-5)) / 2e-5 for c in (0, 1)] for i in range(len(Y))]


def tsne(X, perplexity):
    """One point at a time, with no momentum and no exaggeration, on complex numbers."""
    P, Y = affinities(X, perplexity), [complex(gauss(0, 0.1), gauss(0, 0.1)) for _ in X]
    for _ in range(200):
        total = sum(1 / (1 + abs(a - b) ** 2) for a in Y for b in Y) - len(Y)
        for i, a in enumerate(Y):
            w = [1 / (1 + abs(a - b) ** 2) for b in Y]
            Y[i] -= 20 * sum((p - x / total) * x * (a - b) for p, x, b in zip(P[i], w, Y))
    return [(y.real, y.imag) for y in Y]
