"""Moving the map downhill on KL(P‖Q), which has many local minima, to a good one.

Gather: P is exaggerated at first, so that neighbours come together before the repulsion can fence
them off from each other, and the exaggeration slowly fades. These steps have momentum, which
carries points over small barriers.

Settle: what is left is a long, shallow valley, along which clusters swell and drift apart. Momentum
would need hundreds of steps to follow it, and L-BFGS needs a few dozen.

A map y is one flat list: every point's first coordinate, then every point's second, and so on.
"""

from collections.abc import Callable, Iterator
from math import copysign, hypot, sqrt
from operator import add, sub
from typing import NamedTuple

from linalg import Floats

from .lbfgs import InverseHessian

MOMENTUM = 0.95
LONGEST_PUSH, LONGEST_LEAP = 5.0, 20.0  # of a coordinate in one step, gathering and settling

TOL, MAX_ITER = 5e-4, 2000
WARM_UP = 30  # L-BFGS may crawl for this many steps before it has learnt the way down the valley
WINDOW = 10  # the gain is averaged over this many steps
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


def descend(
    cost: Cost, y: Floats, sums: Floats, exaggeration: float, steps: int, tol: float
) -> Iterator[Move]:
    """The map after each step, until it has converged. `sums` are the row sums of P.

    It gathers for so many `steps`, and then settles.
    """
    # Point i hangs on springs whose stiffness adds up to at most 4 Σⱼ Pᵢⱼ. At a rate of one over
    # that, their pull cannot take it past its neighbours, so there is no learning rate to choose.
    n = len(sums)
    rates = [1 / (4 * total) for total in sums] * (len(y) // n)
    for move in _gather(cost, y, rates, n, exaggeration, steps):
        yield move
        y = move.y
    yield from _settle(cost, y, rates, tol)


def gathering_steps(n: int, init: str) -> int:
    """Small maps get more: their steps are cheap, and one misplaced group matters more in them."""
    most = 250 if init == "random" else 150  # a random start has knots to undo
    return min(most, max(110, 200_000 // n))


def as_columns(y: Floats, n: int) -> list[Floats]:
    return [y[start : start + n] for start in range(0, len(y), n)]


def as_points(y: Floats, n: int) -> list[Floats]:
    return list(zip(*as_columns(y, n)))


def _gather(
    cost: Cost, y: Floats, rates: Floats, n: int, most: float, steps: int
) -> Iterator[Move]:
    """Nesterov's momentum, which takes the gradient where the velocity is about to lead."""
    velocity = [0.0] * len(y)
    for t in range(steps):
        # Linger near 1, which is where data with no clusters takes shape.
        exaggeration = most ** ((1 - t / steps) ** 2)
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


def _settle(cost: Cost, y: Floats, rates: Floats, tol: float) -> Iterator[Move]:
    """A step that raises the cost is taken back, and tried again shorter."""
    inverse_hessian, here = InverseHessian(rates), cost(y, 1.0)
    history: list[float] = []
    while not _converged(history, tol):
        uphill = inverse_hessian.times(here.gradient)
        length = LONGEST_LEAP / max(LONGEST_LEAP, *map(abs, uphill))
        while True:
            step = [-length * entry for entry in uphill]
            trial = list(map(add, y, step))
            there = cost(trial, 1.0)
            if there.kl <= here.kl:
                break
            # An approximate cost may have shifted on the way, so compare like with like.
            here, length = cost(y, 1.0), length / 4
            yield Move(y, here.kl, "retreat")
        inverse_hessian.learn(step, list(map(sub, there.gradient, here.gradient)))
        history.append(there.kl)
        y, here = trial, there
        yield Move(y, here.kl, "L-BFGS")


def _converged(history: Floats, tol: float) -> bool:
    if len(history) < WARM_UP:
        return False
    gain = (history[-1 - WINDOW] - history[-1]) / WINDOW
    return gain <= tol * max(history[-1], SMALL_KL)
