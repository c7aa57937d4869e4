"""The cost and its gradient for the "tree" method: few pairs attract, and cells repel.

While P is exaggerated a rough gradient will do, because momentum averages it over many steps. So
each step uses only one batch of the weak pairs, and the repulsion is reused for several steps.
L-BFGS needs more: a smooth cost, whose error is smaller than the fall in KL that is still to come.
"""

from itertools import cycle
from math import log, log2, sqrt
from operator import sub

from linalg import Floats

from ...algorithms.tsne_lists import LowerTriangle, as_points
from .cell_tree import Cell, Point, cells_of
from .divergence import entropy_of
from .repulsion import repel
from .weak_pairs import merge_weak_pairs, mini_batches

# Pairs below these multiples of a typical Pᵢⱼ, 1 / (n·perplexity), are merged or put in batches.
MERGED, BATCHED = 0.15, 4.0
LOW_PERPLEXITY = 30  # Below this a point has few pairs to spare, so the two limits stop rising.
NARROWEST, WIDEST = 0.3, 0.6  # These bound the angle within which a cell counts as far.
REUSE = 3  # During early exaggeration, the repulsion is calculated once in this many steps.
DRIFT = 0.5  # The cells are built again once a point has moved this far.

# For each point, this lists the earlier points that it attracts, each with its Pᵢⱼ.
Pairs = list[list[tuple[Point, float]]]


class TreeCost:
    """A quicker approximation to `kl_and_gradient` in pca/algorithms/tsne.py, in two dimensions."""

    def __init__(self, P: LowerTriangle, perplexity: float) -> None:
        self.points, self.entropy = [Point() for _ in P], entropy_of(P)
        typical = 1 / (len(P) * max(perplexity, LOW_PERPLEXITY))
        merged = merge_weak_pairs(P, MERGED * typical)
        self.pairs = self._pairs(merged)
        self.batches = enumerate(cycle(map(self._pairs, mini_batches(merged, BATCHED * typical))))
        self.cells: list[Cell] = []
        self.y_of_cells: Floats = []
        self.angle, self.Z = WIDEST, 0.0
        self.pushes: Floats = []

    def __call__(self, y: Floats, exaggeration: float) -> tuple[float, list[float]]:
        for point, place in zip(self.points, as_points(y, len(self.points))):
            point.x, point.y = place
        turn, pairs = next(self.batches) if exaggeration > 1 else (0, self.pairs)
        if turn % REUSE == 0:
            self._renew_cells(y)
            self.Z, self.pushes = repel(self.cells), self._collect_forces()
        kl = _attract(self.points, pairs) + log(self.Z) - self.entropy
        if exaggeration == 1:  # The smaller KL is, the more accurately it must be known.
            self.angle = max(NARROWEST, min(WIDEST, 0.8 * sqrt(abs(kl))))
        forces, Z = zip(self._collect_forces(), self.pushes), self.Z
        return kl, [4.0 * (exaggeration * pull - push / Z) for pull, push in forces]

    def _renew_cells(self, y: Floats) -> None:
        """Rebuild the tree only after a long move: new cells change the approximate cost a little,
        and that change could hide what a short step has gained.
        """
        if not self.cells or max(map(abs, map(sub, y, self.y_of_cells))) > DRIFT:
            self.cells, self.y_of_cells = cells_of(self.points, self.angle), y

    def _collect_forces(self) -> list[float]:
        """Take the forces off the points, as one flat list like y."""
        forces = [point.fx for point in self.points] + [point.fy for point in self.points]
        for point in self.points:
            point.fx = point.fy = 0.0
        return forces

    def _pairs(self, P: LowerTriangle) -> Pairs:
        return [[(self.points[j], p) for j, p in row.items()] for row in P]


def _attract(points: list[Point], pairs: Pairs) -> float:
    """Add Σⱼ Pᵢⱼwᵢⱼ(yᵢ − yⱼ) to the force on each point, and return −Σ Pᵢⱼ log wᵢⱼ."""
    total = 0.0
    for a, its_pairs in zip(points, pairs):
        x, y, fx, fy = a.x, a.y, a.fx, a.fy
        for b, p in its_pairs:
            dx, dy = x - b.x, y - b.y
            inverse_w = 1.0 + dx * dx + dy * dy
            total += p * log2(inverse_w)  # In CPython 3.11, log2 is much quicker than log.
            pull = p / inverse_w
            dx *= pull
            dy *= pull
            fx += dx
            fy += dy
            b.fx -= dx
            b.fy -= dy
        a.fx, a.fy = fx, fy
    return 2 * log(2) * total
