"""Our own answer, for each way in which the data may have been prepared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import copysign, hypot, inf, sqrt
from operator import mul
from statistics import fmean
from typing import NamedTuple

from linalg import EPSILON, Floats, InputError, Matrix, dots, eigen, normalized

from ..core.cost import allow
from ..core.covariances import covariance_matrix
from ..core.model import PCA
from ..core.statistics import center, correlation_of, mean, std
from ..estimator.inputs import Names
from .conventions import Axis

# A singular value below this proportion of the numbers that it came from is only rounding error.
ZERO = 64 * EPSILON
MANY_COLUMNS = 100  # In a wider table, nobody names and chooses the columns one by one.


class Preparation(NamedTuple):
    """What was done to the data before it was decomposed."""

    standardized: bool = False
    centered: bool = True
    flaw: str | None = None  # why it is not PCA of this data
    source: str = "X"  # what PCA must be given to repeat it; {ddof} is that of the scaling
    changed: Callable[[Matrix], Matrix] | None = None  # and the same, as a function
    transposed: bool = False
    clipped: bool = False  # negative eigenvalues that come from a rounded matrix are taken as 0

    @property
    def is_scaled_by_pca(self) -> bool:
        """Whether PCA is to divide the columns, because `changed` has not already done so."""
        return self.standardized and (self.centered or not self.changed)


_TRANSPOSED = "the data was transposed, so that its columns were taken for the samples"
_DIVIDED = "the columns were divided by their {}, but not centred"
PROPER = [Preparation(), Preparation(standardized=True)]
UNCENTRED = [
    Preparation(False, False, "the data was not centred, so PC1 leans towards the mean"),
    Preparation(True, False, _DIVIDED.format("root mean squares")),
]
CLIPPED = [how._replace(clipped=True) for how in PROPER]
# fmt: off
NOT_PCA = [
    UNCENTRED[0],
    Preparation(False, False, "the data was centred along rows: each row's mean was subtracted, "
                "not each column's", "center(Matrix(X).T).T", lambda X: center(X.T).T),
    Preparation(False, True, _TRANSPOSED, "Matrix(X).T", lambda X: X.T, transposed=True),
    Preparation(True, True, _TRANSPOSED, "Matrix(X).T", lambda X: X.T, transposed=True),
    UNCENTRED[1],
    Preparation(True, False, _DIVIDED.format("standard deviations"),
                "Matrix(X) @ Matrix.diagonal("
                "1 / s for s in PCA(standardize=True, ddof={ddof}).fit(X).scale_)",
                lambda X: Matrix(column / (s or 1) for column, s in zip(X.T, std(X))).T),
]
GRAND_MEAN = Preparation(False, False, "the grand mean was subtracted",
                         "Matrix(X) - [sum(mean(X)) / len(X[0])] * len(X[0])",
                         lambda X: X - [fmean(mean(X))] * X.shape[1])
# fmt: on


@dataclass
class Data:
    """The data, or a covariance matrix, with each decomposition that has been asked for."""

    matrix: Matrix
    covariance: bool
    columns: Names | None = None
    rows: Names | None = None
    labels: Names = ()
    wanted: Sequence[Preparation] = tuple(PROPER)  # the preparations that count as correct
    _references: dict[Preparation, "Reference | None"] = field(default_factory=dict, init=False)

    @property
    def is_wide(self) -> bool:
        """Whether there are so many columns that each further PCA costs more than it may tell."""
        return self.matrix.shape[1] > max(len(self.matrix), MANY_COLUMNS)

    def other_preparations(self) -> list[Preparation]:
        """Those to try if no correct one fits. Wide data gets only the common and quick ones."""
        others = [how for how in PROPER + NOT_PCA if how not in self.wanted and not self.covariance]
        quick = [how for how in others if how.transposed or how in (PROPER[0], UNCENTRED[0])]
        return quick if self.is_wide else others

    def reference(self, preparation: Preparation) -> "Reference | None":
        if preparation not in self._references:
            try:
                self._references[preparation] = Reference(self, preparation)
            except InputError:  # such as one column centred along rows, which leaves nothing
                if preparation == self.wanted[0]:
                    raise
                self._references[preparation] = None
        return self._references[preparation]

    def proper(self) -> list["Reference"]:
        """Every decomposition that counts as correct."""
        found = list(filter(None, map(self.reference, self.wanted)))
        if min(found[0].s) < 0:
            found += filter(None, map(self.reference, CLIPPED))
        return found

    def entries(self, part: str, preparation: Preparation) -> tuple[int, Names | None]:
        """The length of a component or of a column of scores, and the names of its entries."""
        n, d = self.matrix.shape
        return (n, self.rows) if (part == "scores") != preparation.transposed else (d, self.columns)


class Reference:
    """Z = USVᵀ, where an s that is only rounding error is exactly 0."""

    def __init__(self, data: Data, preparation: Preparation) -> None:
        self.data, self.preparation = data, preparation
        self._X = preparation.changed(data.matrix) if preparation.changed else data.matrix
        self.n, self.most = 1 if data.covariance else len(self._X), min(self._X.shape)
        s, self.components, noise = self._of_matrix() if data.covariance else self._of_rows()
        floors = dots([list(map(abs, v)) for v in self.components], noise)
        self.s = [x if abs(x) > floor else 0.0 for x, floor in zip(s, floors)]
        if not any(self.s):
            raise InputError("there is no variance, so there are no components to check")
        self._spreads: dict[str, Floats] = {}  # Each variable's or row's, over the total.
        self.rotations: dict[object, Matrix] = {}  # those that rotations.py has already found
        length = hypot(*self.s)  # a negative eigenvalue takes away from the total
        self.total = length * sqrt(abs(sum(x / length * abs(x / length) for x in self.s)) or 1.0)

    def _of_matrix(self) -> tuple[list[float], Matrix, Floats]:
        """By `eigen`, because the matrix may have negative eigenvalues, which PCA refuses."""
        C = covariance_matrix(self._X) if self.preparation.clipped else self._X
        allow(len(C), len(C), len(C), "svd")
        if self.preparation.standardized:
            if min(C[j, j] for j in range(len(C))) < 0:
                raise InputError("a negative variance cannot be standardised")
            C = correlation_of(C)
        values, vectors = eigen(C)
        least = 0.0 if self.preparation.clipped else -inf
        noise = [sqrt(ZERO * abs(C[j, j])) for j in range(len(C))]
        kept = [max(x, least) for x in values]
        return [copysign(sqrt(abs(x)), x) for x in kept], vectors.T, noise

    def _of_rows(self) -> tuple[list[float], Matrix, Floats]:
        centred, scale = self.preparation.centered, self.preparation.is_scaled_by_pca
        model = self._model = PCA(center=centred, standardize=scale).fit(self._X)
        noise = [ZERO * hypot(*column) / unit for column, unit in zip(self._X.T, model.scale_)]
        return list(model.singular_values_ or ()), model.components_, noise

    def basis(self, part: str) -> Matrix | list[Floats]:
        return self._unit_scores if part == "scores" else self.components

    def entries(self, part: str) -> tuple[int, Names | None]:
        return self.data.entries(part, self.preparation)

    def vector(self, part: str, place: int, entries: Sequence[int], relative: bool) -> Floats:
        """Some entries of a unit vector. If `relative`, each is divided by its own spread."""
        v = list(self.basis(part)[place])
        if not relative:
            return [v[i] for i in entries]
        if part not in self._spreads:
            weights = [s / self.total for s in self.s]
            rows = zip(*self.basis(part))
            self._spreads[part] = [hypot(*map(mul, weights, row)) or 1.0 for row in rows]
        return [v[i] / self._spreads[part][i] for i in entries]

    def size(self, place: int) -> float:
        return self.s[place] if place < self.most else 0.0

    def axis(self, place: int, s: float, kept: int, scale_ddof: int | None) -> Axis:
        """Standardising with n − 1 only shrinks Z, so one decomposition serves both divisors."""
        drifts, shrink = self._drifts, sqrt(1 - (scale_ddof or 0) / self.n)
        spread = self.total * sqrt(max(EPSILON, 1 - (hypot(*drifts) / self.total) ** 2))
        drift = abs(drifts[place]) if place < len(drifts) else 0.0
        totals = self.total, hypot(*self.s[:kept]) or 1.0, sum(map(abs, self.s))
        sizes = s, self.size(place + 1), *totals, drift, spread
        return Axis(self.n, self._X.shape[1], *(shrink * size for size in sizes))

    @cached_property
    def _unit_scores(self) -> list[Floats]:
        return [normalized(t) if any(t) else t for t in self._model._plain_scores(self._X).T]

    @cached_property
    def _drifts(self) -> Floats:
        if self.preparation.centered:
            return []
        means = [sqrt(self.n) * x / unit for x, unit in zip(mean(self._X), self._model.scale_)]
        return dots(self.components, means)
