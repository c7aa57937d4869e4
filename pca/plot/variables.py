"""Pictures of the variables: how each of them goes into the components."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import nlargest
from math import cos, hypot, radians, sin
from typing import TYPE_CHECKING, Any

from linalg import Floats, Matrix, Rows
from linalg.core.checks import whole_number

from ..core.model import PCA
from ..core.varimax import Varimax
from ..estimator.inputs import column_names
from .canvas import BLUE, COLOURS, GREY, INK, PALE, Name, axes, draw_arrow
from .fitted import Supplementary, Which, chosen, draw_axes, drawn
from .fonts import write
from .rows import draw_rows, named_outliers, numbers_of, row_names, score_columns
from .scatter import Marks, as_numbers, row_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_COLUMNS = 6  # The table shows at most this many components.
MOST_IN_TABLE = 50  # With more variables than this, each component is drawn as a line.
MOST_LINES = 4  # More lines than this hide one another.


def biplot(
    model: PCA | Varimax,
    X: Rows,
    labels: Marks = None,
    ax: Axes | None = None,
    *,
    pcs: Which = None,
    most: int = 15,
    new: Rows | None = None,
    outliers: Sequence[int] = (),
) -> Axes:
    """Draw the scores of the rows as points, and the variables as arrows.

    Take the dot product of a point with an arrow, and divide it by the factor in the title. The
    result approximates that row's centred (or standardised) value of that variable.

    Args:
        model: A fitted `PCA`, or `varimax(model)` for the rotated scores and loadings.
        X: The rows to draw.
        labels: The class of each row, which sets its colour. By default, the labels of a `Table`.
        ax: The Axes to draw on. None makes a new figure.
        pcs: The one or two components to draw, counting from 1. None means (1, 2).
        most: The most arrows to draw. The longest are chosen.
        new: Rows that took no part in the fit. They are drawn as rings.
        outliers: The indices of rows to mark, as in `scores`.

    Returns:
        The Axes.

    Raises:
        InputError: `model` is not a PCA, or another argument does not match it or X.
        NotFittedError: `model` has not been fitted.

    >>> X = [[2, 1], [-2, -1], [1, 2], [-1, -2]]
    >>> biplot(PCA().fit(X), X).get_title()
    'Biplot (arrows × 2)'
    """
    view = drawn(model)
    indices = chosen(view, pcs)
    columns = score_columns(view, X, indices)
    marks = row_labels(labels, X, len(columns[0]))
    added = [] if new is None else score_columns(view, new, indices)
    vectors = list(zip(*view.arrows[indices]))
    shown = _longest(vectors, most)
    reach = max(map(hypot, *columns)) or 1.0
    longest = hypot(*vectors[shown[0]])  # It is 0 for a rotated component that has no variance.
    factor = float(f"{0.9 * reach / longest:.2g}") if longest else 1.0
    tips = [[factor * entry for entry in vector] for vector in vectors]

    ax, numbers = axes(ax, 7.2, 6), numbers_of(X, len(columns[0]))
    arrows = _arrows(ax, tips, view.names, shown, height=numbers[-1] + 1)
    flagged = named_outliers(outliers, [(X, columns), (new, added)])
    draw_rows(ax, columns, marks, row_names(X), arrows, added, row_names(new), numbers, flagged)
    draw_axes(ax, view, indices)
    if len(indices) == 2:
        ax.set_aspect("equal", adjustable="datalim")
    ax.set_title(f"Biplot{_selection(shown, vectors)} (arrows × {factor:g})")
    return ax


def correlation_circle(
    model: PCA | Varimax,
    ax: Axes | None = None,
    *,
    pcs: Which = None,
    most: int = 15,
    supplementary: Supplementary = None,
) -> Axes:
    """Draw each variable at its correlations with two components.

    A variable that reaches the circle is fully explained by those two components.

    Args:
        model: A fitted `PCA`, or `varimax(model)` for the rotated components.
        ax: The Axes to draw on. None makes a new figure.
        pcs: The one or two components to draw, counting from 1. None means (1, 2).
        most: How many variables get an arrow and a name. Those nearest the circle are chosen, and
            the others are drawn as dots.
        supplementary: The pair (X, extra) that `model.supplementary` takes. Each column of `extra`
            gets a dashed arrow.

    Returns:
        The Axes.

    Raises:
        InputError: `model` is not a PCA, or another argument does not match it.
        NotFittedError: `model` has not been fitted.

    >>> correlation_circle(PCA().fit([[2, 1], [-2, -1], [1, 2], [-1, -2]]), most=1).get_title()
    'Correlations: top 1 of 2 variables'
    """
    view = drawn(model)
    indices = chosen(view, pcs)
    tips = list(zip(*view.correlations[indices]))
    shown = _longest(tips, most)
    rest = [tip for j, tip in enumerate(tips) if j not in shown]
    added, names = [], view.names
    if supplementary is not None:
        added = list(zip(*model.supplementary(*supplementary)[indices]))
        names += column_names(supplementary[1]) or tuple(
            f"extra {j + 1}" for j in range(len(added))
        )

    ax = axes(ax, 7.6, 5.4)
    from .labels import Placer

    dashed = range(len(tips), len(names))
    Placer(ax, _arrows(ax, tips + added, names, [*dashed, *shown], height=1, dashed=dashed), [])
    draw_axes(ax, view, indices)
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
    ax.set_title(
        f"Correlations{_selection(shown, tips)}{' (dashed: supplementary)' if added else ''}"
    )
    return ax


def components(model: PCA | Varimax, ax: Axes | None = None, *, most: int = 15) -> Axes:
    """Draw the entries of the first six components as a coloured table.

    With more than 50 variables, the first four components are drawn as lines, as for a spectrum.

    Args:
        model: A fitted `PCA`, or `varimax(model)` for the rotated loadings.
        ax: The Axes to draw on. None makes a new figure.
        most: The most variables in the table. Those with each component's largest entries are kept.

    Returns:
        The Axes.

    Raises:
        InputError: `model` is not a PCA, or `most` is not a whole number of at least 1.
        NotFittedError: `model` has not been fitted.

    >>> [text.get_text() for text in components(PCA(1).fit([[3, 4], [-3, -4]])).texts]
    ['0.60', '0.80']
    """
    view, most = drawn(model), whole_number("most", most)
    rotated, names = isinstance(model, Varimax), view.names
    leading = (view.arrows if rotated else view.pca.components_)[:MOST_COLUMNS]
    titles = [f"{view.prefix}{i + 1}" for i in range(len(leading))]
    title = "Rotated loadings" if rotated else "Components"
    if len(names) > MOST_IN_TABLE:
        return _lines(axes(ax), leading[:MOST_LINES], titles, names, title)
    # The components take turns: the largest entry of each, then the second largest, and so on.
    ranked = [_longest(list(zip(v)), most) for v in leading]
    shown = sorted(list(dict.fromkeys(j for turn in zip(*ranked) for j in turn))[:most])
    table = leading.T[shown]
    largest = max(abs(entry) for row in table for entry in row)

    ax = axes(ax)
    ax.imshow(table, cmap="RdBu", vmin=-largest, vmax=largest, aspect="auto")
    for i, row in enumerate(table):
        for j, entry in enumerate(row):
            colour = "white" if abs(entry) > 0.6 * largest else INK
            figure = f"{entry:z.2f}".replace("-", "−")
            ax.text(j, i, figure, color=colour, fontsize="small", ha="center", va="center")
    ax.set_xticks(range(len(leading)), titles)
    ax.set_yticks(range(len(shown)), ["name"] * len(shown), fontsize="small")
    for text, j in zip(texts := ax.get_yticklabels(), shown):
        write(text, names[j])
    # Without this line, drawing the figure would bring back the old labels.
    ax.set_yticklabels([text.get_text() for text in texts])
    ax.tick_params(length=0)
    ax.set_title(f"{title}{_selection(shown, names)}")
    return ax


def _lines(ax: Axes, V: Matrix, titles: Sequence[str], names: Sequence[str], title: str) -> Axes:
    """Names that are numbers in order, such as wavelengths, give the positions along the axis."""
    numbers = list(as_numbers(names).values())
    in_order = len(numbers) == len(names) and sorted(numbers) in (numbers, numbers[::-1])
    x = numbers if in_order else range(1, len(names) + 1)
    for i, (v, label, colour) in enumerate(zip(V, titles, COLOURS)):
        ax.plot(x, list(v), color=colour, label=label, linewidth=1.2, zorder=3 - i / len(V))
    ax.axhline(0, color=PALE, linewidth=0.8, zorder=0)
    ax.legend(loc="best", fontsize="small")
    ax.set(xlabel="Variable" if in_order else "Number of the variable", ylabel="Entry", title=title)
    return ax


def _longest(vectors: Sequence[Floats], most: int) -> list[int]:
    most = whole_number("most", most)
    return nlargest(most, range(len(vectors)), key=lambda j: hypot(*vectors[j]))


def _selection(shown: Sequence[int], variables: Sequence[object]) -> str:
    left_out = len(shown) < len(variables)
    return f": top {len(shown)} of {len(variables):,} variables" if left_out else ""


def _arrows(
    ax: Axes,
    tips: Sequence[Floats],
    names: Sequence[str],
    shown: list[int],
    height: float,
    dashed: Sequence[int] = (),
) -> list[Name]:
    """Draw arrows from the origin. With one component they are stacked, up to this height."""
    arrows = []
    for i, j in enumerate(shown):
        y = height * (1 - (i + 0.5) / len(shown)) if len(tips[j]) == 1 else 0
        tip = tips[j][0], y or tips[j][1]
        style: dict[str, Any] = {"color": BLUE, "linestyle": "--"} if j in dashed else {}
        arrows.append(draw_arrow(ax, names[j], (0, y), tip, **style))
    return arrows
