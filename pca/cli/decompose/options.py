"""The arguments of `pca eigen` and `pca svd`, and which of them go together."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from linalg import InputError

from ...data.reading import parse_table
from ..inputs import add_table_arguments, check_output

EIGEN_METHODS = ("auto", "qr", "jacobi", "power")
SVD_METHODS = ("auto", "golub-kahan", "jacobi", "lanczos", "randomized")
METHOD_FOR = {"pivot": "jacobi", "start": "power", "dominant": "power"}


def add_arguments(parser: ArgumentParser) -> None:
    is_eigen = parser.prog.endswith("eigen")
    add_table_arguments(parser, "MATRIX")
    add = parser.add_argument_group("solving").add_argument
    methods = EIGEN_METHODS if is_eigen else SVD_METHODS
    add("--method", choices=methods, default="auto", metavar="NAME", help=", ".join(methods))
    add("-k", type=_count, help="find only the K largest values")
    add("--tol", type=float, metavar="T", help="stop at this tolerance, such as 1e-6")
    add("--max-iter", type=_count, metavar="N", help="give up after N iterations or sweeps")
    if is_eigen:
        add("--pivot", choices=("cyclic", "largest"), help="for jacobi: which entry to zero next")
        add("--start", type=_vector, metavar="V", help='for power: the first vector, such as "1 0"')
        add("--dominant", action="store_true", help="for power: only the value largest in size")
    add = parser.add_argument_group("showing").add_argument
    add(
        "--steps",
        nargs="?",
        type=_step_count,
        default=False,  # a bare --steps gives None, for no limit
        metavar="N",
        help="print each step, or the first N",
    )
    add("--html", metavar="OUT", help="write a page that steps through the run")
    add("--certify", action="store_true", help="prove an interval for each value")
    add("--json", action="store_true", help="print the result as JSON, with every digit")


def check_options(args: Namespace) -> None:
    for option, method in METHOD_FOR.items():
        if getattr(args, option, None) and args.method != method:
            raise InputError(f"--{option} belongs to one method: add --method {method}")
    check_output(args.html, args.data)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def _step_count(text: str) -> int:
    try:
        return _count(text)
    except ArgumentTypeError as error:
        raise ArgumentTypeError(f"{error}. If it is the matrix, put it before --steps") from None


def _vector(text: str) -> list[float]:
    """One row or one column, typed as a matrix is.

    >>> _vector("1 -1/2"), _vector("1; 0")
    ([1.0, -0.5], [1.0, 0.0])
    """
    try:
        table = parse_table(text, typed=True)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None
    if min(table.shape) > 1 or table.gaps:
        raise ArgumentTypeError(f'{text!r} is not a vector of numbers, such as "1 0"')
    return [entry for row in table for entry in row]
