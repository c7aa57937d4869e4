"""The nearest direction to a given vector that a correct program could have found.

Write the vector in the basis of our own components, or of our scores. Cut each coordinate back to
the angle that is allowed, leave tied ones as they are, and rebuild it. Signs, rotations within a
tie and bases of a null space then need no cases of their own, and what remains can be compared
entry by entry, so that a small entry is held to as tight a bound as a large one.
"""

from math import copysign, hypot, sqrt
from typing import NamedTuple

from linalg import Floats, combination, dot, dots, normalized, orthogonalized

from .given import Series


class Direction(NamedTuple):
    unit: Floats
    slack: Floats  # how far the rounding of the given vector may have moved each entry of `unit`
    coordinates: Floats  # of the given vector at unit length, along each of the basis
    blur: float  # the length of its rounding errors, on that scale
    leaning: float  # the part of its error that was allowed


def nearest_direction(given: Series, basis: list[Floats], i: int, angles: Floats) -> Direction:
    """`angles` has an entry for each of the basis, and a last one for all that lies outside it."""
    size = len(given.values)
    length = hypot(*given.values)
    x = normalized(given.values) if length else given.values
    blur = min(1.0, hypot(*given.rounding) / length) if length else 1.0
    coordinates = dots(basis, x)
    outside = orthogonalized(x, basis) if angles[-1] and len(basis) < size else [0.0] * size
    vectors = [*basis, normalized(outside) if any(outside) else outside]
    weights = [*coordinates, hypot(*outside)]

    tied = [j for j, angle in enumerate(angles) if angle == 1]
    kept = [0.0 if a == 1 else copysign(min(abs(w), a), w) for w, a in zip(weights, angles)]
    leaning, within = hypot(*kept), hypot(*[weights[j] for j in tied])
    room = sqrt(max(0.0, 1 - leaning * leaning))
    if within > 0.5:
        for j in tied:
            kept[j] = weights[j] * room / within
    elif i < len(basis):  # it points elsewhere, and what is left in the tie may be only noise
        kept[i] = copysign(room, weights[i])

    slack = [blur] * size if len(basis) in tied else _slack(basis, angles, blur)
    return Direction(combination(kept, vectors), slack, coordinates, blur, leaning)


def _slack(basis: list[Floats], angles: Floats, blur: float) -> Floats:
    """Rounding moves a coordinate by `blur` at most, and no further than its angle allows.

    That reaches an entry only through the same entry of the coordinate's own vector.
    """
    *leans, outside = [min(blur, angle) if angle < 1 else 0.0 for angle in angles]
    if len(basis) == len(basis[0]):
        outside = 0.0
    most = min(blur, hypot(*leans, outside))
    slack = [min(most, dot(leans, list(map(abs, entries))) + outside) for entries in zip(*basis)]
    tie = [vector for vector, angle in zip(basis, angles) if angle == 1]
    if len(tie) > 1:
        slack = [x + blur * hypot(*entries) for x, entries in zip(slack, zip(*tie))]
    return slack
