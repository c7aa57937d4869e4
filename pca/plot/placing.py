"""Names beside points, placed so that no two overlap.

Each name in turn tries spots on widening rings round its point, and takes the one that is nearest
and hides least. A name that ends up far away gets a line to its point; one with no room is left
out. Sizes on the page are known only when the figure is drawn, so all this happens then, and again
after every zoom or resize.

This module needs matplotlib to define its class, so it is imported only when names are drawn.
"""

from collections.abc import Iterator, Sequence
from math import atan2, cos, inf, pi, sin
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox

from .canvas import GREY, Point
from .lettering import write

# Distances and costs are in printer's points: hiding a dot is as bad as moving 2 points away.
RINGS = (4, 8, 14, 22, 32, 44, 60)
NEEDS_A_LINE = 12
TURNS = [step * pi / 8 for step in sorted(range(-7, 9), key=abs)]
COST_OF_TURN, COST_OF_DOT, COST_OF_CROSSING = 3, 2, 40  # a radian, a dot, a line


class Name(NamedTuple):
    words: str
    point: Point
    colour: str
    tail: Point | None = None  # if the point is the tip of an arrow


class Placer(Artist):
    """Puts names on an Axes, the most important first, keeping them off the `dots` if it can."""

    def __init__(self, ax: Axes, names: Sequence[Name], dots: Sequence[Point]) -> None:
        super().__init__()
        self.ax, self.names, self.dots = ax, names, dots
        self.texts = [self._text(name) for name in names]
        self.set(zorder=-inf, in_layout=False)  # so that it has its turn before the texts are drawn
        ax.add_artist(self)

    def _text(self, name: Name) -> Annotation:
        text = self.ax.annotate(
            "",
            name.point,
            (0, 0),
            textcoords="offset points",
            arrowprops={"arrowstyle": "-", "color": GREY, "lw": 0.5, "shrinkA": 0, "shrinkB": 2},
            bbox={"boxstyle": "square,pad=0.05", "fc": "white", "ec": "none", "alpha": 0.6},
            color=name.colour,
            fontsize="small" if name.tail else "x-small",
            ha="center",
            va="center",
            in_layout=False,
            zorder=4,
        )
        write(text, name.words)
        return text

    def draw(self, renderer: RendererBase) -> None:
        on_page, unit = self.ax.transData.transform, self.ax.figure.dpi / 72
        legend = self.ax.get_legend()
        room = _Room(self.ax.bbox, unit, on_page(self.dots) if self.dots else [])
        room.taken += [legend.get_window_extent(renderer)] if legend else []
        room.lines += [Path(on_page([n.tail, n.point])) for n in self.names if n.tail]
        for name, text in zip(self.names, self.texts):
            (x, y), (x0, y0) = on_page([name.point, name.tail or name.point])
            text.set_visible(True)
            size = super(Annotation, text).get_window_extent(renderer).padded(unit)
            spot = room.take((x, y), atan2(y - y0, x - x0), size)
            text.set_visible(spot is not None)
            if spot and text.arrow_patch:
                text.set_position(((spot.centre[0] - x) / unit, (spot.centre[1] - y) / unit))
                text.arrow_patch.set_visible(spot.line is not None)


class _Spot(NamedTuple):
    cost: float
    centre: Point
    box: Bbox
    line: Path | None


class _Room:
    """What is on the page so far, in pixels. `unit` is the size of a printer's point."""

    def __init__(self, frame: Bbox, unit: float, dots: Any) -> None:
        self.frame, self.unit, self.dots = frame, unit, dots
        self.taken: list[Bbox] = []
        self.lines: list[Path] = []

    def take(self, point: Point, outwards: float, size: Bbox) -> _Spot | None:
        """Claim the best free spot for a box of this size."""
        best = None
        for spot in self._spots(point, outwards, size.width, size.height):
            if (not best or spot.cost < best.cost) and self._is_free(spot.box):
                spot = spot._replace(cost=spot.cost + self._clutter(spot))
                best = spot if not best or spot.cost < best.cost else best
        if best:
            self.taken.append(best.box)
            self.lines += [best.line] if best.line else []
        return best

    def _spots(self, point: Point, outwards: float, width: float, height: float) -> Iterator[_Spot]:
        x, y = point
        for ring in RINGS:
            for turn in TURNS:
                c, s = cos(outwards + turn), sin(outwards + turn)
                near = x + ring * self.unit * c, y + ring * self.unit * s
                # The box touches the ring with the side or corner that faces the point.
                longer = max(abs(c), abs(s))
                left = near[0] + width / 2 * (c / longer - 1)
                bottom = near[1] + height / 2 * (s / longer - 1)
                yield _Spot(
                    ring + COST_OF_TURN * abs(turn),
                    (left + width / 2, bottom + height / 2),
                    Bbox.from_bounds(left, bottom, width, height),
                    Path([point, near]) if ring > NEEDS_A_LINE else None,
                )

    def _is_free(self, box: Bbox) -> bool:
        inside = self.frame.contains(box.x0, box.y0) and self.frame.contains(box.x1, box.y1)
        return inside and not box.count_overlaps(self.taken)

    def _clutter(self, spot: _Spot) -> float:
        crossings = sum(line.intersects_bbox(spot.box, filled=False) for line in self.lines)
        if spot.line:
            crossings += sum(spot.line.intersects_bbox(box, filled=False) for box in self.taken)
        hidden = spot.box.padded(2 * self.unit).count_contains(self.dots)
        return COST_OF_CROSSING * crossings + COST_OF_DOT * min(hidden, 8)
