"""Principal component analysis in four steps: centre, covariance, eigenvectors, project.

The data X has n rows and d columns, and each row is a point. PCA finds the directions in which the
points spread most, and describes each point by its coordinates along the first k directions.

1. Centre.        Z = X less the mean of each column.
2. Covariance.    C = ZᵀZ/n.
3. Eigenvectors.  Cv = λv. The components are the unit vectors v of the k largest eigenvalues λ.
4. Project.       T = ZVᵀ, where the components are the rows of V. T holds the scores.

To go back, TV plus the means is the nearest copy of X that k components can give.

Why eigenvectors? Along a unit vector v the points lie at Zv, so their variance is ‖Zv‖²/n = vᵀCv.
C is symmetric, so it has perpendicular unit eigenvectors v₁, v₂, …, with λ₁ ≥ λ₂ ≥ …. Write v as
a₁v₁ + a₂v₂ + …, where a₁² + a₂² + … = 1. Then vᵀCv = a₁²λ₁ + a₂²λ₂ + …, a weighted average of the
eigenvalues. The average is largest at v = v₁, where it is λ₁. Among the directions perpendicular
to v₁ it is largest at v₂, and so on.

The code differs from the formulas in one way. It holds Z and T as lists of columns, because means
and covariances are sums down the columns.

Cost: nd²/2 multiplications for C, about 25d³ for its eigenvectors, and ndk for the scores.

It fails when some columns are nearly a combination of the others: rounding C then spoils the
smallest variances. The class `PCA` runs these same steps, but it tests C first, and turns to exact
arithmetic if it must. Beyond 16 columns it finds the eigenvectors by a quicker method.

This file assumes matrix products and the meaning of an eigenvector. You can take `eigen` on trust,
or read Jacobi's method in linalg/algorithms/jacobi.py.
"""

from collections.abc import Sequence
from math import fsum

from linalg.algorithms.jacobi import eigen
from linalg.kernels.distances import quick_gram as gram
from linalg.kernels.outlines import float_rows
from linalg.kernels.products import combinations
from linalg.kernels.vectors import Floats, Lists, transpose


def pca(X: Sequence[Floats], k: int) -> tuple[list[float], Lists, Lists]:
    """The k largest variances, their components in rows, and the scores of each row of X.

    These four points have the mean (10, 20), and C is [[2.5, 2], [2, 2.5]].

    >>> variances, components, scores = pca([[12, 21], [8, 19], [11, 22], [9, 18]], 1)
    >>> round(variances[0], 9), [round(v, 3) for v in components[0]]
    (4.5, [0.707, 0.707])
    >>> [round(t, 3) for [t] in scores]
    [2.121, -2.121, 2.121, -2.121]
    """
    columns = transpose(float_rows(X))
    Z = [center(column, mean(column)) for column in columns]
    C = covariance(Z, len(X))
    values, vectors = eigen(C)  # The values descend, and the vectors are in columns.
    variances, V = as_variances(values[:k]), transpose(vectors)[:k]
    T = project(Z, V)
    return variances, V, transpose(T)


def mean(column: Floats) -> float:
    """The sum over n. `fsum` adds without piling up rounding errors."""
    return fsum(column) / len(column)


def center(column: Floats, middle: float) -> Floats:
    """Subtract a column's mean. Doing so in every column puts the origin at the mean."""
    return tuple([x - middle for x in column])  # Dot products are a little quicker on tuples.


def covariance(Z: Sequence[Floats], divisor: int) -> Lists:
    """C = ZᵀZ/n, if the divisor is n. `gram` gives the dot product of every pair of columns."""
    return [[product / divisor for product in row] for row in gram(Z)]


def as_variances(eigenvalues: Floats) -> list[float]:
    """No variance is negative, but rounding can take a zero just below 0."""
    return [max(0.0, value) for value in eigenvalues]


def project(Z: Sequence[Floats], V: Sequence[Floats]) -> Lists:
    """T = ZVᵀ: a column of scores is the sum of the columns of Z, weighted by one component."""
    return combinations(V, Z)


def project_back(T: Sequence[Floats], V: Sequence[Floats]) -> Lists:
    """Z ≈ TV: for each row of Z, the nearest point in the span of the components."""
    return combinations(transpose(V), T)


def reconstruct(scores: Sequence[Floats], components: Sequence[Floats], means: Floats) -> Lists:
    """The rows of X, rebuilt from their scores: TV plus the means. They are exact if k = d.

    With one component, each point moves to the nearest point on a line through the mean.

    >>> X = [[12, 21], [8, 19], [11, 22], [9, 18]]
    >>> means = [mean(column) for column in zip(*X)]
    >>> variances, components, scores = pca(X, 1)
    >>> [[round(x, 9) for x in row] for row in reconstruct(scores, components, means)]
    [[11.5, 21.5], [8.5, 18.5], [11.5, 21.5], [8.5, 18.5]]
    """
    Z = project_back(transpose(scores), components)
    return [[z + middle for z, middle in zip(row, means)] for row in transpose(Z)]
