"""The options, and which of them go together."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from linalg import InputError

from ...data.reading import parse_table
from ...render.english import listing
from ..inputs import add_table_arguments
from ..wording import flag
from .task import ONE_PAIR

EIGEN_METHODS = ("auto", "qr", "cholesky", "jacobi", *ONE_PAIR, "unshifted-qr")
SVD_METHODS = ("auto", "golub-kahan", "jacobi", "lanczos", "randomized")
METHODS_FOR = {
    "pivot": ["jacobi"],
    "dominant": ["power"],
    **{option: [*ONE_PAIR] for option in ("start", "shift", "scale")},
    "iterations": [*ONE_PAIR, "unshifted-qr"],
}
CLASHES = {
    "explain": ["method", "k", "tol", "max_iter", *METHODS_FOR, "steps", "html", "certify", "json"],
    "json": ["format", "decimals"],
    "iterations": ["tol", "max_iter"],
}
EVERY_STEP = 0


def add_arguments(parser: ArgumentParser) -> None:
    is_eigen = parser.prog.endswith("eigen")
    add_table_arguments(parser, "MATRIX")
    add = parser.add_argument_group("solving").add_argument
    methods = EIGEN_METHODS if is_eigen else SVD_METHODS
    add("--method", choices=methods, metavar="NAME", help=f"one of {', '.join(methods)}")
    add("-k", type=int, help="find only the K largest values")
    add("--tol", type=float, metavar="T", help="stop at this tolerance, such as 1e-6")
    add("--max-iter", type=int, metavar="N", help="give up after N iterations or sweeps")
    if is_eigen:
        add("--iterations", type=int, metavar="N", help="make exactly N iterations, then stop")
        add("--pivot", choices=("cyclic", "largest"), help="for jacobi: which entry to zero next")
        add = parser.add_argument_group("for power, inverse and rayleigh").add_argument
        add("--start", type=_vector, metavar="V", help='the first vector, such as "1 0"')
        add("--shift", type=_number, metavar="S", help="work with A − S·I")
        add("--scale", choices=("length", "inf", "largest"), help="what to divide each vector by")
        add("--dominant", action="store_true", help="for power: find only the dominant eigenvalue")
    add = parser.add_argument_group("showing").add_argument
    add("--explain", action="store_true", help="show a worked solution, as on paper")
    add(
        "--steps",
        nargs="?",
        type=_step_count,
        const=EVERY_STEP,
        metavar="N",
        help="print each step, or the first N",
    )
    add("--format", choices=("text", "markdown", "latex"), help="how to print (default: text)")
    add("--decimals", type=int, metavar="N", help="write numbers to N decimal places")
    add("--html", metavar="OUT", help="write a page that steps through the run")
    add("--certify", action="store_true", help="give a proved interval for each value")
    add("--json", action="store_true", help="print the result as JSON, with every digit")


def check_options(args: Namespace) -> None:
    given = [name for name, value in vars(args).items() if value is not None and value is not False]
    for option, others in CLASHES.items():
        if option in given and (clashing := [other for other in others if other in given]):
            raise InputError(f"{flag(option)} cannot go with {flag(clashing[0])}: leave one out")
    for option, methods in METHODS_FOR.items():
        if option in given and args.method not in methods:
            choices = listing(methods).replace(" and ", " or ")
            raise InputError(f"{flag(option)} belongs to certain methods: add --method {choices}")


def number_reader(text: str) -> Callable[[str], float]:
    """`float`, unless what was typed has a square root in it, as in 1/√2."""
    if "√" not in text and "sqrt" not in text:
        return float
    from ...worked.typed import typed_number

    return lambda entry: float(typed_number(entry))


def _step_count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(
            f"{text!r} is not a whole number of at least 1. If it is the matrix, put it before "
            "--steps"
        )
    return int(text)


def _number(text: str) -> float:
    try:
        [number] = _vector(text)
    except (ArgumentTypeError, ValueError):
        raise ArgumentTypeError(f"{text!r} is not a number, such as 1.5 or 3/2") from None
    return number


def _vector(text: str) -> list[float]:
    """One row or one column, typed as a matrix is.

    >>> _vector("1 -1/2"), _vector("1; 0")
    ([1.0, -0.5], [1.0, 0.0])
    """
    try:
        table = parse_table(text, number=number_reader(text), typed=True)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None
    if min(table.shape) > 1 or table.gaps:
        raise ArgumentTypeError(f'{text!r} is not a vector of numbers, such as "1 0"')
    return [entry for row in table for entry in row]
