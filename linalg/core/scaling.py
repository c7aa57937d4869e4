"""Keeping a computation clear of overflow and underflow.

No algorithm here multiplies one entry by another, so only the far ends of the float range need
help. Dividing by a power of two changes no digit.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import frexp, isfinite, ldexp

from ..kernels.vectors import Floats, Lists, Real, frobenius
from .errors import InputError

SMALL = 2.0**-60  # Scaling up loses nothing, so it starts long before underflow.
# Scaling down would cost the smallest entries their digits, so it starts as late as it can. LARGE
# leaves room for sums of 16,000 times the matrix's norm, and is above the norm of 10,000 × 10,000
# entries of 1e300. Dividing by REDUCTION brings such a table of the largest floats below LARGE.
LARGE, REDUCTION = 2.0**1010, 2.0**30


def in_safe_range(vectors: Sequence[Floats]) -> tuple[Sequence[Floats], float]:
    """The vectors divided by a power of two, usually 1, and that power."""
    size = frobenius(vectors)
    if size == 0 or SMALL <= size <= LARGE:
        return vectors, 1.0
    scale = REDUCTION if size > LARGE else power_of_two_near(size)
    return [[entry / scale for entry in vector] for vector in vectors], scale


def rescaled(values: Iterable[Real], scale: float) -> list[float]:
    """The results multiplied by `scale`, which undoes `in_safe_range`. Overflow is an error."""
    with suppress(OverflowError):
        results = [value * scale + 0.0 for value in values]
        if all(map(isfinite, results)):
            return results
    raise InputError("the answer is too large for a float: divide the input by a constant")


def equilibrated(rows: Sequence[Floats]) -> tuple[Lists, list[int], list[int]]:
    """A with each column and then each row brought to a size near 1, by dividing by powers of two.

    The exponents for the rows and for the columns are returned too. They stand in for the powers
    themselves, which might not fit in a float.
    """
    across = [frexp(max(map(abs, column)))[1] for column in zip(*rows)]
    down = [max((frexp(x)[1] - c for x, c in zip(row, across) if x), default=0) for row in rows]
    scaled = [[ldexp(x, -r - c) for x, c in zip(row, across)] for row, r in zip(rows, down)]
    return scaled, down, across


def power_of_two_near(size: float) -> float:
    """The largest power of two that does not exceed a positive size."""
    return ldexp(0.5, frexp(size)[1])
