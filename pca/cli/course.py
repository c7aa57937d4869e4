"""`pca course`: a file of lessons with empty functions, or the same file with its solutions."""

import os
import re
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
    names = ", ".join(STEPS)
    add("--steps", metavar="A,B", help=f"only these steps, by number as in 1-4, or from: {names}")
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
    names, chosen = list(STEPS), list[str]()
    for word in names if args.steps is None else map(str.strip, args.steps.split(",")):
        span = re.fullmatch(r"(\d\d?)(?:-(\d\d?))?", word)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        is_span = 1 <= first <= last <= len(names)
        chosen += names[first - 1 : last] if is_span else [one_of("a step", word, STEPS)]
    return [name for name in STEPS if name in chosen]


def run(args: Namespace) -> int:
    if args.output != "-" and os.path.isfile(args.output):
        raise InputError(f"{args.output} already exists, and may hold your work: use another name")
    write_module(course_text(chosen_steps(args), args.ddof, args.solutions), args.output)
    return 0
