"""`pca check`: judge another program's result."""

import json
import os
import re
from argparse import ArgumentParser, Namespace
from dataclasses import asdict, replace

from linalg import InputError

from ..core.cost import limited
from ..crosscheck.check import check
from ..crosscheck.conventions import FAMILIES
from ..crosscheck.printouts import Printout, read_printout
from ..crosscheck.tolerance import TOL
from .inputs import add_table_arguments, load_table, settle_gaps, text_of
from .progress import progress
from .wording import DECIMALS, worded

PARTS = ("components", "variances", "scores")


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)
    add = parser.add_argument
    add("--components", metavar="F", help="their components: a file, or the text itself")
    add("--variances", metavar="F", help="their variances, standard deviations, ratios or the like")
    add("--scores", metavar="F", help="their scores, or the first few rows of them")
    add("--covariance", action="store_true", help="DATA is a covariance or correlation matrix")
    add("--expect", metavar="NAME", help=f"accept only one convention: {', '.join(FAMILIES)}")
    add("--tol", type=float, default=TOL, help=f"the relative error to allow (default: {TOL:g})")
    add("--missing", choices=("drop",), help="leave out the rows with missing values")
    add("--json", action="store_true", help="print the report as JSON")


def run(args: Namespace) -> int:
    sources = {part: getattr(args, part) for part in PARTS if getattr(args, part) is not None}
    if [args.data, *sources.values()].count("-") > 1:
        raise InputError("only one table can come from standard input: put the others in files")
    table = settle_gaps(load_table(args, gaps=True), args.data, args, "use --missing drop")
    parts = {part: _load_part(source, part, args) for part, source in sources.items()}
    with progress("checking"), limited():
        report = check(table, **parts, covariance=args.covariance, expect=args.expect, tol=args.tol)
    report = replace(report, findings=tuple(worded(text, args) for text in report.findings))
    print(json.dumps(asdict(report)) if args.json else report)
    return 0 if report else 1


def _load_part(source: str, part: str, args: Namespace) -> Printout:
    """What names no file is the text itself, unless it looks like a file's name."""
    name_pattern = r".*\.[A-Za-z]\w*|\D*|[^\s\[(]*[A-Za-z]{2}[^\s\[(]*"
    like_a_name = re.fullmatch(name_pattern, source)
    pasted = not (like_a_name or os.path.exists(source))
    try:
        text = source if pasted else text_of(source, args.encoding)
        return read_printout(text, DECIMALS.get(args.decimal))
    except InputError as error:
        raise InputError(f"--{part}{'' if pasted else ' ' + source}: ", error.message) from None
