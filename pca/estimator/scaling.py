"""Centring and standardising columns, without losing digits."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, repeat
from math import fsum, hypot, isfinite, sqrt
from typing import NamedTuple

from linalg import EPSILON, Floats, InputError
from linalg.core.checks import whole_number
from linalg.core.messages import Advice, Option

from ..algorithms import pca as method
from .inputs import columns_of

BATCH = 2000  # This many rows are few enough to stay in the processor's cache.


class ColumnScale(NamedTuple):
    """The map x → (x − mean − remainder) / scale. The remainder is the rounding error of `mean`."""

    mean: float = 0.0
    remainder: float = 0.0
    scale: float = 1.0


def scaled(values: Floats, scales: Iterable[Floats]) -> list[float]:
    """Each value mapped by its own `ColumnScale`."""
    return [(x - mean - rest) / scale for x, (mean, rest, scale) in zip(values, scales)]


def unscaled(values: Floats, scales: Iterable[Floats]) -> list[float]:
    """The inverse of `scaled`."""
    return [x * scale + rest + mean for x, (mean, rest, scale) in zip(values, scales)]


def scaled_columns(X: Sequence[Floats], scales: Sequence[ColumnScale]) -> list[Floats]:
    """The columns of new rows, centred and scaled as those of the fitted data were."""
    # A plain tuple unpacks more quickly than a named one.
    return [scaled(column, repeat(tuple(scale))) for column, scale in zip(columns_of(X), scales)]


def scaled_batches(X: Iterable[Floats], scales: Sequence[ColumnScale]) -> Iterator[list[Floats]]:
    """`scaled_columns` for a batch of rows at a time, which saves a second copy of the data."""
    rows = iter(X)
    while batch := list(islice(rows, BATCH)):
        yield scaled_columns(batch, scales)


def divisor_for(n: int, ddof: int) -> int:
    """n − ddof, provided that it is positive."""
    divisor = n - whole_number("ddof", ddof, 0)
    if divisor < 1:
        raise InputError(Option("ddof", ddof), f" needs more rows than that, but the data has {n}")
    return divisor


def refuse_overflow(variances: Iterable[float]) -> None:
    if not all(map(isfinite, variances)):
        raise InputError(
            "the variances are too large for a float: divide the data by a constant",
            Advice(", or use ", Option("standardize", True)),
        )


class FarRowError(InputError):
    """A row is so far out that a result overflows. `row` is its index among the rows given."""

    row: int
    problem = (
        "is so far out that its scores or distances are too large for a float: check its values"
    )


def refuse_far_rows(results: Iterable[Floats]) -> None:
    """Raise `FarRowError` for the first row whose results are not all finite."""
    for i, row in enumerate(results):
        if not all(map(isfinite, row)):
            error = FarRowError(f"row {i} (counting from 0) {FarRowError.problem}")
            error.row = i
            raise error


def prepare(
    X: Sequence[Floats], *, center: bool = True, standardize: bool = False, ddof: int = 0
) -> tuple[list[Floats], list[ColumnScale], list[float]]:
    """Centre and scale the columns X. Return them, their scales and their new deviations."""
    divisor = divisor_for(len(X[0]), ddof)
    columns, scales, deviations = [], [], []
    for j, given in enumerate(X):
        column, length, scale = _centred(given) if center else (given, hypot(*given), ColumnScale())
        deviation = length / sqrt(divisor)
        if not isfinite(deviation):
            raise InputError(
                f"column {j} is too large for float arithmetic: divide it by a constant"
            )
        # If a column varies only by rounding error, scaling it up would turn noise into a variable.
        if standardize and deviation <= EPSILON * abs(scale.mean):
            column, deviation = [0.0] * len(given), 0.0
        elif standardize:
            column, scale = [x / deviation for x in column], scale._replace(scale=deviation)
            deviation = 1.0
        columns.append(column)
        scales.append(scale)
        deviations.append(deviation)
    return columns, scales, deviations


def _centred(column: Floats) -> tuple[Floats, float, ColumnScale]:
    """Subtract the mean, and then the mean of what is left. Also give the result's length.

    A mean near 1e9 is only known to 1e-7 as a float. That much would stay in every row as a false
    offset, so it is measured and removed in turn, unless it is negligible beside the spread.
    """
    n = len(column)
    try:
        first = method.mean(column)
    except OverflowError:
        first = fsum(x / n for x in column)
    centred = method.center(column, first)
    second, length = sum(centred) / n, hypot(*centred)
    if abs(second) <= 8 * EPSILON * length / sqrt(n):
        return centred, length, ColumnScale(first)
    centred, mean = method.center(centred, second), first + second
    return centred, hypot(*centred), ColumnScale(mean, second - (mean - first))
