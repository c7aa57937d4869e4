"""Solving (A − μI)w = v by LU, even when μ is an eigenvalue of A.

Inverse iteration wants μ as near to an eigenvalue as it can get, and needs only the direction of w.
At the eigenvalue itself w is infinite. It then points along a solution of (A − μI)w = 0, which is
the very eigenvector that is wanted, and which back substitution finds from the zero pivot.

Cost: n³/3 multiply-adds, and then n² for each v.

>>> shifted_solver([[2.0, 1.0], [1.0, 2.0]], 3.0)([1.0, 0.0])
[1.0, 1.0]
"""

from collections.abc import Callable
from math import hypot, isfinite

from ..kernels.ordering import with_sign
from ..kernels.vectors import EPSILON, Floats, Lists, dot
from .lu import back_substitute, eliminate, substitute


def shifted_solver(A: Lists, mu: float) -> Callable[[Floats], Floats]:
    """The function that takes v to w, or to its direction if w is infinite."""
    LU = [[x - mu * (i == j) for j, x in enumerate(row)] for i, row in enumerate(A)]
    order, pivots = list(range(len(A))), []
    for k, _ in eliminate(LU, order):
        # Elimination made this pivot by subtraction. If the pivot is no larger than the rounding
        # error of what was subtracted, then it counts as zero.
        above = [abs(row[k]) for row in LU[:k]]
        subtracted = dot(map(abs, LU[k][:k]), above) + abs(mu) * (order[k] == k)
        size = abs(LU[k][k])
        pivots.append(size if size > EPSILON * subtracted else 0.0)

    def solve(v: Floats) -> Floats:
        if all(pivots) and isfinite(hypot(*(w := substitute(LU, order, v)))):
            return w
        # Column k of U is a combination of the columns before it. Set w[k] = 1 and the later
        # entries to 0, and solve Uw = 0 for the earlier entries.
        k = pivots.index(min(pivots))
        w = back_substitute(LU[:k], [-row[k] for row in LU[:k]]) + [1.0] + [0.0] * (len(A) - k - 1)
        return with_sign(dot(v, w), w)

    return solve
