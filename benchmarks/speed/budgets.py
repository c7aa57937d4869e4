"""The heaviest common jobs, in units of u, beside the cost that each must not exceed.

    python3 benchmarks/speed/budgets.py [--seed N] [WORD ...]

It needs only the standard library, so it runs on any version of Python. It times the cases whose
names hold one of the words, or all of them, and exits with 1 if one is over its budget. u is one
multiply-add of `sum(map(mul, a, b))`, timed before and after each case. Each seed gives new inputs.
"""

import argparse
import platform
import sys
from math import dist, fsum, isclose, sqrt
from random import Random

from measuring import ROOT, duration, rounded, row, table, timed, unit

sys.path.insert(0, str(ROOT))
import linalg
from linalg.kernels.distances import multiplier
from pca import PCA, KernelPCA, fill_gaps


def gaussian(random, n, d):
    return [[random.gauss() for _ in range(d)] for _ in range(n)]


def mixture(random, n, d, deviations):
    """Independent factors of these sizes, each along a random direction, plus an offset."""
    times = multiplier(gaussian(random, d, len(deviations)))
    factors = ([random.gauss(0, s) for s in deviations] for _ in range(n))
    return [[x + 3 for x in times(z)] for z in factors]


def falling(count, power):
    return [(i + 1) ** -power for i in range(count)]


def pca_job(X, k=None):
    def check(model):
        """The largest and smallest variances that are not 0 are those of their scores."""
        centred = linalg.Matrix(X) - model.mean_
        for i in (0, sum(map(bool, model.explained_variance_)) - 1):
            variance = fsum((centred @ model.components_[i]) ** 2) / len(X)
            assert isclose(variance, model.explained_variance_[i], rel_tol=1e-9)

    return lambda: PCA(k).fit(X), check


def tall(random, n, d):
    """Three factors that the columns share, and noise of their own, in units of their own."""
    units = [10 ** random.uniform(-1, 1) for _ in range(d)]
    shared = mixture(random, n, d, falling(3, 1))
    return pca_job([[(x + random.gauss()) * u for x, u in zip(r, units)] for r in shared])


def top_ten(random, n, d):
    return pca_job(mixture(random, n, d, falling(d, 1)), 10)


def wide(random, n, d):
    return pca_job(gaussian(random, n, d))


def wide_decaying(random, n, d):
    """The deviations of the components are about 10,000 times apart."""
    return pca_job(mixture(random, n, d, [1000 ** (-i / n) for i in range(n)]))


def images(random, n, d):
    """Grey levels from 0 to 255, with one image in the table twice."""
    levels = mixture(random, n - 1, d, falling(n, 1))
    X = [[min(255, max(0, round(118 + 30 * x))) for x in image] for image in levels]
    return pca_job([*X, X[0]])


def kernel(random, n, d):
    X = mixture(random, n, d, [s / 2 for s in falling(d, 1)])

    def check(scores):
        first, second = scores.T
        assert abs(first @ second) < 1e-9 * (first @ first)

    return lambda: KernelPCA(2).fit_transform(X), check


def low_rank(random, n, d):
    A = mixture(random, n, d, falling(d, 1))

    def check(nearest):
        """What is left out is perpendicular to what is kept."""
        kept, left, whole = map(linalg.frobenius, (nearest, linalg.Matrix(A) - nearest, A))
        assert isclose(kept**2 + left**2, whole**2) and left < whole / 4

    return lambda: linalg.low_rank(A, 8), check


def gaps(random, n, d):
    truth = [[x + random.gauss(0, 0.5) for x in r] for r in mixture(random, n, d, [1] * 8)]
    X = [[None if random.random() < 0.4 else x for x in r] for r in truth]

    def check(filled):
        """The filled values are wrong by little more than the noise."""
        assert sqrt(fsum(dist(a, b) ** 2 for a, b in zip(filled, truth)) / (0.4 * n * d)) < 0.6

    return lambda: fill_gaps(X), check


WORK = {"nd²": (1, 2), "nd": (1, 1), "n²d": (2, 1), "n²": (2, 0)}  # the powers of n and of d
CASES = [  # The name, the job, n, d, how its cost grows, and its budget on Python 3.11.
    ("`PCA()`, tall", tall, 2500, 80, "nd²", 0.5),
    ("`PCA()`, long", tall, 30_000, 20, "nd²", 0.7),
    ("`PCA(10)`, decaying", top_ten, 1000, 500, "nd", 70),
    ("`PCA()`, wide", wide, 70, 2800, "n²d", 2.5),
    ("`PCA()`, wide and decaying", wide_decaying, 120, 2200, "n²d", 2.5),
    ("`PCA()`, images", images, 400, 4096, "n²d", 2.5),
    ("`KernelPCA(2).fit_transform`", kernel, 569, 30, "n²", 55),
    ("`low_rank(A, 8)`, decaying", low_rank, 400, 400, "n²", 100),
    ("`fill_gaps`, 40% missing", gaps, 400, 250, "nd", 26_000),
]


def report(words=(), seed=0):
    """Print the table, and return whether every case was within its budget."""
    title = f"Budgets, on Python {platform.python_version()}"
    table(title, "", "Size", "Time", "u", "Cost", "Budget")
    within = True
    for name, prepare, n, d, formula, budget in CASES:
        if words and not any(word in name for word in words):
            continue
        job, check = prepare(Random(seed), n, d)
        before, (seconds, result), after = unit(), timed(job, 2), unit()
        check(result)
        u, (i, j) = min(before, after), WORK[formula]
        cost = seconds / u / (n**i * d**j)
        within &= cost <= budget
        figures = duration(seconds), f"{u * 1e9:.0f} ns", f"{rounded(cost)} u·{formula}"
        row(name, f"{n:,} × {d:,}", *figures, rounded(budget))
    return within


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("words", nargs="*", metavar="WORD")
    parser.add_argument("--seed", type=int, default=0)
    sys.exit(not report(**vars(parser.parse_args())))
