"""`Table`: the measurements in a file, with what the rest of the file said about them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from linalg import InputError, Labels, Matrix

Texts = tuple[str, ...]


class Gap(NamedTuple):
    """A missing value: where it is in the file, and that it is `values[i][j]`."""

    line: int
    column: str
    i: int
    j: int


class Layout(NamedTuple):
    """What it takes to find a table's columns among new rows. Their names alone are enough."""

    columns: Texts
    has_header: bool = True
    label_column: str = ""
    width: int = 0  # counting the columns that were set aside
    positions: Sequence[int] = ()  # of the others, counting from 0
    decimal: str | None = None  # None if nothing showed which mark the file uses


class Origin(NamedTuple):
    """What it takes to write a table's file again, with its gaps filled."""

    text: str
    separator: str
    width: int  # how many cells a line has
    spans: dict[int, int]  # the lines on which a record starts that has more, and how many more
    places: Sequence[tuple[int, int]] = ()  # the line and the column of each gap, counting from 1
    examples: Mapping[int, str] = {}  # for a column of values, a cell that shows its unit
    in_brackets: bool = False  # as negative numbers are in accounts


class Table:
    """What `read_table` returns. It is a sequence of rows of numbers, so every model accepts it.

    >>> from pca import read_table
    >>> table = read_table("demos/data/airquality.csv")
    >>> table.gaps[0]
    Gap(line=6, column='Ozone', i=4, j=0)
    >>> table.without_gaps().row_numbers[:6]
    (1, 2, 3, 4, 7, 8)

    Attributes:
        values: A `Matrix`, with NaN for a missing value. If exact numbers were asked for, it is a
            tuple of rows, with None for a missing value.
        columns: The names of the columns of `values`.
        has_header: Whether the file gave those names.
        row_names: The name of each row, or None. `row_name_column` is the name of that column.
        row_numbers: The number of each row among the file's rows of data, counting from 1. A row
            that was left out keeps its number: a row of empty cells, a total, a skipped row, or
            a row that `without_gaps` removed.
        n_input_rows: How many rows of data the file has, counting those that were left out.
        labels: The class of each row, or None. `label_column` is the name of that column.
        gaps: The missing values. Each has the `line` and `column` of the file, and is
            `values[i][j]`.
        filled: The missing values that `filled_with` has filled, described in the same way.
        set_aside: The name of every other column, with the reason why it is not a measurement.
        notes: Everything else that the reader decided, which a person should check.
        hints: The notes that are about the analysis and not about the reading, each under the
            option that it suggests.
        layout: What is needed to find the same columns in another file.
        origin: What is needed to write the file again, with its missing values filled.
    """

    def __init__(
        self,
        values: Any,
        layout: Layout,
        origin: Origin,
        *,
        row_names: Texts | None,
        row_name_column: str,
        row_numbers: Sequence[int],
        n_input_rows: int,
        labels: Texts | None,
        set_aside: tuple[tuple[str, str], ...],
        notes: Texts,
        hints: dict[str, str],
        gaps: tuple[Gap, ...],
    ) -> None:
        self.values, self.layout, self.origin = values, layout, origin
        self.columns, self.has_header = layout.columns, layout.has_header
        self.row_names, self.row_name_column = row_names, row_name_column
        self.row_numbers, self.n_input_rows = row_numbers, n_input_rows
        self.labels = None if labels is None else Labels(labels)
        self.label_column = layout.label_column
        self.set_aside, self.notes, self.hints, self.gaps = set_aside, notes, hints, gaps
        self.filled: tuple[Gap, ...] = ()

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.values), len(self.columns)

    @property
    def needs_row_numbers(self) -> bool:
        """Whether results need `row_numbers` to be matched with the rows of the file.

        That is so if some row was left out, and the rows have no names.
        """
        return not self.row_names and len(self) < self.n_input_rows

    @property
    def label_codes(self) -> Labels | None:
        """The labels as 0, 1, 2, …, in the order in which they first appear."""
        if self.labels is None:
            return None
        codes = {label: code for code, label in enumerate(dict.fromkeys(self.labels))}
        return Labels(codes[label] for label in self.labels)

    def without_gaps(self) -> "Table":
        """The rows that are complete."""
        kept = sorted(set(range(len(self))) - {gap.i for gap in self.gaps})
        if not kept:
            raise InputError("every row has a gap, so none is left: fill them, or drop columns")

        def pick(items: Any) -> Any:
            return items and tuple(items[i] for i in kept)

        return self._changed(
            values=self.values[kept] if isinstance(self.values, Matrix) else pick(self.values),
            row_names=pick(self.row_names),
            row_numbers=pick(self.row_numbers),
            labels=self.labels and self.labels[kept],
            gaps=(),
        )

    def filled_with(self, values: Matrix) -> "Table":
        """The same names and labels, for values whose gaps have been filled."""
        return self._changed(values=values, gaps=(), filled=self.gaps)

    def _changed(self, **changes: Any) -> "Table":
        table = object.__new__(Table)
        vars(table).update(vars(self), **changes)
        return table

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Any]:
        yield from self.values

    def __getitem__(self, index: Any) -> Any:
        return self.values[index]

    def __repr__(self) -> str:
        return f"<Table of {len(self)} × {len(self.columns)}: {', '.join(self.columns):.200}>"
