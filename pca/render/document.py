"""`Document`: one text, which can be written in several forms."""

from collections.abc import Iterable

from .blocks import Block
from .text import write_text


class Document:
    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = tuple(blocks)

    def __str__(self) -> str:
        return write_text(self.blocks)

    __repr__ = __str__
