"""`PCA`: the directions along which data varies most, and coordinates along them.

Notation: X is the data, with n rows and d columns; Z is X centred and perhaps standardised; the k
components are the rows of V; and the scores are T = ZVᵀ. The method itself is in
algorithms/pca.py. This class adds options and checks, and reaches the method through fitting.py.
"""

from collections.abc import Sequence
from itertools import repeat
from math import dist, fsum, hypot, isfinite, sqrt
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, Self

from linalg import (
    Floats,
    InputError,
    Labels,
    Matrix,
    Rows,
    ShapeError,
    Steps,
    Vector,
    watchable,
)
from linalg.core.checks import one_of, truth_value, whole_number
from linalg.core.messages import Option

from ..algorithms.pca import project, project_back
from ..estimator.base import Transformer, in_chosen_format
from ..estimator.fields import (
    FLAG,
    NUMBER,
    SCALES,
    TEXT,
    Array,
    Count,
    Maybe,
    Record,
    matrix,
    vector,
)
from ..estimator.inputs import Dataset, as_dataset, column_names, shown_names
from ..estimator.scaling import refuse_far_rows, scaled_batches, scaled_columns, unscaled
from ..render.document import Document
from . import n_components as choosing, story
from .analysis import Analysis
from .fitting import analyse_covariance, analyse_data
from .solvers import SOLVERS
from .statistics import correlations_with
from .summary import notes_on, summarize

if TYPE_CHECKING:
    from .outliers import Limits, Outliers


class PCA(Transformer):
    """Principal component analysis.

    The data X has n rows, one for each sample, and d columns. `fit` finds k components, and
    `transform` gives each row's scores along them. algorithms/pca.py explains the method.

    Parameters:
        n_components: How many components to keep. It is a count, a fraction of the variance such
            as 0.95, or a rule: "parallel", "elbow", "kaiser" or "mle". None keeps all min(n, d).
        solver: "auto" takes the quickest route that keeps twelve digits in every variance.
            "covariance", "jacobi" and "power" find the eigenvectors of the covariance matrix, and
            "exact" forms that matrix in exact arithmetic. "svd" decomposes the centred data.
            "dual" suits wide tables. "lanczos" and "randomized" find only the first k components.
        center: Whether to subtract each column's mean.
        standardize: Whether to give every column a variance of 1 first.
        whiten: Whether to give every column of scores a variance of 1.
        ddof: Variances divide by n − ddof. R's `prcomp` and scikit-learn use 1.
        tol, max_iter: The solver's tolerance and its limit on iterations. None leaves its own.
        random_state: The seed for "parallel", and for the solvers that start from random vectors.

    Attributes, after a fit:
        components_: k × d, with a unit vector in each row. Its largest entry is positive.
        explained_variance_: The variance along each component, largest first.
        explained_variance_ratio_: Each of those variances over the total variance of the columns.
        computed_variance_ratio_: The same for every component that was computed, kept or not.
        chance_variance_ratio_: The proportions that "parallel" expects by chance, or else None.
        singular_values_: Those of the centred data, or None after `fit_covariance`.
        noise_variance_: The mean variance of the components that were left out.
        mean_, scale_: What is subtracted from each column, and what it is then divided by.
        loadings_, correlations_, cos2_, communalities_, contributions_: See the help of each.
        solver_: The solver that ran. Pass it as `solver` to use that method again.
        n_components_, n_samples_, n_features_in_: k, n and d. n is None if it is not known.
        feature_names_in_: The names of the columns, or None.

    `fit` raises a ValueError for a bad option, for a missing value or one that is not a finite
    number, and for data with no variance. It raises `linalg.ConvergenceError` if the solver reaches
    `max_iter`. Asking for a result before a fit raises `NotFittedError`. If a row is so far out
    that its scores or distances overflow, the method that was asked raises a ValueError naming it.

    >>> model = PCA(1).fit([[2, 1], [-2, -1], [1, 2], [-1, -2]])
    >>> print(model.components_)
    [0.707107  0.707107]
    >>> print(model.transform([[2, 1]]))
    [2.12132]
    """

    _always_shown = ("ddof",)
    _output_prefix = "PC"
    _stored = {
        "_analysis": Record(
            Analysis,
            variances=Array("computed", NUMBER),
            deviations=Array("computed", NUMBER),
            components=Array("computed", vector("d")),
            solver=TEXT,
            squared=FLAG,
            scales=SCALES,
            spreads=Array("d", NUMBER),
            n_samples=Maybe(Count("n")),
            centered=FLAG,
            standardized=FLAG,
            whitened=FLAG,
            ddof=Count(least=0, below="n"),
            solver_was_chosen=FLAG,
            set_aside=Array("", Array("pair", TEXT, tuple), tuple),
            negative=NUMBER,
            never_negative=Array("", Count(least=0, below="d"), tuple),
        ),
        "n_components_": Count("k", at_most="computed"),
        "n_samples_": Maybe(Count(at_most="n")),
        "solver_": TEXT,
        "components_": matrix("k", "d"),
        "explained_variance_": vector("k"),
        "explained_variance_ratio_": vector("k"),
        "computed_variance_ratio_": vector("computed"),
        "chance_variance_ratio_": Maybe(vector("computed")),
        "singular_values_": Maybe(vector("k")),
        "noise_variance_": NUMBER,
        "mean_": vector("d"),
        "scale_": vector("d"),
    }

    def __init__(
        self,
        n_components: float | str | None = None,
        *,
        solver: str = "auto",
        center: bool = True,
        standardize: bool = False,
        whiten: bool = False,
        ddof: int = 0,
        tol: float | None = None,
        max_iter: int | None = None,
        random_state: int | None = 0,
    ) -> None:
        self.n_components = n_components
        self.solver = solver
        self.center = center
        self.standardize = standardize
        self.whiten = whiten
        self.ddof = ddof
        self.tol = tol
        self.max_iter = max_iter
        self.random_state = random_state

    @watchable
    def fit(self, X: Rows, y: Any = None) -> Steps[Self]:
        """Find the components of X, which has a row for each sample. `y` is ignored."""
        data = as_dataset(X)
        k, options = self._plan(min(data.shape))
        if self.n_components == "parallel":
            from .parallel import tables_needed

            tables_needed(*data.shape, self.center)  # refuse now, and not after the fit
        analysis, Z = yield from analyse_data(
            data.columns(), k, self.solver, center=self.center, ddof=self.ddof, **options
        )
        self._keep(analysis, Z, X)
        self._remember_columns(data)
        yield story.findings(self._analysis, self.n_components_, data.names, Z)
        return self

    @watchable
    def fit_covariance(
        self, C: Rows, n_samples: int | None = None, *, mean: Floats | None = None
    ) -> Steps[Self]:
        """Find the components from a covariance or correlation matrix C.

        `n_samples` is the number of rows behind C, which only `variance_intervals` needs.
        `transform` subtracts `mean`, if it is given. A ValueError says why C cannot be such a
        matrix, if it is not square and symmetric or gives some direction a negative variance.

        >>> PCA().fit_covariance([[4, 0], [0, 1]], n_samples=50).explained_variance_
        Vector([4.0, 1.0])
        """
        from .covariances import covariance_matrix  # here, since `fit` never needs it

        given = covariance_matrix(C)
        n = None if n_samples is None else whole_number("n_samples", n_samples, 2)
        centre = Vector([0] * len(given) if mean is None else mean)
        if len(centre) != len(given):
            raise ShapeError(f"the mean has length {len(centre)}, but C has {len(given)} rows")
        k, options = self._plan(len(given))
        analysis = yield from analyse_covariance(given, centre, k, self.solver, **options)
        self._keep(analysis, None, C)
        self.n_samples_ = n
        self._remember_columns(Dataset(given, column_names(C)))
        yield story.findings(self._analysis, self.n_components_, self.feature_names_in_, None)
        return self

    @in_chosen_format
    def transform(self, X: Rows) -> Matrix:
        """The scores: each row's coordinates along the components."""
        return self._plain_scores(X)

    def _plain_scores(self, X: Rows) -> Matrix:
        """The scores as a `Matrix`, whatever `set_output` chose. The library itself calls this."""
        rows, analysis = self._like_training_data(X), self._analysis
        scores: list[Floats] = []
        for Z in scaled_batches(rows, analysis.scales):
            T = project(Z, self.components_)
            if analysis.whitened:
                T = [[t / s for t in column] for column, s in zip(T, analysis.deviations)]
            scores += zip(*T)
        refuse_far_rows(scores)
        return Matrix.unchecked(scores)

    def inverse_transform(self, T: Rows) -> Matrix:
        """The points that have these scores, in the data's own units."""
        scores: list[Floats] = list(self._like_output(T).T)
        if self._analysis.whitened:
            scores = [[t * s for t in ts] for ts, s in zip(scores, self._analysis.deviations)]
        columns = zip(project_back(scores, self.components_), self._analysis.scales)
        points = list(zip(*[unscaled(z, repeat(tuple(scale))) for z, scale in columns]))
        refuse_far_rows(points)
        return Matrix.unchecked(points)

    def reconstruction_error(self, X: Rows) -> Vector:
        """Each row's squared distance from the components' span, measured after any scaling."""
        Z = self._prepared(X)
        nearest = project_back(project(Z, self.components_), self.components_)
        errors = [distance * distance for distance in map(dist, zip(*Z), zip(*nearest))]
        refuse_far_rows(zip(errors))
        return Vector.unchecked(errors)

    def hotelling_t2(self, X: Rows) -> Vector:
        """Each row's Σ t²/λ: how unusual it is within the components that have any variance."""
        from .outliers import t_squared

        t2 = t_squared(project(self._prepared(X), self.components_), self._analysis)
        refuse_far_rows(zip(t2))
        return Vector.unchecked(t2)

    def outliers(self, X: Rows, level: float = 0.99) -> Labels:
        """The indices of the rows whose T² or residual is past its limit."""
        return Labels(self.outlier_report(X, level).rows())

    def outlier_limits(self, X: Rows, level: float = 0.99) -> "Limits":
        """The `t2` and the `residual` that this share of normal rows would stay within."""
        return self.outlier_report(X, level).limits

    def outlier_report(self, X: Rows, level: float = 0.99) -> "Outliers":
        """How unusual each row of X is, with limits that `level` of normal rows would stay within.

        The report has every row's `t2` and `residuals`, and the `limits`. `rows()` gives the
        indices of the rows that are past a limit, and `ranked()` gives the same rows with the
        furthest first. `exceeded(i)` names the limits that row i is past.
        """
        from .outliers import find_outliers

        k, analysis = self.n_components_, self._analysis
        dropped = self.noise_variance_ * (analysis.most - k)
        return find_outliers(analysis, k, dropped, self._like_training_data(X), level)

    def cos2(self, X: Rows) -> Matrix:
        """For each row, the share of its squared distance from the mean that each component has."""
        Z = self._prepared(X)
        lengths = [hypot(*row) or 1.0 for row in zip(*Z)]
        refuse_far_rows(zip(lengths))
        rows = zip(zip(*project(Z, self.components_)), lengths)
        return Matrix.unchecked([(t / length) ** 2 for t in row] for row, length in rows)

    def variance_intervals(self, level: float = 0.95) -> list[tuple[float, float]]:
        """A (low, high) for the true variance of each kept component: λ/(1 ± z√(2/n)).

        `level` is the confidence, and z is its normal quantile. The formula assumes a large sample
        of normal data whose true variances all differ. A ValueError gives the reason if the data
        is standardised or not centred, or if the number of rows is unknown or too small.

        >>> model = PCA(1).fit_covariance([[4, 0], [0, 1]], n_samples=200)
        >>> [round(end, 3) for end in model.variance_intervals()[0]]
        [3.344, 4.975]
        """
        from .intervals import variance_intervals

        return variance_intervals(self._analysis, self.n_components_, self.n_samples_, level)

    def supplementary(self, X: Rows, extra: Rows) -> Matrix:
        """The correlation of each component (rows) with each column of `extra`.

        `extra` holds variables that took no part in the fit, with a row for each row of X. If a
        column has missing values, its other rows are used. A column or a component that has no
        variance gets 0. A ValueError says so if X and `extra` differ in their number of rows,
        or if their rows have the same names in a different order.

        >>> X = [[2, 1], [-2, -1], [1, 2], [-1, -2]]
        >>> print(PCA(1).fit(X).supplementary(X, [[7, 1], [1, 1], [7, 0], [1, 0]]).round(9))
        [1  0]
        """
        return correlations_with(self._plain_scores(X), X, extra, self._analysis.rank())

    def score_samples(self, X: Rows) -> Vector:
        """Each row's log-likelihood, under the normal distribution of `mean_` and `get_covariance`.

        A ValueError says so if that covariance is singular: keep fewer components than the rank.

        >>> PCA().fit([[-1], [1]]).score_samples([[0], [2]]).round(4)  # −½ log 2π − x²/2
        Vector([-0.9189, -2.9189])
        """
        from .likelihood import log_densities

        rows = self._like_training_data(X)
        densities = log_densities(self._analysis, self.n_components_, self.noise_variance_, rows)
        refuse_far_rows(zip(densities))
        return Vector.unchecked(densities)

    def score(self, X: Rows, y: Any = None) -> float:
        """The mean of `score_samples(X)`. Higher is better, and `y` is ignored."""
        densities = self.score_samples(X)
        return fsum(densities / len(densities))

    def get_covariance(self) -> Matrix:
        """The model's covariance matrix, in the data's own units, with or without `whiten`.

        It has each kept component's variance along that component, and `noise_variance_` in every
        other direction. If all the components were kept, it is the covariance of the data.

        >>> print(PCA(1).fit_covariance([[9, 0, 0], [0, 3, 0], [0, 0, 1]]).get_covariance())
        [9  0  0]
        [0  2  0]
        [0  0  2]
        """
        return self._covariance_to_power(1)

    def get_precision(self) -> Matrix:
        """The inverse of `get_covariance()`. A ValueError says so if there is no inverse."""
        return self._covariance_to_power(-1)

    def _covariance_to_power(self, power: int) -> Matrix:
        from .likelihood import power_of_covariance

        C = power_of_covariance(self._analysis, self.n_components_, self.noise_variance_, power)
        units = self.scale_**power
        C = (C * units).T * units
        if not all(isfinite(entry) for row in C for entry in row):
            raise InputError("this matrix is too large for floats: change the units of the data")
        return C / 2 + C.T / 2  # Rounding may have left the two triangles slightly different.

    @property
    def loadings_(self) -> Matrix:
        """Each component (rows) times its standard deviation, √λ."""
        return Matrix.unchecked(self._analysis.loadings(self.n_components_))

    @property
    def correlations_(self) -> Matrix:
        """The correlation of each component (rows) with each variable: v·√λ over its deviation."""
        rows = zip(self.components_, self._analysis.deviations)
        return Matrix.unchecked(
            [
                max(-1.0, min(1.0, entry * deviation / spread)) if spread else 0.0
                for entry, spread in zip(component, self._analysis.spreads)
            ]
            for component, deviation in rows
        )

    @property
    def cos2_(self) -> Matrix:
        """The proportion of each variable's variance that each component (rows) holds."""
        return self.correlations_**2

    @property
    def communalities_(self) -> Vector:
        """For each variable, the share of its variance that the kept components hold."""
        return Vector.unchecked(min(1.0, hypot(*r) ** 2) for r in zip(*self.correlations_))

    @property
    def contributions_(self) -> Matrix:
        """Each variable's share of each component (rows): v², so that every row sums to 1."""
        return Matrix.unchecked([entry * entry for entry in row] for row in self.components_)

    def summary(self) -> Document:
        """What was analysed, any warnings, the variances, the components and their loadings."""
        names = shown_names(self.feature_names_in_, self.n_features_in_)
        k, chance = self.n_components_, self.chance_variance_ratio_
        analysis, n = self._analysis, self.n_samples_
        return summarize(analysis, n, self.solver_, k, names, self.communalities_, chance)

    def _notes(self) -> list[str]:
        """The warnings of the summary, for an output that has no summary."""
        names = shown_names(self.feature_names_in_, self.n_features_in_)
        return list(
            notes_on(self._analysis, self.n_components_, names, self.chance_variance_ratio_)
        )

    def _plan(self, most: int) -> tuple[int, dict[str, Any]]:
        """Check the parameters, and say how many components must be computed, and how."""
        wanted: Any = self.n_components
        k = most  # a rule needs to see them all
        if isinstance(wanted, Integral):
            k = whole_number("n_components", wanted, 1, most)
        elif isinstance(wanted, str):
            one_of("n_components", wanted, choosing.RULES)
        elif wanted is not None and not (isinstance(wanted, Real) and 0 < float(wanted) <= 1):
            raise InputError(
                Option("n_components"),
                f" must be a count from 1 to {most}, a fraction of the variance such "
                f"as 0.95, 'elbow', 'kaiser', 'mle' or 'parallel', but is {wanted!r}",
            )
        for flag in ("center", "standardize", "whiten"):
            truth_value(flag, getattr(self, flag))
        whole_number("ddof", self.ddof, 0)
        one_of("solver", self.solver, SOLVERS)
        passed_on = ("standardize", "tol", "max_iter", "random_state")
        return k, {name: getattr(self, name) for name in passed_on}

    def _how_many(
        self, analysis: Analysis, Z: Sequence[Floats] | None, chance: Vector | None
    ) -> int:
        wanted, shares = self.n_components, analysis.shares
        if wanted is None:
            return analysis.most
        if isinstance(wanted, Integral):
            return int(wanted)
        if not isinstance(wanted, str):
            return choosing.enough_for(wanted, shares)
        if wanted == "elbow":
            return choosing.elbow(shares)
        if wanted == "kaiser":
            return choosing.kaiser(shares, sum(map(bool, analysis.spreads)))
        if chance is not None:
            return max(1, choosing.above_chance(shares, chance))
        if Z is None:
            raise InputError(
                Option("n_components", wanted),
                " needs the number of rows and their values: fit the data itself",
            )
        return choosing.minka(analysis, Z)

    def _keep(self, analysis: Analysis, Z: Sequence[Floats] | None, source: Rows) -> None:
        analysis = analysis._replace(
            centered=bool(self.center),
            standardized=bool(self.standardize),
            whitened=bool(self.whiten),
            ddof=int(self.ddof),
            solver_was_chosen=self.solver == "auto",
            set_aside=tuple(getattr(source, "set_aside", ())),
        )
        chance = None
        if self.n_components == "parallel" and Z is not None:
            from .parallel import chance_shares

            chance = Vector.unchecked(chance_shares(analysis, Z, self.random_state))
        k = self._how_many(analysis, Z, chance)
        if self.whiten and (rank := analysis.rank()) < k:
            raise InputError(
                f"cannot whiten {k} components, because the data has rank {rank} and the others "
                f"have no variance to divide by: keep at most {rank}"
            )
        self._analysis, self.chance_variance_ratio_ = analysis, chance
        n, dropped = analysis.n_samples, analysis.dropped_variance(k, Z)
        self.components_ = Matrix.unchecked(analysis.components[:k])
        self.explained_variance_ = Vector.unchecked(analysis.variances[:k])
        self.computed_variance_ratio_ = Vector.unchecked(analysis.shares)
        self.explained_variance_ratio_ = Vector.unchecked(analysis.shares[:k])
        self.singular_values_ = (
            Vector.unchecked(s * sqrt(n - self.ddof) for s in analysis.deviations[:k])
            if n
            else None
        )
        self.noise_variance_ = dropped / (analysis.most - k) if k < analysis.most else 0.0
        self.mean_ = Vector.unchecked(scale.mean for scale in analysis.scales)
        self.scale_ = Vector.unchecked(scale.scale for scale in analysis.scales)
        self.n_components_, self.n_samples_ = k, n
        self.solver_ = "covariance" if analysis.solver == "cholesky" else analysis.solver

    def _prepared(self, X: Rows) -> list[Floats]:
        """The columns of Z."""
        return scaled_columns(self._like_training_data(X), self._analysis.scales)
