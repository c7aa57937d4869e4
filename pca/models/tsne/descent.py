"""Moving the map downhill on KL(P‖Q), which has many local minima, to a good one.

Gather: P is exaggerated at first, so that neighbours come together before the repulsion can fence
them off from each other, and the exaggeration slowly fades. These steps have momentum, which
carries points over small barriers.

Settle: what is left is a long, shallow valley, along which clusters swell and drift apart. Momentum
would need hundreds of steps to follow it, and L-BFGS needs a few dozen.

A map y is one flat list: every point's first coordinate, then every point's second, and so on.
"""

from collections import deque
from collections.abc import Callable, Iterator
from math import copysign, hypot, sqrt
from operator import add, sub
from typing import NamedTuple

from linalg import Floats

from .lbfgs import InverseHessian

MOMENTUM = 0.95
FADING = 0.8  # the share of the gathering steps over which the exaggeration falls to 1
LONGEST_PUSH, LONGEST_LEAP = 5.0, 20.0  # of a coordinate in one step, gathering and settling

TOL, MAX_ITER = 3e-4, 2000
WINDOW = 10  # progress is averaged over this many steps
SMALL_KL = 0.01  # a perfect map may lie at infinity, so progress is never judged against less


class Slope(NamedTuple):
    kl: float
    gradient: list[float]


Cost = Callable[[Floats, float], Slope]  # of a map, and a factor on P that only the gradient feels


class Move(NamedTuple):
    y: Floats
    kl: float
    kind: str
    exaggeration: float = 1.0
    converged: bool = False


def descend(cost: Cost, y: Floats, sums: Floats, exaggeration: float, tol: float) -> Iterator[Move]:
    """The map after each step, until it has converged. `sums` are the row sums of P."""
    # Point i hangs on springs whose stiffness adds up to at most 4 Σⱼ Pᵢⱼ. A step of one over that
    # cannot overshoot its neighbours, so there is no learning rate to choose.
    n = len(sums)
    rates = [1 / (4 * total) for total in sums] * (len(y) // n)
    for move in _gather(cost, y, rates, n, exaggeration):
        yield move
        y = move.y
    recent: deque[float] = deque(maxlen=WINDOW + 1)
    for move in _settle(cost, y, rates):
        recent.append(move.kl)
        if len(recent) > WINDOW and recent[0] - move.kl <= WINDOW * tol * max(move.kl, SMALL_KL):
            yield move._replace(converged=True)
            return
        yield move


def gathering_steps(n: int) -> int:
    """Small maps get more: their steps are cheap, and one misplaced group matters more in them."""
    return min(200, max(100, 125_000 // n))


def as_columns(y: Floats, n: int) -> list[Floats]:
    return [y[start : start + n] for start in range(0, len(y), n)]


def as_points(y: Floats, n: int) -> list[Floats]:
    return list(zip(*as_columns(y, n)))


def _gather(cost: Cost, y: Floats, rates: Floats, n: int, most: float) -> Iterator[Move]:
    """Nesterov's momentum, which takes the gradient where the velocity is about to lead."""
    velocity, steps = [0.0] * len(y), gathering_steps(n)
    for t in range(steps):
        exaggeration = most ** max(0.0, 1 - t / (FADING * steps))
        y = _spread_out(y, n)
        kl, gradient = cost(y, exaggeration)
        yield Move(y, kl, "momentum", exaggeration)
        push = [-rate * slope / exaggeration for rate, slope in zip(rates, gradient)]
        push = [p if abs(p) < LONGEST_PUSH else copysign(LONGEST_PUSH, p) for p in push]
        velocity = [MOMENTUM * v + p for v, p in zip(velocity, push)]
        y = [place + p + MOMENTUM * v for place, p, v in zip(y, push, velocity)]


def _spread_out(y: Floats, n: int) -> Floats:
    """Centred, with a spread of at least 1. Exaggeration would shrink unclustered data to a dot."""
    centred: list[float] = []
    for column in as_columns(y, n):
        mean = sum(column) / n
        centred += [place - mean for place in column]
    spread = hypot(*centred) / sqrt(len(y))
    return [place / spread for place in centred] if 0 < spread < 1 else centred


def _settle(cost: Cost, y: Floats, rates: Floats) -> Iterator[Move]:
    """A step that raises the cost is taken back and tried again shorter, so it never rises."""
    inverse_hessian = InverseHessian(rates)
    here = cost(y, 1.0)
    while True:
        uphill = inverse_hessian.times(here.gradient)
        length = LONGEST_LEAP / max(LONGEST_LEAP, *map(abs, uphill))
        while True:
            step = [-length * entry for entry in uphill]
            trial = list(map(add, y, step))
            there = cost(trial, 1.0)
            if there.kl <= here.kl:
                break
            yield Move(y, here.kl, "retreat")
            length /= 3
        inverse_hessian.learn(step, list(map(sub, there.gradient, here.gradient)))
        y, here = trial, there
        yield Move(y, here.kl, "L-BFGS")
