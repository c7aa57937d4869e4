"""Non-negative matrix factorisation: X ≈ WH, with no negative entry in W or H.

Nothing can cancel, so the rows of H tend to be parts that add up to a sample, where PCA's
components are corrections to the mean. With all else fixed, the best column of W has a closed form:
least squares, with negatives set to zero. So has the best row of H. Updating each in turn (HALS)
never raises the error. Progress tends to keep its direction, so a leap that way saves time.

Cost: 2ndk an iteration, and usually tens to hundreds. It finds a local minimum, which depends on
the start, and the error is never below that of the rank-k SVD.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import starmap
from math import dist, hypot, inf, sqrt
from operator import itemgetter
from typing import Any, NamedTuple, Self

from linalg import (
    ConvergenceError,
    Floats,
    InputError,
    Lists,
    Matrix,
    Rows,
    Vector,
    combinations,
    dot,
    dots,
    eigen,
    frobenius,
    gram,
    normalized,
    subtract_combination,
    transpose,
)
from linalg.core.checks import stopping_rule, whole_number
from linalg.core.messages import Advice, Message, Option
from linalg.core.scaling import power_of_two_near

from ..estimator.base import Transformer
from ..estimator.fields import NUMBER, Count, matrix
from ..estimator.inputs import Dataset, as_dataset
from .nnls import nonnegative_least_squares

TOL, MAX_ITER = 1e-4, 20_000
MOST = 1000  # parts, unless the table has more rows and more columns than that
ROUND = 10  # iterations over which a gain is judged
PASSES = 3  # updates of H for each product with X, which costs far more
EARLY = 5  # iterations with only one update, since fitting a rough W closely ends in worse minima
SPARSE = 0.4  # from this share of zeros, it pays to skip them
IDLE = 1e-4  # a part that adds less than this share of the error does nothing
CLOSE = 1e-3  # gains are judged against the error, or this share of ‖X‖ if that is more


class Factors(NamedTuple):
    W: Sequence[Floats]  # by columns
    H: Sequence[Floats]  # by rows


class Descent(NamedTuple):
    factors: Factors
    error: float
    iterations: int
    converged: bool


class NMF(Transformer):
    """X ≈ WH, where W is `fit_transform(X)` and H is `components_`, whose rows have length 1.

    It stops when a round of iterations lowers the error by at most the share `tol`.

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
        """Find the parts of X, which has a row for each sample. `y` is ignored."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Rows, y: Any = None) -> Matrix:
        """Fit, and return W."""
        data = as_dataset(X)
        k = whole_number("n_components", self.n_components, 1, max(MOST, min(data.rows.shape)))
        tol, max_iter = stopping_rule(self.tol, self.max_iter, TOL, MAX_ITER)
        _refuse_negatives(data)
        if not (largest := max(map(max, data.rows))):
            raise InputError("every entry is zero, so there is nothing to factorise")
        unit = power_of_two_near(largest)  # so that no product overflows or underflows
        rows = data.rows / unit
        factors, error, count, converged = _factorised(rows, k, tol, max_iter)
        parts = sorted((p for p in zip(*factors) if _size(*p)), key=lambda part: -_size(*part))
        parts += [([0.0] * len(rows), parts[0][1])] * (k - len(parts))  # more than are needed
        W = Matrix.unchecked(hypot(*h) * Vector.unchecked(w) for w, h in parts).T * unit
        H = Matrix.unchecked(normalized(h) for _, h in parts)
        if not converged:
            message = Message(
                f"NMF did not converge in {max_iter} iterations",
                Advice(": raise ", Option("max_iter"), " or ", Option("tol")),
            )
            raise ConvergenceError(message, (W, H))
        self.components_, self.reconstruction_err_ = H, unit * error
        self.n_components_, self.n_iter_ = k, count
        self._remember_columns(data)
        return W

    def transform(self, X: Rows) -> Matrix:
        """How much of each part there is in each row: the best W for this H."""
        rows = self._like_training_data(X)
        _refuse_negatives(Dataset(rows, self.feature_names_in_))
        return Matrix.unchecked(nonnegative_least_squares(self.components_, rows))

    def inverse_transform(self, W: Rows) -> Matrix:
        """WH."""
        return Matrix.unchecked(combinations(self._like_output(W), self.components_))


def _factorised(rows: Matrix, k: int, tol: float, max_iter: int) -> Descent:
    if exact := _by_copying(rows, k):
        return Descent(exact, _error(rows.T, exact), 1, converged=True)
    if len(rows) < len(rows[0]):  # Xᵀ ≈ HᵀWᵀ, so that H is always the smaller factor
        found = _factorised(rows.T, k, tol, max_iter)
        return found._replace(factors=Factors(*reversed(found.factors)))
    squares, V = eigen(gram(rows.T), k=k + 1)  # the SVD, to all the digits that a start needs
    S = abs(squares) ** 0.5
    best = _descend(rows, _start(rows, V.T[:k]), tol, max_iter)
    # A local minimum gives itself away by an idle part, or by an error where the SVD has none.
    # Then a part starts again, as what is most lacking in any one row.
    for i in range(k):
        (W, H), error, done, _ = best
        if error > CLOSE * S[0] and min(_size(W[i], H[i]), S[k]) <= IDLE * error:
            residuals = rows - combinations(zip(*W), H)
            lacking = max(map(_positive, residuals), key=lambda row: hypot(*row))
            again = _descend(rows, Factors(W, [*H[:i], lacking, *H[i + 1 :]]), tol, max_iter, done)
            best = again if again.converged and again.error < error else best
    return best


def _descend(rows: Matrix, start: Factors, tol: float, max_iter: int, done: int = 0) -> Descent:
    """Each iteration starts with a leap the way that the last went, longer while leaps succeed."""
    columns, whole = transpose(rows), frobenius(rows)
    by_rows, by_columns = _dots_with(rows), _dots_with(columns)
    previous = state = start
    errors, streak = [inf], 0
    for iteration in range(done + 1, max_iter + 1):
        W, H = (_beyond(old, new, streak / (streak + 3)) for old, new in zip(previous, state))
        W = _improved(W, list(map(by_rows, H)), gram(H))
        WX, WW = list(map(by_columns, W)), gram(W)
        for _ in range(PASSES if iteration > EARLY else 1):
            H = _improved(H, WX, WW)
        # ‖X − WH‖² from the products at hand. It cancels when it is small, so then measure it.
        square = whole**2 - 2 * sum(map(dot, WX, H)) + sum(map(dot, WW, gram(H)))
        error = sqrt(square) if square > (CLOSE * whole) ** 2 else _error(columns, Factors(W, H))
        if error > errors[-1] and streak:  # it leapt too far: go on without a leap
            streak = 0
            continue
        previous, state, streak = state, Factors(W, H), streak + 1
        errors = [*errors[-ROUND:], error]
        if errors[0] - error <= tol * max(error, CLOSE * whole):
            return Descent(state, _error(columns, state), iteration, converged=True)
    return Descent(state, _error(columns, state), max_iter, converged=False)


def _dots_with(vectors: Sequence[Floats]) -> Callable[[Floats], list[float]]:
    """`dots` with these vectors. Counts and pictures are often half zeros, which it then skips."""
    if sum(x.count(0.0) for x in vectors) < SPARSE * len(vectors) * len(vectors[0]):
        return partial(dots, vectors)
    # With fewer than two places, `itemgetter` would not give a tuple.
    places = [[j for j, entry in enumerate(x) if entry or j < 2] for x in vectors]
    packed = [(pick(x), pick) for x, pick in zip(vectors, starmap(itemgetter, places))]
    return lambda y: [dot(entries, pick(y)) for entries, pick in packed]


def _beyond(old: Sequence[Floats], new: Sequence[Floats], stride: float) -> list[Floats]:
    return [_positive([y + stride * (y - x) for x, y in zip(u, v)]) for u, v in zip(old, new)]


def _improved(A: Sequence[Floats], BX: Lists, BB: Lists) -> list[Floats]:
    """Each vector of the factor A in turn at its best, from the products of the other, B."""
    A = list(A)
    for i in range(len(A)):
        if size := BB[i][i]:
            overlaps, others = BB[i][:i] + BB[i][i + 1 :], A[:i] + A[i + 1 :]
            unexplained = subtract_combination(BX[i], overlaps, others)
            A[i] = [x / size if x > 0 else 0.0 for x in unexplained]
    return A


def _size(w: Floats, h: Floats) -> float:
    """How much a part adds: ‖whᵀ‖."""
    return hypot(*w) * hypot(*h)


def _error(columns: Sequence[Floats], factors: Factors) -> float:
    """‖X − WH‖."""
    return hypot(*map(dist, columns, combinations(zip(*factors.H), factors.W)))


def _start(rows: Matrix, Vt: Matrix) -> Factors:
    """Of each term (Xv)vᵀ of the SVD, the larger non-negative part (Boutsidis and Gallopoulos)."""
    parts = []
    for v in Vt:
        u = rows @ v
        halves = [(_positive(u), _positive(v)), (_positive(-u), _positive(-v))]
        parts.append(max(halves, key=lambda half: _size(*half)))
    return Factors(*zip(*parts))


def _by_copying(rows: Matrix, k: int) -> Factors | None:
    """Exact factors, if there are parts enough for each different column, or row, to be one."""
    by_columns, by_rows = _as_multiples(rows.T, k), _as_multiples(rows, k)
    if by_columns and not (by_rows and len(by_rows.H) <= len(by_columns.H)):
        return Factors(by_columns.H, by_columns.W)
    return by_rows


def _as_multiples(rows: Matrix, k: int) -> Factors | None:
    """Each row as a multiple of one of at most k rows, if it can be done."""
    amounts: dict[tuple[float, ...], list[float]] = defaultdict(lambda: [0.0] * len(rows))
    for i, row in enumerate(rows):
        if largest := max(row):
            amounts[tuple(row / largest)][i] = largest
        if len(amounts) > k:
            return None
    return Factors(list(amounts.values()), list(amounts))


def _positive(vector: Floats) -> list[float]:
    return [entry if entry > 0 else 0.0 for entry in vector]


def _refuse_negatives(data: Dataset) -> None:
    for i, row in enumerate(data.rows):
        if (lowest := min(row)) < 0:
            raise InputError(
                f"Negative values in data: NMF needs no negative entry, but row {i}, "
                f"{data.column_name(row.index(lowest))} is {lowest:g}: do not centre it, or use PCA"
            )
