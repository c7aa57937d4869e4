"""Filling the missing values of new rows from a fitted PCA, which no longer has its data.

The components that were computed, with the variance that they leave in each column as its noise,
describe a normal distribution. In units of that noise it is probabilistic PCA with σ = 1.
"""

from math import hypot, sqrt
from statistics import fmean

from linalg import Floats, Lists, Matrix, singular_values

from ...algorithms.probabilistic_pca import Parameters
from ...core.analysis import Analysis
from ...core.model import PCA
from .posterior import impute_rows

LEAST_NOISE = 1e-12  # A smaller proportion of a column's variance is only rounding error.
RIDGE = 4  # This was found by trial on small samples of wine and digits. 2 does nearly as well.


def filled_by(pca: PCA, rows: Matrix) -> Matrix:
    """The rows, with the expected value in place of each missing value."""
    analysis = pca._analysis
    spreads = [spread or 1.0 for spread in analysis.spreads]
    loadings = analysis.loadings(max(1, analysis.rank()))
    correlations = [[x / spread for x, spread in zip(row, spreads)] for row in loadings]
    ridge = _ridge(correlations, analysis)
    noises = [sqrt(max(LEAST_NOISE, 1 - hypot(*r) ** 2) + ridge) for r in zip(*correlations)]
    weights = [[r / noise for r, noise in zip(row, noises)] for row in correlations]
    scales = [
        scale._replace(scale=scale.scale * spread * noise)
        for scale, spread, noise in zip(analysis.scales, spreads, noises)
    ]
    model = Parameters(weights, [0.0] * len(scales), 1.0)
    guesses = impute_rows(model, scales, rows)
    amounts = set(analysis.never_negative)
    return Matrix.unchecked(_floored(row, guess, amounts) for row, guess in zip(rows, guesses))


def _floored(row: Floats, filled: Floats, amounts: set[int]) -> Floats:
    """The filled row, with 0 for a negative value in a column that had none in the fitted table.

    A row that came with such a value shows that these columns can be negative after all.
    """
    if any(row[j] < 0 for j in amounts):
        return filled
    return [max(0.0, x) if j in amounts else x for j, x in enumerate(filled)]


def _ridge(correlations: Lists, analysis: Analysis) -> float:
    """More noise for every column, since few rows show correlations that are only chance.

    It grows with d/n and with the lesser half of the variances, and so is 0 if there is no noise.
    """
    if not analysis.n_samples:
        return 0.0
    count = max(1, min(len(analysis.variances), analysis.n_samples - 1))
    variances = [s * s for s in singular_values(correlations)] + [0.0] * count
    lesser = variances[(count + 1) // 2 : count] or [0.0]
    return min(1.0, RIDGE * len(analysis.spreads) / analysis.n_samples * fmean(lesser))
