"""Each row's k nearest rows, found exactly.

In many dimensions no search tree rules much out, so every pair is measured, but only once: the
distance is offered to both rows, and each keeps a short list of the best offers so far.

Cost: n²d/2 operations, and memory for at most 2nk offers.
"""

from collections.abc import Iterator, Sequence
from itertools import compress, count, repeat
from math import dist, inf
from operator import itemgetter, lt

from linalg import Floats

Neighbours = list[tuple[float, int]]  # the distance to each and its index, nearest first


def nearest_neighbours(rows: Sequence[Floats], k: int) -> Iterator[Neighbours]:
    """Row by row, so that a caller can report progress. Of equally near rows, the first wins.

    >>> list(nearest_neighbours([[0.0], [1.0], [3.0]], 1))
    [[(1.0, 1)], [(1.0, 0)], [(2.0, 1)]]
    """
    offers: list[Neighbours] = [[] for _ in rows]
    to_beat = [inf] * len(rows)

    def keep_best(i: int) -> None:
        offers[i].sort(key=itemgetter(0))
        del offers[i][k:]
        to_beat[i] = offers[i][-1][0] if len(offers[i]) == k else inf

    for i, row in enumerate(rows):
        later = i + 1
        distances = list(map(dist, repeat(row), rows[later:]))
        for j in compress(count(later), map(lt, distances, to_beat[later:])):
            offers[j].append((distances[j - later], i))
            if len(offers[j]) == 2 * k:
                keep_best(j)
        offers[i] += compress(zip(distances, count(later)), map(lt, distances, repeat(to_beat[i])))
        keep_best(i)
        yield offers[i]
        offers[i] = []
