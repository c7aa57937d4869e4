"""Plane rotations: each mixes two rows or columns, and is chosen to zero one entry.

With a cosine c and a sine s, a rotation takes (x, y) to (cx + sy, cy − sx).
"""

from math import copysign, hypot

from .vectors import TINY, normalized


def givens(x: float, y: float) -> tuple[float, float, float]:
    """The c, s and r of the rotation that takes (x, y) to (r, 0), by at most 90°.

    >>> givens(3.0, 4.0)
    (0.6, 0.8, 5.0)
    """
    r = hypot(x, y) if x >= 0.0 else -hypot(x, y)
    if r >= TINY or r <= -TINY:
        return x / r, y / r, r
    if r == 0:
        return 1.0, 0.0, 0.0
    c, s, _ = givens(x / TINY, y / TINY)  # r has too few digits left to give c² + s² = 1
    return c, s, r


def jacobi_tangent(app: float, apq: float, aqq: float) -> float:
    """The tangent of the rotation that zeroes entry (p, q) of a symmetric matrix.

    It solves apq·t² + 2h·t − apq = 0 for h = (app − aqq)/2, as algorithms/jacobi.py derives. The
    smaller root keeps the angle within 45°, which is what makes cyclic sweeps converge.

    >>> jacobi_tangent(2.5, 2.0, 2.5)  # 45°
    1.0
    """
    h = (app - aqq) / 2
    return apq / (h + copysign(hypot(h, apq), h))  # hypot(x, y) is √(x² + y²)


def from_tangent(t: float) -> tuple[float, float]:
    """The cosine and the sine of the angle whose tangent is t."""
    secant = hypot(1, t)
    return 1 / secant, t / secant


def rotate_rows(x: list[float], y: list[float], c: float, s: float) -> None:
    """Replace x by cx + sy, and y by cy − sx."""
    for i, a in enumerate(x):
        b = y[i]
        x[i] = c * a + s * b
        y[i] = c * b - s * a


def rotate_by_tiny_angle(x: list[float], y: list[float], overlap: float) -> None:
    """Make x and y orthogonal, if one is so much shorter that the angle of rotation underflows.

    `overlap` is the cosine of the angle between them. Such a rotation leaves the longer vector as
    it is. All that it does to the shorter one is to remove its part along the longer one.
    """
    shorter, longer = (x, y) if hypot(*x) < hypot(*y) else (y, x)
    part = overlap * hypot(*shorter)
    shorter[:] = [a - part * b for a, b in zip(shorter, normalized(longer))]
