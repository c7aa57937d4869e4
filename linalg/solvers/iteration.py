"""Running power, inverse or Rayleigh quotient iteration: until it converges, or for N steps.

The algorithms keep v at length 1. A book that scales it in another way gets the same directions, so
`scale` changes only what is reported.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import starmap
from math import hypot, inf, sqrt
from operator import add
from typing import NamedTuple

from ..core.messages import Advice, Message, Option
from ..kernels.ordering import leading_sign, with_sign
from ..kernels.vectors import EPSILON, Floats, Lists, dot, dots, normalized
from ..watching.power import Row, iteration
from ..watching.steps import Steps
from .convergence import Convergence, Estimate
from .spectrum import Options, cut_short

MAX_ITER = {"power": 100_000, "inverse": 100_000, "Rayleigh quotient": 1000}
# These are the reasons why a run may not converge. A symmetric matrix is never defective.
NEAR_TIE = "two eigenvalues may nearly tie"
WITHOUT_SYMMETRY = (
    f"{NEAR_TIE}, be complex, or be one repeated eigenvalue with only one eigenvector "
    "(a defective matrix)"
)
# For each `scale`, this gives the number that a unit vector is divided by.
SIZES: dict[str, Callable[[Floats], float]] = {
    "length": lambda v: 1.0,
    "inf": lambda v: max(map(abs, v)),
    "largest": lambda v: leading_sign(v) * max(map(abs, v)),
}


class Method(NamedTuple):
    name: str  # a key of MAX_ITER
    A: Lists
    shift: float  # The method multiplies by A − shift·I, or solves a system with that matrix.
    algorithm: Callable[[Floats], Iterable[tuple[float, Floats, float]]]  # It takes a unit vector.
    scale: str = "length"

    def estimates(self, start: Floats) -> Iterator[Estimate]:
        return starmap(Estimate, self.algorithm(normalized(start)))


def until_settled(
    method: Method, start: Floats, options: Options, which: int | None = None
) -> Steps[tuple[Row, str]]:
    """Go on until Av = λv. The result is the last row of the table, and any failure.

    `which` counts the eigenvectors, if this is one of several.
    """
    tol, limit = options.limits(4 * EPSILON, MAX_ITER[method.name])
    test = Convergence(method.A, method.shift, method.name != "power", tol)
    estimates = method.estimates(start)
    older = old = new = next(estimates)
    row = _first_row(method, start, new)
    while True:
        yield iteration(which or 1, row, options.view)
        if test.is_settled(new, [old.value, older.value if row.number > 1 else inf]):
            return row._replace(estimate=new.value), ""
        swing = test.swing(older.v, old.v, new.v)
        if swing > 1e-6:
            return row, _tie(method, new, options.view.scale)
        if swing:  # In a near tie, rounding errors keep v swinging. The answer lies midway.
            midway = map(add, new.v, with_sign(dot(new.v, old.v), old.v))
            estimates = method.estimates(list(midway))
        if row.number == limit:
            cause = NEAR_TIE if test.symmetric else WITHOUT_SYMMETRY
            return row, cut_short(f"{method.name} iteration", limit, cause, which is None)
        older, old, new = old, new, next(estimates)
        row = _next_row(method, row, old, new, test)


def repeat(method: Method, start: Floats, options: Options, iterations: int) -> Steps[Row]:
    """Make exactly so many steps, as an exercise does. The result is the last row of the table."""
    count = options.exactly(iterations)
    test = Convergence(method.A, method.shift, method.name != "power", 0.0)
    estimates = method.estimates(start)
    new = next(estimates)
    row = _first_row(method, start, new)
    yield iteration(1, row, options.view)
    for _ in range(count):
        old = new
        # At an eigenvector, a step would only add rounding error, or give 0/0. So keep v, and
        # change its sign if the step would.
        if not test.is_exact(old):
            new = next(estimates)
        elif method.name != "Rayleigh quotient" and old.value < method.shift - test.rounding(old.v):
            new = old._replace(v=with_sign(-1, old.v))
        row = _next_row(method, row, old, new, test)
        yield iteration(1, row, options.view)
    return row


def scaled(v: Floats, scale: str) -> list[float]:
    size = SIZES[scale](v)
    return [x / size + 0.0 for x in v]


def _first_row(method: Method, start: Floats, first: Estimate) -> Row:
    return Row(0, first.v if method.scale == "length" else start, first.value, None, first.residual)


def _next_row(method: Method, row: Row, old: Estimate, new: Estimate, test: Convergence) -> Row:
    """What a hand computation gets: a product or a solve, divided by its size."""
    x = scaled(new.v, method.scale)
    if method.name == "Rayleigh quotient":
        return Row(row.number + 1, x, new.value, None, new.residual)
    # This is the length of the previous row's vector divided by the length of x, with a sign.
    ratio = SIZES[method.scale](new.v) * dot(row.vector, old.v)
    if method.name == "power":
        divisor = offset = ratio * test.stretch(old)
    else:
        offset = test.stretch(new) / ratio
        divisor = 1 / offset if offset else inf
    estimate = method.shift + offset if method.scale == "largest" else new.value
    return Row(row.number + 1, x, estimate, divisor, new.residual, method.name == "inverse")


def _tie(method: Method, last: Estimate, scale: float) -> str:
    """The message for a v that flips, because it is a mix of two eigenvectors.

    Their eigenvalues are centre ± distance, so (A − centre·I)²v is distance²·v.
    """
    centre = last.value if method.name == "Rayleigh quotient" else method.shift
    distance, v = 1.0, last.v
    for _ in range(2):
        w = [y - centre * x for x, y in zip(v, dots(method.A, v))]
        distance, v = distance * sqrt(hypot(*w)), normalized(w)
    high, low = scale * (centre + distance), scale * (centre - distance)
    pair = f"{high:g} and {low:g}" if centre else f"±{high:g}"
    shift = float(f"{scale * (centre + distance / 2):g}")  # Six digits are enough to type.
    return Message(
        f"the pair of eigenvalues {pair} attract {method.name} iteration equally, so the vector "
        "flips for ever",
        Advice(": break the tie with ", Option("shift", shift)),
    )
