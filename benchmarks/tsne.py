"""t-SNE beside scikit-learn's on one thread, both with default settings: the table of docs/tsne.md.

    pip install ".[bench]"
    python3 benchmarks/tsne.py [--more] [NAME ...]

Each library reports KL against a P of its own, so both maps are judged here against the exact P,
worked out afresh with numpy. The script exits with 1 if a figure is past its limit.
"""

import argparse
import platform
import sys
from pathlib import Path
from time import process_time

import numpy as np
import sklearn
from scipy.spatial.distance import pdist, squareform
from sklearn import datasets, manifold, preprocessing
from threadpoolctl import threadpool_limits

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import pca

DIGITS, WINE = datasets.load_digits().data, datasets.load_wine().data


def roll(n):
    return datasets.make_swiss_roll(n, noise=0.05, random_state=n)[0]


def blobs(n):
    return datasets.make_blobs(n, 20, centers=8, random_state=n)[0]


def usual_cases():
    yield "iris", datasets.load_iris().data, {}
    yield "wine", WINE, {}
    yield "digits", DIGITS, {}
    for n in (400, 1000, 3000):
        yield "swiss roll", roll(n), {}
    for n in (400, 1000, 3000):
        yield "blobs", blobs(n), {}


def more_cases():
    random = np.random.default_rng(11)
    uneven = datasets.make_blobs([600, 50, 12, 4], 10, cluster_std=[1, 3, 0.2, 1], random_state=11)
    yield "wine, standardised", preprocessing.scale(WINE), {}
    yield "digits, every fourth", DIGITS[::4], {}
    yield "uniform noise", random.random((700, 10)), {}
    yield "uneven clusters", uneven[0], {}
    yield "duplicates", DIGITS[random.integers(250, size=600)], {}
    yield "outliers", random.normal(size=(500, 6)) * np.repeat([1, 100], [485, 15])[:, None], {}
    yield "digits, perplexity 5", DIGITS[::3], {"perplexity": 5}
    yield "digits, perplexity 100", DIGITS[::3], {"perplexity": 100}
    yield "digits, random start", DIGITS[::2], {"init": "random"}


def exact_affinities(X, perplexity):
    """Pᵢⱼ for i < j, with every row's β found at once by bisection on its logarithm."""
    n = len(X)
    others = ~np.eye(n, dtype=bool)
    squares = squareform(pdist(X, "sqeuclidean"))[others].reshape(n, n - 1)
    squares -= squares.min(axis=1, keepdims=True)
    log_beta = np.zeros((n, 1))
    for halving in range(32):
        weights = np.exp(-np.exp(log_beta) * squares)
        totals = weights.sum(axis=1, keepdims=True)
        means = (weights * squares).sum(axis=1, keepdims=True) / totals
        too_flat = np.log(totals) + np.exp(log_beta) * means > np.log(perplexity)
        log_beta += np.where(too_flat, 20, -20) / 2**halving
    conditional = np.zeros((n, n))
    conditional[others] = (weights / totals).ravel()
    return squareform(conditional + conditional.T) / (2 * n)


def exact_kl(p, Y):
    w = 1 / (1 + pdist(Y, "sqeuclidean"))
    q = w / (2 * w.sum())
    return 2 * np.sum(p[p > 0] * np.log(p[p > 0] / q[p > 0]))


def measure(model, rows, X, p):
    started = process_time()
    Y = model.fit_transform(rows)
    seconds = process_time() - started
    Y = np.asarray(Y, dtype=float)
    return exact_kl(p, Y), manifold.trustworthiness(X, Y), seconds


def compare(name, X, options):
    """Print a row of the table, and say whether it is within the limits."""
    p = exact_affinities(X, options.get("perplexity", 30))
    kl, trust, time = measure(pca.TSNE(**options), X.tolist(), X, p)
    their_kl, their_trust, their_time = measure(manifold.TSNE(random_state=0, **options), X, X, p)
    most_kl, most_loss, most_time = (1.03, 0.003, 1.5) if name == "digits" else (1.08, 0.01, 5)
    good = kl <= most_kl * their_kl and trust >= their_trust - most_loss
    good &= len(X) < 400 or time <= most_time * their_time
    print(
        f"| {name} | {len(X):,} | {kl:.3f} / {their_kl:.3f} | {trust:.4f} / {their_trust:.4f} "
        f"| {time:.1f} / {their_time:.1f} |{'' if good else ' past a limit'}",
        flush=True,
    )
    return good


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help="run only the cases of this name")
    parser.add_argument("--more", action="store_true", help="add awkward data and other settings")
    args = parser.parse_args()
    cases = [*usual_cases(), *(more_cases() if args.more or args.names else [])]
    if unknown := set(args.names) - {name for name, _, _ in cases}:
        parser.error(f"there is no case named {min(unknown)!r}")
    print(f"Python {platform.python_version()}; ours / scikit-learn {sklearn.__version__}\n")
    print("| Data | Rows | Exact KL | Trustworthiness | CPU seconds |\n|---|--:|--:|--:|--:|")
    with threadpool_limits(1):
        passed = [compare(*case) for case in cases if not args.names or case[0] in args.names]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
