"""The course, the audits, the exercises, the checker and the statistics, small and large."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from inputs import correlated, same
from measuring import duration, process, row, table, timed, timed_process

import linalg
import pca


def in_python(n, d):
    """Each job's title, the job, and a test of its result."""
    X = correlated(n, d + 2)
    rows, extra = X[:, :d].tolist(), X[:, d:].tolist()
    model, whole = pca.PCA(2).fit(rows), pca.PCA().fit(rows)
    wrong = 1.1 * whole.explained_variance_
    return [
        ("`PCA().fit`, to compare", lambda: pca.PCA().fit(rows), lambda x: x.n_components_ == d),
        ("`bartlett`", lambda: pca.bartlett(rows), lambda x: x.df == d * (d - 1) / 2),
        ("`kmo`", lambda: pca.kmo(rows), lambda x: 0 < x.overall < 1),
        ("`variance_intervals`", whole.variance_intervals, lambda x: len(x) == d),
        ("`supplementary`", lambda: model.supplementary(rows, extra), lambda x: len(x) == 2),
        ("`score_samples`", lambda: model.score_samples(rows), lambda x: len(x) == n),
        ("`get_precision`", model.get_precision, lambda x: x.shape == (d, d)),
        ("`outlier_report`", lambda: model.outlier_report(rows), lambda x: len(x.t2) == n),
        ("`check` of a model", lambda: pca.check(rows, whole), bool),
        ("`check` of wrong variances", lambda: pca.check(rows, variances=wrong), lambda x: not x),
    ]


def on_the_command_line(n, d, folder):
    path = folder / f"{n}.csv"
    np.savetxt(path, correlated(n, d), delimiter=",", fmt="%.8g")
    return [
        ("`pca fit`, to compare", ["fit", path]),
        ("`pca fit --tests`", ["fit", path, "--tests"]),
        ("`pca fit --supplementary`", ["fit", path, "--supplementary", "1,2"]),
    ]


def of_tables(folder):
    sizes = [(100, 6), (10_000, 60)]
    table("Statistics and checks", "", *[f"{n:,} × {d}" for n, d in sizes])
    for cases in zip(*[in_python(*size) for size in sizes]):
        times = []
        for _, job, is_right in cases:
            seconds, result = timed(job, 0.2)
            same(is_right(result), True)
            times.append(duration(seconds))
        row(cases[0][0], *times)
    for cases in zip(*[on_the_command_line(*size, folder) for size in sizes]):
        times = [timed_process("-m", "pca", *words, budget=0.3)[0] for _, words in cases]
        row(cases[0][0], *map(duration, times))


def for_a_class(folder):
    table("Teaching", "", "Time")
    for title, job in [
        ("`audit_eigen(linalg.eigen)`", lambda: linalg.audit_eigen(linalg.eigen)),
        ("`audit_pca(PCA)`", lambda: pca.audit_pca(pca.PCA)),
        ('`exercise("pca").solution`', lambda: pca.exercise("pca").solution),
        ('`example("digits")`', lambda: pca.example("digits")),
    ]:
        seconds, result = timed(job, 0.2)
        same(bool(result), True)
        row(title, duration(seconds))
    files = [folder / f"student{i}.py" for i in range(30)]
    solutions = process("-m", "pca", "course", "--solutions")
    for file in files:
        file.write_text(solutions, encoding="utf-8")
    for title, words in [
        ("course", ["course"]),
        ("mark, one correct file", ["mark", files[0]]),
        ("mark, 30 correct files", ["mark", *files]),
        ("exercise pca,svd,power --count 20 --key", None),
        ("example digits", None),
    ]:
        seconds, _ = timed_process("-m", "pca", *(words or title.split()), budget=0.3)
        row(f"`pca {title}`", duration(seconds))


def report():
    with TemporaryDirectory() as folder:
        of_tables(Path(folder))
        for_a_class(Path(folder))
