"""Power iteration: multiply a vector by A again and again, and it turns to the top eigenvector.

Written in eigenvectors, each part of v is multiplied by its own eigenvalue at every step, so the
part with the largest outgrows the rest.

Cost: n² multiply-adds a step. The error shrinks by |λ₂/λ₁| a step, so it is slow when the two are
close, and fails when they have one size but differ: a ± pair, or a complex pair.
"""

from collections.abc import Sequence
from math import dist, hypot, isclose, sqrt
from typing import NamedTuple

from ..core.checks import square_matrix, stopping_rule
from ..core.errors import ConvergenceError, InputError, ShapeError
from ..core.kernels import (
    EPSILON,
    TINY,
    Floats,
    dot,
    dots,
    normalized,
    orthogonalized,
    subtract_combination,
)
from ..core.matrix import Rows
from ..core.pictures import columns_picture
from ..core.randomness import generator, random_direction
from ..core.scaling import in_safe_range, rescaled
from ..core.signs import oriented
from ..core.steps import Recorder, Step, Steps, Watch, followed_by, watchable
from ..core.vector import Vector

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
    v = random_direction(n, generator(random_state)) if start is None else unit_start(start, n)

    def finish(found: PowerResult) -> PowerResult:
        [value] = rescaled([found.value], scale)
        return PowerResult(value, Vector.unchecked(oriented(found.vector)), found.iterations)

    watch, symmetric = watch and Recorder(scale), list(map(tuple, rows)) == list(zip(*rows))
    iteration = iterate(rows, v, tol, max_iter, watch, scale=scale, symmetric=symmetric)
    return (yield from followed_by(iteration, finish))


def iterate(
    A: Sequence[Floats],
    v: Floats,
    tol: float | None,
    max_iter: int | None,
    watch: Watch,
    *,
    shift: float = 0.0,
    found: Sequence[Floats] = (),
    scale: float = 1.0,
    symmetric: bool = True,
) -> Steps[PowerResult]:
    """Multiply by A + shift·I, staying orthogonal to the vectors `found`, until Av = λv.

    The user's matrix is `scale` times A.
    """
    tol, max_iter = stopping_rule(tol, max_iter, TOL, MAX_ITER)
    rounding = [2 * EPSILON * (hypot(*column) + shift) for column in zip(*A)]
    before = v
    for count in range(1, max_iter + 1):
        w = orthogonalized(dots(A, v), found)
        value = dot(v, w)  # the Rayleigh quotient
        # The estimate of λ can stand still while v is wrong, so it is the residual that is judged.
        residual = hypot(*subtract_combination(w, [value], [v]))
        if watch:
            yield _iteration_step(watch, found, v, count, value, residual)
        result = PowerResult(value, Vector.unchecked(v), count)
        allowed = tol * abs(value) + dot(rounding, list(map(abs, v)))
        if residual <= allowed and (symmetric or _at_rest(A, v, w, value, tol)):
            return result
        following = normalized(orthogonalized(subtract_combination(w, [-shift], [v]), found))
        swing = 0.0 if shift else _swing(before, following, w, residual, symmetric)
        if swing > 1e-6:
            raise ConvergenceError(_flipping(A, w, following, scale), result)
        if swing:  # with λ₂ near −λ₁, rounding keeps it going, and the answer lies midway
            following = normalized([x + y / value for x, y in zip(v, w)])
        before, v = v, following
    raise ConvergenceError(
        f"power iteration did not converge in {max_iter} iterations, so the largest eigenvalues "
        "left may be close in size, or complex: raise max_iter, or use another method",
        result,
    )


def _at_rest(A: Sequence[Floats], v: Floats, w: Floats, value: float, tol: float) -> bool:
    """Without symmetry, entries of v that are too small to show in the residual can still matter.

    So none may be growing faster than λ allows, and one more step must give the same λ.
    """
    sizes = [dot(map(abs, row), map(abs, v)) for row in A]  # of the terms of each entry of w = Av
    errors = [4 * (tol + len(v) * EPSILON) * size + TINY for size in sizes]
    if any(abs(y) > abs(value * x) + error for x, y, error in zip(v, w, errors)):
        return False
    u = normalized(w) if any(w) else w
    return abs(dot(u, dots(A, u)) - value) <= dot(errors, map(abs, v))


def _swing(before: Floats, following: Floats, w: Floats, residual: float, symmetric: bool) -> float:
    """How far v swings to and fro, if two steps have brought it back to where it was, or else 0."""
    drift = dist(following, before)
    if drift >= 1e-13 or not (symmetric or all(map(isclose, following, before))):
        return 0.0
    swing = residual / hypot(*w)
    return swing if swing > 8 * drift else 0.0


def _flipping(A: Sequence[Floats], w: Floats, following: Floats, scale: float) -> str:
    size = scale * sqrt(hypot(*w)) * sqrt(hypot(*dots(A, following)))
    return (
        f"the largest eigenvalues are the pair ±{size:g}, so the vector flips for ever: add a "
        "multiple of I to the matrix"
    )


def unit_start(start: Floats, n: int) -> list[float]:
    v = Vector(start)
    if len(v) != n:
        raise ShapeError(f"start needs one entry for each row, {n}, but has {len(v)}")
    if not any(v):
        raise InputError("start is the zero vector, which has no direction: choose another")
    return normalized(v)


def _iteration_step(
    watch: Recorder, found: Sequence[Floats], v: Floats, count: int, value: float, residual: float
) -> Step:
    shown = ", ".join([f"{entry:.4g}" for entry in v[:6]] + ["…"] * (len(v) > 6))
    sentence = (
        f"Iteration {count}: v = ({shown}) gives the estimate v·Av = {watch.number(value)}, "
        f"and ‖Av − λv‖ = {watch.number(residual)}."
    )
    stage, changed = f"eigenvector {len(found) + 1}", [(range(len(v)), [0])]
    # A unit vector is the same at any scale, so it does not go through the recorder.
    return Step(stage, "iteration", sentence, columns_picture([v]), changed, watch.scale * residual)
