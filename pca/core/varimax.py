"""`varimax`: the rotation of a fitted `PCA`. The method itself is in algorithms/varimax.py."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from importlib import import_module
from itertools import islice
from math import hypot
from os import PathLike
from typing import Any

from linalg import ConvergenceError, InputError, Matrix, Rows, Vector
from linalg.kernels.ordering import leading_sign
from linalg.kernels.products import combinations
from linalg.kernels.vectors import Floats, Lists, transpose, unit_vectors

from ..algorithms.varimax import NEGLIGIBLE, varimax as sweeps
from ..estimator.saving.version import PACKAGE
from ..estimator.scaling import refuse_far_rows
from .model import PCA
from .statistics import correlations_with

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


@dataclass(init=False)
class Varimax:
    """A fitted `PCA` and a rotation of it, with the rotated component of most variance first.

    `varimax(model)` returns one of these. So does `pca.load`, if a rotation was saved.

    Args:
        model: A fitted `PCA`.
        rotation: An orthogonal matrix, with a row and a column for each kept component.

    Attributes:
        model: A copy of the `PCA`. Its own results are not rotated.
        rotation: The orthogonal k × k matrix that rotates the components.
        loadings: A row for each rotated component. It is `rotation @ model.loadings_`.
        variances: Each row's sum of squares. Their total is that of the kept components.
        variance_ratios: Each of those variances as a proportion of all the variance in the data.

    >>> rotated = varimax(PCA().fit_covariance([[4, 0], [0, 1]]))
    >>> rotated.transform([[6, 1]]).tolist(), rotated.model.transform([[6, 1]]).tolist()
    ([[3.0, 1.0]], [[6.0, 1.0]])
    """

    loadings: Matrix
    variances: Vector
    variance_ratios: Vector
    rotation: Matrix
    model: PCA = field(repr=False, compare=False)

    def __init__(self, model: PCA, rotation: Rows) -> None:
        # The copy keeps `transform` right if the model is fitted again.
        self.model, self.rotation = copy(model), Matrix(rotation)
        self.loadings = self.rotation @ model.loadings_
        # The components are uncorrelated, so rotated component i has the variance Σⱼ Rᵢⱼ²λⱼ.
        self.variances = self.rotation**2 @ model.explained_variance_
        self.variance_ratios = self.rotation**2 @ model.explained_variance_ratio_

    def transform(self, X: Rows) -> Matrix:
        """The rotated scores. For the fitted data, they are uncorrelated and have variance 1.

        Args:
            X: Rows with the same columns as the fitted data.

        Raises:
            InputError: As for `PCA.transform`.

        >>> rotated = varimax(PCA().fit_covariance([[4, 0], [0, 1]]))
        >>> rotated.transform([[6, 1]])
        Matrix([[3.0, 1.0]])
        """
        scores, analysis = transpose(self.model._plain_scores(X)), self.model._analysis
        if not analysis.whitened:
            least = NEGLIGIBLE * analysis.deviations[0]
            scores = [
                [t / s if s > least else 0.0 for t in column]
                for column, s in zip(scores, analysis.deviations)
            ]
        rotated = transpose(combinations(self.rotation, scores))
        refuse_far_rows(rotated)
        return Matrix.unchecked(rotated)

    def supplementary(self, X: Rows, extra: Rows) -> Matrix:
        """The correlation of each rotated component (rows) with each column of `extra`.

        Args:
            X: Rows with the same columns as the fitted data.
            extra: Variables that took no part in the fit, with a row for each row of X.

        Raises:
            InputError: As for `PCA.supplementary`.

        >>> rotated = varimax(PCA().fit_covariance([[4, 0], [0, 1]]))
        >>> rotated.supplementary([[1, 1], [2, 0], [3, 1]], [[5], [6], [7]]).round(9)
        Matrix([[1.0], [0.0]])
        """
        return correlations_with(self.transform(X), X, extra, len(self.rotation))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model and its rotation as JSON, for `pca.load` and `pca apply`.

        Args:
            path: The file to write. If saving fails, the file stays as it was.

        Raises:
            InputError: The model holds something that a file cannot bring back, such as an object
                of your own class.
            OSError: The file cannot be written.

        >>> import pca, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     varimax(PCA().fit_covariance([[4, 0], [0, 1]])).save(f"{folder}/model.json")
        ...     pca.load(f"{folder}/model.json").variances
        Vector([4.0, 1.0])
        """
        from ..estimator.saving.files import save  # Only saving needs this import.

        save(self.model, path, self.rotation.tolist())

    def __reduce__(self) -> tuple[Any, ...]:
        """Like the pickle of a model, this names no file that a later version might move."""
        state = self.model, self.rotation.tolist()
        return import_module(PACKAGE)._blank_model, ("Varimax",), state

    def __setstate__(self, state: tuple[PCA, Rows] | dict[str, Any]) -> None:
        if isinstance(state, dict):  # Version 0.2.0 pickled the attributes by name.
            state = state["_model"], state["rotation"]
        Varimax.__init__(self, *state)


def varimax(model: PCA | Varimax) -> Varimax:
    """Rotate the components that `model`, a fitted `PCA`, kept, with Kaiser's normalisation.

    The result is a `Varimax`, with the rotated component of most variance first. R's
    `psych::principal` stops rotating sooner, so its loadings can differ by 0.01 or more. It numbers
    its components before it sorts them, so its RC2 may be our RC3.

    Args:
        model: The fitted `PCA`, which is not changed. A `Varimax` is returned as it is.

    Raises:
        InputError: `model` is not a `PCA`.
        NotFittedError: `model` has not been fitted.
        ConvergenceError: The rotation did not settle.

    >>> rotated = varimax(PCA().fit_covariance([[1, 0.6], [0.6, 1]]))
    >>> [round(proportion, 9) for proportion in rotated.variance_ratios]
    [0.5, 0.5]
    """
    if isinstance(model, Varimax):
        return model
    if not isinstance(model, PCA):
        raise InputError(
            f"varimax rotates a fitted PCA, not a {type(model).__name__}: give it PCA(2).fit(X)"
        )
    return Varimax(model, varimax_rotation(model.loadings_))
