"""How far ahead numpy is at each size, to show when to switch to it."""

import numpy as np
from inputs import correlated, gaussian, same, symmetric
from measuring import duration, row, table, timed

import linalg
from pca import PCA


def variances(X):
    return np.linalg.svd(X - X.mean(axis=0), full_matrices=False)[1] ** 2 / len(X)


JOBS = [
    (
        "`eigen`",
        lambda rows: linalg.eigen(rows).values,
        lambda A: np.linalg.eigh(A)[0][::-1],
        [symmetric(n) for n in (10, 100, 300, 600)],
    ),
    (
        "`svd`",
        lambda rows: linalg.svd(rows).S,
        lambda A: np.linalg.svd(A)[1],
        [gaussian(n, n) for n in (10, 100, 300)],
    ),
    (
        "`PCA().fit`",
        lambda rows: PCA().fit(rows).explained_variance_,
        variances,
        [correlated(n, d) for n, d in [(100, 5), (1000, 20), (10_000, 50), (10_000, 200)]],
    ),
]


def report():
    table("By size", "", "Ours", "numpy", "numpy is faster by")
    for name, ours, theirs, arrays in JOBS:
        for A in arrays:
            rows = A.tolist()
            our_time, values = timed(lambda f=ours, rows=rows: f(rows))
            their_time, expected = timed(lambda f=theirs, A=A: f(A))
            same(values, expected)
            title, ratio = f"{name}, {len(A):,} × {len(A.T)}", f"{our_time / their_time:.0f} times"
            row(title, duration(our_time), duration(their_time), ratio)
