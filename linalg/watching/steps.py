"""Watching an algorithm run.

There are three layers. An algorithm is a generator of its own moves. A narrator is a generator that
turns those moves into steps. A solver yields the narrator, and then makes any moves that are left:

    moves = jacobi(A, V, pivots)
    yield narrate_rotations(moves, A)
    run(moves)

`steps` runs the narrator, which asks for one move at a time. A plain call never starts the
narrator, so the sentences cost nothing. Both calls do exactly the same arithmetic.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import wraps
from itertools import product
from types import MethodType
from typing import Any, Generic, ParamSpec, TypeVar, get_args

from ..core.array import Matrix
from ..core.errors import InputError
from ..kernels.outlines import run
from ..kernels.vectors import Floats

P = ParamSpec("P")
R = TypeVar("R")

Picture = Callable[[], Iterable[Floats]]  # It builds a step's rows from a copy of the state.
Region = tuple[Sequence[int], Sequence[int]]  # the entries where some rows cross some columns


class Step:
    """One thing that an algorithm did. `str(step)` says it in a sentence, counting rows from 1.

    Args:
        stage: The phase of the algorithm, such as "diagonalise".
        kind: The type of move, such as "rotation".
        sentence: What `str(step)` gives.
        picture: A function with no arguments, which gives the rows of `matrix`.
        regions: Pairs (rows, columns) of indices. The step changed the entries where they cross.
        residual: The quantity that this stage is reducing towards zero.
        chapter: "solver", except in the steps that a model adds before and after its solver's.

    Attributes:
        stage, kind, residual, chapter: As above.
        matrix: The working matrix after the step, or the current vector of an iteration.
        active: The (row, column) of each entry that the step changed, counting from 0.
        bulge: The (row, column) of each entry that a QR sweep has made nonzero outside the band.

    >>> from linalg import eigen
    >>> step = next(steps(eigen, [[2, 1], [1, 2]], method="jacobi"))
    >>> step.stage, step.kind, step.matrix
    ('diagonalise', 'rotation', Matrix([[3.0, 0.0], [0.0, 1.0]]))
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
Steps = Generator[Step | Narration, None, R]  # A solver yields these, and returns an R.


def watchable(solver: Callable[P, Steps[R]]) -> Callable[P, R]:
    """A decorator that turns a generator of steps into a plain function, which `steps` can watch.

    Args:
        solver: A generator function. It yields steps or iterators of steps, and returns a result.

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
        solver.__annotations__["return"] = returned[-1]  # `help` shows what the plain call gives.
    plain.generator = solver  # type: ignore[attr-defined]
    return plain


def nested(function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Steps[R]:
    """Call one watchable function from another, so that the steps of both are shown.

    Args:
        function: The watchable function or method to call.
        args, kwargs: Its arguments.

    Raises:
        InputError: The function is not watchable.

    >>> from linalg import eigen
    >>> @watchable
    ... def largest(A):
    ...     values, vectors = yield from nested(eigen, A, method="jacobi")
    ...     return values[0]
    >>> largest([[2, 1], [1, 2]]), len(list(steps(largest, [[2, 1], [1, 2]])))
    (3.0, 1)
    """
    solver: Callable[..., Steps[R]] | None = getattr(function, "generator", None)
    owner = [function.__self__] if isinstance(function, MethodType) else []
    if solver is None:
        name = getattr(function, "__name__", function)
        name = f"{type(owner[0]).__name__}.{name}" if owner else name
        raise InputError(f"{name!s:.40} has no steps to show: try steps(eigen, A) or steps(svd, A)")
    return solver(*owner, *args, **kwargs)


def drain(solver: Steps[R]) -> R:
    """Run a generator of steps to its end, without showing the steps, and return its result.

    Args:
        solver: The generator, such as `nested` returns.

    >>> from linalg import eigenvalues
    >>> drain(nested(eigenvalues, [[2, 0], [0, 5]]))
    Vector([5.0, 2.0])
    """
    try:
        while True:
            next(solver)
    except StopIteration as end:
        result: R = end.value
        return result


class Run(Generic[R]):
    """An algorithm in progress. It is an iterator of steps, and `steps` returns one.

    Args:
        solver: A generator of steps, such as `nested` returns.

    Attributes:
        result: What the plain call returns. Asking for it runs any steps that are left, and raises
            any error that the plain call would raise.

    >>> from linalg import eigenvalues
    >>> run = steps(eigenvalues, [[2, 1], [1, 2]], method="jacobi")
    >>> [step.kind for step in run], run.result
    (['rotation'], Vector([3.0, 1.0]))
    """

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
    """Run an algorithm one step at a time.

    Args:
        function: A watchable function or method, such as `eigen`, `svd`, `qr` or `PCA().fit`.
        args, kwargs: Its arguments.

    Returns:
        A `Run`, which is an iterator of `Step`s and has the `result`.

    Raises:
        InputError: The function is not watchable.

    >>> from linalg import eigen
    >>> run = steps(eigen, [[2, 1], [1, 2]], method="jacobi")
    >>> print(next(run))
    Rotate rows and columns 1 and 2 by 45° to zero entry (1, 2), which was 1.
    >>> run.result.values
    Vector([3.0, 1.0])
    """
    return Run(nested(function, *args, **kwargs))
