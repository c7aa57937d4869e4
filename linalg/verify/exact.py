"""Taking numbers exactly as they were given. Every float is a fraction, so nothing is rounded."""

from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

from ..core.array import Matrix, Rows
from ..core.entries import finite_float, listed, plain
from ..core.errors import InputError
from ..kernels.whole_numbers import in_common_unit

MAX_EXPONENT = 10_000  # Decimal("1e999999999") is quick to type, but not to write out in full

Integers = list[list[int]]


def exact_number(entry: Any, place: str) -> Fraction:
    """An int, float, Fraction or Decimal as a Fraction. `place` says where it stands."""
    entry = plain(entry)
    if isinstance(entry, Rational):
        return Fraction(entry)
    if isinstance(entry, Decimal) and entry and abs(entry.adjusted()) > MAX_EXPONENT:
        raise InputError(f"{place} has an exponent beyond ±{MAX_EXPONENT}: rescale the input")
    try:
        return Fraction(*entry.as_integer_ratio())
    except (AttributeError, ValueError, OverflowError):
        finite_float(entry, place)  # explains text, NaN and the like
        raise InputError(f"{place} is {entry!r:.40}: convert it to a Fraction first") from None


def integer_matrix(A: Rows) -> tuple[Integers, Fraction]:
    """The smallest integer matrix B, and the positive unit, for which A = unit × B.

    >>> integer_matrix([[0.5, 1.5], [1.5, 4]])
    ([[1, 3], [3, 8]], Fraction(1, 2))
    """
    if hasattr(A, "astype"):  # or a DataFrame would round its whole numbers to floats
        A = A.astype(object)
    numbered = enumerate(listed(A, "a matrix"))
    rows = [listed(row, f"row {i} of the matrix") for i, row in numbered]
    m, n = Matrix([[0.0] * len(row) for row in rows]).shape  # refuses an empty or ragged one
    entries, unit = in_common_unit(
        exact_number(rows[i][j], f"entry [{i}, {j}]") for i in range(m) for j in range(n)
    )
    return [entries[i * n : (i + 1) * n] for i in range(m)], unit
