"""One finished PCA: every component that was computed, and the facts needed to interpret them."""

from collections.abc import Sequence
from math import fsum, hypot, sqrt
from typing import Any, NamedTuple

from linalg import (
    EPSILON,
    Floats,
    InputError,
    Matrix,
    Steps,
    dot,
    dots,
    frobenius,
    subtract_combination,
)
from linalg.core.messages import Option

from ..estimator.scaling import Centred, ColumnScale, divisor_for, prepare, refuse_overflow
from . import cost, story
from .default_route import by_default, exactly
from .solvers import ONE_BY_ONE, SVD_METHODS, Found, by_eigen, by_name
from .statistics import correlation_of


class Analysis(NamedTuple):
    variances: list[float]  # largest first
    deviations: list[float]  # their roots, which survive where a square underflows
    components: list[Floats]
    solver: str
    squared: bool  # whether the solver saw products of the data, and not the data itself
    scales: Sequence[ColumnScale]  # how each column was centred and scaled
    spreads: Floats  # its standard deviation after that
    n_samples: int | None  # unknown for a covariance matrix
    # What the model was asked for. Its parameters may have been changed since.
    centered: bool = True
    standardized: bool = False
    whitened: bool = False
    ddof: int = 0
    solver_was_chosen: bool = False
    set_aside: tuple[tuple[str, str], ...] = ()  # each column of a file that was not used, and why
    negative: float = 0.0  # the lowest eigenvalue, if a rounded covariance matrix had one below 0

    @property
    def most(self) -> int:
        """How many components there are in all."""
        return min(len(self.spreads), self.n_samples or len(self.spreads))

    @property
    def shares(self) -> list[float]:
        """Each variance over the true total, which is that of the columns."""
        total = hypot(*self.spreads)
        return [min(1.0, (deviation / total) ** 2) for deviation in self.deviations]

    def loadings(self, k: int) -> list[Floats]:
        return [[s * x for x in v] for s, v in zip(self.deviations[:k], self.components)]

    def rank(self) -> int:
        """How many of the computed components have more variance than rounding could give them."""
        size = 8 * sqrt(len(self.spreads) + (self.n_samples or 0)) * EPSILON
        noise = sqrt(size) if self.squared else size
        # These keep each column's errors in proportion to that column. The others mix them.
        by_column = self.solver in ("cholesky", "exact", "jacobi", "svd")
        floor = 0.0 if by_column else noise * self.deviations[0]
        # The data itself was rounded too, in proportion to its mean.
        errors = [
            noise * spread + EPSILON / 2 * abs(scale.mean) / scale.scale if spread else 0.0
            for spread, scale in zip(self.spreads, self.scales)
        ]
        for i, (deviation, component) in enumerate(zip(self.deviations, self.components)):
            if deviation <= floor + dot(errors, list(map(abs, component))):
                return i
        return len(self.deviations)

    def dropped_variance(self, k: int, Z: Sequence[Floats] | None) -> float:
        """The total variance beyond the first k components."""
        if len(self.variances) == self.most:
            return fsum(self.variances[k:])
        share, total = 1 - fsum(self.shares[:k]), hypot(*self.spreads)
        if share > 1e-4 or Z is None:
            return max(0.0, share) * total * total
        # That subtraction has cancelled too many digits, so measure what is left directly.
        kept = self.components[:k]
        left = frobenius(subtract_combination(row, dots(kept, row), kept) for row in zip(*Z))
        return left * (left / (len(Z[0]) - self.ddof))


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
        solver, found = yield from by_default(data, k, **options)
    elif solver == "exact":
        found = yield from exactly(data, **options)
    else:
        found = yield from by_name(data, k, solver, **options)
    squared = solver not in ("exact", *SVD_METHODS)
    found = _with_constants(found, spreads, n)
    return Analysis(*found, solver, squared, scales, spreads, n), Z


def analyse_covariance(
    C: Matrix, mean: Floats, k: int, solver: str, *, standardize: bool, **options: Any
) -> Steps[Analysis]:
    if solver in ("dual", "exact"):
        raise InputError(
            Option("solver", solver),
            " works on the rows of the data, so it cannot use a covariance",
        )
    from .covariances import without_negative_values  # here, since `fit` never needs it

    spreads = [sqrt(row[j]) for j, row in enumerate(C)]
    scales = [ColumnScale(m, 0.0, s if standardize and s else 1.0) for m, s in zip(mean, spreads)]
    C, negatives = without_negative_values(correlation_of(C) if standardize else C)
    spreads = [sqrt(row[j]) for j, row in enumerate(C)]
    varying, solver = _varying(spreads), "svd" if solver == "auto" else solver
    # Small components come almost free, except from a solver that finds them one by one.
    k = min(k, len(varying)) if solver in ONE_BY_ONE else len(varying)
    cost.allow(len(C), len(C), k, solver)
    yield story.given_covariance(C, standardize, bool(negatives))
    found = yield from by_eigen([[C[i][j] for j in varying] for i in varying], k, solver, **options)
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
