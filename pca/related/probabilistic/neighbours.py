"""Correcting filled values where the data curves or clusters, which no linear model can follow.

Each observed entry has a residual: its value, less what the model guesses from the rest of its row.
A filled value gains the mean residual of its column in the nearest rows, as far as such residuals
agree with each other. If the model is right, the filled values gain next to nothing.
"""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from math import ceil, hypot, isfinite, nan

from linalg import Floats, Lists, dot, dots
from linalg.core.randomness import generator

from ...algorithms.missing_values_em import Normal
from ..tsne.neighbours import nearest_neighbours
from .filling_model import filled_rows

NEIGHBOURS = 10
SLAB = 600  # Neighbours are sought within slabs of this many rows, so the cost grows only as n.
TRIAL = 8  # A trial on this many slabs shows whether a long table is worth searching.
WORTHWHILE = 0.05  # With a weaker correlation, correcting would lower the errors by under 0.2%.

# The row and the column of a missing value, and the residuals of its neighbours in that column.
Evidence = tuple[int, int, Floats]


def correct_from_neighbours(rows: Lists, seen: Sequence[bytes], model: Normal) -> None:
    """Move the filled entries of the rows, which are those that are not `seen`."""
    if sum(map(any, seen)) >= 3 * TRIAL * SLAB and not _helps(rows, seen, model):
        return
    evidence = list(_evidence(rows, seen, model))
    proportion = _agreement(evidence)
    for i, j, residuals in evidence:
        rows[i][j] += proportion * sum(residuals) / len(residuals)


def _helps(rows: Lists, seen: Sequence[bytes], model: Normal) -> bool:
    """Hide one more entry in a sample of rows, and see if the neighbours predict its error."""
    random = generator(0)
    sample = random.sample([i for i, flags in enumerate(seen) if any(flags)], TRIAL * SLAB)
    hidden = [random.choice(list(compress(count(), seen[i]))) for i in sample]
    incomplete = [[x if flag else nan for x, flag in zip(rows[i], seen[i])] for i in sample]
    for row, j in zip(incomplete, hidden):
        row[j] = nan
    copies, errors, guesses = filled_rows(model, incomplete), [], []
    for i, j, residuals in _evidence(
        copies, [bytes(map(isfinite, row)) for row in incomplete], model
    ):
        if j == hidden[i]:
            errors.append(rows[sample[i]][j] - copies[i][j])
            guesses.append(sum(residuals) / len(residuals))
    return dot(errors, guesses) > WORTHWHILE * hypot(*errors) * hypot(*guesses)


def _evidence(rows: Lists, seen: Sequence[bytes], model: Normal) -> Iterator[Evidence]:
    P, at_mean = model.precision, dots(model.precision, model.mean)
    for slab in _slabs(rows, seen, model.components[0]):
        points, flags = [tuple(rows[i]) for i in slab], [seen[i] for i in slab]
        residuals = [
            [(x - middle) / p[j] for x in dots(points, p)]
            for j, (p, middle) in enumerate(zip(P, at_mean))
        ]
        for i, near in zip(slab, nearest_neighbours(points, NEIGHBOURS)):
            for j in (j for j, observed in enumerate(seen[i]) if not observed):
                if known := [residuals[j][other] for other in near if flags[other][j]]:
                    yield i, j, known


def _slabs(rows: Lists, seen: Sequence[bytes], direction: Floats) -> list[list[int]]:
    """The rows in groups along a direction. A group of complete rows needs no search."""
    order = [i for i, flags in enumerate(seen) if any(flags)]
    order.sort(key=lambda i: dot(rows[i], direction))
    n, parts = len(order), ceil(len(order) / SLAB)
    slabs = [order[s * n // parts : (s + 1) * n // parts] for s in range(parts)]
    return [slab for slab in slabs if not all(all(seen[i]) for i in slab)]


def _agreement(evidence: Sequence[Evidence]) -> float:
    """The proportion of the residuals' squared sums that comes from products of distinct pairs."""
    whole = sum(sum(residuals) ** 2 for _, _, residuals in evidence)
    alone = sum(dot(residuals, residuals) for _, _, residuals in evidence)
    return 1 - alone / whole if whole > alone else 0.0
