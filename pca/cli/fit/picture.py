"""What --plot draws."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from ... import plot
from ...core.model import PCA
from ...data.table import Table
from ...plot.panels import every_share
from ...plot.variance import draw_scree


def picture_of(model: PCA, table: Table, new: Table | None, args: Namespace) -> bytes:
    rows, pcs = None if args.covariance else table, args.axes
    plots: dict[str, Callable[[], Any]] = {
        "overview": lambda: plot.overview(model, rows, pcs=pcs, new=new),
        "scree": lambda: draw_scree(model, every_share(model, rows), None),
        "scores": lambda: plot.scores(model, table, pcs=pcs, new=new),
        "biplot": lambda: plot.biplot(model, table, pcs=pcs, new=new),
        "circle": lambda: plot.correlation_circle(model, pcs=pcs),
        "components": lambda: plot.components(model),
        "error": lambda: plot.reconstruction_error(model, new or table),
    }
    return plot.figure_bytes(plots[args.show or "overview"]().figure, args.plot)
