"""The EM of algorithms/missing_values_em.py, as `fill_gaps` runs it.

This file adds a start, a choice of k, a ridge against fitting the noise, and a stopping rule.
"""

from collections.abc import Iterator, Sequence
from math import inf, log, sqrt
from operator import sub, truediv
from statistics import fmean, pvariance

from linalg import Matrix, eigen
from linalg.kernels.vectors import Floats, Lists, dot

from ...algorithms.matrices import plus
from ...algorithms.missing_values_em import (
    Normal,
    e_step,
    em,
    model_variances,
    probabilistic_pca_model,
)
from .missing_patterns import group_rows, zero_filled

# No eigenvalue is let below this proportion of the largest. It is thousands of times the machine
# epsilon, so that rounding leaves P positive definite when there is no noise.
LEAST_VARIANCE = 1e-12


def filled_rows(model: Normal, rows: Sequence[Floats]) -> Lists:
    """The rows, with the expected value in place of each missing value."""
    guesses = list(map(zero_filled, rows))
    e_step(guesses, group_rows(rows), model)
    return guesses


def improving_models(
    data: Sequence[Floats], k: int | None, ridge: float, *, offsets: bool = False
) -> Iterator[tuple[Normal, float]]:
    """Ever better models of standardised rows, each with how far the filled values have yet to go.

    That distance is in units of the filled values' own standard error. With no k, each step chooses
    one. Against fitting the noise, each column's variance gains `ridge`·d/n of the part that the
    other columns do not explain. With `offsets`, each row may have a constant of its own added.
    """
    n, d = len(data), len(data[0])
    patterns, rows = group_rows(data), list(map(zero_filled, data))
    counts = [sum(len(at) * observed[j] for observed, at in patterns.items()) for j in range(d)]
    total_S = Matrix.diagonal(n - count for count in counts).tolist()
    last_move, unexplained = inf, [1.0] * d
    complete = [rows[i] for i in patterns.get(bytes([True] * d), [])]
    if 3 * d <= len(complete) < n and not offsets and (start := _start(complete)):
        total_S, unexplained = e_step(rows, patterns, start), _unexplained_variances(start)

    def fit(mean: Floats, C: Lists) -> Normal:
        C = plus(C, Matrix.diagonal(ridge * d / n * variance for variance in unexplained))
        found, V = _eigen_of_contrasts(C) if offsets else eigen(C)
        values = [max(value, LEAST_VARIANCE * max(1.0, found[0])) for value in found]
        kept = min(k, d - 1) if k else _best_k(values, V, n, counts)
        return probabilistic_pca_model(mean, values, V, kept)

    columns = list(zip(*rows))
    for model, S in em(rows, patterns, total_S, fit):
        before, columns = columns, list(zip(*rows))
        least, unexplained = min(unexplained), _unexplained_variances(model)
        # If a column is observed in a tenth of the rows, a step takes it only a tenth of the way.
        # Sizes are added, and not squares, so that a few slow outliers cannot hold up the rest.
        moves = (sum(map(abs, map(sub, a, b))) for a, b in zip(before, columns))
        move = n * sum(map(truediv, moves, counts))
        ahead = move / max(1e-3, 1 - move / last_move)  # This sums a geometric series.
        errors = sum(sqrt(abs(S[j][j]) * (n - count)) for j, count in enumerate(counts))
        last_move = move or inf
        # Where a column follows exactly from others, its unexplained variance has yet to reach 0.
        yield model, max(move and ahead / errors, log(least / min(unexplained)) / 2)


def _unexplained_variances(model: Normal) -> list[float]:
    """The variance of each column, given all the other columns."""
    return [1 / row[j] for j, row in enumerate(model.precision)]


def _start(complete: Lists) -> Normal | None:
    """The model of the complete rows, if other rows lie far beyond them along a close relation.

    EM from the means would never carry the relation that far. A loose relation must not be carried,
    so the other columns must explain 99% of the variance of each column that is narrow here.
    """
    narrow = {j: v for j, v in enumerate(map(pvariance, zip(*complete))) if v < 0.25}
    if not narrow:
        return None
    model, _ = next(improving_models(complete, len(complete[0]), 0.0))
    return model if all(1 / model.precision[j][j] < v / 100 for j, v in narrow.items()) else None


def _eigen_of_contrasts(C: Lists) -> tuple[Floats, Matrix]:
    """The d − 1 eigenpairs that C has once each row of the data has lost its own mean.

    A precision matrix that is built from them ignores any constant that is added to a row.
    """
    means, trace = list(map(fmean, C)), sum(row[i] for i, row in enumerate(C))
    lift = fmean(means) + 2 * trace / len(C)  # This puts the constant direction first.
    centred = [[c - (a + b) + lift for c, b in zip(row, means)] for row, a in zip(C, means)]
    values, V = eigen(centred)
    return values[1:], V[:, 1:]


def _best_k(values: Floats, V: Matrix, n: int, counts: Floats) -> int:
    """The k that best guesses an entry from the rest of its row, in the incomplete columns.

    The error in column j is (Px)ⱼ/Pⱼⱼ. In new rows its square is larger, by a proportion that
    Akaike puts at twice the free entries of W over the entries of the table. Components are picked
    for being large, which makes their fit look better still, so three times is used.

    Only a proportion p of the values is observed, and the filled values merely repeat the last
    model. So a new component shows in only p² of the products that make up a covariance, and the
    penalty is reduced to match. With the whole penalty, a table that is half empty stays at k = 1.
    """
    d, squares = len(values), [[x * x for x in row] for row in V]
    weights, penalty = [n + 1 - count for count in counts], 3 * (fmean(counts) / n) ** 2

    def log_error(k: int) -> float:
        inverses = [1 / value for value in model_variances(values, k)]
        variances = [value * x * x for value, x in zip(values, inverses)]
        errors = [dot(row, variances) / dot(row, inverses) ** 2 for row in squares]
        return log(dot(weights, errors)) + penalty * (d * k - k * (k - 1) / 2) / (n * d)

    return min(range(1, d), key=log_error)
