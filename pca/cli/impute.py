"""`pca impute`: the same table, with its missing values filled in."""

from argparse import ArgumentParser, Namespace

from linalg import InputError, Matrix

from ..data.table import Table
from ..data.writing import filled_text
from ..related.probabilistic.cost import table_cost
from ..related.probabilistic.impute import Filling, filling
from ..render.english import counted, listing
from .inputs import add_table_arguments, load_table
from .outputs import check_outputs
from .progress import progress
from .streams import deliver_table, tell

MOST_WORK = 2e10  # This many multiply-adds take about five minutes in pure Python.


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)
    add = parser.add_argument
    add("-k", type=int, help="the number of components (default: chosen from the data)")
    add(
        "-o",
        "--output",
        metavar="OUT",
        default="-",
        help="write the table to OUT instead of printing it",
    )


def run(args: Namespace) -> int:
    check_outputs(args.output, None, args.data)
    table = load_table(args, gaps=True)
    # The reader sets empty columns aside, but a filled table must have no missing values.
    empty = [repr(name) for name, reason in table.set_aside if reason == "empty"]
    if empty and not args.columns:
        raise InputError(
            f"there is no observed value to learn from in column {listing(empty)}: use --drop to "
            "leave it as it is"
        )
    rows, k = fill_within_limit(table, args.k)
    with progress("writing the table"):
        text = filled_text(table, rows)
    deliver_table(text, args.output)
    tell(f"note: {_outcome(table, k, chosen=args.k is None)}")
    if names := _newly_negative(table, rows):
        tell(
            f"note: some filled values of {listing(names)} are negative, though no observed one is"
        )
    return 0


def fill_within_limit(table: Table, k: int | None = None) -> Filling:
    """Fill the table and show the progress, unless that would take more than some minutes."""
    n, d = table.shape
    with progress("filling the missing values") as report:
        if table.gaps and (work := table_cost(table.values, k)) > MOST_WORK:
            raise InputError(
                f"filling {counted(len(table.gaps), 'missing value')} in {n:,} × {d:,} data would "
                f"take too long: about {work:.1e} operations, and the limit is {MOST_WORK:.0e}. "
                "Use fewer rows or columns, or run pca impute with a small -k. In Python, "
                "fill_gaps has no limit"
            )
        return filling(table, k, report)


def _outcome(table: Table, k: int, chosen: bool) -> str:
    if not table.gaps:
        return "there are no missing values to fill"
    filled = f"filled {counted(len(table.gaps), 'missing value')}"
    if k == 0:
        return f"{filled} with column means, since fewer than two columns vary"
    how = ", chosen from the data" if chosen else ""
    return f"{filled} by probabilistic PCA with k = {k}{how}"


def _newly_negative(table: Table, rows: Matrix) -> list[str]:
    """The columns that got a negative filled value, though none of their own values is negative.

    That can happen to a short column in a table that has negative values elsewhere. Only the user
    knows whether it makes sense.
    """
    suspects = sorted({gap.j for gap in table.gaps if rows[gap.i][gap.j] < 0})
    return [table.columns[j] for j in suspects if not any(row[j] < 0 for row in table)]
