"""The Gaussian weights of one row's neighbours that have a given perplexity. t-SNE uses them.

With sⱼ for the squared distance to neighbour j, and H for the entropy:

    pⱼ = exp(−βsⱼ) / T, where T = Σ exp(−βsⱼ)
    H = −Σ pⱼ log pⱼ = log T + β·mean(s)      dH/dβ = −β·variance(s)

The mean and the variance are weighted by p. The perplexity is exp(H), and falls as β grows.

The textbook finds β by bisection: double β until the perplexity is too low, and then halve the
interval again and again. That takes about 20 steps. Newton's method takes about 5, so it is used
here whenever its guess stays inside the interval. Each step costs one exp for each neighbour.

No β gives a perplexity below the number of neighbours that tie for nearest. The answer is then the
limit as β grows, in which those neighbours are equally likely.

>>> [round(p, 4) for p in gaussian_probabilities([1.0, 2.0, 2.0], perplexity=8**0.5)]
[0.5, 0.25, 0.25]
"""

from math import ceil, exp, inf, log
from operator import mul

from linalg.kernels.vectors import Floats, dot

ENTROPY_TOL = 1e-6  # The perplexity is then right to one part in a million.
HUGE = 1e200  # This replaces a square that overflows, since 0·∞ would spoil the entropy.


def gaussian_probabilities(distances: Floats, perplexity: float) -> list[float]:
    """The probability of each neighbour. The perplexity is from 1 to the number of neighbours."""
    nearest, typical = min(distances), sorted(distances)[ceil(perplexity) - 1]
    if typical == nearest:
        ties = distances.count(nearest)
        return [1 / ties if d == nearest else 0.0 for d in distances]
    # Use s = (d² − nearest²) / (typical² − nearest²). The subtraction cancels in p, and gives the
    # nearest neighbour the weight 1, so T cannot underflow. The division puts β near 1.
    below, above = typical - nearest, typical + nearest
    squares = [min((d - nearest) / below * ((d + nearest) / above), HUGE) for d in distances]
    low, beta, high = 0.0, 1.0, inf
    while True:
        weights = [exp(-beta * s) for s in squares]
        T = sum(weights)
        mean = dot(weights, squares) / T
        excess = log(T / perplexity) + beta * mean  # H − log(perplexity)
        if abs(excess) <= ENTROPY_TOL:
            return [weight / T for weight in weights]
        low, high = (beta, high) if excess > 0 else (low, beta)
        slope = -beta * (dot(map(mul, weights, squares), squares) / T - mean * mean)
        newton = beta - excess / slope if slope < 0 else inf
        bisection = min(2 * beta, (low + high) / 2)
        # Where H is nearly flat, Newton's guess is far too large, so β may grow only four times.
        beta = newton if low < newton < min(high, 4 * beta) else bisection
