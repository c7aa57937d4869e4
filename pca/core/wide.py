"""The SVD of a wide table Z, by way of a small matrix that has the same singular values.

The n rows of Z span at most n directions, however many columns there are. So Z = MQ, where the rows
of Q are perpendicular unit vectors, and the small matrix M holds each row's coordinates along them.
If M = USYᵀ, then Z = US(YᵀQ) is the SVD of Z.

Cholesky's method gives such a Q: if ZZᵀ = RᵀR, then the rows of R⁻ᵀZ are orthonormal. But rounding
ZZᵀ spoils its small eigenvalues, so we use the method twice. This is known as CholeskyQR2.

1. From ZZᵀ, find weights W that make the rows of P = WZ roughly perpendicular.
2. Form P in exact arithmetic. Most of each sum cancels here, so floats would lose digits.
3. Factor PPᵀ = RᵀR. These rows are far from collinear, so floats now lose nothing.
4. Then Q = R⁻ᵀP and M = W⁻¹Rᵀ. An error in W does no harm, because M undoes the same W.

Cost: n²d/2 multiplications for each of the first three steps, and knd for k components.
"""

from collections.abc import Sequence
from math import fsum, hypot, sqrt
from operator import mul
from typing import NamedTuple

from linalg import Floats, Lists, normalized, oriented, orthogonalized
from linalg.algorithms.cholesky import cholesky, factor, largest
from linalg.algorithms.lu import back_substitute
from linalg.kernels.distances import multiplier, quick_gram
from linalg.kernels.whole_numbers import exact_combinations

from .rounding import floats_suffice

# Weights are whole numbers, and this one stands for 1. Python multiplies most quickly by a number
# of up to 30 bits.
ONE = 2.0**29
# Undoing W magnifies a rounding error of about 1e-15 by up to the length of a row of W. Pivoting
# keeps that length below √n, except in tables that are built to defeat it, such as Kahan's.
LONGEST = 100 * ONE
# A component has an error of about 1e-16 in every direction, so its scores take in that much of the
# largest component's. If the rows of P differ in length by no more than this, ten digits are left.
RANGE = 1e6


class Factors(NamedTuple):
    """Z = MQ, where Q = R⁻ᵀP. A row that Z has c times is in M once, multiplied by √c."""

    M: Lists
    R: Lists
    P: Lists

    def components(self, Yt: Sequence[Floats], count: int) -> list[Floats]:
        """The rows of YᵀQ, and then unit vectors that are perpendicular to them, up to `count`."""
        # With the rows of P as they are, the errors of a long row would swamp a short one.
        lengths, combine = [hypot(*p) for p in self.P], multiplier(zip(*map(normalized, self.P)))
        V = [oriented(combine(list(map(mul, lengths, back_substitute(self.R, y))))) for y in Yt]
        while len(V) < count:
            # The axis that has least of its length along V keeps most when that part is removed.
            parts = list(map(hypot, *V))
            axis = [0.0] * len(parts)
            axis[parts.index(min(parts))] = 1.0
            V.append(oriented(normalized(orthogonalized(axis, V))))
        return V


def factors(
    X: Sequence[Floats], Z: Sequence[Floats], scales: Floats, center: bool
) -> Factors | None:
    """Z = MQ to twelve digits, or None if the distinct rows of Z are too nearly collinear.

    X and Z are lists of columns, as given and as analysed. `scales` are the columns' divisors.

    The test is that P passes `floats_suffice`, as a tall table must, within the two limits above.
    P is exact, so rows that are truly collinear cannot pass.
    """
    copies: dict[Floats, list[int]] = {}
    for i, row in enumerate(zip(*X)):
        copies.setdefault(row, []).append(i)
    groups, rows = list(copies.values()), list(zip(*Z))
    rank = len(groups) - center  # Centred rows add up to zero, so they span one direction fewer.

    order, W = _weights(quick_gram([rows[group[0]] for group in groups]), rank)
    if len(W) < rank:
        return None
    weights = [{groups[i][0]: int(x) for i, x in zip(order, w)} for w in W]
    P = exact_combinations(weights, X, scales, center)
    G = quick_gram(P)
    if not floats_suffice(G) or G[0][0] > RANGE**2 * min(row[i] for i, row in enumerate(G)):
        return None

    R, counts = factor(G), [len(groups[i]) for i in order]
    columns = [_forward_substitute(W, r) for r in R]
    if center:  # The row that was not a pivot is the one that makes the rows add up to zero.
        columns = [[*m, -fsum(map(mul, counts, m)) / counts[-1]] for m in columns]
    return Factors([[sqrt(c) * x for x in row] for c, row in zip(counts, zip(*columns))], R, P)


def _weights(G: Lists, count: int) -> tuple[list[int], Lists]:
    """An order for the rows whose dot products are G, and up to `count` rows of W in that order.

    Row i of W takes from row i its parts along the earlier rows, as Gram–Schmidt would. The row
    that has most left goes next. A row of W that is too long is left out.
    """
    pivots = dict(cholesky(G.__getitem__, [row[i] for i, row in enumerate(G)], largest))
    order = [*pivots, *[i for i in range(len(G)) if i not in pivots]]
    R = [[row[i] for i in order] for row in pivots.values()][:count]
    W = [back_substitute(R[: i + 1], [0.0] * i + [ONE * row[i]]) for i, row in enumerate(R)]
    return order, [[round(x, 0) for x in w] for w in W if hypot(*w) < LONGEST]


def _forward_substitute(L: Lists, b: Floats) -> list[float]:
    """The x with Lx = b, for a lower triangular L whose rows end at the diagonal."""
    x: list[float] = []
    for row, entry in zip(L, b):
        x.append((entry - sum(map(mul, row, x))) / row[-1])
    return x
