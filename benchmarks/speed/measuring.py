"""Clocks and tables for the speed benchmarks. They need only the standard library."""

import subprocess
import sys
from operator import mul
from pathlib import Path
from random import Random
from time import perf_counter, process_time

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "demos" / "data"


def timed(job, budget=0.5, clock=process_time):
    """The best time of as many runs as fit the budget in seconds, and the job's result."""
    best, spent, batch = float("inf"), 0.0, 1
    while spent < budget:
        start = clock()
        for _ in range(batch):
            result = job()
        elapsed = clock() - start
        best, spent = min(best, elapsed / batch), spent + elapsed
        if elapsed < 0.005:
            batch *= 2
    return best, result


def unit():
    """u: the time of one multiply-add in `sum(map(mul, a, b))`. It drifts, so measure it often."""
    random = Random(0)
    a, b = ([random.gauss() for _ in range(1000)] for _ in range(2))
    return timed(lambda: sum(map(mul, a, b)), 0.2)[0] / 1000


def process(*words):
    """Run Python afresh in the project's folder, and return what it prints."""
    done = subprocess.run([sys.executable, *map(str, words)], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


def timed_process(*words, budget=2.0):
    return timed(lambda: process(*words), budget, perf_counter)


def duration(seconds):
    for name, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size or name == "µs":
            return f"{rounded(seconds / size)} {name}"


def rounded(number):
    return f"{float(f'{number:.3g}'):,g}"


def table(title, *header):
    print(f"\n### {title}\n")
    row(*header)
    print("|---" * len(header) + "|")


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def side_by_side(title, peer, cases_at, sizes):
    """A table of `cases_at(size)`: each a name, our job, the peer's, and a check of the results."""
    table(title, "", *[heading for size in sizes for heading in (size, peer) if heading])
    for cases in zip(*[cases_at(*size) for size in sizes.values()]):
        cells = []
        for _, ours, theirs, check in cases:
            our_time, our_result = timed(ours, 0.2)
            their_time, their_result = timed(theirs, 0.1) if theirs else (None, None)
            check(our_result, their_result)
            cells.append(duration(our_time))
            if peer:
                cells.append(duration(their_time) if theirs else "")
        row(cases[0][0], *cells)


def holds(condition):
    """A check for a result that has no peer, or that need only be as good as the peer's."""

    def check(ours, theirs):
        assert condition(ours) if theirs is None else condition(ours, theirs)

    return check
