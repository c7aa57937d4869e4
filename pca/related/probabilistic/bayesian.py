"""Bayesian PCA (Bishop, 1999): probabilistic PCA that switches off needless components.

Column i of W has a normal prior with precision αᵢ, which is re-estimated as d/‖wᵢ‖². A short column
thus gets a tight prior, which shortens it further. Unless the data supports it, it falls to zero
and is dropped. With n complete rows, it survives if its variance is above about (1 + 2√(d/n))σ².
That is a little more than the most that noise alone gives to any direction.

The fit maximises the log-likelihood minus d·Σ log ‖wᵢ‖, so the columns that survive are shorter, by
a factor of about √(1 + d/n), which is large for wide data. The fit starts with as many columns as
the data allows. Complete data needs only one PCA. With missing values, a step of EM costs up to d³
for each pattern of them.
"""

from collections.abc import Sequence
from functools import partial
from math import fsum, hypot, inf, log, sqrt

from linalg import ConvergenceError, Floats, Matrix, Step, Steps, dot, drain, normalized
from linalg.core.checks import stopping_rule, whole_number

from ...algorithms.probabilistic_em import Sums
from ...algorithms.probabilistic_pca import Parameters
from ...core.redundancy import distinct_columns
from .em import EM, NEGLIGIBLE, weight_matrix, with_orthogonal_columns
from .maximum_likelihood import fit_closed_form, log_likelihood
from .missing_patterns import is_complete, only_columns
from .model import MAX_ITER, TOL, LatentModel
from .squarem import Fit, run_em


class BayesianPCA(LatentModel):
    """Bayesian PCA: probabilistic PCA that finds the number of components by itself.

    The model is x = Wz + μ + ε, and the methods are those of `ProbabilisticPCA`. A prior on each
    column of W shrinks that column to zero unless the data supports it, so the model may keep no
    component at all. The data may have missing values (None or NaN).

    Args:
        max_components: The most components to keep. None means one less than the number of columns.
        standardize: Give each column a variance of 1 first. Use it if the columns' units differ.
        tol: EM stops when a round of its steps improves the fit by at most this much for each row.
            None means 1e-11.
        max_iter: The most steps that EM may take. None means 20,000.

    Attributes:
        n_components_: The number of components kept, k.
        weights_: W, which is d × k. Its columns are orthogonal, and the longest is first.
        components_: The directions of the columns of W, as rows.
        explained_variance_: The model's variance along each of those directions.
        noise_variance_: σ², the variance of the noise in every column.
        mean_: μ.
        scale_: What each column was divided by. It is 1 unless the data was standardised.
        log_likelihoods_: The `score` of the data after each step. It can fall, because the fit also
            takes account of the prior.
        n_iter_: The number of steps taken.
        n_features_in_: The number of columns, d.
        feature_names_in_: The names of the columns, or None if they had no names.

    Raises:
        NotFittedError: A result was asked for before `fit`. See `fit` for its own errors.

    >>> from pca import sample_normal
    >>> C = [[5, 4, 0, 0], [4, 5, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]  # variances 9, 1, 1 and 1
    >>> BayesianPCA().fit(sample_normal([0, 0, 0, 0], C, 200)).n_components_
    1
    """

    def __init__(
        self,
        max_components: int | None = None,
        *,
        standardize: bool = False,
        tol: float | None = None,
        max_iter: int | None = None,
    ) -> None:
        self.max_components = max_components
        self.standardize = standardize
        self.tol = tol
        self.max_iter = max_iter

    def _learn(
        self, X: Matrix, rows: Sequence[Floats], deviations: Floats, unit: float
    ) -> Steps[Fit]:
        tol, max_iter = stopping_rule(self.tol, self.max_iter, TOL, MAX_ITER)
        most = len(deviations)
        if self.max_components is not None:
            most = whole_number("max_components", self.max_components)

        def run(rows: Sequence[Floats], deviations: Floats, k: int) -> Steps[Fit]:
            # With nearly a component for each row, σ would start near 0 and all would seem real.
            start = drain(fit_closed_form(rows, deviations, max(1, min(k, len(rows) // 2))))
            if is_complete(rows):
                return _with_priors(start, rows, k, unit)
            start = _pruned(start._replace(weights=start.weights[:k]))
            return run_em(_RelevanceEM(rows, deviations), start, tol, max_iter, unit)

        kept = distinct_columns(X.T)
        k = min(most, max(1, len(kept) - 1))
        if len(kept) < len(deviations):
            try:
                parameters, _ = drain(run(*only_columns(kept, rows, deviations), k))
            except ConvergenceError as error:  # This run only chooses k. It is not the fit.
                parameters, _ = error.partial
            k = len(parameters.weights)
        return run(rows, deviations, k)


def _with_priors(start: Parameters, rows: Sequence[Floats], most: int, unit: float) -> Steps[Fit]:
    """The fit to complete rows, from the closed form: only σ and the columns' lengths change.

    Write u for ‖w‖²/σ². Where the derivatives are zero, σ² is the variance that is dropped, plus
    σ²d/(nu) for each of the k columns, over d − k. So the lengths and σ² are found by turns, and σ²
    rises until it settles.
    """
    weights, mean, noise = start
    n, d = len(rows), len(mean)
    variances = [dot(w, w) + noise**2 for w in weights]
    beyond = (d - len(weights)) * noise**2
    while True:
        lengths = [_squared_length(variance / noise**2, n, d) for variance in variances[:most]]
        kept = [u for u in lengths if u]
        columns = [[sqrt(u) * noise * x for x in normalized(w)] for u, w in zip(kept, weights)]
        found = Parameters(columns, mean, noise)
        dropped = beyond + fsum(variances[len(kept) :])
        shrinkage = noise**2 * d / n * fsum(1 / u for u in kept)
        higher = sqrt((dropped + shrinkage) / max(1, d - len(kept)))
        rise = max(0.0, higher / noise - 1)
        sentence = f"With σ at {unit * noise:.6g}, the priors leave k = {len(kept)}."
        yield Step("maximise", "priors", sentence, partial(weight_matrix, found, unit), [], rise)
        if rise < 1e-13:
            return found, [log_likelihood(found, rows)]
        noise = higher


def _squared_length(variance: float, n: int, d: int) -> float:
    """With σ² as the unit, the larger u with nu(λ − u − 1) = d(u + 1)², or 0 if there is none."""
    b = n * (variance - 1) - 2 * d
    discriminant = b * b - 4 * (n + d) * d
    return (b + sqrt(discriminant)) / (2 * (n + d)) if b > 0 and discriminant > 0 else 0.0


class _RelevanceEM(EM):
    """EM with the priors. Of all rotations of W they favour the one with orthogonal columns."""

    def maximize(self, sums: Sums) -> Parameters:
        return _pruned(super().maximize(sums))

    def prior(self, weights: Sequence[Floats], noise: float) -> tuple[Floats, int]:
        d = len(self.deviations)
        return [d * (noise / hypot(*w)) ** 2 for w in weights], d  # These are σ²αᵢ, and d rows.

    def gain(self, before: Sums, after: Sums) -> float:
        old, new = before.model.weights, after.model.weights
        if len(new) < len(old):  # The prior's density at a column of zeros is infinite.
            return inf
        shrinkage = sum(len(v) * log(hypot(*v) / hypot(*w)) for v, w in zip(old, new))
        return super().gain(before, after) + shrinkage

    def safeguarded(self, guess: Parameters, current: Parameters) -> Parameters:
        """Going too far could switch a good component off, so no guess may halve a column."""
        guess = with_orthogonal_columns(guess)
        pairs = zip(guess.weights, current.weights)
        return guess if all(2 * hypot(*w) > hypot(*v) for w, v in pairs) else current


def _pruned(parameters: Parameters) -> Parameters:
    weights, mean, noise = with_orthogonal_columns(parameters)
    return Parameters([w for w in weights if hypot(*w) > NEGLIGIBLE * noise], mean, noise)
