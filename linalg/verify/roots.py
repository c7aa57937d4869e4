"""The roots of a polynomial whose roots are all real, by bisection in exact arithmetic.

Descartes' rule: p has no more positive roots than its coefficients have changes of sign, and
exactly as many if all of its roots are real. Applied to p(x + t), it counts the roots above any t,
repeats included. So an interval can be halved, and its roots divided between the halves.

Cost: about one halving for each bit of each root. A halving takes n²/2 multiplications, or only n
once a root is alone in its interval. It cannot fail, however close together the roots are.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from ..core.checks import whole_number
from ..core.errors import InputError
from ..kernels.whole_numbers import in_common_unit
from .polynomials import Polynomial, has_only_real_roots, nonzero_polynomial

FLOAT_BITS = 53

Bracket = tuple[Fraction, Fraction]


def real_roots(p: Iterable[Any], *, bits: int = FLOAT_BITS) -> list[Bracket]:
    """A (low, high) around each root, descending, with repeats. Every root must be real.

    Args:
        p: The coefficients, highest power first. They are taken exactly.
        bits: The precision. The two ends are neighbours among the numbers with this many binary
            digits, so their relative difference is at most 2¹⁻ᵇⁱᵗˢ.

    Returns:
        A pair of Fractions for each root. If the root is zero, or has no more than `bits` binary
        digits, both ends equal the root.

    Raises:
        InputError: If p is zero or has a complex root, or `bits` is not a positive whole number.

    >>> [(float(low), float(high)) for low, high in real_roots([1, 0, -2, 0], bits=8)]
    [(1.4140625, 1.421875), (0.0, 0.0), (-1.421875, -1.4140625)]
    """
    exact = nonzero_polynomial(p)
    brackets = bracket_roots(exact, whole_number("bits", bits))
    # A root in a bracket of its own is certainly real. A complex pair could pass for a repeat.
    if len(set(brackets)) < len(exact) - 1 and not has_only_real_roots(exact):
        raise InputError("the polynomial has complex roots: only real roots are supported")
    return brackets


def bracket_roots(p: Polynomial, bits: int, power: int = 1) -> list[Bracket]:
    """Brackets for the roots of p or, if `power` is 2, for their square roots."""
    integers, _ = in_common_unit(p)
    zeros = []
    while integers[-1] == 0:
        integers.pop()
        zeros.append((Fraction(0), Fraction(0)))
    mirrored = [-c if i % 2 else c for i, c in enumerate(integers)]  # ±p(−x)
    negatives = [(-high, -low) for low, high in _positive_roots(mirrored, bits, power)]
    return [*_positive_roots(integers, bits, power), *zeros, *reversed(negatives)]


class _Point(NamedTuple):
    """The number mantissa × 2^exponent, which is a float with no limit to its range."""

    mantissa: int
    exponent: int

    @classmethod
    def at(cls, index: int, bits: int) -> "_Point":
        """The positive numbers of `bits` digits, counted in order. Number 0 is 1."""
        octave, offset = divmod(index, 1 << bits - 1)
        return cls((1 << bits - 1) + offset, octave - bits + 1)

    def raised_to(self, power: int) -> "_Point":
        return _Point(self.mantissa**power, self.exponent * power)

    def fraction(self) -> Fraction:
        return self.mantissa * Fraction(2) ** self.exponent


def _positive_roots(p: list[int], bits: int, power: int) -> Iterator[Bracket]:
    """Descending. Halving the index, not the value, finds a tiny root as quickly as a large one."""
    # By Cauchy's bound, every root is between 2⁻ᵇ and 2ᵇ in size, where b is the bit length here.
    reach = (max(map(int.bit_length, p)) + 1) << bits - 1
    # Each interval is open, and holds `inside` roots. Another `beyond` are at its top or higher.
    intervals = [(-reach, reach, _sign_changes(p), 0)]
    while intervals:
        low, high, inside, beyond = intervals.pop()
        if inside == 0 or high - low <= 1:
            ends = _Point.at(low, bits), _Point.at(high, bits)
            yield from [(ends[0].fraction(), ends[1].fraction()) for _ in range(inside)]
            continue
        middle = (low + high) // 2
        shifted = _shifted(p, _Point.at(middle, bits).raised_to(power))
        if inside == 1:  # p changes sign at each root, so its value alone tells the side
            value = next(shifted) * (-1) ** beyond * (1 if p[0] > 0 else -1)
            on, above = int(value == 0), int(value < 0)
        else:
            coefficients = list(shifted)
            on = next(i for i, c in enumerate(coefficients) if c)
            above = _sign_changes(coefficients) - beyond
        intervals += [
            (low, middle, inside - on - above, beyond + above + on),
            (middle, middle, on, beyond + above),
            (middle, high, above, beyond),
        ]


def _shifted(p: list[int], t: _Point) -> Iterator[int]:
    """Positive multiples of the coefficients of p(x + t), from the constant term p(t) upwards."""
    # Stretching x by t's power of two makes the shift a whole number.
    degree = len(p) - 1
    lowest = min(0, t.exponent * degree)
    p = [c << t.exponent * (degree - i) - lowest for i, c in enumerate(p)]
    while p:  # Horner's rule divides by x − t, and the remainder is the next coefficient
        p = list(accumulate(p, lambda total, c: total * t.mantissa + c))
        yield p.pop()


def _sign_changes(coefficients: list[int]) -> int:
    return sum(a != b for a, b in pairwise(c > 0 for c in coefficients if c))
