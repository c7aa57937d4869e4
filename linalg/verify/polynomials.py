"""Exact arithmetic on polynomials. Each is a list of Fractions, highest power first; zero is []."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import dropwhile, pairwise
from operator import not_
from typing import Any

from ..core.entries import listed
from ..core.errors import InputError
from .exact import exact_number

Polynomial = list[Fraction]


def divide_polynomials(p: Iterable[Any], q: Iterable[Any]) -> tuple[Polynomial, Polynomial]:
    """The quotient and remainder of p ÷ q, by long division. If q divides p the remainder is [].

    >>> divide_polynomials([1, -5, 6], [1, -2])
    ([Fraction(1, 1), Fraction(-3, 1)], [])
    """
    rest, divisor = polynomial(p), nonzero_polynomial(q)
    quotient = []
    while len(rest) >= len(divisor):
        quotient.append(rest.pop(0) / divisor[0])
        for i, coefficient in enumerate(divisor[1:]):
            rest[i] -= quotient[-1] * coefficient
    return quotient, polynomial(rest)


def square_free_parts(p: Iterable[Any]) -> list[tuple[Polynomial, int]]:
    """Each monic polynomial whose roots are those that p has m times, with its m, ascending.

    A root of p is a root of p′ one time fewer, so gcd(p, p′) takes one copy of every root away.

    >>> [([int(c) for c in part], m) for part, m in square_free_parts([1, -4, 5, -2])]
    [([1, -2], 1), ([1, -1], 2)]
    """
    layers = [_monic(nonzero_polynomial(p))]
    while len(layers[-1]) > 1:
        layers.append(_monic(_sturm_sequence(layers[-1])[-1]))
    at_least = [divide_polynomials(a, b)[0] for a, b in pairwise(layers)] + [[Fraction(1)]]
    exactly = [divide_polynomials(a, b)[0] for a, b in pairwise(at_least)]
    return [(part, m) for m, part in enumerate(exactly, 1) if len(part) > 1]


def has_only_real_roots(p: Polynomial) -> bool:
    """Sturm's theorem: it has if its sequence skips no degree, and all lead with the same sign."""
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


def _sturm_sequence(p: Polynomial) -> list[Polynomial]:
    """Euclid's algorithm on p and p′, with each remainder negated. It ends with their gcd."""
    degree = len(p) - 1
    sequence = [p]
    following = [(degree - i) * c for i, c in enumerate(p[:-1])]
    while following:
        size = abs(following[0])  # dividing by it keeps the fractions short
        sequence.append([c / size for c in following])
        following = [-c for c in divide_polynomials(sequence[-2], sequence[-1])[1]]
    return sequence


def _monic(p: Polynomial) -> Polynomial:
    return [c / p[0] for c in p]
