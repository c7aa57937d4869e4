"""`pca explain`, and `--explain` for `eigen` and `svd`: worked solutions."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ..render.document import Document
from ..worked.explain import explain, explain_eigen, explain_svd
from ..worked.typed import typed_number
from .inputs import add_table_arguments, load_table
from .progress import progress
from .streams import print_document

WORKINGS: dict[str, Callable[..., Document]] = {
    "explain": explain,
    "eigen": explain_eigen,
    "svd": explain_svd,
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--covariance", action="store_true", help="DATA is a covariance matrix")
    add("--standardize", action="store_true", help="give every column a variance of 1 first")
    add("--ddof", type=int, default=0, metavar="N", help="variances divide by n − N (default: 0)")
    add(
        "-k",
        type=int,
        help="the number of components to keep (default: give all scores, and rebuild from one)",
    )
    add("--decimals", type=int, metavar="N", help="write every number to N decimal places")
    add_format(parser)
    add_table_arguments(parser)


def add_format(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=["text", "markdown", "latex"],
        help="the format of the output (default: text)",
    )


def run(args: Namespace) -> int:
    names = ("covariance", "standardize", "ddof", "k")
    return print_working(args, **{name: vars(args)[name] for name in names})


def print_working(args: Namespace, **options: object) -> int:
    """Read the command's table exactly, and print the worked solution."""
    table = load_table(args, number=typed_number)
    with progress("working it out"):
        solution = WORKINGS[args.command](table, decimals=args.decimals, **options)
    print_document(solution, args.format)
    return 0
