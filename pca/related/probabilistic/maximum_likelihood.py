"""The most likely W, μ and σ: in closed form for complete data, and by EM if values are missing."""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

from linalg import Floats, Matrix, Steps, drain, nested
from linalg.core.randomness import generator, random_direction

from ...algorithms.probabilistic_pca import Parameters, closed_form
from ...core.model import PCA
from .em import EM, least_noise
from .missing_patterns import is_complete, zero_filled
from .posterior import infer_rows
from .squarem import Fit, run_em


class EMOptions(NamedTuple):
    solver: str  # The value "em" asks for EM even on complete data.
    tol: float
    max_iter: int
    random_state: int | None = 0


def most_likely(
    rows: Sequence[Floats], deviations: Floats, k: int, options: EMOptions, unit: float = 1.0
) -> Steps[Fit]:
    """Fit k components to centred rows, whose columns have these standard deviations."""
    if not is_complete(rows):
        start = drain(fit_closed_form(rows, deviations, k))
    elif options.solver == "em":  # Starting from the closed form, EM would have nothing to do.
        start = _random_start(deviations, k, options.random_state)
    else:
        parameters = yield from fit_closed_form(rows, deviations, k)
        return parameters, [log_likelihood(parameters, rows)]
    return (yield from run_em(EM(rows, deviations), start, options.tol, options.max_iter, unit))


def fit_closed_form(rows: Sequence[Floats], deviations: Floats, k: int) -> Steps[Parameters]:
    """PCA, and then the closed form, with a floor under σ.

    A missing value is taken to be at the mean, which is wrong, but gives EM somewhere to start.
    """
    n, d = len(rows), len(deviations)
    pca = yield from nested(PCA(k).fit, Matrix.unchecked(map(zero_filled, rows)))
    dropped = pca.noise_variance_ * (min(n, d) - k)  # PCA leaves out the zeros of wide data.
    dropped = max(dropped, max(1, d - k) * least_noise(deviations) ** 2)
    return closed_form(pca.mean_, pca.explained_variance_, pca.components_, dropped)


def log_likelihood(parameters: Parameters, rows: Sequence[Floats]) -> float:
    """The total, over the observed entries of every row."""
    return fsum(found.log_density for found in infer_rows(parameters, rows))


def _random_start(deviations: Floats, k: int, random_state: int | None) -> Parameters:
    d, random, size = len(deviations), generator(random_state), max(deviations)
    weights = [[size * x for x in random_direction(d, random)] for _ in range(k)]
    return Parameters(weights, [0.0] * d, size / sqrt(d))
