"""`Matrix`: an immutable sequence of rows, with arithmetic."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import repeat
from typing import Any, SupportsIndex, overload

from ..kernels.vectors import Floats, dots, unit_vectors
from .array import Floating
from .display import as_latex, as_text
from .entries import checked_rows, is_sequence, listed
from .errors import ShapeError
from .vector import Vector

Rows = Iterable[Iterable[Any]]  # rows of real numbers, in any container
Several = slice | list[int]


class Matrix(Floating, tuple[Vector, ...]):  # type: ignore[misc]
    """A matrix of finite floats, from lists, tuples, generators, a numpy array or a DataFrame.

    >>> A = Matrix([[4, 2], [2, 3]])
    >>> A[0], A[1, 1], A[:, 1]
    (Vector([4.0, 2.0]), 3.0, Vector([2.0, 3.0]))
    >>> print(A @ A.T - 2 * Matrix.identity(2))
    [18  14]
    [14  11]
    """

    _shape_if_empty: tuple[int, int] = (0, 0)

    def __new__(cls, rows: Rows) -> Matrix:
        rows = checked_rows(rows)
        return rows if isinstance(rows, Matrix) else cls.unchecked(map(map, repeat(float), rows))

    @classmethod
    def unchecked(cls, rows: Iterable[Iterable[float]]) -> Matrix:
        """A matrix of rows that are known to hold floats and to be of one length."""
        return tuple.__new__(cls, map(tuple.__new__, repeat(Vector), rows))

    @classmethod
    def zeros(cls, m: int, n: int) -> Matrix:
        return cls([[0.0 for _ in range(n)] for _ in range(m)])

    @classmethod
    def identity(cls, n: int) -> Matrix:
        return cls(unit_vectors(n, n))

    @classmethod
    def diagonal(cls, values: Iterable[float]) -> Matrix:
        entries = Vector(values)
        zeros = [0.0] * len(entries)
        return cls.unchecked([*zeros[:i], x, *zeros[i + 1 :]] for i, x in enumerate(entries))

    @property
    def shape(self) -> tuple[int, int]:
        return (len(self), len(self[0])) if len(self) else self._shape_if_empty

    @overload
    def __getitem__(self, index: SupportsIndex | tuple[int, Several]) -> Vector: ...
    @overload
    def __getitem__(self, index: tuple[Several, int]) -> Vector: ...
    @overload
    def __getitem__(self, index: Several | tuple[Several, Several]) -> Matrix: ...
    @overload
    def __getitem__(self, index: tuple[int, int]) -> float: ...
    def __getitem__(self, index: Any) -> Any:
        if type(index) is int:
            return tuple.__getitem__(self, index)
        if type(index) is tuple and len(index) == 2 and type(index[0]) is type(index[1]) is int:
            return tuple.__getitem__(tuple.__getitem__(self, index[0]), index[1])
        return self._select(index)

    @overload
    def __matmul__(self, other: Floats) -> Vector: ...
    @overload
    def __matmul__(self, other: Rows) -> Matrix: ...
    def __matmul__(self, other: Rows | Floats) -> Vector | Matrix:
        right = vector_or_matrix(other)
        if len(right) != self.shape[1]:
            raise ShapeError(
                f"cannot multiply shapes {self.shape} and {right.shape}: "
                "the left needs as many columns as the right has rows"
            )
        if isinstance(right, Vector):
            return Vector.unchecked(dots(self, right))
        columns = list(zip(*right))
        return Matrix._table((dots(columns, row) for row in self), len(columns))

    def __rmatmul__(self, other: Rows | Floats) -> Vector | Matrix:
        left = vector_or_matrix(other)
        return self.T @ left if isinstance(left, Vector) else left @ self

    @classmethod
    def _from_rows(cls, rows: Iterable[Iterable[float]]) -> Matrix:
        return cls.unchecked(rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return Matrix.unchecked, (self.tolist(),)

    def __str__(self) -> str:
        return as_text(self)

    def _repr_latex_(self) -> str:
        return as_latex(self)


def vector_or_matrix(operand: Rows | Floats) -> Vector | Matrix:
    """A matrix if the operand's items are rows, and a vector if they are numbers."""
    items = listed(operand, "a vector or a matrix")
    if len(items) and is_sequence(items[0]):
        return Matrix(items)
    return Vector(items)
