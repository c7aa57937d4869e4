"""t-SNE: place a point yᵢ on a map for each of n rows xᵢ, so that neighbours stay neighbours.

The model (van der Maaten and Hinton, 2008). In the data, row i picks a neighbour j ≠ i at random:

    p(j|i) = exp(−βᵢ‖xᵢ − xⱼ‖²) / Σₖ exp(−βᵢ‖xᵢ − xₖ‖²), over k ≠ i
    Pᵢⱼ = (p(j|i) + p(i|j)) / 2n, so P is symmetric and sums to 1.      Pᵢᵢ = 0

Row i's perplexity is exp(−Σⱼ p(j|i) log p(j|i)). It counts neighbours: m equally likely ones give
m. Each row gets its own βᵢ, so that dense and sparse regions have the same perplexity, often 30.
To find βᵢ, double it until the perplexity is too low, and then halve the interval again and again.
First subtract the row's least squared distance from each one, or every exp could round to 0.

On the map, pairs have probabilities Q, from weights w in the shape of Student's t distribution. A
plane has less room around a point than the data has, so w falls more slowly than exp(−d²). The cost
is the Kullback–Leibler divergence: 0 if Q = P, and otherwise positive. With sums over all i ≠ j:

    wᵢⱼ = 1 / (1 + ‖yᵢ − yⱼ‖²)      Z = Σ wᵢⱼ      Qᵢⱼ = wᵢⱼ / Z      KL = Σ Pᵢⱼ log(Pᵢⱼ / Qᵢⱼ)

KL is a constant − Σ Pᵢⱼ log wᵢⱼ + log Z. The derivative of wᵢⱼ by yᵢ is −2wᵢⱼ²(yᵢ − yⱼ), and each
pair is in the sums twice. That gives the gradient:

    ∂KL/∂yᵢ = 4 Σⱼ (Pᵢⱼ − Qᵢⱼ) wᵢⱼ (yᵢ − yⱼ)

So a step against the gradient pulls a pair together if Pᵢⱼ > Qᵢⱼ, and otherwise pushes it apart.

The textbook starts from random points, and repeats v ← μv − η·gradient and y ← y + v, with velocity
v, momentum μ and learning rate η. At first it multiplies P by a factor a > 1. This "early
exaggeration" lets clusters form before other points can get in their way. These things differ:

- The factor fades from a₀ to 1, as a₀^((1 − t/steps)²). Data with no clusters takes shape near 1.
- Point i has the rate η = 1 / (4a Σⱼ Pᵢⱼ). As w ≤ 1, the pull times η is then a step to a weighted
  mean of the point and its neighbours, so the point cannot fly past them.
- The momentum is Nesterov's, which looks one step ahead: y ← y − η·gradient + μv, with the new v.
- Each coordinate's step is limited, and the map is kept wide, or it could shrink to a dot.
- Once a is 1, the textbook takes hundreds more steps. A quicker descent, L-BFGS, needs only dozens.
  It only polishes the map, so your own version can take more momentum steps in its place.

Cost: n² a step, for 150 to 300 steps. The minimum is only local, so another start gives another
map. Pairs with a small Pᵢⱼ hardly count in KL, so long distances on the map mean little.

>>> a, b, c, d = tsne([[0], [1], [10], [11]], perplexity=1.5)
>>> dist(a, b) < dist(b, c) > dist(c, d)
True
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import repeat
from math import copysign, dist, log, log2
from random import Random

from linalg.kernels.vectors import Floats, Lists, dot

from .lbfgs import minimize_with_lbfgs
from .perplexity import gaussian_probabilities
from .tsne_lists import LowerTriangle, as_points, as_vector, center_and_widen, full_matrix, row_sums

MOMENTUM = 0.95  # μ. The velocity remembers about 1 / (1 − μ) = 20 steps.
LONGEST_STEP = 5.0  # The gradient says little about the map much beyond distance 1, where w is ½.

# A map y is one long vector: the first coordinates of all the points, then the second, and so on.
Cost = Callable[[Floats, float], tuple[float, list[float]]]  # from y and a, to KL and its gradient
Move = tuple[Floats, float, str, float]  # y, its KL, the kind of step, and a


def tsne(X: Sequence[Floats], perplexity: float) -> list[Floats]:
    """Outline: a point in the plane for each row of X. The perplexity is from 1 to n − 1."""
    n, random = len(X), Random(0)
    P: LowerTriangle = [{} for _ in X]  # P is symmetric, so P[i][j] is stored only for j < i.
    for i in range(n):
        add_affinities(P, i, {j: dist(X[i], X[j]) for j in range(n) if j != i}, perplexity)
    start = [random.gauss() for _ in range(2 * n)]
    cost = partial(kl_and_gradient, full_matrix(P))
    maps = [y for y, *_ in descend(cost, P, start, exaggeration=12, steps=250, tol=5e-4)]
    return as_points(maps[-1], n)


def add_affinities(
    P: LowerTriangle, i: int, distances: dict[int, float], perplexity: float
) -> None:
    """Add p(j|i) / 2n to Pᵢⱼ, where distances[j] is ‖xᵢ − xⱼ‖. Row j adds p(i|j) / 2n in turn."""
    for j, p in zip(distances, gaussian_probabilities([*distances.values()], perplexity)):
        if term := p / (2 * len(P)):  # Zeros are not stored.
            row, column = (i, j) if j < i else (j, i)
            P[row][column] = P[row].get(column, 0.0) + term


def student_t(point: Floats, others: Sequence[Floats]) -> list[float]:
    """The weight w between one point of the map and each of the others."""
    return [1.0 / (1.0 + d * d) for d in map(dist, repeat(point), others)]


def kl_and_gradient(P: Lists, y: Floats, a: float) -> tuple[float, list[float]]:
    """KL for the map y, and its gradient with a·P in place of P. Here P is the full matrix."""
    points = as_points(y, len(P))
    columns = list(zip(*points))
    W = [student_t(point, points) for point in points]
    Z = sum(map(sum, W)) - len(W)  # Leave out the diagonal, where w is 1.
    kl, gradient = 0.0, []
    for i, (y_i, P_i, W_i) in enumerate(zip(points, P, W)):
        # Qᵢⱼ is w / Z. By symmetry, the pairs with j < i give half of KL. 0·log 0 counts as 0.
        # The natural log is log(2) times log2, which is the quicker of the two in Python 3.11.
        kl += 2 * log(2) * sum([p * log2(p * Z / w) for p, w in zip(P_i[:i], W_i) if p])
        f = [(a * p - w / Z) * w for p, w in zip(P_i, W_i)]
        # Σⱼ fⱼ(yᵢ − yⱼ) is (Σⱼ fⱼ)yᵢ − Σⱼ fⱼyⱼ, which is found for one coordinate c at a time.
        total = sum(f)
        gradient.append([4 * (total * c - dot(f, column)) for c, column in zip(y_i, columns)])
    return kl, as_vector(gradient)


def descend(
    cost: Cost, P: LowerTriangle, start: Floats, exaggeration: float, steps: int, tol: float
) -> Iterator[Move]:
    """Take `steps` steps with momentum, and then L-BFGS steps until KL has nearly stopped falling.

    `cost` is `kl_and_gradient` for this P, or a quicker approximation to it.
    """
    n = len(P)
    rates = [1 / (4 * total) for total in row_sums(P)] * (len(start) // n)  # η when a is 1
    next_y, velocity = start, [0.0] * len(start)
    for t in range(steps):
        a = exaggeration ** ((1 - t / steps) ** 2)
        # Move the mean to 0. Enlarge the map if the root mean square of y has fallen below 1.
        y = center_and_widen(next_y, n, least_deviation=1.0)
        kl, gradient = cost(y, a)
        yield y, kl, "momentum", a
        step = [-rate * slope / a for rate, slope in zip(rates, gradient)]  # −η·gradient
        step = [s if abs(s) < LONGEST_STEP else copysign(LONGEST_STEP, s) for s in step]
        velocity = [MOMENTUM * v + s for v, s in zip(velocity, step)]
        next_y = [entry + s + MOMENTUM * v for entry, s, v in zip(y, step, velocity)]
    for next_y, kl, kind in minimize_with_lbfgs(lambda y: cost(y, 1.0), y, rates, tol):
        yield next_y, kl, kind, 1.0
