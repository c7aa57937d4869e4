"""The SVD on paper: V and the σ² come from the eigenproblem of AᵀA, and then each u is Av/σ."""

from collections.abc import Sequence

from .eigenproblem import LARGEST_ON_PAPER, Eigenproblem, NullSpace
from .surd import Surd, Surds, dot, gram, transposed


class Decomposition:
    """A = UΣVᵀ. U and V are square, unless A is large: then they have a column for each σ > 0."""

    def __init__(self, A: Sequence[Surds]) -> None:
        self.matrix, self.m, self.n = A, len(A), len(A[0])
        self.eigen = Eigenproblem(gram(A), (list(map(float, row)) for row in A))
        self.values = tuple(x.sqrt() for x in self.eigen.values[: self.m])
        self.rank = sum(map(bool, self.values))
        self.is_full = max(self.m, self.n) <= LARGEST_ON_PAPER

        # Av/σ = Aw/(σ‖w‖) leaves the square roots until the last step.
        axes = self.eigen.axes[: self.rank]
        self.images = [tuple(dot(row, axis.direction) for row in A) for axis in axes]
        self.left = []
        for image, axis, value in zip(self.images, axes, self.eigen.values):
            length = (value * dot(axis.direction, axis.direction)).sqrt()
            self.left.append(tuple(x / length for x in image))
        self.rest = None
        if self.is_full and self.rank < self.m:
            self.rest = NullSpace(transposed(A), perpendicular=True)
            self.left += [axis.unit for axis in self.rest.axes]
        self.right = [axis.unit for axis in (self.eigen.axes if self.is_full else axes)]


def diagonal(values: Surds, m: int, n: int) -> list[Surds]:
    return [tuple(values[i] if i == j else Surd(0) for j in range(n)) for i in range(m)]
