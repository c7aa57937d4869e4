"""The sheets of `-o OUT.xlsx`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from math import isfinite
from typing import Any

from linalg import Floats

from ...core.model import PCA
from ...data.workbooks import Sheet, workbook_bytes
from ...estimator.inputs import shown_names
from .results import Results


def workbook_of(results: Results) -> bytes:
    model, is_pca = results.model, isinstance(results.model, PCA)
    pcs, sheets = list(model.get_feature_names_out()), _of_model(results) if is_pca else {}
    if results.table is not None:
        sheets["Scores"] = _of_rows(results, results.titles, results.scores())
        if is_pca:
            sheets["Cos2 of rows"] = _of_rows(results, pcs, results.each_row(model.cos2))
    if results.outliers:
        limits = [x if isfinite(x) else None for x in results.outliers.limits]
        outliers = results.flagged(results.outliers.rows())
        sheets["Outliers"] = [
            ["Row", "T²", "Residual", "Past"],
            *[[r["row"], r["t2"], r["residual"], ", ".join(r["past"])] for r in outliers],
            [],
            [f"Limit at {100 * results.level:g}%", *limits],
        ]
    if results.tests:
        sheets["Tests"] = results.tests.as_sheet()
    if is_pca:
        title, facts = model.summary().blocks[:2]
        sheets["About"] = [[title.text], *facts.items, *[["Note", x] for x in PCA._notes(model)]]
    return workbook_bytes(sheets)


def _of_model(results: Results) -> dict[str, Sheet]:
    model = results.model
    pcs = list(model.get_feature_names_out())
    names = shown_names(model.feature_names_in_, model.n_features_in_)

    def variables_sheet(titles: Sequence[str], columns: Sequence[Floats]) -> Sheet:
        return [["Variable", *titles], *zip(names, *columns)]

    def variances_sheet(titles: Sequence[str], values: Floats, proportions: Floats) -> Sheet:
        header = ["Component", "Variance", "Share", "Cumulative"]
        return [header, *zip(titles, values, proportions, accumulate(proportions))]

    def supplementary_sheet(titles: Sequence[str], of: Any) -> Sheet:
        return [["Variable", *titles], *[[x, *row] for x, row in results.correlations(of).items()]]

    sheets = {
        "Variances": variances_sheet(
            pcs, model.explained_variance_, model.explained_variance_ratio_
        ),
        "Components": variables_sheet(pcs, model.components_),
        "Loadings": variables_sheet(
            [*pcs, "Communality"], [*model.loadings_, model.communalities_]
        ),
        "Contributions": variables_sheet(pcs, model.contributions_),
        "Cos2": variables_sheet(pcs, model.cos2_),
    }
    if rotated := results.rotated:
        sheets["Rotated variances"] = variances_sheet(
            results.titles, rotated.variances, rotated.variance_ratios
        )
        # The report sorts the variables. Here they keep their order, so that the sheets line up.
        sheets["Rotated loadings"] = variables_sheet(results.titles, rotated.loadings)
    if results.supplementary:
        sheets["Supplementary"] = supplementary_sheet(pcs, model)
    if results.supplementary and rotated:
        sheets["Rotated supplementary"] = supplementary_sheet(results.titles, rotated)
    return sheets


def _of_rows(results: Results, titles: list[str], rows: Iterable[Floats]) -> Iterator[list[Any]]:
    table = results.table
    label = [table.label_column or "label"] if table.labels else []
    yield [table.row_name_column or "Row", *titles, *label]
    for i, (name, row) in enumerate(zip(results.row_names(), rows)):
        yield [name, *row, table.labels[i]] if label else [name, *row]
