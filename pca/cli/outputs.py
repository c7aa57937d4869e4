"""Making sure, before any work is done, that a command's files can be written and harm nothing."""

import os
import sys
from typing import TextIO

from linalg import InputError

# Text that is saved under one of these names would not open.
PICTURES = (".png", ".svg", ".pdf", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".eps", ".webp")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".xltx", ".xltm", ".xlt", ".ods", ".numbers")


def is_workbook(path: str | None) -> bool:
    return path is not None and path.lower().endswith(".xlsx")


def check_outputs(
    table: str | None,
    picture: str | None,
    *inputs: str | None,
    others: dict[str, str | None] | None = None,
    workbook: bool = False,
) -> None:
    """Check the paths of -o (`table`), of --plot (`picture`) and of the `others`, by option.

    The path of -o may be -. It may be an .xlsx file only if `workbook` is true.
    """
    given = {"-o": None if table == "-" else table, "--plot": picture, **(others or {})}
    paths = {option: path for option, path in given.items() if path is not None}
    seen: dict[str, str] = {}
    for option, path in paths.items():
        check_output(path, *inputs)
        # Windows and macOS take two names that differ only in case as one file.
        if (other := seen.setdefault(os.path.realpath(path).casefold(), option)) != option:
            raise InputError(f"{other} and {option} name the same file: give each its own")
    for option, path in paths.items():
        _check_kind(option, path, workbook)


def _check_kind(option: str, path: str, workbook: bool) -> None:
    usual = {"-o": ".csv or .xlsx" if workbook else ".csv", "--save": ".json", "--html": ".html"}
    if option == "--plot":
        from .. import plot

        plot.check_can_draw(path)
    elif option == "-o" and workbook and is_workbook(path):
        from ..data import workbooks  # noqa: F401  # This fails if openpyxl is missing.
    elif path.lower().endswith(PICTURES + WORKBOOKS):
        kind = "picture" if path.lower().endswith(PICTURES) else "workbook"
        raise InputError(f"{option} cannot write the {kind} {path}: use {usual[option]}")


def check_output(path: str | None, *inputs: str | None) -> None:
    """Refuse a path that is one of the inputs, or that cannot be written."""
    if path is None:
        return
    if path in ("", "-") or os.path.isdir(path) or path.endswith(os.sep):
        raise InputError(f"cannot write to {path!r}: give the name of a file")
    if any(_is_same_file(path, sys.stdin if name == "-" else name) for name in inputs if name):
        raise InputError(f"{path} is an input, and is never written over: choose another name")
    if _is_same_file(path, sys.stdout) or _is_same_file(path, sys.stderr):
        raise InputError(f"{path} also receives what is printed, which would be lost: use another")
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.exists(path):
        writable = os.access(path, os.W_OK) and (
            not os.path.isfile(path) or os.access(folder, os.W_OK)
        )
    elif os.path.isdir(folder):
        writable = os.access(folder, os.W_OK)
    else:
        raise InputError(f"cannot write {path}: there is no folder {os.path.dirname(path)}")
    if not writable:
        raise InputError(f"cannot write {path}: it, or its folder, is read-only")


def _is_same_file(path: str, other: str | TextIO) -> bool:
    """Links and other spellings of a name count, and so does a file behind a stream."""
    try:
        status = os.stat(other if isinstance(other, str) else other.fileno())
        return os.path.isfile(path) and os.path.samestat(os.stat(path), status)
    except (OSError, ValueError):  # It is a typed matrix, or a stream that is not a file.
        return False
