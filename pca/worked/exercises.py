"""Exercises for pencil and paper, each with its short answer and its worked solution.

`generator` finds the numbers, and `prose.questions` has the words.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import cycle, islice, takewhile

from linalg import InputError
from linalg.core.checks import one_of, whole_number
from linalg.core.messages import Option
from linalg.core.randomness import generator

from ..render.blocks import Block, Equation, Heading
from ..render.document import Document
from .calculation import Calculation
from .explain import WorkedSolution, explain_eigen, explain_svd, worked_pca, worked_power
from .generator import TABLES, Problem, problem
from .prose import questions

SHAPES = {"pca": (5, 3), "covariance": (3, 3), "eigen": (3, 3), "svd": (3, 2), "power": (3, 3)}
MOST_ROWS, MOST_COLUMNS, MOST_EXERCISES = 30, 8, 100
# If one draw in ten were still new, this many repeats in a row would have a chance of 1 in 38,000.
MOST_REPEATS = 100
# Each of the first exercises on a sheet gets a few draws, to find eigenvalues that are new. A
# default table has only about 20 sets of eigenvalues, so later exercises take the first draw.
VARIED_EXERCISES, DRAWS_FOR_VARIETY = 20, 5


class Exercise:
    """One problem, as `exercise` returns it. Printing it shows the question.

    Attributes:
        kind: "pca", "covariance", "eigen", "svd" or "power".
        data: The table or the matrix, as a list of rows of whole numbers.
        start: The first vector of a "power" exercise. For other kinds it is empty.
        ddof: The variances of a "pca" exercise divide by n − ddof.
        question: A document that states the problem.
        answer: A document with the results alone.
        solution: A document with every step. Its `values` are the exact eigenvalues or, for an
            SVD, the singular values.

    Print a document, or ask for its `markdown()` or its `latex()`.

    >>> task = exercise("covariance", columns=2)
    >>> task.data, task.solution.values
    ([[12, 2], [2, 15]], (16, 11))
    """

    def __init__(self, kind: str, numbers: Problem, ddof: int) -> None:
        self.kind, self.ddof = kind, ddof
        self.data, self.start = numbers.data, numbers.start
        self.question = Document(questions.question(kind, self.data, self.start, ddof))

    @cached_property
    def answer(self) -> Document:
        """The results alone, as they appear in the key of a sheet."""
        if self.kind in ("pca", "covariance"):
            return Document(questions.pca_answer(self._calculation()))
        # The solutions of the other kinds end with their results, as a run of equations.
        ending = takewhile(lambda block: isinstance(block, Equation), self.solution.blocks[::-1])
        return Document(reversed(list(ending)))

    @cached_property
    def solution(self) -> WorkedSolution:
        """Every step from the question to the answer."""
        if self.kind == "power":
            return worked_power(self.data, self.start)
        if self.kind == "svd":
            return explain_svd(self.data)
        if self.kind == "eigen":
            return explain_eigen(self.data)
        return worked_pca(self._calculation(), decimals=None, is_exercise=True)

    def __repr__(self) -> str:
        return str(self.question)

    def _repr_markdown_(self) -> str:
        """A notebook shows the question as mathematics."""
        return self.question.markdown()

    def _calculation(self) -> Calculation:
        return Calculation(self.data, self.kind == "covariance", False, self.ddof, k=1)


def exercise(
    kind: str = "pca",
    *,
    rows: int | None = None,
    columns: int | None = None,
    ddof: int = 0,
    random_state: int | None = 0,
) -> Exercise:
    """A problem to be done by hand, with its `data`, `question`, `answer` and `solution`.

    At the default sizes, every eigenvalue (for an SVD, the square of every singular value) is a
    whole number of size at most 50, and those that are not 0 multiply to at most 2,000.

    Args:
        kind: "pca" gives a table of data, and "covariance" gives a covariance matrix. "eigen"
            asks for the eigenvalues and eigenvectors of a symmetric matrix, "svd" for a singular
            value decomposition, and "power" for three iterations of the power method.
        rows: From 2 to 30. The default is 5 for "pca", and otherwise 3.
        columns: From 2 to 8. The default is 2 for "svd", and otherwise 3. The size of a square
            matrix is `columns` if that is given, and otherwise `rows`.
        ddof: 0 or 1. The variances of a "pca" exercise divide by n − ddof.
        random_state: The same seed gives the same problem. None gives a new problem each time.

    Returns:
        An `Exercise`. Printing it shows the question.

    Raises:
        InputError: The kind is unknown, or a number is outside its range.

    >>> task = exercise("eigen", columns=2, random_state=1)
    >>> (a, b), (_, d) = task.data
    >>> larger, smaller = task.solution.values
    >>> larger + smaller == a + d and larger * smaller == a * d - b * b
    True
    """
    return exercises([kind], 1, rows, columns, ddof, random_state)[0]


def exercises(
    kinds: Sequence[str],
    count: int,
    rows: int | None,
    columns: int | None,
    ddof: int,
    random_state: int | None,
) -> list[Exercise]:
    """`count` exercises that take the kinds in turn. No two of them have the same data."""
    shapes = {kind: _shape(kind, rows, columns) for kind in kinds}
    count, ddof = whole_number("count", count, 1, MOST_EXERCISES), whole_number("ddof", ddof, 0, 1)
    random = generator(random_state)
    tasks: list[Exercise] = []
    used_values: list[Sequence[int]] = []
    for kind in islice(cycle(kinds), count):
        m, n = shapes[kind]
        draws = (problem(kind, m, n, ddof, random) for _ in range(MOST_REPEATS))
        unused = (p for p in draws if all(p.data != task.data for task in tasks))
        new = None
        for new in islice(unused, DRAWS_FOR_VARIETY if len(tasks) < VARIED_EXERCISES else 1):
            if not new.values or new.values not in used_values:
                break
        if new is None:
            raise InputError(
                f"too few different {kind} exercises of size {m} × {n} were found: lower ",
                Option("count"),
                f" to {len(tasks)}, or choose another size",
            )
        tasks.append(Exercise(kind, new, ddof))
        used_values.append(new.values)
    return tasks


def sheet(tasks: Sequence[Exercise], *, key: bool, solutions: bool) -> Document:
    """The numbered questions, and then the short answers and the solutions if they are wanted."""
    blocks: list[Block] = []
    for number, task in enumerate(tasks, 1):
        blocks += [Heading(f"Exercise {number}"), *task.question.blocks]
    if key:
        blocks += [Heading("Key", is_title=True), questions.OTHER_SIGNS]
        for number, task in enumerate(tasks, 1):
            blocks += [Heading(f"Answer {number}"), *task.answer.blocks]
    for number, task in enumerate(tasks if solutions else [], 1):
        blocks += [Heading(f"Solution {number}", is_title=True), *task.solution.blocks[1:]]
    return Document(blocks)


def _shape(kind: str, rows: int | None, columns: int | None) -> tuple[int, int]:
    m, n = SHAPES[one_of("kind", kind, SHAPES)]
    is_square = kind not in TABLES
    if rows is not None:
        m = whole_number("rows", rows, 2, MOST_COLUMNS if is_square and not columns else MOST_ROWS)
    if columns is not None:
        n = whole_number("columns", columns, 2, MOST_COLUMNS)
    if is_square:
        m = n = m if columns is None else n
    return m, n
