"""A run as plain text: each step's sentence, and its matrix with the changed entries marked."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import chain
from math import isnan
from typing import Any

from linalg import Floats, Rows, Step

from ..blocks import Block, Grid, Heading, Paragraph
from ..text import write_text
from .digits import written
from .recording import Excerpt
from .stages import Stage, filling, stage_of

Entries = Collection[tuple[int, int]]

NUMBERS_UP_TO = (20, 8)  # With more rows or columns, a matrix is drawn as a pattern of symbols.
PATTERN_UP_TO = (50, 40)  # With more than these, a matrix is not drawn.
TABLE_UP_TO = (13, 13)  # A table with headings is cut to this size instead.
UNBROKEN = r"\(\d+, \d+\)|‖.*?‖| [×=] "  # A line must not end in the middle of one of these.
NO_BREAK = "\N{NO-BREAK SPACE}"
PATTERN_KEY = "x is nonzero and . is zero; * was just changed, and 0 just changed to zero"


def steps_text(
    function: Callable[..., Any],
    A: Rows,
    /,
    *,
    first: int | None = None,
    skip_solver: bool = False,
    **options: Any,
) -> str:
    """Run an algorithm, and return its steps as text: a sentence and a matrix for each step.

    Args:
        function: The algorithm. It may be any function that `linalg.steps` takes, such as `eigen`
            or `PCA().fit`.
        A: The matrix, or the data, to run it on.
        first: Keep only this many steps. None keeps them all.
        skip_solver: Leave out the solver's steps, and keep only the other steps of a model's fit.
        **options: These are passed to `function`.

    Returns:
        The text. It ends with the answer, or else says why the run stopped without one.

    Raises:
        InputError: `first` is not a whole number of at least 1, or `function` refuses its input.

    >>> from linalg import eigen
    >>> print(steps_text(eigen, [[2, 1], [1, 2]], method="jacobi"))
    Step 0. The input has 2 rows and 2 columns.
    ...
    Step 1. Rotate rows and columns 1 and 2 by 45° ...
      [3*  0*]
      [0*  1*]
      Residual: 0
    ...
    """
    return "\n\n".join(passages(Excerpt(function, A, first, options, skip_solver=skip_solver)))


def passages(excerpt: Excerpt) -> Iterator[str]:
    """The text a piece at a time, so that a long run can be printed as it goes."""
    given, steps = excerpt.start()
    table = partial(_table, excerpt, given)
    yield _passage(f"Step 0. {excerpt.opening}", table(excerpt.input, given))
    introduced, within = None, ""
    for number, step in enumerate(steps, 1):
        stage = stage_of(step)
        matrix = excerpt.matrix(stage, step)
        if step.chapter == "solver":
            introduction = _introduction(stage, matrix, within)
            details = _details(step, stage, matrix)
            if filled := getattr(step, "filled", None):
                details += table(filling(stage), filled())
        else:
            introduction, details = [Heading(stage.title)], table(stage, matrix)
            within = "Solver: "  # In a model's fit, the solver is only one of the chapters.
        if introduction != introduced:
            yield write_text(introduction)
            introduced = introduction
        yield _passage(f"Step {number}. {step}", details)
    yield _passage(excerpt.ending, [])
    for stage, matrix in excerpt.answer:
        yield _passage(f"{stage.matrix}:", table(stage, matrix) or ["(too large to show)"])


def _table(
    excerpt: Excerpt, given: Sequence[Floats], stage: Stage, matrix: Sequence[Floats]
) -> list[str]:
    """A matrix with its headings, if it has any. Only values that were filled in are marked."""
    if not stage.across or len(matrix) == 0:
        return _numbers(matrix, stage, ()) if _fits(matrix, NUMBERS_UP_TO) else []
    m, n = len(matrix), len(matrix[0])
    places = list(excerpt.filled) if stage.picture == "filling" else range(m)
    down, across = places[: TABLE_UP_TO[0]], range(min(n, TABLE_UP_TO[1]))
    cells = [row[: len(across)] for row in written([matrix[i] for i in down], stage, given)]
    is_data = (stage.down, stage.across) == ("rows", "variables")
    if has_marks := is_data and excerpt.filled and not any(map(isnan, chain(*matrix))):
        cells = [
            [text + ("*" if j in excerpt.filled.get(i, ()) else " ") for j, text in enumerate(row)]
            for i, row in zip(down, cells)
        ]
    rows = [[name, *row] for name, row in zip(excerpt.headings(stage.down, down), cells)]
    grid = Grid(["", *excerpt.headings(stage.across, across)], rows, "l" + "r" * len(across))
    lines = write_text([grid]).split("\n")
    if (len(down), len(across)) != (len(places), n):
        lines.append(f"(the first {len(down)} × {len(across)} of {len(places):,} × {n:,})")
    if has_marks:
        rest = "; the complete rows are not shown" if len(places) < m else ""
        lines.append(f"(* marks a filled value{rest})")
    return lines


def _introduction(stage: Stage, matrix: Sequence[Floats], within: str) -> list[Block]:
    if _fits(matrix, NUMBERS_UP_TO):
        shown = f"Shown: {stage.matrix}, with * after each entry just changed."
    elif _fits(matrix, PATTERN_UP_TO):
        shown = f"Shown: {stage.matrix}, where {PATTERN_KEY}."
    else:
        shown = f"Not shown: {stage.matrix}, which is too large."
    residual = f" The residual is {stage.residual}." if stage.residual else ""
    return [Heading(within + stage.title), Paragraph(shown + residual)]


def _passage(sentence: str, details: list[str]) -> str:
    tied = re.sub(UNBROKEN, lambda match: match[0].replace(" ", NO_BREAK), sentence)
    lines = [f"  {line}".rstrip() for line in details]
    return "\n".join([write_text([Paragraph(tied)]).replace(NO_BREAK, " "), *lines])


def _details(step: Step, stage: Stage, matrix: Sequence[Floats]) -> list[str]:
    residual = [f"Residual: {step.residual:.3g}"] if stage.residual else []
    if not _fits(matrix, PATTERN_UP_TO):
        return residual
    if _fits(matrix, NUMBERS_UP_TO):
        return _numbers(matrix, stage, set(step.active)) + residual
    return _pattern(matrix, set(step.active)) + residual


def _fits(matrix: Sequence[Floats], most: tuple[int, int]) -> bool:
    return 0 < len(matrix) <= most[0] and len(matrix[0]) <= most[1]


def _numbers(matrix: Sequence[Floats], stage: Stage, active: Entries) -> list[str]:
    cells = [
        [text + ("*" if (i, j) in active else " ") for j, text in enumerate(row)]
        for i, row in enumerate(written(matrix, stage))
    ]
    widths = [max(map(len, column)) for column in zip(*cells)]
    return [f"[{'  '.join(map(str.rjust, row, widths))}]" for row in cells]


def _pattern(matrix: Sequence[Floats], active: Entries) -> list[str]:
    """A Wilkinson diagram, in which a bulge is easier to follow than among hundreds of numbers."""

    def symbol(i: int, j: int) -> str:
        if (i, j) in active:
            return "*" if matrix[i][j] else "0"
        return "x" if matrix[i][j] else "."

    return [" ".join(symbol(i, j) for j in range(len(row))) for i, row in enumerate(matrix)]
