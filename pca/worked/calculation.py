"""PCA on paper: from the data to an eigenproblem, with everything on the way kept to be shown.

Notation: Z is the centred data and Σ its covariance matrix. D is the diagonal of Σ, so that
standardising turns Σ into the correlation matrix R = D^(−1/2) Σ D^(−1/2).
"""

from collections.abc import Iterator
from math import sqrt

from linalg import InputError, Rows
from linalg.core.checks import truth_value, whole_number
from linalg.core.messages import Option

from ..core.covariances import covariance_matrix
from ..estimator.inputs import column_names
from .eigenproblem import Eigenproblem
from .problem import exact_rows
from .surd import Surd, Surds, gram, total, transposed


class Calculation:
    """Every quantity of one PCA, as exact numbers. The parameters are those of `explain`."""

    def __init__(
        self, X: Rows, is_covariance: bool, standardize: bool, ddof: int, k: int | None
    ) -> None:
        self.rows, self.names = exact_rows(X, is_data=True), column_names(X)
        self.is_covariance = truth_value("covariance", is_covariance)
        self.standardize = truth_value("standardize", standardize)
        self.n, self.d = len(self.rows), len(self.rows[0])
        self.ddof = whole_number("ddof", ddof, 0)
        if self.ddof >= self.n and not is_covariance:
            raise InputError(
                Option("ddof", self.ddof), f" needs more rows than that, but the data has {self.n}"
            )
        self.k = None if k is None else whole_number("k", k, 1, min(self.n, self.d))
        self.kept = self.k or 1  # Keeping every component would leave no error to explain.

        self.divisor = self.n - self.ddof
        self.means = tuple(total(column) / self.n for column in transposed(self.rows))
        C = self.covariance = self._given_covariance() if is_covariance else self._covariance()
        self.constant = [j for j in range(self.d) if not C[j][j]]
        if len(self.constant) == self.d:
            raise InputError("there is no variance to explain: PCA needs two rows that differ")

        # Each column is divided by its scale. A constant column is left as it is.
        self.scales = tuple(
            C[j][j].sqrt() if standardize and C[j][j] else Surd(1) for j in range(self.d)
        )
        matrix = [
            tuple(x / (s * t) for x, t in zip(row, self.scales)) for row, s in zip(C, self.scales)
        ]
        root = () if is_covariance else self.in_floats(sqrt(self.divisor))
        self.eigen = Eigenproblem(matrix, root)
        self.variances, self.components = self.eigen.values, self.eigen.axes
        self.rank = sum(variance > 0 for variance in self.variances)

    def _covariance(self) -> list[Surds]:
        """Σ, from ZᵀZ = XᵀX − nμμᵀ. In floats that formula loses digits, but here it is exact."""
        return [
            tuple((x - self.n * a * b) / self.divisor for x, b in zip(row, self.means))
            for row, a in zip(gram(self.rows), self.means)
        ]

    def _given_covariance(self) -> list[Surds]:
        """The input, checked and made symmetric. Entries (i, j) and (j, i) may differ slightly."""
        covariance_matrix([list(map(float, row)) for row in self.rows])
        mirrored = zip(self.rows, transposed(self.rows))
        return [tuple((x + y) / 2 for x, y in zip(row, column)) for row, column in mirrored]

    def centred(self, i: int) -> Surds:
        return tuple(x - mean for x, mean in zip(self.rows[i], self.means))

    def analysed(self, i: int) -> Surds:
        """Row i, centred and perhaps standardised."""
        return tuple(x / scale for x, scale in zip(self.centred(i), self.scales))

    def in_floats(self, divisor: float = 1) -> Iterator[list[float]]:
        """Every analysed row in floating point, divided by `divisor`."""
        scales = [float(scale) * divisor for scale in self.scales]
        for i in range(self.n):
            yield [float(x) / scale for x, scale in zip(self.centred(i), scales)]

    def rebuilt(self, i: int) -> Surds:
        """The projection of analysed row i on the components that are kept."""
        z = self.analysed(i)
        if self.kept >= self.rank:  # The parts would add up to z, but perhaps inexactly.
            return z
        parts = [component.projection(z) for component in self.components[: self.kept]]
        return tuple(map(total, transposed(parts)))

    def restored(self, z: Surds) -> Surds:
        """The point, in the data's own units, that is analysed as z."""
        return tuple(x * scale + mean for x, scale, mean in zip(z, self.scales, self.means))

    def sum_of_variances(self, start: int, stop: int) -> Surd:
        """The sum of variances[start:stop]. The trace is used if only that keeps the sum exact."""
        directly = total(self.variances[start:stop])
        others = total(self.variances[:start] + self.variances[stop:])
        return self.eigen.trace - others if others.exact and not directly.exact else directly
