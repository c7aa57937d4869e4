"""Judging one PCA of one table: its variances, then its components, then its scores.

The components are judged by the equation Cv = λv, and the scores by the components that came with
them. So signs are free, and so is the choice of components among tied variances.
"""

from math import hypot, inf, sqrt
from typing import Any

from linalg import (
    Floats,
    InputError,
    Matrix,
    Rows,
    Vector,
    dot,
    dots,
    eigen,
    eigen_errors,
    singular_values,
)
from linalg.verify.answers import read_matrix, read_parts, read_vector, unit_rows
from linalg.verify.faults import Fault, compared, distance, explains, shown
from linalg.verify.judge import not_orthonormal, unsatisfied
from linalg.verify.residuals import relative

from .tables import Truth, truth


def judge_pca(X: Rows, k: int, result: Any, tol: float, ddof: int = 0) -> Fault | None:
    """The fault, if the result is not the top k variances, their components and the scores.

    The variances divide by n − `ddof`. `tol` is the relative error allowed in each part.

    >>> X = [[13, 20], [7, 20], [10, 21], [10, 19]]
    >>> fault = judge_pca(X, 1, ([6], [[1, 0]], [[3], [-3], [0], [0]]), 1e-6)
    >>> fault.expected, fault.came, fault.cause
    ('[4.5]', '[6]', 'These variances divide by n − 1.')
    """
    table = Matrix(X)
    true = truth(table)
    faults = []
    try:
        variances, components, scores = read_parts(result, "variances", "components", "scores")
        variances = read_vector(variances, "the variances", k)
        faults.append(_variances(table, true, variances, tol, ddof))
        V = _read_rows(components, "the components", k, table.shape[1])
        faults.append(_components(true, V, k, tol))
        T = _read_rows(scores, "the scores", len(table), k)
        faults.append(_scores(table, true, V, T, tol))
    except InputError as error:
        faults.append(Fault(str(error), "(variances, components in rows, scores)"))
    if not (wrong := [fault for fault in faults if fault]):
        return None
    # A part that is merely inexact must not hide a later part that has a mistake.
    worst = max(fault.error for fault in wrong)
    first = next(fault for fault in wrong if not explains(fault.error, worst))
    return first._replace(error=worst, general=table.shape[1] >= 3)


def _read_rows(part: Any, name: str, m: int, n: int) -> Matrix:
    """An m × n matrix or its transpose. One row or one column may also be a flat list."""
    if 1 in (m, n):
        row = Matrix([read_vector(part, name, m * n)])
        return row if m == 1 else row.T
    matrix = read_matrix(part, name)
    return matrix if matrix.shape == (n, m) else read_matrix(matrix, name, (m, n))


def _worst_error(true: Floats, came: Floats) -> float:
    """Each variance is compared with its own size, or with the largest if it should be zero."""
    return max(relative(abs(x - y), x or max(true)) for x, y in zip(true, came))


def _variances(X: Matrix, true: Truth, came: Vector, tol: float, ddof: int) -> Fault | None:
    n, k = len(X), len(came)
    expected = true.variances * (n / (n - ddof))
    error = _worst_error(expected[:k], came)
    if error <= tol:
        return None
    mistakes = _mistaken_variances(X, true)
    causes = [
        text for text, x in mistakes if len(x) >= k and explains(_worst_error(x, came), error)
    ]
    if all(explains(min(_worst_error([x], [y]) for x in expected), error) for y in came):
        if k > 1 and explains(_worst_error([expected[0]] * k, came), error):
            causes.append("Every one is the largest variance. Deflate before finding the next.")
        else:
            causes.append("Each is a true variance, but they are not the k largest, largest first.")
    facts = shown(expected[:k], error), shown(came, error)
    problem = f"the variances are wrong; those expected divide by {f'n − {ddof}' if ddof else 'n'}"
    return Fault(problem, *facts, error, tuple(causes))


def wrong_centrings(X: Matrix, Z: Matrix) -> dict[str, Matrix]:
    """Each common mistake in centring X, and the table that it gives in place of the right Z."""
    deviations = Vector(s or 1 for s in Z.std(axis=0))
    return {
        "The column means were not subtracted.": X,
        "The mean of the whole table was subtracted, not the mean of each column.": X - X.mean(),
        "The mean of each row was subtracted, not of each column.": (X.T - X.mean(axis=1)).T,
        "The columns were divided by their standard deviations. Only centre them.": Z / deviations,
    }


def _mistaken_variances(X: Matrix, true: Truth) -> list[tuple[str, Vector]]:
    """Each common mistake, and the variances that it gives with either divisor."""
    n, (Z, C, variances) = len(X), true
    squares = variances * n
    proportions = variances / (sum(variances) or 1)
    divisors = {"n": n, "n − 1": max(n - 1, 1)}
    mistakes = [
        ("These are sums of squares. Divide them by n or n − 1.", squares),
        ("These are singular values. Square them, and divide by n or n − 1.", squares**0.5),
        ("These are proportions of the total variance, not variances.", proportions),
        ("These are percentages of the total variance, not variances.", 100 * proportions),
    ]
    tables = wrong_centrings(X, Z)
    for name, divisor in divisors.items():
        own = squares / divisor
        mistakes.append((f"These variances divide by {name}.", own))
        mistakes.append(("These are standard deviations. Square them.", own**0.5))
        mistakes += [(text, singular_values(Y) ** 2 / divisor) for text, Y in tables.items()]
    # numpy's `cov` takes each row as a variable, unless it is told otherwise.
    between_rows = singular_values(X.T - X.mean(axis=1)) ** 2 / max(len(C) - 1, 1)
    return [*mistakes, ("This is the covariance of the rows, not of the columns.", between_rows)]


def _components(true: Truth, V: Matrix, k: int, tol: float) -> Fault | None:
    error = _component_error(true, V, k)
    if error <= tol:
        return None
    undone = {
        "The components are in columns. They belong in rows.": V.T,
        "The components are not of length 1. Divide each by its length.": unit_rows(V),
        "The components are not in the order of their variances. Sort them together.": Matrix(
            sorted(V, key=lambda v: -hypot(*dots(true.Z, v))) if len(V.T) == len(true.C) else V
        ),
    }
    causes = [text for text, W in undone.items() if explains(_component_error(true, W, k), error)]
    if V.shape != (k, len(true.C)):
        problem = "the components must be {} × {}, not {} × {}".format(k, len(true.C), *V.shape)
        return Fault(problem, causes=tuple(causes))
    if explains(distance(abs(eigen(true.C).vectors[:k]), abs(V)), error):
        causes.append("These are rows of the matrix of eigenvectors. Take its columns.")
    residual, orthogonality = eigen_errors(true.C, true.variances[:k], V.T)
    if residual > tol:
        fault = unsatisfied("Cv = λv", true.C, true.variances, V, V)
        fault = fault._replace(problem=f"with C = ZᵀZ/n for the centred table Z, {fault.problem}")
    elif orthogonality > tol:
        fault = not_orthonormal("component", V)
    else:
        facts = shown(true.variances[:k], error), shown(_variances_along(true.Z, V), error)
        fault = Fault("along these components, the table has the wrong variances", *facts)
    return fault._replace(error=error, causes=tuple(causes))


def _component_error(true: Truth, V: Matrix, k: int) -> float:
    if V.shape != (k, len(true.C)):
        return inf
    # The residual is measured against all of C, so it cannot tell two tiny components apart.
    along = _worst_error(true.variances[:k], _variances_along(true.Z, V))
    return max(*eigen_errors(true.C, true.variances[:k], V.T), along)


def _variances_along(Z: Matrix, V: Matrix) -> list[float]:
    lengths = [hypot(*dots(Z, v)) for v in V]
    return [length * length / len(Z) for length in lengths]


def _scores(X: Matrix, true: Truth, V: Matrix, T: Matrix, tol: float) -> Fault | None:
    expected = true.Z @ V.T
    if T.shape != expected.shape:
        problem = "the scores must be {} × {}, not {} × {}".format(*expected.shape, *T.shape)
        fits = explains(distance(expected, T.T), inf)
        return Fault(problem, causes=("The scores are transposed.",) * fits)
    unit = unit_rows(expected.T).T
    signs = Vector(-1 if dot(x, y) < 0 else 1 for x, y in zip(expected.T, T.T))
    mistakes = {
        "The scores were computed from the table before its means were subtracted.": X @ V.T,
        "The sign of a component was changed, but not that of its scores.": expected * signs,
        "These scores are U from the SVD. Multiply them by the singular values.": unit,
        "The scores were scaled to variance 1, dividing by n.": unit * sqrt(len(X)),
        "The scores were scaled to variance 1, dividing by n − 1.": unit * sqrt(len(X) - 1),
    }
    problem = "the scores are not the centred rows times the components"
    return compared(problem, expected, T, tol, mistakes)
