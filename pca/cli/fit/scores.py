"""What -o writes."""

from linalg import InputError

from ...data.table import Table
from ..outputs import is_workbook
from ..progress import progress
from ..streams import deliver_table
from .results import Results


def scores_text(results: Results) -> str:
    """The scores as CSV."""
    from ...data.writing import table_text

    with progress("writing the scores"):
        return table_text(results.titles, results.scores(), results.table)


def write_scores(results: Results, path: str) -> None:
    """Write a file of the scores as CSV, or of everything as a workbook."""
    if not is_workbook(path):
        return deliver_table(scores_text(results), path)
    from ...data.writing import write_file
    from .sheets import workbook_of

    with progress("writing the workbook"):
        write_file(path, workbook_of(results))


def check_fits_sheet(table: Table, path: str | None) -> None:
    """Refuse a workbook that Excel could not open, before any time is spent on the fit."""
    if is_workbook(path):
        from ...data.workbooks import MOST_ROWS

        if len(table) > MOST_ROWS:
            raise InputError(f"a sheet holds {MOST_ROWS:,} rows, not {len(table):,}: write .csv")
