"""Maps of the rows: a PCA's scores, or any other embedding."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from heapq import nlargest
from math import dist
from typing import TYPE_CHECKING, Any

from linalg import Floats, Rows, ShapeError, Vector
from linalg.core.checks import whole_number
from linalg.core.messages import Message, Option

from ..core.model import PCA
from ..core.statistics import mean
from ..core.varimax import Varimax
from ..estimator.inputs import as_dataset, row_index
from .canvas import Name, axes
from .fitted import Drawn, Which, chosen, draw_axes, drawn
from .scatter import MOST_CLASSES, Marks, as_numbers, row_labels, scatter

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ALL_NAMED = 60  # Up to this many rows, every row is named.
OUTERMOST_NAMED = 15  # Of more rows, only this many are named: those furthest from the centre.
MOST_AVOIDED = 2000  # Names try to keep clear of a sample of this many dots.
FLATTEST = 6  # With one scale on both axes, a flatter cloud than this would look like a line.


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
    """Draw each row as a point, at its scores on two components.

    Args:
        model: A fitted `PCA`, or `varimax(model)` for the rotated scores.
        X: The rows to draw. If it is a `Table` with row names, they are written by the points.
        labels: The class of each row, which sets its colour. By default, the labels of a `Table`.
        ax: The Axes to draw on. None makes a new figure.
        pcs: The components to draw, counting from 1. None means (1, 2). A single component is
            drawn against the number of the row.
        new: Rows that took no part in the fit. They are drawn as rings.
        outliers: The indices of rows to mark with a square, such as `model.outliers(X)`. They
            count from 0, and any `new` rows come after the rows of X.

    Returns:
        The Axes.

    Raises:
        InputError: `model` is not a PCA, or another argument does not match it or X.
        NotFittedError: `model` has not been fitted.

    >>> X = [[2, 1], [-2, -1], [1, 2], [-1, -2]]
    >>> scores(PCA().fit(X), X, ["a", "b", "a", "b"]).get_xlabel()
    'PC1 (90.0% of the variance)'
    """
    view = drawn(model)
    indices = chosen(view, pcs)
    columns = score_columns(view, X, indices)
    marks = row_labels(labels, X, len(columns[0]))
    added = [] if new is None else score_columns(view, new, indices)
    ax, numbers = axes(ax), numbers_of(X, len(columns[0]))
    flagged = named_outliers(outliers, [(X, columns), (new, added)])
    draw_rows(ax, columns, marks, row_names(X), (), added, row_names(new), numbers, flagged)
    draw_axes(ax, view, indices)
    ranges = [max(column) - min(column) for column in columns]
    if len(ranges) == 2 and max(ranges) <= FLATTEST * min(ranges):
        ax.set_aspect("equal", adjustable="datalim")
    ax.set_title("Scores")
    return ax


def embedding(
    points: Rows,
    labels: Marks = None,
    ax: Axes | None = None,
    *,
    names: Marks = None,
    row_numbers: Floats | None = None,
) -> Axes:
    """Draw any map of points, such as the result of t-SNE.

    Args:
        points: The map, with a row for each point. One column is drawn against the number of the
            row, and three columns are drawn in 3-D. Of more columns, the first two are drawn.
        labels: The class of each row, which sets its colour. By default, the labels of a `Table`.
        ax: The Axes to draw on. None makes a new figure.
        names: A name to write beside each point, except in 3-D. By default, those of a `Table`.
        row_numbers: The number of each row, for a map of one column. By default they are those of
            a `Table`, or else 1, 2, 3 and so on.

    Returns:
        The Axes.

    Raises:
        InputError: An entry is not a finite number, or `labels`, `names` or `row_numbers` does not
            have one item for each row.

    >>> embedding([[0, 1], [2, 3], [4, 0]], names=["a", "b", "c"]).get_ylabel()
    'Dimension 2'
    """
    rows = as_dataset(points).rows
    marks = row_labels(labels, points, len(rows))
    words = row_labels(names, None, len(rows)) or row_names(points)
    numbers = numbers_of(points, len(rows)) if row_numbers is None else Vector(row_numbers)
    if len(numbers) != len(rows):
        raise ShapeError(
            Option("row_numbers"),
            f" needs a number for each row, {len(rows):,}, but has {len(numbers):,}",
        )
    ax = axes(ax, projection="3d" if rows.shape[1] == 3 else None)
    columns = list(rows.T[: 3 if ax.name == "3d" else 2])
    ax.set(**{f"{axis}label": f"Dimension {j + 1}" for j, axis in enumerate("xyz"[: len(columns)])})
    if ax.name == "3d":
        scatter(ax, columns, marks)
        # Without this zoom, the titles of the axes would be cut off.
        ax.set_box_aspect(None, zoom=0.88)  # type: ignore[call-arg]
    else:
        draw_rows(ax, columns, marks, words, numbers=numbers)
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


def numbers_of(X: Any, n: int) -> Floats:
    """The numbers of n rows, from 1. In a `Table`, they skip any rows that were left out."""
    return getattr(X, "row_numbers", range(1, n + 1))


def named_outliers(
    outliers: Sequence[int], tables: Sequence[tuple[Any, Sequence[Floats]]]
) -> dict[int, str]:
    """The name of each marked row, or else its number. Each table comes with its scores."""
    names: list[str] = []
    for X, columns in tables if len(outliers) else ():
        numbers = numbers_of(X, len(columns and columns[0]))
        names += row_names(X) or [f"row {number}" for number in numbers]
    what = Message("each index in ", Option("outliers"))
    return {i: names[whole_number(what, i, 0, len(names) - 1)] for i in outliers}


def draw_rows(
    ax: Axes,
    columns: Sequence[Floats],
    labels: Sequence[str] | None,
    names: Sequence[str] | None,
    arrow_names: Sequence[Name] = (),
    new: Sequence[Floats] = (),
    new_names: Sequence[str] | None = None,
    numbers: Floats = (),
    flagged: Mapping[int, str] = {},
) -> None:
    """The dots and their names. One column alone is drawn against the number of the row.

    `numbers` are the numbers of the rows, which only a plot of one column needs.
    `flagged` has the index and the name of each outlier. The first of them are named first.
    """
    from .labels import Placer

    n = len(columns[0])
    if labels and len(set(labels)) == n > MOST_CLASSES and not as_numbers(labels):
        labels, names = None, names or labels  # No two labels are alike, so they are names.
    named = dict(list(flagged.items())[:OUTERMOST_NAMED])
    named |= {n + i: new_names[i] for i in _outermost(list(zip(*new)))} if new_names else {}
    named |= {i: names[i] for i in _outermost(list(zip(*columns)))} if names else {}
    if len(columns) == 1:
        columns, after = [columns[0], numbers], numbers[-1] + 1
        new = [new[0], [after + i for i in range(len(new[0]))]] if new else ()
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
