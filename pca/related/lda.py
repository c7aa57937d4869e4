"""`LDA`: the steps of algorithms/lda.py, with safeguards for data that the textbook cannot take.

The textbook inverts the covariance within the classes, which may be singular. Here a direction with
no variance at all is dropped. A direction that varies only between the classes separates them
perfectly, so it is called perfect, and comes first.

With as many columns as rows, some direction is always perfect by chance, and may predict new rows
badly: reduce such data with PCA first.
"""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from math import dist, fsum, hypot
from typing import Any, Self

from linalg import InputError, Labels, Matrix, Rows, ShapeError, Vector, right_singular
from linalg.core.checks import whole_number
from linalg.core.entries import listed
from linalg.kernels.ordering import leading_sign, oriented
from linalg.kernels.products import combinations, orthogonalized
from linalg.kernels.vectors import EPSILON, Floats, frobenius, normalized

from ..algorithms.lda import (
    Groups,
    between_classes,
    class_means,
    class_probabilities,
    fisher_directions,
    whitening,
    within_classes,
)
from ..data.table import Table
from ..estimator.base import Transformer, in_chosen_format
from ..estimator.fields import LABEL, NUMBER, SCALES, Array, Count, matrix, vector
from ..estimator.inputs import Dataset, as_dataset, is_missing
from ..estimator.scaling import prepare, refuse_far_rows, scaled_columns

# Along a perfect direction, this tiny standard deviation within the classes stands in for 0.
PERFECT = 1e-6
# A column that is constant within each class has no standard deviation there to serve as its unit.
# Its unit is this proportion of its standard deviation over all the rows.
TIGHTEST = 1e-3
# A direction's standard deviation counts as rounding error below this proportion of the columns'.
NOTHING = 1e-10


def _classes(labels: Iterable[Hashable]) -> Labels:
    classes = Labels(labels)
    vars(classes)["dtype"] = object  # scikit-learn reads this when it draws class boundaries.
    return classes


class LDA(Transformer):
    """Linear discriminant analysis: find directions that separate known classes, and classify rows.

    The scores have variance 1 within the classes, with divisor n. Along a direction that has no
    variance within the classes, the scores have variance 1 over all the rows.
    pca/algorithms/lda.py explains the method.

    Args:
        n_components: How many directions `transform` gives. By default it gives all, which is at
            most one fewer than there are classes. `predict` always uses all the directions.

    Attributes:
        components_: The directions, in rows, with the best first.
        explained_variance_ratio_: Each direction's ratio of variance between the classes to
            variance within them, as a proportion of the sum of all those ratios.
        classes_: The labels of the classes, sorted if they can be.
        priors_: The proportion of the rows that is in each class.
        means_: The mean of each class, in rows.
        mean_: The mean of all the rows.
        n_components_: The number of directions kept.
        n_features_in_: The number of columns.
        feature_names_in_: The names of the columns, or None if they had no names.

    Raises:
        NotFittedError: A result was asked for before `fit`. See `fit` for its own errors.

    >>> model = LDA().fit([[-9, 0], [9, 0], [0, 1], [-9, 4], [9, 4], [0, 5]], list("aaabbb"))
    >>> model.predict([[50, 1], [-50, 4]])
    Labels(['a', 'b'])
    """

    _estimator_type = "classifier"
    _output_prefix = "LD"
    _stored = {
        "classes_": Array("classes", LABEL, _classes),
        "_scales": SCALES,
        "_axes": Array("axes", vector("d")),
        "_units": Array("axes", NUMBER),
        "_centres": Array("classes", Array("axes", NUMBER, tuple)),
        "n_components_": Count("k", at_most="axes"),
        "components_": matrix("k", "d"),
        "explained_variance_ratio_": vector("k"),
        "priors_": vector("classes"),
        "mean_": vector("d"),
        "means_": matrix("classes", "d"),
    }

    def __init__(self, n_components: int | None = None) -> None:
        self.n_components = n_components

    def fit(self, X: Rows, y: Iterable[Hashable] | None = None) -> Self:
        """Find the directions that separate the classes, and return the model.

        Args:
            X: The data, with a row for each sample.
            y: The label of each row, as text or numbers. By default, the labels of a `Table`.

        Raises:
            InputError: An entry is not a finite number, a row has no label, the labels do not form
                two or more classes, all the rows are alike, `n_components` is too large, or one
                class lies so far away that floats cannot keep the other classes apart.

        >>> LDA().fit([[0], [2], [8], [10]], list("aabb")).means_
        Matrix([[1.0], [9.0]])
        """
        data = as_dataset(X)
        labels = _labels(X, y, len(data.rows))
        classes, groups = _grouped(labels)
        Z, scales, deviations = prepare(data.columns(), standardize=True)
        if not any(deviations):
            raise InputError("there is no variance to analyse: LDA needs rows that differ")
        axes, perfect_units = _discriminants(Z, groups)
        wanted = len(axes) if self.n_components is None else self.n_components
        k = whole_number("n_components", wanted, 1, len(axes))

        # Along each axis the classes have a standard deviation of 1, so they are round. A score is
        # the position on an axis times its unit, which is 1 unless the axis is perfect.
        units = perfect_units + [1.0] * (len(axes) - len(perfect_units))
        components = [axis * unit / [s.scale for s in scales] for axis, unit in zip(axes, units)]
        axes = [axis * leading_sign(component) for axis, component in zip(axes, components)]
        centres = [class_means(scores, groups) for scores in combinations(axes, Z)]
        centres[: len(perfect_units)] = map(_merged, centres[: len(perfect_units)])
        _refuse_merged_classes(data, classes, groups, list(zip(*centres)))

        self._scales, self._axes, self._units = scales, axes, units
        self._centres = list(zip(*centres))
        self.classes_, self.n_components_ = _classes(classes), k
        self.components_ = Matrix.unchecked(map(oriented, components[:k]))
        self.priors_ = Vector.unchecked(len(group) / len(labels) for group in groups)
        self.mean_ = Vector.unchecked(scale.mean for scale in scales)
        self.means_ = Matrix.unchecked(class_means(x, groups) for x in zip(*data.rows)).T
        ratios = [self.priors_ @ [m * m for m in means] for means in centres]
        self.explained_variance_ratio_ = Vector.unchecked(ratios[:k]) / (fsum(ratios) or 1.0)
        self._remember_columns(data)
        return self

    @in_chosen_format
    def transform(self, X: Rows) -> Matrix:
        """The scores of the rows of `X`, which are (X − mean_) @ components_.T.

        Raises:
            InputError: X does not have the fitted columns, or a result is too large for a float.

        >>> print(LDA().fit([[0], [2], [8], [10]], list("aabb")).transform([[7]]))
        [2]
        """
        columns = zip(self._positions(X), self._units[: self.n_components_])
        scores = Matrix.unchecked(zip(*[[unit * t for t in column] for column, unit in columns]))
        refuse_far_rows(scores)
        return scores

    def predict_proba(self, X: Rows) -> Matrix:
        """For each row of `X`, the probability of each class, in the order of `classes_`.

        The classes are taken to be normally distributed, all with the same covariance matrix. The
        errors are those of `transform`.

        >>> print(LDA().fit([[0], [2], [8], [10]], list("aabb")).predict_proba([[5]]))
        [0.5  0.5]
        """
        probabilities = Matrix.unchecked(
            class_probabilities(t, self._centres, self.priors_) for t in zip(*self._positions(X))
        )
        refuse_far_rows(probabilities)
        return probabilities

    def predict(self, X: Rows) -> Labels:
        """The most probable class of each row of `X`. The errors are those of `transform`.

        >>> LDA().fit([[0], [2], [8], [10]], list("aabb")).predict([[4], [6]])
        Labels(['a', 'b'])
        """
        return Labels(self.classes_[row.index(max(row))] for row in self.predict_proba(X))

    def score(self, X: Rows, y: Iterable[Hashable] | None = None) -> float:
        """The proportion of the rows of `X` whose label is predicted correctly. `y` is as in `fit`.

        Raises:
            InputError: A row has no label, or `transform` refuses X.

        >>> LDA().fit([[0], [2], [8], [10]], list("aabb")).score([[4], [6]], ["a", "a"])
        0.5
        """
        predicted = self.predict(X)
        labels = _labels(X, y, len(predicted))
        return sum(bool(a == b) for a, b in zip(predicted, labels)) / len(labels)

    def _positions(self, X: Rows) -> list[list[float]]:
        """For each of `_axes`, where the rows lie along it."""
        return combinations(self._axes, scaled_columns(self._like_training_data(X), self._scales))


def _discriminants(Z: Sequence[Floats], groups: Groups) -> tuple[list[Vector], list[float]]:
    """The axes for the standardised columns Z, best first, and the unit of each perfect axis."""
    D, units, rounding_errors = zip(*[_equilibrated(z, groups) for z in Z])
    B = Matrix.unchecked(between_classes(z, groups) for z in Z).T / units

    def is_real(deviation: float, v: Vector) -> bool:
        return deviation > NOTHING + abs(v) @ rounding_errors

    varying = [(s, v) for s, v in zip(*right_singular(zip(*D))) if is_real(s, v)]
    W, basis = list(map(Vector.unchecked, whitening(varying))), [v for _, v in varying]

    # What is left of the means, outside that basis, lies where nothing varies within the classes.
    # The further apart the classes are, the more of what is left may be rounding error.
    reach = 1 + frobenius(B @ w for w in W)
    S, Vt = right_singular(orthogonalized(row, basis) for row in B)
    perfect = [(s, v) for s, v in zip(S, Vt) if is_real(s / reach, v)][: len(groups) - 1]
    for s, v in perfect:  # The other scores must be uncorrelated with the perfect ones.
        overlap = (B @ (v / s)) @ B
        W = [w - (w @ overlap) * (v / s) for w in W]

    axes = [v / PERFECT for _, v in perfect]
    if k := min(len(groups) - 1 - len(perfect), len(W)):
        axes += map(Vector.unchecked, fisher_directions(B, W, k)[1])
    varies = list(map(any, Z))  # A constant column gets a weight of exactly 0.
    return [axis * varies / units for axis in axes], [PERFECT / s for s, _ in perfect]


def _equilibrated(z: Floats, groups: Groups) -> tuple[Floats, float, float]:
    """Return a column of D scaled to length 1, its length before that, and its relative error.

    D holds each value's difference from the mean of its class. Scaling its columns keeps a far
    class from hiding the differences between the other classes. And where wide data can be
    separated in many ways, the scaling favours a column that separates the classes by itself.
    """
    column = within_classes(z, groups)
    deviation, rounding = hypot(*column), 4 * EPSILON * max(map(abs, z))
    if deviation <= rounding:
        return [0.0] * len(z), TIGHTEST, 0.0
    return normalized(column), deviation, rounding / deviation


def _merged(means: Floats) -> list[float]:
    """Make means equal if they are less than 1 apart. On a perfect axis, that is rounding error."""
    return [next(first for first in means if abs(first - mean) < 1) for mean in means]


def _refuse_merged_classes(
    data: Dataset, classes: Sequence[Any], groups: Groups, centres: Sequence[Floats]
) -> None:
    """Classes that differ by two standard deviations in one column have centres that far apart.

    If the centres are closer, the difference was lost in rounding, beside a far larger one.
    """
    near = [(a, b) for b, m in enumerate(centres) for a in range(b) if dist(centres[a], m) < 1]
    if not near:
        return
    for j, x in enumerate(zip(*data.rows)):
        means, deviation = class_means(x, groups), hypot(*within_classes(x, groups))
        for a, b in near:
            if abs(means[a] - means[b]) > 2 * deviation + NOTHING * abs(means[a]):
                raise InputError(
                    f"classes {classes[a]!r:.40} and {classes[b]!r:.40} differ in "
                    f"{data.column_name(j)}, but another class lies so far away that floats cannot "
                    "keep them apart: correct that class's values, or fit without it"
                )


def _labels(X: Rows, y: Iterable[Hashable] | None, n: int) -> Sequence[Any]:
    given = X.labels if y is None and isinstance(X, Table) else y
    if given is None:
        raise InputError("LDA needs the class of each row: pass y, or a table that has labels")
    labels = listed(given, "y")
    if len(labels) != n:
        raise ShapeError(f"y needs a label for each row, {n}, but has {len(labels)}")
    for i, label in enumerate(labels):
        if not isinstance(label, Hashable):
            raise InputError(f"label {i} is {label!r:.40}: y must be a flat sequence of labels")
        if is_missing(label) or label == "":
            raise InputError(f"row {i} has no label: give it one, or leave the row out")
    return labels


def _grouped(labels: Sequence[Any]) -> tuple[tuple[Any, ...], list[list[int]]]:
    """The classes, and the numbers of the rows in each."""
    rows: dict[Any, list[int]] = {}
    for i, label in enumerate(labels):
        rows.setdefault(label, []).append(i)
    if len(rows) < 2:
        raise InputError(f"LDA needs at least two classes, but every label is {labels[0]!r:.40}")
    if len(rows) == len(labels):
        raise InputError("every row has a label of its own: LDA needs classes, not measurements")
    classes = tuple(rows)
    with suppress(TypeError):  # Labels that cannot be sorted stay in their order of appearance.
        classes = tuple(sorted(classes))
    return classes, [rows[label] for label in classes]
