"""The steps of algorithms/probabilistic_em.py, with two safeguards and a speed-up.

The safeguards are a floor under σ, and a slight pull towards the old W and μ. The pull settles
whatever the data leaves open, and moves no optimum.

Plain EM is slow when σ is small, because z then follows W so closely that W hardly moves. So each
step also fits a mean and a covariance to z, and absorbs them into μ and W (parameter expansion:
Liu, Rubin and Wu, 1998). That is still EM, for a larger model with the same likelihood.
"""

from collections.abc import Sequence
from math import sqrt
from operator import add

from linalg import Matrix, cholesky, right_singular, svd, trace
from linalg.kernels.products import combination, combinations
from linalg.kernels.vectors import EPSILON, Floats, Lists

from ...algorithms.matrices import plus, times
from ...algorithms.probabilistic_em import Sums, e_step, m_step
from ...algorithms.probabilistic_pca import Parameters
from .missing_patterns import condensed_groups
from .posterior import marginal_models

# This proportion of a matrix's trace, some hundreds of times the machine epsilon, is added to its
# diagonal, so that rounding errors leave the matrix positive definite.
JITTER = 1e-13
# A column of W whose length is this times σ adds only a millionth of σ² to a variance.
NEGLIGIBLE = 1e-3


class EM:
    """Maximises the likelihood of some rows, whose columns have these standard deviations."""

    def __init__(self, rows: Sequence[Floats], deviations: Floats) -> None:
        self.groups, self.least_noise = condensed_groups(rows), least_noise(deviations)
        self.deviations = [deviation or max(deviations) for deviation in deviations]
        self.n_rows = len(rows)

    def expect(self, parameters: Parameters) -> Sums:
        """The E step."""
        marginals = marginal_models(parameters, (group.observed for group in self.groups))
        return e_step(parameters, self.groups, marginals)

    def maximize(self, sums: Sums) -> Parameters:
        """The M step, with the floor and the pull, and then the expansion."""
        old_weights, old_mean, old_noise = sums.model
        noise = max(old_noise * sqrt(sums.error), self.least_noise)
        ridge, prior_rows = self.prior(old_weights, noise)
        pull = JITTER * trace(sums.uu)
        pulled = sums._replace(
            uu=plus(sums.uu, Matrix.diagonal([r + pull for r in (*ridge, 0.0)])),
            xu=plus(sums.xu, times(pull, list(zip(*old_weights, old_mean)))),
        )
        fitted = m_step(pulled)._replace(noise=noise)
        return _expanded(fitted, sums.uu, prior_rows) if old_weights else fitted

    def prior(self, weights: Sequence[Floats], noise: float) -> tuple[Floats, int]:
        """The effects of a prior on W, which only `BayesianPCA` has.

        A prior adds a number to each diagonal entry of Σ E[zzᵀ], and it weighs on the covariance of
        z like some more rows with z = 0.
        """
        return [0.0] * len(weights), 0

    def gain(self, before: Sums, after: Sums) -> float:
        """The rise in the quantity that is being maximised."""
        return after.log_likelihood - before.log_likelihood

    def safeguarded(self, guess: Parameters, current: Parameters) -> Parameters:
        """An extrapolated guess, made safe to try.

        A column of W shrinks while σ is still too large. It can grow back, but so slowly that the
        likelihood would seem to have settled. So each column is given a minimum length.
        """
        U, S, Vt = svd(guess.weights)
        directions = [[max(s, NEGLIGIBLE * guess.noise) * x for x in v] for s, v in zip(S, Vt)]
        return guess._replace(weights=combinations(U, directions))


def _expanded(model: Parameters, uu: Lists, prior_rows: int) -> Parameters:
    """Fit a mean m and a covariance LLᵀ to z. That z is m + Lz for a standard normal z."""
    weights, mean, noise = model
    *zz, (*totals, n) = uu
    m = [total / n for total in totals]
    scatter = [[p - n * (a * b) for p, b in zip(row, m)] for row, a in zip(zz, m)]
    L = cholesky(plus(scatter, JITTER * trace(zz) * Matrix.identity(len(m)))) / sqrt(n + prior_rows)
    mean = list(map(add, mean, combination(m, weights)))
    return Parameters(combinations(L.T, weights), mean, noise)


def least_noise(deviations: Floats) -> float:
    """A floor for σ. On data without noise, the likelihood grows without limit as σ falls to 0."""
    return max(1e-8 * min(filter(None, deviations)), 16 * EPSILON * max(deviations))


def with_orthogonal_columns(model: Parameters) -> Parameters:
    """The same model, with W's columns orthogonal and the longest first. Only z is rotated."""
    if not model.weights:
        return model
    S, Vt = right_singular(model.weights)
    return model._replace(weights=[[s * entry for entry in v] for s, v in zip(S, Vt)])


def weight_matrix(model: Parameters, unit: float) -> Matrix:
    """W times `unit`, with a row for each column of the data."""
    return Matrix.unchecked([unit * w[j] for w in model.weights] for j in range(len(model.mean)))
