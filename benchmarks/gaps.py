"""The time and error of `fill_gaps`, beside scikit-learn's `KNNImputer` and column means.

    pip install ".[bench]"
    python3 benchmarks/gaps.py [WORD ...]

It runs the cases whose names hold one of the words, or all, and exits with 1 past the `LIMITS`.
The error is the root mean square over the hidden values: in grey levels for digits, and otherwise
in standard deviations. `KNNImputer` gets standardised columns, but digits as they are. Time is CPU
time, and u is one multiply-add of `sum(map(mul, a, b))`, timed before and after each case.
"""

import sys
from pathlib import Path
from time import process_time

import numpy as np
from sklearn import datasets
from sklearn.impute import KNNImputer
from speed.measuring import unit
from threadpoolctl import threadpool_limits

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from pca.related.probabilistic.impute import filling

DATA = Path(__file__).resolve().parent.parent / "demos" / "data"
# The most error, and the most time in u·nd². Version 0.1.0 took about 3,600 on breast cancer.
LIMITS = {"digits, 10%": (2.4, 25), "breast cancer, 15%": (0.40, 180)}


def low_rank(n, d, k, noise):
    random = np.random.default_rng(n + d)
    return random.normal(size=(n, k)) @ random.normal(size=(k, d)) + random.normal(0, noise, (n, d))


def cases(seed=0):
    """Each name, with a table and the mask of what to hide."""
    random = np.random.default_rng(seed)
    digits, cancer, wine, iris = (
        getattr(datasets, f"load_{name}")().data
        for name in ("digits", "breast_cancer", "wine", "iris")
    )
    air = np.genfromtxt(DATA / "airquality.csv", delimiter=",", skip_header=1)
    plain = low_rank(300, 10, 3, 0.5)
    rare = np.c_[plain, random.random((300, 4)) < 0.02, 5 + 1e-9 * random.normal(size=300)]
    for name, X, share in (
        ("digits", digits, 0.1),
        ("breast cancer", cancer, 0.15),
        ("wine", wine, 0.15),
        ("wine", wine, 0.5),
        ("iris", iris, 0.2),
        ("airquality", air, 0.1),
        ("rank 3 and noise", plain, 0.2),
        ("rank 3 and no noise", low_rank(300, 10, 3, 0), 0.1),
        ("mixed units", plain * np.logspace(-9, 9, 10), 0.2),
        ("nearly constant columns", rare, 0.1),
        ("a column of totals", np.c_[wine[:, :4], wine[:, :4].sum(axis=1)], 0.05),
        ("skewed", np.exp(plain / 2), 0.15),
        ("small", wine[::12, :6], 0.1),
        ("wide", low_rank(40, 500, 4, 1), 0.1),
        ("long", low_rank(20_000, 20, 5, 0.5), 0.05),
    ):
        yield f"{name}, {share:.0%}", X, random.random(X.shape) < share
    empty = np.where(np.arange(64) == 20, 0.97, 0.1)
    yield "digits, 97% of a column", digits, np.random.default_rng(1).random(digits.shape) < empty
    rows, columns = np.indices(wine.shape)
    chance = random.random(wine.shape)
    yield "wine, a block", wine, (chance[:, :1] < 0.3) & (columns >= 8)
    yield "wine, dropping out", wine, columns > 3 + 20 * chance[:, :1]
    yield "wine, where alcohol is high", wine, (wine[:, :1] > 13.3) & (columns > 0) & (chance < 0.5)
    yield "wine, 90% of a column", wine, chance < np.where(columns == 6, 0.9, 0.05)
    yield "wine, a single gap a row", wine, columns == rows % 13


def timed(function, X):
    start = process_time()
    return function(X), process_time() - start


def error(name, X, hidden, guess):
    scale = 1 if name.startswith("digits") else np.nanstd(X, axis=0)
    return np.sqrt(np.nanmean(((np.asarray(guess) - X) / scale)[hidden] ** 2))


def main():
    print("| Table and gaps | Size | k | Error | Seconds | u·nd² | KNN | Its seconds | Means |")
    print("|---" * 9 + "|")
    missed = False
    for name, X, hidden in cases():
        if sys.argv[1:] and not any(word in name for word in sys.argv[1:]):
            continue
        gappy, (n, d), before = np.where(hidden, np.nan, X), X.shape, unit()
        (filled, k), seconds = timed(filling, gappy.tolist())
        cost = seconds / ((before + unit()) / 2 * n * d * d)
        mean = np.nanmean(gappy, axis=0)
        scale = 1 if name.startswith("digits") else np.nanstd(gappy, axis=0)
        near, its = timed(KNNImputer().fit_transform, (gappy - mean) / scale)
        ours, knn, means = (error(name, X, hidden, Y) for Y in (filled, near * scale + mean, mean))
        most_error, most_cost = LIMITS.get(name, (np.inf, np.inf))
        late = not (ours <= most_error and cost <= most_cost)
        missed |= late
        print(
            f"| {name} | {n} × {d} | {k} | {ours:.3g} | {seconds:.2f} | {cost:.1f} | {knn:.3g} | "
            f"{its:.2f} | {means:.3g} |{' MISSED' * late}",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    with threadpool_limits(1):  # idle threads spin, and would count as our time
        sys.exit(main())
