"""Data with gaps: centring it, and grouping its rows by which columns they have. A gap is NaN."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import isfinite, isnan
from typing import NamedTuple

from linalg import Floats, InputError, Matrix, transpose, triangular_factor
from linalg.core.scaling import power_of_two_near

from ...estimator.inputs import Dataset
from ...estimator.scaling import ColumnScale, prepare

BLOCK = 1000  # rows that are condensed at a time, to bound the memory


class Pattern(NamedTuple):
    """The rows that have the same gaps, or fewer rows that have the same sums of products."""

    seen: bytes  # 1 for each observed column, and 0 for each gap
    size: int  # how many rows of the data it stands for
    rows: Sequence[Floats]  # each has 0 in its gaps, and ends with an intercept


def is_complete(rows: Iterable[Floats]) -> bool:
    return all(all(map(isfinite, row)) for row in rows)


def by_pattern(rows: Iterable[Floats]) -> dict[bytes, list[int]]:
    """Where the rows of each pattern are."""
    places = defaultdict(list)
    for i, row in enumerate(rows):
        places[bytes(map(isfinite, row))].append(i)
    return places


def condensed_patterns(rows: Sequence[Floats]) -> list[Pattern]:
    """The rows by pattern, without any in which nothing is observed."""
    return [
        Pattern(seen, len(places), _condensed([[*zero_filled(rows[i]), 1.0] for i in places]))
        for seen, places in by_pattern(rows).items()
        if any(seen)
    ]


def _condensed(rows: Sequence[Floats]) -> Sequence[Floats]:
    """The likelihood needs only XᵀX. If X = QR then that is RᵀR, so R can stand in for a tall X."""
    if len(rows) <= 2 * len(rows[0]):
        return rows
    R: Sequence[Floats] = []
    for start in range(0, len(rows), BLOCK):
        R = triangular_factor(transpose([*R, *rows[start : start + BLOCK]]))
    return R


def zero_filled(row: Floats) -> list[float]:
    return [x if isfinite(x) else 0.0 for x in row]


def imputed(rows: Iterable[Floats], guesses: Iterable[Floats]) -> Matrix:
    """The rows, with the guesses in their gaps. Observed entries are not touched."""
    pairs = map(zip, rows, guesses)
    return Matrix.unchecked([guess if isnan(x) else x for x, guess in pair] for pair in pairs)


def only_columns(
    kept: Sequence[int], rows: Iterable[Floats], deviations: Floats
) -> tuple[list[Floats], Floats]:
    """These columns of the rows that have any of them, and their deviations."""
    parts = ([row[j] for j in kept] for row in rows)
    return [part for part in parts if any(map(isfinite, part))], [deviations[j] for j in kept]


def column_scales(data: Dataset, standardize: bool) -> tuple[list[ColumnScale], list[float]]:
    """How to centre and scale each column, and its deviation then, from its observed values.

    Unless they are standardised, all share one scale, which is 1 if their squares cannot underflow.
    """
    scales, deviations = [], []
    for j, column in enumerate(data.columns()):
        observed = list(filter(isfinite, column))
        if not observed:
            raise InputError(
                f"{data.column_name(j)} has no observed value, so nothing can be learnt about "
                "it: leave it out"
            )
        try:
            _, [scale], [deviation] = prepare([observed], standardize=standardize)
        except InputError:  # which would call it column 0
            raise InputError(
                f"{data.column_name(j)} is too large for float arithmetic: divide it by a constant"
            ) from None
        scales.append(scale)
        deviations.append(deviation)
    if standardize or not 0 < max(deviations) < 1e-100:
        return scales, deviations
    unit = power_of_two_near(max(deviations))
    return [scale._replace(scale=unit) for scale in scales], [s / unit for s in deviations]
