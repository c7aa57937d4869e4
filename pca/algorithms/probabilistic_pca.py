"""Probabilistic PCA: a model of how the rows were made, and its best fit to complete data.

A row of d numbers is x = Wz + μ + ε. The k hidden coordinates z are standard normal, the matrix W
is d × k, and the noise ε is normal with variance σ² in every column. So x is normal, with mean μ
and covariance C = WWᵀ + σ²I. Let λᵢ and vᵢ be the variances (divisor n) and the components that
ordinary PCA finds. The parameters that make the data most likely are

    μ = the mean row,    σ² = the mean of the d − k smallest λᵢ,    column i of W = √(λᵢ − σ²)·vᵢ.

Once x is known, z is still normal. That distribution is its posterior. With M = WᵀW + σ²I,

    E[z] = M⁻¹Wᵀ(x − μ),    Cov[z] = σ²M⁻¹,    log p(x) = −½ log det(2πC) − ½ (x − μ)ᵀC⁻¹(x − μ).

If some values of x are missing, the same formulas hold without those rows of x, W and μ.
See Bishop, Pattern Recognition and Machine Learning, section 12.2.

The code never forms M, because WᵀW loses the digits of a small σ². It stacks W on σI, and finds
an orthonormal basis Q of those k columns by Gram–Schmidt: [W; σI] = QR. Then M = RᵀR, and:

- E[z] is the least-squares solution of [W; σI]z = [x − μ; 0], since M is that system's normal
  matrix. Projecting on Q leaves the residual r = [x − μ − Wz; −σz], whose last k entries show z.
- (x − μ)ᵀC⁻¹(x − μ) = ‖r‖²/σ².
- The last k rows of Q are B = σR⁻¹, so Cov[z] = BBᵀ. B is triangular, and √det C = σᵈ/det B.

Cost: dk² for Q, and then 2dk for each row. It fails if σ = 0, since x then has no density.

The rows (2, 1), (−2, −1), (1, 2) and (−1, −2) have the variances 4.5 and 0.5:

>>> model = closed_form([0.0, 0.0], [4.5], [[sqrt(0.5), sqrt(0.5)]], 0.5)
>>> [round(w, 4) for w in model.weights[0]], round(model.noise**2, 4)
([1.4142, 1.4142], 0.5)
>>> found = infer_z(marginal_model(model, [True, True]), [2.0, 1.0])
>>> round(found.z[0], 4), round(found.log_density, 4)
(0.9428, -3.2433)
"""

from collections.abc import Sequence
from itertools import compress
from math import hypot, log, pi, sqrt
from operator import sub
from typing import NamedTuple

from linalg.kernels.products import orthogonalized, subtract_combination
from linalg.kernels.vectors import Floats, dot, dots, normalized

Flags = Sequence[int]  # for each column, 1 or True if it is observed, and 0 or False if missing


class Parameters(NamedTuple):
    weights: Sequence[Floats]  # the k columns of W
    mean: Floats  # μ
    noise: float  # σ


class Marginal(NamedTuple):
    """The model for only the observed columns. It serves every row that has just those columns."""

    model: Parameters
    observed: Flags
    Q: list[Floats]  # as a list of columns
    log_peak: float  # log p(μ) = −½ log det(2πC), the highest that the log-density gets


class Inference(NamedTuple):
    z: list[float]  # E[z], the mean of the posterior
    error: float  # ‖x − μ − W·E[z]‖²/σ²
    log_density: float  # log p(x)


def closed_form(
    mean: Floats, variances: Floats, components: Sequence[Floats], dropped: float
) -> Parameters:
    """The most likely model, from PCA's first k results and the sum of the other variances."""
    d, k = len(mean), len(components)
    noise = sqrt(dropped / max(1, d - k))
    lengths = [sqrt(max(0.0, variance - noise * noise)) for variance in variances]
    W = [[length * entry for entry in v] for length, v in zip(lengths, components)]
    return Parameters(W, mean, noise)


def marginal_model(model: Parameters, observed: Flags) -> Marginal:
    """Keep the observed rows of W, and find Q by Gram–Schmidt on the columns of [W; σI]."""
    W, _, noise = model
    d, k = sum(observed), len(W)
    Q: list[Floats] = []
    for i, w in enumerate(W):
        column = [*compress(w, observed), *[0.0] * k]
        column[d + i] = noise
        Q.append(normalized(orthogonalized(column, Q)))
    log_peak = sum(log(q[d + i]) for i, q in enumerate(Q)) - d * log(sqrt(2 * pi) * noise)
    return Marginal(model, observed, Q, log_peak)


def infer_z(marginal: Marginal, x: Floats) -> Inference:
    """What the observed entries of the row x say about its z, and how likely those entries are."""
    (W, mean, noise), observed, Q, log_peak = marginal
    target = [*compress(map(sub, x, mean), observed), *[0.0] * len(W)]  # [x − μ; 0]
    d = len(target) - len(W)
    r = subtract_combination(target, dots(Q, target), Q)  # the target less its projection on Q
    z = [0.0 - entry / noise for entry in r[d:]]  # a plain minus sign would turn 0.0 into −0.0
    length = hypot(*r[:d]) / noise
    return Inference(z, length * length, log_peak - (length * length + dot(z, z)) / 2)


def posterior_covariance_root(marginal: Marginal) -> list[Floats]:
    """The columns of the matrix B for which Cov[z] = BBᵀ."""
    return [q[-len(marginal.model.weights) :] for q in marginal.Q]


def expected_row(model: Parameters, z: Floats) -> list[float]:
    """Wz + μ. With z = E[z], it holds the expected value of each missing entry."""
    return subtract_combination(model.mean, [-entry for entry in z], model.weights)
