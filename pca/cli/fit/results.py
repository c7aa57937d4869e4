"""What `pca fit` and `pca apply` find out about a table's rows, and how that is written."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import Any

from linalg import InputError, Vector

from ...data.table import Gap, Table
from ...estimator.scaling import BATCH
from ..outputs import is_workbook
from ..progress import progress
from ..streams import deliver_table


class Results:
    """`table` has the rows to score, if any. `gaps` are those that it had when it was read."""

    def __init__(self, model: Any, table: Any, gaps: Sequence[Gap], args: Namespace) -> None:
        self.model, self.table = model, table
        self.dropped = {gap.i for gap in gaps} if args.missing == "drop" else set()
        self.level = 0.99 if args.level is None else args.level
        self.titles = list(model.get_feature_names_out())
        self.rotated: Any = None
        self.outliers: Any = None
        if args.rotate:
            from ...core.varimax import varimax

            self.rotated = varimax(model)
            self.titles = [title.replace("PC", "RC") for title in self.titles]
        if args.outliers:
            with progress("looking for outliers"):
                self.outliers = model._outliers(table.values, self.level)

    def scores(self) -> Iterator[Vector]:
        return self.each_row((self.rotated or self.model).transform)

    def each_row(self, function: Any) -> Iterator[Vector]:
        """A batch at a time, since all of them would take as much memory again as the data."""
        for start in range(0, len(self.table), BATCH):
            yield from function(self.table.values[start : start + BATCH])

    def row_names(self) -> Sequence[str]:
        """Rows with no names are counted from 1, as they were before any was dropped."""
        in_all = len(self.table) + len(self.dropped)
        return self.table.row_names or [
            f"row {i + 1}" for i in range(in_all) if i not in self.dropped
        ]

    def write(self, path: str) -> None:
        """The scores as CSV, which - prints, or everything as a workbook."""
        from ...data.writing import table_text, write_file

        with progress("writing the scores"):
            if is_workbook(path):
                from .sheets import workbook_of

                return write_file(path, workbook_of(self))
            text = table_text(self.titles, self.scores(), self.table)
        deliver_table(text, path)


def check_fits_sheet(table: Table, path: str | None) -> None:
    if is_workbook(path):
        from ...data.workbooks import MOST_ROWS

        if len(table) > MOST_ROWS:
            raise InputError(f"a sheet holds {MOST_ROWS:,} rows, not {len(table):,}: write .csv")
