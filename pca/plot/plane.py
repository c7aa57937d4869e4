"""PCA in the plane, where it can be seen whole: the cloud, and the variance in each direction."""

from __future__ import annotations

from math import atan2, cos, degrees, radians, sin, sqrt
from typing import TYPE_CHECKING

from linalg import Floats, Rows, ShapeError, Vector
from linalg.core.checks import truth_value

from ..core.covariances import covariance_matrix
from ..core.model import PCA
from ..core.statistics import covariance as covariance_of, project
from ..estimator.inputs import Dataset, as_dataset, shown_names
from ..render.english import counted
from .canvas import BLUE, GREY, INK, PALE, RED, axes, draw_arrow
from .fonts import write
from .rows import draw_rows, row_names
from .scatter import Marks, row_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_PERPENDICULARS = 1000


def cloud(
    X: Rows,
    labels: Marks = None,
    ax: Axes | None = None,
    *,
    direction: Floats | None = None,
    perpendiculars: bool = True,
) -> Axes:
    """Draw two columns of data, with the principal axes as arrows two standard deviations long.

    Args:
        X: The data, which must have two columns.
        labels: The class of each row, which sets its colour. By default, the labels of a `Table`.
        ax: The Axes to draw on. None makes a new figure.
        direction: A vector, such as (1, 0). The points are then projected on the line through the
            mean in that direction, instead of on PC1, and the arrows are left out.
        perpendiculars: Join each point to its projection. At most 1,000 of these lines are drawn.

    Returns:
        The Axes.

    Raises:
        InputError: X does not have two columns, `labels` has the wrong length, or `direction` is
            not a nonzero vector with two entries.

    >>> [text.get_text() for text in cloud([[2, 1], [-2, -1], [1, 2], [-1, -2]]).texts]
    ['PC1 (90.0%)', 'PC2 (10.0%)']
    """
    perpendiculars = truth_value("perpendiculars", perpendiculars)
    data = _two_columns(X)
    marks = row_labels(labels, X, len(data.rows))
    model = PCA().fit(data.rows)
    along = model.components_[0] if direction is None else Vector(direction)
    feet = project(data.rows, along)

    ax = axes(ax)
    from matplotlib.collections import LineCollection

    centre, arrows = (model.mean_[0], model.mean_[1]), []
    if perpendiculars:
        segments = list(zip(data.rows, feet))[:: 1 + (len(feet) - 1) // MOST_PERPENDICULARS]
        ax.add_collection(LineCollection(segments, colors=PALE, linewidths=0.6, zorder=0))
    if perpendiculars or direction is not None:
        ends = zip(min(feet, key=tuple), max(feet, key=tuple))
        ax.plot(*ends, color=GREY if direction is None else INK, linewidth=1, zorder=2.9)
    if direction is None:
        ratios = model.explained_variance_ratio_
        for i, (v, variance) in enumerate(zip(model.components_, model.explained_variance_)):
            x, y = model.mean_ + 2 * sqrt(variance) * v
            arrows.append(draw_arrow(ax, f"PC{i + 1} ({ratios[i]:.1%})", centre, (x, y), 2))
    draw_rows(ax, data.rows.T, marks, row_names(X), arrows)
    for text, name in zip([ax.xaxis.label, ax.yaxis.label], shown_names(data.names, 2)):
        write(text, name)
    ax.set_aspect("equal", adjustable="datalim")
    return ax


def variance_by_angle(
    X: Rows, ax: Axes | None = None, *, covariance: bool = False, ddof: int = 0
) -> Axes:
    """Draw the variance of two columns along a direction, as the direction turns through 180°.

    For a unit vector v and the covariance matrix Σ, that variance is vᵀΣv. It is highest along PC1
    and lowest along PC2.

    Args:
        X: The data, which must have two columns.
        ax: The Axes to draw on. None makes a new figure.
        covariance: If true, X is the 2 × 2 matrix Σ itself.
        ddof: The variances of data divide by n − ddof.

    Returns:
        The Axes.

    Raises:
        InputError: X does not have two columns, or was said to be a covariance matrix and is not.

    >>> ax = variance_by_angle([[2, 1], [1, 2]], covariance=True)
    >>> ax.get_legend_handles_labels()[1]
    ['PC1: 3 at 45.0°', 'PC2: 1 at 135.0°']
    """
    rows, covariance = _two_columns(X).rows, truth_value("covariance", covariance)
    C = covariance_matrix(rows) if covariance else covariance_of(rows, ddof=ddof)
    model = PCA().fit_covariance(C)
    directions = [Vector([cos(radians(angle)), sin(radians(angle))]) for angle in range(181)]

    ax = axes(ax)
    ax.plot(range(181), [v @ C @ v for v in directions], color=BLUE)
    for i, ((x, y), variance) in enumerate(zip(model.components_, model.explained_variance_)):
        angle = degrees(atan2(y, x)) % 180
        words = f"PC{i + 1}: {variance:.4g} at {angle:.1f}°"
        ax.plot(angle, variance, "^v"[i], color=[RED, INK][i], label=words, clip_on=False)
    ax.legend(loc="best", fontsize="small")
    ax.xaxis.set_major_formatter("{x:.0f}°")
    ax.set(xlim=(0, 180), xticks=range(0, 181, 30), ylim=(0, 1.1 * model.explained_variance_[0]))
    ax.set(xlabel="Angle from the first variable's axis", ylabel="Variance")
    ax.set_title("Variance by direction")
    return ax


def _two_columns(X: Rows) -> Dataset:
    data = as_dataset(X)
    if (width := data.rows.shape[1]) != 2:
        raise ShapeError(
            "this plot needs 2 columns, but the data has "
            f"{counted(width, 'column')}: choose two, or use plot.scores"
        )
    return data
