"""From the arguments to a call of linalg, and from its result to an `Answer`."""

from argparse import Namespace
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple

from linalg import (
    SVD,
    Errors,
    Floats,
    InputError,
    Matrix,
    NotSymmetricError,
    PowerResult,
    eigen,
    eigen_errors,
    inverse_iteration,
    normalized,
    power_iteration,
    rayleigh_iteration,
    svd,
    svd_errors,
)
from linalg.core.checks import symmetric_matrix

from ...core.cost import MOST_OPERATIONS, decomposition_cost
from ...render.english import counted
from ...render.stepper.start import from_random_start, sought

ONE_PAIR: dict[str, Callable[..., PowerResult]] = {
    "power": power_iteration,
    "inverse": inverse_iteration,
    "rayleigh": rayleigh_iteration,
}
OPTIONS = ("tol", "max_iter", "iterations", "pivot", "start", "shift", "scale")


class Task(NamedTuple):
    """The call `function(A, **options)`."""

    title: str
    function: Callable[..., Any]
    options: dict[str, Any]


class Answer(NamedTuple):
    """What is reported. The vectors are in the columns of V and U.

    Only an SVD has `U`. Only a method that finds a single eigenpair has `iterations`.
    `from_random_start` is the eigenvalue that a random start finds, if `--start` led to another.
    """

    values: Floats
    V: Matrix
    errors: Errors
    U: Matrix | None = None
    iterations: int | None = None
    from_random_start: float | None = None


def plan(args: Namespace, A: Matrix) -> Task:
    given = {name: getattr(args, name, None) for name in OPTIONS}
    options = {name: value for name, value in given.items() if value is not None}
    one_pair = args.command == "eigen" and _wants_one_pair(args, A)
    k = 1 if one_pair else args.k
    work = decomposition_cost(*A.shape, k, args.method, options.get("iterations"))
    if work > MOST_OPERATIONS:
        advice = "find a few values with pca svd -k 10 --method lanczos"
        if one_pair or args.method == "unshifted-qr":
            advice = "fewer --iterations" if args.iterations else "--method auto"
        raise InputError(
            f"this would take about {Decimal(work):.0e} operations, and the limit is "
            f"{MOST_OPERATIONS:.0e}: use a smaller matrix, or {advice}"
        )
    if one_pair:
        return Task(_title(args), ONE_PAIR[args.method], options)
    options |= {"method": args.method, "k": args.k}
    if args.command == "svd":
        return Task("Singular value decomposition", svd, options)
    return Task(_title(args) if args.iterations else "Eigendecomposition", eigen, options)


def solve(task: Task, A: Matrix) -> Answer:
    result = task.function(A, **task.options)
    if isinstance(result, SVD):
        return Answer(result.S, result.Vt.T, svd_errors(A, *result), U=result.U)
    if not isinstance(result, PowerResult):
        return Answer(result.values, result.vectors, eigen_errors(A, *result))
    value, v, count = result
    errors = eigen_errors(A, [value], Matrix([normalized(v)]).T)
    other = from_random_start(task.function, A, task.options)
    return Answer([value], Matrix([v]).T, errors, None, count, other)


def _title(args: Namespace) -> str:
    if args.iterations:
        return f"After {counted(args.iterations, 'iteration')}"
    if args.start:
        return "The eigenvalue that this start leads to"
    if args.method == "rayleigh":
        return "An eigenvalue"
    return sought(ONE_PAIR[args.method], args.shift).capitalize()


def _wants_one_pair(args: Namespace, A: Matrix) -> bool:
    """Whether to find a single eigenpair. Without symmetry, the methods can find no more."""
    asymmetry = asymmetry_of(A)
    if asymmetry and args.method not in ONE_PAIR:
        raise InputError(
            f"{asymmetry}: correct one of these entries, or use --explain for every eigenvalue, "
            "--method power for the dominant one, or pca svd for the singular values"
        )
    if asymmetry and args.certify:
        raise InputError(f"{asymmetry}, and --certify needs a symmetric one")
    reasons = [f"{asymmetry}, so this method"] if asymmetry else []
    if args.method == "power":
        if args.dominant:
            reasons.append("--dominant")
        reasons += [f"--{n}" for n in ("shift", "scale", "iterations") if vars(args)[n] is not None]
    elif args.method in ONE_PAIR:
        reasons.append(f"--method {args.method}")
    if reasons and args.k not in (None, 1):
        raise InputError(f"{reasons[0]} finds one eigenvalue only: leave out -k")
    return bool(reasons)


def asymmetry_of(A: Matrix) -> str | None:
    """A sentence that says where A is not symmetric, or None. It counts from 1, as the steps do."""
    try:
        symmetric_matrix(A)
    except NotSymmetricError as error:
        i, j = error.entry
        return (
            f"the matrix is not symmetric (entry ({i + 1}, {j + 1}) is {A[i, j]:.15g}, but "
            f"entry ({j + 1}, {i + 1}) is {A[j, i]:.15g})"
        )
    return None
