"""Inferring z for many rows, without repeating work that the rows have in common."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from math import hypot, log, pi, sqrt

from linalg import Matrix
from linalg.kernels.products import orthogonalized
from linalg.kernels.vectors import Floats, normalized

from ...algorithms.probabilistic_pca import (
    Flags,
    Inference,
    Marginal,
    Parameters,
    expected_row,
    infer_z,
    marginal_model,
)
from ...estimator.scaling import ColumnScale, scaled, unscaled
from .missing_patterns import group_rows, imputed


def infer_rows(model: Parameters, rows: Sequence[Floats]) -> list[Inference]:
    """`infer_z` for each row. Rows that have the same columns share one marginal model."""
    patterns = group_rows(rows)
    pairs = zip(marginal_models(model, patterns), patterns.values())
    found = {i: infer_z(marginal, rows[i]) for marginal, numbers in pairs for i in numbers}
    return [found[i] for i in range(len(rows))]


def impute_rows(model: Parameters, scales: Sequence[ColumnScale], rows: Sequence[Floats]) -> Matrix:
    """The rows, with W·E[z] + μ for each missing value. The model is of the scaled rows."""
    inferences = infer_rows(model, [scaled(row, scales) for row in rows])
    return imputed(rows, (unscaled(expected_row(model, found.z), scales) for found in inferences))


def marginal_models(model: Parameters, patterns: Iterable[Flags]) -> Iterator[Marginal]:
    """The marginal model for each pattern of observed columns, by the quicker of two ways.

    Starting afresh costs dk². Removing m columns from the complete model costs about 2dkm, and
    leaves a longer Q, so it pays up to about m = k/3.
    """
    complete = marginal_model(model, [True] * len(model.mean))
    for observed in patterns:
        few = observed.count(0) <= len(model.weights) / 3
        yield without_columns(complete, observed) if few else marginal_model(model, observed)


def without_columns(complete: Marginal, observed: Flags) -> Marginal:
    """The marginal model of the observed columns, from that of all the columns.

    An entry has no effect on least squares once it has an unknown of its own, which can always fit
    it exactly. So each missing column adds its unit vector to Q. That entry of every residual is
    then 0, and can be deleted from Q. The result has more than k columns, but QQᵀ is the right
    projection, and nothing else about Q is used.
    """
    model, _, Q, log_peak = complete
    kept = [*observed, *[True] * len(model.weights)]  # These entries of each column of Q stay.
    for j in (j for j, is_observed in enumerate(observed) if not is_observed):
        rest = orthogonalized([0.0] * j + [1.0] + [0.0] * (len(kept) - j - 1), Q)
        Q = [*Q, normalized(rest)]
        log_peak += log(sqrt(2 * pi) * model.noise / hypot(*rest))
    return Marginal(model, observed, [list(compress(q, kept)) for q in Q], log_peak)
