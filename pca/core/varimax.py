"""Varimax: turn the kept components so that each variable loads on few of them.

With l the loadings of one component on the d variables, varimax maximises the variance of their
squares, Σl⁴/d − (Σl²/d)², summed over the components. Kaiser's normalisation first scales each
variable's loadings to length 1, so that all variables have an equal say.

Two components x and y are turned at a time. Write w = (x + iy)² for each variable. Turning by φ
changes the criterion only through the real part of e^(−4iφ)·(Σw² − (Σw)²/d), so the best φ is a
quarter of that number's angle. This leaps off a minimum or a saddle, where a gradient would stall.

Cost: about dk² a sweep. As with any varimax, the maximum may be a local one if k > 2.
"""

from cmath import phase, rect
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import combinations as pairs
from math import hypot, sqrt

from linalg import (
    ConvergenceError,
    Floats,
    InputError,
    Lists,
    Matrix,
    Rows,
    Vector,
    combinations,
    dot,
    leading_sign,
)

from .model import PCA

NEGLIGIBLE = 1e-13  # of the largest: only rounding error
MOST_SWEEPS = 5000


def varimax_rotation(loadings: Sequence[Floats], *, normalize: bool = True) -> Lists:
    """The orthogonal R that makes R·loadings simplest, with the largest row first.

    >>> R = varimax_rotation([[0.8, 0.6], [-0.6, 0.8]])
    >>> sorted(round(abs(x), 9) for x in R[0])
    [0.6, 0.8]
    """
    k, lengths = len(loadings), [hypot(*variable) for variable in zip(*loadings)]
    longest = max(lengths)
    # A variable with no loadings has no direction to normalise, and gets no say.
    scales = {
        j: h if normalize else longest for j, h in enumerate(lengths) if h > NEGLIGIBLE * longest
    }
    d = len(scales)
    # R starts as the identity, to the right of the loadings, and is turned along with them.
    rows = [
        [row[j] / scale for j, scale in scales.items()] + [float(i == j) for j in range(k)]
        for i, row in enumerate(loadings)
    ]
    for _ in range(MOST_SWEEPS):
        if not d or not _sweep(rows, d):
            return _sorted_and_signed([row[d:] for row in rows], loadings)
    raise ConvergenceError(
        f"varimax did not settle in {MOST_SWEEPS:,} sweeps: keep fewer components"
    )


def _sweep(rows: Lists, d: int) -> bool:
    """Turn each pair of rows to its best angle, and say whether any had to move."""
    moved = False
    for p, q in pairs(range(len(rows)), 2):
        points = list(map(complex, rows[p], rows[q]))
        squares = [z * z for z in points[:d]]
        pull = sum(w * w for w in squares) - sum(squares) ** 2 / d
        if abs(pull - abs(pull)) > NEGLIGIBLE * d:  # a positive real number means φ = 0
            turn, moved = rect(1, -phase(pull) / 4), True
            points = [z * turn for z in points]
            rows[p], rows[q] = [z.real for z in points], [z.imag for z in points]
    return moved


def _sorted_and_signed(R: Lists, loadings: Sequence[Floats]) -> Lists:
    turned = sorted(zip(combinations(R, loadings), R), key=lambda pair: -hypot(*pair[0]))
    return [[leading_sign(row) * x for x in weights] for row, weights in turned]


@dataclass(frozen=True)
class Varimax:
    """A rotated solution. `loadings` has a row for each component: `rotation @ loadings_`."""

    loadings: Matrix
    variances: Vector  # each row's sum of squares. Their total is that of the kept components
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
    """Rotate the components that a fitted `PCA` kept.

    >>> rotated = varimax(PCA().fit_covariance([[1, 0.6], [0.6, 1]]))
    >>> [round(variance, 9) for variance in rotated.variances]
    [1.0, 1.0]
    """
    if not isinstance(model, PCA):
        raise InputError(
            f"varimax rotates a fitted PCA, not a {type(model).__name__}: give it PCA(2).fit(X)"
        )
    rotation = Matrix(varimax_rotation(model.loadings_))
    loadings = rotation @ model.loadings_
    variances = Vector([dot(row, row) for row in loadings])
    # Dividing before squaring keeps the proportions right where the variances underflow.
    total = hypot(*model._analysis.spreads)
    ratios = Vector([(hypot(*row) / total) ** 2 for row in loadings])
    # The copy keeps `transform` true to these loadings if the model is fitted again.
    return Varimax(loadings, variances, ratios, rotation, copy(model))
