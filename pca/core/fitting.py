"""From a table, or from a covariance matrix, to an `Analysis`. `PCA.fit` starts here.

`analyse_data` centres the columns, and hands those that vary to a solver. The default solver, in
default_route.py, then forms the covariance matrix and finds its eigenvectors. These are the steps
of algorithms/pca.py, and `PCA.transform` takes the last one, the projection.
"""

from collections.abc import Sequence
from math import sqrt
from typing import Any

from linalg import Floats, InputError, Matrix, Steps
from linalg.core.messages import Option

from ..estimator.scaling import ColumnScale, divisor_for, prepare, refuse_overflow
from . import cost, story
from .analysis import Analysis
from .default_route import JACOBI_COLUMNS, default_route
from .solvers import ONE_BY_ONE, SVD_METHODS, Centred, Found, eigenpairs_of, named_route
from .statistics import correlation_of, never_negative


def analyse_data(
    X: Sequence[Floats],
    k: int,
    solver: str,
    *,
    center: bool = True,
    standardize: bool = False,
    ddof: int = 0,
    **options: Any,
) -> Steps[tuple[Analysis, list[Floats]]]:
    """At least k components of the data with columns X, and the columns of Z."""
    n = len(X[0])
    Z, scales, spreads = prepare(X, center=center, standardize=standardize, ddof=ddof)
    varying = _varying(spreads)
    yield story.preparation(X, Z, scales, center, standardize, ddof)
    data = Centred(
        [X[j] for j in varying],
        [Z[j] for j in varying],
        [scales[j] for j in varying],
        [spreads[j] for j in varying],
        bool(center),
        divisor_for(n, ddof),
    )
    k = min(k, len(data.Z))
    if solver == "auto":
        solver, found = yield from default_route(data, k, **options)
    else:
        solver, found = yield from named_route(data, k, solver, **options)
    squared = solver not in ("exact", *SVD_METHODS)
    found = _with_constants(found, spreads, n)
    return Analysis(
        *found, solver, squared, scales, spreads, n, never_negative=never_negative(X)
    ), Z


def analyse_covariance(
    C: Matrix, mean: Floats, k: int, solver: str, *, standardize: bool, **options: Any
) -> Steps[Analysis]:
    """At least k components of the covariance matrix C."""
    if solver in ("dual", "exact"):
        raise InputError(
            Option("solver", solver),
            " works on the rows of the data, so it cannot use a covariance",
        )
    from .covariances import without_negative_values  # `fit` does not need this import.

    spreads = [sqrt(row[j]) for j, row in enumerate(C)]
    scales = [ColumnScale(m, 0.0, s if standardize and s else 1.0) for m, s in zip(mean, spreads)]
    C, negatives = without_negative_values(correlation_of(C) if standardize else C)
    spreads = [sqrt(row[j]) for j, row in enumerate(C)]
    varying = _varying(spreads)
    if solver == "auto":  # Both methods accept a singular matrix, and columns in mixed units.
        solver = "jacobi" if len(varying) <= JACOBI_COLUMNS else "svd"
    # Small components come almost free, except from a solver that finds them one by one.
    k = min(k, len(varying)) if solver in ONE_BY_ONE else len(varying)
    cost.allow(len(C), len(C), k, solver)
    yield story.given_covariance(C, standardize, bool(negatives))
    block = [[C[i][j] for j in varying] for i in varying]
    found = yield from eigenpairs_of(block, k, solver, **options)
    for i in range(len(varying) - len(negatives), len(found.variances)):
        found.variances[i] = found.deviations[i] = 0.0
    found = _with_constants(found, spreads, len(C))
    return Analysis(
        *found, solver, True, scales, spreads, None, negative=min(negatives, default=0.0)
    )


def _varying(spreads: Floats) -> list[int]:
    """The columns that a solver is given: all but the constant ones."""
    if not any(spreads):
        raise InputError("there is no variance to analyse: PCA needs at least two rows that differ")
    return [j for j, spread in enumerate(spreads) if spread]


def _with_constants(found: Found, spreads: Floats, n: int) -> Found:
    """Put the constant columns back. Each is a component with exactly no variance."""
    variances, deviations, V = found
    refuse_overflow(variances)
    if all(spreads):
        return found
    varying = _varying(spreads)
    entries = [dict(zip(varying, component)) for component in V]
    if len(entries) == len(varying):
        entries += [{j: 1.0} for j, spread in enumerate(spreads) if not spread][: n - len(entries)]
    zeros = [0.0] * (len(entries) - len(variances))
    V = [[component.get(j, 0.0) for j in range(len(spreads))] for component in entries]
    return Found(variances + zeros, deviations + zeros, V)
