"""The named routes from centred data Z, with n rows and d columns, to its principal components.

They are the eigenvectors of the covariance matrix ZᵀZ/n, which are the right singular vectors of Z,
with λ = s²/n. Forming ZᵀZ is the quicker way, but in floats it squares the condition number: a
variance 1e-16 of the largest is lost altogether. The SVD keeps it.
"""

from collections.abc import Sequence
from math import hypot, sqrt
from typing import Any, NamedTuple

import linalg
from linalg import (
    EPSILON,
    Floats,
    InputError,
    Matrix,
    Steps,
    combinations,
    frobenius,
    nested,
    normalized,
    oriented,
    orthogonalized,
    transpose,
)
from linalg.core.messages import Option
from linalg.core.randomness import generator, random_direction
from linalg.core.scaling import power_of_two_near

from ..algorithms.pca import as_variances, covariance
from ..estimator.scaling import ColumnScale
from . import cost, story
from .rounding import floats_suffice

SVD_METHODS = {"svd": "auto", "lanczos": "lanczos", "randomized": "randomized"}
EIGEN_METHODS = {"covariance": "auto", "cholesky": "cholesky", "jacobi": "jacobi", "power": "power"}
SOLVERS = ("auto", "exact", *SVD_METHODS, "covariance", "jacobi", "power", "dual")
# These solvers take longer for each further component. The others find them all at once.
ONE_BY_ONE = ("power", "lanczos", "randomized")

# A solver refuses to form a matrix with more rows than this, if a smaller matrix would do.
LARGEST_NEEDLESS = 1000


class Centred(NamedTuple):
    """What a solver is given: the columns that vary, as they were and as they are analysed."""

    X: Sequence[Floats]
    Z: Sequence[Floats]
    scales: Sequence[ColumnScale]
    spreads: Floats
    center: bool  # False if the means were left in
    divisor: int

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.Z[0]), len(self.Z)


class Found(NamedTuple):
    variances: list[float]  # largest first
    deviations: list[float]  # their square roots, which are not 0 even if a variance underflows
    components: list[Floats]


def named_route(data: Centred, k: int, solver: str, **options: Any) -> Steps[tuple[str, Found]]:
    """The method that was used, and k components, with the next if it is cheap or if it ties.

    The options are `tol`, `max_iter` and `random_state`.
    """
    if solver == "exact":
        return solver, (yield from exact_route(data, **options))
    cost.allow(*data.shape, k, solver)
    if solver not in ONE_BY_ONE:
        k = min(k + 1, *data.shape)
    if solver == "svd" and (found := (yield from wide_route(data, k, **options))):
        return solver, found
    if solver in SVD_METHODS:
        return solver, (yield from svd_route(data, k, solver, **options))
    return (yield from _covariance_route(data, k, solver, **options))


def exact_route(data: Centred, random_state: object = None, **options: Any) -> Steps[Found]:
    """Every component, from the data as it was given. Centring in floats would round the data."""
    cost.allow(*data.shape, min(data.shape), "exact")
    yield story.exact_route(data.Z)
    scales = [scale.scale for scale in data.scales]
    S, Vt = yield from nested(linalg.exact_right_singular, data.X, scales, data.center, **options)
    return _from_singular_values(S, Vt, data.divisor)


def svd_route(data: Centred, k: int, solver: str, **options: Any) -> Steps[Found]:
    """The right singular vectors of Z, with no covariance matrix."""
    yield story.svd_route(data.Z, solver)
    S, Vt = yield from _right_singular(Matrix.unchecked(zip(*data.Z)), k, solver, **options)
    return _from_singular_values(S, Vt, data.divisor)


def wide_route(data: Centred, k: int, **options: Any) -> Steps[Found | None]:
    """The SVD by way of a small matrix, or None for a tall table or nearly collinear rows."""
    from . import wide  # The default fit of a tall table starts sooner without this import.

    n, d = data.shape
    scales = [scale.scale for scale in data.scales]
    if n > d or not (factors := wide.factors(data.X, data.Z, scales, data.center)):
        return None
    yield story.wide_route(factors.M)
    S, Yt = yield from _right_singular(factors.M, min(k, len(factors.R)), "svd", **options)
    if len(S) < k:  # Centring removes one direction, and so does each repeated row.
        S = [*S, *[0.0] * (n - len(S))]
    return _from_singular_values(S, factors.components(Yt, len(S)), data.divisor)


def _from_singular_values(S: Floats, Vt: Sequence[Floats], divisor: int) -> Found:
    return Found([s * (s / divisor) for s in S], [s / sqrt(divisor) for s in S], list(Vt))


def eigenpairs_of(C: Sequence[Floats], k: int, solver: str, **options: Any) -> Steps[Found]:
    """The k largest eigenvalues of a covariance matrix, and their eigenvectors."""
    yield story.eigen_route(C, solver)
    if solver in SVD_METHODS:  # C has no negative eigenvalue, so its SVD gives its eigenvalues.
        values, V = yield from _right_singular(C, k, solver, **options)
    else:
        values, vectors = yield from nested(
            linalg.eigen, C, method=EIGEN_METHODS[solver], k=k, **options
        )
        V = transpose(vectors)
        if solver == "power":
            values, V = _with_any_tie(C, values, V)
    variances = as_variances(values)
    return Found(variances, list(map(sqrt, variances)), list(V))


def _right_singular(
    A: Sequence[Floats], k: int, solver: str, **options: Any
) -> Steps[tuple[Floats, Sequence[Floats]]]:
    method = SVD_METHODS[solver]
    S, Vt = yield from nested(linalg.right_singular, A, method=method, k=k, ties=True, **options)
    return _with_any_tie(A, S, Vt) if solver == "randomized" else (S, Vt)


def _with_any_tie(
    A: Sequence[Floats], S: Floats, Vt: Sequence[Floats]
) -> tuple[Floats, Sequence[Floats]]:
    """Add the next singular value if it ties with the last. Lanczos can tell without finding it."""
    if len(S) == min(len(A), len(A[0])):
        return S, Vt
    checked = linalg.right_singular(A, method="lanczos", k=len(S), ties=True)
    if len(checked.S) == len(S):
        return S, Vt
    rest = max((orthogonalized(v, Vt) for v in checked.Vt), key=lambda v: hypot(*v))
    return [*S, S[-1]], [*Vt, oriented(normalized(rest))]


def _covariance_route(
    data: Centred, k: int, solver: str, **options: Any
) -> Steps[tuple[str, Found]]:
    """The textbook's route: the covariance matrix, and then its eigenvectors."""
    n, d = data.shape
    size, other_side = (n, d) if solver == "dual" else (d, n)
    if size > max(other_side, LARGEST_NEEDLESS):
        raise InputError(
            Option("solver", solver),
            f" would form a {size:,} × {size:,} matrix from {n:,} × {d:,} data, "
            f"and the limit is {LARGEST_NEEDLESS:,}: the default solver needs no such matrix",
        )
    Z, scale = _safe_to_square(data.Z)
    yield story.rescaling(Z, scale)
    if solver == "dual":
        route = _dual_route(list(zip(*Z)), data.divisor, k, **options)
    else:
        C = covariance(Z, data.divisor)
        if solver == "covariance" and floats_suffice(C):
            solver = "cholesky"  # This keeps the small variances, as in the default route.
        route = eigenpairs_of(C, k, solver, **options)
    variances, deviations, V = yield from route
    return solver, Found([x * scale * scale for x in variances], [s * scale for s in deviations], V)


def _dual_route(rows: Sequence[Floats], divisor: int, k: int, **options: Any) -> Steps[Found]:
    """ZZᵀ is only n × n. If ZZᵀu = λu then ZᵀZ(Zᵀu) = λ(Zᵀu), so Zᵀu is a component."""
    yield story.dual_route(rows)
    products = covariance(rows, divisor)
    variances, deviations, U = yield from eigenpairs_of(products, k, "covariance", **options)
    largest, random = variances[0], generator(options.get("random_state", 0))
    V: list[Floats] = []
    for variance, v in zip(variances, combinations(U, rows)):
        # If Zᵀu is short, its rounding errors along the earlier components are relatively large.
        if variance < 1e-3 * largest:
            v = orthogonalized(v, V)
            if frobenius([v]) <= len(rows) * EPSILON * sqrt(largest * divisor):
                v = orthogonalized(random_direction(len(v), random), V)
        V.append(oriented(normalized(v)))
    return Found(variances, deviations, V)


def _safe_to_square(columns: Sequence[Floats]) -> tuple[Sequence[Floats], float]:
    """The columns divided by a power of two, usually 1, and that power."""
    size = frobenius(columns)
    if 1e-50 < size < 1e150:
        return columns, 1.0
    scale = power_of_two_near(size)
    return [[x / scale for x in column] for column in columns], scale
