"""Which lines are the header, and on which line the data starts.

A line of words above the numbers is the header. Titles may be above it, and units below it.
Below a header of several lines, pandas adds one that names only the column of row names.

A first row of numbers is data, unless one of these signs says that it may be names:

1. It is 0, 1, 2, …, as pandas names the columns of an array.
2. It has three or more evenly spaced values, and most other rows do not.
3. It rises, and stands apart from three or more other rows: it lies outside most columns by more
   than the widest step between neighbouring values in them, or it alone has only whole numbers.
4. It is far from most columns, which means outside them by twice their range.
5. The line of words above needs it to tell the columns apart, as "Leaf,,Root," needs "1,2,1,2".

If there is a sign, the reading stops and asks. But these rows are plainly the header:

- years, above numbers that are not years;
- a row with an empty first cell, above rows that have names;
- 0, 1, 2, … above larger numbers or decimals, and 1, 2, 3, … that stands apart;
- a row that is far from most columns, and also rises or is evenly spaced, unlike the other rows.

The first row of a symmetric matrix is always data.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from math import inf, isclose, isnan
from typing import NamedTuple

from linalg import InputError
from linalg.core.messages import Message, Option

from .cells import filled_count, used_length
from .names import group_names
from .numerals import counts_rows, is_gap, is_number, is_word, is_year, rises, rough_value
from .sheet import Records

# What laboratories write in place of a measurement. A row of these is data, and not a header.
NOT_MEASURED = (
    r"[<>≤≥]|#[A-Z/]+[!?\d]|(ND|nd|\*+)$|(?i:n\.[da]\.?|n/d|bdl|lo[dq]|trace|missing|error|불검출)$"
)


class FirstRow(NamedTuple):
    """A row of numbers that may be names, with a sample of the rows below it."""

    numbers: list[float]
    below: list[list[float]]
    places: list[int]  # These are the columns that the numbers are in.
    counts_columns: bool  # This is true if the row is 0, 1, 2, …
    first_cells: list[str]  # These are the first cells of this row and of each row below it.


def _may_be_names(row: FirstRow) -> bool:
    """Whether the row has one of the signs 1 to 4."""
    return (
        row.counts_columns
        or _is_unusually(_evenly_spaced, row)
        or (rises(row.numbers) and _stands_apart(row))
        or _is_far(row)
    )


def _is_plainly_names(row: FirstRow) -> bool:
    """Whether the row is plainly the header. `_is_above_names` tests for the empty first cell."""
    top, first_column = row.numbers, [numbers[0] for numbers in [row.numbers, *row.below]]
    is_in_order = len(top) > 2 and (_is_unusually(_evenly_spaced, row) or _is_unusually(rises, row))
    if _are_years(row) or (is_in_order and _is_far(row)):
        return True
    if _evenly_spaced(first_column):  # The 0 or the 1 may be the start of a series, such as time.
        return False
    if row.counts_columns and _most(abs(x) >= 10 or x % 1 > 0 for xs in row.below for x in xs):
        return True
    return is_in_order and counts_rows(top) and _stands_apart(row) and len(row.below) > 2


def find_header(rows: Records, said: bool | None, notes: list[str]) -> tuple[list[int], int]:
    """The records of the header, and the record at which the data starts.

    The first record in the list is the one that best tells the columns apart.
    `said` is the user's answer to whether the first row is names, or None if there is no answer.
    """
    worded, start = _lines_of_words(rows, said)

    def merit(i: int) -> tuple[int, ...]:
        """Names differ from one another, whereas groups and units repeat or are in brackets."""
        names = {cell for cell in rows.numeric_cells(i) if cell and cell[0] not in "(["}
        fits = len(rows[i]) >= rows.numeric[-1] and used_length(rows[i]) <= rows.width
        fits = fits and not (rows.blank_below(i) and filled_count(rows[i]) == 1)
        unbroken = rows.lines[worded[-1]] - rows.lines[i] == worded[-1] - i
        return fits, unbroken, len(names), bool(rows[i][0].strip())

    best = max(worded, key=merit, default=None)
    if best is None or not merit(best)[0]:
        if said or (said is None and _numbers_are_header(rows, start, notes)):
            return [start], start + 1
        return [best] if best == start - 1 and said is None else [], start
    if said is False:
        return [], best if len(rows[best]) == rows.width else best + 1
    # The header goes on through lines of units, and through words that complete its names.
    start, is_complete = best + 1, merit(best)[2] == len(rows.numeric)
    while start in worded and start < best + 5:
        if (is_complete or merit(start)[2] < 2) and not _is_units(rows, start):
            break
        start += 1
    top = [best, *[i for i in range(start)[-8:] if i != best and len(rows[i]) == len(rows[best])]]
    if _numbers_continue_header(rows, top, start, is_complete, said):
        return [start, *top], start + 1
    return top, start


def is_index_line(rows: Records, i: int) -> bool:
    """Whether record i, below two lines of header, is pandas' line of index names, as "plot,,,,".

    A row of missing values looks the same. But the upper line of pandas' header names groups of
    columns, so it repeats a name, or it has nothing above the row names.
    """
    if not 2 <= i < len(rows) - 1 or any(len(rows[k]) != rows.width for k in range(i - 2, i + 1)):
        return False
    length = used_length(rows[i])
    names, groups = rows[i][rows.first : length], rows[i - 2][length:]
    are_groups = not rows[i - 2][rows.first].strip() or len(set(groups)) < filled_count(groups)
    return are_groups and filled_count(groups) > 0 and all(map(is_word, names))


def _numbers_are_header(rows: Records, i: int, notes: list[str]) -> bool:
    """Whether record i, with no line of words above it, is the header.

    If the record can be read in either way, an InputError asks the user.
    """
    if not (row := _first_row(rows, i)):
        return False
    side = row.first_cells[1:]
    is_index = counts_rows(row.numbers) and (row.numbers[0] == 0 or side[:2] == ["1", "2"])
    if _has_no_name(row) and (is_index or _are_years(row)):
        return True  # This is how pandas and R write a table, so it needs no note.
    if not _has_no_name(row) and len(rows.numeric) == len(rows) - i and _is_symmetric(row):
        return False
    if _is_above_names(row) or _is_plainly_names(row):
        taken = f"took the numbers on {rows.place(i)} as the columns' names: if they are data, use "
        notes.append(Message(taken, Option("header", False)))
        return True
    # A row may stand apart from a small sample by chance, so a larger sample must agree.
    if _may_be_names(row) and _may_be_names(_first_row(rows, i, sample_size=1000) or row):
        raise InputError(
            f"the numbers on {rows.place(i)} may be the columns' names: "
            "say whether they are, with ",
            Option("header", True),
            " or ",
            Option("header", False),
        )
    return False


def _numbers_continue_header(
    rows: Records, top: list[int], i: int, is_complete: bool, said: bool | None
) -> bool:
    """Whether record i is more of the header, below the records in `top`.

    `is_complete` says that those records already give every column a name of its own.
    If record i can be read in either way, an InputError asks the user.
    """
    if not (row := _first_row(rows, i)):
        return False
    parts = _numbers_by_group([rows[k] for k in top if len(rows[k]) == rows.width], row)
    # Two columns may simply share a name, so the numbers must also look like names in some way.
    start_alike = len(parts) > 1 and all(rises(part) and part[0] == parts[0][0] for part in parts)
    is_plain = (parts and _is_above_names(row)) or (start_alike and is_index_line(rows, i + 1))
    if is_plain or (_are_years(row) and not is_complete):
        return True
    is_needed = parts and (
        start_alike or _has_no_name(row) or _stands_apart(row) or _may_be_names(row)
    )
    if said is None and (is_needed or _are_years(row)):
        raise InputError(
            f"the numbers on {rows.place(i)} may be more of the header: if so, use ",
            Option("skip", rows.lines[i]),
            ", and if they are data, use ",
            Option("header", True),
        )
    return False


def _numbers_by_group(lines_above: list[list[str]], row: FirstRow) -> list[list[float]]:
    """The row's numbers under each shared name, if they tell those columns apart. See sign 5."""
    levels = [group_names(cells[: row.places[-1] + 1]) for cells in lines_above]
    names = [" ".join(level[j] for level in levels) for j in row.places]
    pairs = [(name, x) for name, x in zip(names, row.numbers) if name.strip()]
    shared = [name for name, uses in Counter(name for name, _ in pairs).items() if uses > 1]
    if len(set(pairs)) < len(pairs):
        return []
    return [[x for name, x in pairs if name == group] for group in shared]


def _first_row(rows: Records, i: int, sample_size: int = 30) -> FirstRow | None:
    """Record i, if it has numbers and there are rows to compare it with."""
    full = [cells for cells in rows.sample(i + 1, sample_size) if len(cells) == rows.width]
    if not full:
        return None
    # The record may be one cell short. Either the other rows end with a separator, or the file is
    # from R, which leaves out the cell above the row names.
    own = rows[i]
    lacks_corner = len(own) == rows.width - 1 and full[0][-1].strip() and all(map(is_number, own))
    full.insert(0, ([""] * bool(lacks_corner) + own + [""] * rows.width)[: rows.width])
    places = [j for j in rows.numeric[:100] if is_number(full[0][j])]
    if not places:
        return None
    top, *below = [[rough_value(cells[j]) for j in places] for cells in full]
    # pandas also numbers the columns of text.
    all_numbers = [rough_value(cell) for cell in full[0][:100] if is_number(cell)]
    counts_columns = len(all_numbers) > 1 and all_numbers[0] == 0 and counts_rows(all_numbers)
    return FirstRow(top, below, places, counts_columns, [cells[rows.first] for cells in full])


def _has_no_name(row: FirstRow) -> bool:
    return not row.first_cells[0].strip() and not any(map(is_gap, row.first_cells[1:]))


def _is_above_names(row: FirstRow) -> bool:
    return _has_no_name(row) and all(map(is_word, row.first_cells[1:]))


def _is_unusually(test: Callable[[list[float]], bool], row: FirstRow) -> bool:
    """Whether the row passes the test, and most of the other rows do not."""
    return test(row.numbers) and _most(not test(numbers) for numbers in row.below)


def _evenly_spaced(numbers: list[float]) -> bool:
    """Whether three or more numbers go up or down by one step, allowing for rounding."""
    steps = [b - a for a, b in pairwise(numbers)]
    return len(steps) > 1 and all(step and isclose(step, steps[0], rel_tol=0.02) for step in steps)


def _stands_apart(row: FirstRow) -> bool:
    whole = [not any(x % 1 > 0 for x in numbers) for numbers in [row.numbers, *row.below]]
    is_only_whole_row = whole[0] and not any(whole[1:])
    return len(row.below) > 2 and (is_only_whole_row or _is_outside(row, _widest_gap))


def _is_far(row: FirstRow) -> bool:
    def margin(column: list[float]) -> float:
        """The range of one or two values says little, so they need a wider margin."""
        return (2 if len(column) > 2 else 10) * (column[-1] - column[0] or abs(column[0]) or inf)

    return _is_outside(row, margin)


def _widest_gap(column: list[float]) -> float:
    return max((b - a for a, b in pairwise(column)), default=0) or inf


def _is_outside(row: FirstRow, margin: Callable[[list[float]], float]) -> bool:
    """Whether the row is outside most columns, by more than the `margin` of each sorted column."""
    columns = [sorted(y for y in column if not isnan(y)) for column in zip(*row.below)]
    return len(columns) > 1 and _most(
        bool(column) and max(column[0] - x, x - column[-1]) > margin(column)
        for x, column in zip(row.numbers, columns)
    )


def _are_years(row: FirstRow) -> bool:
    """Whether the row holds years, and the rows below it do not.

    Numbers such as 1850 and 2040 may be measurements. So unless the years are evenly spaced or
    start with consecutive years, no number below them may be of a similar size.
    """
    top, rest = row.numbers, [x for numbers in row.below for x in numbers]
    if not all(map(is_year, top)) or len(set(top)) < 2:
        return False
    if _evenly_spaced(top) or abs(top[1] - top[0]) == 1:
        return not all(is_year(x) or isnan(x) for x in rest)
    return not any(1000 < x < 4000 for x in rest)


def _is_symmetric(row: FirstRow) -> bool:
    """Whether the first ten rows are symmetric. The sample leaves out some of the later rows."""
    A = [row.numbers, *row.below][: min(10, len(row.numbers))]
    return not any(abs(A[i][j] - A[j][i]) > 0 for i in range(len(A)) for j in range(i))


def _most(truths: Iterable[bool]) -> bool:
    votes = Counter(truths)
    return votes[True] > votes[False]


def _lines_of_words(rows: Records, said: bool | None) -> tuple[list[int], int]:
    """The records above the numbers that could be a header, and the first record below a title."""
    worded, start = list[int](), 0
    for i in range(len(rows)):
        cells, inside = rows[i], rows.numeric_cells(i)
        is_unmeasured = inside and all(re.match(NOT_MEASURED, cell) for cell in inside)
        if _is_data(rows, i) or (is_unmeasured and (worded or not said)):
            break
        numbers, filled = sum(map(is_number, inside)), filled_count(cells)
        has_words = sum(map(is_word, inside)) > numbers
        # In a line of units, a dash marks a quantity that has no unit.
        has_no_units = worded[-1:] == [i - 1] and set(inside) - {""} == {"-"}
        if (has_words or has_no_units) and (rows.width <= 2 or filled > 1):
            worded.append(i)
        is_alone = filled == 1 < rows.width and any(map(is_word, cells))
        is_loose = rows.blank_below(i) or (not numbers and len(cells) != rows.width)
        if is_alone or (is_word(cells[0]) and is_loose):
            start = i + 1
    return worded, start


def _is_data(rows: Records, i: int) -> bool:
    """Whether record i is mostly numbers, and is not a remark ("Rows,50") or years above names."""
    cells, numbers = rows[i], list(map(rough_value, filter(is_number, rows.numeric_cells(i))))
    if 2 * len(numbers) <= len(rows.numeric) or len(cells) < rows.width - 1:
        return False
    is_detail = len(cells) < rows.width and filled_count(cells) == 2 and is_word(cells[0])
    heads_words = i + 1 < len(rows) and all(map(is_word, rows.numeric_cells(i + 1)))
    return not is_detail and not (heads_words and all(map(is_year, numbers)))


def _is_units(rows: Records, i: int) -> bool:
    """A row of data has a name of its own. A line of units has none, or that of the header."""
    pairs, numeric = enumerate(zip(rows[i], rows[i - 1])), set(rows.numeric)
    own = [cell.strip() for j, (cell, above) in pairs if j not in numeric and cell != above]
    return all(is_gap(cell) or re.match(r"[(\[]|(?i:units?|단위)\b", cell) for cell in own)
