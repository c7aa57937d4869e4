"""Made-up data, for trying things out. The same `random_state` gives the same points."""

from math import sqrt
from typing import NamedTuple

from linalg import Floats, InputError, Labels, Matrix, Rows, ShapeError, Vector, combinations, eigen
from linalg.core.checks import whole_number
from linalg.core.entries import finite_float
from linalg.core.randomness import generator

from .covariances import covariance_matrix


class Blobs(NamedTuple):
    """Points, and for each the index of its centre."""

    points: Matrix
    labels: Labels


def sample_normal(
    mean: Floats, covariance: Rows, n: int, *, random_state: int | None = 0
) -> Matrix:
    """n points from a normal distribution. The covariance may be singular.

    This is PCA backwards: draw independent scores, and lay them along the eigenvectors.

    >>> sample_normal([0, 0], [[4, 2], [2, 3]], 100).shape
    (100, 2)
    """
    centre, C = Vector(mean), covariance_matrix(covariance)
    if len(centre) != len(C):
        raise ShapeError(f"the mean has length {len(centre)}, but the covariance has {len(C)} rows")
    n, random = whole_number("n", n), generator(random_state)
    variances, axes = eigen(C)
    deviations = [sqrt(max(variance, 0.0)) for variance in variances]
    scores = list(zip(*[[random.gauss(0.0, s) for s in deviations] for _ in range(n)]))
    columns = [[m + x for x in column] for m, column in zip(centre, combinations(axes, scores))]
    return Matrix.unchecked(zip(*columns))


def sample_blobs(centers: Rows, spread: float, n: int, *, random_state: int | None = 0) -> Blobs:
    """n points in all, shared evenly among round clusters with standard deviation `spread`.

    >>> points, labels = sample_blobs([[0, 0], [5, 5]], 1.0, 5)
    >>> points.shape, labels
    ((5, 2), Labels([0, 0, 0, 1, 1]))
    """
    centres, spread = Matrix(centers), finite_float(spread, "spread")
    if spread < 0:
        raise InputError(f"spread is a standard deviation, so it cannot be {spread:g}")
    n, random = whole_number("n", n), generator(random_state)
    labels = Labels(i * len(centres) // n for i in range(n))
    points = [[random.gauss(x, spread) for x in centres[label]] for label in labels]
    return Blobs(Matrix.unchecked(points), labels)
