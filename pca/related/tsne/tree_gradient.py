"""The cost and its gradient for the "tree" method: few pairs attract, and cells repel.

While P is exaggerated a rough gradient will do, because momentum averages it over many steps. So
weak pairs take turns to attract, and a repulsion serves for several steps. L-BFGS needs more: a
cost that is smooth, with an error that is small beside the gains that are left.
"""

from itertools import cycle
from math import log, log2, sqrt
from operator import sub

from linalg import Floats

from .affinities import Affinities, entropy_of
from .cell_tree import Cell, Point, cells_of
from .optimizer import Slope, as_points
from .repulsion import repel
from .weak_pairs import in_shifts, pooled

POOLED, IN_SHIFTS = 0.15, 4.0  # how weak such pairs are, beside a typical Pᵢⱼ of 1 / (n·perplexity)
FEW = 30  # below this perplexity a point has few pairs to spare, so thin them no more than at it
NARROWEST, WIDEST = 0.3, 0.6  # the angle within which a cell counts as far
REUSE = 3  # steps that one repulsion serves
DRIFT = 0.5  # how far a point may move before the cells are made afresh

Springs = list[list[tuple[Point, float]]]  # for each point, the earlier ones that it pulls, and Pᵢⱼ


class TreeCost:
    def __init__(self, P: Affinities, perplexity: float) -> None:
        self.points, self.entropy = [Point() for _ in P], entropy_of(P)
        typical = 1 / (len(P) * max(perplexity, FEW))
        thinned = pooled(P, POOLED * typical)
        self.springs = self._springs(thinned)
        self.shifts = enumerate(cycle(map(self._springs, in_shifts(thinned, IN_SHIFTS * typical))))
        self.cells: list[Cell] = []
        self.y_of_cells: Floats = []
        self.angle, self.Z = WIDEST, 0.0
        self.pushes: Floats = []

    def __call__(self, y: Floats, exaggeration: float) -> Slope:
        for point, place in zip(self.points, as_points(y, len(self.points))):
            point.x, point.y = place
        turn, springs = next(self.shifts) if exaggeration > 1 else (0, self.springs)
        if turn % REUSE == 0:
            self._renew_cells(y)
            self.Z, self.pushes = repel(self.cells), self._collect_forces()
        kl = _attract(self.points, springs) + log(self.Z) - self.entropy
        if exaggeration == 1:  # a small cost needs a small error
            self.angle = max(NARROWEST, min(WIDEST, 0.8 * sqrt(abs(kl))))
        forces, Z = zip(self._collect_forces(), self.pushes), self.Z
        return Slope(kl, [4.0 * (exaggeration * pull - push / Z) for pull, push in forces])

    def _renew_cells(self, y: Floats) -> None:
        """Only when they are stale: new cells shift the cost, which hides a short step's gain."""
        if not self.cells or max(map(abs, map(sub, y, self.y_of_cells))) > DRIFT:
            self.cells, self.y_of_cells = cells_of(self.points, self.angle), y

    def _collect_forces(self) -> list[float]:
        """Take the forces off the points, as one flat list like y."""
        forces = [point.fx for point in self.points] + [point.fy for point in self.points]
        for point in self.points:
            point.fx = point.fy = 0.0
        return forces

    def _springs(self, P: Affinities) -> Springs:
        return [[(self.points[j], p) for j, p in row.items()] for row in P]


def _attract(points: list[Point], springs: Springs) -> float:
    """Add Σⱼ Pᵢⱼwᵢⱼ(yᵢ − yⱼ) to the force on each point, and return −Σ Pᵢⱼ log wᵢⱼ."""
    total = 0.0
    for a, its_springs in zip(points, springs):
        x, y, fx, fy = a.x, a.y, a.fx, a.fy
        for b, p in its_springs:
            dx, dy = x - b.x, y - b.y
            spread = 1.0 + dx * dx + dy * dy
            total += p * log2(spread)  # in CPython 3.11, log2 is much quicker than log
            pull = p / spread
            dx *= pull
            dy *= pull
            fx += dx
            fy += dy
            b.fx -= dx
            b.fy -= dy
        a.fx, a.fy = fx, fy
    return 2 * log(2) * total
