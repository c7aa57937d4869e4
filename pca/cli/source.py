"""`pca source`: one algorithm, as a file that needs only the standard library."""

import os
import sys
from argparse import ArgumentParser, Namespace

from linalg import InputError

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
    write_module(standalone(args.name), args.output)
    return 0


def write_module(text: str, path: str) -> None:
    """Write a Python file, unless its name would stop Python from finding a module that we need."""
    check_output(None if path == "-" else path)
    name, ending = os.path.splitext(os.path.basename(path).lower())
    if ending == ".py" and name in {"pca", "linalg", *sys.stdlib_module_names}:
        raise InputError(
            f"a file called {name}.py would hide the real `{name}` from Python in that folder: "
            f"use another name, such as my_{name}.py"
        )
    deliver(text, path)
