"""Kernel PCA: PCA of features φ(x) of the rows, found from the features' dot products alone.

PCA finds only straight directions. To follow curves, map each of the n rows x to a longer vector of
features φ(x), such as all the products of its entries, and take the PCA of those. A kernel is a
function k(x, y) that gives φ(x)·φ(y) without building φ, which may even be infinitely long.

Let Φ hold the centred features in its rows. PCA wants the eigenvectors of ΦᵀΦ/n, but we can only
compute the n × n matrix ΦΦᵀ/n. That is enough. If (ΦΦᵀ/n)u = λu, then multiplying by Φᵀ shows that
Φᵀu is an eigenvector of ΦᵀΦ/n, with the same variance λ. If u has length 1, Φᵀu has length √(nλ).

1. Form the kernel matrix, Kᵢⱼ = k(xᵢ, xⱼ).
2. Centre the features through K. With E the n × n matrix whose entries are all 1/n,
   ΦΦᵀ = K − EK − KE + EKE.
3. Find the eigenvalues λ and the unit eigenvectors u of ΦΦᵀ/n.
4. The component is Φᵀa, with the weights a = u/√(nλ). So the score of any row x is a·κ, where κ
   holds k(x, xᵢ) for each row xᵢ, centred as the rows of K were.

Step 2 is done here without a matrix product: take from each column of K its mean, which gives
K − EK, and then from each row of that its mean. See Bishop, Pattern Recognition and Machine
Learning, section 12.3.

Cost: n²d for K, if there are d columns, and up to n³ for step 3. K takes n² floats, which limits n.
The result depends on the kernel: if γ is too large, no row is like any other, and K shows nothing.

With the plain dot product as the kernel, this is ordinary PCA:

>>> from linalg import eigen
>>> X = [[2, 1], [-2, -1], [1, 2], [-1, -2]]
>>> kernel = lambda x, rows: polynomial_kernel(x, rows, gamma=1, coef0=0, degree=1)
>>> K = kernel_matrix(kernel, X)
>>> means = center_and_divide(K)
>>> variances, U = eigen(K, k=1)
>>> A = score_weights(variances, U.T)
>>> kappa = centered_row(kernel([2, 1], X), means)
>>> round(variances[0], 9), [round(score, 3) for score in dot_with_each(A, kappa)]
(4.5, [2.121])
"""

from collections.abc import Callable, Iterable, Sequence
from math import dist, expm1, sqrt
from operator import sub

from linalg.kernels.vectors import Floats, Lists, dots as dot_with_each

from .pca import center, mean


def rbf_kernel(x: Floats, rows: Sequence[Floats], gamma: float) -> list[float]:
    """The radial basis function kernel is exp(−γ‖x − y‖²). This gives 1 less than that.

    Centring removes any constant, and without the 1 the values keep their digits when γ is tiny.
    """
    distances = [dist(x, y) for y in rows]
    return [expm1(-gamma * distance * distance) for distance in distances]  # expm1(t) = eᵗ − 1


def polynomial_kernel(
    x: Floats, rows: Sequence[Floats], gamma: float, coef0: float, degree: int
) -> list[float]:
    """(γx·y + coef0) to the power `degree`. Its features are products of that many entries."""
    return [(gamma * product + coef0) ** degree for product in dot_with_each(rows, x)]


def kernel_matrix(
    kernel: Callable[[Floats, Sequence[Floats]], list[float]], X: Sequence[Floats]
) -> Lists:
    """Step 1. `kernel(x, rows)` must give k(x, y) for each y of those rows.

    K is symmetric, so each row starts with the entries that the rows above it already hold.
    """
    K: Lists = []
    for i, x in enumerate(X):
        K.append([above[i] for above in K] + kernel(x, X[i:]))
    return K


def center_and_divide(K: Lists) -> list[float]:
    """Step 2. Overwrite K with ΦΦᵀ/n, and return the means that its columns had."""
    n, means = len(K), [mean(row) for row in K]  # K is symmetric, so its rows are its columns.
    for i, row in enumerate(K):
        K[i] = [product / n for product in centered_row(row, means)]
        K[i][:i] = [above[i] for above in K[:i]]  # Copying keeps K symmetric in spite of rounding.
    return means


def centered_row(row: Floats, means: Floats) -> Floats:
    """Subtract the means of K's columns, and then the mean of what is left."""
    row = list(map(sub, row, means))
    return center(row, mean(row))


def score_weights(variances: Floats, eigenvectors: Iterable[Floats]) -> Lists:
    """Step 4. Each row is a = u/√(nλ), or is 0 for a component that has no variance."""
    return [
        [entry / sqrt(len(u) * variance) if variance else 0.0 for entry in u]
        for variance, u in zip(variances, eigenvectors)
    ]
