"""numpy's rules for shapes, on entries that are listed row after row.

A shape is () for a single value, (n,) for a sequence, and (m, n) for a table.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat, zip_longest
from math import prod
from operator import index
from typing import Any

from .entries import is_sequence, listed, plain
from .errors import ShapeError

Shape = tuple[int, ...]
Entries = Sequence[Any]


def flattened(thing: Any) -> tuple[Entries, Shape]:
    """The entries and the shape of a value, a sequence or a table, in any container.

    >>> flattened([[1, 2, 3], [4, 5, 6]])
    ([1, 2, 3, 4, 5, 6], (2, 3))
    """
    if not is_sequence(thing):
        return [plain(thing)], ()
    items = listed(thing, "an array")
    if not len(items):
        return items, getattr(thing, "shape", (0,))
    if not is_sequence(items[0]):
        return items, (len(items),)
    rows = [listed(row, f"row {i}") for i, row in enumerate(items)]
    if len(set(map(len, rows))) > 1 or any(map(is_sequence, rows[0][:1])):
        raise ShapeError("a table needs rows of one length, with a single value in each place")
    return list(chain.from_iterable(rows)), (len(rows), len(rows[0]))


def broadcast(a: Shape, b: Shape) -> Shape:
    """The shape of a + b. Lengths pair up from the right, and a length of 1 stretches to fit.

    >>> broadcast((5, 1), (3,))
    (5, 3)
    """
    if a == b or not b:
        return a
    pairs = list(zip_longest(a[::-1], b[::-1], fillvalue=1))[::-1]
    if any(m != n and 1 not in (m, n) for m, n in pairs):
        raise ShapeError(f"the shapes must match, but are {a} and {b}")
    return tuple(n if m == 1 else m for m, n in pairs)


def stretched(entries: Entries, shape: Shape, target: Shape) -> Iterable[Any]:
    """The entries, repeated to fill the shape that `broadcast` gave."""
    if shape == target:
        return entries
    if shape[-1:] == target[-1:]:  # One row is repeated for every row.
        return list(entries) * target[0]
    copies = prod(target) if len(entries) == 1 else target[-1]
    return chain.from_iterable(map(repeat, entries, repeat(copies)))


def lines(entries: Entries, shape: Shape, axis: int) -> list[Entries]:
    """The entries that run along an axis: a table's columns for 0, and its rows for 1."""
    if not -len(shape) <= index(axis) < len(shape):
        raise ShapeError(f"there is no axis {axis} in the shape {shape}")
    entries, n = tuple(entries), shape[-1]
    if len(shape) == 2 and axis in (0, -2):
        return [entries[j::n] for j in range(n)]
    return [entries[i * n : i * n + n] for i in range(prod(shape[:-1]))]


def selection(key: Any, shape: Shape) -> tuple[list[Sequence[int]], Shape]:
    """For each axis the places that an index picks, and the shape of the result.

    >>> selection(([True, False, True], -1), (3, 4))
    ([[0, 2], [3]], (2,))
    """
    parts = list(key) if isinstance(key, tuple) else [key]
    if (sequences := sum(map(is_sequence, parts))) > 1:
        raise IndexError("numpy would pair up two sequences: for a block, use A[rows][:, columns]")
    if sequences and any(part is None for part in parts):
        raise IndexError("pick with the sequence first, and then add the axis with None")
    spare = len(shape) - sum(part is not None and part is not ... for part in parts)
    if spare < 0:
        raise IndexError(f"too many indices for the shape {shape}: pick several with a list")
    at = next((i for i, part in enumerate(parts) if part is ...), len(parts))
    parts[at : at + 1] = [slice(None)] * spare
    picks: list[Sequence[int]] = []
    lengths = []
    for part in parts:
        if part is None:  # None adds a new axis.
            lengths.append(1)
            continue
        picks.append(_places(part, shape[len(picks)]))
        if isinstance(part, slice) or is_sequence(part):
            lengths.append(len(picks[-1]))
    return picks, tuple(lengths)


def _places(part: Any, length: int) -> Sequence[int]:
    if isinstance(part, slice):
        return range(length)[part]
    entries, shape = flattened(part)
    if len(shape) > 1:
        raise IndexError("a table can be an index only as a mask of the same shape")
    items = list(map(plain, entries))
    if shape and set(map(type, items)) == {bool}:
        if len(items) != length:
            raise IndexError(f"the mask has {len(items)} truth values, but the axis has {length}")
        return [i for i, wanted in enumerate(items) if wanted]
    for i in items:
        if isinstance(i, bool) or not hasattr(i, "__index__"):
            raise TypeError(
                "an index is a whole number, a slice, or a sequence of whole numbers or of truth "
                f"values, but this has {i!r:.40}"
            )
        if not -length <= index(i) < length:
            raise IndexError(f"index {i} is out of range for an axis of length {length}")
    return [index(i) % length for i in items]
