"""`lstsq` and `pinv`: the normal equations AᵀAx = Aᵀb, formed exactly and solved in long decimals.

Forming AᵀA squares the condition number, which in floats would double the digits that are lost.
The decimals are long enough that the answer loses none.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import frexp, ldexp
from operator import mul

from ..algorithms.lu import back_substitute
from ..core.array import Matrix, Rows, Vector, vector_or_matrix
from ..core.checks import rank_tolerance
from ..core.decimals import DIGITS, long_decimals, powers_of_ten
from ..core.scaling import equilibrated, power_of_two_near, rescaled
from ..kernels.vectors import EPSILON, Floats, transpose
from ..kernels.whole_numbers import whole_numbers
from .exact_gram import Decimals, ExactGram, Factor, as_decimal, factor_of_products
from .svd import svd
from .systems import for_each_side

SURE = 40  # This many of the DIGITS are still right when the worst condition number is squared.


def lstsq(A: Rows, b: Floats | Rows) -> Vector | Matrix:
    """The least-squares solution: the x that brings `A @ x` nearest to b.

    If the columns of A are dependent, many x fit equally well, and the shortest is returned. A
    column counts as dependent if its distance from the span of the others, relative to the sizes of
    the columns, is within max(m, n) times the machine epsilon.

    Args:
        A: A matrix with m rows and n columns.
        b: A vector with m entries. Or a matrix with m rows, and then x has a column for each of its
            columns.

    Raises:
        InputError: The shapes do not match, an entry is not a finite number, or x is too large for
            a float.

    >>> lstsq([[1, 0], [1, 1], [1, 2]], [0, 2, 1])
    Vector([0.5, 0.5])
    """
    matrix, sides = Matrix(A), vector_or_matrix(b)
    fit, powers = _weighted_fit(matrix, powers_of_ten(sides.flatten()))
    return for_each_side(
        sides, len(matrix), lambda y: fit.solve(rescaled(map(ldexp, y, powers), 1.0))
    )


def pinv(A: Rows, *, tol: float | None = None) -> Matrix:
    """The pseudo-inverse of A: the matrix such that `pinv(A) @ b` is `lstsq(A, b)` for every b.

    Args:
        A: A matrix of any shape.
        tol: By default, dependent columns are judged as in `lstsq`, so their units do not matter.
            With a `tol`, the result is VS⁺Uᵀ, from the SVD. S⁺ inverts the singular values that
            exceed `tol` times the largest, and has 0 for the others.

    Raises:
        InputError: An entry is not a finite number, `tol` is negative, or the answer is too large
            for a float.

    >>> print(pinv([[1, 2], [2, 4]]))
    [0.04  0.08]
    [0.08  0.16]
    """
    matrix = Matrix(A)
    if tol is not None:
        tol = rank_tolerance(tol, max(matrix.shape))
        U, S, Vt = svd(matrix)
        rows = [[x / s if s > tol * S[0] else 0.0 for x in u] for s, u in zip(S, U.T)]
        return Vt.T @ Matrix.unchecked(rescaled(row, 1.0) for row in rows)
    # Column i is the best fit to the b that has a 1 in row i, and zeros elsewhere.
    fit, powers = _weighted_fit(matrix, 0)
    columns = (fit.solve(rescaled(map(ldexp, [1.0], [p]), 1.0), i) for i, p in enumerate(powers))
    return Matrix.unchecked(zip(*columns))


def _weighted_fit(matrix: Matrix, spread_of_b: int) -> tuple["_Fit", list[int]]:
    """The matrix, factored, and the exponent of two that each row was multiplied by first."""
    m, n = matrix.shape
    # If every equation can be met, then scaling an equation does not change the answer. So scale
    # the equations to a similar size, and no small one is lost in the rounding of a large one.
    for powers in _even_weights(matrix) if m <= n else []:
        rows = [[ldexp(x, power) for x in row] for row, power in zip(matrix, powers)]
        # The weights spread b further, by about one power of ten for every three powers of two.
        fit = _Fit(rows, spread_of_b + (max(powers) - min(powers)) // 3)
        if fit.rank == m:
            return fit, powers
    return _Fit(matrix, spread_of_b), [0] * m


def _even_weights(matrix: Matrix) -> Iterable[list[int]]:
    """Exponents of two that bring the rows to a similar size, in two ways.

    The first way equilibrates the columns before the rows. The second leaves the columns alone.
    """
    _, down, _ = equilibrated(matrix)
    yield [-power for power in down]
    yield [-frexp(max(map(abs, row)))[1] for row in matrix]


class _Fit:
    """A = BM, where B holds independent columns of A. The best fits are the x with Mx = B⁺b."""

    def __init__(self, rows: Sequence[Floats], spread_of_b: int) -> None:
        columns = transpose(rows)
        sizes = [power_of_two_near(max(map(abs, column)) or 1.0) for column in columns]
        self.sizes = list(map(Decimal.from_float, sizes))
        self.spread = powers_of_ten([x for column in columns for x in column])
        self.digits = DIGITS + 2 * self.spread + spread_of_b
        with long_decimals(self.digits):
            tol = Decimal.from_float(max(len(rows), len(columns)) * EPSILON)
            self.R = ExactGram(columns, sizes).factor(tol)  # Its pivots are the columns of B.
            self.rank = len(self.R)
            self.M = self._mixtures(tol) if self.rank < len(columns) else []
            self.factor_of_MMt = factor_of_products(self.M)
        self.B = {p: (*whole_numbers(columns[p]), Fraction(sizes[p])) for p, _ in self.R}

    def _mixtures(self, tol: Decimal) -> Decimals:
        """The rows of M. Its column j says how column j of A is made from those of B."""
        triangle = _triangle(self.R)
        M: Decimals = [[] for _ in self.R]
        for size, column in zip(self.sizes, zip(*[row for _, row in self.R])):
            rounding = tol * Decimal(sum(map(mul, column, column))).sqrt()
            for i, weight in enumerate(back_substitute(triangle, column)):
                # The rounding error of a long column is not a multiple of a very short one.
                is_real = abs(weight) * triangle[i][i] > rounding
                M[i].append(weight * size if is_real else Decimal(0))
        return M

    def solve(self, b: Floats, first: int = 0) -> list[float]:
        """The best fit. Zeros may be left off both ends of b, which then starts in row `first`."""
        if not self.rank or not any(b):
            return [0.0] * len(self.sizes)
        with long_decimals(self.digits):
            y = self._fit_to_B(b, first)
            if self.M:  # The shortest x with Mx = y is Mᵀ(MMᵀ)⁻¹y.
                z = _cholesky_solve(self.factor_of_MMt, dict(enumerate(y.values())))
                x = [sum(column[i] * z[i] for i in z) for column in zip(*self.M)]
            else:
                x = [y[j] / size for j, size in enumerate(self.sizes)]
        return rescaled(map(float, x), 1.0)

    def _fit_to_B(self, b: Floats, first: int) -> dict[int, Decimal]:
        """B⁺b: the weight of each independent column, once that is divided by its size."""
        (whole, unit), rows = whole_numbers(b), slice(first, first + len(b))
        Btb = {
            p: as_decimal(sum(map(mul, column[rows], whole)) * its_unit * unit / size)
            for p, (column, its_unit, size) in self.B.items()
        }
        least = Decimal.from_float(min(abs(entry) for entry in b if entry))
        # A weight below this size is a zero with the rounding error of the decimals added.
        noise = least.scaleb(-SURE - self.spread)
        y = _cholesky_solve(self.R, Btb)
        return {p: weight if abs(weight) > noise else Decimal(0) for p, weight in y.items()}


def _triangle(R: Factor) -> Decimals:
    """R's pivot columns, in the order that makes them triangular."""
    return [[row[p] for p, _ in R] for _, row in R]


def _cholesky_solve(R: Factor, c: dict[int, Decimal]) -> dict[int, Decimal]:
    """The x with RᵀRx = c, among the pivots. Rᵀ is upper triangular too, when read backwards."""
    pivots, triangle = [p for p, _ in R], _triangle(R)
    backwards = [column[::-1] for column in zip(*triangle)][::-1]
    y = back_substitute(backwards, [c[p] for p in reversed(pivots)])[::-1]
    return dict(zip(pivots, back_substitute(triangle, y)))
