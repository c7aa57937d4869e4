"""How much the components explain, and how much they leave."""

from __future__ import annotations

from itertools import accumulate
from math import fsum
from typing import TYPE_CHECKING

from linalg import Rows, dot

from ..core.model import PCA
from ..core.n_components import above_chance, elbow
from ..estimator.inputs import matching
from .canvas import BLUE, INK, PALE, RED, axes
from .fitted import computed_ratios, require_pca

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_BARS = 100
MOST_MARKED = 30  # A line through more points than this has no dots on it.


def scree(model: PCA, ax: Axes | None = None) -> Axes:
    """Draw each component's proportion of the variance, the running total, and the elbow.

    The elbow depends on every component, so it is marked only if the model computed them all. For
    `PCA("parallel")`, the proportions that chance would give are drawn instead of the elbow.

    Args:
        model: A fitted `PCA`.
        ax: The Axes to draw on. None makes a new figure.

    Returns:
        The Axes.

    Raises:
        InputError: `model` is not a PCA.
        NotFittedError: `model` has not been fitted.

    >>> ax = scree(PCA().fit([[2, 1], [-2, -1], [1, 2], [-1, -2]]))
    >>> [f"{bar.get_height():.0%}" for bar in ax.patches]
    ['90%', '10%']
    """
    return draw_scree(model, computed_ratios(model), ax)


def draw_scree(model: PCA, ratios: list[float], ax: Axes | None) -> Axes:
    kept, in_all = model.n_components_, model._analysis.most
    ax = axes(ax)
    chance = model.chance_variance_ratio_
    bend = elbow(ratios) if len(ratios) == in_all > 2 and chance is None else 0
    ratios = ratios[: max(MOST_BARS, bend if chance is None else kept)]
    numbers = range(1, len(ratios) + 1)
    handles = [ax.bar(numbers[:kept], ratios[:kept], color=BLUE, label="each component")]
    if kept < len(ratios):
        handles[0].set_label("kept")
        handles.append(ax.bar(numbers[kept:], ratios[kept:], color=PALE, label="dropped"))
    lines = ax.plot(numbers, [*accumulate(ratios)], _line(ratios), color=INK, ms=4, lw=1.2)
    lines[0].set_label("cumulative")
    if bend:
        lines.append(ax.axvline(bend + 0.5, color=RED, ls="--", lw=1, label=f"elbow: keep {bend}"))
    if chance is not None:
        words = f"by chance (parallel analysis): keep {above_chance(ratios, chance) or 'none'}"
        lines += ax.plot(numbers, chance[: len(ratios)], _line(ratios), color=RED, ms=3, lw=1)
        lines[-1].set_label(words)
    ax.legend(handles=[*handles, *lines], loc="best", fontsize="small")
    ax.yaxis.set_major_formatter("{x:.0%}")
    _count_along(ax, 1, len(ratios))
    first = f": first {len(ratios)} of {in_all:,} components" if len(ratios) < in_all else ""
    ax.set(xlabel="Component", ylabel="Proportion of the variance", ylim=(0, 1.04))
    ax.set_title(f"Scree{first}")
    return ax


def reconstruction_error(model: PCA, X: Rows, ax: Axes | None = None) -> Axes:
    """Draw the error of rebuilding the rows from k components, for each k up to the number kept.

    The error is the mean squared distance between a row and the row that is rebuilt.

    Args:
        model: A fitted `PCA`.
        X: The data that the model was fitted to, or new data with the same columns.
        ax: The Axes to draw on. None makes a new figure.

    Returns:
        The Axes.

    Raises:
        InputError: `model` is not a PCA, or X does not have its columns.
        NotFittedError: `model` has not been fitted.

    >>> X = [[2, 1], [-2, -1], [1, 2], [-1, -2]]
    >>> [f"{error:.1f}" for error in reconstruction_error(PCA().fit(X), X).lines[0].get_ydata()]
    ['5.0', '0.5', '0.0']
    """
    require_pca(model)
    rows = matching(X, model.feature_names_in_, model.n_features_in_)
    # By Pythagoras, giving up a component adds the square of its score to each row's error.
    weights = model.explained_variance_ if model.whiten else [1.0] * model.n_components_
    losses = [w * dot(t, t) for w, t in zip(weights, model._plain_scores(rows).T)]
    totals = accumulate(reversed(losses), initial=fsum(model.reconstruction_error(rows)))
    errors = [total / len(rows) for total in totals][::-1]

    ax = axes(ax)
    ax.plot(range(len(errors)), errors, _line(errors), color=BLUE, ms=4, clip_on=False)
    _count_along(ax, 0, model.n_components_)
    units = " (standardised)" if model.standardize else ""
    ax.set(xlabel="Components kept, k", ylabel=f"Mean squared distance{units}", ylim=(0, None))
    ax.set_title("Reconstruction error")
    return ax


def _line(values: list[float]) -> str:
    return "o-" if len(values) <= MOST_MARKED else "-"


def _count_along(ax: Axes, first: int, last: int) -> None:
    """Make the x axis one of whole numbers."""
    ax.set_xlim(first - 0.7, last + 0.7)
    if last <= 15:
        ax.set_xticks(range(first, last + 1))
    else:
        ax.locator_params(axis="x", integer=True, steps=[1, 2, 5, 10])
