"""The SVD by Golub–Kahan, and the default route, which takes a pivoted QR first.

Reflections from the right mix columns, and so would drown a small column in the rounding errors of
a large one. QR reflects only from the left. With the longest rows first and the columns pivoted it
gives an R that is graded from large to small, and Golub–Kahan usually keeps the small singular
values of such a matrix. One-sided Jacobi always does, at three times the cost, so it takes over if
a check fails. For a tall matrix this is also the cheaper route, since R is small.

Every method works on a list of n columns of length m ≥ n.
"""

from collections.abc import Sequence
from itertools import compress, islice, starmap
from math import hypot, isclose
from operator import itemgetter

from ..algorithms.demmel_kahan import bidiagonal_blocks
from ..algorithms.golub_kahan import golub_kahan
from ..kernels.ordering import descending_order, unsorted, with_sign
from ..kernels.outlines import run
from ..kernels.reflections import product_columns, reflect_back
from ..kernels.vectors import EPSILON, Floats, Lists, dots, transpose, unit_vectors
from ..watching.reductions import row_sorting
from ..watching.steps import Steps, drain
from ..watching.sweeps import band_vectors, sweeps
from .band_vectors import WORTHWHILE_SIZE, bidiagonal_vectors
from .reductions import to_bidiagonal, to_triangle
from .spectrum import Options, Spectrum, out_of

TOL = 4 * EPSILON  # With a finer tolerance, a rounded shift could not separate two close values.
# At worst, every error is proportional to the largest singular value. So a value within this factor
# of the largest has lost at most two digits, and needs no check.
NEAR = 100
AGREEMENT = 5e-14  # the relative difference between s and ‖Rv‖ that the check allows
EVEN = 4  # If the lengths of the rows, and of the columns, are within this factor, skip the QR.


def golub_kahan_svd(columns: Sequence[Floats], options: Options) -> Steps[Spectrum]:
    m, n = len(columns[0]), len(columns)
    d, e, reflections = yield from to_bidiagonal(columns, options.view)
    U = product_columns(reflections[0::2], n, m) if options.left else []
    V = product_columns(reflections[1::2], n, n) if options.right else []
    return (yield from diagonalize(d, e, U, V, options))


def preconditioned_svd(columns: Sequence[Floats], options: Options) -> Steps[Spectrum]:
    """What "auto" does."""
    m, n = len(columns[0]), len(columns)
    lengths = list(map(hypot, *columns))  # of the rows
    if m <= 2 * n and _even(lengths) and _even(list(starmap(hypot, columns))):
        return (yield from _svd_with_quicker_vectors(columns, options))

    # Reflections treat all the rows below the triangle alike, and a long column is far quicker to
    # read in the order in which it was made.
    row_order = descending_order(lengths)
    row_order[n:] = sorted(row_order[n:])
    columns = list(map(itemgetter(*row_order), columns))
    yield row_sorting(columns, row_order, options.view)
    reflections, R, column_order = yield from to_triangle(columns, True, options.view)
    # A diagonal entry may be mere rounding error only if it is tiny in its column and in its row.
    sizes = map(min, map(hypot, *R), [lengths[i] for i in row_order])
    found = yield from triangle_svd(R, options, [10 * m * EPSILON * size for size in sizes])
    lefts = unsorted(reflect_back(reflections, found.lefts, m), row_order)
    return found._replace(lefts=lefts, rights=unsorted(found.rights, column_order))


def _even(lengths: Floats) -> bool:
    return max(lengths) <= EVEN * min(lengths)


def triangle_svd(R: Lists, options: Options, noise: Floats = ()) -> Steps[Spectrum]:
    """The SVD of a square triangle whose rows descend in size, with accurate small values.

    A diagonal entry that is no larger than its `noise` is only rounding error, and is not checked.
    """
    columns = transpose(R)
    real = [not noise or abs(R[i][i]) > noise[i] for i in range(options.k)]
    graded = any(NEAR * abs(R[i][i]) < abs(R[0][0]) for i in range(options.k) if real[i])
    found = yield from _svd_with_quicker_vectors(
        columns, options._replace(right=options.right or graded)
    )
    # An error in v changes ‖Rv‖ only by its square, so comparing that with s shows an error in s.
    checks = (
        isclose(hypot(*dots(R, v)), s, rel_tol=AGREEMENT)
        for s, v in compress(zip(found.values, found.rights), real)
        if NEAR * s < found.values[0]
    )
    if options.tol is None and not found.failure and not all(checks):
        from .jacobi import jacobi_svd  # It is imported here, since it is seldom needed.

        of_transpose = Options(options.k, left=True, right=options.left)
        found = drain(jacobi_svd(R, of_transpose)).transposed()
    return found if options.right else found._replace(rights=[])


def _svd_with_quicker_vectors(columns: Sequence[Floats], options: Options) -> Steps[Spectrum]:
    """The same values as `golub_kahan_svd`, with a larger matrix's vectors by inverse iteration."""
    m, n = len(columns[0]), len(columns)
    if n < WORTHWHILE_SIZE or not (options.left or options.right):
        return (yield from golub_kahan_svd(columns, options))
    d, e, reflections = yield from to_bidiagonal(columns, options.view)
    alone = yield from diagonalize(d[:], e[:], [], [], options._replace(k=n))
    if alone.failure:
        return alone.largest(options.k)
    if found := bidiagonal_vectors(d, e, alone.values, options):
        yield band_vectors(found.rights or found.lefts)
    else:
        U, V = (unit_vectors(n, n) if wanted else [] for wanted in (options.left, options.right))
        found = drain(diagonalize(d, e, U, V, options))
    lefts = reflect_back(reflections[0::2], found.lefts, m)
    return Spectrum(found.values, lefts, reflect_back(reflections[1::2], found.rights, n))


def diagonalize(
    d: list[float], e: list[float], U: Lists, V: Lists, options: Options
) -> Steps[Spectrum]:
    """The SVD of UBVᵀ, given the columns of U and V or none. All are overwritten."""
    tol, max_iter = options.limits(TOL, 30 * len(d))
    blocks = bidiagonal_blocks(d, e, tol)
    moves = golub_kahan(d, e, U, V, islice(blocks, max_iter))
    yield sweeps(moves, d, e, False, options.view)
    run(moves)
    failure = out_of("Golub–Kahan", max_iter, "sweep") if next(blocks, None) else ""
    lefts = list(map(with_sign, d, U))  # A negative value gives its sign to its left vector.
    return Spectrum(list(map(abs, d)), lefts, V, failure).largest(options.k)
