"""Tests of whether an estimate of one eigenpair has converged, or never will."""

from math import dist, hypot, isclose, sqrt
from typing import NamedTuple

from ..kernels.ordering import with_sign
from ..kernels.vectors import EPSILON, TINY, Floats, Lists, dot, dots


class Estimate(NamedTuple):
    value: float
    v: Floats  # of length 1
    residual: float  # ‖Av − λv‖


class Convergence:
    """The tests for an iteration that multiplies by A − shift·I, or else `solves` with it."""

    def __init__(self, A: Lists, shift: float, solves: bool, tol: float) -> None:
        self.A, self.shift, self.solves, self.tol = A, shift, solves, tol
        self.symmetric = list(map(tuple, A)) == list(zip(*A))
        unit = 2 * EPSILON * (sqrt(len(A)) if solves else 1)
        self._column_errors = [unit * (hypot(*column) + abs(shift)) for column in zip(*A)]

    def rounding(self, v: Floats) -> float:
        """The residual that rounding errors alone may leave."""
        return dot(self._column_errors, list(map(abs, v)))

    def stretch(self, estimate: Estimate) -> float:
        """‖(A − shift·I)v‖, by Pythagoras from (λ − shift)v and the residual. It may be 0."""
        value, v, residual = estimate
        length = hypot(value - self.shift, residual)
        return 0.0 if length <= self.rounding(v) and self.is_exact(estimate) else length

    def is_settled(self, estimate: Estimate, earlier: Floats) -> bool:
        """The estimate of λ can stand still while v is wrong, so the residual is judged first.

        Without symmetry, entries of v that are too small to show in the residual can still matter.
        So λ must match the `earlier` estimates, and no entry may be growing faster than the others.
        """
        value, v, residual = estimate
        if residual > self.tol * abs(value) + self.rounding(v):
            return False
        if self.symmetric or self.is_exact(estimate):
            return True
        errors, s = self._errors(v, self.tol), self.shift
        entries = zip(v, dots(self.A, v), errors)
        grows = any(abs(y - s * x) > abs((value - s) * x) + error for x, y, error in entries)
        change = max(abs(value - other) for other in earlier)
        return change <= dot(errors, map(abs, v)) and (self.solves or not grows)

    def is_exact(self, estimate: Estimate) -> bool:
        """Whether Av = λv in every entry, however small, except for rounding error."""
        value, v, residual = estimate
        return residual <= self.rounding(v) and all(
            abs(y - value * x) <= error for x, y, error in zip(v, dots(self.A, v), self._errors(v))
        )

    def swing(self, older: Floats, old: Floats, v: Floats) -> float:
        """How far v swings, if two steps have brought it back to where it was, and otherwise 0."""
        drift = dist(v, older)
        if drift > 1e-13 or not (self.symmetric or all(map(isclose, v, older))):
            return 0.0
        swing = dist(v, with_sign(dot(v, old), old))
        return swing if swing > 8 * drift else 0.0

    def _errors(self, v: Floats, tol: float = 0.0) -> list[float]:
        """What is allowed in each entry of Av, in proportion to the sizes of its terms."""
        sizes = [dot(map(abs, row), map(abs, v)) + abs(self.shift * x) for row, x in zip(self.A, v)]
        return [4 * (tol + len(v) * EPSILON) * size + TINY for size in sizes]
