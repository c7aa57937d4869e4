"""`Vector`, `Matrix`, `Labels` and `Mask`: an expression gives numpy's answer, or raises.

The four kinds are in one file because each can produce the others. Reshaping a vector gives a
matrix, comparing a matrix gives a mask, and the column means of a mask are a vector.

Each operation takes the entries row after row, works on them, and gives them a shape again. The
solvers' inner loops never come here: they work on plain lists.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable
from itertools import accumulate, chain, repeat
from math import sqrt
from typing import Any, Self, SupportsIndex, TypeVar, overload

from ..kernels.vectors import Floats, dot, dots, unit_vectors
from . import reductions
from .display import as_latex, as_text
from .entries import (
    checked_rows,
    finite_float,
    finite_floats,
    finite_rows,
    is_sequence,
    listed,
    plain,
    truth_value,
)
from .errors import InputError, ShapeError
from .shaped import Shaped
from .shapes import Entries, Shape, broadcast, flattened, lines, stretched

Rows = Iterable[Iterable[Any]]  # rows of real numbers, in any container
Several = slice | list[int]
Operation = Callable[[Any, Any], Any]
Kind = TypeVar("Kind", bound="Array")


def _arithmetic(operation: Operation, reflected: bool = False) -> Callable[[Kind, Any], Kind]:
    def method(self: Any, other: Any) -> Any:
        a, b = (other, self) if reflected else (self, other)
        (x, x_shape), (y, y_shape) = _numbers(a), _numbers(b)
        if _are_truths(a, x) and _are_truths(b, y):
            raise TypeError("truth values are combined with &, | and ~")
        two_tables = len(x_shape) == len(y_shape) == 2
        if two_tables and operation is operator.mul and Mask not in (type(a), type(b)):
            raise TypeError("* between two matrices is ambiguous: use @ for their product")
        shape = broadcast(x_shape, y_shape)
        results = map(operation, stretched(x, x_shape, shape), stretched(y, y_shape, shape))
        if isinstance(self, Floating):
            return self._shaped(results, shape)
        return _fitting(list(results), shape)

    return method


def _comparison(operation: Operation) -> Callable[[Any, Any], Mask]:
    def method(self: Array, other: Any) -> Mask:
        return self._compared(operation, *self._partner(other))

    return method


def _power(x: float, y: float) -> Any:
    if isinstance(x, int) and isinstance(y, int) and y < 0:
        raise InputError(f"whole numbers have no negative powers: write {y}.0")
    if isinstance(result := x**y, complex):
        raise InputError(f"{x} to the power {y} is not a real number")
    return result


class Array(Shaped):
    """The arithmetic, comparisons and reductions that all four kinds of array have."""

    __slots__ = ()

    def __contains__(self, item: object) -> bool:
        """Whether a value is one of the entries, or a sequence one of the rows."""
        if not is_sequence(item):
            return any(entry == item for entry in self._flat()[0])
        wanted = tuple(listed(item, "a row"))
        if any(is_sequence(row) and tuple(row) == wanted for row in self):
            return True
        if isinstance(matches := self == wanted, Mask) and matches.any():
            raise InputError("numpy's `in` counts part of a row: use (A == row).all(axis=-1).any()")
        return False

    # Entry by entry

    __add__, __radd__ = _arithmetic(operator.add), _arithmetic(operator.add, reflected=True)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(operator.sub, reflected=True)
    __mul__, __rmul__ = _arithmetic(operator.mul), _arithmetic(operator.mul, reflected=True)
    __pow__, __rpow__ = _arithmetic(_power), _arithmetic(_power, reflected=True)
    __truediv__ = _arithmetic(operator.truediv)
    __rtruediv__ = _arithmetic(operator.truediv, reflected=True)
    __iadd__, __imul__ = __add__, __mul__  # a list's own would join and repeat
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)

    def __neg__(self) -> Self:
        return False - self  # a zero that leaves whole numbers whole, and never gives −0.0

    def __abs__(self) -> Self:
        return self._like(map(abs, self._flat()[0]))

    def round(self, decimals: int = 0, out: None = None) -> Self:
        _refuse(out)
        return self._like(reductions.rounded(x, decimals) for x in self._flat()[0])

    def __eq__(self, other: object) -> Any:
        return self._equality(operator.eq, other)

    def __ne__(self, other: object) -> Any:
        return self._equality(operator.ne, other)

    def _equality(self, operation: Operation, other: Any) -> Any:
        """A mask that has a truth too, so that `assert v == w` works."""
        if not is_sequence(other) and not isinstance(plain(other), Hashable):
            return NotImplemented  # such as pytest's `approx`, which knows how
        try:
            entries, shape = self._partner(other)
            mask = self._compared(operation, entries, shape)
        except ShapeError:
            return operation is operator.ne
        alike, truths = shape in ((), self.shape), mask._flat()[0]
        mask._truth = (
            alike and all(truths) if operation is operator.eq else not alike or any(truths)
        )
        return mask

    def _compared(self, operation: Operation, entries: Entries, shape: Shape) -> Mask:
        own, own_shape = self._flat()
        target = broadcast(own_shape, shape)
        truths = map(
            operation, stretched(own, own_shape, target), stretched(entries, shape, target)
        )
        mask: Mask = Mask._shaped(map(bool, truths), target)
        return mask

    def _partner(self, other: Any) -> tuple[Entries, Shape]:
        return other._flat() if isinstance(other, Array) else flattened(other)

    # Of all the entries, or along an axis: 0 runs down each column, and 1 along each row

    def sum(self, axis: int | None = None, **options: Any) -> Any:
        return self._reduced(reductions.total, axis, **options)

    def mean(self, axis: int | None = None, **options: Any) -> Any:
        return self._reduced(reductions.mean, axis, **options)

    def var(self, axis: int | None = None, *, ddof: int = 0, **options: Any) -> Any:
        return self._reduced(lambda line: reductions.variance(line, ddof), axis, **options)

    def std(self, axis: int | None = None, *, ddof: int = 0, **options: Any) -> Any:
        return self._reduced(lambda line: sqrt(reductions.variance(line, ddof)), axis, **options)

    def min(self, axis: int | None = None, **options: Any) -> Any:
        return self._reduced(lambda line: line[reductions.place_of(min, line)], axis, **options)

    def max(self, axis: int | None = None, **options: Any) -> Any:
        return self._reduced(lambda line: line[reductions.place_of(max, line)], axis, **options)

    def argmin(self, axis: int | None = None, **options: Any) -> Any:
        return self._reduced(lambda line: reductions.place_of(min, line), axis, **options)

    def argmax(self, axis: int | None = None, **options: Any) -> Any:
        return self._reduced(lambda line: reductions.place_of(max, line), axis, **options)

    def any(self, axis: int | None = None, **options: Any) -> Any:
        return self._reduced(any, axis, **options)

    def all(self, axis: int | None = None, **options: Any) -> Any:
        return self._reduced(all, axis, **options)

    def cumsum(self, axis: int | None = None, dtype: None = None, out: None = None) -> Any:
        _refuse(dtype, out)
        return self._along(lambda line: list(accumulate(line, initial=0))[1:], axis)

    def argsort(self, axis: int | None = -1) -> Any:
        return self._along(reductions.ascending, axis)

    def _reduced(
        self,
        function: Callable[[Entries], Any],
        axis: int | None,
        keepdims: bool = False,
        dtype: None = None,
        out: None = None,
    ) -> Any:
        _refuse(dtype, out)
        keepdims = truth_value("keepdims", keepdims)
        entries, shape = self._flat()
        if shape == (0, 0):
            raise ShapeError("the table has neither rows nor columns")
        if axis is None:
            results, gone = [function(tuple(entries))], [0, 1]
        else:
            results, gone = list(map(function, lines(entries, shape, axis))), [axis % len(shape)]
        kept = [1 if i in gone else n for i, n in enumerate(shape) if keepdims or i not in gone]
        return _fitting(results, tuple(kept))

    def _along(self, function: Callable[[Entries], Entries], axis: int | None) -> Any:
        if axis is None:
            return self.flatten()._along(function, 0)
        results = list(map(function, lines(*self._flat(), axis)))
        rows = zip(*results) if axis % self.ndim < self.ndim - 1 else results
        return _fitting(list(chain.from_iterable(rows)), self.shape)


class Floating(Array):
    """A `Vector` or a `Matrix`: floats in a tuple."""

    __slots__ = ()
    __hash__ = tuple.__hash__

    def dot(self, other: Any) -> Any:
        return operator.matmul(self, other)

    def __setitem__(self, key: Any, value: Any) -> None:
        raise TypeError(f"a {type(self).__name__} cannot be changed: tolist() gives lists that can")

    @classmethod
    def _from_entries(cls, entries: Iterable[Any]) -> Any:
        return Vector.unchecked(entries)

    @classmethod
    def _from_rows(cls, rows: Iterable[Iterable[Any]]) -> Any:
        return Matrix.unchecked(rows)


class Vector(Floating, tuple[float, ...]):  # type: ignore[misc]
    """An immutable vector. `+` and `*` are arithmetic, not a tuple's joining and repeating.

    >>> v = Vector([3, 4])
    >>> v / 5, v @ v
    (Vector([0.6, 0.8]), 25.0)
    """

    __slots__ = ()

    def __new__(cls, entries: Iterable[Any]) -> Vector:
        vector = tuple.__new__(cls, finite_floats(entries))
        if not len(vector):
            raise ShapeError("the vector is empty: it needs at least one entry")
        return vector

    @classmethod
    def unchecked(cls, floats: Iterable[float]) -> Vector:
        """A vector of entries that are known to be floats."""
        return tuple.__new__(cls, floats)

    @overload
    def __getitem__(self, index: SupportsIndex) -> float: ...
    @overload
    def __getitem__(self, index: slice | Iterable[Any]) -> Vector: ...
    def __getitem__(self, index: Any) -> Any:
        if type(index) is int:
            return tuple.__getitem__(self, index)
        if type(index) is slice:
            return Vector.unchecked(tuple.__getitem__(self, index))
        return self._select(index)

    def __matmul__(self, other: Floats) -> float:
        if getattr(other, "ndim", 1) == 2:
            return NotImplemented  # the matrix knows how
        vector = other if isinstance(other, Vector) else Vector(other)
        if len(vector) != len(self):
            raise ShapeError(f"the lengths must match, but are {len(self)} and {len(vector)}")
        return dot(self, vector)

    def _flat(self) -> tuple[Entries, Shape]:
        return self, (len(self),)

    def __reduce__(self) -> tuple[Any, ...]:
        return Vector.unchecked, (tuple(self),)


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


class Listed(Array, list[Any]):  # type: ignore[misc]
    """An array that can be an index. numpy would take a tuple as one index for each axis."""

    def __getitem__(self, key: Any) -> Any:
        return list.__getitem__(self, key) if type(key) is int else self._select(key)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),), vars(self) or None


class Labels(Listed):
    """Names, codes or places.

    >>> y = Labels(["a", "b", "a"])
    >>> y == "a", y[[2, 1]]
    (Mask([True, False, True]), Labels(['a', 'b']))
    """

    def _partner(self, other: Any) -> tuple[Entries, Shape]:
        if isinstance(other, list | tuple) and any(type(label) is tuple for label in self):
            return ([other], ()) if other in list(self) else (other, (len(other),))
        return super()._partner(other)


def _logic(operation: Operation) -> Callable[[Mask, Any], Mask]:
    def method(self: Mask, other: Any) -> Mask:
        entries, shape = self._partner(other)
        if not all(isinstance(plain(entry), bool) for entry in entries):
            raise TypeError("&, | and ^ join truth values: write (v > 0) & (v < 1), with brackets")
        return self._compared(operation, entries, shape)

    return method


class Mask(Listed):
    """The truth values that a comparison gives.

    >>> big = Labels([1, 5, 7]) > 2
    >>> big.sum(), ~big
    (2, Mask([True, False, False]))
    """

    _truth: bool | None = None  # only the result of == or != has one

    __and__ = __rand__ = _logic(operator.and_)
    __or__ = __ror__ = _logic(operator.or_)
    __xor__ = __rxor__ = _logic(operator.xor)

    def __invert__(self) -> Mask:
        return self ^ True

    def __abs__(self) -> Self:
        return self.copy()

    def round(self, decimals: int = 0, out: None = None) -> Self:
        raise TypeError("truth values cannot be rounded")

    def __bool__(self) -> bool:
        if self._truth is None:
            raise InputError("a mask has a truth for each entry: ask for its .any() or .all()")
        return self._truth


def _numbers(operand: Any) -> tuple[Entries, Shape]:
    """The entries of an operand of arithmetic, checked unless they are ours, and its shape."""
    if isinstance(operand, Floating):
        return operand._flat()
    if not is_sequence(operand):
        number = plain(operand)
        return [number if isinstance(number, int) else finite_float(number, "the operand")], ()
    entries, shape = operand._flat() if isinstance(operand, Array) else flattened(operand)
    if all(isinstance(plain(entry), int) for entry in entries):
        return list(map(plain, entries)), shape
    if len(shape) == 2:
        return list(map(float, chain.from_iterable(finite_rows(lines(entries, shape, 1))))), shape
    return list(finite_floats(entries)), shape


def _are_truths(operand: Any, entries: Entries) -> bool:
    return not isinstance(operand, Floating) and all(type(x) is bool for x in entries)


def _fitting(entries: Entries, shape: Shape) -> Any:
    """The kind of array that suits these entries."""
    types = set(map(type, entries))
    kind = Floating if types <= {float} else Mask if types == {bool} else Labels
    return kind._shaped(entries, shape)


def _refuse(*options: Any) -> None:
    if any(option is not None for option in options):
        raise TypeError("dtype and out are for numpy's own arrays: use numpy.asarray first")
