"""Pictures of the variables: how each of them goes into the components."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import nlargest
from math import cos, hypot, radians, sin, sqrt
from typing import TYPE_CHECKING

from linalg import Floats, Rows
from linalg.core.checks import whole_number

from ..core.model import PCA
from .canvas import GREY, INK, PALE, Name, axes, draw_arrow
from .fitted import Which, chosen, draw_axes, require_pca, variable_names
from .fonts import write
from .rows import draw_rows, row_names, score_columns
from .scatter import Marks, row_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_COLUMNS = 6  # of the table of components


def biplot(
    model: PCA,
    X: Rows,
    labels: Marks = None,
    ax: Axes | None = None,
    *,
    pcs: Which = None,
    most: int = 15,
    new: Rows | None = None,
) -> Axes:
    """The scores, with an arrow for each of the `most` variables that show best.

    A point's dot product with an arrow approximates that row's centred value of that variable, once
    the factor in the title is divided out.
    """
    indices = chosen(model, pcs)
    columns = score_columns(model, X, indices)
    marks = row_labels(labels, X, len(columns[0]))
    added = [] if new is None else score_columns(model, new, indices)
    # Whitening takes each deviation out of the scores, so the arrows must carry it.
    weights = [sqrt(model.explained_variance_[i]) if model.whiten else 1.0 for i in indices]
    vectors = list(zip(*[w * model.components_[i] for w, i in zip(weights, indices)]))
    shown = _longest(vectors, most)
    reach = max(map(hypot, *columns)) or 1.0
    factor = float(f"{0.9 * reach / hypot(*vectors[shown[0]]):.2g}")
    tips = [[factor * entry for entry in vector] for vector in vectors]

    ax = axes(ax, 7.2, 6)
    arrows = _arrows(ax, tips, variable_names(model), shown, height=len(columns[0]) + 1)
    draw_rows(ax, columns, marks, row_names(X), arrows, added, row_names(new))
    draw_axes(ax, model, indices)
    if len(indices) == 2:
        ax.set_aspect("equal", adjustable="datalim")
    ax.set_title(f"Biplot{_selection(shown, vectors)} (arrows × {factor:g})")
    return ax


def correlation_circle(
    model: PCA, ax: Axes | None = None, *, pcs: Which = None, most: int = 15
) -> Axes:
    """Each variable at its correlations with two components. One on the circle is fully explained.

    The `most` variables that are nearest the circle get an arrow and a name, and the rest a dot.
    """
    indices = chosen(model, pcs)
    tips = list(zip(*model.correlations_[indices]))
    shown = _longest(tips, most)
    rest = [tip for j, tip in enumerate(tips) if j not in shown]

    ax = axes(ax, 7.6, 5.4)
    from .labels import Placer

    Placer(ax, _arrows(ax, tips, variable_names(model), shown, height=1), [])
    draw_axes(ax, model, indices)
    ticks = [-1, -0.5, 0, 0.5, 1]
    if len(indices) == 1:
        ax.set(xticks=ticks, xlim=(-1.5, 1.5), yticks=[], ylim=(0, 1))
    else:
        angles = [radians(degrees) for degrees in range(361)]
        ax.plot(list(map(cos, angles)), list(map(sin, angles)), color=PALE, linewidth=1, zorder=0)
        if rest:
            x, y = zip(*rest)
            ax.scatter(x, y, s=8, color=GREY, linewidths=0)
        ax.update_datalim([(-1.4, -1.05), (1.4, 1.05)])
        ax.set(xticks=ticks, yticks=ticks)
        ax.set_aspect("equal", adjustable="datalim")
    ax.set_title(f"Correlations{_selection(shown, tips)}")
    return ax


def components(model: PCA, ax: Axes | None = None, *, most: int = 15) -> Axes:
    """The entries of the leading components as a coloured table, a row for each variable."""
    require_pca(model)
    leading, names = model.components_[:MOST_COLUMNS], variable_names(model)
    weighted = [sqrt(share) * v for share, v in zip(model.explained_variance_ratio_, leading)]
    shown = sorted(_longest(list(zip(*weighted)), most))
    table = leading.T[shown]
    largest = max(abs(entry) for row in table for entry in row)

    ax = axes(ax)
    ax.imshow(table, cmap="RdBu", vmin=-largest, vmax=largest, aspect="auto")
    for i, row in enumerate(table):
        for j, entry in enumerate(row):
            colour = "white" if abs(entry) > 0.6 * largest else INK
            figure = f"{entry:z.2f}".replace("-", "−")
            ax.text(j, i, figure, color=colour, fontsize="small", ha="center", va="center")
    ax.set_xticks(range(len(leading)), model.get_feature_names_out()[: len(leading)])
    ax.set_yticks(range(len(shown)), ["name"] * len(shown), fontsize="small")
    for text, j in zip(texts := ax.get_yticklabels(), shown):
        write(text, names[j])
    ax.set_yticklabels([text.get_text() for text in texts])  # or drawing would restore the old ones
    ax.tick_params(length=0)
    ax.set_title(f"Components{_selection(shown, names)}")
    return ax


def _longest(vectors: Sequence[Floats], most: int) -> list[int]:
    most = whole_number("most", most)
    return nlargest(most, range(len(vectors)), key=lambda j: hypot(*vectors[j]))


def _selection(shown: Sequence[int], variables: Sequence[object]) -> str:
    left_out = len(shown) < len(variables)
    return f": top {len(shown)} of {len(variables):,} variables" if left_out else ""


def _arrows(
    ax: Axes, tips: Sequence[Floats], names: Sequence[str], shown: list[int], height: float
) -> list[Name]:
    """Draw arrows from the origin. With one component they are stacked, up to this height."""
    if len(tips[0]) == 1:
        levels = {j: height * (1 - (i + 0.5) / len(shown)) for i, j in enumerate(shown)}
        return [draw_arrow(ax, names[j], (0, y), (tips[j][0], y)) for j, y in levels.items()]
    return [draw_arrow(ax, names[j], (0, 0), (tips[j][0], tips[j][1])) for j in shown]
