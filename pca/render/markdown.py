"""Writing a document as Markdown, with the tables and mathematics of notebooks and GitHub.

GitHub parses the Markdown first and looks for mathematics afterwards. So a formula must have no
backslash before punctuation, which Markdown would remove, and nothing that looks like emphasis.
"""

import re
from collections.abc import Iterable

from .blocks import Block, Equation, Facts, Grid, Heading, Paragraph, Text, spans
from .latex import aligned
from .terminal import printable

# The colon and the dot are here because they would turn an address into a link.
MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|:(?=\S)|(?<=www)\.")
LIST_MARKER = re.compile(r"^(\d*)([-+]|(?<=\d)[.)](?= |$))")


def write_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks)) + "\n"


def _block(block: Block) -> str:
    match block:
        case Heading(text, is_title):
            return f"{'##' if is_title else '###'} {_inline(text)}"
        case Paragraph(text):
            return LIST_MARKER.sub(r"\1\\\2", _inline(text))
        case Facts(items):
            return "\n".join(f"- **{_inline(label)}:** {_inline(text)}" for label, text in items)
        case Grid(header, rows, align):
            rule = [":--" if side == "l" else "--:" for side in align]
            lines = [map(_inline, header), rule, *(map(_inline, row) for row in rows)]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
        case Equation(math):
            return f"$$\n{_with_rows(aligned(math))}\n$$"


def _inline(text: Text) -> str:
    parts = [
        MARKUP.sub(_escaped, printable(span)) if isinstance(span, str) else f"${span.latex}$"
        for span in spans(text)
    ]
    return "".join(parts).strip()


def _with_rows(latex: str) -> str:
    # Markdown would read LaTeX's \\ as one escaped backslash. The command \cr also ends a row.
    return latex.replace(r"\\", r"\cr")


def _escaped(markup: re.Match[str]) -> str:
    # A notebook looks for mathematics after Markdown has used up the escapes, but not across tags.
    return rf"<span>\{markup[0]}</span>" if markup[0] in "$\\" else rf"\{markup[0]}"
