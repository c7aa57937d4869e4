"""`ProbabilisticPCA`: PCA with a likelihood, so that it can score, sample and fill in values."""

from collections.abc import Sequence
from copy import copy
from itertools import compress
from math import fsum, hypot, isfinite, log
from statistics import fmean
from typing import Any, NamedTuple, Self

from linalg import (
    ConvergenceError,
    Floats,
    InputError,
    Matrix,
    Rows,
    Steps,
    Vector,
    normalized,
    watchable,
)
from linalg.core.checks import one_of, stopping_rule, truth_value, whole_number
from linalg.core.messages import Advice, Message, Option
from linalg.core.randomness import generator

from ...algorithms.matrices import sum_of_outer_products
from ...algorithms.probabilistic_pca import (
    Inference,
    Parameters,
    expected_row,
    posterior_covariance_root,
)
from ...core.redundancy import distinct_columns
from ...estimator.base import Transformer, in_chosen_format
from ...estimator.fields import (
    NUMBER,
    POSITIVE,
    SCALES,
    TEXT,
    Array,
    Count,
    Maybe,
    Record,
    Sparse,
    matrix,
    vector,
)
from ...estimator.inputs import Dataset, as_dataset
from ...estimator.scaling import ColumnScale, refuse_overflow, scaled, unscaled
from . import story
from .cross_validation import choose_k
from .em import weight_matrix, with_orthogonal_columns
from .maximum_likelihood import EMOptions, most_likely
from .missing_patterns import column_scales, group_rows, is_complete, only_columns
from .posterior import impute_rows, infer_rows, marginal_models
from .squarem import Fit

TOL, MAX_ITER = 1e-11, 20_000


class Posterior(NamedTuple):
    """The normal distribution of each row's z. Rows with the same columns share a covariance."""

    means: Matrix
    covariances: tuple[Matrix, ...]


class LatentModel(Transformer):
    """Wherever a method takes X, it may have missing values: None or NaN."""

    standardize: bool
    _allows_gaps = True
    _output_prefix = "z"
    _stored = {
        "n_components_": Count("k", least=0),
        "n_iter_": Count("steps"),
        "_parameters": Record(
            Parameters,
            weights=Array("k", Array("d", NUMBER)),
            mean=Array("d", NUMBER),
            noise=POSITIVE,
        ),
        "_scales": SCALES,
        "weights_": matrix("d", "k"),
        "components_": matrix("k", "d"),
        "explained_variance_": vector("k"),
        "noise_variance_": NUMBER,
        "mean_": vector("d"),
        "scale_": vector("d"),
        "log_likelihoods_": vector("steps"),
    }

    @watchable
    def fit(self, X: Rows, y: Any = None) -> Steps[Self]:
        """Fit the observed entries of X, which has a row for each sample. `y` is ignored."""
        standardize = truth_value("standardize", self.standardize)
        data = as_dataset(X, gaps=True)
        scales, deviations = column_scales(data, standardize)
        if not any(deviations):
            raise InputError("there is no variance to analyse: no column has two different values")
        refuse_overflow([hypot(*deviations) * hypot(*deviations)])
        unit = 1.0 if standardize else scales[0].scale
        rows = [scaled(row, scales) for row in data.rows if any(map(isfinite, row))]
        try:
            solver = self._learn(data.rows, rows, deviations, unit)
            yield story.opening(data.rows, scales, standardize, unit)
            found = yield from story.retold(solver, data.rows, scales)
        except ConvergenceError as error:
            error.partial = copy(self)._keep(error.partial, data, scales, unit)
            raise
        self._keep(found, data, scales, unit)
        yield story.findings(self._parameters, data.rows, scales, unit)
        return self

    @in_chosen_format
    def transform(self, X: Rows) -> Matrix:
        """Each row's most probable z: its PCA scores, whitened and shrunk towards 0."""
        return Matrix.unchecked(found.z for found in self._infer(self._like_training_data(X)))

    def posterior(self, X: Rows) -> Posterior:
        """The mean of each row's z, as from `transform`, and its k × k covariance."""
        rows = self._like_training_data(X)
        shared = {
            marginal.observed: Matrix.unchecked(
                sum_of_outer_products(posterior_covariance_root(marginal))
            )
            for marginal in marginal_models(self._parameters, group_rows(rows))
        }
        means = Matrix.unchecked(found.z for found in self._infer(rows))
        return Posterior(means, tuple(shared[bytes(map(isfinite, row))] for row in rows))

    def inverse_transform(self, Z: Rows) -> Matrix:
        """Wz + μ for each row z, in the data's own units."""
        rows = (expected_row(self._parameters, z) for z in self._like_output(Z))
        return Matrix.unchecked(unscaled(row, self._scales) for row in rows)

    def impute(self, X: Rows) -> Matrix:
        """X with each missing value replaced by its expected value, given the rest of its row."""
        return impute_rows(self._parameters, self._scales, self._like_training_data(X))

    def score_samples(self, X: Rows) -> Vector:
        """The log-likelihood of each row's observed entries."""
        rows = self._like_training_data(X)
        return Vector.unchecked(
            found.log_density - self._log_volume(row) for found, row in zip(self._infer(rows), rows)
        )

    def score(self, X: Rows, y: Any = None) -> float:
        """The mean log-likelihood of a row. Higher is better."""
        return fmean(self.score_samples(X))

    def sample(self, n: int, *, random_state: int | None = 0) -> Matrix:
        """n new rows: draw z, and add noise to Wz + μ."""
        random, rows = generator(random_state), []
        for _ in range(whole_number("n", n)):
            row = expected_row(
                self._parameters, [random.gauss() for _ in range(self.n_components_)]
            )
            noisy = [random.gauss(x, self._parameters.noise) for x in row]
            rows.append(unscaled(noisy, self._scales))
        return Matrix.unchecked(rows)

    def _learn(
        self, X: Matrix, rows: Sequence[Floats], deviations: Floats, unit: float
    ) -> Steps[Fit]:
        """Fit X's rows, now centred and scaled so that the columns have these deviations."""
        raise NotImplementedError

    def _keep(self, found: Fit, data: Dataset, scales: list[ColumnScale], unit: float) -> Self:
        parameters, history = found
        self._parameters, self._scales = with_orthogonal_columns(parameters), scales
        weights, mean, noise = self._parameters
        self.weights_ = weight_matrix(self._parameters, unit)
        self.components_ = Matrix.unchecked(normalized(w) if any(w) else w for w in weights)
        self.explained_variance_ = Vector.unchecked((unit * hypot(*w, noise)) ** 2 for w in weights)
        self.noise_variance_ = (unit * noise) ** 2
        self.mean_ = Vector.unchecked(unscaled(mean, scales))
        self.scale_ = Vector.unchecked(scale.scale / unit for scale in scales)
        self.n_components_, self.n_iter_ = len(weights), len(history)
        # This is `_log_volume`, added up over all the rows.
        shift = fsum(log(s.scale) * sum(map(isfinite, x)) for s, x in zip(scales, data.columns()))
        self.log_likelihoods_ = Vector.unchecked((x - shift) / len(data.rows) for x in history)
        self._remember_columns(data)
        return self

    def _infer(self, rows: Matrix) -> list[Inference]:
        return infer_rows(self._parameters, [scaled(row, self._scales) for row in rows])

    def _log_volume(self, row: Floats) -> float:
        """Dividing a column by a scale multiplies the density by it. This undoes that."""
        return sum(log(scale.scale) for scale in compress(self._scales, map(isfinite, row)))


class ProbabilisticPCA(LatentModel):
    """The most likely x = Wz + μ + ε, from data that may have missing values (None or NaN).

    The k coordinates z are standard normal, and the noise ε has the variance σ² in every column.
    pca/algorithms/probabilistic_pca.py explains the model, and probabilistic_em.py its EM.

    Parameters:
        n_components: k, as a count, or "held-out" to choose k by cross-validation.
        solver: "closed-form", "em", or "auto", which takes EM only if values are missing.
        standardize: Give each column a variance of 1 first. Set it if their units differ.
        tol: EM stops when a round gains at most this in log-likelihood for each row (1e-11).
        max_iter: The most steps of EM (20,000).
        random_state: The seed for the held-out rows, and for EM's start on complete data.

    Attributes, after `fit`:
        weights_: W, which is d × k. Its columns are orthogonal, and the longest is first.
        components_, explained_variance_: The directions of those columns, as rows, and the model's
            variance along each direction.
        mean_, scale_, noise_variance_: μ, what each column was divided by, and σ².
        log_likelihoods_, n_iter_: The data's `score` after each step, and the number of steps.
        n_components_, solver_: The k and the solver that were used.
        held_out_scores_: The score of each k that was tried, or None if k was given.

    `fit` raises `InputError` for a bad parameter, an empty column or data with no variance. After
    `max_iter` steps it raises `ConvergenceError`, whose `partial` is the model so far.

    >>> model = ProbabilisticPCA(1).fit([[1, 2], [2, 4], [3, 6], [10, None]])
    >>> print(model.impute([[10, None]]))
    [10  20]
    """

    _stored = dict(LatentModel._stored, solver_=TEXT, held_out_scores_=Maybe(Sparse(Count())))

    def __init__(
        self,
        n_components: int | str = "held-out",
        *,
        solver: str = "auto",
        standardize: bool = False,
        tol: float | None = None,
        max_iter: int | None = None,
        random_state: int | None = 0,
    ) -> None:
        self.n_components = n_components
        self.solver = solver
        self.standardize = standardize
        self.tol = tol
        self.max_iter = max_iter
        self.random_state = random_state

    def _learn(
        self, X: Matrix, rows: Sequence[Floats], deviations: Floats, unit: float
    ) -> Steps[Fit]:
        most = min(len(rows), len(deviations))
        tol, max_iter = stopping_rule(self.tol, self.max_iter, TOL, MAX_ITER)
        solver = one_of("solver", self.solver, ["auto", "closed-form", "em"])
        default = "closed-form" if is_complete(rows) else "em"
        if solver == "closed-form" and default == "em":
            raise InputError(
                "the data has missing values, so there is no closed form",
                Advice(": use ", Option("solver", "em")),
            )
        options = EMOptions(self.solver, tol, max_iter, self.random_state)
        if isinstance(self.n_components, str):
            name = Message(Option("n_components"), ", if not a count,")
            one_of(name, self.n_components, ["held-out"])
            distinct = only_columns(distinct_columns(X.T), rows, deviations)
            k, scores = choose_k(*distinct, most, options)
        else:
            k, scores = whole_number("n_components", self.n_components, 1, most), None
        self.solver_, self.held_out_scores_ = default if solver == "auto" else solver, scores
        return most_likely(rows, deviations, k, options, unit)
