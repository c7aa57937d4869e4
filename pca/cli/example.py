"""`pca example`: a data set that comes with the package, as CSV."""

from argparse import ArgumentParser, Namespace

from ..data.examples import EXAMPLES, example_path
from .outputs import check_outputs
from .streams import deliver


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "name",
        choices=EXAMPLES,
        help="150 flowers (R. A. Fisher), 178 wines (M. Forina and others), or 1,797 handwritten "
        "digits (E. Alpaydin and C. Kaynak)",
    )
    add("-o", "--output", default="-", metavar="OUT", help="write the table to this file")


def run(args: Namespace) -> int:
    path = example_path(args.name)
    check_outputs(args.output, None, str(path))
    deliver(path.read_text(encoding="utf-8"), args.output)
    return 0
