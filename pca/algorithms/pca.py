"""All of PCA: centre, covariance, eigenvectors, project.

The data X has n rows, one for each sample, and d columns. Z is the centred data and T its scores,
each held as a list of columns. The components are the rows of V.

Cost: nd²/2 for the covariance, and some d³ for its eigenvectors. If the columns are nearly
collinear, rounding the covariance spoils the small variances, so `PCA` then forms it exactly.
"""

from collections.abc import Sequence
from math import fsum

from linalg import eigen
from linalg.kernels.outlines import float_rows
from linalg.kernels.products import combinations, gram
from linalg.kernels.vectors import Floats, Lists, transpose


def pca(X: Sequence[Floats], k: int) -> tuple[list[float], Lists, Lists]:
    """The k largest variances, their components in rows, and the scores of each row of X.

    The variance along a unit vector v is vᵀCv. That is largest where Cv = λv, and there it is λ.

    >>> variances, components, scores = pca([[12, 21], [8, 19], [11, 22], [9, 18]], 1)
    >>> round(variances[0], 9), [round(v, 3) for v in components[0]]
    (4.5, [0.707, 0.707])
    >>> [round(t, 3) for [t] in scores]
    [2.121, -2.121, 2.121, -2.121]
    """
    Z = [center(column, mean(column)) for column in transpose(float_rows(X))]
    C = covariance(Z, len(X))
    values, vectors = eigen(C)
    V = transpose(vectors)[:k]
    T = project(Z, V)
    return as_variances(values)[:k], V, transpose(T)


def mean(column: Floats) -> float:
    return fsum(column) / len(column)


def center(column: Floats, middle: float) -> Floats:
    """Move the cloud of points so that its middle is at the origin."""
    return tuple([x - middle for x in column])  # dot products run a little quicker on tuples


def covariance(Z: Sequence[Floats], divisor: int) -> Lists:
    """C = ZᵀZ/n: the dot product of every pair of columns, over n."""
    return [[product / divisor for product in row] for row in gram(Z)]


def as_variances(eigenvalues: Floats) -> list[float]:
    """No variance is negative, but rounding can take a zero just below 0."""
    return [max(0.0, value) for value in eigenvalues]


def project(Z: Sequence[Floats], V: Sequence[Floats]) -> Lists:
    """T = ZVᵀ: a column of scores is the sum of the columns of Z, weighted by one component."""
    return combinations(V, Z)


def reconstruct(T: Sequence[Floats], V: Sequence[Floats]) -> Lists:
    """And back: TV has the nearest point to each row of Z that the components can reach."""
    return combinations(transpose(V), T)
