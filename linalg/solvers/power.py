"""Power, inverse and Rayleigh quotient iteration: for one eigenpair, or for each one in turn."""

from collections.abc import Iterator
from functools import partial
from math import hypot, inf
from typing import Any, NamedTuple

from ..algorithms import inverse_iteration as inverse, power, rayleigh_iteration as rayleigh
from ..algorithms.cholesky import factor
from ..core.array import Rows, Vector
from ..core.checks import one_of, square_matrix
from ..core.entries import finite_float
from ..core.errors import InputError, ShapeError
from ..core.messages import Option
from ..core.randomness import generator, random_direction
from ..core.scaling import in_safe_range, rescaled
from ..kernels.ordering import oriented
from ..kernels.products import orthogonalized
from ..kernels.vectors import EPSILON, TINY, Floats, Lists, dot, dots, frobenius, normalized
from ..watching import power as narrate
from ..watching.steps import Steps, watchable
from ..watching.view import UserView
from .iteration import SIZES, Method, repeat, scaled, until_settled
from .spectrum import Options, Spectrum, converged

# With a shift of more than this many times ‖A‖, no run of MAX_ITER steps could converge.
FURTHEST = 10_000


class PowerResult(NamedTuple):
    """The result of power, inverse or Rayleigh quotient iteration.

    Attributes:
        value: The eigenvalue. If `iterations` was given, it is only the latest estimate.
        vector: The eigenvector, scaled as `scale` asks. By default its length is 1.
        iterations: How many iterations were made.

    >>> value, vector, iterations = power_iteration([[3, 0], [4, 0]])
    >>> round(value, 9), vector.round(9)
    (3.0, Vector([0.6, 0.8]))
    """

    value: float
    vector: Vector
    iterations: int


@watchable
def power_iteration(
    A: Rows,
    *,
    shift: float = 0,
    start: Floats | None = None,
    scale: str = "length",
    iterations: int | None = None,
    tol: float | None = None,
    max_iter: int | None = None,
    random_state: int | None = 0,
) -> Steps[PowerResult]:
    """The eigenvalue that is furthest from `shift`, and its eigenvector, by the power method.

    Args:
        A: A square matrix. It need not be symmetric.
        shift: Multiply by A − shift·I. With the default of 0, the method finds the dominant
            eigenvalue, which has the largest absolute value.
        start: The starting vector. By default it is random. If it has no part along the wanted
            eigenvector, the method may find another eigenvector.
        scale: What to divide each vector by: its "length", the largest absolute value of an entry
            ("inf"), or that entry with its sign ("largest"). With "largest", each step's estimate
            comes from that divisor. Otherwise it is the Rayleigh quotient.
        iterations: Make exactly this many iterations, with no test of convergence. It cannot be
            used with `tol` or `max_iter`.
        tol: Stop when ‖Av − λv‖ is below `tol` times |λ|. By default, only rounding error is left.
        max_iter: The most iterations to make. The default is 100,000.
        random_state: The seed of the random starting vector. None gives a new one each time.

    Returns:
        A `PowerResult`, which unpacks as `value, vector, iterations`.

    Raises:
        InputError: A is not a square matrix of finite numbers, or an option is invalid.
        ConvergenceError: The method reached `max_iter`, or two eigenvalues are equally far from the
            shift.

    >>> round(power_iteration([[3, -2], [-2, 3]]).value, 12)
    5.0
    >>> value, x, _ = power_iteration([[2, 1], [1, 2]], start=[1, 0], scale="largest", iterations=2)
    >>> round(value, 12), [round(entry, 12) for entry in x]
    (2.5, [1.0, 0.8])
    """
    return _one_pair("power", A, shift, start, scale, iterations, tol, max_iter, random_state)


@watchable
def inverse_iteration(A: Rows, shift: float = 0, **options: Any) -> Steps[PowerResult]:
    """The eigenvalue that is nearest to `shift`, and its eigenvector, by inverse iteration.

    Args:
        A: A square matrix. It need not be symmetric.
        shift: A guess at the eigenvalue, which may be exact. Each iteration solves a system with
            the matrix A − shift·I.
        options: The other options of `power_iteration`. The result and the errors are also as
            there.

    >>> round(inverse_iteration([[2, 1], [1, 2]], shift=1).value, 12)
    1.0
    """
    return _one_pair("inverse", A, shift, **options)


@watchable
def rayleigh_iteration(A: Rows, shift: float | None = None, **options: Any) -> Steps[PowerResult]:
    """One eigenvalue and its eigenvector, by Rayleigh quotient iteration.

    This is inverse iteration in which each estimate becomes the next shift. It usually needs only a
    few iterations. Which eigenvalue it finds depends on the starting vector and the first shift.

    Args:
        A: A square matrix. It need not be symmetric.
        shift: The first shift. By default, it is the Rayleigh quotient of the starting vector.
        options: The other options of `power_iteration`, but `max_iter` is 1,000 by default. The
            result and the errors are also as there.

    >>> round(rayleigh_iteration([[2, 1], [1, 2]], start=[1, 0.5]).value, 12)
    3.0
    """
    return _one_pair("Rayleigh quotient", A, shift, **options)


def _one_pair(
    name: str,
    A: Rows,
    shift: float | None,
    start: Floats | None = None,
    scale: str = "length",
    iterations: int | None = None,
    tol: float | None = None,
    max_iter: int | None = None,
    random_state: int | None = 0,
) -> Steps[PowerResult]:
    matrix, scale = square_matrix(A), one_of("scale", scale, SIZES)
    # The shift is in the units of A, so the two are brought into range together.
    (*rows, [mu]), unit = in_safe_range(
        [*matrix, [finite_float(0 if shift is None else shift, "shift")]]
    )
    B, n = list(map(list, rows)), len(rows)
    if name != "Rayleigh quotient" and 0 < FURTHEST * frobenius(B) < abs(mu):
        raise InputError(
            Option("shift"),
            f" is {shift:g}, too far from the eigenvalues to tell them apart: none is "
            f"larger in size than {unit * frobenius(B):.3g}",
        )
    if start is None:
        start = scaled(random_direction(n, generator(random_state)), scale)
    start = _checked(start, n)
    if name == "power":
        method = Method(name, B, mu, partial(_products, B, -mu, []), scale)
    elif name == "inverse":
        method = Method(name, B, mu, partial(inverse.inverse_iteration, B, mu), scale)
    else:
        mu = inverse.estimate(B, normalized(start))[0] if shift is None else mu
        method = Method(name, B, 0.0, partial(rayleigh.rayleigh_iteration, B, mu), scale)
    options = Options(1, False, True, UserView(unit), tol, max_iter)
    if iterations is None:
        last, failure = yield from until_settled(method, start, options)
        x: Floats = scaled(oriented(normalized(last.vector)), scale)
    else:
        last = yield from repeat(method, start, options, iterations)
        x, failure = last.vector, ""
    [value] = rescaled([last.estimate], unit)
    return converged(PowerResult(value, Vector.unchecked(x), last.number), failure)


def power_eigenpairs(A: Lists, options: Options) -> Steps[Spectrum]:
    """The k algebraically largest eigenpairs of a symmetric matrix, one after another."""
    n, start, random = len(A), options.start, generator(options.random_state)
    if shift := _shift_to_positive(A):
        yield narrate.shifting(A, shift, options.view)
    values: list[float] = []
    found: Lists = []
    method = Method("power", A, -shift, partial(_products, A, shift, found))
    # A given start may lead to any eigenvector. Then k more, from random starts, hold the top k.
    for _ in range(options.k if start is None else min(n, options.k + 1)):
        if found:
            yield narrate.deflation(A, values[-1], found, options.view)
        if start is None or found:
            v: Floats = orthogonalized(random_direction(n, random), found)
        else:
            v = _checked(start, n)
        last, failure = yield from until_settled(method, v, options, len(found) + 1)
        values.append(dot(last.vector, dots(A, last.vector)))
        found.append(list(last.vector))
        if failure:
            break
    return Spectrum(values, [], found, failure).largest(options.k)


def _products(A: Lists, added: float, found: Lists, v: Floats) -> Iterator[power.Estimate]:
    """Power iteration with A + added·I, and its estimates of A's own eigenvalue."""
    estimates = power.power_iteration(partial(power.deflated_product, A, added, found), v)
    return ((value - added, v, residual) for value, v, residual in estimates)


def _shift_to_positive(A: Lists) -> float:
    """An s such that A + sI has no negative eigenvalue. Then the largest in size is the largest."""
    # Rounding can leave a zero eigenvalue slightly negative, which does no harm.
    padded = [row[:] for row in A]
    for i, row in enumerate(padded):
        row[i] += len(A) * EPSILON * abs(row[i]) + TINY
    if len(factor(padded)) == len(A):
        return 0.0
    gershgorin = max(sum(map(abs, row)) - abs(row[i]) - row[i] for i, row in enumerate(A))
    return min(gershgorin, frobenius(A))


def _checked(start: Floats, n: int) -> list[float]:
    v = list(Vector(start))
    if len(v) != n:
        raise ShapeError(Option("start"), f" needs one entry for each row, {n}, but has {len(v)}")
    if not any(v):
        raise InputError(
            Option("start"), " is the zero vector, which has no direction: choose another"
        )
    if hypot(*v) == inf:
        raise InputError(Option("start"), " is too long for a float: divide it by a constant")
    return v
