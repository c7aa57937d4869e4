"""Every eigenpair of a symmetric matrix by power iteration, one after another.

Keeping v orthogonal to the eigenvectors found so far is the same as subtracting each λvvᵀ from A,
which is called deflation. It leaves the next eigenvalue as the largest, for the next round to find.

Cost: that of power iteration, for each pair. It is slow wherever two eigenvalues are close but not
equal. Adding a multiple of I first makes every eigenvalue positive, so a ± pair does no harm.
"""

from collections.abc import Sequence

from ..core.errors import NotPositiveDefiniteError
from ..core.kernels import EPSILON, TINY, Floats, normalized, orthogonalized
from ..core.matrix import Matrix
from ..core.randomness import generator, random_direction
from ..core.scaling import frobenius
from ..core.steps import Recorder, Step, Steps, Watch, followed_by
from ..factor.cholesky import cholesky
from .pairs import Pairs, Request, largest_pairs
from .power import PowerResult, iterate, unit_start


def power_with_deflation(A: Sequence[Floats], request: Request, watch: Watch) -> Steps[Pairs]:
    """The k algebraically largest eigenpairs."""
    n, k, start, random = len(A), request.k, request.start, generator(request.random_state)
    shift = _shift_to_positive(A)
    if watch and shift:
        yield _shift_step(watch, A, shift)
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
            v = unit_start(start, n)
        iteration = iterate(A, v, request.tol, request.max_iter, watch, shift=shift, found=vectors)
        pairs = yield from followed_by(iteration, keep)
        if watch:
            yield _deflation_step(watch, A, values, vectors)
    return pairs


def _shift_to_positive(A: Sequence[Floats]) -> float:
    """An s such that A + sI has no negative eigenvalue. Then the largest in size is the largest."""
    # Rounding can leave a zero eigenvalue slightly negative, which does no harm.
    slack = [len(A) * EPSILON * abs(row[i]) + TINY for i, row in enumerate(A)]
    try:
        cholesky(Matrix.unchecked(A) + Matrix.diagonal(slack))
    except NotPositiveDefiniteError:
        gershgorin = max(sum(map(abs, row)) - abs(row[i]) - row[i] for i, row in enumerate(A))
        return min(gershgorin, frobenius(A))
    return 0.0


def _shift_step(watch: Recorder, A: Sequence[Floats], shift: float) -> Step:
    sentence = (
        f"A has a negative eigenvalue, so multiply by A + {watch.number(shift)}·I, which has the "
        "same eigenvectors and none; the estimates are still those of A."
    )
    shifted = Matrix.unchecked(A) + shift * Matrix.identity(len(A))
    diagonal = [([i], [i]) for i in range(len(A))]
    return watch.step("shift", "shift", sentence, lambda: shifted, diagonal, frobenius(A))


def _deflation_step(
    watch: Recorder, A: Sequence[Floats], values: Floats, vectors: Sequence[Floats]
) -> Step:
    sentence = (
        f"The eigenvalue {watch.number(values[-1])} is found, and subtracting its λvvᵀ from A "
        "leaves the others, as does keeping orthogonal to v."
    )
    left = [orthogonalized(row, vectors) for row in A]
    everything = [(range(len(A)), range(len(A)))]
    return watch.step("deflate", "deflation", sentence, lambda: left, everything, frobenius(left))
