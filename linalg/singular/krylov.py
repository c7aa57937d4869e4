"""One run of Lanczos bidiagonalisation: the two bases, the small matrix B, and what B says of A.

Each step solves one of these for its new unit vector and its length, α or β:

    A vⱼ = αⱼuⱼ + βⱼ₋₁uⱼ₋₁        Aᵀuⱼ = αⱼvⱼ + βⱼvⱼ₊₁

B has the αs on its diagonal and the βs above it. The last β lies outside B, and measures how far
the bases are from holding singular vectors of A exactly.
"""

from collections.abc import Sequence
from math import hypot, sqrt
from random import Random

from ..core.band import Band
from ..core.kernels import (
    EPSILON,
    Floats,
    combinations,
    dots,
    normalized,
    orthogonalized,
    subtract_combination,
    unit_vectors,
)
from ..core.randomness import random_direction
from ..core.steps import drain
from .golub_kahan import diagonalize
from .triplets import Request, Triplets

RISK = 1e-8  # the chance that a random start is so unlucky as to hide a singular value


class Krylov:
    """Bases grown from a random start, orthogonal to the `locked` singular vectors."""

    def __init__(
        self, rows: Sequence[Floats], columns: Sequence[Floats], locked: Triplets, random: Random
    ) -> None:
        self.rows, self.columns, self.locked, self.random = rows, columns, locked, random
        self.alphas: list[float] = []
        self.betas: list[float] = []
        self.us: list[Floats] = []
        self.vs: list[Floats] = [self._fresh(len(columns), locked.rights)]
        self.size = max(locked.values, default=0.0)  # of A, as far as it has been seen

    def extend(self) -> None:
        u = subtract_combination(dots(self.rows, self.vs[-1]), self.betas[-1:], self.us[-1:])
        self.alphas.append(self._append(u, self.us, self.locked.lefts))
        v = subtract_combination(dots(self.columns, self.us[-1]), self.alphas[-1:], self.vs[-1:])
        self.betas.append(self._append(v, self.vs, self.locked.rights))

    def _append(self, x: Floats, basis: list[Floats], locked: Sequence[Floats]) -> float:
        """Add x's direction to a basis, and return its length."""
        others = [*locked, *basis]
        if len(others) == len(x):
            return 0.0
        # In exact arithmetic x is orthogonal already. Left alone, rounding would soon undo that.
        x = orthogonalized(x, others)
        length = hypot(*x)
        self.size = max(self.size, length)
        if length <= 4 * EPSILON * self.size:
            basis.append(self._fresh(len(x), others))
            return 0.0
        basis.append(normalized(x))
        return length

    def _fresh(self, length: int, others: Sequence[Floats]) -> Floats:
        return normalized(orthogonalized(random_direction(length, self.random), others))

    def band(self) -> Band:
        return Band(self.alphas[:], self.betas[:-1], symmetric=False)

    def estimates(self) -> tuple[Floats, Floats]:
        """B's singular values, and for each the residual ‖Aᵀu − sv‖ that it has as one of A's."""
        j = len(self.alphas)
        last_row = [[0.0] for _ in range(j - 1)] + [[1.0]]  # all that is needed of B's left vectors
        found = drain(diagonalize(self.band(), last_row, [], Request(j, True, False), None))
        return found.values, [self.betas[-1] * abs(last) for [last] in found.lefts]

    def triplets(self, count: int) -> Triplets:
        """B's largest triplets, carried back to A."""
        j = len(self.alphas)
        U, V = unit_vectors(j, j), unit_vectors(j, j)
        values, lefts, rights = drain(
            diagonalize(self.band(), U, V, Request(count, True, True), None)
        )
        return Triplets(values, combinations(lefts, self.us), combinations(rights, self.vs[:j]))

    def rules_out(self, s: float) -> bool:
        """Whether A can have no value of s or more outside `locked`, given that B has none.

        The start's part along such a singular vector would have grown by the recurrence below. It
        is part of a unit vector still, so great growth means that it began as all but zero.
        """
        floor = 4 * EPSILON * self.size
        in_v, in_u, earlier_beta = 1.0, 0.0, 0.0
        for alpha, beta in zip(self.alphas, self.betas):
            in_u = (s * in_v - earlier_beta * in_u) / max(alpha, floor)
            in_v = (s * in_u - alpha * in_v) / max(beta, floor)
            earlier_beta = beta
        return in_v > sqrt(len(self.columns)) / RISK
