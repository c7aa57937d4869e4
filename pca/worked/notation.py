"""Writing numbers as a person would: exactly while that helps, and otherwise in decimals.

Every equation goes through `Notation.chain`, which alone chooses between = and ≈.

>>> larger = (7 + Surd(17).sqrt()) / 2
>>> Notation().chain("λ", larger).text, Notation(places=1).chain("λ", larger).text
('λ = (7 + √17)/2 ≈ 5.562', 'λ ≈ 5.6')
"""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from linalg.core.decimals import long_decimals

from ..render.blocks import Equation
from ..render.maths import Math, formula, joined, operand, radical, times
from .numerals import ORDINARY, decimal_form, over_one_denominator, signed_sum
from .surd import Surd

FIGURES = 4  # A decimal has this many significant figures, as on most answer sheets.
MOST_FIGURES = 12  # A float has 16 figures, but a computation may spoil the last few.
LONG_DENOMINATOR, LONG_INTEGER = 10**5, 10**15  # From these sizes on, decimals are easier to read.
MOST_SURD_DIGITS = 10  # A longer exact form is hard to read. (37 + √565)/2 has six digits.

Style = Callable[[Surd], Math]  # A style writes one number, either exactly or in decimals.
Expression = Callable[[Style], Math]  # An expression writes all its numbers in the given style.


class Written(NamedTuple):
    math: Math
    is_rounded: bool


Side = str | Math | Surd | Expression | Written


class Notation(NamedTuple):
    """The choices that decide how numbers are written.

    Attributes:
        places: Write every number to this many decimal places. If it is None, a decimal has four
            significant figures or two places, whichever is more.
        in_decimals: Use decimals even where the exact form is short.
        as_typed: A short decimal such as 1.23456 keeps all its figures, as the user typed it.
        from_floats: Inexact numbers came from floating point, so show at most MOST_FIGURES.
    """

    places: int | None = None
    in_decimals: bool = False
    as_typed: bool = False
    from_floats: bool = False

    @property
    def is_exact(self) -> bool:
        return self.places is None and not self.in_decimals

    @property
    def decimals(self) -> "Notation":
        return self._replace(in_decimals=True)

    def suited_to(self, numbers: Iterable[Surd]) -> "Notation":
        """One notation for all these numbers: decimals, if any exact form is too long."""
        return self if all(map(is_short, numbers)) else self.decimals

    def for_table(self, numbers: Sequence[Surd]) -> "Notation":
        """Decimals if any number is a sum such as 6 − 19√565/1130, which is hard to compare."""
        return self.decimals if any(x.a and x.b for x in numbers) else self.suited_to(numbers)

    def for_input(self, numbers: Sequence[Surd]) -> "Notation":
        """Decimals if the input seems to have been typed in decimals."""
        typed = all(_ends(x, 17) for x in numbers) and any(x.a.denominator > 1 for x in numbers)
        return self._replace(in_decimals=True, as_typed=True) if typed else self

    def number(self, x: Surd) -> Math:
        if self.is_exact and is_short(x):
            return x.in_full()
        return decimal_form(*map(self._rounded, [x] if x.is_real else [x.real, x.imag]))

    def root(self, x: Surd) -> Expression:
        """√x, with the root left in sight if x is written exactly."""
        if self.is_exact and is_short(x) and x > 0:
            return lambda style: radical(style(x))
        return lambda style: style(x.sqrt())

    def simplified_root(self, x: Surd) -> Expression:
        return (lambda style: style(x.sqrt())) if x.sqrt().is_rational else self.root(x)

    def written(self, expression: Expression) -> Written:
        """The expression, with all of its numbers in one style."""
        numbers: list[Surd] = []

        def note(x: Surd) -> Math:
            numbers.append(x)
            return formula("0")

        expression(note)
        write = self.suited_to(numbers)
        parts = [part for x in numbers for part in (x.real, x.imag) if part and not write.is_exact]
        is_rounded = any(not x.exact or x != Fraction(write._rounded(x)) for x in parts)
        return Written(expression(write.number), is_rounded)

    def chain(self, *sides: Side) -> Math:
        """The sides, joined by = or ≈. A number is given exactly and then in decimals.

        A form that has already appeared is not written again.
        """
        distinct = {form.math.text: form for side in sides for form in self._forms(side)}
        forms = list(distinct.values())
        links = [
            formula(" ≈ {}" if before.is_rounded or after.is_rounded else " = {}", after.math)
            for before, after in pairwise(forms)
        ]
        return joined("", [forms[0].math, *links])

    def equation(self, *sides: Side) -> Equation:
        return Equation(self.chain(*sides))

    def _forms(self, side: Side) -> list[Written]:
        if isinstance(side, Surd):
            return [write.written(lambda style: style(side)) for write in (self, self.decimals)]
        if isinstance(side, str | Math):
            return [Written(formula(side) if isinstance(side, str) else side, False)]
        return [side if isinstance(side, Written) else self.written(side)]

    def _rounded(self, x: Surd) -> Decimal:
        if self.as_typed and _ends(x, MOST_FIGURES):
            return x.to_figures(MOST_FIGURES)
        before_point = x.to_figures(50).adjusted() + 1
        if self.places is not None:
            # A small number keeps one figure, or the working could show a division by 0.00.
            figures = max(1, before_point + self.places)
        else:
            figures = max(FIGURES, before_point + 2) if before_point <= ORDINARY else FIGURES
        if self.from_floats and not x.exact:
            figures = min(figures, MOST_FIGURES)
        rounded = x.to_figures(figures)
        if self.places is not None and rounded.adjusted() == before_point > -self.places:
            # Rounding added a digit in front, as when 9.996 becomes 10.0, so restore the places.
            with long_decimals(figures + 1):
                return rounded.quantize(Decimal(10) ** -self.places)
        return rounded


def is_short(x: Surd) -> bool:
    """Whether x is exact, and worth writing out."""
    p, q, denominator = over_one_denominator(x.a, x.b)
    if not x.exact or denominator >= LONG_DENOMINATOR or max(map(abs, (p, q, x.m))) >= LONG_INTEGER:
        return False
    return not q or sum(map(str.isdecimal, x.in_full().text)) <= MOST_SURD_DIGITS


def sum_of(terms: Iterable[tuple[Surd, Math | None]], style: Style) -> Math:
    """Coefficients times symbols, as in λ² − 5λ + 9/4. A constant has None for its symbol."""
    signed = [(*sign_and_size(x, style), symbol) for x, symbol in terms if x]
    return signed_sum((minus, _term(size, symbol, style)) for minus, size, symbol in signed)


def sign_and_size(x: Surd, style: Style) -> tuple[bool, Surd]:
    """Whether x is written with a minus in front (1 − √2 is not), and x without that minus."""
    minus = style(x).text.startswith("−")
    return minus, -x if minus else x


def _term(size: Surd, symbol: Math | None, style: Style) -> Math:
    if symbol is None:
        return operand(style(size))
    return symbol if size == 1 else times(style(size), symbol)


def _ends(x: Surd, figures: int) -> bool:
    """Whether so many figures give x with no rounding."""
    return x.is_rational and Fraction(x.to_figures(figures)) == x.a
