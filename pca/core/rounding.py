"""The one test of whether a matrix of dot products may be rounded to floats."""

from collections.abc import Sequence
from math import sqrt

from linalg import Floats

from .statistics import correlation_of, eigenvalues_exceed


def floats_suffice(C: Sequence[Floats]) -> bool:
    """Whether the covariance matrix C, rounded to floats, still has twelve digits of each variance.

    The test is that the smallest eigenvalue of the correlation matrix is above 0.005(√d + 2).

    Each correlation is right to 4e-15 or better (see `quick_gram`). Together those errors move
    an eigenvalue of the correlation matrix by up to about 5e-15(√d + 2): errors of mixed signs grow
    as √d, and the 2 leaves room for small tables whose errors all have one sign. The relative error
    in any variance is at most that much over the smallest eigenvalue, and 5e-15/1e-12 is 0.005.
    """
    # Near the ends of the range of floats, the products may have overflowed or underflowed.
    in_range = all(1e-280 < row[i] < 1e280 for i, row in enumerate(C))
    return in_range and eigenvalues_exceed(correlation_of(C), 0.005 * (sqrt(len(C)) + 2))
