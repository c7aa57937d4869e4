"""Numbers are shown to six digits, or to more where six would make different ones look alike."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, isfinite, isnan, log10

from linalg import Floats

from .stages import Stage


def digits_apart(values: Iterable[float]) -> int:
    """How many digits will show two digits of any difference that is more than rounding error.

    >>> digits_apart([3, 1]), digits_apart([1000000.42, 999999.976])
    (6, 9)
    """
    pairs = pairwise(sorted(set(filter(isfinite, values))))
    ratios = [max(-a, b) / (b - a) for a, b in pairs]
    return max([6] + [ceil(log10(ratio)) + 2 for ratio in ratios if 1 < ratio < 1e12])


def written(rows: Sequence[Floats], stage: Stage, data: Sequence[Floats] = ()) -> list[list[str]]:
    """Each entry as text, with enough digits to tell the entries apart.

    In a matrix, the entries on the diagonal must look different. In a table, so must two values
    that differ by a hundredth of their column's range. Means get the digits of their `data`.
    """
    if stage.down in ("rows", "mean"):
        table = data if stage.down == "mean" else rows
        columns = [list(filter(isfinite, column)) or [0.0] for column in zip(*table)]
        digits = [digits_apart([min(c), 0.99 * min(c) + 0.01 * max(c)]) for c in columns]
        return [list(map(_entry, row, digits)) for row in rows]
    cells = [list(map(_entry, row)) for row in rows]
    diagonal = [row[i] for i, row in enumerate(rows) if i < len(row)]
    needed = digits_apart(diagonal)
    for i, x in enumerate(diagonal):
        cells[i][i] = _entry(x, needed)
    return cells


@lru_cache(maxsize=10_000)  # Most entries are the same from one step to the next.
def _entry(x: float, digits: int = 6) -> str:
    return "NA" if isnan(x) else f"{x:z.{digits}g}"
