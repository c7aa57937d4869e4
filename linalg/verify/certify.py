"""Intervals that are proved to hold the eigenvalues or singular values of a matrix.

The characteristic polynomial is found exactly. For a symmetric matrix its roots are all real, so
Descartes' rule can count them, and bisection closes in on each until it lies between neighbouring
floats. No step rounds, and no solver of ours takes part.
"""

import sys
from fractions import Fraction
from itertools import combinations
from math import inf, nextafter
from typing import Literal, overload

from ..core.array import Rows
from ..core.checks import truth_value
from ..core.errors import NotSymmetricError
from .characteristic import check_limits, integer_dot, scaled_polynomial, square_integer_matrix
from .exact import integer_matrix
from .roots import FLOAT_BITS, Bracket, bracket_roots

Interval = tuple[float, float]


@overload
def certify_eigenvalues(A: Rows, *, exact: Literal[False] = False) -> list[Interval]: ...
@overload
def certify_eigenvalues(A: Rows, *, exact: Literal[True]) -> list[Bracket]: ...
def certify_eigenvalues(A: Rows, *, exact: bool = False) -> list[Interval] | list[Bracket]:
    """A proved (low, high) for each eigenvalue of an exactly symmetric matrix, descending.

    The ends are neighbouring floats, or are equal if the value is a float. So a value too small
    for a float gets (0.0, 5e-324), and one too large gets (1.8e308, inf).

    Args:
        A: The matrix, up to 50 × 50. Its ints, floats, Fractions or Decimals are taken exactly.
        exact: True gives the ends as Fractions, which agree to 53 bits at any size.

    Raises:
        NotSymmetricError: If A differs from its transpose at all.
        InputError: If A is not a square matrix of finite numbers, is too large, or has entries
            with too many digits.

    >>> certify_eigenvalues([[1, 1, 0], [1, -1, 0], [0, 0, 0]])
    [(1.414213562373095, 1.4142135623730951), (0.0, 0.0), (-1.4142135623730951, -1.414213562373095)]
    """
    exact = truth_value("exact", exact)
    B, unit = square_integer_matrix(A)
    for i, j in combinations(range(len(B)), 2):
        if B[i][j] != B[j][i]:
            raise NotSymmetricError(
                f"a proof needs an exactly symmetric matrix, but entries [{i}, {j}] and [{j}, {i}] "
                "differ: correct one, or use (A + A.T) / 2",
                entry=(i, j),
            )
    brackets = bracket_roots(scaled_polynomial(B, unit), FLOAT_BITS)
    return brackets if exact else _rounded_outwards(brackets)


@overload
def certify_singular_values(A: Rows, *, exact: Literal[False] = False) -> list[Interval]: ...
@overload
def certify_singular_values(A: Rows, *, exact: Literal[True]) -> list[Bracket]: ...
def certify_singular_values(A: Rows, *, exact: bool = False) -> list[Interval] | list[Bracket]:
    """A proved (low, high) for each singular value of any matrix, as `certify_eigenvalues` gives.

    Their squares are the eigenvalues of AᵀA. Forming AᵀA loses nothing when nothing is rounded.

    Args:
        A: The matrix, whose shorter side may be up to 50. Its entries are taken exactly.
        exact: True gives the ends as Fractions, and not as floats.

    Raises:
        InputError: If A is not a matrix of finite numbers, is too large, or has entries with too
            many digits.

    >>> certify_singular_values([[1, 1], [1e-9, 0], [0, 1e-9]])[1]
    (1e-09, 1e-09)
    """
    exact = truth_value("exact", exact)
    B, unit = integer_matrix(A)
    check_limits(B, power=2)
    vectors = B if len(B) < len(B[0]) else list(map(list, zip(*B)))
    products = [[integer_dot(x, y) for y in vectors] for x in vectors]
    brackets = bracket_roots(scaled_polynomial(products, unit**2), FLOAT_BITS, power=2)
    return brackets if exact else _rounded_outwards(brackets)


def _rounded_outwards(brackets: list[Bracket]) -> list[Interval]:
    return [(_float_below(low), 0.0 - _float_below(-high)) for low, high in brackets]


def _float_below(x: Fraction) -> float:
    """The largest float that does not exceed x."""
    largest = Fraction(sys.float_info.max)
    nearest = float(max(-largest, min(x, largest)))
    return nearest if nearest <= x else nextafter(nearest, -inf)
