"""Finding room on the page for boxes of text, each near its own point.

Each box in turn tries spots on widening rings round its point, and takes the free one that is
nearest and hides least. One that ends up far away gets a line to its point, and one with no room is
left out. Early boxes can spoil the only good spot of later ones, so it is all tried again with the
worst served going first, and the best round is kept.

Lengths are in pixels. Like `placing`, this is imported only once a plot has been begun.
"""

from collections.abc import Iterator, Sequence
from math import cos, inf, pi, sin
from operator import itemgetter
from typing import Any, NamedTuple

from matplotlib.path import Path
from matplotlib.transforms import Bbox

from .canvas import Point

# These are in printer's points: hiding a dot is as bad as moving 2 points further away.
COST_OF_DOT, COST_OF_RIVAL, COST_OF_CROSSING, COST_OF_NO_ROOM = 2, 25, 40, 500
RINGS, NEEDS_A_LINE = (3, 6, 12, 20, 30, 44, 60), 12
TURNS = [step * pi / 8 for step in range(-7, 9)]
MOVES = sorted((ring + 3 * abs(turn), ring, turn) for ring in RINGS for turn in TURNS)
ROUNDS = 3


class Request(NamedTuple):
    point: Point
    angle: float  # the side of the point that is best
    width: float
    height: float


class Spot(NamedTuple):
    cost: float
    box: Bbox
    facing: Point  # the place on the box that faces the point, from (0, 0) to (1, 1)
    gap: float
    line: Path | None


class Room(NamedTuple):
    """A frame and what is in it. `unit` is the size of a printer's point."""

    frame: Bbox
    unit: float
    dots: Any
    boxes: list[Bbox]
    lines: list[Path]

    def arrange(self, requests: Sequence[Request]) -> list[Spot | None]:
        """A spot for each request, or None."""
        points = Path([request.point for request in requests]).vertices
        suffering, rounds = [0.0] * len(requests), []
        for _ in range(ROUNDS):
            room = self._replace(boxes=[*self.boxes], lines=[*self.lines])
            order = sorted(range(len(requests)), key=suffering.__getitem__, reverse=True)
            taken = {i: room._take(requests[i], points) for i in order}
            spots = [taken[i] for i in range(len(requests))]
            costs = [spot.cost if spot else COST_OF_NO_ROOM for spot in spots]
            suffering = [before + cost for before, cost in zip(suffering, costs)]
            rounds.append((sum(costs), spots))
            if max(costs) < COST_OF_RIVAL:
                break
        return min(rounds, key=itemgetter(0))[1]

    def _take(self, request: Request, points: Any) -> Spot | None:
        best, least = None, inf
        for spot in self._spots(request):
            if spot.cost >= least:
                break
            if self._is_free(spot.box):
                cost = spot.cost + self._clutter(spot, points)
                if cost < least:
                    best, least = spot._replace(cost=cost), cost
        if best:
            self.boxes.append(best.box)
            self.lines.extend([best.line] if best.line else [])
        return best

    def _spots(self, request: Request) -> Iterator[Spot]:
        """The cheapest first, counting only how far they are from the best."""
        point, angle, width, height = request
        for cost, ring, turn in MOVES:
            c, s, gap = cos(angle + turn), sin(angle + turn), ring * self.unit
            x, y = point[0] + gap * c, point[1] + gap * s
            longer = max(abs(c), abs(s))
            across, up = (1 - c / longer) / 2, (1 - s / longer) / 2
            box = Bbox.from_bounds(x - across * width, y - up * height, width, height)
            line = Path([point, (x, y)]) if ring >= NEEDS_A_LINE else None
            yield Spot(cost, box, (across, up), gap, line)

    def _is_free(self, box: Bbox) -> bool:
        inside = self.frame.contains(box.x0, box.y0) and self.frame.contains(box.x1, box.y1)
        return inside and not box.count_overlaps(self.boxes)

    def _clutter(self, spot: Spot, points: Any) -> float:
        """What the spot hides or crosses, and the rivals: other points that it may seem to name."""
        crossings = sum(line.intersects_bbox(spot.box, filled=False) for line in self.lines)
        close = spot.box.padded(2 * self.unit)
        if spot.line:
            crossings += sum(spot.line.intersects_bbox(box, filled=False) for box in self.boxes)
            rivals = close.count_contains(points)
        else:
            rivals = close.padded(spot.gap).count_contains(points) - 1
        hidden = min(close.count_contains(self.dots), 8)
        return COST_OF_CROSSING * crossings + COST_OF_RIVAL * rivals + COST_OF_DOT * hidden
