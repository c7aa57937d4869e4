"""The cost and its gradient for the "tree" method: few pairs attract, and cells repel.

Most of the pairs in even a sparse P are very weak. Dropping them would loosen every cluster, so
they are pooled: each run of weak pairs hands its weight to one of its members. That keeps the
total pull with about half of the pairs.
"""

from math import log, log2, sqrt
from operator import itemgetter, sub

from linalg import Floats

from .affinities import Affinities, entropy_of
from .cells import Cell, Point, cells_of
from .descent import Slope, as_points
from .tree import repel

WEAK = 0.15  # beside a typical Pᵢⱼ of 1 / (n·perplexity)
NARROWEST, WIDEST = 0.3, 0.8  # the angle below which cells are far apart
DRIFT = 0.75  # how far a point may move before the cells are made afresh
FEW = 30  # below this perplexity each point has few pairs to spare, so pool no more than at it

Springs = list[list[tuple[Point, float]]]  # for each point, the earlier ones that it pulls, and Pᵢⱼ


class TreeCost:
    def __init__(self, P: Affinities, perplexity: float) -> None:
        self.points = [Point() for _ in P]
        self.cells: list[Cell] = []
        self.y_of_cells: Floats = []
        self.angle = WIDEST
        self.entropy = entropy_of(P)
        self.springs: Springs = [
            [(self.points[j], p) for j, p in row.items()]
            for row in pooled(P, WEAK / (len(P) * max(perplexity, FEW)))
        ]

    def __call__(self, y: Floats, exaggeration: float) -> Slope:
        self._move_to(y)
        points, Z = self.points, repel(self.cells)
        # The pulls are added to the same forces, so put the pushes into the pulls' units.
        unit = -1 / (exaggeration * Z)
        for point in points:
            point.fx *= unit
            point.fy *= unit
        kl = _attract(points, self.springs) + log(Z) - self.entropy
        if exaggeration == 1:  # the error must be small beside the cost, or it hides the last gains
            self.angle = max(NARROWEST, WIDEST * sqrt(min(1.0, abs(kl))))
        scale = 4 * exaggeration
        return Slope(kl, [scale * p.fx for p in points] + [scale * p.fy for p in points])

    def _move_to(self, y: Floats) -> None:
        for point, place in zip(self.points, as_points(y, len(self.points))):
            point.x, point.y = place
            point.fx = point.fy = 0.0
        # New cells shift the cost a little, which would drown the gain from a short step.
        if not self.cells or max(map(abs, map(sub, y, self.y_of_cells))) > DRIFT:
            self.cells, self.y_of_cells = cells_of(self.points, self.angle), y


def _attract(points: list[Point], springs: Springs) -> float:
    """Add Σⱼ Pᵢⱼwᵢⱼ(yᵢ − yⱼ) to the force on each point, and return −Σ Pᵢⱼ log wᵢⱼ."""
    total = 0.0
    for a, its_springs in zip(points, springs):
        x, y, fx, fy = a.x, a.y, a.fx, a.fy
        for b, p in its_springs:
            dx, dy = x - b.x, y - b.y
            spread = 1.0 + dx * dx + dy * dy
            total += p * log2(spread)  # CPython's log2 is three times as fast as its log
            pull = p / spread
            dx *= pull
            dy *= pull
            fx += dx
            fy += dy
            b.fx -= dx
            b.fy -= dy
        a.fx, a.fy = fx, fy
    return 2 * log(2) * total


def pooled(P: Affinities, least: float) -> Affinities:
    """P with no entry below `least`, and with the same sum to within that.

    >>> pooled([{}, {0: 8.0}, {0: 1.0, 1: 3.0}, {0: 2.0, 1: 1.0, 2: 1.0}], 4.0)
    [{}, {0: 8.0}, {1: 4.0}, {0: 4.0}]
    """
    result: Affinities = []
    pool = least / 2  # so that it rounds to the nearest
    for row in P:
        result.append({})
        for j, p in sorted(row.items(), key=itemgetter(1), reverse=True):
            if p >= least:
                result[-1][j] = p
            elif (pool := pool + p) >= least:
                result[-1][j] = least
                pool -= least
    return result
