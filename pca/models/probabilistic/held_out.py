"""Choosing k by how likely a model finds rows that it was not fitted to (cross-validation).

The likelihood of the fitted rows rises with every component. That of held-out rows rises only
while the components are real. The search goes up in widening strides until two in turn bring no
gain, and then tries the neighbours of the best.
"""

from collections.abc import Callable, Sequence
from math import ceil, inf

from linalg import ConvergenceError, Floats, InputError, drain, generator

from .fitting import Plan, log_likelihood, most_likely
from .observations import patterns_of

FOLDS = 5
ENOUGH = 150  # no further fold is tried once this many rows have been held out
ROUGH = 0.01  # a gain for each row that is too small to matter in choosing
PATIENCE = 300  # steps of EM; a k that needs more, even so roughly, is not pinned down by the data


def choose_k(
    rows: Sequence[Floats],
    deviations: Floats,
    most: int,
    plan: Plan,
    report: Callable[[str], None] | None = None,
) -> tuple[int, dict[int, float]]:
    """The best k up to `most`, and the mean held-out log-likelihood of each k that was tried."""
    shuffled = generator(plan.random_state).sample(rows, len(rows))
    size = ceil(len(rows) / FOLDS)
    folds = [
        (shuffled[:start] + shuffled[start + size :], shuffled[start : start + size])
        for start in range(0, min(len(rows), ENOUGH), size)
    ]
    most = min(most, len(deviations) - 1, len(rows) - size - 2)  # leave something to be noise
    rough = plan._replace(tol=ROUGH, max_iter=PATIENCE)
    scores: dict[int, float] = {}

    def score(k: int) -> float:
        if k not in scores:
            if report:
                report(f"trying k = {k}")
            scores[k] = _cross_validated(folds, deviations, k, rough)
        return scores[k]

    best, k, failures = 1, 2, 0
    while k <= most and failures < 2:
        best, failures = (k, 0) if score(best) + ROUGH < score(k) else (best, failures + 1)
        k += max(1, k // 3)
    for stride in (-1, 1):
        while 1 <= best + stride <= most and score(best + stride) > score(best) + ROUGH:
            best += stride
    return best, dict(sorted(scores.items()))


def _cross_validated(
    folds: Sequence[tuple[list[Floats], list[Floats]]], deviations: Floats, k: int, plan: Plan
) -> float:
    total = 0.0
    for fitted, held_out in folds:
        try:
            parameters, _ = drain(most_likely(fitted, deviations, k, plan, None))
        except (ConvergenceError, InputError):  # these rows are too few or too alike for this k
            return -inf
        total += log_likelihood(parameters, patterns_of(held_out))
    return total / sum(len(held_out) for _, held_out in folds)
