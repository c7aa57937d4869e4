"""k-means: split the rows into k clusters, so that each row is near the centre of its cluster.

The model. Choose k centres cⱼ to make the inertia small: Σᵢ minⱼ ‖xᵢ − cⱼ‖², over the n rows xᵢ.

Lloyd's method repeats two steps. It gives each row to its nearest centre, and then it moves each
centre to the mean of its rows, which is the point with the least sum of squared distances to them.
Neither step can raise the inertia, and there are only so many ways to split the rows, so it ends.

It ends at a local minimum, so the start matters. k-means++ (Arthur and Vassilvitskii, 2007) starts
from k rows that are well apart. It draws the first at random. It draws each later one with
probability D² / ΣD², where D is a row's distance from the nearest centre so far.

Three things differ from the textbook:

- Several rows are drawn for each centre, and the best is kept, so one unlucky draw does no harm.
- A cluster with no rows has no mean, so it takes the row that is furthest from its own centre.
- Clusterings are compared by the root of the inertia, because squares can overflow or underflow.

Cost: ndk an iteration for d columns, and usually some tens of iterations. It looks for round
clusters of similar spread, so it fails on long or curved ones, and on columns in different units.

>>> centres, labels = kmeans([[0, 0], [0, 2], [10, 0], [10, 2]], 2)
>>> [centres[label] for label in labels]
[(0.0, 1.0), (0.0, 1.0), (10.0, 1.0), (10.0, 1.0)]
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, repeat
from math import dist, fsum, hypot, log, sqrt
from random import Random
from typing import NamedTuple

from linalg.kernels.vectors import Floats

Row = tuple[float, ...]  # `dist` would copy anything but a tuple.
Assignment = tuple[list[int], list[float]]  # each row's nearest centre, and its distance from it


class Clustering(NamedTuple):
    centres: list[Row]
    labels: list[int]  # the number of each row's cluster
    root_inertia: float
    iterations: int


def kmeans(X: Sequence[Floats], k: int) -> tuple[list[Row], list[int]]:
    """Outline: k centres, and the number of each row's centre. X must have k different rows."""
    rows = [tuple(map(float, row)) for row in X]
    start = kmeans_plus_plus(rows, k, Random(0))
    *_, last = lloyd(rows, start, lambda centres: nearest(distance_table(rows, centres)), tol=0.0)
    return last.centres, last.labels


def kmeans_plus_plus(X: Sequence[Row], k: int, random: Random) -> list[Row]:
    """k rows of X that are well apart."""
    centres = [random.choice(X)]
    [D] = distance_table(X, centres)
    while len(centres) < k:
        furthest = max(D)
        weights = [(d / furthest) ** 2 for d in D]  # The division keeps the squares in range.
        candidates = random.choices(X, weights, k=2 + int(log(k)))
        D_with = {  # what D would become with each candidate as a centre
            candidate: [old if old < new else new for old, new in zip(D, distances)]
            for candidate, distances in zip(candidates, distance_table(X, candidates))
        }
        centres.append(min(D_with, key=lambda candidate: hypot(*D_with[candidate])))
        D = D_with[centres[-1]]
    return centres


def lloyd(
    X: Sequence[Row], centres: list[Row], assign: Callable[[list[Row]], Assignment], tol: float
) -> Iterator[Clustering]:
    """Iterate until the inertia falls by at most the fraction `tol`.

    `assign(centres)` gives each row's nearest centre, as `nearest` does, by any means.
    """
    k = len(centres)
    labels, D = assign(centres)
    root_inertia = hypot(*D)
    clusters: list[list[Row]] = [[] for _ in centres]
    for iteration in count(1):
        while empty := set(range(k)).difference(labels):
            i = D.index(max(D))
            labels[i], D[i] = min(empty), -1.0  # The −1 keeps this row from being taken again.
        old_clusters, clusters = clusters, [[] for _ in centres]
        for row, label in zip(X, labels):
            clusters[label].append(row)
        centres = [  # A cluster that has the same rows as before has the same mean.
            centre if rows == old_rows else tuple(map(mean, zip(*rows)))
            for centre, rows, old_rows in zip(centres, clusters, old_clusters)
        ]
        labels, D = assign(centres)
        before, root_inertia = root_inertia, hypot(*D)
        yield Clustering(centres, labels.copy(), root_inertia, iteration)
        if root_inertia >= sqrt(1 - tol) * before and len(set(labels)) == k:
            return


def distance_table(X: Sequence[Row], centres: Sequence[Row]) -> list[list[float]]:
    """Entry [j][i] is the distance from centre j to row i."""
    return [list(map(dist, X, repeat(centre))) for centre in centres]


def nearest(table: Sequence[Floats]) -> Assignment:
    """From a `distance_table`, each row's nearest centre and its distance. The first wins a tie."""
    by_row = list(zip(*table))
    D = list(map(min, by_row))
    return list(map(tuple.index, by_row, D)), D


def mean(values: Row) -> float:
    """Equal values are their own mean, which a rounded sum and division would not always give."""
    return values[0] if values == values[:1] * len(values) else fsum(values) / len(values)
