"""Whether a table is worth a PCA: Bartlett's test, and the Kaiser–Meyer–Olkin measure.

The table has n rows and d columns, and R is its correlation matrix. The determinant and the inverse
of R come from a standardised PCA, which keeps their digits when columns are nearly collinear.
"""

from math import erfc, exp, fsum, hypot, lgamma, log, nan, sqrt
from typing import NamedTuple

from linalg import EPSILON, InputError, Matrix, Rows, Vector, frobenius
from linalg.core.checks import truth_value, whole_number
from linalg.core.messages import Advice, Option

from ..estimator.inputs import as_dataset, column_names, shown_names
from ..render.english import listing
from .covariances import covariance_matrix
from .likelihood import power_of_covariance
from .model import PCA
from .statistics import correlation, correlation_of

# Centring, scaling and multiplying each round once, so a true correlation of 0 stays below this.
NO_CORRELATION = 8 * EPSILON


class Bartlett(NamedTuple):
    """What `bartlett` returns.

    Attributes:
        statistic: The χ² statistic.
        df: Its degrees of freedom.
        p_value: The probability of so large a statistic, if the columns are uncorrelated.

    >>> bartlett([[1, 0], [0, 1]], covariance=True, n_samples=20)
    Bartlett(statistic=0.0, df=1, p_value=1.0)
    """

    statistic: float
    df: int
    p_value: float


class KMO(NamedTuple):
    """What `kmo` returns.

    Attributes:
        overall: The measure of the whole table, from 0 to 1.
        variables: The measure of each variable.

    >>> kmo([[1, 0.6], [0.6, 1]], covariance=True).variables.round(9)
    Vector([0.5, 0.5])
    """

    overall: float
    variables: Vector


def bartlett(X: Rows, *, covariance: bool = False, n_samples: int | None = None) -> Bartlett:
    """Bartlett's test of sphericity: could the columns all be uncorrelated?

    If they are, and the data is normal, then −(n − 1 − (2d + 5)/6)·log det R has about a χ²
    distribution with d(d − 1)/2 degrees of freedom. A small `p_value` is evidence of correlation.

    Args:
        X: The data, with a row for each sample.
        covariance: True if X is a covariance or correlation matrix instead.
        n_samples: The number of rows behind that matrix. Give it only with `covariance`.

    Raises:
        InputError: R is singular, X has one column, or `n_samples` is missing or too small.

    >>> test = bartlett([[1, 0.6], [0.6, 1]], covariance=True, n_samples=20)
    >>> round(test.statistic, 3), test.df, round(test.p_value, 4)
    (7.81, 1, 0.0052)
    """
    if truth_value("covariance", covariance) == (n_samples is None):
        raise InputError(
            Option("covariance", True),
            " and ",
            Option("n_samples"),
            " go together: Bartlett's test needs the number of rows behind a matrix",
        )
    model = _standardised_pca(X, covariance)[1]
    d = model.n_features_in_
    n = model.n_samples_ or whole_number("n_samples", n_samples, d + 1)
    # The determinant is the product of the eigenvalues. It exceeds 1 only by rounding.
    statistic = (n - 1 - (2 * d + 5) / 6) * max(0.0, -fsum(map(log, model.explained_variance_)))
    df = d * (d - 1) // 2
    return Bartlett(statistic, df, chi_squared_tail(statistic, df))


def kmo(X: Rows, *, covariance: bool = False) -> KMO:
    """The Kaiser–Meyer–Olkin measure: do the columns share their correlations widely?

    It is Σr² / (Σr² + Σp²), over pairs of different columns. Here r is their correlation, and p is
    their partial correlation, which is what is left of r when all other columns are held fixed.
    It is near 1 if a few components can explain the correlations. Below 0.5 is poor.

    The measure of one variable takes only the pairs that it is in. If the variable is correlated
    with no other, then that is 0/0, which is given as NaN.

    Args:
        X: The data, with a row for each sample.
        covariance: True if X is a covariance or correlation matrix instead.

    Raises:
        InputError: R is singular, or X has one column.

    >>> round(kmo([[1, 0.5, 0.5], [0.5, 1, 0.5], [0.5, 0.5, 1]], covariance=True).overall, 4)
    0.6923
    """
    rows, model = _standardised_pca(X, truth_value("covariance", covariance))
    R = correlation_of(rows) if covariance else correlation(rows)
    # Apart from their signs, the partial correlations are R⁻¹ scaled to have ones on its diagonal.
    P = correlation_of(power_of_covariance(model._analysis, len(R), 0.0, -1))
    r, p = ([[*row[:j], *row[j + 1 :]] for j, row in enumerate(M)] for M in (R, P))
    each = Vector.unchecked(_adequacy([a], [b]) for a, b in zip(r, p))
    return KMO(_adequacy(r, p), each)


def _adequacy(r: list[list[float]], p: list[list[float]]) -> float:
    if max(abs(entry) for row in r for entry in row) <= NO_CORRELATION:
        return nan
    return (frobenius(r) / hypot(frobenius(r), frobenius(p))) ** 2


def _standardised_pca(X: Rows, covariance: bool) -> tuple[Matrix, PCA]:
    """The checked rows and their PCA, provided that the correlation matrix has an inverse."""
    rows = covariance_matrix(X) if covariance else as_dataset(X).rows
    n, d = rows.shape
    if d < 2:
        raise InputError("Bartlett's test and KMO need at least two columns, but there is only one")
    cause = f"{d:,} columns need more than {d:,} complete rows, and there are {n:,}"
    if covariance or n > d:
        model = PCA(standardize=True)
        analysis = (model.fit_covariance if covariance else model.fit)(rows)._analysis
        if analysis.rank() == d:
            return rows, model
        # The last component has no variance, so its entries show which columns are to blame.
        names, last = shown_names(column_names(X), d), analysis.components[-1]
        related = [name for name, entry in zip(names, last) if abs(entry) > sqrt(EPSILON)]
        cause = f"a combination of {listing(related)} is constant, so leave out one of them"
        if constant := [name for name, spread in zip(names, analysis.spreads) if not spread]:
            cause = f"leave out what is constant, which is {listing(constant)}"
    advice = Advice(". If this is a covariance matrix, use ", Option("covariance", True))
    raise InputError(
        f"Bartlett's test and KMO cannot use a singular correlation matrix: {cause}",
        advice if n == d and not covariance else "",
    )


def chi_squared_tail(statistic: float, df: int) -> float:
    """The probability that χ² with `df` degrees of freedom exceeds the statistic.

    With x = statistic/2, it is the sum of e⁻ˣxˢ/Γ(s + 1) for s = df/2 − 1, df/2 − 2, … down to 0
    or ½. An odd `df` adds erfc(√x). Nothing is subtracted, so a tiny result keeps its digits.

    >>> f"{chi_squared_tail(1000, 2):.6e}"  # This is e⁻⁵⁰⁰.
    '7.124576e-218'
    """
    if not (x := statistic / 2):
        return 1.0
    powers = (twice / 2 for twice in range(df - 2, -1, -2))
    total = fsum(exp(s * log(x) - x - lgamma(s + 1)) for s in powers)
    return min(1.0, total + (erfc(sqrt(x)) if df % 2 else 0.0))
