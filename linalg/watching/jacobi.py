"""Narrators of Jacobi's two methods. A run has very many steps, so they share their storage."""

from collections.abc import Iterable
from functools import partial
from math import sqrt

from ..algorithms.jacobi import Move
from ..kernels.vectors import Floats, Lists, cosine, frobenius
from .pictures import columns_picture, cross
from .steps import Narration
from .view import UserView, angle


def rotations(moves: Iterable[Move], A: Lists, view: UserView) -> Narration:
    n = len(A)
    changes: list[tuple[int, Floats]] = []
    for p, q, c, s, apq in moves:
        if not 0 < len(changes) < 3 * n:  # Start a new list, so that no picture is slow to build.
            changes = [(i, row[:]) for i, row in enumerate(A)]
        changes += [(p, A[p][:]), (q, A[q][:])]
        sentence = (
            f"Rotate rows and columns {p + 1} and {q + 1} by {angle(c, s)} to zero entry "
            f"{view.entry(p, q)}, which was {view.number(apq)}."
        )
        picture, changed = partial(_replayed, changes, len(changes), n), cross([p, q], range(n))
        off_diagonal = sqrt(2) * frobenius(row[:i] for i, row in enumerate(A))
        yield view.step("diagonalise", "rotation", sentence, picture, changed, off_diagonal)


def _replayed(changes: list[tuple[int, Floats]], count: int, n: int) -> Lists:
    """The matrix after the first `count` changes, each to one row and the same column."""
    rows = [[0.0] * n for _ in range(n)]
    for i, entries in changes[:count]:
        for j, entry in enumerate(entries):
            rows[i][j] = rows[j][i] = entry
    return rows


def column_rotations(moves: Iterable[Move], A: Lists, lengths: Floats, view: UserView) -> Narration:
    def between(i: int, j: int) -> float:
        return cosine(A[i], A[j], lengths[i], lengths[j])

    columns = list(map(tuple, A))
    cosines = [[between(i, j) for j in range(i)] for i in range(len(A))]
    for p, q, c, s, overlap in moves:
        for i in (p, q):
            columns[i] = tuple(A[i])
            for j in range(len(A)):
                if j != i:
                    cosines[max(i, j)][min(i, j)] = between(i, j)
        sentence = (
            f"Rotate {view.column}s {p + 1} and {q + 1}, whose cosine was {overlap:.4g}, by "
            f"{angle(c, s)} to make them orthogonal, with lengths {view.number(lengths[p])} and "
            f"{view.number(lengths[q])}."
        )
        picture, changed = columns_picture(columns), [(range(len(A[0])), [p, q])]
        step = view.step("orthogonalise", "rotation", sentence, picture, changed, 0.0)
        step.residual = frobenius(cosines)  # Cosines have no units, so they are not rescaled.
        yield step
