"""The beta distribution: that of A/(A + B), if A and B are χ² with 2a and 2b degrees of freedom."""

from itertools import count
from math import exp, lgamma, log, log1p


def beta_quantile(p: float, a: float, b: float) -> float:
    """The x that has the proportion p of the distribution below it, by bisection.

    >>> round(beta_quantile(0.25, 2, 1), 12)  # Here the proportion below x is x².
    0.5
    """
    low, high = 0.0, 1.0
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if proportion_below(middle, a, b) < p else (low, middle)
    return low


def proportion_below(x: float, a: float, b: float) -> float:
    """The cumulative distribution function.

    It is xᵃ(1 − x)ᵇ / a·B(a, b), times the continued fraction 1/(1 + d₁/(1 + d₂/(1 + …))).
    """
    if x > (a + 1) / (a + b + 2):  # The fraction converges slowly here, so use the mirror image.
        return 1 - _lower_tail(1 - x, b, a)
    return _lower_tail(x, a, b)


def _lower_tail(x: float, a: float, b: float) -> float:
    front = exp(a * log(x) + b * log1p(-x) + lgamma(a + b) - lgamma(a) - lgamma(b)) / a
    # Lentz's method keeps the ratios of successive numerators, and of successive denominators.
    fraction, numerators, denominators = 1.0, 1.0, 0.0
    for j in count(1):
        m = j // 2
        d = x * (-(a + m) * (a + b + m) if j % 2 else m * (b - m)) / ((a + j - 1) * (a + j))
        numerators, denominators = 1 + d / numerators, 1 / (1 + d * denominators)
        fraction *= numerators * denominators
        if j % 2 and abs(numerators * denominators - 1) < 1e-14:
            break
    return front / fraction
