"""`pca exercise`: a sheet of problems for pencil and paper."""

from argparse import ArgumentParser, Namespace

from ..worked.exercises import SHAPES, exercises, sheet
from .explain import add_format
from .progress import progress
from .streams import print_document


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    kinds = f"one of {', '.join(SHAPES)}; or several that take turns, such as pca,svd,power"
    add("kinds", metavar="KIND", help=kinds)
    add("--rows", type=int, metavar="N", help="the number of rows (default: 3, but 5 for pca)")
    add(
        "--columns",
        type=int,
        metavar="N",
        help="the number of columns, or the size of a square matrix (default: 3, but 2 for svd)",
    )
    add("--ddof", type=int, default=0, metavar="N", help="1 makes variances divide by n − 1")
    add("--seed", type=int, default=0, metavar="N", help="another seed gives another sheet")
    add("--count", type=int, metavar="N", help="problems on the sheet (default: one of each kind)")
    add("--key", action="store_true", help="add the short answers, after the questions")
    add("--solutions", action="store_true", help="add the worked solutions, at the end")
    add_format(parser)


def run(args: Namespace) -> int:
    kinds = [kind.strip() for kind in args.kinds.split(",")]
    count = len(kinds) if args.count is None else args.count
    with progress("setting the exercises"):
        tasks = exercises(kinds, count, args.rows, args.columns, args.ddof, args.seed)
        document = sheet(tasks, key=args.key, solutions=args.solutions)
    print_document(document, args.format)
    return 0
