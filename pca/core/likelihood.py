"""A fitted PCA as a normal distribution, which is the model of algorithms/probabilistic_pca.py.

It has the variance λᵢ along each of the k components that were kept, and the variance σ², the
`noise`, in every other direction. Its covariance matrix is C = Σ (λᵢ − σ²)vᵢvᵢᵀ + σ²I.
"""

from collections.abc import Sequence
from math import fsum, isfinite, log

from linalg import Floats, InputError, Matrix

from ..algorithms.probabilistic_pca import closed_form, infer_z, marginal_model
from ..estimator.scaling import scaled
from .analysis import Analysis

# Residuals that are only rounding errors have about ε² = 5e-32 of the first variance. This leaves
# room for errors of 45ε.
RESOLVED = 1e-28


def log_densities(analysis: Analysis, k: int, noise: float, X: Sequence[Floats]) -> list[float]:
    """log p(x) for each row, in the data's own units."""
    refuse_singular(analysis, k, noise)
    d = len(analysis.scales)
    if k == d:  # No direction is left for noise, so the last component plays that part.
        k, noise = d - 1, analysis.variances[-1]
    model = closed_form([0.0] * d, analysis.variances, analysis.components[:k], noise * (d - k))
    marginal = marginal_model(model, [True] * d)
    # Dividing a column by a scale multiplies the density by it. This undoes that.
    log_volume = fsum(log(column.scale) for column in analysis.scales)
    return [infer_z(marginal, scaled(x, analysis.scales)).log_density - log_volume for x in X]


def power_of_covariance(analysis: Analysis, k: int, noise: float, power: int) -> Matrix:
    """C or C⁻¹, for a `power` of 1 or −1, in the units that the columns were scaled to.

    Both have the same eigenvectors, so the power applies to each variance alone.
    """
    if power < 0:
        refuse_singular(analysis, k, noise)
    V, rest = Matrix.unchecked(analysis.components[:k]), noise and noise**power
    weighted = Matrix.unchecked((x**power - rest) * v for x, v in zip(analysis.variances, V))
    return V.T @ weighted + rest * Matrix.identity(V.shape[1])


def refuse_singular(analysis: Analysis, k: int, noise: float) -> None:
    d, rank = len(analysis.scales), analysis.rank()
    least = noise if k < d else analysis.variances[-1]
    # The rank says nothing about the noise if the solver stopped at the components that are kept.
    floor = RESOLVED * analysis.variances[0] if len(analysis.variances) == k < d else 0.0
    if rank < min(k + 1, len(analysis.variances)) or least <= floor or not isfinite(1 / least):
        raise InputError(
            "in some direction the model has no variance, or too little for a float, so it has no "
            "likelihood and its covariance has no inverse: keep fewer components than the data's "
            f"rank, {rank}"
        )
