"""Calling someone else's function, whether it was written for lists or for numpy's arrays."""

import sys
from collections.abc import Callable
from copy import deepcopy
from traceback import extract_tb, format_exception_only
from typing import Any

from ..core.entries import is_sequence, listed, plain


def call(function: Callable[..., Any], *arguments: Any) -> Any:
    """What the function returns for copies of the arguments, as plain lists.

    If lists make it raise, and the program has already loaded numpy, it is given arrays instead.

    >>> call(lambda A: (len(A), zip(*A)), [[1.0, 2.0], [3.0, 4.0]])
    [2, [[1.0, 3.0], [2.0, 4.0]]]
    """
    try:
        return as_lists(function(*deepcopy(arguments)))
    except Exception as error:
        numpy = sys.modules.get("numpy")
        # Lists are not to blame for a division by zero, which arrays would only hide.
        if numpy is None or isinstance(error, ArithmeticError):
            raise
        with_lists = error
    try:
        return as_lists(function(*[numpy.array(x) if type(x) is list else x for x in arguments]))
    except Exception:
        # Both calls raised. `A.shape` or `A[i, j]` on a list would not be the error to report.
        if isinstance(with_lists, (AttributeError, TypeError)):
            raise
        raise with_lists from None


def as_lists(thing: Any) -> Any:
    """Any kind of sequence, at any depth, as a list. Whatever is not a sequence stays as it is."""
    thing = plain(thing)
    if is_sequence(thing):
        return [x if type(x) is float else as_lists(x) for x in listed(thing, "the result")]
    # A solver for general matrices may give real numbers in a complex type.
    return thing.real if isinstance(thing, complex) and not thing.imag else thing


def described(error: BaseException) -> str:
    """An exception that came out of `call`, and the last line that ran in the function's file."""
    summary = " ".join("".join(format_exception_only(error)).split())
    frames = extract_tb(error.__traceback__)
    ours = [i for i, frame in enumerate(frames) if frame.filename == call.__code__.co_filename]
    theirs = frames[ours[-1] + 1 :] if ours else []
    own = [frame for frame in theirs if frame.filename == theirs[0].filename]
    text = f"{summary:.200}" + (f" (in {own[-1].name}, line {own[-1].lineno})" if own else "")
    return printable(text)


def printable(text: str) -> str:
    """The text without control characters, which could steer a terminal."""
    return "".join(c if c.isprintable() else " " for c in text)
