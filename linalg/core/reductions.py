"""Sums, means and other reductions of one row or column. As in numpy, a NaN gives a NaN."""

from collections.abc import Callable
from math import fsum
from typing import Any

from .errors import ShapeError
from .messages import Option
from .shapes import Entries


def total(line: Entries) -> Any:
    """Exact for whole numbers, and correctly rounded for floats."""
    return sum(line) if len(line) and all(isinstance(x, int) for x in line) else fsum(line)


def variance(line: Entries, ddof: int) -> float:
    if len(line) <= ddof:
        raise ShapeError(
            "a variance with ", Option("ddof", ddof), f" needs more than {len(line)} entries"
        )
    centre = mean(line)
    return fsum((x - centre) * (x - centre) for x in line) / (len(line) - ddof)


def mean(line: Entries) -> float:
    if not len(line):
        raise ShapeError("there are no entries to take the mean of")
    return fsum(line) / len(line)


def place_of(extreme: Callable[..., Any], line: Entries) -> int:
    """The index of the first NaN, or else of the first `min` or `max`."""
    return next((i for i, x in enumerate(line) if x != x), line.index(extreme(line)))


def ascending(line: Entries) -> list[int]:
    """The indices that sort the entries upwards, with any NaN last. Ties keep their order."""
    return sorted(range(len(line)), key=lambda i: (line[i] != line[i], line[i]))


def rounded(x: Any, decimals: int) -> Any:
    """Round as numpy does, by scaling first. So 2.675 gives 2.68, where `round` gives 2.67."""
    scale = 10.0 ** abs(decimals)
    if isinstance(x, int):
        return round(x, decimals)
    return round(x * scale, 0) / scale if decimals >= 0 else round(x / scale, 0) * scale
