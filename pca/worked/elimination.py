"""Gauss–Jordan elimination as it is done on paper, with a record of each row operation.

The pivot is the first entry that is not zero. In floats that would be unstable, but here the
entries are exact, or have hundreds of digits to spare.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .surd import Surd, Surds


class Pivoting(NamedTuple):
    """The row operations that clear one column.

    Attributes:
        row: The row in which the pivot ends up.
        column: The column that is cleared.
        found_in: The row in which the pivot was found. If it is not `row`, the two are swapped.
        pivot: The number by which the pivot's row is divided.
        multiples: For each other row, the multiple of the pivot's row that is subtracted from it.
        result: The matrix after these operations.
    """

    row: int
    column: int
    found_in: int
    pivot: Surd
    multiples: dict[int, Surd]
    result: list[Surds]


def eliminate(matrix: Sequence[Surds]) -> list[Pivoting]:
    """The stages that bring a matrix to reduced row echelon form. There is one for each pivot."""
    rows = list(matrix)
    stages: list[Pivoting] = []
    for j in range(len(rows[0])):
        top = len(stages)
        found = next((i for i in range(top, len(rows)) if rows[i][j]), None)
        if found is None:
            continue
        rows[top], rows[found] = rows[found], rows[top]
        pivot = rows[top][j]
        rows[top] = tuple(x / pivot for x in rows[top])
        multiples = {i: row[j] for i, row in enumerate(rows) if i != top and row[j]}
        for i, multiple in multiples.items():
            rows[i] = tuple(x - multiple * y for x, y in zip(rows[i], rows[top]))
        stages.append(Pivoting(top, j, found, pivot, multiples, list(rows)))
    return stages


def inverse(matrix: Sequence[Surds]) -> list[Surds]:
    """The operations that turn A into I turn I into A⁻¹."""
    d = len(matrix)
    beside = [(*row, *[Surd(int(i == j)) for j in range(d)]) for i, row in enumerate(matrix)]
    return [row[d:] for row in eliminate(beside)[-1].result]


def free_columns(stages: Sequence[Pivoting], d: int) -> list[int]:
    return sorted(set(range(d)) - {stage.column for stage in stages})


def null_space(stages: Sequence[Pivoting], d: int) -> list[Surds]:
    """A solution of Av = 0 for each free unknown: that one is 1, and the other free ones are 0.

    >>> null_space(eliminate([(Surd(2), Surd(1)), (Surd(4), Surd(2))]), 2)
    [(−1/2, 1)]
    """
    basis = []
    for free in free_columns(stages, d):
        v = [Surd(int(j == free)) for j in range(d)]
        for stage in stages:
            v[stage.column] = -stages[-1].result[stage.row][free]
        basis.append(tuple(v))
    return basis
