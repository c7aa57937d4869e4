"""Watching an algorithm run.

There are three layers. An algorithm is a generator of its own moves. A narrator is a generator that
turns those moves into steps. A solver offers the narration to whoever may be watching, and then
makes any moves that are left:

    moves = jacobi(A, V, pivots)
    yield narrate_rotations(moves, A)
    run(moves)

A watcher draws the moves through the narrator, one step at a time. The plain call drops the
narration unread, so it costs nothing, and both run the very same arithmetic.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import wraps
from itertools import product
from typing import Any, Generic, ParamSpec, TypeVar, get_args

from ..core.array import Matrix
from ..core.errors import InputError
from ..kernels.outlines import run
from ..kernels.vectors import Floats

P = ParamSpec("P")
R = TypeVar("R")

Picture = Callable[[], Iterable[Floats]]  # builds a step's rows from a private copy of the state
Region = tuple[Sequence[int], Sequence[int]]  # the entries where some rows cross some columns


class Step:
    """One thing that an algorithm did. `str(step)` says it in a sentence, counting rows from 1.

    `stage` is the phase of the algorithm, `kind` the type of move, and `residual` the quantity
    that the stage is driving down. `chapter` is "solver", but in the steps that a model tells
    around its solver's. `bulge` has the entries, if any, that a sweep is chasing out of the band.
    """

    def __init__(
        self,
        stage: str,
        kind: str,
        sentence: str,
        picture: Picture,
        regions: Sequence[Region] = (),
        residual: float = 0.0,
        chapter: str = "solver",
    ) -> None:
        self.stage, self.kind, self.residual, self.chapter = stage, kind, residual, chapter
        self.bulge: tuple[tuple[int, int], ...] = ()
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


Narration = Iterator[Step]
Steps = Generator[Step | Narration, None, R]  # what a solver is: it yields these, and returns an R


def watchable(solver: Callable[P, Steps[R]]) -> Callable[P, R]:
    """The plain function for a generator of steps, or of narrations. `steps` can watch it.

    >>> @watchable
    ... def halve(x):
    ...     while x > 1:
    ...         x /= 2
    ...         yield Step("shrink", "halving", f"Halve it to {x}.", lambda x=x: [[x]])
    ...     return x
    >>> halve(3), [str(step) for step in steps(halve, 3)]
    (0.75, ['Halve it to 1.5.', 'Halve it to 0.75.'])
    """

    @wraps(solver)
    def plain(*args: P.args, **kwargs: P.kwargs) -> R:
        return drain(solver(*args, **kwargs))

    if returned := get_args(solver.__annotations__.get("return")):
        solver.__annotations__["return"] = returned[-1]  # `help` shows what the plain call gives
    plain.generator = solver  # type: ignore[attr-defined]
    return plain


def nested(function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Steps[R]:
    """Call one watchable from another: `values, vectors = yield from nested(eigen, A)`."""
    solver: Callable[..., Steps[R]] | None = getattr(function, "generator", None)
    if solver is None:
        name = getattr(function, "__name__", function)
        raise InputError(f"{name!s:.40} has no steps to show: try steps(eigen, A) or steps(svd, A)")
    owner = [function.__self__] if hasattr(function, "__self__") else []
    return solver(*owner, *args, **kwargs)


def drain(solver: Steps[R]) -> R:
    """Run a solver to its end, unwatched, and return its result."""
    try:
        while True:
            next(solver)
    except StopIteration as end:
        result: R = end.value
        return result


class Run(Generic[R]):
    """An algorithm in progress: an iterator of steps, with a `result` at the end."""

    def __init__(self, solver: Steps[R]) -> None:
        self._failure: BaseException | None = None
        self._steps = self._narrated(solver)

    def _narrated(self, solver: Steps[R]) -> Narration:
        try:
            while True:
                told = next(solver)
                yield from [told] if isinstance(told, Step) else told
        except StopIteration as end:
            self._result: R = end.value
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
        run(self)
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
    return Run(nested(function, *args, **kwargs))
