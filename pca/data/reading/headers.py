"""Telling a header from its neighbours: group names above it, units below it, or data."""

from collections.abc import Sequence
from itertools import pairwise
from math import isclose

from linalg import InputError

from .numerals import is_gap, is_number, is_word, mostly_numbers, rough_value
from .records import Record

MANY_ROWS = 10  # with fewer, a neat first row is only what a textbook's matrix looks like
Columns = Sequence[Sequence[str]]


def best_header(candidates: Sequence[Record], width: int) -> Record | None:
    """The line that fits the table and has most different names. Groups and units repeat."""

    def merit(record: Record) -> tuple[bool, bool, int]:
        names = {cell.strip() for cell in record.cells} - {""}
        fits = len(record.cells) >= width - 1 and len(names) <= width
        adjoins = candidates[-1].line - record.line <= len(
            candidates[candidates.index(record) + 1 :]
        )
        return fits, adjoins, sum(not name.startswith(("(", "[")) for name in names)

    return max(candidates[-4:], key=merit, default=None)


def names_rows(column: Sequence[str]) -> bool:
    """Whether a column could be R's row names: different words, or the rows' numbers."""
    if not mostly_numbers(column):
        return len(set(column)) == len(column)
    if not all(cell.strip().isdecimal() and len(cell) < 20 for cell in column):
        return False
    numbers = list(map(int, column))
    rising = len(numbers) >= MANY_ROWS and all(a < b for a, b in pairwise(numbers))
    return rising or _counts_from(0, numbers) or _counts_from(1, numbers)


def is_header_of_numbers(
    columns: Columns, line: int, has_header: bool | None, notes: list[str]
) -> bool:
    """Whether a first row of numbers is years, wavelengths, or pandas' 0, 1, 2."""
    if has_header or len(columns[0]) < 2:
        return bool(has_header)
    corner, side = columns[0][0], columns[0][1:]
    numbered = [column[:50] for column in columns if is_number(column[0])]
    top, *below = [list(map(_value, row)) for row in zip(*numbered)] or [[]]
    if not top:
        return False
    if not corner.strip() and not any(map(is_gap, side)):
        in_order = _counts_from(0, top) or (_counts_from(1, top) and len(top) > 1)
        if names_rows(side) and (in_order or not mostly_numbers(side)) or _counts_from(0, top):
            return True
    named = any(is_word(column[0]) for column in columns)
    verdict = _judge(top, below, named, square=len(side) + 1 == len(columns))
    if verdict is None:
        raise InputError(
            f"line {line} is a run of numbers that may be the columns' names: say which with "
            "--header yes or --header no"
        )
    if verdict:
        notes.append(f"took the numbers on line {line} as the header: --header no makes them data")
    return verdict


def _judge(top: list[float], below: list[list[float]], named: bool, square: bool) -> bool | None:
    """Whether the top row is a header, or None if nobody could tell."""
    if len(top) < 2 or (square and not named):
        return False
    if _are_years(top) and not any(map(_are_years, below)):
        return named or len(top) > 2 or top[1] - top[0] == 1
    if not _evenly_spaced(top) or (
        len(top) > 2 and 2 * sum(map(_evenly_spaced, below)) > len(below)
    ):
        return False
    many = len(below) >= MANY_ROWS
    # Whole numbers above rows that never are, or numbers that the rows never come near.
    only_whole_row = _all_whole(top) and not any(map(_all_whole, below))
    outside = sum(not min(rest) <= x <= max(rest) for x, rest in zip(top, zip(*below)))
    unlike = only_whole_row or 2 * outside > len(top)
    if _counts_from(0, top):
        if unlike and (named and len(below) > 2 or many and len(top) > 3):
            return True
        return None if many and (unlike or len(top) > 3) else False
    if named and len(top) > 4 and unlike:
        return True
    return None if many and (len(top) > 4 or len(top) > 2 and unlike) else False


def _value(cell: str) -> float:
    return rough_value(cell) or rough_value(cell, ",") or 0.0


def _counts_from(start: int, numbers: Sequence[float]) -> bool:
    return list(numbers) == list(range(start, start + len(numbers)))


def _all_whole(row: Sequence[float]) -> bool:
    return all(map(float.is_integer, row))


def _are_years(row: Sequence[float]) -> bool:
    in_order = all(a < b for a, b in pairwise(row)) or all(a > b for a, b in pairwise(row))
    return in_order and _all_whole(row) and min(row) >= 1800 and max(row) <= 2100


def _evenly_spaced(row: Sequence[float]) -> bool:
    step = row[1] - row[0]
    return step != 0 and all(isclose(b - a, step, rel_tol=0.02) for a, b in pairwise(row))
