"""Data with missing values (NaN): centring it, and grouping its rows by the columns they have."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import isfinite, isnan

from linalg import Floats, InputError, Matrix, transpose, triangular_factor
from linalg.core.scaling import power_of_two_near
from linalg.kernels.reflections import householder, reflect

from ...algorithms.probabilistic_em import Group
from ...estimator.inputs import Dataset
from ...estimator.scaling import ColumnScale, prepare

BLOCK = 1000  # This many rows are condensed at a time, to limit the memory that is used.


def is_complete(rows: Iterable[Floats]) -> bool:
    return all(all(map(isfinite, row)) for row in rows)


def group_rows(rows: Iterable[Floats]) -> dict[bytes, list[int]]:
    """The row numbers of each pattern, which has 1 for an observed column and 0 for another."""
    places = defaultdict(list)
    for i, row in enumerate(rows):
        places[bytes(map(isfinite, row))].append(i)
    return places


def condensed_groups(rows: Sequence[Floats]) -> list[Group]:
    """A group for each pattern, without the rows in which nothing is observed."""
    return [
        _condensed(observed, [zero_filled(rows[i]) for i in numbers])
        for observed, numbers in group_rows(rows).items()
        if any(observed)
    ]


def _condensed(observed: bytes, rows: Sequence[Floats]) -> Group:
    """Many rows are replaced by d + 1 with the same mean and covariance, which is all that EM uses.

    Put a column of ones before the rows, and factor that matrix as QR. Then R has the same sums of
    products, and so has any reflection of R. One reflection makes the first column constant again.
    """
    if len(rows) <= 2 * (len(observed) + 1):
        return Group(observed, rows)
    R: Sequence[Floats] = []
    for start in range(0, len(rows), BLOCK):
        R = triangular_factor(transpose([*R, *([1.0, *x] for x in rows[start : start + BLOCK])]))
    H, _ = householder([1.0] * len(R))
    reflected = zip(*[reflect(H, column) for column in zip(*R)])
    return Group(observed, [[x / one for x in row] for one, *row in reflected], len(rows) / len(R))


def zero_filled(row: Floats) -> list[float]:
    return [x if isfinite(x) else 0.0 for x in row]


def imputed(rows: Iterable[Floats], guesses: Iterable[Floats]) -> Matrix:
    """The rows, with a guess in place of each missing value. Observed entries are not touched."""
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

    Unless they are standardised, all have one scale, which is 1 if their squares cannot underflow.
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
        except InputError:  # That error would call the column "column 0".
            raise InputError(
                f"{data.column_name(j)} is too large for float arithmetic: divide it by a constant"
            ) from None
        scales.append(scale)
        deviations.append(deviation)
    if standardize or not 0 < max(deviations) < 1e-100:
        return scales, deviations
    unit = power_of_two_near(max(deviations))
    return [scale._replace(scale=unit) for scale in scales], [s / unit for s in deviations]
