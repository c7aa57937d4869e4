"""What plots ask of a fitted PCA."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from linalg import InputError, Matrix, Rows, Vector
from linalg.core.checks import whole_number
from linalg.core.entries import listed
from linalg.core.messages import Option

from ..core.model import PCA
from ..core.varimax import Varimax
from ..estimator.base import NotFittedError
from ..estimator.inputs import Names, shown_names
from .canvas import PALE

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Which = Sequence[int] | None  # These are numbers of components: (1, 3) is PC1 across and PC3 up.
Supplementary = tuple[Rows, Rows] | None  # This is X and extra, as `PCA.supplementary` takes them.


class Drawn(NamedTuple):
    """The components that a picture shows: those of a PCA, or their rotation."""

    pca: PCA
    prefix: str  # A component's name starts with this: "PC" or "RC".
    ratios: Vector  # These are the components' proportions of the variance.
    scores: Callable[[Rows], Matrix]
    arrows: Matrix  # The scores times these rows give back the centred data.
    correlations: Matrix
    names: Names  # These are the names of the variables.


def drawn(model: PCA | Varimax) -> Drawn:
    pca = model.model if isinstance(model, Varimax) else model
    require_pca(pca)
    names, r = shown_names(pca.feature_names_in_, pca.n_features_in_), pca.correlations_
    if isinstance(model, Varimax):
        ratios, r = model.variance_ratios, model.rotation @ r
        return Drawn(pca, "RC", ratios, model.transform, model.loadings, r, names)
    # Whitening divides the scores by their standard deviations, so the arrows are multiplied.
    arrows = pca.loadings_ if pca.whiten else pca.components_
    return Drawn(pca, "PC", pca.explained_variance_ratio_, pca._plain_scores, arrows, r, names)


def require_pca(model: PCA) -> None:
    if not isinstance(model, PCA):
        raise InputError(
            f"this plot needs a fitted PCA, but was given a {type(model).__name__}: pass "
            "PCA().fit(X), or draw another model's result with plot.embedding(points, labels)"
        )
    if not hasattr(model, "components_"):
        raise NotFittedError("there is nothing to draw yet: call fit(X) on the PCA first")


def chosen(view: Drawn, pcs: Which) -> list[int]:
    """The indices of the one or two components to draw."""
    return chosen_among(len(view.ratios), pcs)


def chosen_among(k: int, pcs: Which) -> list[int]:
    """The same for any model with k components, so that `pcs` can be checked before a fit."""
    if pcs is None:
        return [0, 1][:k]
    numbers = listed(pcs, "pcs")
    try:
        indices = [whole_number("pcs", pc, 1, k) - 1 for pc in numbers]
    except InputError as error:
        raise InputError("each number in ", error.message) from None
    if len(indices) not in (1, 2) or len(set(indices)) < len(indices):
        raise InputError(
            Option("pcs"), f" must be one or two different components, such as 1 and 3, not {pcs}"
        )
    return indices


def draw_axes(ax: Axes, view: Drawn, indices: Sequence[int]) -> None:
    """A title for each component, and a line where it is 0."""
    for axis, draw_line, i in zip([ax.xaxis, ax.yaxis], [ax.axvline, ax.axhline], indices):
        draw_line(0, color=PALE, linewidth=0.8, zorder=0)
        axis.set_label_text(f"{view.prefix}{i + 1} ({view.ratios[i]:.1%} of the variance)")


def computed_ratios(model: PCA) -> list[float]:
    """The proportion of the variance in each component that was computed, whether kept or not."""
    require_pca(model)
    return model.computed_variance_ratio_.tolist()
