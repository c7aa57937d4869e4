"""Narrators of power iteration and related methods, with their shifts and deflations."""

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
    """One row of the table of iterations that a textbook shows, in the solver's units."""

    number: int  # how many iterations have been made
    vector: Floats
    estimate: float
    divisor: float | None  # what the product or the solution was divided by, to give the vector
    residual: float
    solved: bool = False  # whether the vector came from solving a system, and not from a product


class Iterate(Step):
    """A `Step` of power, inverse or Rayleigh quotient iteration. Its `matrix` is one column.

    The arguments `stage`, `kind`, `sentence`, `picture`, `regions`, `residual` and `chapter` are
    those of `Step`. Here `residual` is ‖Av − λv‖, for v of length 1.

    Attributes:
        iteration: How many iterations have been made. The starting vector has the number 0.
        estimate: The estimate of the eigenvalue.
        divisor: The number that the product or the solution was divided by, to give this vector. It
            is None for the starting vector, and in Rayleigh quotient iteration.

    >>> from linalg import power_iteration, steps
    >>> run = steps(power_iteration, [[2, 1], [1, 2]], start=[1, 0], scale="largest", iterations=2)
    >>> [(step.iteration, round(step.estimate, 9)) for step in run]
    [(0, 2.0), (1, 2.0), (2, 2.5)]
    """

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
    # The vector does not depend on the scale of A, so the view must not rescale it.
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
        "same eigenvectors and no negative eigenvalue. The estimates are still those of A."
    )
    shifted = Matrix.unchecked(A) + shift * Matrix.identity(len(A))
    diagonal = [([i], [i]) for i in range(len(A))]
    yield view.step("shift", "shift", sentence, lambda: shifted, diagonal, frobenius(A))


def deflation(
    A: Sequence[Floats], value: float, found: Sequence[Floats], view: UserView
) -> Narration:
    sentence = (
        f"The eigenvalue {view.number(value)} is found. Subtracting its λvvᵀ from A leaves the "
        "other eigenvalues, and so does keeping the next vector orthogonal to v."
    )
    left = [orthogonalized(row, found) for row in A]
    everything = [(range(len(A)), range(len(A)))]
    yield view.step("deflate", "deflation", sentence, lambda: left, everything, frobenius(left))


def _some(entries: Floats) -> str:
    shown = ", ".join(f"{entry:z.4g}" for entry in entries[:6])
    return f"{shown}, …" if len(entries) > 6 else shown
