"""What every command does first: read its table."""

import os
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from linalg import InputError

from ..data.reading import looks_typed, parse_table, read_content
from ..data.reading.grid import Grid
from ..data.reading.numbers import Number
from ..data.table import Layout, Table
from ..render.english import counted, listing
from .progress import progress
from .streams import tell
from .wording import DECIMALS, HEADERS, names_option, worded


def add_table_arguments(
    parser: ArgumentParser, metavar: str = "DATA", *, choosing: bool = True
) -> None:
    """Add the options that describe a table. Only with `choosing` can the user pick columns."""
    parser.add_argument(
        "data", metavar=metavar, help='a text or .xlsx file, - for standard input, or "2 1; -2 -1"'
    )
    add = parser.add_argument_group("reading the table").add_argument
    if choosing:
        add(
            "--columns",
            action="append",
            metavar="A,B",
            help="use only these columns, by name or by position, as in 2-5",
        )
        add("--drop", action="append", metavar="A,B", help="leave these columns out")
        add("--label", metavar="NAME", help="the column that gives each row's class")
    add(
        "--encoding",
        default="utf-8",
        metavar="NAME",
        help="the file's text encoding, such as cp949 (default: utf-8)",
    )
    add("--sheet", metavar="NAME", help="the sheet to read, if a workbook has several")
    add(
        "--skip",
        action="append",
        metavar="LINES",
        help="leave out these lines of the file, as in 1-3,52",
    )
    add("--transpose", action="store_true", help="each column of the file is a sample")
    add("--header", choices=HEADERS, help="whether the first row holds the names of the columns")
    add("--decimal", choices=DECIMALS, help="the decimal mark, for numbers such as 1,234")
    add("--keep-totals", action="store_true", help="treat rows that look like totals as data")


def load_table(args: Namespace, *, number: Number = float, gaps: bool = False) -> Table:
    """The command's main table. Unless `gaps` is true, it has no missing values."""
    choices: dict[str, Any] = {
        name: vars(args)[name]
        for name in ("columns", "drop", "label", "covariance")
        if name in args
    }
    choices["also"] = vars(args).get("supplementary")
    table = load_source(args.data, args, number, **choices, **_about_data(args))
    if args.command != "fit":  # The report of `pca fit` has these notes already.
        tell_choices(table, args)
    advice = "fill them with pca impute, or use pca fit with --missing drop or --missing impute"
    return table if gaps else settle_gaps(table, args.data, args, advice)


def _about_data(args: Namespace) -> dict[str, Any]:
    """The options that describe the command's main file, and no other."""
    skip = args.skip and ",".join(args.skip)
    return {"sheet": args.sheet, "skip": skip, "header": HEADERS.get(args.header)}


def load_new_rows(source: str, args: Namespace, like: Layout) -> Table:
    """Rows to be scored, with the columns that a model was fitted to. Values may be missing."""
    options: dict[str, Any] = {"header": False if args.header == "no" else None}
    if source == args.data:
        options = _about_data(args)
    new = load_source(source, args, like=like, **options)
    if len(new.columns) != len(like.columns):
        has = counted(len(new.columns), "column")
        raise InputError(
            f"{_name(source)} has {has} of numbers, but the fit has {len(like.columns)}"
        )
    return new


def load_source(
    source: str, args: Namespace, number: Number = float, sheet: str | None = None, **options: Any
) -> Table:
    """Any table, perhaps with missing values. Every note and error names its source."""
    options |= {"transpose": args.transpose, "keep_totals": args.keep_totals}
    if not source:
        raise InputError("the name of a file to read is empty")
    name, typed, decimal = _name(source), is_typed(source), DECIMALS.get(args.decimal)
    try:
        with progress(f"reading {name}"):
            content = source if typed else _content_of(source, args.encoding, sheet)
            table = parse_table(content, number=number, decimal=decimal, typed=typed, **options)
    except InputError as error:
        elsewhere = "skip" not in options and names_option(error.message, "skip", "sheet")
        advice = ". That option applies only to DATA, so change this file instead"
        raise InputError(f"{name}: ", error.message, advice if elsewhere else "") from None
    for note in table.notes:
        if note not in table.hints.values():
            tell(f"note: {name}: {worded(note, args)}")
    return table


def hints_about(table: Table, args: Namespace) -> list[str]:
    """What to check before trusting an analysis of the rows. A bare matrix has no samples."""
    if args.command in ("eigen", "svd"):
        return []
    return [worded(hint, args) for option, hint in table.hints.items() if option in vars(args)]


def tell_choices(table: Table, args: Namespace) -> None:
    """The columns that were left out, and those that perhaps should have been."""
    if table.set_aside:
        names = [f"{name} ({reason})" for name, reason in table.set_aside]
        tell(f"note: set aside {listing(names, len(names))}")
    for hint in hints_about(table, args):
        tell(f"note: {hint}")


def settle_gaps(
    table: Table,
    source: str,
    args: Namespace,
    advice: str = "use --missing drop or --missing impute",
) -> Table:
    """Do what --missing says: drop the incomplete rows, keep them to be filled, or refuse."""
    missing = vars(args).get("missing")
    if not table.gaps or missing == "impute":
        return table
    gaps = describe_gaps(source, table)
    if vars(args).get("covariance"):
        raise InputError(f"{gaps}: with --covariance, every entry must be given")
    if missing != "drop":
        may_be_half = "covariance" in table.hints and args.command == "fit"
        other = ", or --covariance if the table is half of a covariance matrix"
        raise InputError(f"{gaps}: {advice}", other if may_be_half else "")
    complete = table.without_gaps()
    tell(f"note: {gaps}: dropped those rows, which leaves {len(complete):,}")
    return complete


def describe_gaps(source: str, table: Table) -> str:
    rows = counted(len({gap.i for gap in table.gaps}), "row")
    places = listing([f"line {gap.line} ({gap.column})" for gap in table.gaps], 3)
    values = counted(len(table.gaps), "missing value")
    return f"{_name(source)} has {values} in {rows}, at {places}"


def is_typed(source: str) -> bool:
    return source != "-" and not os.path.exists(source) and looks_typed(source)


def _name(source: str) -> str:
    return "standard input" if source == "-" else "the matrix" if is_typed(source) else source


def text_of(source: str, encoding: str, sheet: str | None = None) -> str:
    """The text of a file, or of standard input. A workbook's sheet comes as CSV."""
    content = _content_of(source, encoding, sheet)
    return content if isinstance(content, str) else content.as_csv()


def _content_of(source: str, encoding: str, sheet: str | None) -> str | Grid:
    if source == "-":
        return read_content(sys.stdin.buffer, encoding, sheet)
    if not os.path.exists(source):
        raise InputError('there is no such file. A matrix is typed in quotes, as "2 1; -2 -1"')
    with open(source, "rb") as file:
        return read_content(file, encoding, sheet)
