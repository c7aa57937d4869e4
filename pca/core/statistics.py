"""The recipe for PCA, a step at a time. X has a row for each sample and a column for each variable.

Centre the data, form its covariance matrix Σ, and the variance along a unit vector v is vᵀΣv. The
eigenvectors of Σ are the directions that make it largest: `eigen(covariance(X))` is all of PCA.
"""

from collections.abc import Sequence
from math import copysign, isnan, sqrt

from linalg import (
    Floats,
    InputError,
    Matrix,
    Rows,
    ShapeError,
    Vector,
    dot,
    gram,
    normalized,
)
from linalg.algorithms.cholesky import factor

from ..estimator.inputs import as_dataset, row_index
from ..estimator.scaling import divisor_for, prepare, refuse_overflow

# If a fifth of a variable's values are negative, a sample of this size has no negative value only
# about once in a hundred times.
ENOUGH_SIGNS = 20


def mean(X: Rows) -> Vector:
    """The mean of each column.

    Args:
        X: The data, with a row for each sample.

    Raises:
        InputError: X is not a complete table of finite numbers.

    >>> mean([[100, 30], [101, 31], [99, 29]])
    Vector([100.0, 30.0])
    """
    _, scales, _ = prepare(as_dataset(X).columns())
    return Vector.unchecked(scale.mean for scale in scales)


def std(X: Rows, *, ddof: int = 0) -> Vector:
    """The standard deviation of each column.

    Args:
        X: The data, with a row for each sample.
        ddof: The variances divide by n − ddof, where n is the number of rows.

    Raises:
        InputError: X is not a complete table of finite numbers, or it has no more than `ddof` rows.

    >>> std([[1, 10], [3, 20]])
    Vector([1.0, 5.0])
    """
    _, _, deviations = prepare(as_dataset(X).columns(), ddof=ddof)
    return Vector.unchecked(deviations)


def center(X: Rows) -> Matrix:
    """The data with each column's mean subtracted.

    Args:
        X: The data, with a row for each sample.

    Raises:
        InputError: X is not a complete table of finite numbers.

    >>> center([[100, 30], [101, 31], [99, 29]])
    Matrix([[0.0, 0.0], [1.0, 1.0], [-1.0, -1.0]])
    """
    Z, _, _ = prepare(as_dataset(X).columns())
    return Matrix.unchecked(zip(*Z))


def standardize(X: Rows, *, ddof: int = 0) -> Matrix:
    """The centred data, with each column divided by its standard deviation.

    A constant column becomes 0.

    Args:
        X: The data, with a row for each sample.
        ddof: The variances divide by n − ddof, where n is the number of rows.

    Raises:
        InputError: X is not a complete table of finite numbers, or it has no more than `ddof` rows.

    >>> standardize([[1, 10], [3, 20]]).round(9)
    Matrix([[-1.0, -1.0], [1.0, 1.0]])
    """
    Z, _, _ = prepare(as_dataset(X).columns(), standardize=True, ddof=ddof)
    return Matrix.unchecked(zip(*Z))


def covariance(X: Rows, *, ddof: int = 0) -> Matrix:
    """The covariance matrix: the covariance of every pair of columns.

    Args:
        X: The data, with a row for each sample.
        ddof: The variances divide by n − ddof, where n is the number of rows.

    Raises:
        InputError: X is not a complete table of finite numbers, or it has no more than `ddof` rows,
            or a variance is too large for a float.

    >>> covariance([[2, 1], [-2, -1], [1, 2], [-1, -2]])
    Matrix([[2.5, 2.0], [2.0, 2.5]])
    """
    Z, _, _ = prepare(as_dataset(X).columns(), ddof=ddof)
    return checked_covariance(Z, divisor_for(len(Z[0]), ddof))


def correlation(X: Rows) -> Matrix:
    """The correlation matrix. The row and the column of a constant variable are all 0.

    Args:
        X: The data, with a row for each sample.

    Raises:
        InputError: X is not a complete table of finite numbers.

    >>> correlation([[2, 1], [-2, -1], [1, 2], [-1, -2]]).round(9)
    Matrix([[1.0, 0.8], [0.8, 1.0]])
    """
    Z, _, _ = prepare(as_dataset(X).columns(), standardize=True)
    R = correlation_of(checked_covariance(Z, len(Z[0])))
    # Rounding can take the correlation of two proportional columns just beyond ±1.
    return Matrix.unchecked([r if -1.0 <= r <= 1.0 else copysign(1.0, r) for r in row] for row in R)


def correlations_with(T: Matrix, X: Rows, extra: Rows, rank: int) -> Matrix:
    """The correlation of each column of scores T (rows) with each column of `extra`.

    T has the scores of X. A row counts wherever `extra` has a value. Scores beyond the `rank` are
    only rounding error.
    """
    data = as_dataset(extra, gaps=True)
    if len(T) != data.shape[0]:
        raise ShapeError(f"extra needs a row for each of X's {len(T)}, but has {data.shape[0]}")
    ours, theirs = list(row_index(X)), list(row_index(extra))
    if ours != theirs and set(ours) == set(theirs):
        raise InputError("extra has the rows of X in another order: sort them alike")

    def between(t: Floats, y: Floats) -> float:
        pairs = [pair for pair in zip(t, y) if not isnan(pair[1])]
        return correlation(pairs)[0, 1] if pairs else 0.0

    columns = data.columns()
    return Matrix.unchecked(
        [between(t, y) if i < rank else 0.0 for y in columns] for i, t in enumerate(T.T)
    )


def variance_along(X: Rows, v: Floats, *, ddof: int = 0) -> float:
    """The variance of the points' positions along one direction.

    Args:
        X: The data, with a row for each sample.
        v: The direction, with an entry for each column. Its length does not matter.
        ddof: The variances divide by n − ddof, where n is the number of rows.

    Raises:
        InputError: X is not a complete table of finite numbers, or it has no more than `ddof` rows,
            or v is zero or the wrong size.

    >>> round(variance_along([[2, 1], [-2, -1], [1, 2], [-1, -2]], [1, 1]), 12)
    4.5
    """
    centred = center(X)
    return covariance([[t] for t in centred @ _direction(v, centred)], ddof=ddof)[0, 0]


def project(X: Rows, v: Floats) -> Matrix:
    """Each point moved to the nearest place on a line, which passes through the mean.

    Args:
        X: The data, with a row for each sample.
        v: The direction, with an entry for each column. Its length does not matter.

    Raises:
        InputError: X is not a complete table of finite numbers, or v is zero or the wrong size.

    >>> project([[0, 0], [2, 4]], [1, 0])
    Matrix([[0.0, 2.0], [2.0, 2.0]])
    """
    rows = as_dataset(X).rows
    unit = _direction(v, rows)
    return Matrix.unchecked(dot(row, unit) * unit for row in center(rows)) + mean(rows)


def checked_covariance(Z: Sequence[Floats], divisor: int) -> Matrix:
    """The covariance matrix of centred columns, provided that it fits in floats."""
    # The quicker products of a fit are not exact on whole numbers, so these are plain sums.
    C = [[product / divisor for product in row] for row in gram(Z)]
    refuse_overflow(row[i] for i, row in enumerate(C))
    return Matrix.unchecked(C)


def correlation_of(C: Sequence[Floats]) -> Matrix:
    """The correlation matrix that goes with a covariance matrix."""
    deviations = [sqrt(row[i]) or 1.0 for i, row in enumerate(C)]
    return Matrix.unchecked(
        [float(c > 0) if i == j else c / (a * b) for j, (c, b) in enumerate(zip(row, deviations))]
        for i, (row, a) in enumerate(zip(C, deviations))
    )


def eigenvalues_exceed(R: Matrix, floor: float) -> bool:
    """Whether every eigenvalue is above the floor. Only then has R − floor·I a Cholesky factor."""
    shifted = [[x - floor if i == j else x for j, x in enumerate(row)] for i, row in enumerate(R)]
    return len(factor(shifted)) == len(R)


def _direction(v: Floats, X: Matrix) -> Vector:
    vector = Vector(v)
    if len(vector) != X.shape[1]:
        raise ShapeError(f"v needs one entry for each column, {X.shape[1]}, but has {len(vector)}")
    if not any(vector):
        raise InputError("v is the zero vector, which has no direction")
    return Vector.unchecked(normalized(vector))


def never_negative(columns: Sequence[Floats]) -> tuple[int, ...]:
    """The columns that seem to hold amounts, so that a filled value must not be negative.

    These are all the columns of a table that has no negative value. In any other table, a column
    counts if it has no negative value among at least `ENOUGH_SIGNS`. Leave missing values out.

    >>> never_negative([[1, 2], [0, 3]]), never_negative([[1, 2], [0, -3]])
    ((0, 1), ())
    """
    # Every fit asks this. The first values usually settle a column that has both signs.
    found = [j for j, column in enumerate(columns) if min(column[:200]) >= 0 and min(column) >= 0]
    return tuple(j for j in found if len(found) == len(columns) or len(columns[j]) >= ENOUGH_SIGNS)
