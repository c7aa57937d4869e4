"""The singular values and right singular vectors from AᵀA, with nothing lost by squaring.

In floats, AᵀA loses every singular value below 1e-8 of the largest. Here it is formed exactly, in
whole numbers, and factored as RᵀR by pivoted Cholesky in long decimals. R has the singular values
and right vectors of A. Its rows descend in size, so rounding it to floats changes each value only
in its last digits, however small that value is.
"""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from operator import mul
from typing import NamedTuple

from ..algorithms.cholesky import cholesky, largest
from ..core.array import Matrix, Vector
from ..core.checks import truth_value
from ..core.decimals import long_decimals
from ..core.scaling import in_safe_range, rescaled
from ..kernels.ordering import oriented
from ..kernels.vectors import TINY, Floats, unit_vectors
from ..kernels.whole_numbers import PackedColumns, Whole, exact_rank, whole_gram, whole_numbers
from ..watching.steps import Steps, drain, watchable
from ..watching.view import UserView
from .definite import factor_svd
from .spectrum import Options, Spectrum, converged
from .svd import RightSingular, completed

Decimals = list[list[Decimal]]
Factor = list[tuple[int, list[Decimal]]]  # each pivot, with its row of R

DEPTH = 25  # In the first attempt, a pivot this many digits below the largest counts as zero.
DEEPEST = 800  # No two floats differ by as many powers of ten as this.
SPARE = 26  # Rounding errors may use up this many further digits.
# Rounding R to floats gives a singular value a relative error of about the machine epsilon times
# the ratio of its pivot to that value. This is the largest ratio that is accepted.
TRUSTED = 300


class WholeProducts(NamedTuple):
    """m times AᵀA, in whole multiples of the two columns' units."""

    row: Callable[[int], Whole]
    diagonal: Whole
    units: Sequence[Fraction]
    spanning: Callable[[], Iterable[Whole]]  # a few vectors that have its rank


class ExactGram:
    """AᵀA, where A has these columns, each less its mean if `center`, and divided by its scale."""

    def __init__(self, columns: Sequence[Floats], scales: Floats, center: bool = False) -> None:
        self.m, self.n, self.center = len(columns[0]), len(columns), center
        self._whole = (_tall if self.n <= self.m else _wide)(columns, center)
        self.units = [unit / Fraction(scale) for unit, scale in zip(self._whole.units, scales)]
        self.is_zero = not any(self._whole.diagonal)

    def factor(self, tol: Decimal) -> Factor:
        """R, in the present decimal context, down to pivots of `tol` times the first."""
        units = [as_decimal(unit) / Decimal(self.m).sqrt() for unit in self.units]

        def row(p: int) -> list[Decimal]:
            return [x * unit * units[p] for x, unit in zip(self._whole.row(p), units)]

        diagonal = [x * unit * unit for x, unit in zip(self._whole.diagonal, units)]
        return list(cholesky(row, diagonal, largest, tol * tol * max(diagonal), Decimal.sqrt))

    def rank(self) -> int:
        return exact_rank(self._whole.spanning())


def _tall(columns: Sequence[Floats], center: bool) -> WholeProducts:
    """The sums to centre by are the products with one more column, of ones."""
    m = len(columns[0])
    (*products, sums), units = whole_gram([*columns, [float(center)] * m])
    rows = [_centred(row[:-1], m, total, sums) for row, total in zip(products, sums)]
    diagonal = [row[p] for p, row in enumerate(rows)]
    return WholeProducts(rows.__getitem__, diagonal, units[:-1], lambda: rows)


def _wide(columns: Sequence[Floats], center: bool) -> WholeProducts:
    """Only the rows at pivots are needed, and those are few, so each is formed when asked for."""
    whole, units = zip(*map(whole_numbers, columns))
    m, sums = len(whole[0]), [sum(column) if center else 0 for column in whole]
    packed = PackedColumns(whole)
    for column in whole:
        packed.add(column)
    return WholeProducts(
        cache(lambda p: _centred(packed.dots(whole[p]), m, sums[p], sums)),
        [m * sum(map(mul, x, x)) - total * total for x, total in zip(whole, sums)],
        units,
        lambda: (_centred(row, m, 1, sums) for row in zip(*whole)),
    )


def _centred(products: Iterable[int], m: int, total: int, sums: Whole) -> Whole:
    """m·Σxy − Σx·Σy for each y, which is m times the product of the centred columns."""
    return [m * xy - total * y for xy, y in zip(products, sums)]


def as_decimal(x: Fraction) -> Decimal:
    return Decimal(x.numerator) / x.denominator


def factor_of_products(rows: Decimals) -> Factor:
    """The pivoted Cholesky factor of MMᵀ, for a matrix M with these independent rows."""
    products = [[sum(map(mul, x, y)) for y in rows] for x in rows]
    diagonal = [row[i] for i, row in enumerate(products)]
    return list(cholesky(products.__getitem__, diagonal, largest, 0, Decimal.sqrt))


@watchable
def exact_right_singular(
    columns: Sequence[Floats],
    scales: Floats,
    center: bool,
    *,
    tol: float | None = None,
    max_iter: int | None = None,
) -> Steps[RightSingular]:
    """S and Vt of a matrix that is centred and scaled with no rounding error.

    A singular value that is exactly zero comes out as 0. The numbers are not checked.

    Args:
        columns: The columns of the matrix, as floats.
        scales: A positive number for each column, which the column is divided by.
        center: Whether to subtract each column's mean.
        tol, max_iter: As in `svd`.

    Raises:
        ConvergenceError: The SVD did not converge.

    >>> exact_right_singular([[1.0, 1.0, 3.0, 3.0], [7.0, 7.0, 7.0, 7.0]], [1.0, 1.0], True).S
    Vector([2.0, 0.0])
    """

    def svd_of(R: Factor) -> Steps[Spectrum]:
        rows, scale = in_safe_range([list(map(float, row)) for _, row in R])
        options = Options(len(R), False, True, UserView(scale), tol, max_iter)
        found = yield from factor_svd([(p, row) for (p, _), row in zip(R, rows)], options)
        return found._replace(values=rescaled(found.values, scale))

    gram = ExactGram(columns, scales, truth_value("center", center))
    count = min(gram.m, gram.n)
    if gram.is_zero:  # There is no pivot to start a factor from.
        return RightSingular(Vector([0.0] * count), Matrix(unit_vectors(count, gram.n)))
    R, _ = _full_factor(gram, SPARE)
    S, _, Vt, failure = yield from svd_of(R)
    # Rarely, as in Kahan's matrix, a value is far below its pivot. RRᵀ has the same eigenvalues as
    # RᵀR, and a factor that shows them better. Such a matrix uses up more digits, too.
    if not failure and _hides_a_value(R, S):
        R, digits = _full_factor(gram, SPARE + len(R))
        S, _, Vt, failure = drain(svd_of(R))
        while not failure and _hides_a_value(R, S):
            with long_decimals(digits):
                R = factor_of_products([row for _, row in R])
            S, _, _, failure = drain(svd_of(R))
    values = Vector.unchecked([*S, *[0.0] * (count - len(S))])
    vectors = Matrix.unchecked(completed(list(map(oriented, Vt)), count) if Vt else [])
    return converged(RightSingular(values, vectors), failure)


def _full_factor(gram: ExactGram, spare: int) -> tuple[Factor, int]:
    """R with a row for each unit of the exact rank, and the number of digits that this took."""
    depth, rank = DEPTH, cache(gram.rank)
    most = gram.m - 1 if gram.center else gram.m  # the rank that so many rows allow
    while True:
        digits = 2 * depth + spare
        with long_decimals(digits):
            tol = Decimal(10) ** -depth
            R = gram.factor(tol)[:most]
            first, last = max(R[0][1]), max(R[-1][1])
            # What is left of the other columns must be negligible compared with the last pivot.
            clear = tol * first < last * Decimal(10) ** (10 - spare)
        if len(R) == gram.n or depth >= DEEPEST:
            return R, digits
        if clear and (len(R) == most or len(R) >= rank()):
            return R, digits
        depth *= 2


def _hides_a_value(R: Factor, S: Floats) -> bool:
    return any(float(row[p]) > TRUSTED * (s + TINY * max(1.0, S[0])) for (p, row), s in zip(R, S))
