"""Power iteration: multiply a vector by A again and again, and it turns to the top eigenvector.

Written in eigenvectors, each part of v is multiplied by its own eigenvalue at every step, so the
part with the largest outgrows the rest. Keeping v orthogonal to the eigenvectors found so far
(deflation) makes it turn to the next.

Cost: n² multiply-adds a step. The error shrinks by |λ₂/λ₁| a step, so it is slow when the two are
close, and fails when they have one size but differ: a ± pair, or a complex pair.
"""

from collections.abc import Sequence
from math import dist, hypot, sqrt
from typing import NamedTuple

from ..core.checks import square_matrix, stopping_rule
from ..core.errors import ConvergenceError, InputError, NotPositiveDefiniteError, ShapeError
from ..core.kernels import (
    EPSILON,
    Floats,
    dot,
    dots,
    normalized,
    orthogonalized,
    subtract_combination,
)
from ..core.matrix import Matrix, Rows
from ..core.pictures import columns_picture
from ..core.randomness import generator, random_direction
from ..core.scaling import frobenius, in_safe_range, rescaled
from ..core.signs import oriented
from ..core.steps import Recorder, Step, Steps, Watch, followed_by, watchable
from ..core.vector import Vector
from ..factor.cholesky import cholesky
from .pairs import Pairs, largest_pairs

TOL = 4 * EPSILON
MAX_ITER = 100_000  # enough for two eigenvalues that differ by 0.04%


class PowerResult(NamedTuple):
    value: float
    vector: Vector
    iterations: int


@watchable
def power_iteration(
    A: Rows,
    *,
    start: Floats | None = None,
    tol: float | None = None,
    max_iter: int | None = None,
    random_state: int | None = 0,
    watch: Watch = None,
) -> Steps[PowerResult]:
    """The eigenvalue that is largest in size, of any square matrix, and its unit eigenvector.

    The start is random unless given. One with no part along that eigenvector leads to another.

    >>> round(power_iteration([[3, -2], [-2, 3]]).value, 12)
    5.0
    """
    rows, scale = in_safe_range(square_matrix(A))
    n = len(rows)
    v = random_direction(n, generator(random_state)) if start is None else _given_start(start, n)
    tol, max_iter = stopping_rule(tol, max_iter, TOL, MAX_ITER)

    def finish(found: PowerResult) -> PowerResult:
        [value] = rescaled([found.value], scale)
        return PowerResult(value, Vector.unchecked(oriented(found.vector)), found.iterations)

    iteration = _iterate(rows, v, [], 0.0, tol, max_iter, Recorder(scale), watch)
    return (yield from followed_by(iteration, finish))


def _iterate(
    A: Sequence[Floats],
    v: Floats,
    found: Sequence[Floats],
    shift: float,
    tol: float,
    max_iter: int,
    units: Recorder,
    watch: Watch,
) -> Steps[PowerResult]:
    """Multiply by A + shift·I, staying orthogonal to the vectors `found`, until Av = λv."""
    rounding = [2 * EPSILON * (hypot(*column) + shift) for column in zip(*A)]
    before = v
    for count in range(1, max_iter + 1):
        w = orthogonalized(dots(A, v), found)
        value = dot(v, w)  # the Rayleigh quotient
        # The estimate of λ can stand still while v is wrong, so only the residual is trusted.
        residual = hypot(*subtract_combination(w, [value], [v]))
        if watch:
            yield _iteration_step(units, found, v, count, value, residual)
        result = PowerResult(value, Vector.unchecked(v), count)
        if residual <= tol * abs(value) + dot(rounding, list(map(abs, v))):
            return result
        following = normalized(orthogonalized(subtract_combination(w, [-shift], [v]), found))
        if dist(following, before) < 1e-13 and residual > 1e-6 * hypot(*w) and not shift:
            size = units.number(sqrt(hypot(*w)) * sqrt(hypot(*dots(A, following))))
            problem = f"the largest eigenvalues are the pair ±{size}, so the vector flips for ever"
            raise ConvergenceError(f"{problem}: shift the matrix, or use eigen(A)", result)
        before, v = v, following
    raise ConvergenceError(
        f"power iteration did not converge in {max_iter} iterations, so the largest eigenvalues "
        "left may be close in size, or complex: raise max_iter, or use another method",
        result,
    )


def power_with_deflation(
    A: Sequence[Floats],
    k: int,
    start: Floats | None,
    tol: float | None,
    max_iter: int | None,
    random_state: int | None,
    units: Recorder,
    watch: Watch,
) -> Steps[Pairs]:
    """The k algebraically largest eigenpairs of a symmetric matrix, one after another."""
    tol, max_iter = stopping_rule(tol, max_iter, TOL, MAX_ITER)
    n, random = len(A), generator(random_state)
    shift = _shift_to_positive(A)
    if watch and shift > 1e-8 * frobenius(A):
        yield _shift_step(units, A, shift)
    values: list[float] = []
    vectors: list[Floats] = []

    def keep(pair: PowerResult) -> Pairs:
        values.append(pair.value)
        vectors.append(pair.vector)
        return largest_pairs(values, vectors, k)

    # A given start may lead to any eigenvector. Then k more, from random starts, hold the top k.
    for _ in range(k if start is None else min(n, k + 1)):
        if start is None or vectors:
            v = normalized(orthogonalized(random_direction(n, random), vectors))
        else:
            v = _given_start(start, n)
        iteration = _iterate(A, v, vectors, shift, tol, max_iter, units, watch)
        pairs = yield from followed_by(iteration, keep)
        if watch:
            yield _deflation_step(units, A, values, vectors)
    return pairs


def _shift_to_positive(A: Sequence[Floats]) -> float:
    """An s such that A + sI has no negative eigenvalue. Then the largest in size is the largest."""
    size = frobenius(A)
    slack = len(A) * EPSILON * size  # rounding can leave a zero eigenvalue slightly negative
    try:
        cholesky(Matrix.unchecked(A) + slack * Matrix.identity(len(A)))
    except NotPositiveDefiniteError:
        gershgorin = max(sum(map(abs, row)) - abs(row[i]) - row[i] for i, row in enumerate(A))
        return min(gershgorin, size) + slack
    return slack


def _given_start(start: Floats, n: int) -> list[float]:
    v = Vector(start)
    if len(v) != n:
        raise ShapeError(f"start needs one entry for each row, {n}, but has {len(v)}")
    if not any(v):
        raise InputError("start is the zero vector, which has no direction: choose another")
    return normalized(v)


def _iteration_step(
    units: Recorder, found: Sequence[Floats], v: Floats, count: int, value: float, residual: float
) -> Step:
    shown = ", ".join([f"{entry:.4g}" for entry in v[:6]] + ["…"] * (len(v) > 6))
    sentence = (
        f"Iteration {count}: v = ({shown}) gives the estimate v·Av = {units.number(value)}, "
        f"and ‖Av − λv‖ = {units.number(residual)}."
    )
    stage, changed = f"eigenvector {len(found) + 1}", [(range(len(v)), [0])]
    # A unit vector is the same at any scale, so it does not go through the recorder.
    return Step(stage, "iteration", sentence, columns_picture([v]), changed, units.scale * residual)


def _shift_step(units: Recorder, A: Sequence[Floats], shift: float) -> Step:
    sentence = (
        f"A has a negative eigenvalue, so multiply by A + {units.number(shift)}·I, which has the "
        "same eigenvectors and none."
    )
    shifted = Matrix.unchecked(A) + shift * Matrix.identity(len(A))
    diagonal = [([i], [i]) for i in range(len(A))]
    return units.step("shift", "shift", sentence, lambda: shifted, diagonal, frobenius(A))


def _deflation_step(
    units: Recorder, A: Sequence[Floats], values: Floats, vectors: Sequence[Floats]
) -> Step:
    sentence = (
        f"The eigenvalue {units.number(values[-1])} is found, and keeping orthogonal to its "
        "vector from now on is the same as subtracting λvvᵀ from A."
    )
    left = [orthogonalized(row, vectors) for row in A]
    everything = [(range(len(A)), range(len(A)))]
    return units.step("deflate", "deflation", sentence, lambda: left, everything, frobenius(left))
