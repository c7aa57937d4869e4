"""Turning input into finite floats or truth values, or into an error that names the place."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import repeat
from math import isfinite
from typing import Any

from .errors import InputError, ShapeError
from .messages import Option, subject

WRAPPING = "Wrap x as [x] if it is one row, or as [[value] for value in x] if it is one column"


def listed(things: Any, what: str) -> list[Any] | tuple[Any, ...]:
    """The items of a list, tuple, generator, numpy array or DataFrame. `what` names it in errors.

    >>> listed((n * n for n in range(3)), "the squares")
    [0, 1, 4]
    """
    if type(things) is list or isinstance(things, tuple):  # A `Mask` is copied to a plain list.
        return things
    if hasattr(things, "to_numpy"):  # Iterating over a DataFrame would give its column names.
        things = things.to_numpy()
    things = plain(things)
    if isinstance(things, (str, bytes, Mapping, Set)) or not isinstance(things, Iterable):
        problem = f"{what} must be a sequence, such as a list, but is {things!r:.40}"
        flat = what.startswith("row 0 ") and not isinstance(things, Iterable)
        raise ShapeError(f"{problem}. {WRAPPING}" if flat else problem)
    return list(things)


def is_sequence(thing: Any) -> bool:
    """Whether it holds several values in order. Text and a numpy scalar are single values."""
    if isinstance(thing, (list, tuple)):
        return True
    several = hasattr(thing, "__iter__") and getattr(thing, "shape", None) != ()
    return several and not isinstance(thing, (str, bytes, Mapping, Set))


def plain(value: Any) -> Any:
    """A numpy value as a Python number or list. Any other value is returned as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def finite_rows(rows: Any) -> Sequence[Sequence[Any]]:
    """The rows of a matrix, if `float` makes every entry finite. Plain rows are not copied."""
    rows = listed(rows, "a matrix")
    are_plain = all(map(isinstance, rows, repeat((list, tuple))))
    if are_plain and _plainly_finite(map(sum, rows, repeat(0.0))):
        return rows  # type: ignore[no-any-return]
    return [list(finite_floats(row, i)) for i, row in enumerate(rows)]


def checked_rows(given: Any) -> Sequence[Sequence[Any]]:
    """Rows of finite real numbers, of one length and not empty. They may not be floats yet."""
    rows = finite_rows(given)
    if not any(map(len, rows)):
        raise ShapeError("the matrix is empty: it needs at least one row and one column")
    width = len(rows[0])
    if len(set(map(len, rows))) > 1:
        i = next(i for i, row in enumerate(rows) if len(row) != width)
        raise ShapeError(
            f"row {i} has length {len(rows[i])} but row 0 has length {width}: "
            "every row must be as long as the others"
        )
    return rows


def _plainly_finite(numbers: Iterable[Any]) -> bool:
    """A sum is a finite float only if every term is a finite real number, and is quick to take."""
    try:
        total = sum(numbers, 0.0)
    except (TypeError, ValueError, ArithmeticError):
        return False
    return type(total) is float and isfinite(total)


def finite_floats(entries: Any, row: int | None = None) -> Iterable[float]:
    """The entries of a vector, or of one row of a matrix, as floats."""
    if not isinstance(entries, (list, tuple)):
        entries = listed(entries, "a vector" if row is None else f"row {row} of the matrix")
    if _plainly_finite(entries):
        return map(float, entries)
    place = "entry [{}]" if row is None else f"entry [{row}, {{}}]"
    return [finite_float(entry, place.format(j)) for j, entry in enumerate(entries)]


def finite_float(entry: Any, place: str) -> float:
    """One number as a float. `place` says where it stands, or names its option, for the error."""
    entry = plain(entry)  # numpy would drop an imaginary part with only a warning.
    if isinstance(entry, (str, bytes)):
        raise InputError(
            subject(place), f" is the text {entry!r:.40}: convert it to a number first"
        )
    if isinstance(entry, complex):
        raise InputError(subject(place), f" is complex, {entry!r}: only real numbers are supported")
    try:
        number = float(entry)
    except OverflowError:
        raise InputError(subject(place), " is too large for a float: rescale the input") from None
    except (TypeError, ValueError):
        raise InputError(subject(place), f" is {entry!r:.40}: it must be a real number") from None
    if not isfinite(number):
        raise InputError(subject(place), f" is {number}: it must be a finite number")
    return number


def truth_value(name: str, value: Any) -> bool:
    """The value of an option that is on or off. Text such as "no" would count as true in an `if`.

    >>> truth_value("whiten", "no")
    Traceback (most recent call last):
    linalg.core.errors.InputError: whiten must be True or False, but is 'no'
    """
    # This also accepts 0 and 1, and the truth values of numpy, which equal Python's own.
    if hasattr(value, "__len__") or value not in (True, False):
        raise InputError(Option(name), f" must be True or False, but is {value!r}")
    return bool(value)
