"""`Grid`: the cells of a workbook's sheet. Unlike a file's text, they are never split again."""

import csv
from collections.abc import Iterator, Sequence
from io import StringIO
from typing import NamedTuple

from linalg.core.messages import Message

from ...render.english import Keyword, listing
from .cells import GLUE
from .sheet import Sheet

# This stands for the decimal point of a number that the workbook stores as a number. Such a number
# has only one reading, whichever mark is used by numbers that were typed as text.
STORED_POINT = "\x1e"


class Grid(NamedTuple):
    """Row n of the sheet is line n of `text`. Rows and columns count from 1."""

    text: str  # GLUE is between the cells.
    merged_numbers: dict[tuple[int, int], str]  # The keys are the rows and columns covered.
    hidden_rows: set[int]
    hidden_columns: set[int]

    def with_mark(self, decimal: str | None) -> tuple[str, str | None]:
        """The text, and its decimal mark: the user's, or a point if any decimal is stored."""
        mark = decimal or ("." if STORED_POINT in self.text else None)
        return self.text.replace(STORED_POINT, mark or "."), mark

    def as_csv(self, decimal: str | None = None) -> str:
        lines, text = self.with_mark(decimal)[0].split("\n"), StringIO()
        rows = (line.split(GLUE) if line.strip() else [] for line in lines)
        csv.writer(text, lineterminator="\n").writerows(rows)
        return text.getvalue()

    def notes(self, sheet: Sheet, used: Sequence[int]) -> Iterator[str]:
        """The notes on any hidden rows that were read, and on hidden columns among those `used`."""
        places = [sheet.position(0, j) for j in used]
        places += [sheet.position(i, used[0]) for i in range(len(sheet.lines))]
        lines, columns = zip(*places)
        for word, hidden, option in (
            ("line", self.hidden_rows.intersection(lines), "skip"),
            ("column", self.hidden_columns.intersection(columns), "drop"),
        ):
            if hidden:
                found = listing([f"{word} {n}" for n in sorted(hidden)], 4)
                yield Message(
                    f"read {found}, which the workbook has hidden or filtered out: to leave out "
                    f"a {word}, use ",
                    Keyword(option),
                )
