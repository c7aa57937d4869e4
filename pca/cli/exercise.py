"""`pca exercise`: a sheet of problems with pleasant answers."""

from argparse import ArgumentParser, Namespace

from linalg.core.checks import whole_number

from ..worked.exercises import SHAPES, exercise, sheet
from .explain import add_format
from .progress import progress
from .streams import print_document

MOST_EXERCISES = 100  # no two on a sheet are then alike, whatever their size


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("kind", choices=SHAPES, metavar="KIND", help=", ".join(SHAPES))
    add("--rows", type=int, metavar="N", help="(default: 5 for pca, 3 for svd)")
    add("--columns", type=int, metavar="N", help="or a square's size (default: 3, but 2 for svd)")
    add("--ddof", type=int, default=0, metavar="N", help="1 makes variances divide by n − 1")
    add("--seed", type=int, default=0, metavar="N", help="another seed gives other problems")
    add("--count", type=int, default=1, metavar="N", help="problems on the sheet (default: 1)")
    add("--solutions", action="store_true", help="add the worked solutions, after the questions")
    add_format(parser)


def run(args: Namespace) -> int:
    count = whole_number("--count", args.count, 1, MOST_EXERCISES)
    first = whole_number("--seed", args.seed, 0) * count
    options = {"rows": args.rows, "columns": args.columns, "ddof": args.ddof}
    with progress("setting the exercises"):
        tasks = [exercise(args.kind, random_state=first + i, **options) for i in range(count)]
        document = sheet(tasks, solutions=args.solutions)
    print_document(document, args.format)
    return 0
