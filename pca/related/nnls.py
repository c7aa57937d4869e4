"""Least squares in which no weight may be negative (Lawson and Hanson's active-set method).

Start with every weight fixed at zero. Free the weight that would most lower the error, and solve
for the free weights by plain least squares. If that solution has a negative weight, move towards
it only until a weight reaches zero. Fix that weight at zero, and solve again.

Cost: about k small least-squares problems for each row. The error falls every time, so no set of
free weights comes twice, and the method ends at the exact minimum.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import hypot

from linalg import back_substitute, qr, triangular_factor
from linalg.kernels.products import subtract_combination
from linalg.kernels.vectors import Floats, dots, normalized, transpose

# For a target of length 1, a slope below about 50 machine epsilons is taken for rounding error.
NEGLIGIBLE = 1e-14


def nonnegative_least_squares(parts: Sequence[Floats], rows: Iterable[Floats]) -> Iterator[Floats]:
    """For each row, the weights w ≥ 0 that bring Σ wᵢ·parts[i] nearest to it.

    >>> [round(w, 12) for w in next(nonnegative_least_squares([[1, 0], [1, 1]], [[1, 3]]))]
    [0.0, 2.0]
    """
    # In coordinates for the span of the k parts, each problem is at most k × k.
    axes = transpose(qr(transpose(parts)).Q)
    columns = [dots(axes, part) for part in parts]
    for row in rows:
        target = dots(axes, row)
        length = hypot(*target)
        yield [length * w for w in _weights(columns, normalized(target) if length else target)]


def _weights(columns: Sequence[Floats], target: Floats) -> list[float]:
    weights, residual = [0.0] * len(columns), target
    while True:
        slopes = [0.0 if w else slope for w, slope in zip(weights, dots(columns, residual))]
        if max(slopes) <= NEGLIGIBLE:
            return weights
        better = _with_one_freed(columns, target, weights, slopes.index(max(slopes)))
        left = subtract_combination(target, better, columns)
        if hypot(*left) >= hypot(*residual):
            return weights
        weights, residual = better, left


def _with_one_freed(
    columns: Sequence[Floats], target: Floats, weights: list[float], freed: int
) -> list[float]:
    free = [i for i, w in enumerate(weights) if w or i == freed]
    while free:
        # QR rotates the target too, into the last column of R.
        R = triangular_factor([*[columns[i] for i in free], target])[: len(free)]
        if sum(bool(row[i]) for i, row in enumerate(R)) < len(free):
            break  # The freed column adds nothing to the others: its slope was rounding error.
        solved = dict(zip(free, back_substitute(R, [row[-1] for row in R])))
        goal = [solved.get(i, 0.0) for i in range(len(weights))]
        limits = [(w / (w - g), i) for i, (w, g) in enumerate(zip(weights, goal)) if g < 0]
        if not limits:
            return goal
        proportion, blocked = min(limits)
        weights = [max(0.0, w + proportion * (g - w)) for w, g in zip(weights, goal)]
        weights[blocked] = 0.0
        free.remove(blocked)
    return weights
