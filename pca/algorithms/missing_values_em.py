"""Filling missing values by EM (expectation–maximisation), with no hidden coordinates.

The model: each row x of d numbers is normal, with mean μ and covariance matrix C. If we knew μ and
C, we could predict the missing part m of a row from its observed part o. If nothing were missing,
we could find μ and C. So EM starts from a guess and does the two in turn. Write C_mo for the block
of C that has the rows m and the columns o. The textbook's steps, for n rows, are:

    E step, for each row:  x_m = μ_m + C_mo C_oo⁻¹(x_o − μ_o), the expected values
                           S = C_mm − C_mo C_oo⁻¹ C_om, the covariance of their errors
    M step, over all rows: μ = Σ x/n,    C = Σ (xxᵀ + S)/n − μμᵀ

In the last sum, S is put in the rows and columns m of a d × d matrix of zeros. Without S, the
filled values would pass for exact ones, and the variances would be too small. No step can lower the
likelihood. See Little and Rubin, Statistical Analysis with Missing Data, section 11.2.
The code differs from those formulas in two ways:

1. It works with the precision matrix P = C⁻¹, so that it inverts a block of the few missing columns
   and not of the many observed ones. S = (P_mm)⁻¹, and the expected values are those that make the
   entries m of P(x − μ) zero. From any guess, x_m ← x_m − S·(P(x − μ))_m reaches them at once.
2. A free C has so many entries that it fits the noise. So the M step ends with probabilistic PCA:
   it keeps the k largest eigenvalues λᵢ of C, and replaces the others by their mean σ². With the
   eigenvectors vᵢ, P is then Σ vᵢvᵢᵀ/λᵢ. With k = d − 1, that is the textbook's model.

Cost of a step: nd²/2, about 6d³, and m³ for each pattern of m missing values, whatever k is. It
needs many steps if most of a column is missing, and probabilistic_em.py is then the quicker. It
fails if C is singular, so `fill_gaps` keeps every eigenvalue above 0.

In the four complete rows, the line of least squares is y = 0.8x. So the missing value tends to 4:

>>> from itertools import islice
>>> from linalg import eigen
>>> X = [[2, 1], [-2, -1], [1, 2], [-1, -2], [5, 0]]  # the last 0 is a first guess
>>> patterns = {(True, True): [0, 1, 2, 3], (True, False): [4]}
>>> def fit(mean, C):
...     values, vectors = eigen(C)
...     return probabilistic_pca_model(mean, values, vectors, k=1)
>>> moves = list(islice(em(X, patterns, [[0, 0], [0, 0]], fit), 100))
>>> round(X[4][1], 6)
4.0
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import sqrt
from operator import truediv
from statistics import fmean
from typing import Any, NamedTuple

from linalg.kernels.distances import quick_gram as gram
from linalg.kernels.products import mirrored
from linalg.kernels.vectors import Floats, Lists, dot, dots, transpose

from .matrices import inverse, sum_of_outer_products

# A pattern says for each column whether it is observed. Each has the numbers of its rows.
Patterns = Mapping[Any, Sequence[int]]


class Normal(NamedTuple):
    mean: Floats  # μ
    precision: Sequence[Floats]  # P
    components: Sequence[Floats]  # the k leading eigenvectors of C


def em(
    X: Lists, patterns: Patterns, total_S: Lists, fit: Callable[[Floats, Lists], Normal]
) -> Iterator[tuple[Normal, Lists]]:
    """Improve the guesses in X, in place. After each step, yield the model and Σ S.

    `total_S` is Σ S for the first guesses. `fit` makes the model from μ and C.
    """
    while True:
        model = fit(*mean_and_covariance(X, total_S))  # the M step
        total_S = e_step(X, patterns, model)
        yield model, total_S


def e_step(X: Lists, patterns: Patterns, model: Normal) -> Lists:
    """Overwrite each missing entry of X with its expected value, and return Σ S."""
    P = model.precision
    P_mean = dots(P, model.mean)  # the product Pμ
    lower = [[0.0] * (i + 1) for i in range(len(P))]  # Σ S is symmetric, so half of it is enough
    for observed, row_numbers in patterns.items():
        m = [j for j, is_observed in enumerate(observed) if not is_observed]
        S = inverse([[P[i][j] for j in m] for i in m])  # the same for every row of the pattern
        for x in (X[number] for number in row_numbers):
            excess = [dot(P[j], x) - P_mean[j] for j in m]  # the entries m of P(x − μ)
            for j, row_of_S in zip(m, S):
                x[j] -= dot(row_of_S, excess)
        for place, (i, row_of_S) in enumerate(zip(m, S)):
            for j, entry in zip(m[: place + 1], row_of_S):
                lower[i][j] += len(row_numbers) * entry
    return mirrored(lower)  # the whole symmetric matrix


def mean_and_covariance(X: Lists, total_S: Lists) -> tuple[Floats, Lists]:
    """μ = Σ x/n and C = (Σ xxᵀ + Σ S)/n − μμᵀ. Centre X first, or that difference loses digits."""
    n, d = len(X), len(total_S)
    mean = [sum(column) / n for column in zip(*X)]
    xx = sum_of_outer_products(X)
    C = [[(xx[i][j] + total_S[i][j]) / n - mean[i] * mean[j] for j in range(d)] for i in range(d)]
    return mean, C


def probabilistic_pca_model(mean: Floats, values: Floats, V: Sequence[Floats], k: int) -> Normal:
    """The model, from the descending eigenvalues of C and its eigenvectors, the columns of V."""
    roots = [sqrt(value) for value in model_variances(values, k)]
    # P = AAᵀ, where column i of A is vᵢ/√λᵢ. `gram` gives the dot product of every two rows of A.
    P = gram([list(map(truediv, row, roots)) for row in V])
    return Normal(mean, P, transpose(V)[:k])


def model_variances(values: Floats, k: int) -> Floats:
    """The first k eigenvalues, and then σ², which is the mean of the others, in place of each."""
    return [*values[:k], *[fmean(values[k:])] * (len(values) - k)]
