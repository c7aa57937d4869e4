"""What --json prints."""

import json
from math import isfinite
from typing import Any

from ...data.table import Table
from .results import Results


def json_of(results: Results, fitted: Table | None, *, scores: bool) -> str:
    """`fitted` is the table that the model was just fitted to, if it was."""
    found = {} if fitted is None else _fit(results.model, fitted)
    if rotated := results.rotated:
        found |= {"rotated_loadings": rotated.loadings, "rotated_variances": rotated.variances}
        found |= {"rotation": rotated.rotation}
    if results.supplementary:
        found["supplementary"] = results.correlations(results.model)
    if results.supplementary and rotated:
        found["rotated_supplementary"] = results.correlations(rotated)
    if results.tests:
        found |= results.tests.as_json()
    if results.outliers:
        limits = results.outliers.limits._asdict().items()
        found["outlier_limits"] = {name: x if isfinite(x) else None for name, x in limits}
        found |= {
            "outlier_level": results.level,
            "outliers": results.flagged(results.outliers.rows()),
        }
    if scores:
        found |= {"scores": list(results.scores()), "row_names": results.table.row_names}
        if len(results.table) < results.table.n_input_rows:
            found["row_numbers"] = list(results.table.row_numbers)
    return json.dumps(found, allow_nan=False) + "\n"


def _fit(model: Any, table: Table) -> dict[str, Any]:
    return {
        "n_samples": model.n_samples_,
        "features": table.columns,
        "set_aside": [{"column": name, "reason": reason} for name, reason in table.set_aside],
        "ddof": model.ddof,
        "standardized": model.standardize,
        "whitened": model.whiten,
        "solver": model.solver_,
        "mean": model.mean_,
        "scale": model.scale_,
        "variances": model.explained_variance_,
        "variance_ratios": model.explained_variance_ratio_,
        "singular_values": model.singular_values_,
        "components": model.components_,
        "loadings": model.loadings_,
        "communalities": model.communalities_,
        "chance_variance_ratios": model.chance_variance_ratio_,
    }
