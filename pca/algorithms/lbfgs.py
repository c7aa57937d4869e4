"""L-BFGS: minimise a function by Newton's method, with its Hessian estimated from recent steps.

Newton's step is −H⁻¹g, where g is the gradient and H, the Hessian, holds the second derivatives.
A step s that changes the gradient by c shows that Hs ≈ c. Each such pair (s, c) corrects an
estimate B of H⁻¹, so that Bc = s. With ρ = 1 / s·c:

    B ← (I − ρscᵀ) B (I − ρcsᵀ) + ρssᵀ

B starts as a diagonal matrix, and only the last few pairs are kept: L stands for limited memory.
B is never formed. The "two-loop recursion" finds Bg from the pairs. See Nocedal and Wright,
Numerical Optimization, chapter 7.

The textbook searches along each step for a length that meets the Wolfe conditions, and stops when g
is small. Here a step is only shortened until the cost does not rise, so most steps need one
gradient. It stops when the cost hardly falls, because t-SNE's minimum may lie at infinity.

Cost: 4 multiplications for each entry of each pair, and a gradient, for each step. The function
must be smooth, and the minimum that is found is only local.

>>> def bowl(x):
...     return (x[0] - 1) ** 2 + 10 * x[1] ** 2, [2 * (x[0] - 1), 20 * x[1]]
>>> *_, (x, value, kind) = minimize_with_lbfgs(bowl, [5.0, 5.0], [1.0, 1.0], tol=1e-6)
>>> [round(abs(entry), 6) for entry in x]
[1.0, 0.0]
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from operator import add, mul, sub

from linalg.kernels.products import subtract_combination
from linalg.kernels.vectors import Floats, dot

# These are settings for t-SNE, whose cost is never negative and is usually between 0.1 and 3.
MEMORY = 6  # the number of pairs that are kept
LONGEST_STEP = 20.0  # of any one coordinate
FEWEST_STEPS = 30  # The first steps may be slow only because B is still a poor estimate.
WINDOW = 10  # The fall in the cost is averaged over this many steps.
SMALL_COST = 0.01  # The cost may fall towards 0 for ever, so a fall is compared with at least this.

Function = Callable[[Floats], tuple[float, list[float]]]  # from x, to the cost and its gradient
Pair = tuple[Floats, Floats, float]  # s, c and s·c
Move = tuple[Floats, float, str]  # x, its cost, and the kind of step


def minimize_with_lbfgs(f: Function, x: Floats, diagonal: Floats, tol: float) -> Iterator[Move]:
    """Step downhill from x, until each step lowers the cost by at most the fraction `tol`.

    `diagonal` is the first estimate of H⁻¹: a learning rate for each entry of x.
    """
    pairs: deque[Pair] = deque(maxlen=MEMORY)
    costs: list[float] = []
    scale, (cost, g) = 1.0, f(x)
    while not has_converged(costs, tol):
        uphill = inverse_hessian_times(g, pairs, diagonal, scale)
        length = LONGEST_STEP / max(LONGEST_STEP, *map(abs, uphill))
        while True:
            s = [-length * entry for entry in uphill]
            new_x = list(map(add, x, s))
            new_cost, new_g = f(new_x)
            if new_cost <= cost:
                break
            # An approximate f may have changed its approximation at new_x, so measure x again.
            (cost, g), length = f(x), length / 4
            yield x, cost, "retreat"
        c = list(map(sub, new_g, g))
        curvature, expected = dot(s, c), dot(c, map(mul, diagonal, c))
        if curvature > 0 and expected > 0:  # Any other pair could send the next step uphill.
            pairs.append((s, c, curvature))
            scale = curvature / expected  # The scaled diagonal has the curvature that was seen.
        x, cost, g = new_x, new_cost, new_g
        costs.append(cost)
        yield x, cost, "L-BFGS"


def inverse_hessian_times(
    g: Floats, pairs: Sequence[Pair], diagonal: Floats, scale: float
) -> list[float]:
    """Bg, where B is `scale` times the diagonal matrix, corrected by each pair in turn."""
    alphas = []
    for s, c, curvature in reversed(pairs):
        alphas.append(alpha := dot(s, g) / curvature)
        g = subtract_combination(g, [alpha], [c])  # g − αc
    r = [scale * rate * entry for rate, entry in zip(diagonal, g)]
    for (s, c, curvature), alpha in zip(pairs, reversed(alphas)):
        r = subtract_combination(r, [dot(c, r) / curvature - alpha], [s])  # r + (α − ρc·r)s
    return r


def has_converged(costs: Floats, tol: float) -> bool:
    """Whether the last few steps lowered the cost by at most the fraction `tol` each."""
    if len(costs) < FEWEST_STEPS:
        return False
    return (costs[-1 - WINDOW] - costs[-1]) / WINDOW <= tol * max(costs[-1], SMALL_COST)
