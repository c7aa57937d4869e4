"""`pca explain`: a worked solution, for a terminal, as Markdown or as LaTeX."""

from argparse import ArgumentParser, Namespace
from fractions import Fraction

from ..render.latex import needs_xelatex
from ..worked.explain import explain
from .inputs import add_table_arguments, load_table
from .progress import progress
from .streams import tell


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--covariance", action="store_true", help="DATA is a covariance matrix")
    add("--standardize", action="store_true", help="give every column a variance of 1 first")
    add("--ddof", type=int, default=0, metavar="N", help="variances divide by n − N (default: 0)")
    add("-k", type=int, help="components to keep (default: score on all, and rebuild from 1)")
    add("--format", choices=["text", "markdown", "latex"], default="text", help="(default: text)")
    add_table_arguments(parser)


def run(args: Namespace) -> int:
    table = load_table(args, number=Fraction)
    with progress("working it out"):
        solution = explain(
            table,
            covariance=args.covariance,
            standardize=args.standardize,
            ddof=args.ddof,
            k=args.k,
        )
    if args.format == "latex":
        latex = solution.latex()
        if needs_xelatex(latex):
            tell("note: pdflatex lacks some letters of the column names: compile with xelatex")
        print(latex, end="")
    elif args.format == "markdown":
        print(solution.markdown(), end="")
    else:
        print(solution)
    return 0
