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
from ..estimator.scaling import (
    divisor_for,
    refuse_far_rows,
    scaled_batches,
    scaled_columns,
    unscaled,
)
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

    Args:
        n_components: How many components to keep. It is a count, a proportion of the variance such
            as 0.95, or a rule: "parallel", "elbow", "kaiser" or "mle". None keeps all min(n, d).
        solver: "auto" takes the quickest route that keeps twelve digits in every variance.
            "covariance", "jacobi" and "power" find the eigenvectors of the covariance matrix, and
            "exact" forms that matrix in exact arithmetic. "svd" decomposes the centred data.
            "dual" suits wide tables. "lanczos" and "randomized" find only the first k components.
        center: Whether to subtract each column's mean.
        standardize: Whether to give every column a variance of 1 first.
        whiten: Whether to give every column of scores a variance of 1.
        ddof: Variances divide by n − ddof. R's `prcomp` and scikit-learn use 1.
        tol: The solver stops when its error is below this. None uses the solver's default.
        max_iter: The solver's limit on iterations. None uses the solver's default.
        random_state: The seed for "parallel", and for the solvers that start from random vectors.

    Attributes:
        components_: k × d, with a unit vector in each row. Its largest entry is positive.
        explained_variance_: The variance along each component, largest first.
        explained_variance_ratio_: Each of those variances over the total variance of the columns.
        computed_variance_ratio_: The same for every component that was computed, kept or not.
        chance_variance_ratio_: The proportions that "parallel" expects by chance, or else None.
        singular_values_: The singular values of the centred data, or None after `fit_covariance`.
        noise_variance_: The mean variance of the components that were left out.
        mean_: The number that is subtracted from each column.
        scale_: The number that each column is then divided by. It is 1 without `standardize`.
        loadings_: Each component times its standard deviation.
        correlations_: The correlation of each component (rows) with each variable (columns).
        cos2_: The squares of those correlations.
        communalities_: The proportion of each variable's variance that the kept components explain.
        contributions_: The squares of the entries of `components_`. Each row sums to 1.
        solver_: The solver that ran. Pass it as `solver` to use that method again.
        n_components_: k, the number of components that were kept.
        n_samples_: n, the number of rows. It is None if `fit_covariance` was not told it.
        n_features_in_: d, the number of columns.
        feature_names_in_: The names of the columns, or None.

    Raises:
        NotFittedError: An attribute or a result was asked for before a fit.
        InputError: An option or the data is not valid. This is a kind of `ValueError`. The options
            are checked by `fit`, and the help of each method gives its own errors.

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
        """Find the components of the data, and return the model.

        Args:
            X: The data, with a row for each sample: lists, an array, a DataFrame or a `Table`.
            y: Ignored. A scikit-learn pipeline passes it to every model.

        Raises:
            InputError: An option is not valid, a value is missing or is not a finite number, the
                rows differ in length, or the data has no variance.
            ConvergenceError: The solver reached `max_iter`.

        >>> PCA().fit([[2, 1], [-2, -1], [1, 2], [-1, -2]]).explained_variance_.round(9)
        Vector([4.5, 0.5])
        """
        data = as_dataset(X)
        k, options = self._plan(min(data.shape))
        if self.n_components == "parallel":
            from .parallel import tables_needed

            tables_needed(*data.shape, self.center)  # This refuses too large a job at once.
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
        """Find the components from a covariance or correlation matrix, and return the model.

        Args:
            C: The matrix.
            n_samples: The number of rows that C was computed from. `variance_intervals` needs it.
                The limits for outliers use it, and assume that C was divided by n − `ddof`.
                Without it, they treat C as the exact covariance of the population.
            mean: The means that `transform` subtracts. By default they are 0.

        Raises:
            InputError: C is not square and symmetric, or it gives some direction a negative
                variance. Or an option needs the rows of the data, as "parallel" does.
            ConvergenceError: The solver reached `max_iter`.

        >>> PCA().fit_covariance([[4, 0], [0, 1]], n_samples=50).explained_variance_
        Vector([4.0, 1.0])
        """
        from .covariances import covariance_matrix  # `fit` does not need this import.

        given = covariance_matrix(C)
        n = None if n_samples is None else whole_number("n_samples", n_samples, 2)
        centre = Vector([0] * len(given) if mean is None else mean)
        if len(centre) != len(given):
            raise ShapeError(f"the mean has length {len(centre)}, but C has {len(given)} rows")
        k, options = self._plan(len(given))
        if self.n_components in ("mle", "parallel"):
            raise InputError(
                Option("n_components", self.n_components),
                " needs the number of rows and their values: fit the data itself",
            )
        if n is not None:
            divisor_for(n, self.ddof)
        analysis = yield from analyse_covariance(given, centre, k, self.solver, **options)
        self._keep(analysis, None, C)
        self.n_samples_ = n
        self._remember_columns(Dataset(given, column_names(C)))
        yield story.findings(self._analysis, self.n_components_, self.feature_names_in_, None)
        return self

    @in_chosen_format
    def transform(self, X: Rows) -> Matrix:
        """The scores: each row's coordinates along the components, in an n × k `Matrix`.

        Args:
            X: Rows with the same columns as the fitted data. If both have named columns, they are
                matched by name, and any other column is ignored.

        Raises:
            InputError: A column or a value is missing, a value is not a finite number, or a row is
                so far from the mean that its result is too large for a float.

        >>> PCA(1).fit([[0, 0], [6, 8]]).transform([[6, 8], [3, 4]]).round(9)
        Matrix([[5.0], [0.0]])
        """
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
        """The points that have these scores, in the data's own units.

        Args:
            T: Scores, with a column for each component that was kept.

        Raises:
            InputError: T has the wrong number of columns, or a point is too large for floats.

        >>> PCA(1).fit([[0, 0], [6, 8]]).inverse_transform([[5], [0]]).round(9)
        Matrix([[6.0, 8.0], [3.0, 4.0]])
        """
        scores: list[Floats] = list(self._like_output(T).T)
        if self._analysis.whitened:
            scores = [[t * s for t in ts] for ts, s in zip(scores, self._analysis.deviations)]
        columns = zip(project_back(scores, self.components_), self._analysis.scales)
        points = list(zip(*[unscaled(z, repeat(tuple(scale))) for z, scale in columns]))
        refuse_far_rows(points)
        return Matrix.unchecked(points)

    def reconstruction_error(self, X: Rows) -> Vector:
        """Each row's squared distance from the space that the kept components span.

        With `standardize`, the distance is measured in standardised units.

        Args:
            X: Rows with the same columns as the fitted data.

        Raises:
            InputError: As for `transform`.

        >>> model = PCA(1).fit_covariance([[4, 0], [0, 1]])
        >>> model.reconstruction_error([[6, 0], [6, 3]])
        Vector([0.0, 9.0])
        """
        Z = self._prepared(X)
        nearest = project_back(project(Z, self.components_), self.components_)
        errors = [distance * distance for distance in map(dist, zip(*Z), zip(*nearest))]
        refuse_far_rows(zip(errors))
        return Vector.unchecked(errors)

    def hotelling_t2(self, X: Rows) -> Vector:
        """Hotelling's T² for each row: the sum of t²/λ over the components that were kept.

        Here t is the row's score and λ is the variance. A component with no variance is left out.

        Args:
            X: Rows with the same columns as the fitted data.

        Raises:
            InputError: As for `transform`.

        >>> model = PCA(1).fit_covariance([[4, 0], [0, 1]])
        >>> model.hotelling_t2([[2, 0], [6, 3]])
        Vector([1.0, 9.0])
        """
        from .outliers import t_squared

        t2 = t_squared(project(self._prepared(X), self.components_), self._analysis)
        refuse_far_rows(zip(t2))
        return Vector.unchecked(t2)

    def outliers(self, X: Rows, level: float = 0.99) -> Labels:
        """The indices of the rows whose T² or residual exceeds its limit. See `outlier_report`.

        Args:
            X: Rows with the same columns as the fitted data.
            level: The proportion of normally distributed rows that stay within each limit.

        Raises:
            InputError: `level` is not from 0.5 to below 1, or X is refused as by `transform`.

        >>> model = PCA(1).fit_covariance([[4, 0], [0, 1]])
        >>> model.outliers([[1, 1], [6, 0], [0, 3]])
        Labels([1, 2])
        """
        return Labels(self.outlier_report(X, level).rows())

    def outlier_limits(self, X: Rows, level: float = 0.99) -> "Limits":
        """The limits `t2` and `residual` for these rows. See `outlier_report`.

        Args:
            X: Rows with the same columns as the fitted data.
            level: The proportion of normally distributed rows that stay within each limit.

        Raises:
            InputError: `level` is not from 0.5 to below 1, or X is refused as by `transform`.

        >>> model = PCA(1).fit_covariance([[4, 0], [0, 1]])
        >>> round(model.outlier_limits([[0, 0]], level=0.95).t2, 2)  # This is 1.96².
        3.84
        """
        return self.outlier_report(X, level).limits

    def outlier_report(self, X: Rows, level: float = 0.99) -> "Outliers":
        """How unusual each row is, as an `Outliers`.

        A row can be far from the mean along the components, which `hotelling_t2` measures. Or it
        can be far from the components, which its residual, the `reconstruction_error`, measures.
        Each measure has a limit. The limits are lower if X is the fitted data than if it is new.

        Args:
            X: Rows with the same columns as the fitted data.
            level: The proportion of normally distributed rows that stay within each limit.

        Raises:
            InputError: `level` is not from 0.5 to below 1, or X is refused as by `transform`.

        >>> model = PCA(1).fit_covariance([[4, 0], [0, 1]])
        >>> report = model.outlier_report([[1, 1], [6, 0], [0, 3]])
        >>> report.t2, report.rows(), report.exceeded(2)
        ([0.25, 9.0, 0.0], [1, 2], ['residual'])
        """
        from .outliers import find_outliers

        k, analysis = self.n_components_, self._analysis
        dropped = self.noise_variance_ * (analysis.most - k)
        rows = self._like_training_data(X)
        return find_outliers(analysis, self.n_samples_, k, dropped, rows, level)

    def cos2(self, X: Rows) -> Matrix:
        """How well each component (columns) represents each row, from 0 to 1.

        It is the squared score, before any whitening, over the row's squared distance from the
        mean. That is the squared cosine of the angle between the centred row and the component.

        Args:
            X: Rows with the same columns as the fitted data.

        Raises:
            InputError: As for `transform`.

        >>> model = PCA(1).fit_covariance([[4, 0], [0, 1]])
        >>> model.cos2([[3, 4]]).round(9)
        Matrix([[0.36]])
        """
        Z = self._prepared(X)
        lengths = [hypot(*row) or 1.0 for row in zip(*Z)]
        refuse_far_rows(zip(lengths))
        rows = zip(zip(*project(Z, self.components_)), lengths)
        return Matrix.unchecked([(t / length) ** 2 for t in row] for row, length in rows)

    def variance_intervals(self, level: float = 0.95) -> list[tuple[float, float]]:
        """A confidence interval, (low, high), for the true variance of each kept component.

        The interval is λ/(1 ± z√(2/n)), where z is the normal quantile for the level. The formula
        assumes a large sample of normal data whose true variances all differ.

        Args:
            level: The confidence level, between 0 and 1.

        Raises:
            InputError: The data is standardised or not centred, the number of rows is unknown or
                too small, or `level` is out of range.

        >>> model = PCA(1).fit_covariance([[4, 0], [0, 1]], n_samples=200)
        >>> [round(end, 3) for end in model.variance_intervals()[0]]
        [3.344, 4.975]
        """
        from .intervals import variance_intervals

        return variance_intervals(self._analysis, self.n_components_, self.n_samples_, level)

    def supplementary(self, X: Rows, extra: Rows) -> Matrix:
        """The correlation of each component (rows) with each column of `extra`.

        A column or a component that has no variance gets 0.

        Args:
            X: Rows with the same columns as the fitted data.
            extra: Variables that took no part in the fit, with a row for each row of X. If a column
                has missing values, its other rows are used.

        Raises:
            InputError: X and `extra` differ in their number of rows, or their rows have the same
                names in a different order, or X is refused as by `transform`.

        >>> X = [[2, 1], [-2, -1], [1, 2], [-1, -2]]
        >>> print(PCA(1).fit(X).supplementary(X, [[7, 1], [1, 1], [7, 0], [1, 0]]).round(9))
        [1  0]
        """
        return correlations_with(self._plain_scores(X), X, extra, self._analysis.rank())

    def score_samples(self, X: Rows) -> Vector:
        """Each row's log-likelihood, under the normal distribution of `mean_` and `get_covariance`.

        Args:
            X: Rows with the same columns as the fitted data.

        Raises:
            InputError: The model's covariance matrix is singular, so keep fewer components than
                the data's rank. Or X is refused as by `transform`.

        >>> PCA().fit([[-1], [1]]).score_samples([[0], [2]]).round(4)  # −½ log 2π − x²/2
        Vector([-0.9189, -2.9189])
        """
        from .likelihood import log_densities

        rows = self._like_training_data(X)
        densities = log_densities(self._analysis, self.n_components_, self.noise_variance_, rows)
        refuse_far_rows(zip(densities))
        return Vector.unchecked(densities)

    def score(self, X: Rows, y: Any = None) -> float:
        """The mean of `score_samples(X)`. A higher score means a better model of these rows.

        Args:
            X: Rows with the same columns as the fitted data.
            y: Ignored. A scikit-learn pipeline passes it to every model.

        Raises:
            InputError: The model's covariance matrix is singular, so keep fewer components than
                the data's rank. Or X is refused as by `transform`.

        >>> round(PCA().fit([[-1], [1]]).score([[0], [2]]), 4)
        -1.9189
        """
        densities = self.score_samples(X)
        return fsum(densities / len(densities))

    def get_covariance(self) -> Matrix:
        """The model's covariance matrix, in the data's own units, with or without `whiten`.

        It has each kept component's variance along that component, and `noise_variance_` in every
        other direction. If all the components were kept, it is the covariance of the data.

        Raises:
            InputError: An entry is too large for a float.

        >>> print(PCA(1).fit_covariance([[9, 0, 0], [0, 3, 0], [0, 0, 1]]).get_covariance())
        [9  0  0]
        [0  2  0]
        [0  0  2]
        """
        return self._covariance_to_power(1)

    def get_precision(self) -> Matrix:
        """The inverse of `get_covariance()`.

        Raises:
            InputError: That matrix is singular, or its inverse is too large for a float.

        >>> PCA().fit_covariance([[4, 0], [0, 2]]).get_precision()
        Matrix([[0.25, 0.0], [0.0, 0.5]])
        """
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
        """Each component (rows) times its standard deviation, √λ.

        >>> PCA(1).fit_covariance([[5, 4], [4, 5]]).loadings_.round(4)
        Matrix([[2.1213, 2.1213]])
        """
        return Matrix.unchecked(self._analysis.loadings(self.n_components_))

    @property
    def correlations_(self) -> Matrix:
        """The correlation of each component's scores (rows) with each variable (columns).

        It is the loading divided by the variable's standard deviation, or 0 for a constant column.

        >>> PCA(1).fit_covariance([[5, 4], [4, 5]]).correlations_.round(4)
        Matrix([[0.9487, 0.9487]])
        """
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
        """The proportion of each variable's variance that each component (rows) explains.

        >>> PCA(1).fit_covariance([[5, 4], [4, 5]]).cos2_.round(9)
        Matrix([[0.9, 0.9]])
        """
        return self.correlations_**2

    @property
    def communalities_(self) -> Vector:
        """The proportion of each variable's variance that the kept components explain together.

        >>> PCA(1).fit_covariance([[5, 4], [4, 5]]).communalities_.round(9)
        Vector([0.9, 0.9])
        """
        return Vector.unchecked(min(1.0, hypot(*r) ** 2) for r in zip(*self.correlations_))

    @property
    def contributions_(self) -> Matrix:
        """The squares of the entries of each component (rows), which sum to 1.

        >>> PCA(1).fit_covariance([[5, 4], [4, 5]]).contributions_.round(9)
        Matrix([[0.5, 0.5]])
        """
        return Matrix.unchecked([entry * entry for entry in row] for row in self.components_)

    def summary(self) -> Document:
        """A report of what was analysed, with any warnings, the variances and the components.

        Print the `Document` that is returned, or call its `markdown()` or `latex()`.

        >>> report = PCA(1).fit_covariance([[5, 4], [4, 5]]).summary()
        >>> "1 of 2 components" in str(report)
        True
        """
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
        k = most  # A rule needs every variance.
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
        """The number of components to keep."""
        wanted, proportions = self.n_components, analysis.proportions
        if wanted is None:
            return analysis.most
        if isinstance(wanted, Integral):
            return int(wanted)
        if not isinstance(wanted, str):
            return choosing.enough_for(wanted, proportions)
        if wanted == "elbow":
            return choosing.elbow(proportions)
        if wanted == "kaiser":
            return choosing.kaiser(proportions, sum(map(bool, analysis.spreads)))
        if chance is not None:
            return max(1, choosing.above_chance(proportions, chance))
        assert Z is not None  # `fit_covariance` refuses this rule.
        return choosing.minka(analysis, Z)

    def _keep(self, analysis: Analysis, Z: Sequence[Floats] | None, source: Rows) -> None:
        """Choose the number of components, and set the attributes of a fitted model."""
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
            from .parallel import chance_proportions

            chance = Vector.unchecked(chance_proportions(analysis, Z, self.random_state))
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
        self.computed_variance_ratio_ = Vector.unchecked(analysis.proportions)
        self.explained_variance_ratio_ = Vector.unchecked(analysis.proportions[:k])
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
        """The columns of Z: X centred and scaled as the fitted data was."""
        return scaled_columns(self._like_training_data(X), self._analysis.scales)
