"""What `pca fit` and `pca apply` find out about a table's rows."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from linalg import InputError, Vector

from ...core.model import PCA
from ...estimator.scaling import BATCH, FarRowError
from ..progress import progress
from ..streams import tell


class Results:
    """`table` has the rows to score, if any. `rotated` is a rotation of the model, or None.

    `pca fit` may also set `tests`, and `supplementary`, which holds the rows of the fit and their
    supplementary columns.
    """

    tests: Any = None
    supplementary: Any = None

    def __init__(self, model: Any, rotated: Any, table: Any, args: Namespace) -> None:
        self.model, self.rotated, self.table = model, rotated, table
        self.level = 0.99 if args.level is None else args.level
        self.titles = list(model.get_feature_names_out())
        self.outliers: Any = None
        from_matrix = isinstance(model, PCA) and model._analysis.n_samples is None
        if from_matrix and table is not None and not any(model.mean_):
            tell("note: a covariance matrix has no mean, so the new rows are taken as centred")
        if args.rotate and not rotated:
            from ...core.varimax import varimax

            self.rotated = varimax(model)
        if self.rotated:
            self.titles = [title.replace("PC", "RC") for title in self.titles]
        if args.outliers:
            with progress("looking for outliers"), self.naming_far_rows():
                self.outliers = model.outlier_report(table.values, self.level)

    def tell_notes(self) -> None:
        """A run that does not print the report gives the report's notes on standard error."""
        for note in PCA._notes(self.model) if isinstance(self.model, PCA) else ():
            tell(f"note: {note}")

    def correlations(self, model: Any) -> dict[str, list[float]]:
        """Each supplementary variable's correlations with the components of a model or rotation."""
        rows, extra = self.supplementary
        return dict(zip(extra.columns, model.supplementary(rows, extra).T.tolist()))

    def scores(self) -> Iterator[Vector]:
        return self.each_row((self.rotated or self.model).transform)

    def each_row(self, function: Any) -> Iterator[Vector]:
        """Apply the function to a batch of rows at a time, to save a second copy of the data."""
        for start in range(0, len(self.table), BATCH):
            with self.naming_far_rows(start):
                rows = function(self.table.values[start : start + BATCH])
            yield from rows

    @contextmanager
    def naming_far_rows(self, start: int = 0) -> Iterator[None]:
        """Name a row in an error as the file does. The library gives its index, from `start`."""
        try:
            yield
        except FarRowError as error:
            raise InputError(f"{self.row_names()[start + error.row]} {error.problem}") from None

    def row_names(self) -> Sequence[str]:
        """A row with no name keeps its number in the input, even if other rows were left out."""
        return self.table.row_names or [f"row {number}" for number in self.table.row_numbers]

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
