"""How models and statistics read their input: as rows of floats, and column names if any."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, repeat
from math import nan
from os import PathLike
from re import fullmatch
from typing import Any

from linalg import InputError, Lists, Matrix, Rows, ShapeError
from linalg.core.entries import checked_rows, is_sequence, listed

from ..data.table import Table
from ..render.english import counted, listing

Names = tuple[str, ...]


class Dataset:
    """Rows that have been checked. A missing value, where those are allowed, is NaN."""

    def __init__(self, given: Sequence[Sequence[Any]], names: Names | None) -> None:
        self._given, self.names = given, names
        self.shape = len(given), len(given[0])

    @cached_property
    def rows(self) -> Matrix:
        """The rows are built only on request, because so many new objects slow Python down."""
        if isinstance(self._given, Matrix):
            return self._given
        return Matrix.unchecked(map(map, repeat(float), self._given))

    def columns(self) -> Lists:
        return columns_of(self._given)

    def column_name(self, j: int) -> str:
        """Column j, as an error message should speak of it."""
        return f"column {self.names[j]!r}" if self.names else f"column {j}"


def as_dataset(X: Rows, *, gaps: bool = False) -> Dataset:
    """Any table of numbers, with a row for each sample. `gaps` allows None and NaN in it."""
    if gaps and isinstance(X, Table) and isinstance(X.values, Matrix):  # The reader checked it.
        return Dataset(X.values, column_names(X))
    return _checked(_rows_of(X), column_names(X), gaps)


def matching(X: Rows, names: Names | None, width: int, *, gaps: bool = False) -> Matrix:
    """New data, with its columns in the model's order. They are matched by name if possible."""
    rows, given = _rows_of(X), column_names(X)
    if places := _reordering(names, X):
        rows, given = [[row[j] for j in places] for row in rows], names
    matrix = _checked(rows, given, gaps).rows
    if matrix.shape[1] != width:
        has = counted(matrix.shape[1], "column")
        raise ShapeError(f"the data has {has}, but the model was fitted to {width}")
    return matrix


def columns_of(rows: Sequence[Sequence[Any]]) -> Lists:
    """As `zip(*rows)`, which is slow on a long table because it keeps an iterator for every row."""
    entries, d = list(map(float, chain.from_iterable(rows))), len(rows[0])
    return [entries[j::d] for j in range(d)]


def column_names(X: Any) -> Names | None:
    """The names in a DataFrame or a `Table`, as text, or None if they only number the columns."""
    labels = tuple(getattr(X, "columns", ()))
    counting = shown_names(None, len(labels)) if _is_headerless(X) else tuple(range(len(labels)))
    return None if labels == counting else tuple(map(str, labels))


def row_index(X: Any) -> Any:
    """The index of a DataFrame, or the row names of a `Table`. Other data has an empty one."""
    return X.index if hasattr(X, "iloc") else getattr(X, "row_names", None) or ()


def shown_names(names: Names | None, width: int) -> Names:
    """The names, or else x1, x2, …"""
    return tuple(map(str, names or (f"x{j + 1}" for j in range(width))))


def _rows_of(X: Any) -> Sequence[Any]:
    if isinstance(X, str | PathLike):
        raise ShapeError(
            f"the data must be rows of numbers, not {X!r:.40}: read a file with read_table"
        )
    return listed(X.values if isinstance(X, Table) else X, "the data")


def _is_headerless(X: Any) -> bool:
    return isinstance(X, Table) and not X.has_header


def _reordering(names: Names | None, X: Any) -> list[int] | None:
    """Where in X the model's columns are, or None if they go by position."""
    given = () if _is_headerless(X) else tuple(map(str, getattr(X, "columns", ())))
    if not given or given == names:
        return None
    if not names:
        if column_names(X) and set(X.columns) == set(range(len(given))):
            raise InputError(
                f"the columns are numbered out of order ({listing(given)}), and the model has no "
                "names to match them to: sort them, or pass the values alone"
            )
        return None
    # The columns of a file with no header get names such as x2, which other data need not have.
    made_up = names != shown_names(None, len(names)) and all(fullmatch(r"x\d+", n) for n in names)
    if made_up and set(names).isdisjoint(given):
        return None
    return _places(names, given) if column_names(X) or set(names) <= set(given) else None


def _places(names: Names, given: Names) -> list[int]:
    counts = Counter(given)
    if absent := [repr(name) for name in names if name not in counts]:
        raise InputError(
            f"the data has no column {listing(absent)}: the model needs those that it was fitted "
            f"to, and this data has {listing(list(map(repr, given)))}"
        )
    if len(set(names)) < len(names) or any(counts[name] > 1 for name in names):
        raise InputError("two columns have one name, so they cannot be matched by name: rename one")
    place = {name: j for j, name in enumerate(given)}
    return [place[name] for name in names]


def _checked(rows: Sequence[Any], names: Names | None, gaps: bool) -> Dataset:
    try:
        return Dataset(checked_rows(rows), names)
    except ShapeError:
        raise
    except InputError:
        cells = [listed(row, f"row {i} of the data") for i, row in enumerate(rows)]
        for i, row in enumerate(cells):
            if row and all(map(is_sequence, row)):
                raise ShapeError(
                    f"row {i} of the data is itself a table, but each sample must be one row of "
                    "numbers. If the samples are pictures, flatten each picture into one row"
                ) from None
            for name, entry in zip(names or (), row):
                if isinstance(entry, str):
                    raise InputError(
                        f"column {name!r} has the text {entry!r:.40} in row {i}: leave out that "
                        "column, or convert it to numbers"
                    ) from None
        missing = [
            (i, j) for i, row in enumerate(cells) for j, x in enumerate(row) if is_missing(x)
        ]
        if not missing:
            raise
    # Replace the missing values for now, so that any other bad entry raises its own error.
    patched = Matrix([0.0 if is_missing(x) else x for x in row] for row in cells).tolist()
    for i, j in missing:
        patched[i][j] = nan
    dataset = Dataset(Matrix.unchecked(patched), names)
    if not gaps:
        i, j = missing[0]
        raise InputError(
            f"the data has {counted(len(missing), 'missing value')} (None or NaN), the first in "
            f"row {i}, {dataset.column_name(j)}: drop those rows, or use fill_gaps or "
            "ProbabilisticPCA"
        )
    return dataset


def is_missing(entry: Any) -> bool:
    # Only NaN differs from itself. Comparing pandas' NA gives no truth value, so test its type.
    return entry is None or type(entry).__name__ == "NAType" or str(entry != entry) == "True"
