"""Standard output and standard error, whatever they can encode."""

import codecs
import os
import sys
from io import TextIOWrapper

from ..render.terminal import printable

PLAIN = {"−": "-", "–": "-", "×": "x", "·": "*", "…": "...", "≈": "~", "█": "#"}
PLAIN |= dict.fromkeys("▏▎▍▌▋▊▉", "")


def tell(message: str) -> None:
    """A note or an error. It may quote a file, so it is made harmless first."""
    print("\n".join(map(printable, f"pca: {message}".split("\n"))), file=sys.stderr)


def deliver(table: str, path: str) -> None:
    """Write a table to a file, or print it if the path is -. Unless on a terminal, it is UTF-8."""
    if path != "-":
        from ..data.writing import write_file

        write_file(path, table)
        return
    if isinstance(sys.stdout, TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    print(table, end="")


def prepare_streams() -> None:
    """Where a stream lacks a character, write a plainer one, or else its escape."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before the program started
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    codecs.register_error("pca.plain", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="pca.plain")


def _plainer(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(PLAIN.get(c, ascii(c)[1:-1]) for c in lacking), error.end
