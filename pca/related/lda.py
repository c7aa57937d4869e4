"""`LDA`: Fisher's discriminants, the directions that best separate known classes.

PCA looks for variance of any kind. Fisher looks for the largest ratio of variance between the
classes to variance within them. So whiten the data by what varies within the classes, which makes
every class round, and take the principal components of the class means.

The textbook inverts the within-class scatter, which may be singular. This never does. A direction
with no variance at all is dropped. One that varies only between the classes separates them
perfectly, and comes first.

Cost: an SVD of the data. With as many columns as rows some direction always separates the classes
perfectly, by chance, and may predict new rows badly: reduce such data with PCA first.
"""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from math import dist, exp, fsum, hypot, sqrt
from typing import Any, NamedTuple, Self

from linalg import (
    EPSILON,
    Floats,
    InputError,
    Labels,
    Matrix,
    Rows,
    ShapeError,
    Vector,
    combinations,
    frobenius,
    leading_sign,
    normalized,
    oriented,
    orthogonalized,
    right_singular,
)
from linalg.core.checks import whole_number
from linalg.core.entries import listed

from ..data.table import Table
from ..estimator.base import Transformer
from ..estimator.fields import LABEL, NUMBER, SCALES, Array, Count, matrix, vector
from ..estimator.inputs import Dataset, as_dataset, is_missing
from ..estimator.scaling import prepare, scaled_columns

PERFECT = 1e-6  # where nothing varies within the classes, this tiny deviation stands in for 0
TIGHTEST = 1e-3  # the unit of a column that is constant within each class, as a share of its spread
NOTHING = 1e-10  # a deviation below this share of its columns' own is taken for rounding error

Groups = Sequence[list[int]]  # the places of the rows in each class


def _classes(labels: Iterable[Hashable]) -> Labels:
    classes = Labels(labels)
    vars(classes)["dtype"] = object  # scikit-learn asks, to draw the boundaries between them
    return classes


class LDA(Transformer):
    """Up to one direction fewer than there are classes, and a classifier that uses them all.

    Scores have variance 1 within the classes, with divisor n. Along a direction that has no
    variance within the classes, they have variance 1 in all.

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
        """`y` has a label for each row, of any kind. A `Table` can bring its own."""
        data = as_dataset(X)
        labels = _labels(X, y, len(data.rows))
        classes, groups = _grouped(labels)
        Z, scales, deviations = prepare(data.columns(), standardize=True)
        if not any(deviations):
            raise InputError("there is no variance to analyse: LDA needs rows that differ")
        found = discriminants(Z, groups)
        wanted = len(found) if self.n_components is None else self.n_components
        k = whole_number("n_components", wanted, 1, len(found))

        # Along each axis the classes have a deviation of 1, so they are round.
        axes, units, components = [], [], []
        for weights, within, perfect in found:
            raw = Vector.unchecked(w / scale.scale for w, scale in zip(weights, scales))
            axes.append(weights * leading_sign(raw) / within)
            units.append(within if perfect else 1.0)
            components.append(Vector.unchecked(oriented(raw)) / (1.0 if perfect else within))
        centres = [class_means(scores, groups) for scores in combinations(axes, Z)]
        centres = [_merged(means) if one.perfect else means for one, means in zip(found, centres)]
        _refuse_blurred(data, classes, groups, list(zip(*centres)))

        self._scales, self._axes, self._units = scales, axes, units
        self._centres = list(zip(*centres))
        self.classes_, self.n_components_ = _classes(classes), k
        self.components_ = Matrix.unchecked(components[:k])
        self.priors_ = Vector.unchecked(len(group) / len(labels) for group in groups)
        self.mean_ = Vector.unchecked(scale.mean for scale in scales)
        self.means_ = Matrix.unchecked(class_means(x, groups) for x in zip(*data.rows)).T
        ratios = [self.priors_ @ [m * m for m in means] for means in centres]
        self.explained_variance_ratio_ = Vector.unchecked(ratios[:k]) / (fsum(ratios) or 1.0)
        self._remember_columns(data)
        return self

    def transform(self, X: Rows) -> Matrix:
        """The scores: (X − mean_) @ components_.T."""
        columns = zip(self._positions(X), self._units[: self.n_components_])
        return Matrix.unchecked(zip(*[[unit * t for t in column] for column, unit in columns]))

    def predict_proba(self, X: Rows) -> Matrix:
        """The probability of each of `classes_`, if they are normal and share a covariance."""
        probabilities = []
        for position in zip(*self._positions(X)):
            # Half of how much further each centre is than the nearest, in squared distance. Axis by
            # axis, a coordinate that two classes share cancels exactly, however far off the row is.
            nearest = min(self._centres, key=partial(dist, position))
            further = [
                sum((c - b) * ((c + b) / 2 - x) for x, b, c in zip(position, nearest, centre))
                for centre in self._centres
            ]
            least = min(further)
            odds = [prior * exp(least - excess) for prior, excess in zip(self.priors_, further)]
            total = sum(odds)
            probabilities.append([chance / total for chance in odds])
        return Matrix.unchecked(probabilities)

    def predict(self, X: Rows) -> Labels:
        """The most probable class of each row."""
        return Labels(self.classes_[row.index(max(row))] for row in self.predict_proba(X))

    def score(self, X: Rows, y: Iterable[Hashable] | None = None) -> float:
        """The share of rows whose class is predicted correctly."""
        predicted = self.predict(X)
        labels = _labels(X, y, len(predicted))
        return sum(bool(a == b) for a, b in zip(predicted, labels)) / len(labels)

    def _positions(self, X: Rows) -> list[list[float]]:
        """For each of `_axes`, where the rows lie along it."""
        return combinations(self._axes, scaled_columns(self._like_training_data(X), self._scales))


class Discriminant(NamedTuple):
    weights: Vector  # on the standardised columns. The scores have variance 1
    within: float  # their deviation within the classes; if perfect, a tiny one stands in for 0
    perfect: bool


def discriminants(Z: Sequence[Floats], groups: Groups) -> list[Discriminant]:
    """All of them, best first, for the standardised columns Z."""
    within, units, roundings = zip(*[_within(z, groups) for z in Z])
    counted = [sqrt(len(group) / len(Z[0])) for group in groups]  # each mean, once for each row
    means = (Matrix.unchecked(class_means(z, groups) for z in Z) * counted).T / units

    def is_real(deviation: float, v: Vector) -> bool:
        return deviation > NOTHING + abs(v) @ roundings

    spread = [(s, v) for s, v in zip(*right_singular(zip(*within))) if is_real(s, v)]
    whitening, basis = [v / s for s, v in spread], [v for _, v in spread]

    # What is left of the means lies where nothing varies within the classes. The further apart the
    # classes are, the more of it rounding can explain.
    reach = 1 + frobenius(means @ w for w in whitening)
    S, Vt = right_singular(orthogonalized(mean, basis) for mean in means)
    found = [Discriminant(v / s, PERFECT / s, True) for s, v in zip(S, Vt) if is_real(s / reach, v)]
    del found[len(groups) - 1 :]
    for perfect, _, _ in found:  # the other scores must be uncorrelated with these
        overlap = (means @ perfect) @ means
        whitening = [w - (w @ overlap) * perfect for w in whitening]

    if k := min(len(groups) - 1 - len(found), len(whitening)):
        W = Matrix.unchecked(whitening)
        S, Vt = right_singular(means @ W.T, k=k)
        found += [Discriminant(v / hypot(1, s), 1 / hypot(1, s), False) for s, v in zip(S, Vt @ W)]
    varies = list(map(any, Z))
    return [one._replace(weights=one.weights * varies / units) for one in found]


def _within(z: Floats, groups: Groups) -> tuple[Floats, float, float]:
    """A column less its class means, at length 1; the unit that this took; and its rounding error.

    In these units a far class does not dwarf the others, and among the many ways to separate wide
    data, those by a column that does it alone are favoured.
    """
    rest, deviation = _about_means(z, groups, class_means(z, groups))
    rounding = 4 * EPSILON * max(map(abs, z))
    if deviation <= rounding:
        return [0.0] * len(z), TIGHTEST, 0.0
    return normalized(rest), deviation, rounding / deviation


def _merged(means: Floats) -> list[float]:
    """Along a perfect direction, means within the stand-in deviation differ only by rounding."""
    return [next(first for first in means if abs(first - mean) < 1) for mean in means]


def _refuse_blurred(
    data: Dataset, classes: Sequence[Any], groups: Groups, centres: Sequence[Floats]
) -> None:
    """Classes that one column parts by two deviations have centres at least that far apart.

    If they do not, the gap between them was lost in rounding, beside a far larger one.
    """
    pairs = ((a, b) for b in range(len(groups)) for a in range(b))
    near = [(a, b) for a, b in pairs if dist(centres[a], centres[b]) < 1]
    if not near:
        return
    for j, x in enumerate(zip(*data.rows)):
        means = class_means(x, groups)
        _, deviation = _about_means(x, groups, means)
        for a, b in near:
            if abs(means[a] - means[b]) > 2 * deviation + NOTHING * abs(means[a]):
                raise InputError(
                    f"classes {classes[a]!r:.40} and {classes[b]!r:.40} differ in "
                    f"{data.column_name(j)}, but another lies so far away that floats cannot keep "
                    "them apart: correct that class's values, or fit without it"
                )


def class_means(column: Floats, groups: Groups) -> list[float]:
    return [fsum([column[i] for i in group]) / len(group) for group in groups]


def _about_means(column: Floats, groups: Groups, means: Floats) -> tuple[Floats, float]:
    """The column less its class means, class by class, and its deviation within the classes."""
    rest = [column[i] - mean for group, mean in zip(groups, means) for i in group]
    return rest, hypot(*rest) / sqrt(len(column))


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
    """The classes, and the places of the rows in each."""
    places: dict[Any, list[int]] = {}
    for i, label in enumerate(labels):
        places.setdefault(label, []).append(i)
    if len(places) < 2:
        raise InputError(f"LDA needs at least two classes, but every label is {labels[0]!r:.40}")
    if len(places) == len(labels):
        raise InputError("every row has a label of its own: LDA needs classes, not measurements")
    classes = tuple(places)
    with suppress(TypeError):  # labels that cannot be sorted stay in order of appearance
        classes = tuple(sorted(classes))
    return classes, [places[label] for label in classes]
