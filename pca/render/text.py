"""Writing a document for a terminal."""

from collections.abc import Iterable
from textwrap import wrap

from .blocks import Block, Facts, Grid, Heading, Paragraph
from .terminal import pad, printable, width

WIDTH = 64


def write_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join("\n".join(line.rstrip() for line in _lines(block)) for block in blocks)


def _lines(block: Block) -> list[str]:
    match block:
        case Heading(text):
            return [printable(text), "-" * width(printable(text))]
        case Paragraph(text):
            return _wrapped(text, "")
        case Facts(items):
            indent = max(len(label) for label, _ in items) + 2
            return [line for label, text in items for line in _wrapped(text, label.ljust(indent))]
        case Grid():
            return _grid_lines(block)


def _wrapped(text: str, label: str) -> list[str]:
    indents = {"initial_indent": label, "subsequent_indent": " " * len(label)}
    return wrap(printable(text), WIDTH, break_on_hyphens=False, **indents)  # type: ignore[arg-type]


def _grid_lines(grid: Grid) -> list[str]:
    """A table that is too wide is cut into several, each with the row names."""
    columns = []
    for cells, align in zip(zip(grid.header, *grid.rows), grid.align):
        shown = list(map(printable, cells))
        cells_wide = max(map(width, shown))
        columns.append([pad(cell, cells_wide, align) for cell in shown])
    names, *others = columns
    parts = [names]
    for column in others:
        if parts[-1] is not names and width(parts[-1][0]) + 2 + width(column[0]) > WIDTH:
            parts.append(names)
        parts[-1] = [f"{line}  {cell}" for line, cell in zip(parts[-1], column)]
    return [line for part in parts for line in ["", *part]][1:]
