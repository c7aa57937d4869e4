"""Narrators of power iteration and its relatives, and of the shift and the deflation with it."""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

from ..core.array import Matrix
from ..kernels.products import orthogonalized
from ..kernels.vectors import Floats, Lists, frobenius
from .pictures import columns_picture
from .steps import Narration, Step
from .view import UserView


class Row(NamedTuple):
    """A line of the textbook's table, in the solver's units."""

    number: int  # of the products or solves so far
    vector: Floats
    estimate: float
    divisor: float | None  # what the last one was divided by, to give the vector
    residual: float
    solved: bool = False


class Iterate(Step):
    """A step whose matrix is one vector, with the rest of its line in the textbook's table."""

    iteration: int
    estimate: float
    divisor: float | None


def iteration(which: int, row: Row, view: UserView) -> Narration:
    v, divisor = row.vector, row.divisor
    sentence = (
        f"Iteration {row.number}: v = ({_some(v)}) gives the estimate "
        f"λ = {view.number(row.estimate)}."
    )
    stage, changed = f"eigenvector {which}", [(range(len(v)), [0])]
    # The vector is the same at any scale, so it does not go through the view.
    picture, residual = columns_picture([v]), view.scale * row.residual
    step = Iterate(stage, "iteration", sentence, picture, changed, residual)
    step.iteration, step.estimate = row.number, view.scale * row.estimate
    if divisor is not None:
        divisor = divisor / view.scale if row.solved else divisor * view.scale
    step.divisor = divisor
    yield step


def qr_iterations(moves: Iterable[None], A: Lists, view: UserView) -> Narration:
    everything = [(range(len(A)), range(len(A)))]
    for count, _ in enumerate(moves, 1):
        diagonal = _some([view.scale * row[i] for i, row in enumerate(A)])
        sentence = f"Iteration {count}: factor as QR and form RQ, whose diagonal is ({diagonal})."
        off = sqrt(2) * frobenius(row[:i] for i, row in enumerate(A))
        yield view.step("diagonalise", "iteration", sentence, columns_picture(A), everything, off)


def shifting(A: Sequence[Floats], shift: float, view: UserView) -> Narration:
    sentence = (
        f"A has a negative eigenvalue, so multiply by A + {view.number(shift)}·I, which has the "
        "same eigenvectors and none; the estimates are still those of A."
    )
    shifted = Matrix.unchecked(A) + shift * Matrix.identity(len(A))
    diagonal = [([i], [i]) for i in range(len(A))]
    yield view.step("shift", "shift", sentence, lambda: shifted, diagonal, frobenius(A))


def deflation(
    A: Sequence[Floats], value: float, found: Sequence[Floats], view: UserView
) -> Narration:
    sentence = (
        f"The eigenvalue {view.number(value)} is found, and subtracting its λvvᵀ from A "
        "leaves the others, as does keeping orthogonal to v."
    )
    left = [orthogonalized(row, found) for row in A]
    everything = [(range(len(A)), range(len(A)))]
    yield view.step("deflate", "deflation", sentence, lambda: left, everything, frobenius(left))


def _some(entries: Floats) -> str:
    shown = ", ".join(f"{entry:z.4g}" for entry in entries[:6])
    return f"{shown}, …" if len(entries) > 6 else shown
