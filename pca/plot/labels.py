"""Names beside points, which move so that no two overlap.

Each name in turn tries spots on widening rings round its point, and takes the free spot that is
nearest and hides least. A name that ends up far away gets a line to its point, and a name with no
room is left out. An early name can take the only good spot of a later one. So the names are placed
again, starting with those that got the worst spots, and the best round is kept.

Sizes, in pixels, are known only when the figure is drawn, so the names are placed then, and again
after every zoom or resize. This module needs matplotlib, so it is imported once a plot is begun.
"""

from collections.abc import Iterator, Sequence
from math import atan2, cos, inf, pi, sin
from operator import itemgetter
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox

from .canvas import GREY, INK, XY, Name
from .fonts import write

# These are in printer's points: hiding a dot is as bad as moving 2 points further away.
COST_OF_DOT, COST_OF_RIVAL, COST_OF_CROSSING, COST_OF_NO_ROOM = 2, 25, 40, 500
RINGS, NEEDS_A_LINE = (3, 6, 12, 20, 30, 44, 60), 12
TURNS = [step * pi / 8 for step in range(-7, 9)]
MOVES = sorted((ring + 3 * abs(turn), ring, turn) for ring in RINGS for turn in TURNS)
ROUNDS = 3


class Label(NamedTuple):
    point: XY
    angle: float  # The name would be best placed in this direction from its point.
    width: float
    height: float


class Spot(NamedTuple):
    cost: float
    box: Bbox
    facing: XY  # This place on the box faces the point. It is from (0, 0) to (1, 1).
    gap: float
    line: Path | None


class Layout(NamedTuple):
    """A frame and what is in it. `unit` is the size of a printer's point."""

    frame: Bbox
    unit: float
    dots: Any
    boxes: list[Bbox]
    lines: list[Path]

    def arrange(self, labels: Sequence[Label]) -> list[Spot | None]:
        """A spot for each label, or None."""
        points = Path([label.point for label in labels]).vertices
        total_costs, rounds = [0.0] * len(labels), []
        for _ in range(ROUNDS):
            layout = self._replace(boxes=[*self.boxes], lines=[*self.lines])
            order = sorted(range(len(labels)), key=total_costs.__getitem__, reverse=True)
            taken = {i: layout._take(labels[i], points) for i in order}
            spots = [taken[i] for i in range(len(labels))]
            costs = [spot.cost if spot else COST_OF_NO_ROOM for spot in spots]
            total_costs = [before + cost for before, cost in zip(total_costs, costs)]
            rounds.append((sum(costs), spots))
            if max(costs) < COST_OF_RIVAL:
                break
        return min(rounds, key=itemgetter(0))[1]

    def _take(self, label: Label, points: Any) -> Spot | None:
        best, least = None, inf
        for spot in self._spots(label):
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

    def _spots(self, label: Label) -> Iterator[Spot]:
        """The cheapest first, counting only how far they are from the best."""
        point, angle, width, height = label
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


class Placer(Artist):
    """Puts names on an Axes, keeping them off the `dots` if it can."""

    def __init__(self, ax: Axes, names: Sequence[Name], dots: Sequence[XY]) -> None:
        super().__init__()
        self.ax, self.names, self.dots = ax, names, dots
        self.texts = [self._text(name) for name in names]
        self.set(zorder=-inf, in_layout=False)  # This makes `draw` run before the texts are drawn.
        ax.add_artist(self)

    def _text(self, name: Name) -> Annotation:
        text = self.ax.annotate(
            "",
            name.point,
            (0, 0),
            textcoords="offset points",
            arrowprops={"arrowstyle": "-", "color": GREY, "lw": 0.5, "shrinkA": 0, "shrinkB": 2},
            bbox={"boxstyle": "square,pad=0.05", "fc": "white", "ec": "none", "alpha": 0.6},
            color=INK if name.tail else GREY,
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
        layout = Layout(
            frame=self.ax.bbox,
            unit=unit,
            dots=on_page(self.dots) if self.dots else [],
            boxes=[legend.get_window_extent(renderer)] if legend else [],
            lines=[Path(on_page([name.tail, name.point])) for name in self.names if name.tail],
        )
        labels = []
        for name, text in zip(self.names, self.texts):
            (x, y), (x0, y0) = on_page([name.point, name.tail or name.point]).tolist()
            text.set_visible(True)  # A hidden text would have no size.
            size = Text.get_window_extent(text, renderer).padded(unit)
            labels.append(Label((x, y), atan2(y - y0, x - x0), size.width, size.height))
        for text, label, spot in zip(self.texts, labels, layout.arrange(labels)):
            text.set_visible(spot is not None)
            if spot and text.arrow_patch and text.arrowprops:
                (x, y), box = label.point, spot.box
                middle = (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2
                text.set_position(((middle[0] - x) / unit, (middle[1] - y) / unit))
                text.arrowprops["relpos"] = spot.facing
                text.arrow_patch.set_visible(spot.line is not None)
