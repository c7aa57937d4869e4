"""What --supplementary does to DATA: it takes some columns out of the fit, and keeps them aside."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress

from linalg import InputError, Matrix
from linalg.core.messages import Option

from ...data.reading.columns import positions
from ...data.reading.sheet import Sheet
from ...data.table import Table
from ...render.english import listing


def split(table: Table, args: Namespace) -> tuple[Table, Table]:
    """The active columns and the supplementary ones, each with its own missing values."""
    places, asked = table.layout.positions, []
    titles = dict(zip(places, table.columns))
    header = [titles.get(place, "") for place in range(table.layout.width)]
    with suppress(InputError):  # Its message would offer columns that are not numbers.
        asked = positions(Sheet(header, header, ()), args.supplementary)
    if not asked or not set(asked) <= set(places):
        raise InputError(
            f"--supplementary cannot use {','.join(args.supplementary)!r}, because it takes only "
            "columns of numbers that are not dropped or set aside: choose among "
            f"{listing(table.columns, 20)}"
        )
    if not (kept := [j for j, place in enumerate(places) if place not in asked]):
        raise InputError("--supplementary names every column, so none is left for the fit")
    active, extra = _only(table, kept), _only(table, list(map(places.index, asked)))
    active.set_aside += tuple((name, "supplementary") for name in extra.columns)
    # The advice to drop some columns is not needed if they are all supplementary.
    active.hints = {option: hint for option, hint in table.hints.items() if not _met(hint, extra)}
    return active, extra


def rows_like(extra: Table, table: Table) -> Table:
    """The rows that the table still has, after --missing has dropped any."""
    kept = set(table.row_numbers)
    rows = (row for row, number in zip(extra, extra.row_numbers) if number in kept)
    return table._changed(values=Matrix.unchecked(rows), columns=extra.columns, layout=extra.layout)


def _only(table: Table, columns: Sequence[int]) -> Table:
    names = tuple(table.columns[j] for j in columns)
    places = [table.layout.positions[j] for j in columns]
    return table._changed(
        values=Matrix.unchecked([row[j] for j in columns] for row in table),
        columns=names,
        layout=table.layout._replace(columns=names, positions=places),
        gaps=tuple(gap._replace(j=columns.index(gap.j)) for gap in table.gaps if gap.j in columns),
    )


def _met(hint: str, extra: Table) -> bool:
    """Whether the hint names only columns that are supplementary."""
    options = [part for part in getattr(hint, "parts", ()) if isinstance(part, Option)]
    return any(set(str(option.value).split(",")) <= set(extra.columns) for option in options)
