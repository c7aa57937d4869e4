"""A start that a person chooses may miss the eigenvalue that is sought. A random start does not."""

from collections.abc import Callable
from contextlib import suppress
from math import isclose
from typing import Any

from linalg import ConvergenceError, Rows, inverse_iteration, power_iteration

from .digits import digits_apart

# Two runs that find the same eigenvalue agree to about their tolerance, or to the six digits shown.
SAME = 1e-6


def sought(function: Callable[..., Any], shift: float | None) -> str:
    """The eigenvalue that power iteration or inverse iteration looks for, in words.

    >>> sought(power_iteration, None), sought(inverse_iteration, 1.5)
    ('dominant eigenvalue', 'eigenvalue nearest to 1.5')
    """
    if function is inverse_iteration:
        return f"eigenvalue nearest to {float(shift or 0):g}"
    return f"eigenvalue furthest from {float(shift):g}" if shift else "dominant eigenvalue"


def from_random_start(
    function: Callable[..., Any], A: Rows, options: dict[str, Any]
) -> float | None:
    """The eigenvalue that `function(A, **options)` finds if its chosen start is left out.

    It is None if there is nothing to compare, or if the random start does not converge.

    >>> round(from_random_start(power_iteration, [[2, 1], [1, 2]], {"start": [1, -1]}), 9)
    3.0
    """
    seeks_one = function in (power_iteration, inverse_iteration)
    if seeks_one and options.get("start") is not None and options.get("iterations") is None:
        with suppress(ConvergenceError):
            return float(function(A, **options | {"start": None}).value)
    return None


def warning_about_start(
    function: Callable[..., Any], A: Rows, options: dict[str, Any], result: Any
) -> str | None:
    """What to say if `result` is not the eigenvalue that a random start finds."""
    other = from_random_start(function, A, options)
    if other is None:
        return None
    # An eigenvalue of 0 is found only to within the rounding error of the largest entry.
    noise = 1e-12 * max(abs(float(x)) for row in A for x in row)
    tolerance = max(SAME, 10 * (options.get("tol") or 0))
    if isclose(result.value, other, rel_tol=tolerance, abs_tol=noise):
        return None
    digits = digits_apart([result.value, other])
    return (
        f"This start leads to the eigenvalue {result.value:z.{digits}g}. But the "
        f"{sought(function, options.get('shift'))}, from a random start, is {other:z.{digits}g}."
    )
