"""`Document`: one text, which can be written in several forms."""

from collections.abc import Iterable

from .blocks import Block
from .text import write_text


class Document:
    """A text with tables and formulas, such as a worked solution or the result of `steps_table`.

    Print it, show it in a notebook, or ask for its `markdown()` or its `latex()`.

    Attributes:
        blocks: The headings, paragraphs, tables and equations that it was made from, in order.

    >>> from pca import explain_eigen
    >>> print(explain_eigen([[2, 1], [1, 2]]))
    Eigenvalues...
    """

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = tuple(blocks)

    def __str__(self) -> str:
        return write_text(self.blocks)

    __repr__ = __str__

    def markdown(self) -> str:
        """The document as Markdown, with pipe tables, and with mathematics between dollar signs.

        >>> from pca import explain_eigen
        >>> "$$" in explain_eigen([[2, 1], [1, 2]]).markdown()
        True
        """
        from .markdown import write_markdown  # It is here because most commands never need it.

        return write_markdown(self.blocks)

    def latex(self) -> str:
        r"""The document as the text of a whole LaTeX file, ready for pdflatex.

        >>> from pca import explain_eigen
        >>> print(explain_eigen([[2, 1], [1, 2]]).latex())
        \documentclass...
        """
        from .latex import write_latex

        return write_latex(self.blocks)

    def _repr_markdown_(self) -> str:
        """What a notebook shows."""
        return self.markdown()
