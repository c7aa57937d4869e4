"""What vectors, matrices, masks and labels share: an expression gives numpy's answer, or raises.

Each operation takes the entries row after row, works on them, and gives them a shape again. The
solvers' inner loops never come here: they work on plain lists.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import accumulate, chain, compress, repeat
from math import prod, sqrt
from typing import TYPE_CHECKING, Any, Self, TypeVar

from . import reductions
from .entries import finite_float, finite_floats, finite_rows, is_sequence, listed, plain
from .errors import InputError, ShapeError
from .shapes import Entries, Shape, broadcast, flattened, lines, selection, stretched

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


class Array:
    """A sequence of values, or of rows of them. It is mixed into a tuple or a list."""

    __slots__ = ()
    _shape_if_empty: Shape = (0,)

    if TYPE_CHECKING:

        def __init__(self, items: Iterable[Any] = (), /) -> None: ...
        def __len__(self) -> int: ...
        def __iter__(self) -> Iterator[Any]: ...

    @property
    def shape(self) -> Shape:
        for first in self:
            return (len(self), len(first)) if isinstance(first, Array) else (len(self),)
        return self._shape_if_empty

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return prod(self.shape)

    @property
    def T(self) -> Self:
        if self.ndim == 1:
            return self
        return self._table(zip(*self) if len(self) else [()] * self.shape[1], len(self))

    def tolist(self) -> list[Any]:
        return list(map(list, self)) if self.ndim == 2 else list(self)

    def copy(self) -> Self:
        return self._like(self._flat()[0])

    def flatten(self) -> Any:
        return self.reshape(-1)

    ravel = flatten

    def reshape(self, *shape: Any) -> Any:
        """The same entries in rows of another length. A length of -1 is worked out."""
        asked = tuple(map(operator.index, flattened(shape)[0]))
        known = prod(n for n in asked if n != -1)
        lengths = tuple(self.size // known if n == -1 and known else n for n in asked)
        if prod(lengths) != self.size or min(lengths, default=-1) < 0 or asked.count(-1) > 1:
            raise ShapeError(f"{self.size} entries cannot be given the shape {asked}")
        return self._shaped(self._flat()[0], lengths)

    def _select(self, key: Any) -> Any:
        if self.ndim == 2 and (isinstance(key, list) or hasattr(key, "shape")):
            wanted, shape = flattened(key)
            if shape == self.shape and set(map(type, wanted)) <= {bool}:  # as in A[A > 0]
                return self._shaped(compress(self._flat()[0], wanted), (sum(wanted),))
        (*rows, places), shape = selection(key, self.shape)
        item: Any = tuple.__getitem__ if isinstance(self, tuple) else list.__getitem__
        picked = map(item, repeat(self), rows[0]) if rows else [self]
        if places == range(self.shape[-1]):  # whole rows
            return self._shaped(chain.from_iterable(picked), shape)
        return self._shaped([item(line, j) for line in picked for j in places], shape)

    def __bool__(self) -> bool:
        """The truth of a lone entry, as in numpy. Otherwise whether there is any, as in a list."""
        return bool(next(iter(self))) if len(self) == 1 and self.size == 1 else len(self) > 0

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

    # Taking apart and putting together

    def _flat(self) -> tuple[Entries, Shape]:
        shape = self.shape
        return list(chain.from_iterable(self) if len(shape) == 2 else self), shape

    def _like(self, entries: Iterable[Any]) -> Self:
        array: Self = self._shaped(entries, self.shape)
        return array

    @classmethod
    def _shaped(cls, entries: Iterable[Any], shape: Shape) -> Any:
        if len(shape) > 2:
            raise ShapeError(f"there can be only rows and columns, not the shape {shape}")
        if len(shape) < 2:
            return cls._from_entries(entries) if shape else next(iter(entries))
        m, n = shape
        return cls._table(zip(*[iter(entries)] * n) if n else [()] * m, n)

    @classmethod
    def _table(cls, rows: Iterable[Iterable[Any]], width: int) -> Self:
        table: Self = cls._from_rows(rows)
        if not len(table):  # there is no row to show the width
            vars(table)["_shape_if_empty"] = (0, width)
        return table

    @classmethod
    def _from_entries(cls, entries: Iterable[Any]) -> Any:
        return cls(entries)

    @classmethod
    def _from_rows(cls, rows: Iterable[Iterable[Any]]) -> Any:
        return cls(map(cls, rows))

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        """numpy's functions see plain lists, so they take every option and give numpy's arrays."""
        args = [arg.tolist() if isinstance(arg, Array) and len(arg) else arg for arg in args]
        return function.__wrapped__(*args, **kwargs)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.tolist()})"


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
        from .vector import Vector  # here, since it is built on this class

        return Vector.unchecked(entries)

    @classmethod
    def _from_rows(cls, rows: Iterable[Iterable[Any]]) -> Any:
        from .matrix import Matrix

        return Matrix.unchecked(rows)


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
