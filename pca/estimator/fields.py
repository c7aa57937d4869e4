"""The kinds of field that a fitted model is stored in.

Each kind can `store` an attribute as plain data, `check` such data, and `restore` the attribute.
Lengths have names, such as "d" for the columns, and lengths of the same name must be equal.
"""

from collections.abc import Callable, Hashable
from typing import Any

from linalg import InputError, Matrix, Vector

from .scaling import ColumnScale

Sizes = dict[str, int]


def require(holds: bool, place: str, expected: str, data: Any) -> None:
    if not holds:
        raise InputError(f"{place} should be {expected}, but is {data!r:.40}")


class Field:
    """A single value, which `convert` makes plain."""

    def __init__(self, name: str, test: Callable[[Any], bool], convert: Any = lambda x: x) -> None:
        self.name, self.test, self.convert = name, test, convert

    def store(self, value: Any) -> Any:
        return self.convert(value)

    def check(self, data: Any, place: str, sizes: Sizes) -> None:
        require(self.test(data), place, self.name, data)

    def restore(self, data: Any) -> Any:
        return self.convert(data)


class Count(Field):
    """A whole number. It may set the length `size`, and be `at_most` or `below` another."""

    def __init__(self, size: str = "", least: int = 1, at_most: str = "", below: str = "") -> None:
        super().__init__(f"a count from {least}", lambda x: type(x) is int and x >= least, int)
        self.size, self.at_most, self.below = size, at_most, below

    def check(self, data: Any, place: str, sizes: Sizes) -> None:
        super().check(data, place, sizes)
        most = min(sizes.get(self.at_most, data), sizes.get(self.below, data + 1) - 1)
        require(data <= most, place, f"at most {most}", data)
        if self.size:
            sizes[self.size] = data


class Maybe(Field):
    """A field, or None."""

    def __init__(self, field: Field) -> None:
        self.field = field

    def store(self, value: Any) -> Any:
        return None if value is None else self.field.store(value)

    def check(self, data: Any, place: str, sizes: Sizes) -> None:
        if data is not None:
            self.field.check(data, place, sizes)

    def restore(self, data: Any) -> Any:
        return None if data is None else self.field.restore(data)


class Array(Field):
    """A list of the length `size`, or of any length if that is "". `build` makes its container."""

    def __init__(self, size: str, item: Field, build: Any = list) -> None:
        self.size, self.item, self.build = size, item, build

    def store(self, value: Any) -> Any:
        return list(map(self.item.store, value))

    def check(self, data: Any, place: str, sizes: Sizes) -> None:
        require(isinstance(data, list | tuple), place, "a list", data)
        length = sizes.setdefault(self.size, len(data) or 1) if self.size else len(data)
        require(len(data) == length, f"the length of {place}", str(length), len(data))
        for i, item in enumerate(data):
            self.item.check(item, f"{place}[{i}]", sizes)

    def restore(self, data: Any) -> Any:
        return self.build(map(self.item.restore, data))


class Record(Field):
    """Named fields, which are the attributes of what `build` makes of them."""

    def __init__(self, build: Any, /, **fields: Field) -> None:
        self.build, self.fields = build, fields

    def store(self, value: Any) -> Any:
        return {name: field.store(getattr(value, name)) for name, field in self.fields.items()}

    def check(self, data: Any, place: str, sizes: Sizes) -> None:
        require_names(data, self.fields, place)
        for name, field in self.fields.items():
            field.check(data[name], f"{place}.{name}", sizes)

    def restore(self, data: Any) -> Any:
        return self.build(**{name: f.restore(data[name]) for name, f in self.fields.items()})


class Sparse(Field):
    """A dict of numbers by index, stored as a list of its indices and a list of its values."""

    def __init__(self, index: Count) -> None:
        self.lists = Record(dict, indices=Array("used", index), values=Array("used", NUMBER))

    def store(self, value: Any) -> Any:
        return {"indices": list(value), "values": list(value.values())}

    def check(self, data: Any, place: str, sizes: Sizes) -> None:
        empty = data == {"indices": [], "values": []}
        self.lists.check(data, place, sizes | {"used": 0} if empty else dict(sizes))

    def restore(self, data: Any) -> Any:
        return dict(zip(data["indices"], map(float, data["values"])))


def require_names(data: Any, names: Any, place: str) -> None:
    require(isinstance(data, dict), place, "named fields", data)
    if missing := [name for name in names if name not in data]:
        raise InputError(f"{place} lacks the field {missing[0]!r}")
    if unknown := [name for name in data if name not in names]:
        raise InputError(f"{place} has the unknown field {unknown[0]!r:.40}")


def _is_number(x: Any) -> bool:
    return isinstance(x, float) or type(x) is int  # Another program may rewrite 1.0 as 1.


NUMBER = Field("a number", _is_number, float)
POSITIVE = Field("a positive number", lambda x: _is_number(x) and x > 0, float)
FLAG = Field("true or false", lambda x: isinstance(x, bool), bool)
TEXT = Field("text", lambda x: isinstance(x, str))
LABEL = Field("a label", lambda x: x is not None and isinstance(x, Hashable))
SCALES = Array("d", Record(ColumnScale, mean=NUMBER, remainder=NUMBER, scale=POSITIVE))


def vector(size: str) -> Array:
    return Array(size, NUMBER, Vector.unchecked)


def matrix(rows: str, columns: str) -> Array:
    return Array(rows, Array(columns, NUMBER), Matrix.unchecked)
