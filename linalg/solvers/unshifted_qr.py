"""Eigenvalues by the QR algorithm with no shifts, as a first course teaches it."""

from itertools import islice

from ..algorithms.unshifted_qr import is_diagonal, unshifted_qr
from ..kernels.outlines import run
from ..kernels.vectors import EPSILON, Lists, unit_vectors
from ..watching.power import qr_iterations
from ..watching.steps import Steps
from .spectrum import Options, Spectrum, cut_short

MAX_ITER = 10_000  # This is enough for two eigenvalues whose sizes differ by 0.4%.


def unshifted_qr_eigenpairs(A: Lists, options: Options) -> Steps[Spectrum]:
    n, iterations = len(A), options.iterations
    if iterations is None:
        tol, limit = options.limits(n * EPSILON, MAX_ITER)
    else:
        tol, limit = 0.0, options.exactly(iterations)
    V = unit_vectors(n, n) if options.right else []
    moves = islice(unshifted_qr(A, V, tol), limit)
    yield qr_iterations(moves, A, options.view)
    run(moves)
    failure = ""
    if iterations is None and not is_diagonal(A, tol):
        cause = "two eigenvalues may be close in size, or a ± pair"
        failure = cut_short("unshifted QR", limit, cause)
    return Spectrum([A[i][i] for i in range(n)], [], V, failure).largest(options.k)
