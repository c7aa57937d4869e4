"""What `pca fit` and `pca apply` find out about a table's rows."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import Any

from linalg import Vector

from ...core.model import PCA
from ...data.table import Gap
from ...estimator.scaling import BATCH
from ..progress import progress
from ..streams import tell


class Results:
    """`table` has the rows to score, if any. `gaps` are those that it had when it was read."""

    def __init__(self, model: Any, table: Any, gaps: Sequence[Gap], args: Namespace) -> None:
        self.model, self.table = model, table
        self.dropped = {gap.i for gap in gaps} if args.missing == "drop" else set()
        self.level = 0.99 if args.level is None else args.level
        self.titles = list(model.get_feature_names_out())
        self.rotated: Any = None
        self.outliers: Any = None
        from_matrix = isinstance(model, PCA) and model.n_samples_ is None and not any(model.mean_)
        if from_matrix and table is not None:
            tell("note: a covariance matrix has no mean, so the new rows are taken as centred")
        if args.rotate:
            from ...core.varimax import varimax

            self.rotated = varimax(model)
            self.titles = [title.replace("PC", "RC") for title in self.titles]
        if args.outliers:
            with progress("looking for outliers"):
                self.outliers = model.outlier_report(table.values, self.level)

    def scores(self) -> Iterator[Vector]:
        return self.each_row((self.rotated or self.model).transform)

    def each_row(self, function: Any) -> Iterator[Vector]:
        """A batch at a time, since all of them would take as much memory again as the data."""
        for start in range(0, len(self.table), BATCH):
            yield from function(self.table.values[start : start + BATCH])

    def row_names(self) -> Sequence[str]:
        """Rows with no names are counted from 1, as they were before any was dropped."""
        in_all = len(self.table) + len(self.dropped)
        return self.table.row_names or [
            f"row {i + 1}" for i in range(in_all) if i not in self.dropped
        ]

    def flagged(self, indices: Sequence[int]) -> list[dict[str, Any]]:
        """The name and the figures of each of these outliers, under their keys in JSON."""
        names, report = self.row_names(), self.outliers
        return [
            {
                "row": names[i],
                "index": i,
                "t2": report.t2[i],
                "residual": report.residuals[i],
                "past": report.exceeded(i),
            }
            for i in indices
        ]
