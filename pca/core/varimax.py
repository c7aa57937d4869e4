"""`varimax`: the rotation of a fitted `PCA`. The method itself is in algorithms/varimax.py."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import islice
from math import hypot, sqrt

from linalg import ConvergenceError, InputError, Matrix, Rows, Vector
from linalg.kernels.ordering import leading_sign
from linalg.kernels.products import combinations
from linalg.kernels.vectors import Floats, Lists, unit_vectors

from ..algorithms.varimax import NEGLIGIBLE, varimax as sweeps
from .model import PCA

MOST_SWEEPS = 5000  # This limit only turns an endless loop into an error.


def varimax_rotation(loadings: Sequence[Floats], *, normalize: bool = True) -> Lists:
    """The orthogonal R that makes R·loadings simplest, with the largest row first.

    `normalize` is Kaiser's normalisation, which gives each variable's loadings the length 1.

    >>> R = varimax_rotation([[0.8, 0.6], [-0.6, 0.8]])
    >>> sorted(round(abs(x), 9) for x in R[0])
    [0.6, 0.8]
    """
    lengths = [hypot(*variable) for variable in zip(*loadings)]
    longest = max(lengths)
    # A variable whose loadings are only rounding error has no direction, so it is left out.
    scales = {
        j: h if normalize else longest for j, h in enumerate(lengths) if h > NEGLIGIBLE * longest
    }
    L = [[row[j] / scale for j, scale in scales.items()] for row in loadings]
    R = unit_vectors(len(L), len(L))
    if scales and any(islice(sweeps(L, R), MOST_SWEEPS, None)):
        raise ConvergenceError(
            f"varimax did not settle in {MOST_SWEEPS:,} sweeps: keep fewer components"
        )
    rotated = sorted(zip(combinations(R, loadings), R), key=lambda pair: -hypot(*pair[0]))
    return [[leading_sign(row) * x for x in weights] for row, weights in rotated]


@dataclass(frozen=True)
class Varimax:
    """A rotated solution, with the component of most variance first.

    Attributes:
        loadings: A row for each rotated component. It is `rotation @ model.loadings_`.
        variances: Each row's sum of squares. Their total is that of the kept components.
        variance_ratios: Each of those variances as a proportion of all the variance in the data.
        rotation: The orthogonal matrix that rotates the components.
    """

    loadings: Matrix
    variances: Vector
    variance_ratios: Vector
    rotation: Matrix
    _model: PCA = field(repr=False, compare=False)

    def transform(self, X: Rows) -> Matrix:
        """The rotated scores. Each column has variance 1, and the columns are uncorrelated."""
        scores = self._model.transform(X)
        if not self._model._analysis.whitened:
            deviations = list(map(sqrt, self._model.explained_variance_))
            least = NEGLIGIBLE * deviations[0]
            scores @= Matrix.diagonal([1 / s if s > least else 0.0 for s in deviations])
        return scores @ self.rotation.T


def varimax(model: PCA) -> Varimax:
    """Rotate the components that `model`, a fitted `PCA`, kept, with Kaiser's normalisation.

    The result is a `Varimax`, and the model is not changed.

    Raises:
        InputError: `model` is not a `PCA`.
        NotFittedError: `model` has not been fitted.
        ConvergenceError: The rotation did not settle.

    >>> rotated = varimax(PCA().fit_covariance([[1, 0.6], [0.6, 1]]))
    >>> [round(proportion, 9) for proportion in rotated.variance_ratios]
    [0.5, 0.5]
    """
    if not isinstance(model, PCA):
        raise InputError(
            f"varimax rotates a fitted PCA, not a {type(model).__name__}: give it PCA(2).fit(X)"
        )
    rotation = Matrix(varimax_rotation(model.loadings_))
    # The components are uncorrelated, so rotated component i has the variance Σⱼ Rᵢⱼ²λⱼ.
    squares = rotation**2
    return Varimax(
        loadings=rotation @ model.loadings_,
        variances=squares @ model.explained_variance_,
        variance_ratios=squares @ model.explained_variance_ratio_,
        rotation=rotation,
        _model=copy(model),  # The copy keeps `transform` right if the model is fitted again.
    )
