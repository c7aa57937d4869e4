"""Choosing a command, and turning whatever stops it into a message and an exit code.

A command is one entry of `COMMANDS`, and a module here with `add_arguments(parser)` and
`run(args)`. Only the chosen module is imported, because importing is most of a short run.
"""

import os
import re
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from errno import EINVAL, EPIPE
from functools import partial
from importlib import import_module
from typing import TextIO

from linalg import ConvergenceError, __version__

from .streams import prepare_streams, tell
from .wording import worded

COMMANDS = {  # Each name has its module, its line of help, and an example.
    "example": ("example", "Print a well-known data set to try", "pca example iris -o iris.csv"),
    "fit": (
        "fit",
        "Find the principal components, and report on them",
        "pca example wine | pca fit - --standardize -k 2 --save model.json",
    ),
    "apply": (
        "apply",
        "Give the scores of new rows under a saved model",
        "pca example wine | pca apply model.json - -o scores.csv",
    ),
    "explain": (
        "explain",
        "Work a small PCA through, step by step",
        'pca explain "2 1; -2 -1; 1 2; -1 -2"',
    ),
    "exercise": (
        "exercise",
        "Set problems to solve with pencil and paper",
        "pca exercise pca,svd,power --count 3 --key",
    ),
    "check": (
        "check",
        "Judge another program's result",
        'pca check "2 1; -2 -1; 1 2; -1 -2" --variances "4.500 0.500"',
    ),
    "eigen": (
        "decompose",
        "Find the eigenvalues and eigenvectors of a matrix",
        'pca eigen "2 1; 1 2" --method jacobi --steps',
    ),
    "svd": ("decompose", "Find the singular value decomposition of a matrix", 'pca svd "3 0; 4 5"'),
    "impute": (
        "impute",
        "Fill the missing values in a table by probabilistic PCA",
        'pca impute "1 2; 2 NA; 3 7; 4 8; 5 9"',
    ),
    "tsne": (
        "tsne",
        "Map the rows on to a plane by t-SNE",
        "pca example iris | pca tsne - -o map.csv",
    ),
    "source": (
        "source",
        "Print one algorithm as a file that runs alone",
        "pca source jacobi -o my_jacobi.py",
    ),
    "course": (
        "course",
        "Print sixteen lessons, each with a function for you to write",
        "pca course -o my_pca.py",
    ),
    "mark": (
        "mark",
        "Mark the functions of that course, for one learner or a class",
        "pca mark my_pca.py",
    ),
}
# A shell reports 130 for a program that Ctrl-C stopped, and 141 for one whose pipe was closed.
BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    args = Namespace()
    try:
        status = _run(sys.argv[1:] if argv is None else argv, args)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return _stop("interrupted", INTERRUPTED)
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if error.errno == EPIPE or (error.errno == EINVAL and error.filename is None):
            _discard(sys.stdout)
            _discard(sys.stderr)
            return CLOSED_PIPE
        if error.filename is None and error.errno:
            _discard(sys.stdout)
        place = f"{error.filename}: " if error.filename else ""
        return _stop(f"error: {place}{error.strerror or error}")
    except MemoryError:
        return _stop(
            "error: there is not enough memory: use a sample of the rows, or fewer columns"
        )
    except (ValueError, ConvergenceError, ImportError) as error:
        return _stop(f"error: {worded(getattr(error, 'message', str(error)), args)}")


def _run(argv: Sequence[str], args: Namespace) -> int:
    # To argparse, the matrix "-2,1;1,2" is an option unless it has a space in it.
    words = [f" {word}" if re.match(r"-[\d.].*[,;/]", word) else word for word in argv]
    parser = _parser(chosen=words[0] if words else None)
    if not words:
        parser.print_help(sys.stderr)
        return BAD_INPUT
    try:
        if unknown := parser.parse_known_args(words, args)[1]:
            advice = _nearest(unknown[0], args.parser)
            args.parser.error(f"unrecognized arguments: {' '.join(unknown)}{advice}")
    except SystemExit as stop:  # argparse has printed the help, or an error.
        return int(stop.code or 0)
    return int(args.run(args))


def _nearest(word: str, parser: ArgumentParser) -> str:
    """Advice on a misspelt option, such as --standardise."""
    from difflib import get_close_matches

    options = re.findall(r"--[\w-]+", parser.format_usage())
    close = get_close_matches(word.partition("=")[0], options, 1, cutoff=0.8)
    return f". Did you mean {close[0]}?" if close else ""


def _parser(chosen: str | None) -> ArgumentParser:
    """A parser that lists every command, and knows the options of the chosen one."""
    # Given no width, argparse imports shutil to measure the terminal, which is slow.
    formatter = partial(RawDescriptionHelpFormatter, width=80)
    parser = ArgumentParser(
        "pca",
        description="Principal component analysis from scratch.",
        epilog='DATA is a file, - for standard input, or a matrix such as "2 1; -2 -1".\n'
        "pca COMMAND --help lists a command's options.\n\n"
        "example:\n  pca example iris | pca fit -",
        formatter_class=formatter,
    )
    parser.set_defaults(parser=parser)
    parser.add_argument("--version", action="version", version=f"pca {__version__}")
    commands = parser.add_subparsers(
        title="commands", dest="command", metavar="COMMAND", required=True
    )
    for name, (module, job, example) in COMMANDS.items():
        subparser = commands.add_parser(
            name,
            help=job,
            description=f"{job}.",
            epilog=f"example:\n  {example}",
            formatter_class=formatter,
            allow_abbrev=False,
        )
        if name == chosen:
            command = import_module(f".{module}", __package__)
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run, parser=subparser)
    return parser


def _stop(message: str, status: int = BAD_INPUT) -> int:
    """The exit code is the same even if the message cannot be written."""
    try:
        tell(message)
    except OSError:
        _discard(sys.stderr)
    return status


def _discard(stream: TextIO) -> None:
    """Python flushes its standard streams once more as it exits, and that must not fail again."""
    if stream in (sys.__stdout__, sys.__stderr__):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
