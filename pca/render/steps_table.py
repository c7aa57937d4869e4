"""A run as a textbook sets it out: a table of iterates, or else each matrix in turn."""

from collections.abc import Callable, Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal, localcontext
from itertools import groupby, islice
from math import isinf, isnan
from typing import Any

from linalg import ConvergenceError, Floats, Iterate, Rows, Step, steps
from linalg.core.checks import whole_number

from .blocks import Block, Equation, Grid, Heading, Paragraph, Text
from .document import Document
from .maths import Math, array, formula, indexed, scientific
from .stepper.stages import stage_of

MOST_STEPS = 10_000  # This many steps are shown, unless `first` asks for another number.
MOST_DECIMALS = 17
MOST_ENTRIES = 10  # A table has room across the page for this many entries of a vector or a row.


def steps_table(
    function: Callable[..., Any],
    A: Rows,
    /,
    *,
    first: int | None = None,
    decimals: int | None = None,
    **options: Any,
) -> Document:
    """Run an algorithm, and set out its steps as a textbook does.

    An iteration on one vector, such as power iteration, gives a table with a row for each
    iteration. Any other run gives a sentence for each step, with its matrix if that is small.

    Args:
        function: The algorithm. It may be any function that `linalg.steps` takes.
        A: The matrix, or the data, to run it on.
        first: Show only this many steps. None means 10,000.
        decimals: The number of decimal places, from 0 to 17. None means 4, with powers of ten for
            very small numbers.
        **options: These are passed to `function`.

    Returns:
        A `Document`. Print it, or call its `markdown()` or its `latex()`. If the run does not
        converge, the document ends by saying so.

    Raises:
        InputError: `first` or `decimals` is out of range, or `function` refuses its input.

    >>> from linalg import power_iteration
    >>> A = [[2, 1], [1, 2]]
    >>> print(steps_table(power_iteration, A, start=[1, 0], scale="largest", iterations=2))
    Iteration      v₁      v₂  Estimate
            0  1.0000  0.0000    2.0000
            1  1.0000  0.5000    2.0000
            2  1.0000  0.8000    2.5000
    """
    most = MOST_STEPS if first is None else whole_number("first", first)
    if decimals is not None:
        whole_number("decimals", decimals, 0, MOST_DECIMALS)
    taken: list[Step] = []
    run, ending = steps(function, A, **options), []
    try:
        taken.extend(islice(run, most))
        if next(run, None):
            ending = [Paragraph("The run goes on; the rest is not shown.")]
    except ConvergenceError:
        ending = [Paragraph("The run ends here, and has not converged.")]

    stages = [list(group) for _, group in groupby(taken, lambda step: step.stage)]
    is_fit = hasattr(function, "__self__")
    blocks: list[Block] = [] if taken else [Paragraph("There are no steps to take.")]
    for stage in stages:
        if len(stages) > 1:
            blocks.append(Heading(stage_of(stage[0]).title))
        if iterates := [step for step in stage if isinstance(step, Iterate)]:
            blocks += _table(iterates, decimals)
        else:
            blocks += [block for step in stage for block in _with_matrix(step, decimals, is_fit)]
    return Document(blocks + ending)


def _table(iterates: Sequence[Iterate], decimals: int | None) -> Iterator[Block]:
    entries = list(zip(*[step.matrix.T[0] for step in iterates]))
    header: list[Text] = ["Iteration"]
    columns: list[Sequence[Text]] = [[str(step.iteration) for step in iterates]]

    def add(title: Text, numbers: Sequence[float | None], size: float) -> None:
        header.append(title)
        columns.append(["" if x is None else _number(x, decimals, size) for x in numbers])

    for i, entry in enumerate(entries[:MOST_ENTRIES]):
        add(indexed("v", i), entry, 1)
    if any(step.divisor not in (None, step.estimate) for step in iterates):
        add("Divisor", [step.divisor for step in iterates], abs(iterates[-1].divisor or 0))
    add("Estimate", [step.estimate for step in iterates], abs(iterates[-1].estimate))
    yield Grid(header, list(zip(*columns)), "r" * len(header))
    if len(entries) > MOST_ENTRIES:
        yield Paragraph(f"These are the first {MOST_ENTRIES} of v's {len(entries):,} entries.")


def _with_matrix(step: Step, decimals: int | None, is_fit: bool) -> Iterator[Block]:
    """A model's fit shows different matrices at different steps, so each of them is named."""
    yield Paragraph(str(step))
    rows: Sequence[Floats] = step.matrix
    if 0 < len(rows) <= 2 * MOST_ENTRIES and 0 < len(rows[0]) <= MOST_ENTRIES:
        if is_fit:
            yield Paragraph(f"This matrix shows {stage_of(step).matrix}:")
        size = max((abs(x) for row in rows for x in row if not isnan(x)), default=0.0)
        yield Equation(array([[_number(x, decimals, size) for x in row] for row in rows]))


def _number(x: float, decimals: int | None, size: float) -> Math:
    """The number in decimals, or with a power of ten if it is huge.

    `size` is the size of the numbers beside it. Unless `decimals` was chosen, a tiny size also
    calls for a power of ten, because all those numbers would look like 0.
    """
    places = 4 if decimals is None else decimals
    if isinf(x) or isnan(x):
        return formula("∞" if isinf(x) else "NA")
    if x and (abs(x) >= 1e12 or (decimals is None and 0 < size < 1e-3)):
        return scientific(f"{x:.{places}e}")
    return formula(in_decimals(x, places).replace("-", "−"))


def in_decimals(x: float, places: int) -> str:
    """Rounded as on paper, where a final 5 goes up, even if rounding error has made it 4999….

    >>> in_decimals(0.53125, 4), in_decimals(0.5312499999999999, 4), in_decimals(-1e-9, 2)
    ('0.5313', '0.5313', '0.00')
    """
    with localcontext(rounding=ROUND_HALF_UP):
        text = f"{Decimal(f'{x:.{places + 8}f}'):.{places}f}"
    # The format `z` would drop the sign of a zero. But for a Decimal it needs the module
    # _pydecimal, which Python in a browser does not have.
    return text if float(text) else text.removeprefix("-")
