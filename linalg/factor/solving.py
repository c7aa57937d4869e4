"""Solving Ax = b by pivoted QR: A = QR turns it into Rx = Qᵀb, which is triangular."""

from collections.abc import Callable, Sequence

from ..core.checks import square_matrix
from ..core.errors import ShapeError, SingularMatrixError
from ..core.kernels import EPSILON, Floats, dot
from ..core.matrix import Matrix, Rows, vector_or_matrix
from ..core.reflections import reflect
from ..core.scaling import power_of_two_near, rescaled
from ..core.steps import drain
from ..core.vector import Vector
from .qr import triangularize


def solve(A: Rows, b: Floats | Rows) -> Vector | Matrix:
    """The x with A @ x = b, for square A. If b is a matrix, each of its columns is solved for.

    >>> [round(x, 12) for x in solve([[2, 1], [1, 3]], [4, 7])]
    [1.0, 2.0]
    """
    matrix = square_matrix(A)
    # An equation means the same in any units, so bring them all to one size.
    rows, sizes = _levelled(matrix)
    system = System(list(zip(*rows)))
    if system.rank < len(rows):
        raise SingularMatrixError(
            f"the matrix is singular, of rank {system.rank} and order {len(rows)}, so there is "
            "no unique solution: lstsq gives the shortest best fit"
        )
    return for_each_side(
        b, len(rows), lambda side: system.solve([x / size for x, size in zip(side, sizes)])
    )


class System:
    """A matrix that is factored once, with its columns at one size so that units do not matter."""

    def __init__(self, columns: Sequence[Floats]) -> None:
        levelled, self._sizes = _levelled(columns)
        self._factors = drain(triangularize(levelled, pivot=True, watch=None))
        diagonal = [abs(row[i]) for i, row in enumerate(self._factors.R)]
        noise = max(len(columns), len(columns[0])) * EPSILON * diagonal[0]
        self.rank = sum(entry > noise for entry in diagonal)

    def solve(self, b: Floats) -> list[float]:
        """The x that brings Ax nearest to b. The columns must be independent."""
        reflections, R, order = self._factors
        [y], [size] = _levelled([b])
        for H in reflections:
            y = reflect(H, y)
        x = [0.0] * len(R)
        for j, entry in zip(order, back_substitute(R, y)):
            x[j] = entry * (size / self._sizes[j]) if entry else 0.0
        return x


def back_substitute(R: Sequence[Floats], y: Floats) -> list[float]:
    """The x with Rx = y for upper triangular R, from the last equation to the first."""
    x: list[float] = []
    for i in reversed(range(len(R))):
        x.insert(0, (y[i] - dot(R[i][i + 1 :], x)) / R[i][i])
    return x


def for_each_side(
    b: Floats | Rows, equations: int, solver: Callable[[Floats], Floats]
) -> Vector | Matrix:
    """Apply a solver to a vector b, or to each column of a matrix b."""
    sides = vector_or_matrix(b)
    if len(sides) != equations:
        raise ShapeError(f"b needs one entry for each row of A, {equations}, but has {len(sides)}")
    if isinstance(sides, Vector):
        return Vector.unchecked(rescaled(solver(sides), 1.0))
    return Matrix.unchecked(rescaled(solver(side), 1.0) for side in sides.T).T


def _levelled(vectors: Sequence[Floats]) -> tuple[list[list[float]], list[float]]:
    """Each vector divided by a power of two near its largest entry, and those powers."""
    sizes = [power_of_two_near(max(map(abs, vector)) or 1.0) for vector in vectors]
    return [[entry / size for entry in vector] for vector, size in zip(vectors, sizes)], sizes
