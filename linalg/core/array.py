"""`Vector`, `Matrix`, `Labels` and `Mask`: an expression gives numpy's answer, or raises an error.

The four kinds are in one file because each can produce the others. Reshaping a vector gives a
matrix, comparing a matrix gives a mask, and the column means of a mask are a vector.

Each operation lists the entries row after row, works on them, and gives them a shape again. The
solvers' inner loops do not use these classes: they work on plain lists.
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
    """The arithmetic, comparisons and reductions that all four kinds of array have.

    A reduction, such as `sum`, uses all the entries. With `axis=0` it gives a result for each
    column, and with `axis=1` for each row. `keepdims=True` keeps that axis, with a length of 1.
    numpy's options `dtype` and `out` must be None.
    """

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

    # These operations work entry by entry.

    __add__, __radd__ = _arithmetic(operator.add), _arithmetic(operator.add, reflected=True)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(operator.sub, reflected=True)
    __mul__, __rmul__ = _arithmetic(operator.mul), _arithmetic(operator.mul, reflected=True)
    __pow__, __rpow__ = _arithmetic(_power), _arithmetic(_power, reflected=True)
    __truediv__ = _arithmetic(operator.truediv)
    __rtruediv__ = _arithmetic(operator.truediv, reflected=True)
    __iadd__, __imul__ = __add__, __mul__  # A list's own += and *= would join and repeat.
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)

    def __neg__(self) -> Self:
        return False - self  # False is a zero that keeps integers as integers, and avoids −0.0.

    def __abs__(self) -> Self:
        return self._like(map(abs, self._flat()[0]))

    def round(self, decimals: int = 0, out: None = None) -> Self:
        """The entries, rounded to `decimals` places as numpy rounds them. `out` must be None."""
        _refuse(out)
        return self._like(reductions.rounded(x, decimals) for x in self._flat()[0])

    def __eq__(self, other: object) -> Any:
        return self._equality(operator.eq, other)

    def __ne__(self, other: object) -> Any:
        return self._equality(operator.ne, other)

    def _equality(self, operation: Operation, other: Any) -> Any:
        """A mask that is also true or false as a whole, so that `assert v == w` works."""
        if not is_sequence(other) and not isinstance(plain(other), Hashable):
            return NotImplemented  # Let the other object compare, as pytest's `approx` does.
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

    # These operations work on all the entries, or along an axis.

    def sum(self, axis: int | None = None, **options: Any) -> Any:
        """The sum of all the entries, of each column (`axis=0`), or of each row (`axis=1`)."""
        return self._reduced(reductions.total, axis, **options)

    def mean(self, axis: int | None = None, **options: Any) -> Any:
        """The mean of all the entries, of each column (`axis=0`), or of each row (`axis=1`)."""
        return self._reduced(reductions.mean, axis, **options)

    def var(self, axis: int | None = None, *, ddof: int = 0, **options: Any) -> Any:
        """The variance, with the divisor n − `ddof`. `axis` is as in `sum`."""
        return self._reduced(lambda line: reductions.variance(line, ddof), axis, **options)

    def std(self, axis: int | None = None, *, ddof: int = 0, **options: Any) -> Any:
        """The standard deviation, which is the square root of `var(axis, ddof=ddof)`."""
        return self._reduced(lambda line: sqrt(reductions.variance(line, ddof)), axis, **options)

    def min(self, axis: int | None = None, **options: Any) -> Any:
        """The smallest entry. `axis` is as in `sum`."""
        return self._reduced(lambda line: line[reductions.place_of(min, line)], axis, **options)

    def max(self, axis: int | None = None, **options: Any) -> Any:
        """The largest entry. `axis` is as in `sum`."""
        return self._reduced(lambda line: line[reductions.place_of(max, line)], axis, **options)

    def argmin(self, axis: int | None = None, **options: Any) -> Any:
        """The index of the first smallest entry. `axis` is as in `sum`."""
        return self._reduced(lambda line: reductions.place_of(min, line), axis, **options)

    def argmax(self, axis: int | None = None, **options: Any) -> Any:
        """The index of the first largest entry. `axis` is as in `sum`."""
        return self._reduced(lambda line: reductions.place_of(max, line), axis, **options)

    def any(self, axis: int | None = None, **options: Any) -> Any:
        """Whether at least one entry is true, or is not zero. `axis` is as in `sum`."""
        return self._reduced(any, axis, **options)

    def all(self, axis: int | None = None, **options: Any) -> Any:
        """Whether every entry is true, or is not zero. `axis` is as in `sum`."""
        return self._reduced(all, axis, **options)

    def cumsum(self, axis: int | None = None, dtype: None = None, out: None = None) -> Any:
        """The running totals. `axis` is as in `sum`, and `dtype` and `out` must be None."""
        _refuse(dtype, out)
        return self._along(lambda line: list(accumulate(line, initial=0))[1:], axis)

    def argsort(self, axis: int | None = -1) -> Any:
        """The indices that sort the entries upwards along `axis`. Ties keep their order."""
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
        """The product `self @ other`."""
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
    """A vector of floats, which cannot be changed.

    It is a kind of tuple, but `+` and `*` do arithmetic. An expression gives what numpy gives, or
    raises an error.

    Args:
        entries: Real numbers, in a list, a tuple, a generator or a numpy array.

    Raises:
        InputError: There are no entries, or an entry is not a finite real number.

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
        """A vector of these `floats`. Nothing is checked or converted, which saves time."""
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
            return NotImplemented  # The matrix's `__rmatmul__` forms this product.
        vector = other if isinstance(other, Vector) else Vector(other)
        if len(vector) != len(self):
            raise ShapeError(f"the lengths must match, but are {len(self)} and {len(vector)}")
        return dot(self, vector)

    def _flat(self) -> tuple[Entries, Shape]:
        return self, (len(self),)

    def __reduce__(self) -> tuple[Any, ...]:
        return Vector.unchecked, (tuple(self),)


class Matrix(Floating, tuple[Vector, ...]):  # type: ignore[misc]
    """A matrix of floats, which cannot be changed.

    It is a tuple of rows, and each row is a `Vector`. An expression gives what numpy gives, or
    raises an error. Use `@` for the matrix product.

    Args:
        rows: Rows of real numbers, in lists, tuples, generators, a numpy array or a DataFrame.

    Raises:
        ShapeError: The matrix is empty, or its rows differ in length.
        InputError: An entry is not a finite real number.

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
        """A matrix of these `rows`, which must hold floats and be of one length."""
        return tuple.__new__(cls, map(tuple.__new__, repeat(Vector), rows))

    @classmethod
    def zeros(cls, m: int, n: int) -> Matrix:
        """The matrix of zeros with m rows and n columns."""
        return cls([[0.0 for _ in range(n)] for _ in range(m)])

    @classmethod
    def identity(cls, n: int) -> Matrix:
        """The n × n identity matrix."""
        return cls(unit_vectors(n, n))

    @classmethod
    def diagonal(cls, values: Iterable[float]) -> Matrix:
        """The square matrix that has these `values` on its diagonal, and zeros elsewhere."""
        entries = Vector(values)
        zeros = [0.0] * len(entries)
        return cls.unchecked([*zeros[:i], x, *zeros[i + 1 :]] for i, x in enumerate(entries))

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows, and the number of columns."""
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
    """An array that can be an index. It is a list, since numpy reads a tuple as several indices."""

    def __getitem__(self, key: Any) -> Any:
        return list.__getitem__(self, key) if type(key) is int else self._select(key)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),), vars(self) or None


class Labels(Listed):
    """Class names, cluster numbers or indices: a list that compares and indexes as numpy does.

    Args:
        iterable: The labels, of any type.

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
    """The truth values that a comparison gives. As an index, it picks the entries that are true.

    Combine masks with `&` (and), `|` (or), `^` (exclusive or) and `~` (not).

    Args:
        iterable: The truth values.

    Raises:
        InputError: A mask from `<`, `<=`, `>` or `>=` is used in an `if`. Use `any()` or `all()`.

    >>> big = Labels([1, 5, 7]) > 2
    >>> big.sum(), ~big
    (2, Mask([True, False, False]))
    """

    _truth: bool | None = None  # Only the result of == or != is true or false as a whole.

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
            raise InputError("a mask has a truth value for each entry: use its .any() or .all()")
        return self._truth


def _numbers(operand: Any) -> tuple[Entries, Shape]:
    """The entries of an operand, and its shape. Those of a `Vector` or `Matrix` need no check."""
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
    """A `Vector` or `Matrix` for floats, a `Mask` for truth values, and otherwise `Labels`."""
    types = set(map(type, entries))
    kind = Floating if types <= {float} else Mask if types == {bool} else Labels
    return kind._shaped(entries, shape)


def _refuse(*options: Any) -> None:
    if any(option is not None for option in options):
        raise TypeError("dtype and out are for numpy's own arrays: use numpy.asarray first")
