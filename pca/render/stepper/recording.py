"""`Excerpt`: the part of a run that is to be shown, from its input to the way that it ended."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from math import isnan, nan
from typing import Any

from linalg import ConvergenceError, Floats, Matrix, Rows, Step, steps
from linalg.core.checks import truth_value, whole_number
from linalg.core.entries import listed
from linalg.core.messages import Message

from ..english import counted, listing
from .answer import answer_of
from .stages import PREFIXES, Stage
from .start import warning_about_start

MOST_ENTRIES = 2500  # A matrix with more entries than this is not drawn.


class Excerpt:
    """The steps of `function(A, **options)`, or only the `first` few. They can be read once.

    A run that does not converge just ends, since its steps are the best account of what went wrong.
    `wording` turns the message of its error into text, so that an interface can spell the options.
    `sequel` is a watchable function of the run's result, whose steps and answer come after it.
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
        sequel: Callable[[Any], Any] | None = None,
    ) -> None:
        self.first = None if first is None else whole_number("first", first)
        # These are set after the last step. The outcome is "complete", "estimate", "failed", "cut",
        # or "doubtful" if a chosen start missed the eigenvalue. The ending says so in sentences.
        self.outcome = self.ending = ""
        self.answer: list[tuple[Stage, Matrix]] = []
        self._rows = [listed(row, "a row of the matrix") for row in listed(A, "the matrix")]
        self.size, self.height = sum(map(len, self._rows)), len(self._rows)
        names = list(map(str, getattr(A, "columns", ())))
        self._names = names if getattr(A, "has_header", True) else []
        table = A if hasattr(A, "n_input_rows") else None  # A masked array has a `filled` too.
        self.row_numbers: Sequence[int] = getattr(table, "row_numbers", range(1, self.height + 1))
        self._row_names = getattr(A, "row_names", None) or self.row_numbers
        self._rows_left_out = getattr(table, "n_input_rows", self.height) - self.height
        self._guesses = [(gap.i, gap.j) for gap in getattr(table, "filled", ())]
        # For each row that has any, the columns that were filled in, or that the model will fill.
        self.filled: dict[int, set[int]] = defaultdict(set)
        # A table goes on as it is, with its names. Anything else may have been used up by now.
        self._run = self._last_run = steps(function, A if names else self._rows, **options)
        self._function, self._options, self._sequel = function, options, sequel
        self._skip_solver, self._wording = truth_value("skip_solver", skip_solver), wording
        self.fits_model = hasattr(function, "__self__")
        self._too_large: set[Stage] = set()
        self.input = Stage("Input", "the matrix as it was given", None)
        if function.__name__ == "fit":
            shown = "the data, with its missing values filled in" if self._guesses else "the data"
            self.input = Stage("Input", shown, None, "cloud", "rows", "variables")

    def start(self) -> tuple[Matrix, Iterator[Step]]:
        """The input and the steps. One is taken now, so that the function refuses bad input."""
        rest = self._steps()
        taken = list(islice(rest, 1))
        given = Matrix.unchecked(map(_float, row) for row in self._rows)
        missing = [(i, j) for i, row in enumerate(given) for j, x in enumerate(row) if isnan(x)]
        for i, j in self._guesses or missing:
            self.filled[i].add(j)
        return given, chain(taken, rest)

    @property
    def opening(self) -> str:
        """The sentences of step 0, which must be asked for after `start`."""
        shape = f"{counted(len(self._rows), 'row')} and {counted(len(self._rows[0]), 'column')}"
        words = f"The input has {shape}{f': {listing(self._names)}' if self._names else ''}."
        if self._rows_left_out and self.input.down == "rows":
            words += f" It leaves out {counted(self._rows_left_out, 'row')} of the original table,"
            words += " and the other rows keep their numbers."
        if counts := Counter(sorted(chain(*self.filled.values()))):
            names = self.headings("variables", list(counts))
            where = listing([f"{n:,} in {name}" for n, name in zip(counts.values(), names)], most=4)
            missing = counted(counts.total(), "missing value")
            if self._guesses:
                return (
                    f"{words} It had {missing}: {where}. Each was filled in with an estimate, "
                    "which is marked. The fit treats these estimates as if they were measured."
                )
            words += f" It has {missing}: {where}."
        return words

    def headings(self, kind: str, places: Sequence[int]) -> list[str]:
        """The names of some rows or columns. `kind` is a stage's `down` or `across`."""
        known = {"rows": self._row_names, "variables": self._names}
        prefix = PREFIXES.get(kind, "")
        names = known.get(kind, [] if prefix else kind.split())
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
            for step in self._all_steps():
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
            self._conclude(count)

    def _all_steps(self) -> Iterator[Step]:
        yield from self._run
        if self._sequel:
            self._last_run = steps(self._sequel, self._run.result)
            yield from self._last_run

    def _conclude(self, count: int) -> None:
        result, iterations = self._last_run.result, self._options.get("iterations")
        found, self.answer = answer_of(result, self._function.__name__, settled=iterations is None)
        if iterations is None:
            self.outcome, end = "complete", f"is complete after {counted(count, 'step')}"
        else:
            self.outcome = "estimate"
            end = f"stops as asked, after {counted(iterations, 'iteration')}"
        if warning := warning_about_start(self._function, self._rows, self._options, result):
            self.outcome, found = "doubtful", [warning]
        if self._options.get("method") == "randomized":
            found.append("This method is approximate.")
        notes: list[str] = getattr(self._run.result, "_notes", list)()  # Only a PCA has them.
        self.ending = " ".join([f"The run {end}.", *found, *[f"Note: {note}" for note in notes]])


def _float(entry: Any) -> float:
    """The function has accepted the entry, so anything but a number is a missing value."""
    return float(entry) if hasattr(entry, "__float__") else nan
