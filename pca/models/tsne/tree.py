"""The repulsion between all pairs of points in the plane, in about n operations and not n².

The points are halved again and again into a tree of cells. Seen from far enough away, a cell is
just its count, its mean and its covariance. Barnes and Hut let such a cell push on each point; here
it pushes on a whole cell at once, and that cell hands the push down to its halves.

Let two cells' means differ by d, let S be the sum of their covariances, and w = 1 / (1 + ‖d‖²).
Taylor's theorem gives these averages over their pairs of points, to second order:

    the kernel      w − w² tr S + 4w³ dᵀSd
    the push w²d    (w² − 2w³ tr S + 12w⁴ dᵀSd) d − 4w³ Sd

and across a cell the push changes at the rate J = w²I − 4w³ddᵀ. These pushes are the exact gradient
of this approximate Z, which L-BFGS relies on.

Coordinates are spelt out as x and y, because in CPython that is quicker than tuples or complex
numbers, and nearly half of the running time is spent here.
"""

from bisect import bisect_left
from collections.abc import Sequence
from math import hypot
from operator import attrgetter

LEAF = 8  # a cell with no more points than this is not split
OPENING = 0.7  # cells are far apart when their radii add up to less than this times √(1 + ‖d‖²)

X, Y = attrgetter("x"), attrgetter("y")


class Point:
    """A place (x, y), and the force (fx, fy) on it."""

    __slots__ = ("x", "y", "fx", "fy")
    count, radius, sxx, sxy, syy = 1.0, 0.0, 0.0, 0.0, 0.0  # as a part of a cell

    def __init__(self, x: float = 0.0, y: float = 0.0) -> None:
        self.x, self.y, self.fx, self.fy = x, y, 0.0, 0.0


class Cell:
    """Points with mean (x, y) and covariance S. Far cells push one at p by f + J(p − mean)."""

    __slots__ = (
        *("points", "halves", "count", "radius", "x", "y", "sxx", "sxy", "syy"),
        *("fx", "fy", "jxx", "jxy", "jyy"),
    )
    x: float
    y: float
    sxx: float
    sxy: float
    syy: float
    radius: float  # no point is further than this from the mean

    def __init__(self, points: list[Point], width: float, height: float) -> None:
        """The points fit in a box of this width and height, which only guides the splitting."""
        self.points, self.count = points, float(len(points))
        self.halves = _halves(points, width, height) if len(points) > LEAF else []
        parts: Sequence[Cell | Point] = self.halves or points
        x = y = sxx = sxy = syy = radius = 0.0
        for part in parts:
            share = part.count / self.count
            x += share * part.x
            y += share * part.y
        for part in parts:
            share, dx, dy = part.count / self.count, part.x - x, part.y - y
            sxx += share * (part.sxx + dx * dx)
            sxy += share * (part.sxy + dx * dy)
            syy += share * (part.syy + dy * dy)
            if (reach := hypot(dx, dy) + part.radius) > radius:
                radius = reach
        self.x, self.y, self.sxx, self.sxy, self.syy, self.radius = x, y, sxx, sxy, syy, radius
        self.fx = self.fy = self.jxx = self.jxy = self.jyy = 0.0


def repel(points: list[Point]) -> float:
    """Add Σⱼ wᵢⱼ²(yᵢ − yⱼ) to the force on each point, and return Z."""
    width, height = (max(map(along, points)) - min(map(along, points)) for along in (X, Y))
    return 2 * _visit(Cell(points, width, height), [])


def _halves(points: list[Point], width: float, height: float) -> list[Cell]:
    """Cut across the longer side, midway, which tends to be in a gap between clusters."""
    along = X if width > height else Y
    points = sorted(points, key=along)
    low, high = along(points[0]), along(points[-1])
    cut = bisect_left(points, (low + high) / 2, key=along) or len(points) // 2  # if all coincide
    half = (high - low) / 2
    box = (half, height) if along is X else (width, half)
    return [Cell(points[:cut], *box), Cell(points[cut:], *box)]


def _visit(cell: Cell, others: list[Cell]) -> float:
    """Do the pairs within a cell, and between it and the others. Return the sum of their w.

    The others are all visited later, so by now this cell has had every push from earlier ones.
    """
    total, near = _push_far_cells(cell, others)
    if not cell.halves:
        _hand_down(cell, cell.points)
        return total + _push_points(cell.points, [p for other in near for p in other.points])
    _hand_down(cell, cell.halves)
    for half in cell.halves:
        half.jxx += cell.jxx
        half.jxy += cell.jxy
        half.jyy += cell.jyy
    first, second = cell.halves
    return total + _visit(first, [*near, second]) + _visit(second, near)


def _push_far_cells(a: Cell, others: list[Cell]) -> tuple[float, list[Cell]]:
    """Let a cell and those far from it push each other. Return the sum of w, and the near cells."""
    total, near, m, opening = 0.0, [], a.count, OPENING * OPENING
    for b in others:
        dx, dy = a.x - b.x, a.y - b.y
        spread, reach = 1.0 + dx * dx + dy * dy, a.radius + b.radius
        if reach * reach > opening * spread:
            if b.halves and (b.radius > a.radius or not a.halves):
                others += b.halves  # this loop will come to them
            else:
                near.append(b)
            continue
        w, n = 1.0 / spread, b.count
        w2 = w * w
        w3 = 4.0 * w2 * w
        sxx, sxy, syy = a.sxx + b.sxx, a.sxy + b.sxy, a.syy + b.syy
        sx, sy = w3 * (sxx * dx + sxy * dy), w3 * (sxy * dx + syy * dy)  # 4w³Sd
        stretch, blur = sx * dx + sy * dy, w2 * (sxx + syy)
        total += n * (w - blur + stretch)
        along = w2 + w * (3.0 * stretch - 2.0 * blur)
        fx, fy = along * dx - sx, along * dy - sy
        jxx, jxy, jyy = w2 - w3 * dx * dx, -w3 * dx * dy, w2 - w3 * dy * dy
        a.fx += n * fx
        a.fy += n * fy
        a.jxx += n * jxx
        a.jxy += n * jxy
        a.jyy += n * jyy
        b.fx -= m * fx
        b.fy -= m * fy
        b.jxx += m * jxx
        b.jxy += m * jxy
        b.jyy += m * jyy
    return m * total, near


def _hand_down(cell: Cell, parts: list[Cell] | list[Point]) -> None:
    for part in parts:
        dx, dy = part.x - cell.x, part.y - cell.y
        part.fx += cell.fx + cell.jxx * dx + cell.jxy * dy
        part.fy += cell.fy + cell.jxy * dx + cell.jyy * dy


def _push_points(points: list[Point], others: list[Point]) -> float:
    """Pair by pair: the points among themselves, and against the others. Return the sum of w."""
    total = 0.0
    for a in points:
        x, y, fx, fy = a.x, a.y, a.fx, a.fy
        for b in others:
            dx, dy = x - b.x, y - b.y
            w = 1.0 / (1.0 + dx * dx + dy * dy)
            total += w
            w *= w
            dx *= w
            dy *= w
            fx += dx
            fy += dy
            b.fx -= dx
            b.fy -= dy
        a.fx, a.fy = fx, fy
        others.append(a)
    return total
