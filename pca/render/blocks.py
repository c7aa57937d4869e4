"""The parts of a document. A `str` is always plain text, which each writer escapes in its way."""

from collections.abc import Sequence
from typing import NamedTuple


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    text: str


class Facts(NamedTuple):
    """Short labels, each with a statement."""

    items: Sequence[tuple[str, str]]


class Grid(NamedTuple):
    """A table whose first column names the rows. `align` has an "l" or an "r" for each column."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str


Block = Heading | Paragraph | Facts | Grid
