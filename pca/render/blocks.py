"""The parts of a document. A `str` is always plain text, which each writer escapes in its way."""

from collections.abc import Sequence
from typing import NamedTuple

from .maths import Math, formula

Text = str | Math | list[str | Math]


class Heading(NamedTuple):
    text: str
    is_title: bool = False  # A title stands over the headings that follow, and starts a page.


class Paragraph(NamedTuple):
    text: Text


class Facts(NamedTuple):
    """Short labels, each with a statement."""

    items: Sequence[tuple[str, Text]]


class Grid(NamedTuple):
    """A table whose first column names the rows. `align` has an "l" or an "r" for each column."""

    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    align: str


class Equation(NamedTuple):
    """Mathematics on lines of its own."""

    math: Math


Block = Heading | Paragraph | Facts | Grid | Equation


def spans(text: Text) -> list[str | Math]:
    return text if isinstance(text, list) else [text]


def equation(template: str, *values: Math | int) -> Equation:
    return Equation(formula(template, *values))


def say(template: str, *values: Text) -> Paragraph:
    """A paragraph with mathematics between dollar signs, and a value in place of each {}.

    Users' text goes in the values, where a dollar sign is only a dollar sign.

    >>> [getattr(span, "latex", span) for span in say("$λ₁$ is in {}", "US$").text]
    ['\\\\lambda_{1}', ' is in ', 'US$']
    """
    parts: list[str | Math] = []
    for prose, value in zip(template.split("{}"), [*values, ""], strict=True):
        parts += [formula(part) if i % 2 else part for i, part in enumerate(prose.split("$"))]
        parts += spans(value)
    return Paragraph([part for part in parts if part])
