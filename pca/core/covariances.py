"""Checking that a matrix which was typed or pasted in could be a covariance matrix."""

from decimal import Decimal
from math import sqrt

from linalg import (
    EPSILON,
    Lists,
    Matrix,
    NotPositiveDefiniteError,
    Rows,
    ShapeError,
    dot,
    dots,
    eigen,
    eigenvalues,
    outer,
)
from linalg.core.checks import symmetric_matrix

from .statistics import correlation_of, eigenvalues_exceed

# Rounding to floats can make an eigenvalue of a correlation matrix slightly negative. This much is
# allowed for each variable.
SLACK = 1000 * EPSILON


def covariance_matrix(C: Rows) -> Matrix:
    """C as a `Matrix`, if it is symmetric and rounding explains any negative eigenvalue."""
    matrix = Matrix(C)
    m, n = matrix.shape
    if m != n:
        raise ShapeError(f"a covariance matrix is square, but this is {m} × {n}: is it the data?")
    matrix = symmetric_matrix(matrix)
    for i, row in enumerate(matrix):
        if row[i] < 0 or (row[i] == 0 and any(row)):
            raise NotPositiveDefiniteError(
                f"this is not a covariance matrix: entry [{i}, {i}] is {row[i]:g}, but a variance "
                "must be positive, or zero with the rest of its row"
            )
    if not _semidefinite(matrix) and not _rounding_explains(matrix):
        lowest = eigenvalues(matrix, method="jacobi" if len(matrix) < 50 else "auto")[-1]
        raise NotPositiveDefiniteError(
            f"this is not a covariance matrix: it has the negative eigenvalue {lowest:.6g}, so "
            "some direction would have negative variance, by more than the rounding of its "
            "entries explains. Check the entries"
        )
    return matrix


def without_negative_values(C: Matrix) -> tuple[Matrix, list[float]]:
    """The nearest matrix with no negative eigenvalue, and the eigenvalues that were raised to 0."""
    if _semidefinite(C):
        return C, []
    values, vectors = eigen(C, method="jacobi" if len(C) < 50 else "auto")
    negatives = [(value, v) for value, v in zip(values, vectors.T) if value < 0]
    for value, v in negatives:
        C -= value * outer(v, v)
    return C, [value for value, _ in negatives]


def _semidefinite(C: Matrix) -> bool:
    return eigenvalues_exceed(correlation_of(C), -SLACK * len(C))


def _rounding_explains(C: Matrix) -> bool:
    """Whether the rounding of the printed entries could have caused every negative eigenvalue.

    Errors E in the entries move the variance along a unit vector v by at most |v|ᵀE|v|.
    """
    errors = _rounding_errors(C)
    values, vectors = eigen(correlation_of(C))
    sizes = [list(map(abs, v)) for v in vectors.T]
    return all(value >= -dot(v, dots(errors, v)) - SLACK for value, v in zip(values, sizes))


def _rounding_errors(C: Matrix) -> Lists:
    """Half a unit in the last place that was printed, as an error in each correlation.

    The table may have had a fixed number of decimals, or of digits. Whole numbers below 100 and the
    ones of a correlation matrix are taken to be exact.
    """
    typed = [[Decimal(repr(entry).removesuffix(".0")) for entry in row] for row in C]
    shapes = [number.as_tuple() for row in typed for number in row]
    last_place = min(int(shape.exponent) for shape in shapes)
    digits = max(len(shape.digits) for shape in shapes)
    deviations = [sqrt(row[i]) for i, row in enumerate(C)]
    correlations = all(deviation == 1 for deviation in deviations)

    def error(i: int, j: int) -> float:
        size = deviations[i] * deviations[j]
        if not size or (last_place >= 0 and size < 100) or (correlations and i == j):
            return 0.0
        last_digit = typed[i][j].adjusted() + 1 - digits if typed[i][j] else last_place
        return 10.0 ** max(last_place, last_digit) / 2 / size

    return [[error(i, j) for j in range(len(C))] for i in range(len(C))]
