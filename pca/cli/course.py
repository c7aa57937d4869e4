"""`pca course`: a file of lessons with empty functions, or the same file with its solutions."""

import os
from argparse import ArgumentParser, Namespace

from linalg import InputError
from linalg.core.checks import one_of

from ..course.lessons import course_text
from ..course.steps import STEPS
from .source import write_module


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", default="-", metavar="FILE", help="write it to this new file")
    add("--solutions", action="store_true", help="fill the functions in")
    add_course_arguments(parser)


def add_course_arguments(parser: ArgumentParser) -> None:
    """The options that `pca course` and `pca mark` must be given alike."""
    add = parser.add_argument
    add("--steps", metavar="A,B", help=f"only these steps, from: {', '.join(STEPS)}")
    add(
        "--ddof",
        type=int,
        choices=(0, 1),
        default=0,
        metavar="N",
        help="1 makes variances divide by n − 1 (default: 0, which divides by n)",
    )


def chosen_steps(args: Namespace) -> list[str]:
    """The steps that were asked for, in the order of the course."""
    words = STEPS if args.steps is None else args.steps.split(",")
    chosen = {one_of("a step", word.strip(), STEPS) for word in words}
    return [name for name in STEPS if name in chosen]


def run(args: Namespace) -> int:
    if args.output != "-" and os.path.isfile(args.output):
        raise InputError(f"{args.output} already exists, and may hold your work: use another name")
    write_module(course_text(chosen_steps(args), args.ddof, args.solutions), args.output)
    return 0
