"""Reading what someone else's function returned. What cannot be read raises an `InputError`."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from ..core.array import Matrix, Vector
from ..core.errors import InputError, ShapeError
from ..kernels.vectors import Floats, normalized
from .calling import as_lists, printable

T = TypeVar("T")


class Answer(NamedTuple):
    """An SVD or, with no `Vt`, eigenvalues with their vectors in the columns of `U`, if any."""

    values: Vector
    U: Matrix | None = None
    Vt: Matrix | None = None


def read_parts(result: Any, *names: str) -> list[Any]:
    """One part of the result for each name. More may follow, such as a count of iterations."""
    parts = as_lists(result)
    if not isinstance(parts, list) or len(parts) < len(names):
        came = printable(f"{parts!r:.40}")
        raise InputError(f"it must return ({', '.join(names)}), but returned {came}")
    return parts[: len(names)]


def read_number(part: Any, name: str) -> float:
    """A number, which may be wrapped as a 1 × 1 matrix, as the product vᵀAv often is."""
    return read_vector([part], name, 1)[0]


def read_vector(part: Any, name: str, length: int | None = None) -> Vector:
    """A list of numbers, or a matrix with one row or one column.

    >>> read_vector([(3,), (4,)], "the vector")
    Vector([3.0, 4.0])
    """
    entries = _unwrapped(as_lists(part))
    vector = _converted(Vector, entries if isinstance(entries, list) else [entries], name)
    if length not in (None, len(vector)):
        raise ShapeError(f"{name} must be of length {length}, not {len(vector)}")
    return vector


def read_matrix(part: Any, name: str, shape: tuple[int, int] | None = None) -> Matrix:
    """A list of rows, of the given shape if there is one."""
    if not _is_nested(rows := as_lists(part)):
        raise ShapeError(printable(f"{name} must be a list of rows, not {rows!r:.40}"))
    matrix = _converted(Matrix, rows, name)
    if shape is not None and matrix.shape != shape:
        raise ShapeError("{} must be {} × {}, not {} × {}".format(name, *shape, *matrix.shape))
    return matrix


def read_answer(result: Any, shape: tuple[int, int], is_svd: bool) -> Answer:
    """A decomposition of a matrix of that shape, one pair or triplet, or values alone."""
    parts = as_lists(result)
    if not _is_nested(parts):
        return Answer(_values(parts, shape))
    if is_svd:
        U, values, Vt = read_parts(parts, "U", "S", "Vt")
        factors = {"U": U, "Vt": Vt}
    else:
        values, vectors = read_parts(parts, "values", "vectors")
        factors = {"the vectors": vectors}
    if not isinstance(values, list):
        # A lone vector may have any length, because courses scale it in many ways.
        u, *v = [unit_rows([read_vector(part, name)]) for name, part in factors.items()]
        return Answer(_values(values, shape), u.T, *v)
    if not values:
        return Answer(_values(values, shape))
    return Answer(_values(values, shape), *[read_matrix(x, name) for name, x in factors.items()])


def unit_rows(vectors: Iterable[Floats]) -> Matrix:
    return Matrix(normalized(vector) if any(vector) else vector for vector in vectors)


def _values(part: Any, shape: tuple[int, int]) -> Vector:
    """A list of values, or the diagonal of a matrix that is square or has the given shape."""
    if part == []:
        return Vector.unchecked([])
    if _is_nested(part):
        S = read_matrix(part, "the values")
        if S.shape in (shape, S.T.shape):
            if any(x for i, row in enumerate(S) for j, x in enumerate(row) if i != j):
                raise InputError(
                    "the values must be a list or a diagonal matrix, but an entry outside the "
                    "diagonal is not exactly 0: return only the diagonal"
                )
            return Vector(S[i, i] for i in range(min(S.shape)))
    return read_vector(part, "the values")


def _is_nested(part: Any) -> bool:
    return isinstance(part, list) and any(isinstance(item, list) for item in part)


def _unwrapped(part: Any) -> Any:
    """The same numbers without the lists that hold only one item."""
    if not isinstance(part, list):
        return part
    return _unwrapped(part[0]) if len(part) == 1 else list(map(_unwrapped, part))


def _converted(kind: Callable[[Any], T], part: Any, name: str) -> T:
    try:
        return kind(part)
    except InputError as error:
        raise InputError(printable(f"in {name}, {error}")) from None
