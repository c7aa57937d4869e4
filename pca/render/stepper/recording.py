"""`Excerpt`: the part of a run that is to be shown, from its input to the way that it ended."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from math import nan
from typing import Any

from linalg import ConvergenceError, Floats, Matrix, Rows, Step, steps
from linalg.core.checks import whole_number
from linalg.core.entries import listed
from linalg.core.messages import Message

from ..english import counted, listing
from .answer import answer_of
from .stages import Stage

MOST_ENTRIES = 2500  # of a matrix that is drawn


class Excerpt:
    """The steps of `function(A, **options)`, or only the `first` few. They can be read once.

    A run that does not converge just ends, since its steps are the best account of what went wrong.
    `wording` turns the message of its error into text, so that an interface can spell the options.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        A: Rows,
        first: int | None,
        options: dict[str, Any],
        *,
        skip_solver: bool = False,
        wording: Callable[[Message], str] = str,
    ) -> None:
        self.first = None if first is None else whole_number("first", first)
        # Set after the last step. The outcome is "complete", "estimate", "failed" or "cut".
        self.outcome = self.ending = ""
        self.answer: list[tuple[Stage, Matrix]] = []
        self._rows = [listed(row, "a row of the matrix") for row in listed(A, "the matrix")]
        self.size, self.height = sum(map(len, self._rows)), len(self._rows)
        names = list(map(str, getattr(A, "columns", ())))
        self._names = names if getattr(A, "has_header", True) else []
        self._row_names = getattr(A, "row_names", None)
        # A table goes on as it is, with its names. Anything else may have been used up by now.
        self._run = steps(function, A if names else self._rows, **options)
        self._function, self._skip_solver, self._wording = function.__name__, skip_solver, wording
        self._iterations: int | None = options.get("iterations")
        self.fits_model = hasattr(function, "__self__")
        self._too_large: set[Stage] = set()
        self.input = Stage("Input", "the matrix as it was given", None)
        if self._function == "fit":
            self.input = Stage("Input", "the data", None, "cloud", "rows", "variables")

    def start(self) -> tuple[Matrix, Iterator[Step]]:
        """The input and the steps. One is taken now, so that the function refuses bad input."""
        rest = self._steps()
        taken = list(islice(rest, 1))
        return Matrix.unchecked(map(_float, row) for row in self._rows), chain(taken, rest)

    @property
    def opening(self) -> str:
        shape = f"{counted(len(self._rows), 'row')} and {counted(len(self._rows[0]), 'column')}"
        return f"The input has {shape}{f': {listing(self._names)}' if self._names else ''}."

    def headings(self, kind: str, places: Sequence[int]) -> list[str]:
        """The names of some rows or columns. `kind` is a stage's `down` or `across`."""
        known = {"rows": self._row_names, "variables": self._names, "components": None}
        names = known.get(kind, kind.split())
        prefix = {"variables": "x", "components": "PC"}.get(kind, "")
        return [str(names[i]) if names else f"{prefix}{i + 1}" for i in places]

    def matrix(self, stage: Stage, step: Step) -> Sequence[Floats]:
        """The step's matrix, or nothing if it is too large to draw, and so slow to build."""
        wide = stage.down == stage.across == "variables" and len(self._rows[0]) ** 2 > MOST_ENTRIES
        matrix = () if wide or stage in self._too_large else step.matrix
        if stage.picture == "matrix" and sum(map(len, matrix)) > MOST_ENTRIES:
            self._too_large.add(stage)
            return ()
        return matrix

    def _steps(self) -> Iterator[Step]:
        count = 0
        try:
            for step in self._run:
                if self._skip_solver and step.chapter == "solver":
                    continue
                if count == self.first:
                    self.outcome = "cut"
                    self.ending = f"The run goes on after step {count:,}; the rest is not shown."
                    return
                count += 1
                yield step
        except ConvergenceError as error:
            self.outcome, cause = "failed", self._wording(error.message)
            self.ending = f"The run failed after {counted(count, 'step')}, because {cause}."
        else:
            settled = self._iterations is None
            found, self.answer = answer_of(self._run.result, self._function, settled=settled)
            if self._iterations is None:
                self.outcome, end = "complete", f"is complete after {counted(count, 'step')}"
            else:
                self.outcome = "estimate"
                end = f"stops as asked, after {counted(self._iterations, 'iteration')}"
            self.ending = " ".join([f"The run {end}.", *found])


def _float(entry: Any) -> float:
    """The function has accepted it, so what is not a number is a gap."""
    return float(entry) if hasattr(entry, "__float__") else nan
