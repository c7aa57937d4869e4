"""Fisher's linear discriminant analysis: the directions that best separate known classes.

PCA looks for variance of any kind. LDA looks for the largest ratio of variance between the classes
to variance within them. Since the two add up to the total, that is the least variance within for a
total of 1. So whiten the data, keep the span of the class means, and take the principal components
of what varies within the classes, smallest first.

The textbook inverts the within-class scatter, which may be singular. This never does. Directions
with no variance at all are dropped. One that varies only between the classes separates them
perfectly, and comes first.

Cost: an SVD of the data. With as many columns as rows some direction always separates the classes
perfectly, by chance, and predicts new rows badly: reduce such data with PCA first.
"""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from math import exp, fsum, hypot, log, sqrt
from typing import Any, Self

from linalg import (
    Floats,
    InputError,
    Matrix,
    Rows,
    ShapeError,
    Vector,
    combination,
    leading_sign,
    listed,
    right_singular,
    whole_number,
)

from ..data.dataset import as_dataset
from ..data.scaling import prepare
from ..data.table import Table
from .base import Transformer

PERFECT = 1e-6  # a deviation within the classes below this share of the total counts as none
TIGHTEST = 1e-3  # no column is magnified by more than the inverse of this, beside another
NOTHING = 1e-10  # a singular value below this share of the largest is taken for rounding error

Labels = Iterable[Hashable]


class LDA(Transformer):
    """Up to one direction fewer than there are classes, and a classifier that uses them all.

    Scores have variance 1 within the classes, with divisor n. Along a direction that has no
    variance within the classes, they have variance 1 in all.

    >>> model = LDA().fit([[-9, 0], [9, 0], [0, 1], [-9, 4], [9, 4], [0, 5]], list("aaabbb"))
    >>> model.predict([[50, 1], [-50, 4]])
    ('a', 'b')
    """

    _kind = "classifier"
    _output_prefix = "LD"

    def __init__(self, n_components: int | None = None) -> None:
        self.n_components = n_components

    def fit(self, X: Rows, y: Labels | None = None) -> Self:
        """`y` has a label for each row, of any kind. A `Table` can bring its own."""
        data = as_dataset(X)
        labels = _labels(X, y, len(data.rows))
        classes, groups = _grouped(labels)
        Z = prepare(data.rows, standardize=True)
        if not any(Z.deviations):
            raise InputError("there is no variance to analyse: LDA needs rows that differ")
        directions = _discriminants(Z.columns, groups)
        wanted = len(directions) if self.n_components is None else self.n_components
        k = whole_number("n_components", wanted, 1, len(directions))

        # Orient each direction in the data's own units. Its scores have variance 1 in all.
        axes = [[w / scale.scale for w, scale in zip(v, Z.scales)] for v in directions]
        self._directions = [leading_sign(a) * Vector.unchecked(v) for a, v in zip(axes, directions)]
        scores = [combination(direction, Z.columns) for direction in self._directions]
        within = [hypot(*_within(t, groups)) / sqrt(len(labels)) for t in scores]
        self._scales, self._within = Z.scales, [max(s, PERFECT) for s in within]
        self._units = [s if s > PERFECT else 1.0 for s in within[:k]]
        self._centres = list(zip(*[_class_means(t, groups) for t in scores]))

        self.classes_, self.n_components_ = classes, k
        self.priors_ = Vector.unchecked(len(group) / len(labels) for group in groups)
        self.mean_ = Vector.unchecked(scale.mean for scale in Z.scales)
        self.means_ = Matrix.unchecked(_class_means(x, groups) for x in zip(*data.rows)).T
        self.components_ = Matrix.unchecked(
            [w / scale.scale / unit + 0.0 for w, scale in zip(direction, Z.scales)]
            for direction, unit in zip(self._directions, self._units)
        )
        between = [self.priors_ @ [m * m for m in means] for means in zip(*self._centres)]
        ratios = [b / (s * s) for b, s in zip(between, self._within)]
        self.explained_variance_ratio_ = Vector.unchecked(ratios[:k]) / (fsum(ratios) or 1.0)
        self._remember_columns(data)
        return self

    def transform(self, X: Rows) -> Matrix:
        """The scores: (X − mean_) @ components_.T."""
        columns = zip(self._scores(X), self._units)
        return Matrix.unchecked(zip(*[[t / unit for t in column] for column, unit in columns]))

    def predict_proba(self, X: Rows) -> Matrix:
        """The probability of each of `classes_`, if they are normal and share a covariance."""
        probabilities = []
        for t in zip(*self._scores(X)):
            # log prior − ‖t − m‖²/2, without the ‖t‖² that is the same for every class.
            logs = [
                log(prior)
                + sum((x - m / 2) * m / (s * s) for x, m, s in zip(t, centre, self._within))
                for prior, centre in zip(self.priors_, self._centres)
            ]
            highest = max(logs)
            odds = Vector.unchecked(exp(value - highest) for value in logs)
            probabilities.append(odds / sum(odds))
        return Matrix.unchecked(probabilities)

    def predict(self, X: Rows) -> tuple[Any, ...]:
        """The most probable class of each row."""
        return tuple(self.classes_[row.index(max(row))] for row in self.predict_proba(X))

    def score(self, X: Rows, y: Labels | None = None) -> float:
        """The share of rows whose class is predicted correctly."""
        predicted = self.predict(X)
        labels = _labels(X, y, len(predicted))
        return sum(bool(a == b) for a, b in zip(predicted, labels)) / len(labels)

    def _scores(self, X: Rows) -> list[list[float]]:
        columns = zip(*self._like_training_data(X))
        Z = [scale.apply(column) for scale, column in zip(self._scales, columns)]
        return [combination(direction, Z) for direction in self._directions]


def _discriminants(Z: Sequence[Floats], groups: Sequence[list[int]]) -> Matrix:
    """Weights on the standardised columns Z, best first, that give scores of variance 1."""
    root = sqrt(len(Z[0]))
    # Wide data can be separated in many ways. This favours columns that vary little within classes.
    gains = [1 / max(hypot(*_within(z, groups)) / root, TIGHTEST) if any(z) else 0.0 for z in Z]
    S, Vt = right_singular(zip(*[gain * Vector.unchecked(z) for gain, z in zip(gains, Z)]))
    whitening = Matrix.unchecked(
        [gain * entry * root / s for gain, entry in zip(gains, v)]
        for s, v in zip(S, Vt)
        if s > NOTHING * S[0]
    )
    means = Matrix.unchecked(_class_means(z, groups) for z in Z).T @ whitening.T
    span = right_singular(means, k=min(len(groups) - 1, len(whitening))).Vt @ whitening
    residuals = zip(*[_within(combination(direction, Z), groups) for direction in span])
    return right_singular(residuals).Vt[::-1] @ span


def _class_means(column: Floats, groups: Sequence[list[int]]) -> list[float]:
    return [fsum([column[i] / len(group) for i in group]) for group in groups]


def _within(column: Floats, groups: Sequence[list[int]]) -> list[float]:
    """Each value less the mean of its class, class by class."""
    means = _class_means(column, groups)
    return [column[i] - mean for group, mean in zip(groups, means) for i in group]


def _labels(X: Rows, y: Labels | None, n: int) -> Sequence[Any]:
    given = X.labels if y is None and isinstance(X, Table) else y
    if given is None:
        raise InputError("LDA needs the class of each row: pass y, or a table that has labels")
    labels = listed(given, "y")
    if len(labels) != n:
        raise ShapeError(f"y needs a label for each row, {n}, but has {len(labels)}")
    for i, label in enumerate(labels):
        if not isinstance(label, Hashable):
            raise InputError(f"label {i} is {label!r:.40}: y must be a flat sequence of labels")
        if label is None or str(label == label) != "True" or label == "":  # NaN is not itself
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
