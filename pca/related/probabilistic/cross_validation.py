"""Choosing k by how well a model does on rows that it was not fitted to (cross-validation).

The fit to the rows that it was given improves with every component. The fit to held-out rows
improves only while the components are real. The search goes up in widening strides until two in
turn bring no gain, and then tries the neighbours of the best. Data with no noise may gain only at
its rank, so that is tried too.

A model is judged by its likelihood. But that also rewards a component for describing one column's
noise, which costs time and fills nothing. So `fill_gaps` judges by the errors of the guesses.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from math import ceil, inf, isfinite, isnan, log
from statistics import fmean
from typing import NamedTuple

import linalg
from linalg import EPSILON, ConvergenceError, Floats, InputError, Matrix, dot, drain
from linalg.core.randomness import generator

from ...algorithms.probabilistic_pca import Parameters, expected_row, infer_z
from .maximum_likelihood import EMOptions, log_likelihood, most_likely
from .missing_patterns import is_complete
from .posterior import marginal_models

FOLDS = 5
ENOUGH = 150  # No further fold is tried once this many rows have been held out.
ROUGH = 0.01  # A gain in the score of this size is too small to matter in choosing k.
PATIENCE = 300  # If a rough fit needs more steps of EM than this, k is too large for the data.
VALUES = 5000  # This many held-out values give the root mean square of their errors to about 1%.
PER_VALUE = 0.001  # This gain in log-likelihood for each value is like a fall of 0.1% in σ.

Progress = Callable[[str], None]
Folds = Sequence[tuple[Parameters, Sequence[Floats]]]  # Each model comes with its held-out rows.


def mean_log_likelihood(folds: Folds) -> float:
    return sum(log_likelihood(*fold) for fold in folds) / sum(len(rows) for _, rows in folds)


class Criterion(NamedTuple):
    """How to compare the values of k."""

    score: Callable[[Folds], float]  # A higher score is better.
    enough: int  # This many held-out rows are enough.
    tol: float  # This is the tolerance for EM.


LIKELIHOOD = Criterion(mean_log_likelihood, ENOUGH, ROUGH)


def criterion_for_filling(rows: Sequence[Floats]) -> Criterion:
    """The errors of the guesses, unless the table is too small for them to be a steady guide."""
    values = sum(sum(map(isfinite, row)) for row in rows)
    if values < VALUES:
        return LIKELIHOOD
    weights, in_a_row = [1 + sum(map(isnan, x)) for x in zip(*rows)], values / len(rows)
    enough, tol = min(ENOUGH, ceil(VALUES / in_a_row)), max(ROUGH, PER_VALUE * in_a_row)
    return Criterion(partial(_score_of_guesses, weights), enough, tol)


def _score_of_guesses(weights: Floats, folds: Folds) -> float:
    """How well each value is guessed from the rest of its row. Each column has a weight.

    E[z] is a fit by least squares. So the error with a value left out is its residual over 1 − h,
    where its leverage h is the squared length of its row of Q.
    """
    errors = []
    for model, rows in folds:
        patterns = (bytes(map(isfinite, row)) for row in rows)
        for row, marginal in zip(rows, marginal_models(model, patterns)):
            fitted = expected_row(model, infer_z(marginal, row).z)
            observed = compress(zip(row, fitted, weights), marginal.observed)
            for (x, guess, weight), q in zip(observed, zip(*marginal.Q)):
                errors.append(weight * ((x - guess) / max(EPSILON, 1 - dot(q, q))) ** 2)
    # Errors below 1e-7 count as none. The 5 makes a gain of ROUGH a fall of 0.1% in their size.
    return -5 * log(fmean(errors) / fmean(weights) + 1e-14)


def choose_k(
    rows: Sequence[Floats],
    deviations: Floats,
    most: int,
    options: EMOptions,
    report: Progress = lambda progress: None,
    criterion: Criterion = LIKELIHOOD,
) -> tuple[int, dict[int, float]]:
    """The k up to `most` that does best on held-out rows, and the score of each tried."""
    shuffled = generator(options.random_state).sample(rows, len(rows))
    size = ceil(len(rows) / FOLDS)
    most = min(most, len(deviations) - 1, len(rows) - size - 2)  # Some variance must be noise.
    rough = options._replace(tol=criterion.tol, max_iter=PATIENCE)
    starts = range(0, min(len(rows), criterion.enough), size)
    scores: dict[int, float] = {}

    def trial(start: int, k: int) -> tuple[Parameters, Sequence[Floats]]:
        others = shuffled[:start] + shuffled[start + size :]
        parameters, _ = drain(most_likely(others, deviations, k, rough))
        return parameters, shuffled[start : start + size]

    def score(k: int) -> float:
        if k not in scores:
            report(f"trying k = {k}")
            try:
                scores[k] = criterion.score([trial(start, k) for start in starts])
            except (ConvergenceError, InputError):  # The rows are too few or too alike for this k.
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
    """The rank of a sample of the complete rows, after one of them is subtracted from all."""
    complete = [row for row in rows if is_complete([row])][: 2 * len(rows[0]) + ENOUGH]
    return linalg.rank(Matrix(complete) - complete[0]) if complete else 0
