"""Q and KL(P‖Q) of a finished map, with no approximation. pca/algorithms/tsne.py defines them.

The map may have too many points for an n × n table, so KL is found one row at a time, from

    KL = Σ Pᵢⱼ log Pᵢⱼ − Σ Pᵢⱼ log wᵢⱼ + log Z
"""

from math import log

from linalg.kernels.vectors import Floats, Lists, dot

from ...algorithms.tsne import student_t
from ...algorithms.tsne_lists import LowerTriangle


def map_probabilities(points: list[Floats]) -> Lists:
    """Q, as an n × n matrix."""
    Z = _total_weight(points)
    return [
        [0.0 if i == j else w / Z for j, w in enumerate(student_t(point, points))]
        for i, point in enumerate(points)
    ]


def kl_divergence(P: LowerTriangle, points: list[Floats]) -> float:
    """KL(P‖Q), in memory that is linear in n."""
    log_w = sum(
        dot(row.values(), map(log, student_t(point, [points[j] for j in row])))
        for point, row in zip(points, P)
    )
    # Only rounding error could make the result negative.
    return max(0.0, log(_total_weight(points)) - 2 * log_w - entropy_of(P))


def entropy_of(P: LowerTriangle) -> float:
    """−Σ Pᵢⱼ log Pᵢⱼ, the part of KL(P‖Q) that no map can change."""
    return -2 * sum(dot(row.values(), map(log, row.values())) for row in P)


def _total_weight(points: list[Floats]) -> float:
    """Z, the sum of w over all the pairs."""
    return 2 * sum(sum(student_t(point, points[:i])) for i, point in enumerate(points))
