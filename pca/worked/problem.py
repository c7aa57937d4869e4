"""What a worked solution makes of its input: the numbers exactly as typed, within its limits."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import lcm
from numbers import Rational
from typing import Any

from linalg import InputError, Matrix, Rows
from linalg.core.entries import listed

from ..estimator.inputs import as_dataset, column_names
from ..render.english import counted
from .surd import Surd, Surds, transposed
from .typed import ROOT, typed_number

MOST_ROWS, MOST_COLUMNS = 10_000, 64
MOST_DIGITS = 40  # This limits a column's entries, once they are over their common denominator.


def exact_rows(X: Rows, *, is_data: bool = False) -> list[Surds]:
    """The rows as `Surd`s. They must pass the checks of `Matrix` or, if `is_data`, of `PCA`."""
    rows = _cells(X)
    has_root = any(isinstance(x, str) and ROOT.search(x) for row in rows for x in row)
    if has_root or not is_data:  # In data, "3/4" may be a date.
        rows = [[_read(x, i, j) for j, x in enumerate(row)] for i, row in enumerate(rows)]
    plain = [[x.approximation() if isinstance(x, Surd) else x for x in row] for row in rows]
    _ = as_dataset(plain) if is_data else Matrix(plain)
    names = column_names(X) or range(len(rows[0]))
    return transposed(
        [_exact(column, f"column {name!r}") for name, column in zip(names, zip(*rows))]
    )


def _cells(X: Any) -> list[Sequence[Any]]:
    if hasattr(X, "itertuples"):  # As one array, a DataFrame's large integers would become floats.
        X = X.itertuples(index=False, name=None)
    rows = listed(X, "the data")
    if len(rows) > MOST_ROWS:
        raise _too_large(counted(len(rows), "row"))
    cells: list[Sequence[Any]] = [listed(row, f"row {i} of the data") for i, row in enumerate(rows)]
    if cells and len(cells[0]) > MOST_COLUMNS:
        raise _too_large(counted(len(cells[0]), "column"))
    return cells


def _too_large(size: str) -> InputError:
    return InputError(
        f"a worked solution is limited to {MOST_ROWS:,} rows and {MOST_COLUMNS} columns, and this "
        f"has {size}: choose fewer, or ask for the answer without the working"
    )


def _read(entry: Any, i: int, j: int) -> Any:
    try:
        return typed_number(entry) if isinstance(entry, str) else entry
    except InputError as problem:
        raise InputError(f"entry [{i}, {j}], {entry!r:.40}, ", problem.message) from None


def _exact(column: Sequence[Any], name: str) -> Surds:
    too_long = InputError(
        f"{name} needs more than {MOST_DIGITS} digits to be written exactly, which is the limit of "
        "a worked solution: round it, or multiply it by a power of ten"
    )
    if any(isinstance(x, Decimal) and x and abs(x.adjusted()) > MOST_DIGITS for x in column):
        raise too_long  # Refuse 1e-999999999 now, because making a Fraction of it is very slow.
    numbers = tuple(map(_as_typed, column))
    parts = [part for x in numbers if x.exact for part in (x.a, x.b) if part]
    denominator, limit = 1, 10**MOST_DIGITS
    for part in parts:
        if (denominator := lcm(denominator, part.denominator)) > limit:
            raise too_long
    if max(map(abs, parts), default=0) * denominator >= limit:
        raise too_long
    return numbers


def _as_typed(entry: Any) -> Surd:
    """The float 0.1 is not quite a tenth, but a tenth is what was meant."""
    if isinstance(entry, Surd):
        return entry
    if isinstance(entry, Rational):
        return Surd(Fraction(int(entry.numerator), int(entry.denominator)))
    return Surd(Fraction(entry if isinstance(entry, Decimal) else Decimal(repr(float(entry)))))
