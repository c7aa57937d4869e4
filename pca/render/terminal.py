"""Users' text in a terminal: made harmless, and measured as it will be drawn."""

from unicodedata import category, east_asian_width, normalize


def printable(text: str) -> str:
    r"""The text with control characters spelled out, so that it cannot steer the terminal.

    >>> print(printable("a\x1b[2Jb"))
    a\x1b[2Jb
    """
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or category(c) == "Zs" else ascii(c)[1:-1] for c in text)


def width(text: str) -> int:
    """How many cells the text takes. Hangul takes two a syllable, and an accent none.

    >>> width("키 cm")
    5
    """
    if text.isascii():
        return len(text)
    drawn = [c for c in normalize("NFC", text) if category(c) not in ("Mn", "Me")]
    return sum(2 if east_asian_width(c) in "WF" else 1 for c in drawn)


def pad(text: str, cells: int, align: str) -> str:
    """The text, flush left ("l") or right ("r") in so many cells."""
    space = " " * (cells - width(text))
    return text + space if align == "l" else space + text
