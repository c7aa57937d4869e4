"""`ProbabilisticPCA`: PCA with a likelihood, so that it can score, sample and fill in values."""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import compress
from math import fsum, hypot, isfinite, log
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
from ...estimator.scaling import ColumnScale, refuse_far_rows, refuse_overflow, scaled, unscaled
from . import story
from .cross_validation import choose_k
from .em import weight_matrix, with_orthogonal_columns
from .maximum_likelihood import EMOptions, most_likely
from .missing_patterns import column_scales, group_rows, is_complete, only_columns
from .posterior import impute_rows, infer_rows, marginal_models
from .squarem import Fit

TOL, MAX_ITER = 1e-11, 20_000


class Posterior(NamedTuple):
    """The normal distribution of each row's hidden coordinates z, as `posterior` returns it.

    Attributes:
        means: The mean of z, with a row for each row of the data.
        covariances: The k × k covariance matrix of z, for each row. Rows that have the same
            missing values have the same matrix.

    >>> model = ProbabilisticPCA(1).fit([[2, 1], [-2, -1], [1, 2], [-1, -2]])
    >>> print(model.posterior([[None, None]]).covariances[0])
    [1]
    """

    means: Matrix
    covariances: tuple[Matrix, ...]


def _finite(rows: Iterable[Floats]) -> Matrix:
    """The rows as a matrix. An error names the first row in which a result has overflowed."""
    matrix = Matrix.unchecked(rows)
    refuse_far_rows(matrix)
    return matrix


class LatentModel(Transformer):
    """What `ProbabilisticPCA` and `BayesianPCA` have in common: the model x = Wz + μ + ε.

    Wherever a method takes X, the rows may have missing values, written as None or NaN.
    """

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
        """Fit the observed entries of `X`, and return the model. `y` is ignored.

        X has a row for each sample. A missing value is None or NaN.

        Raises:
            InputError: An option is out of range, an entry is infinite or is not a number, a column
                is empty, or the data has no variance.
            ConvergenceError: `max_iter` steps were not enough. Its `partial` is the model so far.

        >>> model = ProbabilisticPCA(1).fit([[2, 1], [-2, -1], [1, 2], [-1, -2]])
        >>> round(model.noise_variance_, 9)
        0.5
        """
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
        """The most probable z for each row of `X`, given the row's observed entries.

        For a complete row these are its PCA scores, whitened and then shrunk towards 0.

        Raises:
            InputError: X does not have the fitted columns, or a result is too large for a float.

        >>> model = ProbabilisticPCA(1).fit([[2, 1], [-2, -1], [1, 2], [-1, -2]])
        >>> print(model.transform([[5, None]]))
        [2.82843]
        """
        return _finite(found.z for found in self._infer(self._like_training_data(X)))

    def posterior(self, X: Rows) -> Posterior:
        """The distribution of z for each row of `X`. The errors are those of `transform`.

        Returns:
            A `Posterior`. Its `means` are what `transform` gives, and its `covariances` have a
            k × k matrix for each row.

        >>> model = ProbabilisticPCA(1).fit([[2, 1], [-2, -1], [1, 2], [-1, -2]])
        >>> print(model.posterior([[5, None]]).covariances[0])
        [0.2]
        """
        rows = self._like_training_data(X)
        shared = {
            marginal.observed: Matrix.unchecked(
                sum_of_outer_products(posterior_covariance_root(marginal))
            )
            for marginal in marginal_models(self._parameters, group_rows(rows))
        }
        means = _finite(found.z for found in self._infer(rows))
        return Posterior(means, tuple(shared[bytes(map(isfinite, row))] for row in rows))

    def inverse_transform(self, Z: Rows) -> Matrix:
        """The row Wz + μ for each row z of `Z`, in the units of the data.

        Raises:
            InputError: Z does not have k columns, or a result is too large for a float.

        >>> model = ProbabilisticPCA(1).fit([[2, 1], [-2, -1], [1, 2], [-1, -2]])
        >>> print(model.inverse_transform([[2**0.5]]))
        [2  2]
        """
        rows = (expected_row(self._parameters, z) for z in self._like_output(Z))
        return _finite(unscaled(row, self._scales) for row in rows)

    def impute(self, X: Rows) -> Matrix:
        """`X` with each missing value replaced by its expected value, given the rest of its row.

        The model is a normal distribution, so an expected value can be negative even if no value
        in the data is. `fill_gaps` fills a table without that risk. The errors are those of
        `transform`.

        >>> model = ProbabilisticPCA(1).fit([[2, 1], [-2, -1], [1, 2], [-1, -2]])
        >>> print(model.impute([[5, None]]))
        [5  4]
        """
        return _finite(impute_rows(self._parameters, self._scales, self._like_training_data(X)))

    def score_samples(self, X: Rows) -> Vector:
        """The log-likelihood of the observed entries in each row of `X`.

        An unusual row has a low value. The errors are those of `transform`.

        >>> model = ProbabilisticPCA(1).fit([[2, 1], [-2, -1], [1, 2], [-1, -2]])
        >>> [round(value, 2) for value in model.score_samples([[2, 2], [2, -2]])]
        [-3.13, -10.24]
        """
        rows = self._like_training_data(X)
        scores = Vector.unchecked(
            found.log_density - self._log_volume(row) for found, row in zip(self._infer(rows), rows)
        )
        refuse_far_rows(zip(scores))
        return scores

    def score(self, X: Rows, y: Any = None) -> float:
        """The mean of `score_samples` for the rows of `X`. Higher is better. `y` is ignored.

        >>> model = ProbabilisticPCA(1).fit([[2, 1], [-2, -1], [1, 2], [-1, -2]])
        >>> round(model.score([[2, 2], [2, -2]]), 2)
        -6.69
        """
        scores = self.score_samples(X)
        return fsum(scores / len(scores))  # Dividing first keeps the sum from overflowing.

    def sample(self, n: int, *, random_state: int | None = 0) -> Matrix:
        """Draw new rows from the model. Each is Wz + μ + ε, for a random z and random noise ε.

        Args:
            n: The number of rows.
            random_state: The seed of the random numbers. None gives different ones each time.

        Raises:
            InputError: n is not a whole number of at least 1.

        >>> ProbabilisticPCA(1).fit([[2, 1], [-2, -1], [1, 2], [-1, -2]]).sample(5).shape
        (5, 2)
        """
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
    """Probabilistic PCA: fit x = Wz + μ + ε to data that may have missing values (None or NaN).

    The k hidden coordinates z are standard normal, and the noise ε has the variance σ² in every
    column. The fit finds the W, μ and σ² of maximum likelihood.
    pca/algorithms/probabilistic_pca.py explains the model, and probabilistic_em.py explains how EM
    (expectation–maximisation) fits it.

    Args:
        n_components: The number k, or "held-out" to choose k by cross-validation.
        solver: "closed-form", "em", or "auto", which takes EM only if values are missing.
        standardize: Give each column a variance of 1 first. Use it if the columns' units differ.
        tol: EM stops when a round of its steps raises the mean log-likelihood of a row by at most
            this much. None means 1e-11.
        max_iter: The most steps that EM may take. None means 20,000.
        random_state: The seed for choosing the held-out rows, and for EM's start on complete data.

    Attributes:
        weights_: W, which is d × k. Its columns are orthogonal, and the longest is first.
        components_: The directions of the columns of W, as rows.
        explained_variance_: The model's variance along each of those directions.
        noise_variance_: σ².
        mean_: μ.
        scale_: What each column was divided by. It is 1 unless the data was standardised.
        log_likelihoods_: The `score` of the data after each step.
        n_iter_: The number of steps taken.
        n_components_: The k that was used.
        solver_: The solver that was used, "closed-form" or "em".
        held_out_scores_: The score of each k that was tried, or None if k was given.
        n_features_in_: The number of columns, d.
        feature_names_in_: The names of the columns, or None if they had no names.

    Raises:
        NotFittedError: A result was asked for before `fit`. See `fit` for its own errors.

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
