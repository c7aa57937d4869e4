"""What the steps share: vectors, and matrices, tables and sums that are cut short when long."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from ...render.blocks import Block, Grid, Paragraph, Text
from ...render.maths import Math, array, bracketed, divided, formula, indexed, joined
from ..eigenproblem import normalised, squared_length
from ..notation import Expression, Notation, Side
from ..surd import Surd, Surds

MOST_ROWS, MOST_COLUMNS = 12, 10  # A larger table shows only its first and last ones.
MOST_TERMS = 6  # A longer sum is written with dots.
DOWN, ACROSS = formula("⋮"), formula("…")

T = TypeVar("T")


def symbols(name: str, count: int) -> list[Math]:
    return [indexed(name, j) for j in range(count)]


def entries(rows: Iterable[Surds]) -> list[Surd]:
    return [x for row in rows for x in row]


def shown_rows(n: int) -> list[int]:
    return [i for i in _ends(range(n), MOST_ROWS, 5, 2, None) if i is not None]


def vector(v: Surds) -> Expression:
    return lambda style: bracketed(joined(", ", _across(v, style)))


def matrix(rows: Sequence[Surds]) -> Expression:
    return matrix_of(len(rows), rows.__getitem__)


def matrix_of(n: int, row: Callable[[int], Surds]) -> Expression:
    """A matrix of n rows, of which only those that are shown are worked out."""
    rows = list(map(row, shown_rows(n)))
    return lambda style: array(_with_dots([_across(numbers, style) for numbers in rows], n))


def unit_vector(w: Surds, write: Notation) -> list[Side]:
    """w over its length, and then the result in decimals."""
    square = squared_length(w)
    if square == 1:
        return [vector(w)]
    length = write.suited_to([*w, square]).simplified_root(square)
    return [
        lambda style: divided(vector(w)(style), length(style)),
        write.decimals.written(vector(normalised(w))),
    ]


def row_table(n: int, titles: Sequence[Text], row: Callable[[int], Surds], write: Notation) -> Grid:
    """A table with a line for each row of the data."""
    rows = {i: row(i) for i in shown_rows(n)}
    style = write.for_table(entries(rows.values())).number
    lines = [[formula("{}", i + 1), *_across(numbers, style)] for i, numbers in rows.items()]
    header = _ends(titles, MOST_COLUMNS, 3, 2, ACROSS)
    return Grid(["Row", *header], _with_dots(lines, n), "l" + "r" * len(header))


def named_table(
    names: Sequence[Text], titles: Sequence[Text], columns: Sequence[Surds], write: Notation
) -> Grid:
    """A table with a line for each name, however many there are."""
    style = write.for_table(entries(columns)).number
    lines = [[name, *map(style, numbers)] for name, *numbers in zip(names, *columns)]
    return Grid(["", *titles], lines, "l" + "r" * len(titles))


def added(count: int, term: Callable[[int], Math]) -> Math:
    """The sum of so many terms, of which only the ends are written if there are many."""
    if count <= MOST_TERMS:
        return joined(" + ", map(term, range(count)))
    return formula("{} + {} + … + {}", term(0), term(1), term(count - 1))


def conventions(rows: Sequence[Surds], write: Notation) -> Block:
    """How to read the numbers that follow."""
    text = "Decimals are rounded only to be shown."
    if write.is_exact:
        text += " They replace exact numbers that are too long to read."
    if len(rows) > MOST_ROWS or len(rows[0]) > MOST_COLUMNS:
        text += " Dots stand for rows or columns that are used but not shown."
    return Paragraph(text)


def _across(v: Surds, style: Callable[[Surd], Math]) -> list[Math]:
    return [ACROSS if x is None else style(x) for x in _ends(v, MOST_COLUMNS, 3, 2, None)]


def _with_dots(lines: list[list[Math]], n: int) -> list[list[Math]]:
    """The lines for `shown_rows`, with dots for any that are left out."""
    return [*lines[:-2], [DOWN] * len(lines[0]), *lines[-2:]] if len(lines) < n else lines


def _ends(items: Sequence[T], most: int, first: int, last: int, dots: T) -> list[T]:
    return list(items) if len(items) <= most else [*items[:first], dots, *items[-last:]]
