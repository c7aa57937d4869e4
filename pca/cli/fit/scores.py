"""What -o writes."""

from linalg import InputError

from ...data.table import Table
from ..outputs import is_workbook
from ..progress import progress
from ..streams import deliver_table
from .results import Results


def write_scores(results: Results, path: str) -> None:
    """The scores as CSV, which - prints, or everything as a workbook."""
    from ...data.writing import table_text, write_file

    with progress("writing the scores"):
        if is_workbook(path):
            from .sheets import workbook_of

            return write_file(path, workbook_of(results))
        text = table_text(results.titles, results.scores(), results.table)
    deliver_table(text, path)


def check_fits_sheet(table: Table, path: str | None) -> None:
    """Refuse a workbook that Excel could not open, before any time is spent on the fit."""
    if is_workbook(path):
        from ...data.workbooks import MOST_ROWS

        if len(table) > MOST_ROWS:
            raise InputError(f"a sheet holds {MOST_ROWS:,} rows, not {len(table):,}: write .csv")
