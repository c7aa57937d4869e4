"""The characteristic polynomial det(xI − A), exactly, by Berkowitz's method.

Grow the matrix one row and column at a time. If M has the polynomial p, then M bordered by a
column c, a row r and a corner a has the polynomial

    p(x) · (x − a − r(xI − M)⁻¹c)  =  p(x) · (x − a − rc/x − rMc/x² − rM²c/x³ − …),

in which the negative powers of x cancel. Nothing is divided, so integers stay integers.

Cost: n⁴/4 multiplications, or half as many if A is symmetric, of integers that grow to n times the
length of an entry. This is a way to prove things, not to compute in floats: there, rounding the
coefficients would ruin the roots.
"""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from typing import Any

from ..core.array import Rows
from ..core.errors import InputError, ShapeError
from .exact import Integers, integer_matrix
from .polynomials import Polynomial

MAX_SIZE = 50
# The most bits in the whole matrix, with every entry as long as the longest. Over a common
# denominator a float takes at most 2,098 bits, so any floats fit at 30 × 30, even when squared.
MAX_BITS = 4_000_000


def characteristic_polynomial(A: Rows) -> Polynomial:
    """The exact coefficients of det(xI − A), highest power first, for any square matrix.

    Args:
        A: The matrix, up to 50 × 50. Its ints, floats, Fractions or Decimals are taken exactly.

    Returns:
        A list of n + 1 Fractions. The first is 1.

    Raises:
        InputError: If A is not a square matrix of finite numbers, is too large, or has entries
            with too many digits.

    >>> [str(c) for c in characteristic_polynomial([[2.5, 2], [2, 2.5]])]
    ['1', '-5', '9/4']
    """
    return scaled_polynomial(*square_integer_matrix(A))


def square_integer_matrix(A: Rows) -> tuple[Integers, Fraction]:
    B, unit = integer_matrix(A)
    if len(B) != len(B[0]):
        raise ShapeError(f"the matrix must be square, but is {len(B)} × {len(B[0])}")
    check_limits(B)
    return B, unit


def check_limits(B: Integers, power: int = 1) -> None:
    """Refuse what would take minutes. The work is on products of `power` entries of B."""
    size = min(len(B), len(B[0]))
    if size > MAX_SIZE:
        raise InputError(
            f"exact arithmetic is limited to {MAX_SIZE} rows or {MAX_SIZE} columns, but this "
            f"matrix is {len(B)} × {len(B[0])}: judge a decomposition by its residual instead"
        )
    bits = max(max(map(int.bit_length, row)) for row in B)
    allowed = MAX_BITS // (power * size**2)
    if bits > allowed:
        raise InputError(
            f"over a common denominator the entries take {bits} bits, and at this size exact "
            f"arithmetic is limited to {allowed}: use fewer digits, or entries closer in size"
        )


def scaled_polynomial(B: Integers, unit: Fraction) -> Polynomial:
    """The characteristic polynomial of unit × B."""
    return [coefficient * unit**i for i, coefficient in enumerate(berkowitz(B))]


def berkowitz(B: Sequence[list[Any]]) -> list[Any]:
    """The characteristic polynomial of a square matrix of any exact numbers. It checks nothing."""
    p = [1]
    for k, row in enumerate(B):
        M, c = [above[:k] for above in B[:k]], [above[k] for above in B[:k]]
        series = [1, -row[k], *[-moment for moment in _moments(row[:k], M, c)]]
        p = [integer_dot(p, series[i::-1]) for i in range(k + 2)]
    return p


def _moments(r: list[int], M: Integers, c: list[int]) -> list[int]:
    """rc, rMc, rM²c, …, one for each row of M. Meeting in the middle keeps the integers short."""
    k = len(M)
    transposed = list(map(list, zip(*M)))
    rights = _powers_times(M, c, k // 2)
    lefts = rights if (r, transposed) == (c, M) else _powers_times(transposed, r, k // 2)
    return [integer_dot(lefts[j // 2], rights[j - j // 2]) for j in range(k)]


def _powers_times(M: Integers, x: list[int], highest: int) -> Integers:
    """x, Mx, M²x, …"""
    vectors = [x]
    for _ in range(highest):
        vectors.append([integer_dot(row, vectors[-1]) for row in M])
    return vectors


def integer_dot(x: Sequence[int], y: Sequence[int]) -> int:
    """The dot product, as far as the shorter vector goes. `dot` would round it to a float."""
    return sum(map(mul, x, y))
