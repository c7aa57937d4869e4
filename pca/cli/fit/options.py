"""The options of `pca fit`, and which of them go together."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from linalg import InputError

from ...core.n_components import RULES
from ...core.solvers import SOLVERS
from ..inputs import add_table_arguments
from ..outputs import check_outputs, is_workbook

PLOTS = ("overview", "scree", "scores", "biplot", "circle", "components", "error")
PLOTS_OF_ROWS = ("scores", "biplot", "error")
PLOTS_WITH_AXES = ("overview", "scores", "biplot", "circle")


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)
    add = parser.add_argument
    add(
        "-k",
        type=_how_many,
        help="how many components to keep: a count, a proportion of the variance such as 0.95, or "
        f"one of the rules {', '.join(RULES)} (default: all)",
    )
    add("--standardize", action="store_true", help="give every column a variance of 1 first")
    add(
        "--ddof",
        type=int,
        default=0,
        metavar="N",
        help="variances divide by the number of rows minus N (default: 0; R's prcomp uses 1)",
    )
    add(
        "--solver",
        choices=SOLVERS,
        default="auto",
        metavar="NAME",
        help=f"the method: {', '.join(SOLVERS)} (default: auto)",
    )
    add("--seed", type=int, default=0, metavar="N", help="the seed of random numbers (default: 0)")
    add("--whiten", action="store_true", help="give every column of scores a variance of 1")
    add("--covariance", action="store_true", help="DATA is a covariance or correlation matrix")
    add("--samples", type=int, metavar="N", help="the number of rows that the matrix came from")
    add(
        "--tests",
        action="store_true",
        help="add Bartlett's test, the KMO measure, and confidence intervals for the variances",
    )
    add(
        "--supplementary",
        action="append",
        metavar="A,B",
        help="leave these columns out of the fit, and give their correlations with the components",
    )
    add("--project", metavar="NEW", help="give the scores of the rows in the file NEW")
    add_result_arguments(parser)
    add("--save", metavar="MODEL", help="save the model as JSON, for pca apply")
    add("--html", metavar="OUT", help="write a web page that shows the fit step by step")
    add("--plot", metavar="OUT", help="draw a picture as .png, .svg or .pdf")
    add("--show", choices=PLOTS, metavar="KIND", help=f"which picture: {', '.join(PLOTS)}")
    add("--axes", type=_axes, metavar="1,3", help="the components to draw (default: 1,2)")


def add_result_arguments(parser: ArgumentParser) -> None:
    """Add the options that `pca fit` and `pca apply` both have."""
    add = parser.add_argument
    add(
        "--missing",
        choices=("drop", "impute"),
        help="leave out the rows that have missing values, or fill in those values",
    )
    add("--rotate", choices=("varimax",), help="rotate the loadings and the scores")
    add("--outliers", action="store_true", help="list the rows with a large T2 or residual")
    add(
        "--level",
        type=float,
        metavar="P",
        help="the proportion of normally distributed rows that stay within each limit for "
        "outliers (default: 0.99)",
    )
    add(
        "-o",
        "--output",
        metavar="OUT",
        help="write the scores as CSV, or every table if OUT ends in .xlsx; -o - prints the scores",
    )
    add("--json", action="store_true", help="print the result as JSON, with every digit")


def check_options(args: Namespace) -> None:
    no_rows = args.covariance and args.project is None
    for option, lacking in (
        ("--supplementary", args.covariance and args.supplementary),
        ("--missing", args.covariance and args.missing),
        (f"--show {args.show}", args.covariance and args.show in PLOTS_OF_ROWS),
        ("-o without --project", no_rows and args.output and not is_workbook(args.output)),
        ("--outliers without --project", no_rows and args.outliers),
    ):
        if lacking:
            raise InputError(f"{option} needs the rows of the data, which --covariance lacks")
    if args.samples is not None and not args.covariance:
        raise InputError("--samples is the number of rows behind a matrix: add --covariance")
    if args.tests and args.covariance and args.samples is None:
        raise InputError("--tests needs the number of rows behind the matrix: add --samples N")
    if (args.show or args.axes) and args.plot is None:
        raise InputError("--show and --axes describe a picture: add --plot OUT.png")
    if args.axes and args.show not in (None, *PLOTS_WITH_AXES):
        raise InputError(f"--show {args.show} has no pair of components to choose: omit --axes")
    if args.data == args.project == "-":
        raise InputError("DATA and --project cannot both be standard input: put one in a file")
    check_result_options(args)
    others = {"--save": args.save, "--html": args.html}
    check_outputs(args.output, args.plot, args.data, args.project, others=others, workbook=True)


def check_result_options(args: Namespace) -> None:
    if args.json and args.output == "-":
        raise InputError("--json and -o - would both print: give -o the name of a file")
    if args.level is not None and not args.outliers:
        raise InputError("--level sets the limits for outliers: add --outliers")


def _axes(text: str) -> list[int]:
    try:
        return [int(part.strip().upper().removeprefix("PC")) for part in text.split(",")]
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not one or two components, such as 1,3") from None


def _how_many(text: str) -> float | str:
    """The value of -k as `PCA` takes it. `PCA` checks its range.

    >>> [_how_many(text) for text in ("1", "0.9", "95%", "elbow")]
    [1, 0.9, 0.95, 'elbow']
    """
    if text in RULES:
        return text
    try:
        if text.endswith("%"):
            return float(text[:-1]) / 100
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        raise ArgumentTypeError(
            f"{text!r} is not a count, a fraction such as 0.95, or one of {', '.join(RULES)}"
        ) from None
