"""Every command as a whole process, by the wall clock."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from inputs import dataset, same
from measuring import DATA, duration, row, table, timed_process
from sklearn.decomposition import PCA


def commands(name, folder):
    """Each command's title and arguments, and a check of what it printed."""
    X, _ = dataset(name)
    data, C, peer = DATA / f"{name}.csv", np.cov(X.T), PCA(2).fit(X)
    holed = np.where(np.random.default_rng(0).random(X.shape) < 0.05, np.nan, X)

    def saved(title, array):
        np.savetxt(folder / title, array, delimiter=",")
        return folder / title

    def has(key, expected):
        return lambda printed: same(json.loads(printed)[key], expected)

    def says(words):
        return lambda printed: same(words in printed, True)

    def wrote(lines):
        return lambda _: same(len(out.read_text().splitlines()), lines)

    out, matrix = folder / "out.csv", saved("C.csv", C)
    return [
        ("fit --json", ["fit", data, "--ddof=1", "--json"], has("variances", np.linalg.svdvals(C))),
        ("fit -o", ["fit", data, "-o", out], wrote(len(X) + 1)),
        ("fit --plot", ["fit", data, "--plot", folder / "out.png"], says("PC1")),
        ("fit --html", ["fit", data, "--html", folder / "out.html"], says("PC1")),
        ("fit -o OUT.xlsx", ["fit", data, "-k", 3, "-o", folder / "out.xlsx"], says("PC1")),
        ("fit -k parallel", ["fit", data, "-k", "parallel"], says("PC1")),
        ("fit --rotate varimax", ["fit", data, "-k", 0.9, "--rotate=varimax"], says("RC1")),
        ("fit --outliers", ["fit", data, "-k", 2, "--outliers"], says("T²")),
        ("fit --save", ["fit", data, "--save", folder / "model.json"], says("PC1")),
        ("apply", ["apply", folder / "model.json", data, "-o", out], wrote(len(X) + 1)),
        ("source svd", ["source", "svd"], says("def svd")),
        ("exercise pca --count 20", ["exercise", "pca", "--count=20", "--solutions"], says("λ")),
        ("eigen", ["eigen", matrix, "--json"], has("values", np.linalg.svdvals(C))),
        ("svd", ["svd", data, "--json"], has("S", np.linalg.svdvals(X))),
        ("explain, 4 columns", ["explain", data, "--columns=1-4"], says("PC1")),
        (
            "check",
            ["check", data, "--components", saved("V.csv", peer.components_)],
            says("Agrees"),
        ),
        ("impute", ["impute", saved("holed.csv", holed), "-o", out], wrote(len(X))),
        ("tsne", ["tsne", data, "-o", out], wrote(len(X) + 1)),
    ]


def report():
    table("Commands", "", "iris", "digits")
    with TemporaryDirectory() as small, TemporaryDirectory() as large:
        for pair in zip(commands("iris", Path(small)), commands("digits", Path(large))):
            cells = []
            for _, words, check in pair:
                seconds, printed = timed_process("-m", "pca", *words, budget=0.5)
                check(printed)
                cells.append(duration(seconds))
            row(f"`pca {pair[0][0]}`", *cells)
