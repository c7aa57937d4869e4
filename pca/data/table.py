"""`Table`: the measurements in a file, with what the rest of the file said about them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from linalg import InputError, Labels, Matrix

Texts = tuple[str, ...]


class Gap(NamedTuple):
    """The place of one missing value.

    Attributes:
        line: Its line in the file, counting from 1.
        column: The name of its column.
        i: Its row in the table's `values`, counting from 0.
        j: Its column in the table's `values`, counting from 0.
    """

    line: int
    column: str
    i: int
    j: int


class Layout(NamedTuple):
    """What is needed to find a table's columns in another file. Only `columns` must be given.

    Attributes:
        columns: The names of the measured columns.
        has_header: Whether the file gave those names.
        label_column: The name of the column of labels, or "".
        width: The number of columns in the file, including those that were set aside.
        positions: The positions of the measured columns in the file, counting from 0.
        decimal: The decimal mark, or None if no number showed it.
    """

    columns: Texts
    has_header: bool = True
    label_column: str = ""
    width: int = 0
    positions: Sequence[int] = ()
    decimal: str | None = None


class Origin(NamedTuple):
    """What is needed to write a table's file again, with its missing values filled.

    Attributes:
        text: The whole text of the file.
        separator: The character between its cells.
        width: The number of cells in a line.
        spans: For a row that runs over several lines, its first line and how many lines follow.
        places: The line and the column of each missing value, counting from 1.
        examples: For a column of `values`, a cell that shows its unit.
        in_brackets: Whether negative numbers are written in brackets, as in accounts.
    """

    text: str
    separator: str
    width: int
    spans: dict[int, int]
    places: Sequence[tuple[int, int]] = ()
    examples: Mapping[int, str] = {}
    in_brackets: bool = False


class Table:
    """What `read_table` returns. It is a sequence of rows of numbers, so every model accepts it.

    Get one from `read_table` or `example`. They pass the attributes below to the constructor.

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
        row_names: The name of each row, or None.
        row_name_column: The name of the column that gave the row names, or "".
        row_numbers: The number of each row among the file's rows of data, counting from 1. A row
            that was left out keeps its number: a row of empty cells, a total, a skipped row, or
            a row that `without_gaps` removed.
        n_input_rows: How many rows of data the file has, counting those that were left out.
        labels: The class of each row, or None.
        label_column: The name of the column that gave the labels, or "".
        gaps: The missing values. Each has the `line` and `column` of the file, and is
            `values[i][j]`.
        filled: The missing values that `filled_with` has filled, described in the same way.
        set_aside: The name of every other column, with the reason why it is not a measurement.
        notes: Everything else that the reader decided, which a person should check.
        hints: The notes that are about the analysis and not about the reading, as a dictionary.
            The key of each is the option that it suggests.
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
        """The number of rows, and the number of measured columns.

        >>> from pca import example
        >>> example("iris").shape
        (150, 4)
        """
        return len(self.values), len(self.columns)

    @property
    def needs_row_numbers(self) -> bool:
        """Whether results need `row_numbers` to be matched with the rows of the file.

        That is so if some row was left out, and the rows have no names.

        >>> from pca import example
        >>> example("iris").needs_row_numbers
        False
        """
        return not self.row_names and len(self) < self.n_input_rows

    @property
    def label_codes(self) -> Labels | None:
        """The labels as 0, 1, 2, …, in the order in which they first appear, or None.

        >>> from pca import example
        >>> iris = example("iris")
        >>> iris.labels[50], iris.label_codes[50]
        ('versicolor', 1)
        """
        if self.labels is None:
            return None
        codes = {label: code for code, label in enumerate(dict.fromkeys(self.labels))}
        return Labels(codes[label] for label in self.labels)

    def without_gaps(self) -> "Table":
        """A new table of the rows that have no missing value, with their names and labels.

        Raises:
            InputError: Every row has a missing value.

        >>> from pca import read_table
        >>> table = read_table("demos/data/airquality.csv")
        >>> len(table), len(table.without_gaps())
        (153, 111)
        """
        kept = sorted(set(range(len(self))) - {gap.i for gap in self.gaps})
        if not kept:
            raise InputError(
                "every row has a missing value, so no row is left: fill the missing values, or "
                "drop the columns that have most of them"
            )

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
        """A new table with the same names and labels, in which the missing values are filled.

        Args:
            values: A `Matrix` of this table's shape, with a number for every missing value.

        >>> from linalg import Matrix
        >>> from pca import read_table
        >>> table = read_table("demos/data/airquality.csv")
        >>> zeros = Matrix([[x if x == x else 0 for x in row] for row in table])
        >>> complete = table.filled_with(zeros)
        >>> len(complete.gaps), len(complete.filled)
        (0, 44)
        """
        return self._changed(values=values, gaps=(), filled=self.gaps)

    def _changed(self, **changes: Any) -> "Table":
        table = object.__new__(Table)
        vars(table).update(vars(self), **changes)
        return table

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle from version 0.2.0 lacks these attributes, so its rows are numbered afresh.
        n = len(state["values"])
        vars(self).update({"row_numbers": range(1, n + 1), "n_input_rows": n, "filled": ()} | state)

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Any]:
        yield from self.values

    def __getitem__(self, index: Any) -> Any:
        return self.values[index]

    def __repr__(self) -> str:
        return f"<Table of {len(self)} × {len(self.columns)}: {', '.join(self.columns):.200}>"
