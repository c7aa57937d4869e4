"""Square systems by LU: `solve`, `inv`, `det` and `lu` itself.

Elimination gives an x that is nearly right. Iterative refinement then finds the residual b − Ax
with no rounding, solves for a correction to x, and repeats until every entry has all its digits.
"""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from math import fsum, inf, isfinite, ldexp, prod
from operator import mul, truediv
from typing import NamedTuple

from ..algorithms.lu import eliminate, substitute
from ..core.array import Matrix, Rows, Vector, vector_or_matrix
from ..core.checks import rank_tolerance, square_matrix
from ..core.decimals import DIGITS, long_decimals, powers_of_ten
from ..core.errors import ShapeError, SingularMatrixError
from ..core.messages import Advice, Option
from ..core.scaling import equilibrated, rescaled
from ..kernels.outlines import run
from ..kernels.vectors import EPSILON, TINY, Floats, Lists, Real, dots, unit_vectors
from ..kernels.whole_numbers import exact_rank, in_common_unit, whole_numbers
from .applications import rank

# Once a correction is this small compared with an entry, the next correction would not change it.
SETTLED = 1e-13
MOST_PASSES = 100
# Fractions are exact, but they grow with each row. Up to this many rows they take milliseconds.
MOST_IN_FRACTIONS = 10


class LU(NamedTuple):
    """The result of `lu`. It unpacks as `P, L, U`, and `P @ A` is `L @ U`.

    Attributes:
        P: The permutation matrix that reorders the rows of A.
        L: A lower triangular matrix, with ones on its diagonal.
        U: An upper triangular matrix.

    >>> P, L, U = lu([[2, 1], [4, 4]])
    >>> print(L @ U)
    [4  4]
    [2  1]
    """

    P: Matrix
    L: Matrix
    U: Matrix


def lu(A: Rows) -> LU:
    """The factorisation PA = LU, by Gaussian elimination with partial pivoting.

    The matrix A may have any shape and any rank. The result is an `LU`.

    >>> print(lu([[2, 1], [4, 4]]).U)
    [4   4]
    [0  -1]
    """
    rows = Matrix(A).tolist()
    order, identity = list(range(len(rows))), unit_vectors(len(rows), len(rows))
    run(eliminate(rows, order))
    L, U = _triangles([rescaled(row, 1.0) for row in rows])
    return LU(*map(Matrix.unchecked, ([identity[i] for i in order], L, U)))


def _triangles(rows: Lists) -> tuple[Lists, Lists]:
    """L and U, which elimination leaves in one matrix."""
    k = min(len(rows), len(rows[0]))
    L = [[*row[:i], 1.0, *[0.0] * k][:k] for i, row in enumerate(rows)]
    return L, [[0.0] * i + row[i:] for i, row in enumerate(rows[:k])]


def solve(A: Rows, b: Floats | Rows, tol: float | None = None) -> Vector | Matrix:
    """The solution x of the equations `A @ x = b`.

    Args:
        A: A square matrix, with n rows.
        b: A vector with n entries. Or a matrix with n rows, and then x has a column for each of its
            columns.
        tol: A counts as singular if changing each entry by this fraction of itself could make it
            singular. By default, `tol` is n times the machine epsilon. With `tol=0`, only a pivot
            of exactly zero is refused.

    Raises:
        SingularMatrixError: A is singular. `lstsq` still gives a best fit.
        InputError: The shapes do not match, an entry is not a finite number, or x is too large for
            a float.

    >>> solve([[2, 1], [1, 3]], [4, 7])
    Vector([1.0, 2.0])
    """
    matrix = square_matrix(A)
    return for_each_side(b, len(matrix), _System(matrix, tol).solve)


def inv(A: Rows) -> Matrix:
    """The inverse of a square matrix A.

    Raises:
        SingularMatrixError: A is singular, as `solve` judges it. `pinv` takes any matrix.
        ShapeError: A is not square.

    >>> inv([[1, 2], [3, 4]])
    Matrix([[-2.0, 1.0], [1.5, -0.5]])
    """
    matrix = square_matrix(A)
    n = len(matrix)
    return Matrix.unchecked(zip(*map(_System(matrix, None).solve, unit_vectors(n, n))))


def det(A: Rows) -> float:
    """The determinant of a square matrix A, correct to its last digit.

    It is exactly 0 for a singular matrix. A determinant that is too small for a float is also 0.

    Raises:
        InputError: A is not square, or its determinant is too large for a float.

    >>> det([[1, 2], [3, 4]]), det([[1, 2, 3], [4, 5, 6], [7, 8, 9]])
    (-2.0, 0.0)
    """
    matrix = square_matrix(A)
    if len(matrix) <= MOST_IN_FRACTIONS:
        product = _product_of_pivots(matrix, Fraction)
    else:
        product = _det_in_decimals(matrix)
    return rescaled(map(float, [product]), 1.0)[0]


def _det_in_decimals(matrix: Matrix) -> Real:
    """Double the digits until that changes nothing. Cancellation can use up any fixed number."""
    # A singular matrix would give new rounding errors for ever.
    if exact_rank(whole_numbers(row)[0] for row in matrix) < len(matrix):
        return 0
    digits, rough = DIGITS // 2 + powers_of_ten(matrix.flatten()), 0
    while True:
        with long_decimals(digits):
            product = _product_of_pivots(matrix, Decimal.from_float)
            if abs(product - rough) < abs(product) * Decimal.from_float(EPSILON):
                return product
        digits, rough = 2 * digits, product


def _product_of_pivots(matrix: Matrix, number: Callable[[float], Real]) -> Real:
    """The determinant, by elimination in this kind of number. Each swap changes the sign."""
    rows = [list(map(number, row)) for row in matrix]
    moves = eliminate(rows, list(range(len(rows))))
    return prod(rows[k][k] if p == k else -rows[k][k] for k, p in moves)


def for_each_side(
    b: Floats | Rows, equations: int, solver: Callable[[Floats], Floats]
) -> Vector | Matrix:
    """Apply a solver to a vector b, or to each column of a matrix b."""
    sides = vector_or_matrix(b)
    if len(sides) != equations:
        raise ShapeError(f"b needs one entry for each row of A, {equations}, but has {len(sides)}")
    if isinstance(sides, Vector):
        return Vector.unchecked(solver(sides))
    return Matrix.unchecked(zip(*map(solver, sides.T)))


class _System:
    """A square matrix, factored once.

    It is equilibrated first: its rows and columns are scaled to a size near 1, so that their units
    do not matter.
    """

    def __init__(self, matrix: Matrix, tol: float | None) -> None:
        n, tol = len(matrix), rank_tolerance(tol, len(matrix))
        rows, self.down, self.across = equilibrated(matrix)
        self.magnitudes = [list(map(abs, row)) for row in rows]
        self.LU, self.order = [row[:] for row in rows], list(range(n))
        run(eliminate(self.LU, self.order))
        zero_pivot = not all(row[k] for k, row in enumerate(self.LU))
        if zero_pivot or (tol and self._could_be_singular(tol)):
            advice = (
                "" if zero_pivot else Advice(", and ", Option("tol", 0), " solves it all the same")
            )
            raise SingularMatrixError(
                f"the matrix is singular, of size {n} × {n} and rank "
                f"{min(n - 1, rank(rows, tol=tol))}, so there is no unique solution: lstsq "
                "gives the shortest best fit",
                advice,
            )
        whole, self.unit = whole_numbers([x for row in rows for x in row])
        self.whole_rows = [whole[i : i + n] for i in range(0, n * n, n)]

    def _could_be_singular(self, tol: float) -> bool:
        """Whether changing each term of LU by `tol` of itself could make it singular.

        That takes changes of about 1/ρ, where ρ is the top eigenvalue of M = |(LU)⁻¹||L||U|. For
        any positive x, ρ is at most the largest ratio of Mx to x. Power iteration lowers the bound.
        """
        n = len(self.LU)
        inverse = zip(*[substitute(self.LU, list(range(n)), e) for e in unit_vectors(n, n)])
        factors = [[list(map(abs, row)) for row in M] for M in (inverse, *_triangles(self.LU))]
        x = [1.0] * n
        for _ in range(MOST_PASSES):
            y = dots(factors[0], dots(factors[1], dots(factors[2], x)))
            if not isfinite(total := sum(y)):
                break
            if tol * max(map(truediv, y, x)) < 1:
                return False
            x = [entry / total + TINY for entry in y]
        return True

    def solve(self, b: Floats) -> list[float]:
        # The residual is `exact` times `unit`. It starts as b, scaled as the rows were.
        (whole, unit), most = whole_numbers(b), max(self.down)
        exact = [r << (most - power) for r, power in zip(whole, self.down)]
        unit /= Fraction(2) ** most
        corrections: Lists = []
        size = inf
        for _ in range(MOST_PASSES):
            top, bottom = unit.as_integer_ratio()
            residual = rescaled((r * top / bottom for r in exact), 1.0)
            step = rescaled(substitute(self.LU, self.order, residual), 1.0)
            before, size = size, max(map(abs, step))
            if size >= before:  # The step has underflowed, or the matrix is too nearly singular.
                break
            corrections.append(step)
            x = list(map(_total, zip(*corrections)))
            if self._is_settled(x, step, residual):
                break
            whole, its_unit = whole_numbers(step)
            (p, q), unit = in_common_unit([unit, self.unit * its_unit])
            exact = [
                p * r - q * sum(map(mul, row, whole)) for r, row in zip(exact, self.whole_rows)
            ]
        return rescaled((ldexp(entry, -c) for entry, c in zip(x, self.across)), 1.0)

    def _is_settled(self, x: Floats, step: Floats, residual: Floats) -> bool:
        """Whether no entry has moved, and each equation held to the rounding of its own terms."""
        sizes = list(map(abs, x))
        if any(abs(change) > SETTLED * size for change, size in zip(step, sizes)):
            return False
        terms = dots(self.magnitudes, sizes)
        return all(abs(error) <= SETTLED * size for error, size in zip(residual, terms))


def _total(corrections: Floats) -> float:
    """One entry of x. If its corrections have cancelled all the way to underflow, it is zero."""
    total = fsum(corrections)
    return 0.0 if abs(total) < TINY and abs(total) < EPSILON * max(map(abs, corrections)) else total
