"""`NMF`: when to stop, what saves time, and what to do about a local minimum.

The method itself is in algorithms/nmf.py.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import starmap
from math import hypot, inf, sqrt
from operator import itemgetter
from typing import Any, NamedTuple, Self

from linalg import ConvergenceError, InputError, Matrix, Rows, Vector, eigen
from linalg.core.checks import stopping_rule, whole_number
from linalg.core.messages import Advice, Message, Option
from linalg.core.scaling import power_of_two_near
from linalg.kernels.products import combinations, gram
from linalg.kernels.vectors import Floats, dot, dots, frobenius, normalized, transpose

from ..algorithms.nmf import Factor, Product, error, hals, part_size, positive_part, start_from_svd
from ..estimator.base import Transformer, in_chosen_format
from ..estimator.fields import NUMBER, Count, matrix
from ..estimator.inputs import Dataset, as_dataset
from ..estimator.scaling import refuse_far_rows
from .nnls import nonnegative_least_squares

TOL, MAX_ITER = 1e-4, 20_000
MOST = 1000  # The most parts allowed, unless the table has more rows and more columns than that.
WINDOW = 10  # Progress is judged over this many iterations, since extrapolation makes it uneven.
REPEATS = 3  # H is updated this often for each product with X, which costs far more than an update.
EARLY = 5  # These first iterations update H once: fitting a rough W closely ends in worse minima.
SPARSE = 0.4  # From this proportion of zeros in X, it pays to skip them.
IDLE = 1e-4  # A part that adds less than this proportion of the error does nothing.
CLOSE = 1e-3  # Progress is judged against the error, or this proportion of ‖X‖ if that is more.


class Solution(NamedTuple):
    """The factors that a run found. W is a list of columns, and H is a list of rows."""

    W: Factor
    H: Factor
    error: float
    iterations: int = 1
    converged: bool = True

    def transposed(self) -> Self:
        """The same solution for Xᵀ, which is HᵀWᵀ."""
        return self._replace(W=self.H, H=self.W)


class NMF(Transformer):
    """Non-negative matrix factorisation: write each row as a sum of parts, with nothing negative.

    The fit finds X ≈ WH by least squares. Each row of H is a part, and each row of W says how much
    of each part is in that row of X. Nothing is random. The result is a local minimum of the error.
    pca/algorithms/nmf.py explains the method.

    Args:
        n_components: The number of parts.
        tol: The fit stops when ten iterations lower the error by at most this proportion. None
            means 1e-4.
        max_iter: The most iterations that the fit may take. None means 20,000.

    Attributes:
        components_: H, with a part of length 1 in each row. The part that adds most is first.
        reconstruction_err_: The error ‖X − WH‖, in the Frobenius norm.
        n_components_: The number of parts.
        n_iter_: The number of iterations taken.
        n_features_in_: The number of columns.
        feature_names_in_: The names of the columns, or None if they had no names.

    Raises:
        NotFittedError: A result was asked for before `fit`. See `fit` for its own errors.

    >>> model = NMF(2).fit([[3, 4, 0], [6, 8, 0], [0, 0, 2], [3, 4, 2]])
    >>> [[round(entry, 3) for entry in part] for part in model.components_]
    [[0.6, 0.8, 0.0], [0.0, 0.0, 1.0]]
    """

    _refuses_negatives = True
    _output_prefix = "part"
    _stored = {
        "n_components_": Count("k"),
        "components_": matrix("k", "d"),
        "reconstruction_err_": NUMBER,
        "n_iter_": Count(),
    }

    def __init__(
        self, n_components: int = 2, *, tol: float | None = None, max_iter: int | None = None
    ) -> None:
        self.n_components = n_components
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, X: Rows, y: Any = None) -> Self:
        """Find the parts of `X`, which has a row for each sample. Return the model. `y` is ignored.

        Raises:
            InputError: An option is out of range, an entry is negative or is not a finite number,
                or every entry is 0.
            ConvergenceError: `max_iter` iterations were not enough. Its `partial` is (W, H).

        >>> print(NMF(1).fit([[3, 4], [6, 8]]).components_)
        [0.6  0.8]
        """
        self.fit_transform(X)
        return self

    @in_chosen_format
    def fit_transform(self, X: Rows, y: Any = None) -> Matrix:
        """Fit `X`, as `fit` does, and return W. `y` is ignored.

        >>> print(NMF(1).fit_transform([[3, 4], [6, 8]]).T)
        [5  10]
        """
        data = as_dataset(X)
        k = whole_number("n_components", self.n_components, 1, max(MOST, min(data.rows.shape)))
        tol, max_iter = stopping_rule(self.tol, self.max_iter, TOL, MAX_ITER)
        _refuse_negatives(data)
        if not (largest := max(map(max, data.rows))):
            raise InputError("every entry is zero, so there is nothing to factorise")
        unit = power_of_two_near(largest)  # In this unit, no product overflows or underflows.
        rows = data.rows / unit
        found = _factorised(rows, k, tol, max_iter)
        used = [part for part in zip(found.W, found.H) if part_size(*part)]
        parts = sorted(used, key=lambda part: -part_size(*part))
        # Parts that are not needed repeat the first one, with no weight.
        parts += [([0.0] * len(rows), parts[0][1])] * (k - len(parts))
        W = Matrix.unchecked(hypot(*h) * Vector.unchecked(w) for w, h in parts).T * unit
        H = Matrix.unchecked(normalized(h) for _, h in parts)
        if not found.converged:
            message = Message(
                f"NMF did not converge in {max_iter} iterations",
                Advice(": raise ", Option("max_iter"), " or ", Option("tol")),
            )
            raise ConvergenceError(message, (W, H))
        self.components_, self.reconstruction_err_ = H, unit * found.error
        self.n_components_, self.n_iter_ = k, found.iterations
        self._remember_columns(data)
        return W

    @in_chosen_format
    def transform(self, X: Rows) -> Matrix:
        """How much of each part is in each row of `X`. This is the best W for the fitted H.

        Raises:
            InputError: X does not have the fitted columns, an entry is negative, or a result is too
                large for a float.

        >>> print(NMF(1).fit([[3, 4], [6, 8]]).transform([[9, 12]]))
        [15]
        """
        rows = self._like_training_data(X)
        _refuse_negatives(Dataset(rows, self.feature_names_in_))
        W = Matrix.unchecked(nonnegative_least_squares(self.components_, rows))
        refuse_far_rows(W)
        return W

    def inverse_transform(self, W: Rows) -> Matrix:
        """The rows WH, where each row of `W` says how much of each part to add.

        Raises:
            InputError: W does not have a column for each part, or WH is too large for a float.

        >>> print(NMF(1).fit([[3, 4], [6, 8]]).inverse_transform([[15]]))
        [9  12]
        """
        rows = Matrix.unchecked(combinations(self._like_output(W), self.components_))
        refuse_far_rows(rows)
        return rows


def _factorised(rows: Matrix, k: int, tol: float, max_iter: int) -> Solution:
    # With a part for each different row, or for each different column, the factors are exact.
    of_rows, of_columns = _exact_factors(rows, k), _exact_factors(rows.T, k)
    if exact := list(filter(None, [of_rows, of_columns and of_columns.transposed()])):
        return min(exact, key=lambda solution: len(solution.H))
    if len(rows) < len(rows[0]):  # H is updated more often than W, so H should be the smaller.
        return _factorised(rows.T, k, tol, max_iter).transposed()
    squares, V = eigen(gram(rows.T), k=k + 1)  # This is the SVD, to all the digits a start needs.
    S = abs(squares) ** 0.5
    best = _iterate(rows, *start_from_svd(rows, V.T[:k]), tol, max_iter)
    # Two things suggest a poor local minimum: a part that adds almost nothing, or an error that the
    # SVD of rank k does not have. The part is then replaced, and the iteration runs again. The new
    # part is the largest row of X − WH, once the negative entries have been set to 0.
    for i in range(k):
        W, H, least, done, _ = best
        if least > CLOSE * S[0] and min(part_size(W[i], H[i]), S[k]) <= IDLE * least:
            residuals = rows - combinations(zip(*W), H)
            lacking = max(map(positive_part, residuals), key=lambda row: hypot(*row))
            again = _iterate(rows, W, [*H[:i], lacking, *H[i + 1 :]], tol, max_iter, done)
            best = again if again.converged and again.error < least else best
    return best


def _iterate(
    rows: Matrix, W: Factor, H: Factor, tol: float, max_iter: int, done: int = 0
) -> Solution:
    """Run HALS from W and H until the error stops falling, with `done` iterations already used.

    Progress tends to keep its direction. So each iteration starts from an extrapolation of the last
    step, and the extrapolation grows longer for as long as the error keeps falling.
    """
    columns, norm = transpose(rows), frobenius(rows)
    previous = latest = W, H
    W, H, errors, streak = W[:], H[:], [inf], 0
    repeats = (REPEATS if i >= EARLY else 1 for i in range(done, max_iter))
    moves = hals(W, H, _dots_with(rows), _dots_with(columns), repeats)
    for iteration, (WX, WW) in enumerate(moves, done + 1):
        # This is ‖X − WH‖², from the products at hand. Its terms cancel if the error is small, and
        # then the error is measured directly.
        square = norm**2 - 2 * sum(map(dot, WX, H)) + sum(map(dot, WW, gram(H)))
        now = sqrt(square) if square > (CLOSE * norm) ** 2 else error(columns, W, H)
        if now > errors[-1] and streak:  # The extrapolation went too far, so try again without it.
            streak = 0
        else:
            previous, latest, streak = latest, (W[:], H[:]), streak + 1
            errors = [*errors[-WINDOW:], now]
            if errors[0] - now <= tol * max(now, CLOSE * norm):
                return Solution(W, H, error(columns, W, H), iteration)
        W[:], H[:] = map(partial(_extrapolated, streak / (streak + 3)), previous, latest)
    return Solution(*latest, error(columns, *latest), max_iter, converged=False)


def _extrapolated(stride: float, old: Factor, new: Factor) -> Factor:
    """new + stride·(new − old), with 0 in place of each negative entry."""
    return [positive_part([y + stride * (y - x) for x, y in zip(u, v)]) for u, v in zip(old, new)]


def _dots_with(vectors: Sequence[Floats]) -> Product:
    """`dots` with these vectors. Counts and pictures are often half zeros, which it then skips."""
    if sum(x.count(0.0) for x in vectors) < SPARSE * len(vectors) * len(vectors[0]):
        return partial(dots, vectors)
    # With fewer than two places, `itemgetter` would not give a tuple.
    places = [[j for j, entry in enumerate(x) if entry or j < 2] for x in vectors]
    packed = [(pick(x), pick) for x, pick in zip(vectors, starmap(itemgetter, places))]
    return lambda y: [dot(entries, pick(y)) for entries, pick in packed]


def _exact_factors(rows: Matrix, k: int) -> Solution | None:
    """Each row as a multiple of one of at most k rows, if that can be done."""
    amounts: dict[tuple[float, ...], list[float]] = defaultdict(lambda: [0.0] * len(rows))
    for i, row in enumerate(rows):
        if largest := max(row):
            amounts[tuple(row / largest)][i] = largest
        if len(amounts) > k:
            return None
    W: Factor = list(amounts.values())
    return Solution(W, list(amounts), error(rows.T, W, list(amounts)))


def _refuse_negatives(data: Dataset) -> None:
    for i, row in enumerate(data.rows):
        if (lowest := min(row)) < 0:
            raise InputError(
                f"Negative values in data: NMF needs no negative entry, but row {i}, "
                f"{data.column_name(row.index(lowest))} is {lowest:g}: do not centre it, or use PCA"
            )
