"""Varimax: rotate the kept components so that each variable loads on few of them.

The loadings L have a row for each of k components, and a column for each of d variables. For an
orthogonal k × k matrix R, the rows of RL span the same space and explain the same total variance.
They are easiest to read when each loading is either large or near 0, that is, when the squared
loadings vary most. So varimax chooses R to maximise the variance of the squares,

    V = Σ (Σl⁴/d − (Σl²/d)²),    where the outer sum is over the rows, and l runs along one row.

Kaiser's method (1958) rotates two rows x and y at a time, as Jacobi's method does:

    x ← x cos φ + y sin φ,    y ← y cos φ − x sin φ.

For each variable let u = x² − y² and v = 2xy. Let A = Σu, B = Σv, C = Σ(u² − v²) and D = 2Σuv.
The rotation turns each point (u, v) through 2φ, and V comes to a constant plus

    (P cos 4φ + Q sin 4φ)/4d,    where P = C − (A² − B²)/d and Q = D − 2AB/d.

A textbook writes the best angle as tan 4φ = Q/P, with a table of signs, because the worst angle has
the same tangent. `atan2` needs no table: V is largest where 4φ is the angle of the point (P, Q).
Rotating one pair spoils the others a little, so sweep over all the pairs until none moves.

Kaiser also scales each column of L to length 1 first, so that all the variables count equally.
`varimax_rotation`, in core/varimax.py, does that, and afterwards sorts the rows.

Cost: about dk² for a sweep. V rises with every rotation, but if k > 2 it may end at a local
maximum, and where V is nearly flat it takes many sweeps.

>>> L = [[0.8, 0.4, 0.6], [-0.6, -0.3, 0.8]]
>>> R = [[1.0, 0.0], [0.0, 1.0]]
>>> [[(p, q, round(angle, 4)) for p, q, angle in moves] for moves in varimax(L, R)]
[[(0, 1, -0.6435)]]
>>> [[round(abs(loading), 9) for loading in row] for row in L]
[[1.0, 0.5, 0.0], [0.0, 0.0, 1.0]]
"""

from collections.abc import Iterator
from itertools import combinations
from math import atan2, cos, hypot, sin

from linalg.kernels.rotations import rotate_rows
from linalg.kernels.vectors import Floats, Lists, dot

# With loadings of at most 1, each variable adds a few machine epsilons (2e-16) of rounding error to
# P and Q. This is some hundred times that, so rounding alone never causes a rotation.
NEGLIGIBLE = 1e-13


def varimax(L: Lists, R: Lists) -> Iterator[list[tuple[int, int, float]]]:
    """Rotate L in place. If R starts as I, it ends as the whole rotation.

    After each sweep, yield its moves: the two rows and the angle of each rotation.
    """
    while moves := list(sweep(L, R)):
        yield moves


def sweep(L: Lists, R: Lists) -> Iterator[tuple[int, int, float]]:
    """Rotate each pair of rows of L through its best angle, and the same rows of R with them."""
    for p, q in combinations(range(len(L)), 2):
        if angle := best_angle(L[p], L[q]):
            rotate_rows(L[p], L[q], cos(angle), sin(angle))
            rotate_rows(R[p], R[q], cos(angle), sin(angle))
            yield p, q, angle


def best_angle(x: Floats, y: Floats) -> float:
    """The φ that maximises V, or 0 if the point (P, Q) is at the angle 0 to within rounding."""
    u, v = [a * a - b * b for a, b in zip(x, y)], [2 * a * b for a, b in zip(x, y)]
    A, B, C, D, d = sum(u), sum(v), dot(u, u) - dot(v, v), 2 * dot(u, v), len(x)
    P, Q = C - (A * A - B * B) / d, D - 2 * A * B / d
    # At the angle 0, the point would be (√(P² + Q²), 0). Measure how far it is from there.
    return atan2(Q, P) / 4 if hypot(P - hypot(P, Q), Q) > NEGLIGIBLE * d else 0.0
