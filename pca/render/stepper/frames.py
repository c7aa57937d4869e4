"""`Film`: a run as the page stores it, where each frame holds only the entries that changed.

Entries are numbered row by row. A list of them is kept as the differences between neighbouring
numbers, which repeat from frame to frame and so compress well.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from math import isfinite
from typing import Any

from linalg import Floats, Step

from .digits import written
from .stages import Stage


class Film:
    def __init__(self, data: Sequence[Floats]) -> None:
        self._data = data
        self._frames: list[dict[str, Any]] = []
        self.peaks: dict[Stage, float] = {}  # A stage's largest entry sets its colour scale.
        self._shape = (-1, -1)
        self._shown: list[str] = []

    def add(self, stage: Stage, step: Step, rows: Sequence[Floats]) -> None:
        """The rows are what the page keeps of the step's matrix, which may be nothing."""
        entries = list(chain(*written(rows, stage, self._data)))
        width = len(rows[0]) if entries else 0
        peak = max(filter(isfinite, map(abs, chain(*rows))), default=0.0)
        self.peaks[stage] = max(peak, self.peaks.get(stage, 0.0))
        frame: dict[str, Any] = {"stage": list(self.peaks).index(stage), "sentence": str(step)}
        if (len(rows), width) != self._shape:  # A frame with a shape starts again from all zeros.
            frame["shape"] = self._shape = len(rows), width
            self._shown = ["0"] * len(entries)
        if stage.residual:
            frame["residual"] = f"{step.residual:.3g}"
        if entries and stage.picture == "matrix":
            frame["active"] = _differences(i * width + j for i, j in step.active)
            frame["bulge"] = [i * width + j for i, j in step.bulge]
        changed = [place for place, text in enumerate(entries) if text != self._shown[place]]
        frame["changed"] = _differences(changed)
        frame["values"] = " ".join(entries[place] for place in changed)
        self._shown = entries
        self._frames.append(frame)

    def fields(self) -> dict[str, list[Any]]:
        """Each field of all the frames in one list, since similar values compress well together."""
        names = dict.fromkeys(chain.from_iterable(self._frames))
        return {name: [frame.get(name) for frame in self._frames] for name in names}


def _differences(places: Iterable[int]) -> list[int]:
    """The first number, and then the difference from each number to the next.

    >>> _differences([3, 4, 5, 25])
    [3, 1, 1, 20]
    """
    return [b - a for a, b in pairwise([0, *places])]
