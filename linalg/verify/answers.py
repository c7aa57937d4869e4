"""Reading what an audited function returned, and measuring it against the truth."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from ..core.array import Matrix, Vector, vector_or_matrix
from ..core.entries import listed
from ..core.errors import InputError, ShapeError
from ..kernels.vectors import Floats, frobenius, normalized
from .gallery import Case
from .residuals import eigen_errors, relative, svd_errors

T = TypeVar("T")


class Answer(NamedTuple):
    """An SVD or, with no `Vt`, eigenvalues with their vectors in the columns of `U`, if any."""

    values: Vector
    U: Matrix | None = None
    Vt: Matrix | None = None


class Judge(NamedTuple):
    """Compares answers with one case. The top k are the k highest, or the k largest `by_size`."""

    case: Case
    tol: float
    by_size: bool = False

    def objection(self, answer: Answer) -> str | None:
        """What is wrong with the answer, if anything."""
        k, most = len(answer.values), len(self.case.values)
        if k > most:
            return f"returned {k} values, but there are only {most}"
        try:
            measures = self.measures(answer)
        except ShapeError as error:
            return str(error)
        names = ("residual", "orthogonality error", "error in the values")
        excesses = [f"{name} {size:.2g}" for name, size in zip(names, measures) if size > self.tol]
        return f"{', '.join(excesses)} (allowed: {self.tol:.2g})" if excesses else None

    def measures(self, answer: Answer) -> tuple[float, float, float]:
        """The residual, the orthogonality error, and the worst error in a value."""
        A, (values, U, Vt) = self.case.matrix, answer
        if U is None:  # with no residual to show a wrong sign, each must be near a true value
            miss = max(min(abs(x - true) for true in self.case.values) for x in values)
            return 0.0, 0.0, max(relative(miss, frobenius(A)), self.value_error(values))
        errors = eigen_errors(A, values, U) if Vt is None else svd_errors(A, U, values, Vt)
        return (*errors, self.value_error(values))

    def value_error(self, values: Floats) -> float:
        """The worst difference from as many of the top true values, in whatever order."""
        key: Callable[[float], float] = abs if self.by_size else float
        given, true = (sorted(map(key, x), reverse=True) for x in (values, self.case.values))
        return relative(max(abs(a - b) for a, b in zip(given, true)), frobenius(self.case.matrix))


def read_answer(result: Any, is_svd: bool) -> Answer | None:
    """A decomposition, one pair or triplet, or values alone. None if there are no values at all."""
    parts = list(result) if _is_list(result) else [result]
    if not any(map(_is_list, parts)):
        return Answer(_part("the values", Vector, parts)) if parts else None
    if is_svd and len(parts) == 3:
        values, factors = parts[1], {"U": parts[0], "Vt": parts[2]}
    elif not is_svd and len(parts) >= 2:  # a count of iterations may follow
        values, factors = parts[0], {"vectors": parts[1]}
    else:
        form = "(U, S, Vt)" if is_svd else "(values, vectors)"
        raise InputError(f"expected {form}, but got {result!r:.40}")
    if not _is_list(values):
        u, *v = [_part(name, _direction, part) for name, part in factors.items()]
        return Answer(_part("the value", Vector, [values]), u.T, *v)
    values = _part("the values", _values, values)
    if not len(values):
        return None
    return Answer(values, *[_part(name, Matrix, part) for name, part in factors.items()])


def unit_rows(vectors: Iterable[Floats]) -> Matrix:
    return Matrix(normalized(vector) if any(vector) else vector for vector in vectors)


def _is_list(part: Any) -> bool:
    return isinstance(part, Iterable) and getattr(part, "ndim", 1) > 0


def _direction(part: Any) -> Matrix:
    """A lone vector, as a row or a column, may have any length: courses scale it in many ways."""
    v = vector_or_matrix(part)
    return unit_rows([v if isinstance(v, Vector) else [x for row in v for x in row]])


def _part(name: str, read: Callable[[Any], T], part: Any) -> T:
    try:
        return read(part)
    except InputError as error:
        raise InputError(f"in {name}, ", error.message) from None


def _values(part: Any) -> Vector:
    """A list of values, or the diagonal of a diagonal matrix."""
    items = listed(part, "the list")
    values = vector_or_matrix(items) if len(items) else Vector.unchecked([])
    if isinstance(values, Vector):
        return values
    if any(x for i, row in enumerate(values) for j, x in enumerate(row) if i != j):
        raise InputError("there is a full matrix where a list of numbers belongs")
    return Vector(values[i, i] for i in range(min(values.shape)))
