"""Choosing k by how well a model does on rows that it was not fitted to (cross-validation).

The fit to the rows that it was given improves with every component. The fit to held-out rows
improves only while the components are real. The search goes up in widening strides until two in
turn bring no gain, and then tries the neighbours of the best. Data with no noise may gain only at
its rank, so that is tried too.
"""

from collections.abc import Callable, Sequence
from math import ceil, inf

import linalg
from linalg import ConvergenceError, Floats, InputError, Matrix, drain
from linalg.core.randomness import generator

from .maximum_likelihood import EMOptions, log_likelihood, most_likely
from .missing_patterns import is_complete

FOLDS = 5
ENOUGH = 150  # no further fold is tried once this many rows have been held out
ROUGH = 0.01  # a gain that is too small to matter in choosing
PATIENCE = 300  # steps of EM; a k that needs more, even so roughly, is not pinned down by the data

Progress = Callable[[str], None]


def choose_k(
    rows: Sequence[Floats],
    deviations: Floats,
    most: int,
    options: EMOptions,
    report: Progress = lambda progress: None,
) -> tuple[int, dict[int, float]]:
    """The k up to `most` under which held-out rows are most likely, and the score of each tried."""
    shuffled = generator(options.random_state).sample(rows, len(rows))
    size = ceil(len(rows) / FOLDS)
    most = min(most, len(deviations) - 1, len(rows) - size - 2)  # leave something to be noise
    rough = options._replace(tol=ROUGH, max_iter=PATIENCE)
    starts = range(0, min(len(rows), ENOUGH), size)
    held_out = min(len(rows), len(starts) * size)
    scores: dict[int, float] = {}

    def trial(start: int, k: int) -> float:
        others = shuffled[:start] + shuffled[start + size :]
        parameters, _ = drain(most_likely(others, deviations, k, rough))
        return log_likelihood(parameters, shuffled[start : start + size])

    def score(k: int) -> float:
        if k not in scores:
            report(f"trying k = {k}")
            try:
                scores[k] = sum(trial(start, k) for start in starts) / held_out
            except (ConvergenceError, InputError):  # the rows are too few or too alike for this k
                scores[k] = -inf
        return scores[k]

    best, k, failures = 1, 2, 0
    while k <= most and failures < 2:
        best, failures = (k, 0) if score(best) + ROUGH < score(k) else (best, failures + 1)
        k += max(1, k // 3)
    if 1 < (rank := _rank(shuffled)) <= most and score(rank) > score(best) + ROUGH:
        best = rank
    while best < most and score(best + 1) > score(best) + ROUGH:
        best += 1
    while best > 1 and score(best - 1) + ROUGH >= score(best):
        best -= 1
    return best, dict(sorted(scores.items()))


def _rank(rows: Sequence[Floats]) -> int:
    """Of some complete rows, about one of them."""
    complete = [row for row in rows if is_complete([row])][: 2 * len(rows[0]) + ENOUGH]
    return linalg.rank(Matrix(complete) - complete[0]) if complete else 0
