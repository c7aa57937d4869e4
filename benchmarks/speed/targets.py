"""The headline figures: against the fastest pure-Python peer, and in units of a dot product."""

import csv
import gc
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from inputs import correlated, dataset, gaussian, same, symmetric, with_spectrum
from measuring import DATA, duration, row, table, timed, timed_process, unit
from mpmath import fp

import linalg
from pca import PCA, read_table

THEIR_SCRIPT = """
import sys, pandas
from sklearn.decomposition import PCA
print(PCA().fit(pandas.read_csv(sys.argv[1]).drop(columns="label")).explained_variance_.tolist())
"""


def against_mpmath():
    table("Against mpmath's float context", "", "Ours", "mpmath", "Times as fast")

    def eigsy(A):
        return fp.eigsy(fp.matrix(A))[0]

    def eigsy_values(A):
        return fp.eigsy(fp.matrix(A), eigvals_only=True)

    def svd_r(A):
        return fp.svd_r(fp.matrix(A))[1]

    def eigen_by(method):
        return lambda A: linalg.eigen(A, method=method).values

    def svd_by(method):
        return lambda A: linalg.svd(A, method=method).S

    square, tall = gaussian(100, 100), gaussian(100, 50)
    for name, A, ours, theirs in [
        ("`eigen`", symmetric(100), eigen_by("auto"), eigsy),
        ("`eigenvalues`", symmetric(100), linalg.eigenvalues, eigsy_values),
        ('`eigen`, "qr"', symmetric(100), eigen_by("qr"), eigsy),
        ('`eigen`, "jacobi"', symmetric(100), eigen_by("jacobi"), eigsy),
        ("`svd`", square, svd_by("auto"), svd_r),
        ("`svd`", tall, svd_by("auto"), svd_r),
        ("`svd`, graded columns", square * np.logspace(0, -6, 100), svd_by("auto"), svd_r),
        ('`svd`, "golub-kahan"', square, svd_by("golub-kahan"), svd_r),
        *[("`eigen`", symmetric(n), eigen_by("auto"), eigsy) for n in (20, 4, 2)],
        *[("`svd`", gaussian(n, n), svd_by("auto"), svd_r) for n in (20, 4, 2)],
    ]:
        rows = A.tolist()
        our_time, values = timed(lambda f=ours, rows=rows: f(rows), 2)
        their_time, expected = timed(lambda f=theirs, rows=rows: f(rows), 2)
        same(sorted(values), sorted(expected))
        title = f"{name}, {len(A)} × {len(A.T)}"
        row(title, duration(our_time), duration(their_time), f"{their_time / our_time:.1f}")


def in_units():
    table("Fitting, in units of u", "", "Route", "Time", "Cost")
    tall = {"digits": dataset("digits")[0]}
    for n, d in [(600, 30), (2000, 100), (100_000, 30)]:
        tall[f"{n:,} × {d}, spectrum 1/√k"] = with_spectrum(n, d, np.arange(1, d + 1) ** -0.5) + 3
    tall["2,000 × 100, spectrum 1/k"] = correlated(2000, 100)
    cases = [(f"`PCA()`, {name}", PCA(), X, X.size * len(X.T), "nd²") for name, X in tall.items()]
    for n, d in [(600, 30), (2000, 100), (20_000, 20)]:
        X = correlated(n, d)
        X[:, -1] = X[:, 0] + 1e-9 * gaussian(1, n, 2)[0]
        cases.append((f"`PCA()`, nearly collinear, {n:,} × {d}", PCA(), X, n * d * d, "nd²"))
    for name, model, X, work, formula in cases:
        rows, before = X.tolist(), unit()
        seconds, _ = timed(lambda model=model, rows=rows: model.fit(rows), 3)
        expected = np.linalg.svd(X - X.mean(axis=0), compute_uv=False) ** 2 / len(X)
        same(model.explained_variance_, expected[: model.n_components_])
        cost = f"{seconds / min(before, unit()) / work:.3g} u·{formula}"
        row(name, model.solver_, duration(seconds), cost)
    print(f"\nu is {unit() * 1e9:.0f} ns.")


def reading():
    table("Reading clean numbers", "", "`read_table`", "`csv` and `float`", "Ratio")

    def bare(path):
        with open(path, newline="") as file:
            return [list(map(float, cells)) for cells in csv.reader(file)]

    gc.freeze()  # or whichever side set off a collection would pay to search the peers' objects
    with TemporaryDirectory() as folder:
        for n, d, digits in [(100_000, 20, 17), (100_000, 20, 5), (100_000, 4, 5), (2000, 50, 8)]:
            path = Path(folder, "numbers.csv")
            np.savetxt(path, correlated(n, d), delimiter=",", fmt=f"%.{digits}g")
            ours, found = timed(lambda path=path: read_table(path), 3)
            theirs, expected = timed(lambda path=path: bare(path), 3)
            same(found.values, expected)
            del found, expected
            title = f"{n:,} × {d}, {digits} digits"
            row(title, duration(ours), duration(theirs), f"{ours / theirs:.2f}")


def whole_process():
    table("A whole process", "", "Ours", "pandas and scikit-learn", "Times as fast")
    wine = DATA / "wine.csv"
    ours, _ = timed_process("-m", "pca", "fit", wine)
    _, printed = timed_process("-m", "pca", "fit", wine, "--json", "--ddof", 1, budget=0.01)
    theirs, expected = timed_process("-c", THEIR_SCRIPT, wine, budget=6)
    same(json.loads(printed)["variances"], json.loads(expected))
    row("`pca fit` on wine", duration(ours), duration(theirs), f"{theirs / ours:.1f}")


def report():
    against_mpmath()
    in_units()
    reading()
    whole_process()
