"""The characteristic polynomial and its roots, exactly wherever a factor has degree 1 or 2.

On paper, rational roots are found by trying the divisors of the constant term, but that means
factorising it. Here the roots are found numerically first, and then recognised: round λ − r, and
(λ − r)(λ − s) for each pair of roots, to fractions, and keep those that divide the polynomial
exactly. So no factor is a guess.

The coefficients are `Surd`s, because a matrix may have square roots among its entries.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, pairwise, product
from math import ceil, lcm, prod
from typing import NamedTuple

from linalg import ConvergenceError, InputError, real_roots
from linalg.verify.characteristic import berkowitz
from linalg.verify.polynomials import long_division, split_repeated_roots

from .surd import BITS, Surd, Surds, total

Polynomial = list[Surd]  # The coefficient of the highest power is first.

# Fractions with such denominators differ by at least 10⁻²⁰⁰, so 300 digits can tell them apart.
LARGEST_DENOMINATOR = 10**100
MOST_SWEEPS = 2000  # This only stops a search for complex roots that fails to converge.


class Factor(NamedTuple):
    """A monic factor, its distinct roots, and the power that it has."""

    polynomial: Polynomial
    roots: list[Surd]
    multiplicity: int


def characteristic(A: Sequence[Surds]) -> Polynomial:
    """det(λI − A)."""
    return [Surd(1), *berkowitz(list(map(list, A)))[1:]]


def trace(A: Sequence[Surds]) -> Surd:
    return total(row[i] for i, row in enumerate(A))


def shifted(A: Sequence[Surds], value: Surd) -> list[Surds]:
    """A − λI."""
    return [(*row[:i], row[i] - value, *row[i + 1 :]) for i, row in enumerate(A)]


def factorise(p: Polynomial) -> list[Factor]:
    """The factors of a monic p, by degree and then by largest root.

    >>> [factor.roots for factor in factorise([Surd(c) for c in (1, -6, 10, -4)])]
    [[2], [2 + √2, 2 − √2]]
    """
    factors = [
        Factor(polynomial, _roots(polynomial), multiplicity)
        for part, multiplicity in split_repeated_roots(p)
        for polynomial in _split([Surd(1), *part[1:]])  # The 1 is exact, even if the rest is not.
    ]
    return sorted(factors, key=lambda factor: (len(factor.roots), -factor.roots[0].real))


def is_exact(p: Polynomial) -> bool:
    """Whether p can be divided without rounding, which takes coefficients with one kind of root."""
    return all(c.exact for c in p) and len({c.m for c in p if c.b}) <= 1


def value_at(p: Polynomial, x: Surd) -> Surd:
    """p(x), by Horner's rule."""
    return reduce(lambda value, c: value * x + c, p)


def discriminant(quadratic: Polynomial) -> Surd:
    _, b, c = quadratic
    return b * b - 4 * c


def _split(p: Polynomial) -> Iterator[Polynomial]:
    """The factors of a p that has no repeated root."""
    if len(p) > 2 and is_exact(p):
        for candidate in _candidates(p):
            quotient, remainder = long_division(p, candidate)
            if not remainder:
                yield candidate
                p = quotient
    if len(p) > 1:
        yield p


def _candidates(p: Polynomial) -> Iterator[Polynomial]:
    """Polynomials of degree 1 and 2 that may divide p, made from its approximate roots."""
    # By Gauss's lemma, the denominators of a factor divide those of p. The extra 2 allows for
    # numbers such as (1 + √5)/2.
    largest = 2 * lcm(*[part.denominator for c in p for part in (c.a, c.b)])
    largest = min(largest, LARGEST_DENOMINATOR)
    # Such fractions are 1/largest² apart, and by Cauchy's bound no root exceeds `reach`.
    reach = 1 + ceil(max(abs(c.a) + abs(c.b) * c.m for c in p))
    bits = min(BITS, 2 * (largest * reach).bit_length() + 8)

    def fraction(x: Surd) -> Surd:
        return Surd(x.real.approximation().limit_denominator(largest))

    roots, one = _approximate_roots(p, bits), Surd(1)
    yield from ([one, -fraction(r)] for r in roots)
    if m := next((c.m for c in p if c.b), None):
        # If a + b√m is a root, then a − b√m is a root once every √m in p has changed its sign.
        mirrored = _approximate_roots([Surd(c.a, -c.b, c.m) for c in p], bits)
        root = Surd(0, 1, m)
        for r, s in product(roots, mirrored):
            yield [one, -fraction((r + s) / 2) - fraction((r - s) / (2 * root)) * root]
    yield from ([one, -fraction(r + s), fraction(r * s)] for r, s in combinations(roots, 2))


def _roots(p: Polynomial) -> list[Surd]:
    if len(p) == 2:
        return [-p[1]]
    if len(p) == 3:
        root = discriminant(p).sqrt()
        return [(-p[1] + root) / 2, (-p[1] - root) / 2]
    return _approximate_roots(p, BITS)


def _approximate_roots(p: Polynomial, bits: int) -> list[Surd]:
    coefficients = [c.approximation() for c in p]
    try:
        return [Surd(low, exact=False) for low, _ in real_roots(coefficients, bits=bits)]
    except InputError:  # Some of the roots are complex.
        return _complex_roots(list(map(Surd, coefficients)))


def _complex_roots(p: Polynomial) -> list[Surd]:
    """All the roots, by the Durand–Kerner method.

    Each guess z becomes z − p(z)/∏(z − other), which is a root if the other guesses are right.
    """
    if not p[-1]:
        return [*_complex_roots(p[:-1]), Surd(0)]

    def improve(i: int, z: Surd) -> bool:
        value = value_at(p, z)
        roots[i] -= value / prod(z - other for j, other in enumerate(roots) if j != i)
        return bool(value)

    # Ratios of neighbouring coefficients are about the sizes of the roots, where those differ much.
    sizes = [abs(b / a) if a and b else Surd(1) for a, b in pairwise(p)]
    roots = [size * (0.4 + 0.9j) ** k for k, size in enumerate(sizes, 1)]
    for _ in range(MOST_SWEEPS):
        if not sum(improve(i, z) for i, z in enumerate(roots)):
            break
    else:
        raise ConvergenceError("the roots of the characteristic polynomial could not be found")
    # Rounded arithmetic now gives p(z) = 0, so two last sweeps evaluate p(z) exactly.
    for i in 2 * list(range(len(roots))):
        improve(i, Surd(roots[i].a, roots[i].b, -1))
    return roots
