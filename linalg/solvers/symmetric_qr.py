"""Eigenvalues by QR: reduce A to a tridiagonal T = QᵀAQ, and sweep T to a diagonal.

A and T have the same eigenvalues, and T's eigenvector z gives A's eigenvector Qz. The vectors cost
about 4n³ multiplications by rotations, or n³ by inverse iteration.
"""

from itertools import islice

from ..algorithms.tridiagonal_qr import tridiagonal_blocks, tridiagonal_qr
from ..kernels.ordering import descending_order, unsorted
from ..kernels.outlines import run
from ..kernels.reflections import product_columns, reflect_back
from ..kernels.vectors import EPSILON, Lists
from ..watching.reductions import symmetric_sorting
from ..watching.steps import Steps, drain
from ..watching.sweeps import band_vectors, sweeps
from .band_vectors import WORTHWHILE_SIZE, tridiagonal_vectors
from .definite import eigenpairs_if_definite
from .reductions import to_tridiagonal
from .spectrum import Options, Spectrum, out_of

GRADED = 100  # If the sizes of the rows differ by more than this factor, they are in mixed units.


def qr_eigenpairs(A: Lists, options: Options) -> Steps[Spectrum]:
    d, e, reflections = yield from to_tridiagonal(A, options.view)
    Q = product_columns(reflections, len(A), len(A)) if options.right else []
    return (yield from _diagonalize(d, e, Q, options))


def default_eigenpairs(A: Lists, options: Options) -> Steps[Spectrum]:
    """What "auto" does. In mixed units, QR's errors would swamp the small eigenvalues."""
    method = (
        _qr_then_inverse_iteration if options.right and len(A) >= WORTHWHILE_SIZE else qr_eigenpairs
    )
    sizes = [max(map(abs, row)) for row in A]
    diagonal = [abs(row[i]) for i, row in enumerate(A) if row[i]] or [0.0]
    if max(sizes) <= GRADED * min(sizes) and max(diagonal) <= GRADED * min(diagonal):
        return (yield from method(A, options))
    if found := (yield from eigenpairs_if_definite(A, options)):
        return found
    # There is no Cholesky factor. Putting the large rows first usually keeps small values accurate.
    order = descending_order(sizes)
    rows = [[A[i][j] for j in order] for i in order]
    if order != sorted(order):
        yield symmetric_sorting(rows, options.view)
    found = yield from method(rows, options)
    return found._replace(rights=unsorted(found.rights, order))


def _qr_then_inverse_iteration(A: Lists, options: Options) -> Steps[Spectrum]:
    """The same values as `qr_eigenpairs`, with a quicker way to the vectors of a larger matrix."""
    n = len(A)
    d, e, reflections = yield from to_tridiagonal(A, options.view)
    found = yield from _diagonalize(d[:], e[:], [], options._replace(k=n))
    if found.failure:
        return found.largest(options.k)
    vectors = tridiagonal_vectors(d, e, found.values, options.k)
    if vectors is None:
        return drain(_diagonalize(d, e, product_columns(reflections, n, n), options))
    yield band_vectors(vectors)
    return Spectrum(found.values[: options.k], [], reflect_back(reflections, vectors, n))


def _diagonalize(d: list[float], e: list[float], Q: Lists, options: Options) -> Steps[Spectrum]:
    """The eigenpairs of QTQᵀ, given the columns of Q or none. All are overwritten."""
    tol, max_iter = options.limits(EPSILON, 30 * len(d))
    blocks = tridiagonal_blocks(d, e, tol)
    moves = tridiagonal_qr(d, e, Q, islice(blocks, max_iter))
    yield sweeps(moves, d, e, True, options.view)
    run(moves)
    failure = out_of("QR", max_iter, "sweep") if next(blocks, None) else ""
    return Spectrum(d, [], Q, failure).largest(options.k)
