"""`Table`: the measurements in a file, with what the rest of the file said about them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from linalg import InputError, Matrix

Texts = tuple[str, ...]


class Gap(NamedTuple):
    """A missing value: where it is in the file, and that it is `values[i][j]`."""

    line: int
    column: str
    i: int
    j: int


class Origin(NamedTuple):
    """Where a table's values were. The text is kept whole: as cells it is four times the size."""

    text: str
    separator: str
    decimal: str
    width: int
    lines: Sequence[int]  # of each row of values
    positions: Sequence[int]  # of each column of values, counting from 0
    total_lines: Sequence[int]


class Table:
    """What `read_table` returns. It is a sequence of rows of numbers, so every model accepts it.

    `values` is a `Matrix` with NaN in the gaps, or for exact numbers a tuple of rows with None.
    `set_aside` has the name of every other column, and the reason. `notes` has everything else that
    the reader decided, which a person should check.
    """

    def __init__(
        self,
        values: Any,
        columns: Texts,
        origin: Origin,
        *,
        has_header: bool,
        row_names: Texts | None,
        row_name_column: str,
        labels: Texts | None,
        label_column: str,
        set_aside: tuple[tuple[str, str], ...],
        notes: Texts,
        gaps: tuple[Gap, ...],
    ) -> None:
        self.values, self.columns, self.origin = values, columns, origin
        self.has_header = has_header
        self.row_names, self.row_name_column = row_names, row_name_column
        self.labels, self.label_column = labels, label_column
        self.set_aside, self.notes, self.gaps = set_aside, notes, gaps

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.values), len(self.columns)

    @property
    def label_codes(self) -> tuple[int, ...] | None:
        """The labels as 0, 1, 2, …, in the order in which they first appear."""
        if self.labels is None:
            return None
        codes = {label: code for code, label in enumerate(dict.fromkeys(self.labels))}
        return tuple(codes[label] for label in self.labels)

    def without_gaps(self) -> "Table":
        """The rows that are complete."""
        kept = sorted(set(range(len(self))) - {gap.i for gap in self.gaps})
        if not kept:
            raise InputError("every row has a gap, so none is left: fill them, or drop columns")

        def pick(items: Any) -> Any:
            return items and tuple(items[i] for i in kept)

        return self._changed(
            values=self.values[kept] if isinstance(self.values, Matrix) else pick(self.values),
            origin=self.origin._replace(lines=pick(self.origin.lines)),
            row_names=pick(self.row_names),
            labels=pick(self.labels),
            gaps=(),
        )

    def filled_with(self, values: Matrix) -> "Table":
        """The same names and labels, for values whose gaps have been filled."""
        return self._changed(values=values, gaps=())

    def _changed(self, **changes: Any) -> "Table":
        return Table(**vars(self) | changes)

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Any]:
        yield from self.values

    def __getitem__(self, index: Any) -> Any:
        return self.values[index]

    def __repr__(self) -> str:
        return f"<Table of {len(self)} × {len(self.columns)}: {', '.join(self.columns):.200}>"
