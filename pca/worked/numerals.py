"""How one number is written: whole, in decimals, or as a fraction with a root in it.

These functions take plain numbers, so both a `Surd` and a `Notation` can use them.
"""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import lcm

from ..render.maths import Math, formula, fraction, joined, operand, radical, scientific, times

ORDINARY = 12  # With more digits before the point, a number is written with a power of ten.
IMAGINARY = formula("i")


def exact_form(a: Fraction | int, b: Fraction | int, m: int) -> Math:
    """a + b√m as a fraction with a root in it, however long that is.

    >>> exact_form(Fraction(3, 2), Fraction(1, 2), 5).text, exact_form(0, Fraction(3, 2), 2).text
    ('(3 + √5)/2', '3/√2')
    """
    p, q, denominator = over_one_denominator(a, b)
    if a and a.denominator == 1 < denominator:  # Write 1 + 1/√2, and not (2 + √2)/2.
        return signed_sum(
            [(a < 0, _integer(abs(a.numerator))), (b < 0, exact_form(0, abs(Fraction(b)), m))]
        )
    if p <= 0 and q <= 0 and denominator > 1 and (m > 0 or not p):
        return formula("−{}", exact_form(-a, -b, m))
    root = radical(_integer(abs(m)))
    if m < 0:
        root = IMAGINARY if m == -1 else formula("i{}", root)
    # 3/√2 is more familiar than 3√2/2, and so is 2/√6 than √6/3.
    elif q and not p and (denominator == m or m % denominator == 0 and b * b * m < 1):
        return fraction(_integer(q * m // denominator), root)
    terms = [(p < 0, _integer(abs(p)))] if p else []
    if q:
        terms.append((q < 0, root if abs(q) == 1 else times(_integer(abs(q)), root)))
    top = signed_sum(terms[::-1] if p < 0 < q and m > 0 else terms)
    return top if denominator == 1 else fraction(top, _integer(denominator))


def decimal_form(real: Decimal, imaginary: Decimal = Decimal(0)) -> Math:
    """A number with all of its figures, and with a power of ten if it is very large or small."""
    if imaginary:
        size = imaginary.copy_abs()  # abs() would round to the precision of the caller's context.
        terms = [(real < 0, operand(decimal_form(real.copy_abs())))] if real else []
        multiple = IMAGINARY if str(size) == "1" else times(decimal_form(size), IMAGINARY)
        return signed_sum([*terms, (imaginary < 0, multiple)])
    if -5 < real.adjusted() < ORDINARY:
        return formula(f"{real:f}".replace("-", "−"))
    return scientific(f"{real:e}")


def signed_sum(terms: Iterable[tuple[bool, Math]]) -> Math:
    """The terms, joined by + and −. Each term comes with True if it is subtracted."""
    parts: list[Math] = []
    for minus, term in terms:
        sign = (" − " if minus else " + ") if parts else ("−" if minus else "")
        parts += [formula(sign), term]
    return joined("", parts) if parts else formula("0")


def over_one_denominator(a: Fraction | int, b: Fraction | int) -> tuple[int, int, int]:
    """The whole numbers in a + b√m = (p + q√m)/denominator."""
    denominator = lcm(a.denominator, b.denominator)
    return int(a * denominator), int(b * denominator), denominator


def _integer(n: int) -> Math:
    return formula(f"{Decimal(n):f}".replace("-", "−"))  # str(n) refuses thousands of digits.
