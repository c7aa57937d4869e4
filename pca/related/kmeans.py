"""k-means: the k centres that leave the least inertia, Σ (distance to the nearest centre)².

Lloyd's method gives each row to its nearest centre, and moves each centre to the mean of its rows.
Neither move can raise the inertia, so it ends, but only at a local minimum. So the centres start
well apart (k-means++), and the best of several runs is kept.

Cost: at most ndk an iteration, and usually some tens of them a run. It looks for round clusters of
like spread, so standardise columns that are in different units.
"""

from collections.abc import Sequence
from itertools import chain, count, repeat
from math import dist, fsum, hypot, inf, isfinite, log, sqrt
from operator import mul, sub
from random import Random
from typing import Any, NamedTuple, Self

from linalg import ConvergenceError, InputError, Labels, Matrix, Rows
from linalg.core.checks import stopping_rule, whole_number
from linalg.core.messages import Advice, Message, Option
from linalg.core.randomness import generator

from ..estimator.base import Transformer
from ..estimator.fields import NUMBER, Array, Count, matrix
from ..estimator.inputs import as_dataset
from ..render.english import counted

ROUGH = 1e-4  # a run is compared with the others once an iteration gains less than this share
MAX_ITER = 1000
SLACK = 1 + 1e-12  # overstating how far a centre has moved leaves room for rounding

Row = tuple[float, ...]  # `dist` would copy anything but a tuple


class Clustering(NamedTuple):
    centres: list[Row]
    labels: list[int]
    spread: float  # the root of the inertia, which unlike it cannot overflow or underflow
    iterations: int


class KMeans(Transformer):
    """The best of `n_init` clusterings, numbered in the order in which their rows first appear.

    By default there are 10 runs, or up to 100 on a small table. It stops when an iteration lowers
    the inertia by at most the share `tol`, which by default is 0.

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
        """Cluster the rows of X. `y` is ignored."""
        data = as_dataset(X)
        rows = list(map(tuple, data.rows))
        k, random = whole_number("n_clusters", self.n_clusters), generator(self.random_state)
        tol, max_iter = stopping_rule(self.tol, self.max_iter, 0.0, MAX_ITER)
        _check(rows, k)
        n_init = _affordable_runs(rows) if self.n_init is None else self.n_init
        runs = (
            _lloyd(rows, _spread_out(rows, k, random), max(tol, ROUGH), max_iter)
            for _ in range(whole_number("n_init", n_init))
        )
        best = min(runs, key=lambda run: run.spread)
        centres, labels, _, iterations = _lloyd(rows, best.centres, tol, max_iter)
        self.cluster_centers_ = Matrix.unchecked(centres[i] for i in dict.fromkeys(labels))
        self.labels_ = Labels(Nearest(rows, self.cluster_centers_).labels)
        self.inertia_ = self._inertia(rows, self.labels_)
        self.n_iter_ = best.iterations + iterations
        self._remember_columns(data)
        return self

    def predict(self, X: Rows) -> Labels:
        """The number of the centre nearest to each row."""
        return Labels(Nearest(self._like_training_data(X), self.cluster_centers_).labels)

    def fit_predict(self, X: Rows, y: Any = None) -> Labels:
        return self.fit(X).labels_

    def transform(self, X: Rows) -> Matrix:
        """The distance from each row to each centre."""
        rows, centres = self._like_training_data(X), self.cluster_centers_
        return Matrix.unchecked(map(dist, repeat(row), centres) for row in rows)

    def score(self, X: Rows, y: Any = None) -> float:
        """Minus the inertia of X, so that higher is better."""
        rows = self._like_training_data(X)
        return -self._inertia(rows, self.predict(rows))

    def _inertia(self, rows: Sequence[Row], labels: Labels) -> float:
        centres = self.cluster_centers_[labels]
        offsets = list(map(sub, chain.from_iterable(rows), chain.from_iterable(centres)))
        return fsum(map(mul, offsets, offsets))

    def _output_width(self) -> int:
        return len(self.cluster_centers_)


def _lloyd(rows: Sequence[Row], centres: list[Row], tol: float, max_iter: int) -> Clustering:
    nearest = Nearest(rows, centres)
    labels, distances = nearest.labels, nearest.distances
    state = Clustering(centres, list(labels), hypot(*distances), 0)
    clusters: list[list[Row]] = [[] for _ in centres]
    for iteration in range(1, max_iter + 1):
        nearest.fill_empty_clusters()
        previous, clusters = clusters, _clusters(rows, labels, len(centres))
        centres = [
            centre if members == old else tuple(map(_mean, zip(*members)))
            for centre, members, old in zip(centres, clusters, previous)
        ]
        nearest.move_to(centres)
        before, state = state, Clustering(centres, list(labels), hypot(*distances), iteration)
        if state.spread >= sqrt(1 - tol) * before.spread and len(set(labels)) == len(centres):
            return state
    raise ConvergenceError(
        Message(
            f"k-means did not converge in {max_iter} iterations",
            Advice(": raise ", Option("max_iter")),
        ),
        state,
    )


class Nearest:
    """Each row's nearest centre, and its distance from it, as the centres move.

    A centre that has travelled t since it was d from a row is still at least d − t from it, so most
    distances need not be measured again (Elkan). `reach[j][i]` is d plus all that centre j had
    travelled before, or infinite for the row's own centre.
    """

    def __init__(self, rows: Sequence[Row], centres: Sequence[Row]) -> None:
        self.rows, self.centres, self.travelled = rows, centres, [0.0] * len(centres)
        self.reach = [list(map(dist, rows, repeat(centre))) for centre in centres]
        table = list(zip(*self.reach))
        self.distances = list(map(min, table))
        self.labels = list(map(tuple.index, table, self.distances))
        for i, j in enumerate(self.labels):
            self.reach[j][i] = inf

    def move_to(self, centres: Sequence[Row]) -> None:
        rows, labels, distances = self.rows, self.labels, self.distances
        steps = map(dist, self.centres, centres)
        self.travelled = [(t + step) * SLACK for t, step in zip(self.travelled, steps)]
        self.centres = centres
        distances[:] = map(dist, rows, [centres[j] for j in labels])
        for j, (centre, reach, t) in enumerate(zip(centres, self.reach, self.travelled)):
            for i in [i for i, r, d in zip(count(), reach, distances) if r - t <= d]:
                distance = dist(rows[i], centre)
                reach[i] = distance + t
                if distance <= distances[i] and (distance, j) < (distances[i], labels[i]):
                    self._give(i, j, distance)

    def fill_empty_clusters(self) -> None:
        """An empty cluster takes the row that is furthest from its centre."""
        while empty := set(range(len(self.centres))).difference(self.labels):
            self._give(self.distances.index(max(self.distances)), min(empty), -1.0)

    def _give(self, i: int, j: int, distance: float) -> None:
        """Row i goes to centre j."""
        old = self.labels[i]
        self.reach[old][i], self.reach[j][i] = self.distances[i] + self.travelled[old], inf
        self.labels[i], self.distances[i] = j, distance


def _clusters(rows: Sequence[Row], labels: Sequence[int], k: int) -> list[list[Row]]:
    clusters: list[list[Row]] = [[] for _ in range(k)]
    for row, label in zip(rows, labels):
        clusters[label].append(row)
    return clusters


def _mean(values: Row) -> float:
    """Equal values are their own mean, which rounding would not always find."""
    return values[0] if values == values[:1] * len(values) else fsum(values) / len(values)


def _spread_out(rows: Sequence[Row], k: int, random: Random) -> list[Row]:
    """k-means++: draw each centre with odds of its squared distance from those before it.

    Of a few such draws, the one that leaves the least inertia is kept.
    """
    centres = [random.choice(rows)]
    distances = list(map(dist, rows, repeat(centres[0])))
    while len(centres) < k:
        furthest = max(distances)
        odds = [(distance / furthest) ** 2 for distance in distances]
        outcomes = {
            draw: [a if a < b else b for a, b in zip(distances, map(dist, rows, repeat(draw)))]
            for draw in random.choices(rows, odds, k=2 + int(log(k)))
        }
        centre, distances = min(outcomes.items(), key=lambda outcome: hypot(*outcome[1]))
        centres.append(centre)
    return centres


def _affordable_runs(rows: Sequence[Row]) -> int:
    work = len(rows) * (len(rows[0]) + 10)  # a call of `dist` costs as much as ten columns
    return max(10, min(100, 300_000 // work))


def _check(rows: Sequence[Row], k: int) -> None:
    if (different := len(set(rows))) < k:
        raise InputError(
            Option("n_clusters"),
            f" is {k}, but the data has only {counted(different, 'different row')}: "
            "ask for no more clusters than that",
        )
    reach = hypot(*map(dist, rows, repeat(rows[0])))
    if not isfinite(reach * reach + len(rows) * hypot(*rows[0])):
        raise InputError("the inertia is too large for a float: divide the data by a constant")
