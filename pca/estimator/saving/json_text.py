"""JSON that loses nothing. A value that it has no form for is tagged: {"$tuple": [1, 2]}.

A container holds a list of its items, or of a dict's pairs. Bytes are hexadecimal, and dates and
times are ISO 8601.

>>> dumps([1, 1.0, (None, float("inf"))])
'[1, 1.0, {"$tuple": [null, {"$float": "inf"}]}]'
"""

import json
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from math import copysign, isfinite
from typing import Any
from uuid import UUID

from linalg import InputError, Matrix, Vector

# For each tag: the type, how to write one, and how to read it. A subclass comes before its base.
TAGS: dict[str, tuple[type, Callable[[Any], Any], Callable[[Any], Any]]] = {
    "$float": (float, lambda x: f"-{abs(x)}" if copysign(1, x) < 0 else str(x), float),
    "$vector": (Vector, list, Vector.unchecked),
    "$matrix": (Matrix, Matrix.tolist, Matrix.unchecked),
    "$tuple": (tuple, list, tuple),
    "$set": (set, list, set),
    "$frozenset": (frozenset, list, frozenset),
    "$dict": (dict, lambda x: list(map(list, x.items())), dict),
    "$bytes": (bytes, bytes.hex, bytes.fromhex),
    "$complex": (complex, lambda x: [x.real, x.imag], lambda parts: complex(*parts)),
    "$fraction": (Fraction, lambda x: [x.numerator, x.denominator], lambda parts: Fraction(*parts)),
    "$decimal": (Decimal, str, Decimal),
    "$datetime": (datetime, datetime.isoformat, datetime.fromisoformat),
    "$date": (date, date.isoformat, date.fromisoformat),
    "$time": (time, time.isoformat, time.fromisoformat),
    "$timedelta": (
        timedelta,
        lambda x: [x.days, x.seconds, x.microseconds],
        lambda p: timedelta(*p),
    ),
    "$uuid": (UUID, str, UUID),
}


def dumps(value: Any) -> str:
    return json.dumps(_tagged(value))


def loads(text: str | bytes) -> Any:
    return json.loads(text, object_hook=_untagged)


def _tagged(value: Any) -> Any:
    if isinstance(value, str | int | None) or (isinstance(value, float) and isfinite(value)):
        return value
    if isinstance(value, list):
        return list(map(_tagged, value))
    if isinstance(value, dict) and all(isinstance(key, str) and key[:1] != "$" for key in value):
        return {key: _tagged(item) for key, item in value.items()}
    for tag, (kind, write, _) in TAGS.items():
        if isinstance(value, kind):
            return {tag: _tagged(write(value))}
    if getattr(value, "shape", None) == () and hasattr(value, "dtype"):  # It is a numpy scalar.
        if value.dtype.name == "datetime64[ns]" and value == value.astype("datetime64[us]"):
            value = value.astype("datetime64[us]")  # Otherwise `item` would give a plain integer.
        if type(value.item()) is not type(value):
            return _tagged(value.item())
    raise InputError(
        f"{value!r:.40} is of the type {type(value).__name__}, which a model's file cannot hold: "
        "use text or a number in its place, or pickle the model"
    )


def _untagged(fields: dict[str, Any]) -> Any:
    if len(fields) == 1 and (tag := next(iter(fields))).startswith("$"):
        if tag not in TAGS:
            raise InputError(f"it has the unknown tag {tag!r:.40}")
        return TAGS[tag][2](fields[tag])
    return fields
