"""Describing steps in terms of the user's matrix, although the solver works on a changed copy."""

from collections.abc import Iterable, Sequence
from math import atan2, degrees
from typing import NamedTuple

from ..kernels.vectors import Floats
from .steps import Picture, Region, Step


class UserView(NamedTuple):
    """How the solver's matrix differs from the user's.

    Attributes:
        scale: The user's matrix was divided by this number.
        transposed: Whether the solver works on the transpose.
        height: If the solver has dropped rows of zeros, they are shown again, up to this many rows.
    """

    scale: float = 1.0
    transposed: bool = False
    height: int = 0

    def step(
        self,
        stage: str,
        kind: str,
        sentence: str,
        picture: Picture,
        regions: Sequence[Region],
        residual: float,
    ) -> Step:
        def restored() -> Iterable[Floats]:
            rows = [[self.scale * entry for entry in row] for row in picture()]
            rows += [[0.0] * len(rows[0])] * (self.height - len(rows))
            return zip(*rows) if self.transposed else rows

        if self.transposed:
            regions = [(columns, rows) for rows, columns in regions]
        return Step(stage, kind, sentence, restored, regions, self.scale * residual)

    def number(self, value: float) -> str:
        return f"{self.scale * value + 0.0:.6g}"

    def place(self, i: int, j: int) -> tuple[int, int]:
        return (j, i) if self.transposed else (i, j)

    def entry(self, i: int, j: int) -> str:
        return str(self.place(i + 1, j + 1))

    @property
    def row(self) -> str:
        """The user's word for one of the solver's rows."""
        return "column" if self.transposed else "row"

    @property
    def column(self) -> str:
        return "row" if self.transposed else "column"


def angle(c: float, s: float) -> str:
    return f"{degrees(atan2(s, c)) + 0.0:.4g}°"
