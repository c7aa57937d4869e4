"""Exact arithmetic on polynomials. Each is a list of Fractions, highest power first; zero is [].

`long_division` and `split_repeated_roots` check nothing, and work on other exact numbers too.
"""

from collections.abc import Iterable
from fractions import Fraction
from itertools import dropwhile, pairwise
from operator import not_
from typing import Any, TypeVar

from ..core.entries import listed
from ..core.errors import InputError
from .exact import exact_number

Polynomial = list[Fraction]
Exact = TypeVar("Exact", bound=Any)  # a number whose + − × ÷ never round


def divide_polynomials(p: Iterable[Any], q: Iterable[Any]) -> tuple[Polynomial, Polynomial]:
    """The quotient and remainder of p ÷ q, by long division. If q divides p the remainder is [].

    Args:
        p: The coefficients of the dividend, highest power first. They are taken exactly.
        q: The coefficients of the divisor, in the same form.

    Returns:
        Two lists of Fractions, highest power first.

    Raises:
        InputError: If q is zero, or a coefficient is not a finite number.

    >>> divide_polynomials([1, -5, 6], [1, -2])
    ([Fraction(1, 1), Fraction(-3, 1)], [])
    """
    return long_division(polynomial(p), nonzero_polynomial(q))


def long_division(p: list[Exact], divisor: list[Exact]) -> tuple[list[Exact], list[Exact]]:
    rest, quotient = list(p), []
    while len(rest) >= len(divisor):
        quotient.append(rest.pop(0) / divisor[0])
        for i, coefficient in enumerate(divisor[1:]):
            rest[i] -= quotient[-1] * coefficient
    return quotient, list(dropwhile(not_, rest))


def square_free_parts(p: Iterable[Any]) -> list[tuple[Polynomial, int]]:
    """Factor a polynomial into parts that have no repeated roots.

    Args:
        p: The coefficients, highest power first. They are taken exactly.

    Returns:
        A pair (part, m) for each multiplicity m, ascending. The part has the leading coefficient
        1, and its roots are those that p has exactly m times. Below, p is (x − 2)(x − 1)².

    Raises:
        InputError: If p is zero, or a coefficient is not a finite number.

    >>> [([int(c) for c in part], m) for part, m in square_free_parts([1, -4, 5, -2])]
    [([1, -2], 1), ([1, -1], 2)]
    """
    return split_repeated_roots(nonzero_polynomial(p))


def split_repeated_roots(p: list[Exact]) -> list[tuple[list[Exact], int]]:
    """A root of p is a root of p′ one time fewer, so gcd(p, p′) takes one copy of each away."""
    layers = [_monic(p)]
    while len(layers[-1]) > 1:
        layers.append(_monic(_sturm_sequence(layers[-1])[-1]))
    at_least = [long_division(a, b)[0] for a, b in pairwise(layers)] + [layers[-1]]
    exactly = [long_division(a, b)[0] for a, b in pairwise(at_least)]
    return [(part, m) for m, part in enumerate(exactly, 1) if len(part) > 1]


def has_only_real_roots(p: Polynomial) -> bool:
    """By Sturm's theorem: the sequence must skip no degree, and lead with one sign throughout."""
    pairs = pairwise(_sturm_sequence(p))
    return all(len(a) == len(b) + 1 and (a[0] > 0) == (b[0] > 0) for a, b in pairs)


def polynomial(coefficients: Iterable[Any]) -> Polynomial:
    """The exact coefficients, without leading zeros."""
    numbered = enumerate(listed(coefficients, "a polynomial"))
    return list(dropwhile(not_, [exact_number(c, f"coefficient [{i}]") for i, c in numbered]))


def nonzero_polynomial(coefficients: Iterable[Any]) -> Polynomial:
    if p := polynomial(coefficients):
        return p
    raise InputError("the polynomial is zero: it needs at least one coefficient that is not")


def _sturm_sequence(p: list[Exact]) -> list[list[Exact]]:
    """Euclid's algorithm on p and p′, with each remainder negated. It ends with their gcd."""
    degree = len(p) - 1
    sequence = [p]
    following = [c * (degree - i) for i, c in enumerate(p[:-1])]
    while following:
        size = abs(following[0])  # dividing by it keeps the fractions short
        sequence.append([c / size for c in following])
        following = [-c for c in long_division(sequence[-2], sequence[-1])[1]]
    return sequence


def _monic(p: list[Exact]) -> list[Exact]:
    return [c / p[0] for c in p]
