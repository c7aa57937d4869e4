"""A start that a person chooses may miss the eigenvalue that is sought. A random start does not."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from linalg import ConvergenceError, Rows, inverse_iteration, power_iteration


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
