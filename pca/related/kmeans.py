"""`KMeans`: the options, checks, restarts and speed-up around pca/algorithms/kmeans.py."""

from collections.abc import Sequence
from itertools import accumulate, chain, count, repeat
from math import dist, fsum, hypot, inf, isfinite
from operator import mul, sub
from typing import Any, Self

from linalg import ConvergenceError, InputError, Labels, Matrix, Rows
from linalg.core.checks import stopping_rule, whole_number
from linalg.core.messages import Advice, Message, Option
from linalg.core.randomness import generator

from ..algorithms.kmeans import (
    Assignment,
    Clustering,
    Row,
    distance_table,
    kmeans_plus_plus,
    lloyd,
    nearest,
)
from ..estimator.base import Transformer, in_chosen_format
from ..estimator.fields import NUMBER, Array, Count, matrix
from ..estimator.inputs import as_dataset
from ..estimator.scaling import refuse_far_rows
from ..render.english import counted

# Runs are compared once an iteration lowers the inertia by less than this fraction. Only the best
# run is then finished.
COMPARISON_TOL = 1e-4
MAX_ITER = 1000
SLACK = 1 + 1e-12  # Overstating how far a centre has moved leaves room for rounding errors.


class KMeans(Transformer):
    """k-means: put the rows into clusters, so that each row is near the centre of its cluster.

    The fit lowers the inertia, which is the sum of the squared distances from each row to its
    nearest centre. It runs Lloyd's method from several k-means++ starts, and keeps the best run.
    Standardise columns that are in different units first. pca/algorithms/kmeans.py explains the
    method.

    Args:
        n_clusters: The number of clusters.
        n_init: The number of runs from different starts. None means 10, or up to 100 on a small
            table.
        tol: The fit stops when an iteration lowers the inertia by at most this proportion. None
            means 0.
        max_iter: The most iterations that a run may take. None means 1,000.
        random_state: The seed of the random numbers. None gives different ones each time.

    Attributes:
        cluster_centers_: The centres, in rows.
        labels_: The number of each row's cluster. Clusters are numbered from 0, in the order in
            which their rows first appear.
        inertia_: The inertia of those clusters.
        n_iter_: The number of iterations of the best run.
        n_features_in_: The number of columns.
        feature_names_in_: The names of the columns, or None if they had no names.

    Raises:
        NotFittedError: A result was asked for before `fit`. See `fit` for its own errors.

    >>> model = KMeans(2).fit([[0, 0], [0, 2], [10, 0], [10, 2]])
    >>> model.labels_, model.cluster_centers_, model.inertia_
    (Labels([0, 0, 1, 1]), Matrix([[0.0, 1.0], [10.0, 1.0]]), 4.0)
    """

    _estimator_type = "clusterer"
    _output_prefix = "distance"
    _stored = {
        "cluster_centers_": matrix("k", "d"),
        "labels_": Array("n", Count(least=0, below="k"), Labels),
        "inertia_": NUMBER,
        "n_iter_": Count(),
    }

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        n_init: int | None = None,
        tol: float | None = None,
        max_iter: int | None = None,
        random_state: int | None = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.n_init = n_init
        self.tol = tol
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: Rows, y: Any = None) -> Self:
        """Cluster the rows of `X`, and return the model. `y` is ignored.

        Raises:
            InputError: An option is out of range, an entry is not a finite number, X has fewer
                different rows than clusters, or the inertia is too large for a float.
            ConvergenceError: `max_iter` iterations were not enough.

        >>> KMeans(2).fit([[0], [2], [10]]).cluster_centers_
        Matrix([[1.0], [10.0]])
        """
        data = as_dataset(X)
        rows = list(map(tuple, data.rows))
        k, random = whole_number("n_clusters", self.n_clusters), generator(self.random_state)
        tol, max_iter = stopping_rule(self.tol, self.max_iter, 0.0, MAX_ITER)
        _check(rows, k)
        n_init = _affordable_runs(rows) if self.n_init is None else self.n_init
        runs = (
            _converge(rows, kmeans_plus_plus(rows, k, random), max(tol, COMPARISON_TOL), max_iter)
            for _ in range(whole_number("n_init", n_init))
        )
        best = min(runs, key=lambda run: run.root_inertia)
        centres, labels, _, iterations = _converge(rows, best.centres, tol, max_iter)
        self.cluster_centers_ = Matrix.unchecked(centres[i] for i in dict.fromkeys(labels))
        self.labels_ = Labels(nearest(distance_table(rows, self.cluster_centers_))[0])
        self.inertia_ = self._inertia(rows, self.labels_)
        self.n_iter_ = best.iterations + iterations
        self._remember_columns(data)
        return self

    def predict(self, X: Rows) -> Labels:
        """The number of the centre that is nearest to each row of `X`.

        Raises:
            InputError: X does not have the fitted columns, or a distance is too large for a float.

        >>> KMeans(2).fit([[0], [2], [10]]).predict([[9], [3]])
        Labels([1, 0])
        """
        labels, D = nearest(distance_table(self._like_training_data(X), self.cluster_centers_))
        refuse_far_rows(zip(D))
        return Labels(labels)

    def fit_predict(self, X: Rows, y: Any = None) -> Labels:
        """Fit the rows of `X`, as `fit` does, and return `labels_`. `y` is ignored.

        >>> KMeans(2).fit_predict([[0], [2], [10]])
        Labels([0, 0, 1])
        """
        return self.fit(X).labels_

    @in_chosen_format
    def transform(self, X: Rows) -> Matrix:
        """The distance from each row of `X` to each centre. The errors are those of `predict`.

        >>> KMeans(2).fit([[0], [2], [10]]).transform([[4]])
        Matrix([[3.0, 6.0]])
        """
        distances = distance_table(self.cluster_centers_, self._like_training_data(X))
        refuse_far_rows(distances)
        return Matrix.unchecked(distances)

    def score(self, X: Rows, y: Any = None) -> float:
        """The inertia of `X` with a minus sign, so that a higher score is better. `y` is ignored.

        Raises:
            InputError: X does not have the fitted columns, or its inertia is too large for a float.

        >>> KMeans(2).fit([[0], [2], [10]]).score([[4], [12]])
        -13.0
        """
        rows = self._like_training_data(X)
        labels = self.predict(rows)
        distances = map(dist, rows, self.cluster_centers_[labels])
        refuse_far_rows(zip(accumulate(d * d for d in distances)))  # This is the inertia so far.
        return -self._inertia(rows, labels)

    def _inertia(self, rows: Sequence[Row], labels: Labels) -> float:
        centres = self.cluster_centers_[labels]
        offsets = list(map(sub, chain.from_iterable(rows), chain.from_iterable(centres)))
        return fsum(map(mul, offsets, offsets))

    def _output_width(self) -> int:
        return len(self.cluster_centers_)


def _converge(rows: Sequence[Row], centres: list[Row], tol: float, max_iter: int) -> Clustering:
    """Run Lloyd's method from these centres to its end."""
    for state in lloyd(rows, centres, NearestCentres(rows, centres).assign, tol):
        if state.iterations > max_iter:
            problem = f"k-means did not converge in {counted(max_iter, 'iteration')}"
            raise ConvergenceError(Message(problem, Advice(": raise ", Option("max_iter"))), state)
    return state


class NearestCentres:
    """Each row's nearest centre as the centres move, with most distances skipped (Elkan, 2003).

    A centre that was d from a row, and has since travelled t, is still at least d − t from it.
    If the row's own centre is nearer than that, the distance need not be measured again.
    `bounds[j][i] − travelled[j]` is this lower bound for centre j and row i. It is infinite for the
    row's own centre, whose distance is always measured.
    """

    def __init__(self, rows: Sequence[Row], centres: Sequence[Row]) -> None:
        self.rows, self.centres, self.travelled = rows, centres, [0.0] * len(centres)
        self.bounds = distance_table(rows, centres)
        self.labels, self.distances = nearest(self.bounds)
        for i, j in enumerate(self.labels):
            self.bounds[j][i] = inf

    def assign(self, centres: Sequence[Row]) -> Assignment:
        """What `nearest(distance_table(rows, centres))` gives, in lists that may be changed."""
        if centres != self.centres:
            self._move_to(centres)
        return self.labels.copy(), self.distances.copy()

    def _move_to(self, centres: Sequence[Row]) -> None:
        rows, labels, distances = self.rows, self.labels, self.distances
        steps = map(dist, self.centres, centres)
        self.travelled = [(t + step) * SLACK for t, step in zip(self.travelled, steps)]
        self.centres = centres
        distances[:] = map(dist, rows, [centres[j] for j in labels])
        for j, (centre, bounds, t) in enumerate(zip(centres, self.bounds, self.travelled)):
            for i in [i for i, bound, d in zip(count(), bounds, distances) if bound - t <= d]:
                distance, old = dist(rows[i], centre), labels[i]
                bounds[i] = distance + t
                if distance <= distances[i] and (distance, j) < (distances[i], old):
                    self.bounds[old][i], bounds[i] = distances[i] + self.travelled[old], inf
                    labels[i], distances[i] = j, distance


def _affordable_runs(rows: Sequence[Row]) -> int:
    """The default `n_init`. A small table gets more runs, because each of them is quick."""
    work = len(rows) * (len(rows[0]) + 10)  # A call of `dist` costs as much as ten columns do.
    return max(10, min(100, 300_000 // work))


def _check(rows: Sequence[Row], k: int) -> None:
    if (different := len(set(rows))) < k:
        raise InputError(
            Option("n_clusters"),
            f" is {k}, but the data has only {counted(different, 'different row')}: "
            "ask for no more clusters than that",
        )
    # The inertia with the first row as the only centre is at least that of the fitted clusters.
    root_inertia = hypot(*map(dist, rows, repeat(rows[0])))
    if not isfinite(root_inertia * root_inertia + len(rows) * hypot(*rows[0])):
        raise InputError("the inertia is too large for a float: divide the data by a constant")
