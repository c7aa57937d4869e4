"""How time and memory grow from 10,000 to 100,000 rows of 20 columns."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from inputs import correlated
from measuring import duration, process, row, table

# Each job runs in a process of its own, which reports its CPU time and its peak memory (on Linux).
MEASURED = """
import sys, time, pca
from pca.cli.main import main
data, holed, collinear, out = sys.argv[1:]
{setup}
start = time.process_time()
{job}
peak = next(line for line in open("/proc/self/status") if "VmHWM" in line)
print(time.process_time() - start, int(peak.split()[1]) / 1024)
"""
JOBS = {
    "`read_table`": ("", "pca.read_table(data)"),
    "`PCA().fit`": ("X = pca.read_table(data)", "pca.PCA().fit(X)"),
    "`transform`": ("X = pca.read_table(data); m = pca.PCA().fit(X.values[:99])", "m.transform(X)"),
    "`pca fit -o`": ("", "assert main(['fit', data, '-o', out]) == 0"),
    "The same, nearly collinear": ("", "assert main(['fit', collinear, '-o', out]) == 0"),
    "`pca impute -o`, 5% gaps": ("", "assert main(['impute', holed, '-o', out]) == 0"),
}


def files(folder, n):
    X = correlated(n, 20)
    holed = np.where(np.random.default_rng(1).random(X.shape) < 0.05, np.nan, X)
    collinear = np.column_stack([X[:, :-1], X[:, 0] + 1e-9 * X[:, -1]])
    paths = [Path(folder) / f"{name}{n}.csv" for name in ("data", "holed", "collinear", "out")]
    for path, array in zip(paths, (X, holed, collinear)):
        np.savetxt(path, array, delimiter=",", fmt="%.17g")
    return paths


def report():
    table("Growth", "", "10,000 rows", "100,000 rows", "Time grows", "Memory grows")
    with TemporaryDirectory() as folder:
        sizes = [files(folder, n) for n in (10_000, 100_000)]
        for name, (setup, job) in JOBS.items():
            script = MEASURED.format(setup=setup, job=job)
            small, large = (list(map(float, process("-c", script, *p).split()[-2:])) for p in sizes)
            costs = [
                f"{duration(seconds)}, {megabytes:.0f} MB" for seconds, megabytes in (small, large)
            ]
            row(name, *costs, *[f"{b / a:.1f} times" for a, b in zip(small, large)])
