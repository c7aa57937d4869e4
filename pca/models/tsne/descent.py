"""Moving the map downhill on KL(P‖Q), which has many local minima, to a good one.

First P is exaggerated, which makes neighbours gather before the repulsion can fence them off from
each other, and the exaggeration fades away. These steps use momentum, which carries points through
small barriers. What is left is a long, shallow valley in which clusters swell and drift apart.
Momentum would need hundreds of steps to follow it, and L-BFGS needs about a hundred.

A map y is one flat list: every point's first coordinate, then every point's second, and so on.
"""

from collections import deque
from collections.abc import Callable, Iterator
from math import hypot, sqrt
from operator import add, mul, sub
from typing import NamedTuple

from linalg import Floats, dot, subtract_combination

FADING_STEPS, COASTING_STEPS = 40, 40  # with exaggeration, and then without
MOMENTUM = 0.9, 0.95  # in those two phases
LONGEST_PUSH = 5.0  # the gradient says little about anywhere further off than this
MEMORY = 6  # how many steps L-BFGS learns from
LONGEST_LEAP = 20.0


class Slope(NamedTuple):
    kl: float
    gradient: list[float]


Cost = Callable[[Floats, float], Slope]  # of a map, and a factor on P that only the gradient feels


class Move(NamedTuple):
    y: Floats
    kl: float
    kind: str
    exaggeration: float = 1.0


def descend(cost: Cost, y: Floats, sums: Floats, exaggeration: float) -> Iterator[Move]:
    """The map after each evaluation of the cost, without end. `sums` are the row sums of P."""
    # Point i hangs on springs whose stiffness adds up to at most 4 Σⱼ Pᵢⱼ. One over that is the
    # longest step that cannot overshoot, so there is no learning rate to choose.
    rates = [1 / (4 * total) for total in sums] * (len(y) // len(sums))
    for move in _with_momentum(cost, y, rates, len(sums), exaggeration):
        yield move
    yield from _by_lbfgs(cost, move.y, rates)


def as_columns(y: Floats, n: int) -> list[Floats]:
    return [y[start : start + n] for start in range(0, len(y), n)]


def _with_momentum(cost: Cost, y: Floats, rates: Floats, n: int, most: float) -> Iterator[Move]:
    """Nesterov's form, which takes the gradient where the velocity is about to lead."""
    velocity = [0.0] * len(y)
    for t in range(FADING_STEPS + COASTING_STEPS):
        exaggeration = most ** max(0.0, 1 - t / FADING_STEPS)
        momentum = MOMENTUM[t >= FADING_STEPS]
        y = _spread_out(y, n)
        kl, gradient = cost(y, exaggeration)
        yield Move(y, kl, "momentum", exaggeration)
        push = [-rate * g / exaggeration for rate, g in zip(rates, gradient)]
        push = [p if abs(p) < LONGEST_PUSH else LONGEST_PUSH * p / abs(p) for p in push]
        velocity = [momentum * v + p for v, p in zip(velocity, push)]
        y = [place + p + momentum * v for place, p, v in zip(y, push, velocity)]


def _spread_out(y: Floats, n: int) -> Floats:
    """Centred, with a spread of at least 1. Exaggeration would shrink unclustered data to a dot."""
    centred: list[float] = []
    for column in as_columns(y, n):
        mean = sum(column) / n
        centred += [place - mean for place in column]
    spread = hypot(*centred) / sqrt(len(y))
    return [place / spread for place in centred] if 0 < spread < 1 else centred


def _by_lbfgs(cost: Cost, y: Floats, rates: Floats) -> Iterator[Move]:
    """A step that raises the cost is taken back, and tried again shorter."""
    history: deque[_Lesson] = deque(maxlen=MEMORY)
    kl, gradient = cost(y, 1.0)
    while True:
        uphill = _newton_step(gradient, history, rates)
        length = LONGEST_LEAP / max(LONGEST_LEAP, *map(abs, uphill))
        while True:
            step = [-length * entry for entry in uphill]
            trial = list(map(add, y, step))
            slope = cost(trial, 1.0)
            if slope.kl <= kl:
                break
            length /= 3
            yield Move(y, kl, "retreat")
        change = list(map(sub, slope.gradient, gradient))
        if (curvature := dot(step, change)) > 0:  # or the next step might not lead downhill
            history.append(_Lesson(step, change, curvature))
        y, (kl, gradient) = trial, slope
        yield Move(y, kl, "L-BFGS")


class _Lesson(NamedTuple):
    """A step, the change in the gradient along it, and their dot product."""

    step: Floats
    change: Floats
    curvature: float


def _newton_step(gradient: Floats, history: deque[_Lesson], rates: Floats) -> Floats:
    """H⁻¹ times the gradient, for a Hessian H that fits the history: the two-loop recursion."""
    q, weights = gradient, []
    for step, change, curvature in reversed(history):
        weights.append(dot(step, q) / curvature)
        q = subtract_combination(q, weights[-1:], [change])
    scale = 1.0
    if history:
        _, change, curvature = history[-1]
        scale = curvature / dot(change, list(map(mul, rates, change)))
    q = [scale * rate * entry for rate, entry in zip(rates, q)]
    for (step, change, curvature), weight in zip(history, reversed(weights)):
        q = subtract_combination(q, [dot(change, q) / curvature - weight], [step])
    return q
