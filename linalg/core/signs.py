"""The sign rule. If v is an eigenvector then so is −v, and every solver must pick the same one."""

from .kernels import Floats

TIE = 1e-8  # entries this close in size, relatively, may differ only by rounding


def leading_sign(vector: Floats) -> float:
    """The sign of the largest entry, or of the first among those that tie.

    >>> leading_sign([0.6, -0.8]), leading_sign([0.7071067811865475, -0.7071067811865476])
    (-1.0, 1.0)
    """
    highest, lowest = max(vector), min(vector)
    nearly_largest = (1 - TIE) * max(highest, -lowest)
    if min(highest, -lowest) < nearly_largest:
        leader = highest + lowest
    else:
        leader = next(entry for entry in vector if abs(entry) >= nearly_largest)
    return -1.0 if leader < 0 else 1.0


def with_sign(sign: float, vector: Floats) -> Floats:
    """The vector, or its negative if `sign` is negative."""
    return [0.0 - entry for entry in vector] if sign < 0 else vector  # 0.0 − 0.0 is not −0.0


def oriented(vector: Floats) -> Floats:
    """The vector or its negative, whichever has its largest entry positive."""
    return with_sign(leading_sign(vector), vector)
