"""Cells that know where they came from: `Records` by row, and then a `Sheet` by column."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from unicodedata import normalize

from linalg import InputError
from linalg.core.messages import Message, Option

from ...render.english import listing
from .cells import GLUE, filled_count, usual_width
from .numerals import is_number, is_word, mostly_numbers


class Records:
    """The lines of a file that may belong to its table. `records[i]` gives the cells of one.

    Attributes:
        texts: Every line of the file, with GLUE between its cells.
        lines: The line number of each record, counting from 1.
        across: As in `Sheet`.
        width: The number of cells that most rows of numbers have.
        numeric: The columns that hold numbers.
        first: The first column that is not empty.
    """

    def __init__(self, texts: list[str], lines: list[int], across: Sequence[int] = ()) -> None:
        self.texts, self.lines, self.across = texts, lines, across
        voters = [cells for cells in self.sample() if any(map(is_number, cells))]
        self.width = usual_width(voters)
        columns = list(zip(*[cells for cells in voters if len(cells) == self.width]))
        self.numeric = [j for j, column in enumerate(columns) if mostly_numbers(column)]
        if not self.numeric:
            raise InputError("there are no rows of numbers" if lines else "the file is empty")
        # The table may start to the right of some empty columns, as it often does in a workbook.
        self.first = next(j for j, column in enumerate(columns) if filled_count(column))

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, i: int) -> list[str]:
        return self.texts[self.lines[i] - 1].split(GLUE)

    def sample(self, start: int = 0, size: int = 30) -> list[list[str]]:
        """The first ten records from `start`, and at most `size` others, evenly spread."""
        rest = range(start, len(self))
        return [self[i] for i in [*rest[:10], *rest[10 :: len(rest) // size + 1]]]

    def numeric_cells(self, i: int) -> list[str]:
        cells = self[i]
        # R's header has no cell above the row names, so its names are one place to the left.
        short = len(cells) == self.width - 1 and all(map(is_word, cells))
        return [cells[j - short].strip() for j in self.numeric if 0 <= j - short < len(cells)]

    def blank_below(self, i: int) -> bool:
        last_line = self.lines[i] + self.texts[self.lines[i] - 1].count("\n")
        return i + 1 < len(self) and self.lines[i + 1] > last_line + 1

    def place(self, i: int) -> str:
        return f"{'column' if self.across else 'line'} {self.lines[i]}"


class Sheet(NamedTuple):
    """The cells of the table, without the titles and footnotes around it.

    Attributes:
        header: The names that the file gives to its columns, or None.
        columns: The cells of each column, with GLUE between them.
        lines: The line of the file that each row came from, or its column after transposing.
        across: After transposing, the line that each column came from. Otherwise it is empty.
        separator: The character between the cells of the file.
        typed: Whether this is a matrix that was typed in place, as "2 1; -2 -1".
        quoted: The columns whose numbers are in needless quotes.
        left_out: The lines of the rows that were empty, skipped or totals.
    """

    header: Sequence[str] | None
    columns: list[str]
    lines: Sequence[int]
    across: Sequence[int] = ()
    separator: str = ","
    typed: bool = False
    quoted: Sequence[int] = ()
    left_out: Sequence[int] = ()

    def cells(self, j: int) -> list[str]:
        return self.columns[j].split(GLUE)

    def title(self, j: int | None) -> str:
        return self.header[j] if self.header and j is not None else ""

    def name(self, j: int) -> str:
        return (self.header[j] or f"column {j + 1}") if self.header else f"x{j + 1}"

    def row(self, i: int) -> str:
        return f"{'column' if self.across else 'line'} {self.lines[i]}"

    def position(self, i: int, j: int) -> tuple[int, int]:
        """The line and the column of the file that hold cell (i, j), counting from 1."""
        return (self.across[j], self.lines[i]) if self.across else (self.lines[i], j + 1)

    def place(self, i: int, j: int) -> str:
        (line, column), name = self.position(i, j), self.title(j) and f" ({self.title(j)})"
        return f"{'row' if self.typed else 'line'} {line}, column {column}{name}"

    def remedy(self, line: int) -> Message:
        return Message(
            "correct it",
            "" if self.across else Message(", or leave the line out with ", Option("skip", line)),
        )

    def without(self, rows: Sequence[int]) -> "Sheet":
        kept = sorted(set(range(len(self.lines))) - set(rows))
        columns = [GLUE.join(map(text.split(GLUE).__getitem__, kept)) for text in self.columns]
        return self._replace(
            columns=columns,
            lines=[self.lines[i] for i in kept],
            left_out=[*self.left_out, *[self.lines[i] for i in rows]],
        )

    def row_numbers(self) -> Sequence[int]:
        """The number of each row, counting from 1, and counting the rows that were left out."""
        if not (left_out := sorted(self.left_out)):
            return range(1, len(self.lines) + 1)
        return tuple(i + bisect(left_out, line) for i, line in enumerate(self.lines, 1))


def as_texts(choice: object) -> list[str]:
    """The items of an option that takes one item, several items, or None."""
    if isinstance(choice, Iterable) and not isinstance(choice, str):
        return list(map(str, choice))
    return [] if choice is None else [str(choice)]


def tidy(text: str) -> str:
    """A name without stray spaces or line breaks, and with each accent stored in one way."""
    return normalize("NFC", " ".join(text.split()))


def shown(cell: str) -> str:
    """A cell or a record as a message quotes it."""
    text = cell.strip().replace(GLUE, " ")
    return repr(text if len(text) <= 40 else text[:37] + "...")


def skipping(word: str, records: dict[int, str], reason: str) -> list[str]:
    """A list with the note on the lines or columns that are left out, or empty if none are."""
    places = [f"{word} {n} ({shown(record)})" for n, record in sorted(records.items())]
    return [f"skipped {listing(places, 4)}, {reason}"] if places else []
