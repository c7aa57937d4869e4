"""A whole PCA on one page, as `pca fit --plot` draws it."""

from __future__ import annotations

from collections.abc import Sequence, Sized
from math import isclose
from typing import TYPE_CHECKING

from linalg import Rows

from ..core.model import PCA
from ..core.varimax import Varimax
from ..estimator.inputs import as_dataset
from ..render.english import counted
from .canvas import new_figure
from .fitted import Supplementary, Which, chosen, computed_ratios, drawn
from .rows import scores
from .scatter import Marks
from .variables import MOST_IN_TABLE, components, correlation_circle
from .variance import draw_scree

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# A full PCA costs rows × columns × the lesser of the two. Up to this cost, it takes about as long
# as the drawing itself.
QUICK = 2e7


def overview(
    model: PCA | Varimax,
    X: Rows | None = None,
    labels: Marks = None,
    *,
    pcs: Which = None,
    new: Rows | None = None,
    outliers: Sequence[int] = (),
    supplementary: Supplementary = None,
) -> Figure:
    """Draw the scree plot, the scores, the components and the correlation circle in one figure.

    Args:
        model: A fitted `PCA`, or `varimax(model)`. A rotation changes all but the scree plot.
        X: The rows whose scores are drawn. Without X, as for a model of a covariance matrix, the
            figure has no scores.
        labels: The class of each row, which sets its colour. By default, the labels of a `Table`.
        pcs: The components to draw, counting from 1. None means (1, 2).
        new: Rows that took no part in the fit. They are drawn as rings.
        outliers: The indices of rows to mark, as in `scores`.
        supplementary: Variables to add to the circle, as in `correlation_circle`.

    Returns:
        A matplotlib Figure.

    Raises:
        InputError: `model` is not a PCA, or another argument does not match it or X.
        NotFittedError: `model` has not been fitted.

    >>> X = [[2, 1], [-2, -1], [1, 2], [-1, -2]]
    >>> [ax.get_title() for ax in overview(PCA().fit(X), X).axes]
    ['Scree', 'Scores', 'Components', 'Correlations']
    """
    view = drawn(model)
    chosen(view, pcs)
    if X is not None and not isinstance(X, Sized):
        X = as_dataset(X).rows  # A generator cannot be read twice.
    ratios = every_ratio(view.pca, X)
    figure = new_figure(12, 8.5)
    # Each row is laid out alone, so that long names in one do not squeeze the other.
    grid = figure.add_gridspec(2, 1)
    upper, lower = figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])
    panels = upper.subplot_mosaic("A" if X is None else "AB")
    panels |= lower.subplot_mosaic(
        "CD", width_ratios=[2 if len(view.names) <= MOST_IN_TABLE else 3.8, 3.8]
    )
    figure.suptitle(_what_was_analysed(view.pca), fontweight="bold")
    draw_scree(view.pca, ratios, panels["A"])
    if X is not None:
        scores(model, X, labels, panels["B"], pcs=pcs, new=new, outliers=outliers)
    components(model, panels["C"])
    correlation_circle(model, panels["D"], pcs=pcs, supplementary=supplementary)
    return figure


def every_ratio(model: PCA, X: Rows | None) -> list[float]:
    """Every component's proportion of the variance, if those not computed are quick to find."""
    known, in_all = computed_ratios(model), model._analysis.most
    if X is None or len(known) == in_all:
        return known
    n = len(X) if isinstance(X, Sized) else 0
    if n != model._analysis.n_samples or n * model.n_features_in_ * in_all > QUICK:
        return known
    ratios = computed_ratios(PCA(center=model.center, standardize=model.standardize).fit(X))
    same_data = all(isclose(a, b, abs_tol=1e-6) for a, b in zip(known, ratios))
    return ratios if same_data else known


def _what_was_analysed(model: PCA) -> str:
    n, variables = model._analysis.n_samples, counted(model.n_features_in_, "variable")
    source = f"{counted(n, 'row')} and" if n else "the covariance of"
    facts = [f"PCA of {source} {variables}"]
    if not model.center:
        facts.append("not centred")
    facts.append("standardised" if model.standardize else "not standardised")
    if model.whiten:
        facts.append("whitened")
    if n:
        facts.append(f"ddof={model.ddof}")
    return ", ".join(facts)
