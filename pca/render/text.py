"""Writing a document for a terminal."""

from collections.abc import Iterable

from .blocks import Block, Equation, Facts, Grid, Heading, Paragraph, Text, spans
from .terminal import pad, printable, width, wrap

WIDTH = 64
FORMULA_WIDTH = 72  # With its indent, a formula still fits a terminal of 80 columns.
# This character stands for a space at which a line must not break. It cannot come from a user's
# text, because `printable` would spell it out.
TIE = "\ue000"


def write_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join("\n".join(line.rstrip() for line in _lines(block)) for block in blocks)


def plain(text: Text, space_in_formula: str = " ") -> str:
    return "".join(
        printable(span) if isinstance(span, str) else span.text.replace(" ", space_in_formula)
        for span in spans(text)
    )


def narrowed(grid: Grid, cells: int) -> list[Grid]:
    """A table that is too wide is cut into several, each with the row names."""
    widths = _column_widths(grid)
    groups = [[0]]
    for j in range(1, len(widths)):
        if len(groups[-1]) > 1 and sum(widths[i] + 2 for i in groups[-1]) + widths[j] > cells:
            groups.append([0])
        groups[-1].append(j)
    return [
        Grid(
            [grid.header[j] for j in group],
            [[row[j] for j in group] for row in grid.rows],
            "".join(grid.align[j] for j in group),
        )
        for group in groups
    ]


def _lines(block: Block) -> list[str]:
    match block:
        case Heading(text, is_title):
            return [printable(text), ("=" if is_title else "-") * width(printable(text))]
        case Paragraph(text):
            return _wrapped(text, "")
        case Facts(items):
            indent = max(width(printable(label)) for label, _ in items) + 2
            labelled = [(text, pad(printable(label), indent, "l")) for label, text in items]
            return [line for text, label in labelled for line in _wrapped(text, label)]
        case Grid():
            return _spaced(map(_grid_lines, narrowed(block, WIDTH)))
        case Equation(math):
            parts = [part.text.split("\n") for part in math.lines(FORMULA_WIDTH)]
            has_matrix = any(len(part) > 1 for part in parts)
            lines = _spaced(parts) if has_matrix else [part[0] for part in parts]
            return [f"    {line}" for line in lines]


def _wrapped(text: Text, label: str) -> list[str]:
    indent = width(label)
    lines = wrap(plain(text, TIE), max(WIDTH - indent, WIDTH // 4))
    return [(" " * indent if i else label) + line.replace(TIE, " ") for i, line in enumerate(lines)]


def _grid_lines(grid: Grid) -> list[str]:
    widths, rows = _column_widths(grid), [grid.header, *grid.rows]
    return ["  ".join(map(pad, map(plain, row), widths, grid.align)) for row in rows]


def _column_widths(grid: Grid) -> list[int]:
    return [max(width(plain(cell)) for cell in column) for column in zip(grid.header, *grid.rows)]


def _spaced(parts: Iterable[list[str]]) -> list[str]:
    """The parts one under another, with an empty line between them."""
    return [line for part in parts for line in ["", *part]][1:]
