"""Telling a header of numbers, such as years, from a first row of data."""

from collections.abc import Sequence
from itertools import pairwise
from math import isclose

from linalg import InputError

from .headers import names_rows
from .numerals import is_gap, is_number, is_word, mostly_numbers, rough_values
from .records import Record
from .sheet import MANY_ROWS, Columns, counts_from, tidy


def first_row_is_header(
    columns: Columns, line: int, below_words: bool, has_header: bool | None, notes: list[str]
) -> bool:
    if has_header is False or (has_header and not below_words):
        return has_header
    verdict = _starts_with_years(columns) if below_words else _starts_with_header(columns)
    if verdict is None:
        raise InputError(
            f"the numbers on line {line} may be the columns' names: say whether they are, with "
            "--header yes or --header no"
        )
    if verdict and columns[0][0].strip():
        notes.append(f"took the numbers on line {line} as the header: --header no makes them data")
    return verdict


def starts_with_names(records: Sequence[Record], names: Sequence[str]) -> bool:
    """Whether the first row with numbers repeats the numbers that name another table's columns."""
    if not all(map(is_number, names)):
        return False
    first = next((cells for _, cells in records if any(map(is_number, cells))), [])
    return set(names) <= set(map(tidy, first))


def _starts_with_header(columns: Columns) -> bool | None:
    """Whether a first row of numbers is years, wavelengths or pandas' 0, 1, 2; None if unclear."""
    top, *below = _numbers_below_numbers(columns)
    if not top or not below:
        return False
    if _starts_with_periods(columns):
        return True
    corner, *side = columns[0]
    if not corner.strip() and not any(map(is_gap, side)):  # above row names, as pandas leaves it
        named_in_order = names_rows(side) and len(top) > 1 and counts_from(1, top)
        if counts_from(0, top) or named_in_order or not mostly_numbers(side):
            return True
    named = any(is_word(column[0]) for column in columns)
    bare_square = not named and len(columns[0]) == len(columns)
    if _starts_with_years(columns):
        return None if bare_square else True
    if bare_square or len(top) < 2 or not _evenly_spaced(top):
        return False
    return _is_run_a_header(top, below, named)


def _starts_with_periods(columns: Columns) -> bool:
    """Seasons or months, such as 2019/20 and 2020/01, above numbers that are no fractions."""

    def is_period(cell: str) -> bool:
        year, slash, _ = cell.partition("/")
        return bool(slash) and _is_year(_value(year))

    numbered = [column for column in columns if is_number(column[0])]
    return len(numbered) > 1 and all(
        is_period(c[0]) and "/" not in "".join(c[1:]) for c in numbered
    )


def _starts_with_years(columns: Columns) -> bool:
    top, *below = _numbers_below_numbers(columns)
    if len(top) < 2 or not below or not all(map(_is_year, top)) or len(set(top)) == 1:
        return False
    if len(top) > 2 and _evenly_spaced(top):
        return not any(all(map(_is_year, row)) and _evenly_spaced(row) for row in below)
    return not any(1000 < x < 4000 for row in below for x in row) or (
        top[1] - top[0] == 1 and not any(_is_year(x) for row in below for x in row)
    )


def _is_run_a_header(top: list[float], below: list[list[float]], named: bool) -> bool | None:
    """Judge an evenly spaced row by its length, and by how unlike the other rows it is."""
    length, many = len(top), len(below) >= MANY_ROWS
    if length > 2 and 2 * sum(map(_evenly_spaced, below)) > len(below):
        return False
    only_whole_row = _all_whole(top) and not any(map(_all_whole, below))
    outside = sum(not min(rest) <= x <= max(rest) for x, rest in zip(top, zip(*below)))
    unlike = only_whole_row or 2 * outside > length
    if counts_from(0, top):
        enough_rows = many or (named and len(below) > 2)
        certain = enough_rows and (unlike if length > 3 else named and only_whole_row)
        possible = unlike or length > 3
    else:
        certain = unlike and named and length > 4
        possible = (unlike and length > 2) or length > 6
    return certain or (None if many and possible else False)


def _numbers_below_numbers(columns: Columns) -> list[list[float]]:
    """The first rows of the columns that start with a number."""
    numbered = [column[:30] for column in columns[:100] if is_number(column[0])]
    return [list(map(_value, row)) for row in zip(*numbered)] or [[]]


def _value(cell: str) -> float:
    return sum(rough_values([cell], ".") or rough_values([cell], ","), 0.0)


def _all_whole(row: Sequence[float]) -> bool:
    return all(map(float.is_integer, row))


def _is_year(x: float) -> bool:
    return x.is_integer() and 1800 <= x <= 2100


def _evenly_spaced(row: Sequence[float]) -> bool:
    step = row[1] - row[0]
    return step != 0 and all(isclose(b - a, step, rel_tol=0.02) for a, b in pairwise(row))
