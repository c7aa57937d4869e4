"""Maps of the rows: a PCA's scores, or any other embedding."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from heapq import nlargest
from math import dist
from typing import TYPE_CHECKING, Any

from linalg import Floats, Rows
from linalg.core.checks import whole_number

from ..core.model import PCA
from ..core.statistics import mean
from ..core.varimax import Varimax
from ..estimator.inputs import as_dataset, row_index
from .canvas import Name, axes
from .fitted import Drawn, Which, chosen, draw_axes, drawn
from .scatter import MOST_CLASSES, Marks, as_numbers, row_labels, scatter

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ALL_NAMED, OUTERMOST_NAMED = 60, 15  # rows
MOST_AVOIDED = 2000  # dots that names try to keep clear of
FLATTEST = 6  # a cloud this much wider than it is tall would be a smear at one scale


def scores(
    model: PCA | Varimax,
    X: Rows,
    labels: Marks = None,
    ax: Axes | None = None,
    *,
    pcs: Which = None,
    new: Rows | None = None,
    outliers: Sequence[int] = (),
) -> Axes:
    """Each row of X at its scores on two components. A `Table` brings its labels and row names.

    `new` rows, which took no part in the fit, are drawn among them as rings. `outliers` are the
    indices of rows to mark, counting the new rows after those of X. `model` may be a `Varimax`.
    """
    view = drawn(model)
    indices = chosen(view, pcs)
    columns = score_columns(view, X, indices)
    marks = row_labels(labels, X, len(columns[0]))
    added = [] if new is None else score_columns(view, new, indices)
    ax, numbers = axes(ax), getattr(X, "row_numbers", ())
    flagged = named_outliers(outliers, [(X, columns), (new, added)])
    draw_rows(ax, columns, marks, row_names(X), (), added, row_names(new), numbers, flagged)
    draw_axes(ax, view, indices)
    ranges = [max(column) - min(column) for column in columns]
    if len(ranges) == 2 and max(ranges) <= FLATTEST * min(ranges):
        ax.set_aspect("equal", adjustable="datalim")
    ax.set_title("Scores")
    return ax


def embedding(
    points: Rows, labels: Marks = None, ax: Axes | None = None, *, names: Marks = None
) -> Axes:
    """Any map with a row for each point, such as t-SNE's. Three columns are drawn in 3-D.

    `labels` put the points in classes, and `names` are written beside them.
    """
    rows = as_dataset(points).rows
    marks = row_labels(labels, points, len(rows))
    words = row_labels(names, None, len(rows)) or row_names(points)
    ax = axes(ax, projection="3d" if rows.shape[1] == 3 else None)
    columns = list(rows.T[: 3 if ax.name == "3d" else 2])
    ax.set(**{f"{axis}label": f"Dimension {j + 1}" for j, axis in enumerate("xyz"[: len(columns)])})
    if ax.name == "3d":
        scatter(ax, columns, marks)
        ax.set_box_aspect(None, zoom=0.88)  # type: ignore[call-arg]  # or its titles are cut off
    else:
        draw_rows(ax, columns, marks, words)
    if len(columns) > 1:
        ax.set_aspect("equal", adjustable="datalim")
    return ax


def score_columns(view: Drawn, X: Rows, indices: Sequence[int]) -> list[Floats]:
    T = view.scores(X)
    return [[row[i] for row in T] for i in indices]


def row_names(X: Any) -> Sequence[str] | None:
    """Those of a `Table`, or the index of a DataFrame if it is text."""
    names = list(row_index(X))
    return names if names and all(isinstance(name, str) for name in names) else None


def named_outliers(
    outliers: Sequence[int], tables: Sequence[tuple[Any, Sequence[Floats]]]
) -> dict[int, str]:
    """The name of each marked row, or else its number. Each table comes with its scores."""
    names: list[str] = []
    for X, columns in tables if len(outliers) else ():
        numbers = getattr(X, "row_numbers", range(1, 1 + len(columns and columns[0])))
        names += row_names(X) or [f"row {number}" for number in numbers]
    return {i: names[whole_number("each of outliers", i, 0, len(names) - 1)] for i in outliers}


def draw_rows(
    ax: Axes,
    columns: Sequence[Floats],
    labels: Sequence[str] | None,
    names: Sequence[str] | None,
    arrow_names: Sequence[Name] = (),
    new: Sequence[Floats] = (),
    new_names: Sequence[str] | None = None,
    numbers: Sequence[int] = (),
    flagged: Mapping[int, str] = {},
) -> None:
    """The dots and their names. One column alone is drawn against the number of the row.

    `numbers` are those of a `Table`, in which a row that was left out keeps its number.
    `flagged` has the index and the name of each outlier. The first of them are named first.
    """
    from .labels import Placer

    n = len(columns[0])
    if labels and len(set(labels)) == n > MOST_CLASSES and not as_numbers(labels):
        labels, names = None, names or labels  # no two are alike, so they are names
    named = dict(list(flagged.items())[:OUTERMOST_NAMED])
    named |= {n + i: new_names[i] for i in _outermost(list(zip(*new)))} if new_names else {}
    named |= {i: names[i] for i in _outermost(list(zip(*columns)))} if names else {}
    if len(columns) == 1:
        numbers = numbers or range(1, n + 1)
        columns, after = [columns[0], numbers], numbers[-1] + 1
        new = [new[0], range(after, after + len(new[0]))] if new else ()
        ax.set_ylabel("Row")
        ax.locator_params(axis="y", integer=True)
    points = [*zip(*columns), *zip(*new)]
    scatter(ax, columns, labels, new, list(zip(*[points[i] for i in flagged])))
    wanted = [*arrow_names, *[Name(name, points[i]) for i, name in named.items()]]
    # Unlike a margin, this room for names is not given up to make the aspect equal.
    ax.update_datalim(ax.dataLim.expanded(1.2 if wanted else 1.05, 1.05).get_points())
    if wanted:
        Placer(ax, wanted, points[:: 1 + len(points) // MOST_AVOIDED])


def _outermost(rows: Sequence[Floats]) -> list[int]:
    """The rows to name, the furthest from the centre first."""
    centre, n = mean(rows), len(rows)
    count = n if n <= ALL_NAMED else OUTERMOST_NAMED
    return nlargest(count, range(n), key=lambda i: dist(rows[i], centre))
