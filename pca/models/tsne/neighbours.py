"""Each row's k nearest rows, found exactly.

In many dimensions no search tree rules much out, so every pair is measured, but only once: the
distance is offered to both rows, and each keeps a short list of the best offers so far.

Cost: n²d/2 operations, and memory for at most 2nk offers.
"""

from collections.abc import Iterator, Sequence
from itertools import compress, count, repeat
from math import dist, inf
from operator import lt

from linalg import Floats

Neighbours = dict[int, float]  # the index of each, and the distance to it


def nearest_neighbours(rows: Sequence[Floats], k: int) -> Iterator[Neighbours]:
    """Row by row, nearest first. Of equally near rows, the earlier comes first.

    >>> list(nearest_neighbours([[0.0], [1.0], [3.0]], 1))
    [{1: 1.0}, {0: 1.0}, {1: 2.0}]
    """
    rows = list(rows)  # a slice of a Matrix would copy every row in it
    offers: list[Neighbours] = [{} for _ in rows]
    to_beat = [inf] * len(rows)
    for i, row in enumerate(rows):
        later = i + 1
        distances = list(map(dist, repeat(row), rows[later:]))
        for j in compress(count(later), map(lt, distances, to_beat[later:])):
            offered = offers[j]
            offered[i] = distances[j - later]
            if len(offered) == 2 * k:
                offers[j] = _nearest(offered, k)
                to_beat[j] = max(offers[j].values())
        offered, offers[i] = offers[i], {}
        offered.update(
            compress(enumerate(distances, later), map(lt, distances, repeat(to_beat[i])))
        )
        yield _nearest(offered, k)


def _nearest(offered: Neighbours, k: int) -> Neighbours:
    return {j: offered[j] for j in sorted(offered, key=offered.__getitem__)[:k]}
