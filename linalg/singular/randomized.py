"""The randomized SVD: find a small subspace that holds most of A, and take the SVD there.

A times a few random vectors gives a basis Q that leans towards the top singular vectors. The small
matrix QᵀA has nearly the same top values, and its right vectors are a better set to multiply next.

Cost: 2mn(k + 10) multiply-adds a pass. This is the one approximate method: it stops when the values
change by less than `tol` in a pass, and the vectors then have about half as many correct digits as
the values. Where the values fall away slowly, the error can be several times `tol`.
"""

from collections.abc import Sequence

from ..core.checks import stopping_rule
from ..core.errors import ConvergenceError
from ..core.kernels import EPSILON, Floats, combinations, dots, rows_and_columns
from ..core.randomness import generator, random_direction
from ..core.steps import Recorder, Step, Steps, Watch, drain
from ..factor.qr import orthonormal_basis
from .preconditioned import preconditioned
from .triplets import Request, Triplets

SPARE = 10  # extra directions, which keep the k-th value well inside the subspace
TOL = 1e-4
MAX_PASSES = 200


def randomized(columns: Sequence[Floats], request: Request, watch: Watch) -> Steps[Triplets]:
    n, k = len(columns), request.k
    tol, max_iter = stopping_rule(request.tol, request.max_iter, TOL, MAX_PASSES)
    rows, columns = rows_and_columns(columns)
    random = generator(request.random_state)
    width = min(n, k + SPARE)
    directions: Sequence[Floats] = [random_direction(n, random) for _ in range(width)]
    values: Floats = [0.0] * width
    for count in range(1, max_iter + 1):
        Q = orthonormal_basis([dots(rows, v) for v in directions], width)
        small = [dots(columns, q) for q in Q]  # the rows of QᵀA
        before = values
        values, directions, mixes = drain(preconditioned(small, Request(width, True, True), None))
        changes = [abs(new - old) for new, old in zip(values[:k], before)]
        if watch:
            yield _pass_step(watch, small, count, values[:k], max(changes))
        noise = n * EPSILON * values[0]
        # With as many directions as columns, Q holds all of A and the first pass is exact.
        settled = width == n or all(c <= tol * s + noise for c, s in zip(changes, values))
        if settled:
            break
    result = Triplets(values[:k], combinations(mixes[:k], Q), directions[:k])
    if not settled:
        problem = f"the randomized SVD did not settle in {max_iter} passes: raise max_iter or tol"
        raise ConvergenceError(problem, result)
    return result


def _pass_step(
    watch: Recorder, small: Sequence[Floats], count: int, values: Floats, change: float
) -> Step:
    moved = f", after a change of at most {watch.number(change)}" if count > 1 else ""
    sentence = (
        f"Pass {count} projects the matrix onto {len(small)} directions, and estimates "
        f"singular value {len(values)} as {watch.number(values[-1])}{moved}."
    )
    changed = [(range(len(small)), range(len(small[0])))]
    return watch._replace(height=0).step("sample", "pass", sentence, lambda: small, changed, change)
