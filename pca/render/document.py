"""`Document`: one text, which can be written in several forms."""

from collections.abc import Iterable

from .blocks import Block
from .text import write_text


class Document:
    """Print it, show it in a notebook, or ask for its `markdown()` or its `latex()`."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = tuple(blocks)

    def __str__(self) -> str:
        return write_text(self.blocks)

    __repr__ = __str__

    def markdown(self) -> str:
        """Markdown with pipe tables, and mathematics between dollar signs."""
        from .markdown import write_markdown  # most commands never need it

        return write_markdown(self.blocks)

    def latex(self) -> str:
        """A whole LaTeX file, ready for pdflatex."""
        from .latex import write_latex

        return write_latex(self.blocks)

    def _repr_markdown_(self) -> str:
        """What a notebook shows."""
        return self.markdown()
