"""`pca source`: one algorithm, as a file that needs only the standard library."""

from argparse import ArgumentParser, Namespace

from ..course.source import OUTLINES, standalone
from .outputs import check_output
from .streams import deliver


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name",
        choices=OUTLINES,
        help="power, jacobi and qr define eigen(A); svd defines svd(A); pca defines pca(X, k)",
    )
    parser.add_argument("-o", "--output", default="-", metavar="OUT", help="write it to this file")


def run(args: Namespace) -> int:
    check_output(None if args.output == "-" else args.output)
    deliver(standalone(args.name), args.output)
    return 0
