"""What --plot draws."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from ... import plot
from ...data.table import Table
from ...plot.fitted import chosen_among
from ...plot.panels import every_ratio
from ...plot.variance import draw_scree
from .results import Results


def check_axes(table: Table, args: Namespace) -> None:
    """Refuse --axes before the fit, if it names a component that the fit cannot have.

    If a rule or a proportion chooses fewer components, the picture itself refuses.
    """
    most = min(table.shape)
    chosen_among(args.k if isinstance(args.k, int) and 0 < args.k < most else most, args.axes)


def picture_of(results: Results, table: Table, new: Table | None, args: Namespace) -> bytes:
    model, drawn = results.model, results.rotated or results.model
    rows, pcs, extra = None if args.covariance else table, args.axes, results.supplementary
    # If there are new rows, the outliers are among those, which a plot counts after the others.
    flagged = results.outliers.ranked() if results.outliers else []
    options = {"pcs": pcs, "new": new, "outliers": [i + len(table) if new else i for i in flagged]}
    plots: dict[str, Callable[[], Any]] = {
        "overview": lambda: plot.overview(drawn, rows, supplementary=extra, **options),
        "scree": lambda: draw_scree(model, every_ratio(model, rows), None),
        "scores": lambda: plot.scores(drawn, table, **options),
        "biplot": lambda: plot.biplot(drawn, table, **options),
        "circle": lambda: plot.correlation_circle(drawn, pcs=pcs, supplementary=extra),
        "components": lambda: plot.components(drawn),
        "error": lambda: plot.reconstruction_error(model, new or table),
    }
    return plot.figure_bytes(plots[args.show or "overview"]().figure, args.plot)
