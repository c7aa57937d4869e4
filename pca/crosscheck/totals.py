"""Ruling out another analysis by its total variance, which costs far less than its PCA.

A list of all the variances adds up to the total. The largest k of m variances add up to at least
k/m of it. For standard deviations, the length of the list takes the place of its sum, and for
running totals the last one does. A list that keeps none of these rules is not from that analysis.
"""

from math import hypot, sqrt

from linalg import EPSILON, InputError, Matrix

from ..estimator.scaling import prepare
from .compare import claimed
from .conventions import QUANTITIES, Axis
from .readings import Problem
from .reference import Preparation
from .tolerance import SINGLE


def total_allows(problem: Problem, preparation: Preparation) -> bool:
    """False only if the first list of variances cannot come from data that was prepared so."""
    block, usual = problem.first("variances"), QUANTITIES["variances"]
    if not block or block.rotated or problem.data.covariance:
        return True
    quantities, places = claimed(block, usual), block.layouts[0].places
    values, rounding = block.layouts[0].series[0].values, block.layouts[0].series[0].rounding
    k = len(values)
    is_usual = quantities and all(quantity in usual for quantity in quantities)
    if not is_usual or sorted(places or range(k)) != list(range(k)):
        return True
    if 2 * k < min(problem.data.matrix.shape):  # A short list says too little about the total.
        return True
    try:
        whole = _as_one_component(problem.data.matrix, preparation)
        totals = [quantity.of(whole) for quantity in quantities]
    except (InputError, ZeroDivisionError):  # There is no variance, or there is only one row.
        return True
    # Without centring, the first component may hold only the mean, so it is not counted.
    least = 1.0 if k >= min(whole.n, whole.d) else (k - 1) / min(whole.n, whole.d)
    # Variances after a rotation are only as precise as their loadings. Standardising with the
    # divisor n − 1 takes 1/n from the total, and in float32 each zero may add a little to it.
    tables = [way for x in problem.blocks if x.part == "components" for way in x.layouts]
    angle = max((one.max_angle() for way in tables for one in way.series), default=0.0)
    slack, error = problem.tol + 2 * angle + 1 / whole.n + k * SINGLE, sum(rounding)
    return any(
        (least - slack) * total - error <= size <= (1 + slack) * total + error
        for total in totals
        for size in (sum(values), hypot(*values), max(values))
    )


def _as_one_component(X: Matrix, how: Preparation) -> Axis:
    """An imaginary component that holds all the variance of the prepared data."""
    columns = (how.changed(X) if how.changed else X).T
    Z, _, deviations = prepare(columns, center=how.centered, standardize=how.is_scaled_by_pca)
    n = len(Z[0])
    s, drift = sqrt(n) * hypot(*deviations), hypot(*map(sum, Z)) / sqrt(n)
    spread = s * sqrt(max(EPSILON, 1 - (drift / s) ** 2))
    return Axis(n, len(Z), s, 0.0, s, s, s, drift, spread)
