"""Lanczos bidiagonalisation, for a few of the largest singular values of a large matrix.

Multiplying by A and Aᵀ by turns, as power iteration would, but keeping every vector, builds
orthonormal bases with AV = UB for a small bidiagonal B. The largest singular values of B approach
those of A long before B is as large as A.

Cost: 2mn multiply-adds a step, and about 3k steps when the values fall away; far more when they are
crowded. One run sees a repeated value only once. So what has converged is set aside (locked), and
fresh runs search the rest of the space until one shows that nothing larger is left.
"""

from collections.abc import Sequence

from ..core.checks import stopping_rule
from ..core.errors import ConvergenceError
from ..core.kernels import Floats, rows_and_columns
from ..core.pictures import band_picture
from ..core.randomness import generator
from ..core.steps import Recorder, Step, Steps, Watch
from .krylov import Krylov
from .triplets import Request, Triplets, largest_triplets

TOL = 1e-14  # of a residual, beside the largest singular value


def lanczos(columns: Sequence[Floats], request: Request, watch: Watch) -> Steps[Triplets]:
    """The k largest triplets. An iteration is one product with A and one with Aᵀ."""
    n, k = len(columns), request.k
    tol, max_iter = stopping_rule(request.tol, request.max_iter, TOL, (k + 1) * n)
    rows, columns = rows_and_columns(columns)
    random = generator(request.random_state)
    run = Krylov(rows, columns, Triplets([], [], []), random)
    for _ in range(max_iter):
        run.extend()
        if watch:
            yield _iteration_step(watch, run, k)
        count = _ready_to_lock(run, k, tol) if _worth_a_look(run) else None
        if count is None:
            continue
        found = run.triplets(count)
        locked = _merged(run.locked, found)
        # Whatever this run missed is no larger than the largest value that it found.
        if (
            not count
            or len(locked.values) == n
            or _rank_of(found.values[0], locked.values, tol) >= k
        ):
            return largest_triplets(*locked, k)
        run = Krylov(rows, columns, locked, random)
    so_far = _merged(run.locked, run.triplets(k)) if run.us else run.locked
    problem = f"Lanczos did not converge in {max_iter} iterations: raise max_iter"
    raise ConvergenceError(problem, largest_triplets(*so_far, k))


def _ready_to_lock(run: Krylov, k: int, tol: float) -> int | None:
    """How many of the run's values to lock, or None if it must go on."""
    values, residuals = run.estimates()
    locked = run.locked.values
    if len(locked) >= k and values[0] < locked[k - 1] and run.rules_out(locked[k - 1]):
        return 0
    allowed = tol * max([values[0], *locked])
    count = next((i for i, residual in enumerate(residuals) if residual > allowed), len(values))
    if count == len(values):
        return count
    if count and _rank_of(values[count - 1], [*locked, *values[:count]], tol) >= k:
        return count
    return None


def _rank_of(value: float, values: Floats, tol: float) -> int:
    """How many of the values are at least as large as this one."""
    least = value - tol * max(values)
    return sum(other >= least for other in values)


def _worth_a_look(run: Krylov) -> bool:
    """A look means an SVD of B. Space the looks out once that costs as much as a step."""
    j, entries = len(run.alphas), len(run.rows) * len(run.columns)
    return not run.betas[-1] or j % (1 + min(100 * j * j // entries, j // 4)) == 0


def _merged(a: Triplets, b: Triplets) -> Triplets:
    values = [*a.values, *b.values]
    return largest_triplets(values, [*a.lefts, *b.lefts], [*a.rights, *b.rights], len(values))


def _iteration_step(watch: Recorder, run: Krylov, k: int) -> Step:
    j, (values, residuals) = len(run.alphas), run.estimates()
    stage = "look for missed values" if run.locked.values else "bidiagonalise"
    residual = residuals[0] if run.locked.values else max(residuals[:k])
    sentence = (
        f"Products with A and Aᵀ grow B to {j} × {j}, with α = {watch.number(run.alphas[-1])} on "
        f"its diagonal and β = {watch.number(run.betas[-1])} to go beside it next; its largest "
        f"value is {watch.number(values[0])} and the residual is {watch.number(residual)}."
    )
    picture, changed = band_picture(*run.band()[:2]), [(range(max(0, j - 2), j), [j - 1])]
    return watch._replace(height=0).step(stage, "iteration", sentence, picture, changed, residual)
