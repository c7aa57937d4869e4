"""Standard output and standard error, whatever they can encode.

`print` is for text that a person reads. `deliver` is for what another program will read.
"""

import codecs
import os
import sys
from io import TextIOWrapper
from unicodedata import combining, decomposition, name, normalize

from ..render.document import Document
from ..render.terminal import printable

PLAIN = {"−": "-", "–": "-", "—": "-", "×": "x", "·": "*", "÷": "/", "⁄": "/", "±": "+/-"}
PLAIN |= {"≈": "~", "≠": "!=", "≤": "<=", "≥": ">=", "→": "->", "←": "<-", "√": "sqrt", "∞": "inf"}
PLAIN |= {"‖": "||", "′": "'", "°": " deg", "⋯": "...", "⋮": ":", "λ": "lambda", "Λ": "Lambda"}
PLAIN |= {"█": "#", "\u0302": "_hat"} | dict.fromkeys("▏▎▍▌▋▊▉", "")
MARK = "\ufeff"  # the byte-order mark


def tell(message: str) -> None:
    """Print a note or an error. It may quote a file, so control characters are made harmless."""
    print("\n".join(map(printable, f"pca: {message}".split("\n"))), file=sys.stderr)


def deliver(text: str, path: str = "-") -> None:
    """Write text to a file, or print it if the path is -. Unless on a terminal, it is UTF-8."""
    if path != "-":
        from ..data.writing import write_file

        write_file(path, text)
        return
    if isinstance(sys.stdout, TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors, newline="\n")
    print(text, end="")


def deliver_table(text: str, path: str) -> None:
    """`deliver` for CSV. Excel reads a file as UTF-8 only if it starts with a byte-order mark."""
    needs_mark = path != "-" and not text.isascii() and not text.startswith(MARK)
    deliver(MARK + text if needs_mark else text, path)


def print_document(document: Document, form: str | None) -> None:
    """Print the document in the form that --format names, or else as text."""
    if form == "latex":
        from ..render.latex import needs_xelatex

        latex = document.latex()
        if needs_xelatex(latex):
            tell("note: pdflatex lacks some letters of the column names: compile with xelatex")
        deliver(latex)
    elif form == "markdown":
        deliver(document.markdown())
    else:
        print(document)


def prepare_streams() -> None:
    """Make each stream spell out any character that its encoding lacks, such as lambda for λ."""
    for stream_name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, stream_name) is None:  # It was closed before the program started.
            setattr(sys, stream_name, open(os.devnull, mode))  # noqa: SIM115
    codecs.register_error("pca.plain", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="pca.plain")


def _plainer(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text, i = error.object, error.start
    starts_power = _is_raised(text[i]) and not (i and _is_raised(text[i - 1]))
    return ("^" if starts_power else "") + _spelled(text[i]), i + 1


def _is_raised(character: str) -> bool:
    return decomposition(character).startswith("<super>")


def _spelled(character: str) -> str:
    """The character in ASCII: its plain form or its name, or else its escape sequence.

    >>> [_spelled(character) for character in "λσΣ₁√é"]
    ['lambda', 'sigma', 'Sigma', '1', 'sqrt', 'e']
    """
    if character.isascii() or character in PLAIN:
        return PLAIN.get(character, character)
    parts, words = normalize("NFKD", character), name(character, "").split()
    if parts != character and "HANGUL" not in words:
        return "".join(_spelled(part) for part in parts if part in PLAIN or not combining(part))
    if words[:1] == ["GREEK"]:
        return words[-1].title() if character.isupper() else words[-1].lower()
    return ascii(character)[1:-1]
