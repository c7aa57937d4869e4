"""Checks of the solvers' arguments: square and symmetric matrices, counts and tolerances."""

from collections.abc import Collection
from math import inf, sqrt
from operator import index
from typing import Any

from ..kernels.vectors import EPSILON
from .array import Matrix, Rows
from .entries import (
    finite_float,
    truth_value as truth_value,  # It is defined there because the arrays need it too.
)
from .errors import InputError, NotSymmetricError, ShapeError
from .messages import Option, subject

# This allows for a long dot product whose terms were added in two different orders.
ASYMMETRY = 1000 * EPSILON


def square_matrix(A: Rows) -> Matrix:
    matrix = Matrix(A)
    m, n = matrix.shape
    if m != n:
        raise ShapeError(f"the matrix must be square, but is {m} × {n}: svd takes any shape")
    return matrix


def symmetric_matrix(A: Rows) -> Matrix:
    """A as an exactly symmetric matrix.

    If entries [i, j] and [j, i] differ only by rounding error, both become their mean.
    """
    matrix = square_matrix(A)
    if list(map(tuple, matrix)) == list(zip(*matrix)):  # Plain tuples compare far more quickly.
        return matrix
    rows = matrix.tolist()
    # An entry's rounding error is proportional to the sizes of its row and column, not to its own.
    sizes = [sqrt(max(map(abs, row))) for row in rows]
    for i, row in enumerate(rows):
        for j in range(i + 1, len(rows)):
            difference = rows[j][i] - row[j]
            if abs(difference) > ASYMMETRY * sizes[i] * sizes[j]:
                raise NotSymmetricError(
                    f"the matrix must be symmetric, but entry [{i}, {j}] is {row[j]!r} and entry "
                    f"[{j}, {i}] is {rows[j][i]!r} (counting from 0): correct one of them",
                    entry=(i, j),
                )
            row[j] = rows[j][i] = row[j] + difference / 2
    return Matrix.unchecked(rows)


def whole_number(name: str, value: Any, least: int = 1, most: float = inf) -> int:
    """The value of an option that counts something. `name` may also be a phrase or a `Message`."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        allowed = f"of at least {least}" if most == inf else f"from {least} to {most}"
        raise InputError(subject(name), f" must be a whole number {allowed}, but is {value!r}")
    return index(value)


def one_of(name: str, value: Any, choices: Collection[str]) -> str:
    """The value of an option that names something. `name` may also be a phrase or a `Message`."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(
            subject(name), f" must be one of {', '.join(map(repr, choices))}, but is {value!r}"
        )
    return value


def stopping_rule(
    tol: float | None, max_iter: int | None, default_tol: float, default_max_iter: int
) -> tuple[float, int]:
    """The tolerance and the iteration limit: the user's, or else the algorithm's own."""
    if tol is not None and not 0 <= finite_float(tol, "tol") < 1:
        raise InputError(Option("tol"), f" must be at least 0 and less than 1, but is {tol!r}")
    return (
        default_tol if tol is None else float(tol),
        default_max_iter if max_iter is None else whole_number("max_iter", max_iter),
    )


def rank_tolerance(tol: float | None, size: int) -> float:
    """The relative size below which a value counts as zero: by default, `size` machine epsilons."""
    if tol is not None and finite_float(tol, "tol") < 0:
        raise InputError(Option("tol"), f" cannot be negative, but is {tol!r}")
    return size * EPSILON if tol is None else float(tol)
