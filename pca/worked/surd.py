"""`Surd`: a + b√m, exactly, with fractions a and b and a whole number m.

Sums, products and quotients of such numbers have the same form, as long as they have the same m.
Some results, such as √2 + √3, do not have that form. They are rounded to 300 digits and marked as
inexact, and so is any number made from them. So the same code is exact where that is possible, and
numerical elsewhere. A negative m makes the number complex.

>>> golden = (1 + Surd(5).sqrt()) / 2
>>> golden * golden, 1 / golden, golden + Surd(2).sqrt()
((3 + √5)/2, (√5 − 1)/2, 3.032247551122990)
>>> (1 + Surd(-3).sqrt()) / 2
(1 + i√3)/2
"""

from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import total_ordering
from math import gcd, isqrt, lcm
from operator import mul

from linalg.core.decimals import long_decimals

from ..render.maths import Math
from .numerals import decimal_form, exact_form

BITS = 1000  # An inexact number keeps this many bits, which are about 300 digits.
NOISE = BITS // 2  # An inexact sum that is this many bits smaller than its terms counts as zero.
ZERO = Fraction(0)
LARGEST_TRIAL = 10_000  # No larger prime is tried as a factor, so a square root is never slow.


@total_ordering
class Surd:
    """The number a + b√m. It can be added, multiplied, divided and compared like other numbers.

    `float` converts a real one, and `complex` converts any.

    Attributes:
        a: The rational part, as a `Fraction`.
        b: The coefficient of the root, as a `Fraction`.
        m: The whole number under the root. It is 1 if there is no root, and is negative if the
            number is complex.
        exact: False if the number was rounded to 300 digits.

    >>> x = (1 + Surd(5).sqrt()) / 2
    >>> x.a, x.b, x.m, x.exact
    (Fraction(1, 2), Fraction(1, 2), 5, True)
    """

    __slots__ = ("a", "b", "m", "exact")

    def __init__(
        self, a: Fraction | int, b: Fraction | int = 0, m: int = 1, *, exact: bool = True
    ) -> None:
        """m must not be a square above 1, so make roots with `sqrt`. If inexact, m is 1 or −1."""
        if not exact:
            a, b = _rounded(_unless_noise(a, b)), _rounded(_unless_noise(b, a))
        if m == 1 or not b:
            a, b, m = a + b if b else a, ZERO, 1
        self.a = a if isinstance(a, Fraction) else Fraction(a)
        self.b = b if isinstance(b, Fraction) else Fraction(b)
        self.m, self.exact = m, exact

    @property
    def is_rational(self) -> bool:
        """Whether the number is exactly a fraction."""
        return self.exact and not self.b

    @property
    def is_real(self) -> bool:
        """Whether the number has no imaginary part."""
        return self.m > 0

    @property
    def real(self) -> "Surd":
        """The real part."""
        return self if self.is_real else Surd(self.a, exact=self.exact)

    @property
    def imag(self) -> "Surd":
        """The imaginary part."""
        return Surd(0) if self.is_real else Surd(self.b, exact=self.exact) * Surd(0, 1, -self.m)

    def __add__(self, other: "Operand") -> "Surd":
        other = _surd(other)
        if shared := _under_one_root(self, other):
            b, d, m = shared
            return Surd(self.a + other.a, b + d if b or d else ZERO, m)
        parts = [_unless_noise(x + y, x) for x, y in zip(self.parts(), other.parts())]
        return Surd(parts[0], parts[1], -1, exact=False)

    def __mul__(self, other: "Operand") -> "Surd":
        other = _surd(other)
        if not self or not other:
            return Surd(ZERO)
        if not self.b and not other.b:
            return Surd(self.a * other.a, exact=self.exact and other.exact)
        if shared := _under_one_root(self, other):
            a, c, (b, d, m) = self.a, other.a, shared
            return Surd(a * c + b * d * m, a * d + b * c, m)
        if self.exact and other.exact and not self.a and not other.a:  # √6 · √10 = 2√15
            common = _common_factor(self.m, other.m)
            return Surd(0, self.b * other.b * common, self.m * other.m // common**2)
        (a, b), (c, d) = self.parts(), other.parts()
        return Surd(a * c - b * d, a * d + b * c, -1, exact=False)

    def reciprocal(self) -> "Surd":
        """1/(a + b√m) = (a − b√m)/(a² − b²m)."""
        return Surd(self.a / self._norm(), -self.b / self._norm(), self.m, exact=self.exact)

    def sqrt(self) -> "Surd":
        """The square root of a real number. It is exact if it has the form a + b√m.

        >>> Surd(Fraction(9, 2)).sqrt(), Surd(3, 2, 2).sqrt()
        (3/√2, 1 + √2)
        """
        if self < 0:
            return (-self).sqrt() * Surd(0, 1, -1)
        if self.is_rational:  # √(p/q) = √p √q / q
            return _whole_root(self.a.numerator) / _whole_root(self.a.denominator)
        if self.exact and self._norm() > 0 and (c := Surd(self._norm()).sqrt()).is_rational:
            # Square √((a + c)/2) ± √((a − c)/2) to see that it is the root.
            larger, smaller = ((self.a + c) / 2).sqrt(), ((self.a - c) / 2).sqrt()
            return larger + smaller if self.b > 0 else larger - smaller
        return Surd(_approximate_root(self.approximation()), exact=False)

    def approximation(self) -> Fraction:
        """A fraction that is right to 300 digits."""
        if not self.is_real:
            raise TypeError(f"{self} is complex: use its real and imag, or complex()")
        if not self.b:
            return self.a
        root = self.b * _approximate_root(Fraction(self.m))
        # Terms of opposite signs would cancel, but those of the conjugate then do not.
        return self.a + root if self.a * self.b >= 0 else self._norm() / (self.a - root)

    def parts(self) -> tuple[Fraction, Fraction]:
        """The real and imaginary parts, to 300 digits."""
        if self.is_real:
            return self.approximation(), ZERO
        return self.a, self.b if self.m == -1 else self.imag.approximation()

    def to_figures(self, figures: int) -> Decimal:
        """The number to `figures` significant figures. It ends in zeros only if it was rounded."""
        value = self.approximation()
        with long_decimals(figures) as context:
            context.rounding = ROUND_HALF_UP
            rounded = Decimal(value.numerator) / value.denominator
            return rounded.normalize() if self == Fraction(rounded) else rounded

    def in_full(self) -> Math:
        """The exact form, however long that is. An inexact number gets a float's 16 figures."""
        if self.exact:
            return exact_form(self.a, self.b, self.m)
        return decimal_form(self.real.to_figures(16), self.imag.to_figures(16))

    def _norm(self) -> Fraction:
        """(a + b√m)(a − b√m)."""
        return self.a**2 - self.b**2 * self.m

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Surd":
        return Surd(-self.a, -self.b, self.m, exact=self.exact)

    def __abs__(self) -> "Surd":
        if not self.is_real:
            return Surd(self._norm(), exact=self.exact).sqrt()
        return -self if self < 0 else self

    def __sub__(self, other: "Operand") -> "Surd":
        return self + -other

    def __rsub__(self, other: "Operand") -> "Surd":
        return -self + other

    def __truediv__(self, other: "Operand") -> "Surd":
        return self * _surd(other).reciprocal()

    def __rtruediv__(self, other: "Operand") -> "Surd":
        return self.reciprocal() * other

    def __eq__(self, other: object) -> bool:
        return not self - other if isinstance(other, Operand) else NotImplemented

    def __lt__(self, other: "Operand") -> bool:
        return (self - other).approximation() < 0

    def __bool__(self) -> bool:
        return bool(self.a or self.b)

    def __float__(self) -> float:
        return float(self.approximation())

    def __complex__(self) -> complex:
        return complex(float(self.real), float(self.imag))

    def __repr__(self) -> str:
        return self.in_full().text


Operand = Surd | Fraction | int | float | complex
Surds = tuple[Surd, ...]


def as_surds(rows: Iterable[Iterable[int]]) -> list[Surds]:
    return [tuple(map(Surd, row)) for row in rows]


def total(numbers: Iterable[Surd]) -> Surd:
    return sum(numbers, Surd(0))


def dot(v: Iterable[Surd], w: Iterable[Surd]) -> Surd:
    return total(map(mul, v, w))


def transposed(rows: Sequence[Surds]) -> list[Surds]:
    return list(zip(*rows))


def gram(rows: Sequence[Surds]) -> list[Surds]:
    """AᵀA. The sums of a long table are far quicker in whole numbers."""
    columns = transposed(rows)
    if not all(x.is_rational for row in rows for x in row):
        return [tuple(dot(x, y) for y in columns) for x in columns]
    units = [lcm(*[x.a.denominator for x in column]) for column in columns]
    whole = [([int(x.a * unit) for x in column], unit) for column, unit in zip(columns, units)]
    return [tuple(Surd(Fraction(sum(map(mul, x, y)), u * v)) for y, v in whole) for x, u in whole]


def _surd(x: Operand) -> Surd:
    if isinstance(x, float | complex):
        return Surd(Fraction(x.real), Fraction(x.imag), -1, exact=False)
    return x if isinstance(x, Surd) else Surd(x)


def _under_one_root(x: Surd, y: Surd) -> tuple[Fraction, Fraction, int] | None:
    """The b, d and m for which x = a + b√m and y = c + d√m, if there are any."""
    if not (x.exact and y.exact):
        return None
    if x.m == y.m or not x.b or not y.b:
        return x.b, y.b, x.m if x.b else y.m
    # The two m may differ by a square factor that was too large to find. Their product is then a
    # square.
    root, m = isqrt(abs(x.m * y.m)), _common_factor(x.m, y.m)
    return (x.b * isqrt(x.m // m), y.b * isqrt(y.m // m), m) if root**2 == x.m * y.m else None


def _common_factor(m: int, n: int) -> int:
    return -gcd(m, n) if m < 0 and n < 0 else gcd(m, n)


def _whole_root(n: int) -> Surd:
    """√n, with its square factors taken outside: √72 = 6√2."""
    outside = inside = 1
    for p in range(2, LARGEST_TRIAL):
        if p * p > n:
            break
        while n % (p * p) == 0:
            n, outside = n // (p * p), outside * p
        if n % p == 0:
            n, inside = n // p, inside * p
    if isqrt(n) ** 2 == n:
        return Surd(0, outside * isqrt(n), inside)
    return Surd(0, outside, inside * n)


def _approximate_root(x: Fraction) -> Fraction:
    return Fraction(isqrt(x.numerator * x.denominator << 2 * BITS), x.denominator << BITS)


def _unless_noise(x: Fraction | int, beside: Fraction | int) -> Fraction | int:
    return ZERO if x and beside and _magnitude(x) < _magnitude(beside) - NOISE else x


def _rounded(x: Fraction | int) -> Fraction:
    places = max(0, BITS - _magnitude(x))
    return Fraction((x.numerator << places) // x.denominator, 1 << places) if x else ZERO


def _magnitude(x: Fraction | int) -> int:
    """About log₂|x|."""
    return x.numerator.bit_length() - x.denominator.bit_length()
