"""A tree of cells over points in the plane, and which of the cells are far from which.

The points are split in two, again and again. Each pair of points is then counted exactly once. If
the two points lie in cells that are far apart compared with their size, the largest such pair of
cells stands for them. Otherwise they are a near pair. The lists of far cells and near points have
a total length in proportion to n, and they can be reused while the points move only a little.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import hypot
from operator import attrgetter

LEAF = 8  # A cell with no more points than this is not split.
TINY_CELL = 1e-3  # A cell this small is split at its median, so that the tree cannot grow deep.

X, Y = attrgetter("x"), attrgetter("y")


class Point:
    """A place (x, y), and the force (fx, fy) on it."""

    __slots__ = ("x", "y", "fx", "fy")
    # These let a point be treated as a cell that holds one point.
    count, radius, sxx, sxy, syy = 1.0, 0.0, 0.0, 0.0, 0.0

    def __init__(self, x: float = 0.0, y: float = 0.0) -> None:
        self.x, self.y, self.fx, self.fy = x, y, 0.0, 0.0


class Cell:
    """Some points, with their mean (x, y) and their covariance matrix S.

    Together, the far cells push a point at p with the force f + J(p − mean).
    """

    def __init__(self, points: list[Point], width: float, height: float) -> None:
        """The points fit in a box of this width and height, which only guides the splitting."""
        self.points, self.count = points, float(len(points))
        self.halves = _halves(points, width, height) if len(points) > LEAF else []
        self.parts: Sequence[Cell | Point] = self.halves or points
        self.far: list[Cell] = []
        self.near: list[Point] = []
        self.x = self.y = self.sxx = self.sxy = self.syy = 0.0
        self.measure()
        self.radius: float = max([hypot(p.x - self.x, p.y - self.y) + p.radius for p in self.parts])

    def measure(self) -> None:
        """Find the mean and the covariance from those of the parts, and clear the push."""
        x = y = sxx = sxy = syy = 0.0
        for part in self.parts:
            weight = part.count / self.count
            x += weight * part.x
            y += weight * part.y
        for part in self.parts:
            weight, dx, dy = part.count / self.count, part.x - x, part.y - y
            sxx += weight * (part.sxx + dx * dx)
            sxy += weight * (part.sxy + dx * dy)
            syy += weight * (part.syy + dy * dy)
        self.x, self.y, self.sxx, self.sxy, self.syy = x, y, sxx, sxy, syy
        self.fx = self.fy = self.jxx = self.jxy = self.jyy = 0.0


def cells_of(points: list[Point], angle: float) -> list[Cell]:
    """Every cell of the tree, each before its halves and before the cells that it lists as far.

    Cells whose means differ by d are far if their radii add up to less than angle·√(1 + ‖d‖²).
    The 1 comes from the kernel 1 / (1 + ‖d‖²). The kernel changes so little over a short distance
    that tiny cells count as far even when they touch.
    """
    width, height = (max(map(along, points)) - min(map(along, points)) for along in (X, Y))
    return list(_pair_up(Cell(points, width, height), [], angle))


def _halves(points: list[Point], width: float, height: float) -> list[Cell]:
    """Cut across the longer side, midway, which tends to be in a gap between clusters."""
    along = X if width > height else Y
    points = sorted(points, key=along)
    low, high = along(points[0]), along(points[-1])
    half = (high - low) / 2
    cut = bisect_left(points, low + half, key=along) if half > TINY_CELL else len(points) // 2
    box = (half, height) if along is X else (width, half)
    return [Cell(points[:cut], *box), Cell(points[cut:], *box)]


def _pair_up(a: Cell, others: list[Cell], angle: float) -> Iterator[Cell]:
    """Account for the pairs within a cell, and between it and the others."""
    close = []
    for b in others:
        if a.radius + b.radius < angle * hypot(1.0, a.x - b.x, a.y - b.y):
            a.far.append(b)
        elif b.halves and (b.radius > a.radius or not a.halves):
            others += b.halves  # This loop will come to the halves later.
        else:
            close.append(b)
    yield a
    if a.halves:
        first, second = a.halves
        yield from _pair_up(first, [*close, second], angle)
        yield from _pair_up(second, close, angle)
    else:
        a.near = [point for b in close for point in b.points]
