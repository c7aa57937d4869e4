"""A scatter of rows, marked by their labels.

Each class has its own colour and its own marker, so a reader need not rely on colour alone. With
over twenty classes a legend does not help. Labels that are numbers then go on a colour scale. If
the labels are words, only the commonest classes are marked.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle
from math import inf, isfinite, nan
from typing import TYPE_CHECKING, Any

from linalg import Floats, ShapeError
from linalg.core.entries import listed

from ..render.english import counted
from .canvas import BLUE, COLOURS, INK, PALE
from .fonts import legend

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Marks = Iterable[Any] | None

# There is one more marker than colours, so that the pairs do not repeat. The numbers even out
# their areas, which matplotlib leaves unequal.
MARKERS = list(zip("o^sDvPX*<>p", [1, 1.4, 0.8, 0.75, 1.4, 1.4, 1.3, 2.4, 1.4, 1.4, 1.3]))
MOST_CLASSES = 20
MOST_INSIDE = 5  # A legend with more entries goes beside the plot.
MANY_ROWS = 5000  # With more rows, an SVG or a PDF holds the dots as one image.
UNLABELLED = "(no label)"


def row_labels(labels: Marks, X: Any, n: int) -> list[str] | None:
    """The label of each of n rows: those given, or else those that a `Table` carries."""
    if labels is None and hasattr(X, "label_codes"):
        labels = X.labels
    if labels is None:
        return None
    words = ["" if label is None else str(label) for label in listed(labels, "labels")]
    if len(words) != n:
        raise ShapeError(
            f"there must be one label for each row, but the data has {counted(n, 'row')} "
            f"and {counted(len(words), 'label')}"
        )
    return [UNLABELLED if word in ("", "nan", "<NA>") else word for word in words]


def scatter(
    ax: Axes,
    columns: Sequence[Floats],
    labels: Sequence[str] | None,
    new: Sequence[Floats] = (),
    flagged: Sequence[Floats] = (),
) -> None:
    """A dot for each row, a ring for each `new` one, and a square round each `flagged` one.

    Each of the three has a column for each axis.
    """
    handles, classes = _dots(ax, columns, labels)
    if new:
        ring: dict[str, Any] = {
            "facecolors": "none",
            "edgecolors": INK,
            "linewidths": 1.2,
            "zorder": 2.8,
        }
        handles.append(ax.scatter(*new, **_style(len(new[0])) | ring))
        classes.append("new rows")
    if flagged:
        x, y = flagged
        handles.append(ax.scatter(x, y, 80, marker="s", fc="none", ec=INK, zorder=2.9))
        classes.append("outliers")
    if handles:
        beside = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}
        place = beside if len(classes) > MOST_INSIDE else {"loc": "best"}
        scale = (30 / _style(len(columns[0]))["s"]) ** 0.5
        box = legend(ax, handles, classes, markerscale=scale, handletextpad=0.2, **place)
        for handle in box.legend_handles[len(handles) - bool(new) - bool(flagged) :]:
            handle.set_sizes([30])


def _style(n: int) -> dict[str, Any]:
    return {
        "s": max(1.5, min(30, 360 / n**0.5)),
        "alpha": 0.85 if n <= MANY_ROWS else 0.4,
        "linewidths": 0,
        "rasterized": n > MANY_ROWS,
    }


def _dots(
    ax: Axes, columns: Sequence[Floats], labels: Sequence[str] | None
) -> tuple[list[Any], list[str]]:
    """Draw the dots, and return the symbols and the names for the legend."""
    style = _style(len(columns[0]))
    if labels is None:
        ax.scatter(*columns, color=BLUE, **style)
        return [], []
    counts = Counter(labels)
    numbers = as_numbers(counts)
    if numbers and len(counts) > MOST_CLASSES:
        from matplotlib import colormaps

        scale = colormaps["viridis"].with_extremes(bad=PALE)
        style |= {"c": [numbers.get(label, nan) for label in labels], "plotnonfinite": True}
        ax.figure.colorbar(ax.scatter(*columns, cmap=scale, **style), ax=ax, label="Label")
        return [], []
    classes = sorted(counts, key=lambda c: numbers.get(c, inf)) if numbers else [*counts]
    if len(classes) > MOST_CLASSES:
        commonest = dict(counts.most_common(len(COLOURS)))
        classes = [label for label in classes if label in commonest]

    members: dict[str, list[Floats]] = {label: [] for label in classes}
    others: list[Floats] = []
    for label, row in zip(labels, zip(*columns)):
        members.get(label, others).append(row)

    handles = []
    for rows, colour, (marker, area) in zip(members.values(), cycle(COLOURS), cycle(MARKERS)):
        layer = 2 + 1 / (2 + len(rows))  # Small classes lie on top, so that none is hidden.
        sized: dict[str, Any] = style | {"s": area * style["s"], "marker": marker}
        handles.append(ax.scatter(*zip(*rows), color=colour, zorder=layer, **sized))
    if others:
        handles.append(ax.scatter(*zip(*others), color=PALE, zorder=2, **style))
        classes = [*classes, counted(len(set(labels)) - len(classes), "other label")]
    return handles, classes


def as_numbers(labels: Iterable[str]) -> dict[str, float]:
    """The value of each label, or nothing unless they are all numbers."""
    try:
        numbers = {label: float(label) for label in labels if label != UNLABELLED}
    except ValueError:
        return {}
    return numbers if all(map(isfinite, numbers.values())) else {}
