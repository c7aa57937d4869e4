"""What --tests finds, and its part of the report."""

from argparse import Namespace
from collections.abc import Iterator
from math import isnan
from sys import float_info
from typing import Any

from linalg import InputError

from ...core.adequacy import bartlett, kmo
from ...core.model import PCA
from ...data.table import Table
from ...render.blocks import Block, Facts, Grid, Heading, Paragraph


class Tests:
    """Bartlett's test, KMO, and either the intervals or the reason why there are none."""

    def __init__(self, model: PCA, table: Table, args: Namespace) -> None:
        # Filled values follow the correlations exactly, so they would count as false evidence.
        rows = table._changed(gaps=table.filled).without_gaps() if table.filled else table
        self.model, self.names, self.n = model, table.columns, args.samples or len(rows)
        self.bartlett = bartlett(rows, covariance=args.covariance, n_samples=args.samples)
        self.kmo = kmo(rows, covariance=args.covariance)
        self.intervals: list[tuple[float, float]] = []
        try:
            intervals = model.variance_intervals()
            self.intervals = [] if table.filled else intervals
            self.why_none = "the intervals do not hold for filled values: use --missing drop"
        except InputError as error:
            self.why_none = str(error)

    def as_json(self) -> dict[str, Any]:
        overall, *each = self._measures()
        return {
            "bartlett": self.bartlett._asdict(),
            "kmo": {"overall": overall, "variables": each},
            "variance_intervals": self.intervals or None,
        }

    def as_sheet(self) -> list[Any]:
        titles = self.model.get_feature_names_out()
        intervals = [[title, *ends] for title, ends in zip(titles, self.intervals)]
        return [
            ["Test", "χ²", "df", "p", "Complete rows"],
            ["Bartlett", *self.bartlett, self.n],
            [],
            ["Variable", "KMO"],
            *zip(["Overall", *self.names], self._measures()),
            [],
            ["Variance", "Low (95%)", "High (95%)"],
            *(intervals or [[f"None, because {self.why_none}"]]),
        ]

    def as_blocks(self) -> Iterator[Block]:
        statistic, df, p = self.bartlett
        # Below the smallest normal float, which is 2.2e-308, digits are lost.
        chance = f"p = {p:.4g}" if p >= float_info.min else "p < 1e-307"
        overall, *each = ["none" if x is None else f"{x:.4f}" for x in self._measures()]
        yield Heading("Is the data worth a PCA?")
        yield Facts(
            [
                ("Complete rows", f"{self.n:,}"),
                ("Bartlett's test", f"χ² = {statistic:.6g}, df = {df:,}, {chance}"),
                ("KMO measure", overall),
            ]
        )
        yield Paragraph(
            "A small p says that the columns are correlated, if the data is normal. A KMO below "
            "0.5 says that a few components explain the correlations poorly."
        )
        yield Grid(["", "KMO"], list(map(list, zip(self.names, each))), "lr")
        yield Heading("95% intervals for the variances")
        if not self.intervals:
            yield Paragraph(f"There are none, because {self.why_none}.")
            return
        rows = enumerate(zip(self.model.explained_variance_, self.intervals), 1)
        cells = [[f"PC{i}", *[f"{x:.6g}" for x in (value, *ends)]] for i, (value, ends) in rows]
        yield Grid(["", "Variance", "Low", "High"], cells, "lrrr")
        yield Paragraph("They assume a large sample of normal data, and distinct true variances.")

    def _measures(self) -> list[float | None]:
        """The overall KMO and then each variable's, with None for one that is 0/0."""
        return [None if isnan(x) else x for x in (self.kmo.overall, *self.kmo.variables)]
