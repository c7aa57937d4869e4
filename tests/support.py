"""What many tests need: the data sets, seeded matrices, and comparison of nested numbers."""

import csv
from operator import mul
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "demos" / "data"


def _columns(name):
    with open(DATA / f"{name}.csv", newline="", encoding="utf-8") as file:
        return {column[0]: column[1:] for column in zip(*csv.reader(file))}


def load(name):
    """The measurements of a data set, read without the package's own reader. A gap is None."""
    columns = [cells for title, cells in _columns(name).items() if title not in ("label", "state")]
    return [[None if cell == "NA" else float(cell) for cell in row] for row in zip(*columns)]


def labels(name):
    return list(_columns(name)["label"])


def random_matrix(m, n, seed=0):
    random = Random(seed)
    return [[random.gauss() for _ in range(n)] for _ in range(m)]


def close(got, expected, tol=1e-12, *, relative=False):
    """Assert that two numbers, or two nests of numbers of one shape, differ by at most `tol`."""
    __tracebackhide__ = True
    if isinstance(expected, (list, tuple)):
        for a, b in zip(got, expected, strict=True):
            close(a, b, tol, relative=relative)
    else:
        allowed = tol * abs(expected) if relative else tol
        assert abs(got - expected) <= allowed, f"{got!r} is not within {allowed:g} of {expected!r}"
    return True


def with_singular_values(values, m, n, seed=0):
    """An m × n matrix made by reflecting a diagonal one in three random mirrors on each side."""
    random = Random(seed)
    rows = [[0.0] * n for _ in range(m)]
    for i, value in enumerate(values):
        rows[i][i] = float(value)
    for _ in range(6):
        v = [random.gauss() for _ in rows[0]]
        weights = [2 * sum(map(mul, row, v)) / sum(map(mul, v, v)) for row in rows]
        rows = list(zip(*[[x - w * y for x, y in zip(row, v)] for row, w in zip(rows, weights)]))
    return list(map(list, rows))
