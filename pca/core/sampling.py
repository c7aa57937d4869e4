"""Made-up data, for trying things out. The same `random_state` gives the same points."""

from math import sqrt
from typing import NamedTuple

from linalg import Floats, InputError, Labels, Matrix, Rows, ShapeError, Vector, combinations, eigen
from linalg.core.checks import whole_number
from linalg.core.entries import finite_float
from linalg.core.randomness import generator

from .covariances import covariance_matrix


class Blobs(NamedTuple):
    """What `sample_blobs` returns.

    Attributes:
        points: A `Matrix` with a row for each point.
        labels: For each point, the index of its cluster's centre.

    >>> sample_blobs([[0], [5]], 0, 2)
    Blobs(points=Matrix([[0.0], [5.0]]), labels=Labels([0, 1]))
    """

    points: Matrix
    labels: Labels


def sample_normal(
    mean: Floats, covariance: Rows, n: int, *, random_state: int | None = 0
) -> Matrix:
    """Random points from a normal distribution, as the rows of a `Matrix`.

    This is PCA backwards: draw independent scores, and lay them along the eigenvectors.

    Args:
        mean: The mean of each variable.
        covariance: The covariance matrix, which may be singular.
        n: The number of points.
        random_state: The seed. None gives different points each time.

    Raises:
        InputError: `covariance` is not a covariance matrix, its size differs from that of `mean`,
            or n is not a positive whole number.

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
    """Random points in round clusters, and the cluster of each point.

    Args:
        centers: The centre of each cluster, in rows.
        spread: The standard deviation of each coordinate within a cluster.
        n: The number of points in all. They are divided evenly among the clusters.
        random_state: The seed. None gives different points each time.

    Raises:
        InputError: `spread` is negative, or n is not a positive whole number.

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
