"""Long decimals, for the few jobs where a float has too few digits."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from decimal import (
    MAX_EMAX,
    MIN_EMIN,
    ROUND_HALF_EVEN,
    Context,
    DivisionByZero,
    InvalidOperation,
    localcontext,
)
from math import ceil, log10

# Squaring a condition number of 1e16 costs 32 digits. That leaves a float's 16, and 28 to spare.
DIGITS = 76


def long_decimals(digits: int) -> AbstractContextManager[Context]:
    """Make a `with` block work to so many digits, whatever the caller's decimal settings are.

    >>> from decimal import Decimal
    >>> with long_decimals(20):
    ...     Decimal(1) / 3
    Decimal('0.33333333333333333333')
    """
    traps = [DivisionByZero, InvalidOperation]
    return localcontext(
        Context(digits, ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX, capitals=1, clamp=0, traps=traps)
    )


def powers_of_ten(numbers: Iterable[float]) -> int:
    """How many powers of ten lie between the smallest nonzero size and the largest.

    A sum of these numbers needs that many extra digits to keep its smallest term.

    >>> powers_of_ten([0.0, -0.01, 500.0])
    5
    """
    sizes = [abs(x) for x in numbers if x] or [1.0]
    return ceil(log10(max(sizes)) - log10(min(sizes)))
