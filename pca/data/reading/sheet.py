"""`Sheet`: a rectangle of cells that knows where each of them came from."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

Columns = Sequence[Sequence[str]]

MANY_ROWS = 10  # with fewer, a neat pattern is only what a textbook's matrix looks like


class Sheet(NamedTuple):
    header: Sequence[str] | None
    columns: Columns
    lines: Sequence[int]  # of each row
    typed: bool = False

    def name(self, j: int) -> str:
        return self.header[j] if self.header and self.header[j] else f"column {j + 1}"

    def place(self, i: int, j: int) -> str:
        """Cell (i, j), as a person would look for it."""
        name = f" ({self.header[j]})" if self.header and self.header[j] else ""
        return f"{'row' if self.typed else 'line'} {self.lines[i]}, column {j + 1}{name}"

    def without(self, rows: Sequence[int]) -> "Sheet":
        if not rows:
            return self
        kept = sorted(set(range(len(self.lines))) - set(rows))
        columns = [list(map(column.__getitem__, kept)) for column in self.columns]
        return self._replace(columns=columns, lines=[self.lines[i] for i in kept])


def tidy(text: str) -> str:
    """A name without stray spaces or line breaks, and with each accent stored in one way."""
    return normalize("NFC", " ".join(text.split()))


def shown(cell: str) -> str:
    """A cell as a message quotes it."""
    text = cell.strip()
    return repr(text if len(text) <= 40 else text[:37] + "...")


def counts_from(start: int, numbers: Sequence[float]) -> bool:
    return all(x == i for i, x in enumerate(numbers, start))


def counts_rows(column: Sequence[float]) -> bool:
    return len(column) >= MANY_ROWS and (counts_from(0, column) or counts_from(1, column))
