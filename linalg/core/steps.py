"""Watching an algorithm run.

Each algorithm is written once, as a generator that does `if watch: yield ...` and returns its
result. `@watchable` makes the plain function that runs it unwatched; `steps` runs the very same
code and hands over each step.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import wraps
from itertools import product
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

from .errors import ConvergenceError, InputError
from .kernels import Floats
from .matrix import Matrix

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T")

Picture = Callable[[], Iterable[Floats]]  # builds a step's rows from a private copy of the state
Region = tuple[Sequence[int], Sequence[int]]  # the entries where some rows cross some columns


class Step:
    """One thing that an algorithm did. `str(step)` says it in a sentence, counting rows from 1.

    `stage` is the phase of the algorithm, `kind` the type of move, and `residual` the quantity
    that the stage is driving down.
    """

    def __init__(
        self,
        stage: str,
        kind: str,
        sentence: str,
        picture: Picture,
        regions: Sequence[Region],
        residual: float,
    ) -> None:
        self.stage, self.kind, self.residual = stage, kind, residual
        self._sentence, self._picture, self._regions = sentence, picture, regions

    @property
    def matrix(self) -> Matrix:
        """The working matrix after the step, or else the current iterate."""
        return Matrix.unchecked(self._picture())

    @property
    def active(self) -> tuple[tuple[int, int], ...]:
        """The (row, column) of each entry of `matrix` that the step changed, counting from 0."""
        return tuple(sorted({entry for region in self._regions for entry in product(*region)}))

    def __str__(self) -> str:
        return self._sentence

    def __repr__(self) -> str:
        return f"<Step {self.stage}/{self.kind}: {self}>"


Steps = Generator[Step, None, R]


class Recorder(NamedTuple):
    """Makes steps that speak of the user's matrix, though the solver works on another.

    The solver's matrix is the user's divided by `scale`, perhaps `transposed`, and perhaps without
    some rows of zeros that bring it up to `height`.
    """

    scale: float = 1.0
    transposed: bool = False
    height: int = 0

    def step(
        self,
        stage: str,
        kind: str,
        sentence: str,
        picture: Picture,
        regions: Sequence[Region],
        residual: float,
    ) -> Step:
        def restored() -> Iterable[Floats]:
            rows = [[self.scale * entry for entry in row] for row in picture()]
            rows += [[0.0] * len(rows[0])] * (self.height - len(rows))
            return zip(*rows) if self.transposed else rows

        if self.transposed:
            regions = [(columns, rows) for rows, columns in regions]
        return Step(stage, kind, sentence, restored, regions, self.scale * residual)

    def number(self, value: float) -> str:
        return f"{self.scale * value + 0.0:.6g}"

    def entry(self, i: int, j: int) -> str:
        return f"({j + 1}, {i + 1})" if self.transposed else f"({i + 1}, {j + 1})"

    @property
    def row(self) -> str:
        """The user's word for one of the solver's rows."""
        return "column" if self.transposed else "row"

    @property
    def column(self) -> str:
        return "row" if self.transposed else "column"


Watch = Recorder | None


def watchable(algorithm: Callable[P, Steps[R]]) -> Callable[P, R]:
    """The plain function for a generator that takes the keyword `watch`."""

    @wraps(algorithm)
    def plain(*args: P.args, **kwargs: P.kwargs) -> R:
        return drain(algorithm(*args, **kwargs))

    plain.algorithm = algorithm  # type: ignore[attr-defined]
    return plain


def nested(function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Steps[R]:
    """The generator behind a watchable: `yield from nested(eigen, A, watch=watch)`."""
    algorithm: Callable[..., Steps[R]] | None = getattr(function, "algorithm", None)
    if algorithm is None:
        name = getattr(function, "__name__", function)
        raise InputError(f"{name!s:.40} has no steps to show: try steps(eigen, A) or steps(svd, A)")
    owner = [function.__self__] if hasattr(function, "__self__") else []
    return algorithm(*owner, *args, **kwargs)


def drain(algorithm: Steps[R]) -> R:
    """Run a generator to its end and return its result."""
    try:
        while True:
            next(algorithm)
    except StopIteration as end:
        result: R = end.value
        return result


def followed_by(algorithm: Steps[T], finish: Callable[[T], R]) -> Steps[R]:
    """Run an algorithm and pass its result through `finish`, even a partial result."""
    try:
        result = yield from algorithm
    except ConvergenceError as error:
        error.partial = finish(error.partial)
        raise
    return finish(result)


class Run(Generic[R]):
    """An algorithm in progress: an iterator of steps, with a `result` at the end."""

    def __init__(self, algorithm: Steps[R]) -> None:
        self._failure: BaseException | None = None
        self._steps = self._keeping_outcome(algorithm)

    def _keeping_outcome(self, algorithm: Steps[R]) -> Iterator[Step]:
        try:
            self._result = yield from algorithm
        except (Exception, KeyboardInterrupt) as failure:
            self._failure = failure
            raise

    def __iter__(self) -> Iterator[Step]:
        return self

    def __next__(self) -> Step:
        return next(self._steps)

    @property
    def result(self) -> R:
        """What the plain call returns. Any steps that are left are run first."""
        for _ in self:
            pass
        if self._failure:
            raise self._failure
        return self._result


def steps(function: Callable[..., R], /, *args: Any, **kwargs: Any) -> Run[R]:
    """Run a watchable function or method one step at a time.

    >>> from linalg import eigen
    >>> run = steps(eigen, [[2, 1], [1, 2]], method="jacobi")
    >>> print(next(run))
    Rotate rows and columns 1 and 2 by 45° to zero entry (1, 2), which was 1.
    >>> run.result.values
    Vector([3.0, 1.0])
    """
    return Run(nested(function, *args, **kwargs, watch=Recorder()))
