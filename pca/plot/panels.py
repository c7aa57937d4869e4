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
from .fitted import Supplementary, Which, chosen, computed_shares, drawn
from .rows import scores
from .scatter import Marks
from .variables import MOST_IN_TABLE, components, correlation_circle
from .variance import draw_scree

if TYPE_CHECKING:
    from matplotlib.figure import Figure

QUICK = 2e7  # rows × columns × the lesser of the two: about as slow as the drawing itself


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
    """The scree plot, the scores of X, the components and the correlation circle.

    Without X, as for a model of a covariance matrix, there are no scores. The options are those of
    `scores` and `correlation_circle`. For a `Varimax`, only the scree plot is not rotated.
    """
    view = drawn(model)
    chosen(view, pcs)
    if X is not None and not isinstance(X, Sized):
        X = as_dataset(X).rows  # a generator cannot be read twice
    shares = every_share(view.pca, X)
    figure = new_figure(12, 8.5)
    # Each row is laid out alone, so that long names in one do not squeeze the other.
    grid = figure.add_gridspec(2, 1)
    upper, lower = figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])
    panels = upper.subplot_mosaic("A" if X is None else "AB")
    panels |= lower.subplot_mosaic(
        "CD", width_ratios=[2 if len(view.names) <= MOST_IN_TABLE else 3.8, 3.8]
    )
    figure.suptitle(_what_was_analysed(view.pca), fontweight="bold")
    draw_scree(view.pca, shares, panels["A"])
    if X is not None:
        scores(model, X, labels, panels["B"], pcs=pcs, new=new, outliers=outliers)
    components(model, panels["C"])
    correlation_circle(model, panels["D"], pcs=pcs, supplementary=supplementary)
    return figure


def every_share(model: PCA, X: Rows | None) -> list[float]:
    """Every component's share, if those that the model skipped are quick to find from X."""
    known, in_all = computed_shares(model), model._analysis.most
    if X is None or len(known) == in_all:
        return known
    n = len(X) if isinstance(X, Sized) else 0
    if n != model._analysis.n_samples or n * model.n_features_in_ * in_all > QUICK:
        return known
    shares = computed_shares(PCA(center=model.center, standardize=model.standardize).fit(X))
    same_data = all(isclose(a, b, abs_tol=1e-6) for a, b in zip(known, shares))
    return shares if same_data else known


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
