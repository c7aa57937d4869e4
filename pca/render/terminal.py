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


def wrap(text: str, cells: int) -> list[str]:
    """The text in lines of at most so many cells, broken at spaces where there are any.

    >>> wrap("키 몸무게 age", 9)
    ['키 몸무게', 'age']
    """
    lines: list[str] = []
    for word in text.split(" "):
        if lines and width(f"{lines[-1]} {word}") <= cells:
            lines[-1] += f" {word}"
        elif word:
            lines.append("")
            for character in word:
                if lines[-1] and width(lines[-1] + character) > cells:
                    lines.append("")
                lines[-1] += character
    return lines
