"""The shape of an array, and the operations that only pick or rearrange its entries."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from itertools import chain, compress, repeat
from math import prod
from typing import TYPE_CHECKING, Any, Self

from .errors import ShapeError
from .shapes import Entries, Shape, flattened, selection


class Shaped:
    """A sequence of values, or of rows of them. It is mixed into a tuple or a list."""

    __slots__ = ()
    _shape_if_empty: Shape = (0,)

    if TYPE_CHECKING:

        def __init__(self, items: Iterable[Any] = (), /) -> None: ...
        def __len__(self) -> int: ...
        def __iter__(self) -> Iterator[Any]: ...

    @property
    def shape(self) -> Shape:
        """The length of each axis: (n,) for a sequence, and (rows, columns) for a table."""
        for first in self:
            return (len(self), len(first)) if isinstance(first, Shaped) else (len(self),)
        return self._shape_if_empty

    @property
    def ndim(self) -> int:
        """The number of axes, which is 1 or 2."""
        return len(self.shape)

    @property
    def size(self) -> int:
        """The number of entries."""
        return prod(self.shape)

    @property
    def T(self) -> Self:
        """The transpose. An array with one axis is its own transpose, as in numpy."""
        if self.ndim == 1:
            return self
        return self._table(zip(*self) if len(self) else [()] * self.shape[1], len(self))

    def tolist(self) -> list[Any]:
        """The entries in a plain list, or in a list of lists, which can be changed."""
        return list(map(list, self)) if self.ndim == 2 else list(self)

    def copy(self) -> Self:
        """A new array with the same entries."""
        return self._like(self._flat()[0])

    def flatten(self) -> Any:
        """All the entries along one axis, row after row."""
        return self.reshape(-1)

    ravel = flatten

    def reshape(self, *shape: Any) -> Any:
        """The same entries in another `shape`. A length of -1 is worked out from the other one."""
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
        if places == range(self.shape[-1]):  # Whole rows are picked.
            return self._shaped(chain.from_iterable(picked), shape)
        return self._shaped([item(line, j) for line in picked for j in places], shape)

    def __bool__(self) -> bool:
        """A single entry gives its own truth, as in numpy. Other arrays are true unless empty."""
        return bool(next(iter(self))) if len(self) == 1 and self.size == 1 else len(self) > 0

    # These methods take an array apart, and put one together.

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
        if not len(table):  # There is no row to show the width, so store the width.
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
        args = [arg.tolist() if isinstance(arg, Shaped) and len(arg) else arg for arg in args]
        return function.__wrapped__(*args, **kwargs)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.tolist()})"
