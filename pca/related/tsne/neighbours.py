"""Each row's k nearest rows, found exactly.

In many dimensions no search tree rules much out, so every pair is measured, but only once: each
row of the pair becomes a candidate neighbour of the other. To keep few candidates, each row first
estimates from a sample a radius that holds about 2k rows. The rare row that finds fewer than k
inside its radius is measured again in full.

Cost: n²d/2 operations, and memory for about 2nk candidates.
"""

from collections.abc import Iterator, Sequence
from itertools import compress, count, repeat
from math import dist, inf
from operator import lt
from random import Random

from linalg import Floats

ONE_IN = 16  # The sample has one row in this many.

Neighbours = dict[int, float]  # This maps the index of each neighbour to its distance.


def nearest_neighbours(rows: Sequence[Floats], k: int) -> Iterator[Neighbours]:
    """Yield each row's k neighbours, nearest first. In a tie, the earlier row comes first.

    >>> list(nearest_neighbours([[0.0], [1.0], [3.0]], 1))
    [{1: 1.0}, {0: 1.0}, {1: 2.0}]
    """
    rows = list(rows)  # A slice of a Matrix would copy every row in it.
    radii = _guess_radii(rows, k)
    candidates: dict[int, Neighbours] = {i: {} for i in range(len(rows))}
    for i, row in enumerate(rows):
        later = i + 1
        distances = list(map(dist, repeat(row), rows[later:]))
        for j in compress(count(later), map(lt, distances, radii[later:])):
            candidates[j][i] = distances[j - later]
        found = candidates.pop(i)
        found.update(compress(enumerate(distances, later), map(lt, distances, repeat(radii[i]))))
        if len(found) < k:
            found = dict(enumerate(map(dist, repeat(row), rows)))
            del found[i]
        yield {j: found[j] for j in sorted(found, key=found.__getitem__)[:k]}


def _guess_radii(rows: Sequence[Floats], k: int) -> list[float]:
    sample = Random(0).sample(rows, len(rows) // ONE_IN)  # The seed affects only the time.
    rank = 2 * k // ONE_IN + 2
    if rank >= len(sample):
        return [inf] * len(rows)
    return [sorted(map(dist, repeat(row), sample))[rank] for row in rows]
