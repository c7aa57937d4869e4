"""EM on the gaps alone, with z left out: the quick way to fill a table that has few columns.

Let P be the inverse of the covariance matrix. The gaps g of a centred row x have covariance
S = (P_gg)⁻¹, and their expected values are those that make (Px)_g zero. The E step puts these in.
The M step is the closed form, on the covariance of the filled rows plus each row's S.

Cost of a step: nd²/2, about 6d³, and m³ for each pattern of m gaps, whatever k is. It needs many
steps if most of a column is missing, and there `em` needs few.
"""

from collections.abc import Iterator, Sequence
from math import inf, log, sqrt
from operator import sub, truediv
from statistics import fmean, pvariance
from typing import NamedTuple

from linalg import Floats, Lists, Matrix, dot, dots, eigen, gram

from .missing_patterns import by_pattern, zero_filled

LEAST_VARIANCE = 1e-12  # of the largest, so that rounding leaves P definite when there is no noise


class Normal(NamedTuple):
    mean: Floats
    precision: Sequence[Floats]  # P
    components: Sequence[Floats]

    def unexplained(self) -> list[float]:
        """The variance of each column, given all the others."""
        return [1 / row[j] for j, row in enumerate(self.precision)]

    def filled(self, rows: Sequence[Floats]) -> Lists:
        """The rows, with the expected value in each gap."""
        guesses = list(map(zero_filled, rows))
        self.fill(guesses, by_pattern(rows))
        return guesses

    def fill(self, rows: Lists, patterns: dict[bytes, list[int]]) -> Lists:
        """The E step: overwrite the gaps of the rows, and give the lower half of the sum of S."""
        P, at_mean = self.precision, dots(self.precision, self.mean)
        doubt = [[0.0] * (j + 1) for j in range(len(P))]
        for seen, places in patterns.items():
            gaps = [j for j, observed in enumerate(seen) if not observed]
            S, size = _inverse([[P[i][j] for j in gaps] for i in gaps]), len(places)
            for row in (rows[place] for place in places):
                slopes = [dot(P[j], row) - at_mean[j] for j in gaps]
                for j, s in zip(gaps, S):
                    row[j] -= dot(s, slopes)
            for count, (i, s) in enumerate(zip(gaps, S), 1):
                for j, entry in zip(gaps[:count], s):
                    doubt[i][j] += size * entry
        return doubt


def gap_em(
    data: Sequence[Floats], k: int | None, ridge: float, *, offsets: bool = False
) -> Iterator[tuple[Normal, float]]:
    """Ever better models of standardised rows, each with how far the fills have yet to go.

    That is measured against their own error. With no k, each step chooses one. Against fitting the
    noise, each variance gains `ridge`·d/n of its unexplained part, and so nothing if that is nil.
    With `offsets`, each row may have a constant of its own added to it.
    """
    n, d = len(data), len(data[0])
    patterns, rows = by_pattern(data), list(map(zero_filled, data))
    counts = [sum(len(at) * seen[j] for seen, at in patterns.items()) for j in range(d)]
    doubt = [[0.0] * j + [n - count] for j, count in enumerate(counts)]
    last_move, unexplained = inf, [1.0] * d
    complete = [rows[i] for i in patterns.get(bytes([True] * d), [])]
    if 3 * d <= len(complete) < n and not offsets and (start := _start(complete)):
        doubt, unexplained = start.fill(rows, patterns), start.unexplained()
    columns = list(zip(*rows))
    while True:
        mean = [sum(column) / n for column in columns]
        C = gram(columns)
        for i, S in enumerate(doubt):
            for j, s in enumerate(S):
                C[i][j] = C[j][i] = (C[i][j] + s) / n - mean[i] * mean[j]
            C[i][i] += ridge * d / n * unexplained[i]
        found, V = _eigen_of_contrasts(C) if offsets else eigen(C)
        values = [max(value, LEAST_VARIANCE * max(1.0, found[0])) for value in found]
        kept = min(k, d - 1) if k else _best_k(values, V, n, counts)
        roots = list(map(sqrt, _levelled(values, kept)))
        model = Normal(mean, gram([list(map(truediv, row, roots)) for row in V]), V.T[:kept])
        doubt = model.fill(rows, patterns)
        before, columns = columns, list(zip(*rows))
        least, unexplained = min(unexplained), model.unexplained()
        # The fills of a column that is seldom observed go only that small share of the way a step.
        # Sizes are added, and not squares, so that a few creeping outliers cannot hold up the rest.
        moves = (sum(map(abs, map(sub, a, b))) for a, b in zip(before, columns))
        move = n * sum(map(truediv, moves, counts))
        ahead = move / max(1e-3, 1 - move / last_move)  # as a geometric series
        spread = sum(sqrt(abs(S[-1]) * (n - count)) for S, count in zip(doubt, counts))
        last_move = move or inf
        # Where a column follows exactly from others, the doubt itself has yet to shrink to nothing.
        yield model, max(move and ahead / spread, log(least / min(unexplained)) / 2)


def _start(complete: Lists) -> Normal | None:
    """The model of the complete rows, if other rows lie far beyond them along a close relation.

    EM from the means would never carry the relation that far. A loose one must not be carried.
    """
    narrow = {j: v for j, v in enumerate(map(pvariance, zip(*complete))) if v < 0.25}
    if not narrow:
        return None
    model, _ = next(gap_em(complete, len(complete[0]), 0.0))
    return model if all(model.unexplained()[j] < v / 100 for j, v in narrow.items()) else None


def _eigen_of_contrasts(C: Lists) -> tuple[Floats, Matrix]:
    """The d − 1 eigenpairs that C has once each row of the data has lost its own mean.

    A precision matrix that is built from them ignores any constant that is added to a row.
    """
    means, trace = list(map(fmean, C)), sum(row[i] for i, row in enumerate(C))
    lift = fmean(means) + 2 * trace / len(C)  # so that the direction of a constant comes first
    centred = [[c - (a + b) + lift for c, b in zip(row, means)] for row, a in zip(C, means)]
    values, V = eigen(centred)
    return values[1:], V[:, 1:]


def _best_k(values: Floats, V: Matrix, n: int, counts: Floats) -> int:
    """The k that best guesses an entry from the rest of its row, in the columns that have gaps.

    The error in column j is (Px)ⱼ/Pⱼⱼ. In new rows its square is larger, by a share that Akaike
    puts at twice W's free entries over those of the table. Components are picked for being
    large, which flatters them further, so three times is used.
    """
    d, squares = len(values), [[x * x for x in row] for row in V]
    weights = [n + 1 - count for count in counts]

    def log_error(k: int) -> float:
        inverses = [1 / value for value in _levelled(values, k)]
        variances = [value * x * x for value, x in zip(values, inverses)]
        errors = [dot(row, variances) / dot(row, inverses) ** 2 for row in squares]
        return log(dot(weights, errors)) + 3 * (d * k - k * (k - 1) / 2) / (n * d)

    return min(range(1, d), key=log_error)


def _levelled(values: Floats, k: int) -> Floats:
    """The model's variances: the first k, and then σ², which is the mean of the others."""
    return [*values[:k], *[fmean(values[k:])] * (len(values) - k)]


def _inverse(A: Lists) -> Lists:
    """Gauss–Jordan in place. A is small and definite, so it needs no checks and no exchanges."""
    for i, row in enumerate(A):
        pivot, row[i] = row[i], 1.0
        A[i] = row = [x / pivot for x in row]
        for j, other in enumerate(A):
            if j != i:
                factor, other[i] = other[i], 0.0
                A[j] = [x - factor * y for x, y in zip(other, row)]
    return A
