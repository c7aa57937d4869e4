"""The header: words, or numbers that run in order and are unlike the data below them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import inf, isclose, isnan

from linalg import InputError, ShapeError
from linalg.core.messages import Message, Option

from ...render.english import counted, listing
from .cells import filled_count, used_length
from .numerals import counts_rows, is_gap, is_number, is_word, is_year, rough_value
from .sheet import Records, Sheet, shown, tidy

NOT_MEASURED = (
    r"[<>≤≥]|#[A-Z/]+[!?\d]|(ND|nd|\*+)$|(?i:n\.[da]\.?|n/d|bdl|lo[dq]|trace|missing|error|불검출)$"
)


def find_header(rows: Records, said: bool | None, notes: list[str]) -> tuple[list[int], int]:
    """The records of the header, the best first, and the record at which the data starts."""
    worded: list[int] = []
    start = 0  # where it would be with no header: below any title
    for i in range(len(rows)):
        cells, inside = rows[i], rows.numeric_cells(i)
        is_unmeasured = inside and all(re.match(NOT_MEASURED, cell) for cell in inside)
        if _is_data(rows, i) or (is_unmeasured and (worded or not said)):
            break
        numbers = sum(map(is_number, inside))
        has_words = sum(map(is_word, inside)) > numbers
        has_no_units = worded[-1:] == [i - 1] and set(inside) - {""} == {"-"}  # as in pure numbers
        if (has_words or has_no_units) and (rows.width <= 2 or filled_count(cells) > 1):
            worded.append(i)
        if is_word(cells[0]) and (rows.blank_below(i) or not numbers and len(cells) != rows.width):
            start = i + 1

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
    start, is_complete = best + 1, merit(best)[2] == len(rows.numeric)
    while start in worded and start < best + 5:
        if (is_complete or merit(start)[2] < 2) and not _is_units(rows, start):
            break
        start += 1
    top = [best, *[i for i in range(start)[-8:] if i != best and len(rows[i]) == len(rows[best])]]
    if _are_years(*_figures(rows, start)):
        if not is_complete:  # as in GDP, GDP above 2019, 2020
            return [start, *top], start + 1
        if said is None:
            raise InputError(
                f"the numbers on {rows.place(start)} may be more of the header: if so, use ",
                Option("skip", rows.lines[start]),
                ", and if they are data, ",
                Option("header", True),
            )
    return top, start


def _is_data(rows: Records, i: int) -> bool:
    """Whether it is mostly numbers, and neither a detail ("Rows,50") nor years above names."""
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


def _figures(rows: Records, i: int) -> tuple[list[float], list[list[float]]]:
    """The numbers in record i, and a sample of the rows below them."""
    full = [cells for cells in rows.sample(i) if len(cells) == rows.width]
    places = [j for j in rows.numeric[:100] if full and is_number(full[0][j])]
    top, *below = [[rough_value(cells[j]) for j in places] for cells in full] or [[]]
    return top, below


def _numbers_are_header(rows: Records, i: int, notes: list[str]) -> bool:
    top, below = _figures(rows, i)
    if not top or not below:
        return False
    corner, *side = [cells[0] for cells in rows.sample(i)]
    is_index = counts_rows(top) and (top[0] == 0 or side[:2] == ["1", "2"])
    above_names = not corner.strip() and not any(map(is_gap, side))  # as pandas and R leave it
    if above_names and (is_index or _are_years(top, below)):
        return True
    mirrored = not any(abs(x - row[0]) > 0 for x, row in zip(top[1:10], below))
    if mirrored and not above_names and len(rows.numeric) == len(rows) - i:
        return False  # a symmetric matrix
    is_far = len(top) > 1 and 2 * sum(map(_is_far, top, zip(*below))) > len(top)
    whole = [all(map(float.is_integer, row)) for row in [top, *below]]
    is_unlike = is_far or (len(below) > 2 and whole[0] and not any(whole[1:]))
    is_even = _evenly_spaced(top) and not any(map(_evenly_spaced, below))
    is_run = is_even or (len(top) > 2 and _rises(top) and not all(map(_rises, below)))
    is_plain = (is_far and is_run) or (is_unlike and is_index and len(top) > 1)
    if is_plain or _are_years(top, below) or (above_names and all(map(is_word, side))):
        notes.append(
            Message(
                f"took the numbers on {rows.place(i)} as names: ",
                Option("header", False),
                " makes them data",
            )
        )
        return True
    if is_far or (is_unlike and is_run) or (is_even and len(top) > 3 and rows.width > 4):
        raise InputError(
            f"the numbers on {rows.place(i)} may be the columns' names: "
            "say whether they are, with ",
            Option("header", True),
            " or ",
            Option("header", False),
        )
    return False


def _are_years(top: list[float], below: list[list[float]]) -> bool:
    if not below or not all(map(is_year, top)) or len(set(top)) < 2:
        return False
    if _evenly_spaced(top) or abs(top[1] - top[0]) == 1:
        return not all(is_year(x) or isnan(x) for row in below for x in row)
    return not any(1000 < x < 4000 for row in below for x in row)


def _is_far(x: float, column: Sequence[float]) -> bool:
    """Whether x lies outside the column by twice its range, or by ten times that of a pair."""
    rest = [y for y in column if not isnan(y)] or [x]
    low, high = min(rest), max(rest)
    return max(low - x, x - high) > (2 if len(rest) > 2 else 10) * (high - low or abs(high) or inf)


def _rises(row: list[float]) -> bool:
    return all(a < b for a, b in pairwise(row))


def _evenly_spaced(row: list[float]) -> bool:
    steps = [b - a for a, b in pairwise(row)]
    return len(steps) > 1 and all(step and isclose(step, steps[0], rel_tol=0.02) for step in steps)


def column_names(rows: Records, top: list[int], sheet: Sheet, notes: list[str]) -> list[str] | None:
    """A name for each column, unless the line is a title. Only the records used stay in `top`."""
    names, used = list(map(tidy, rows[top[0]])), used_length(sheet.columns)
    if len(names) < rows.width and used_length(names) == used - 1 and _names_rows(sheet.cells(0)):
        names.insert(0, "")  # R leaves out the cell above its row names
        if 0 in rows.numeric:
            notes.append("the header is one name short, so the first column names the rows")
    if len(names) < used or used_length(names) > rows.width:
        if filled_count(names) == 1 or rows.blank_below(top[0]):
            top.clear()
            return None
        raise ShapeError(
            f"the header on {rows.place(top[0])} has {counted(used_length(names), 'name')}, but "
            f"{sheet.row(0)} has {counted(used, 'cell')}: ",
            sheet.remedy(rows.lines[top[0]]),
        )
    names = (names + [""] * rows.width)[: rows.width]
    if len({names[j] for j in rows.numeric} - {""}) == len(rows.numeric):
        del top[1:]
    top[1:] = [i for i in top[1:] if len(rows[i]) >= used and any(rows.numeric_cells(i))]
    if top[1:]:  # no one line tells the columns apart, so they do it together
        levels = [list(accumulate(rows[i], _unmerged)) for i in sorted(top)]
        for j in rows.numeric:
            names[j] = tidy(" ".join(dict.fromkeys(level[j] for level in levels)))
    return _distinct(names, notes)


def _unmerged(left: str, cell: str) -> str:
    return cell.strip() or left  # a merged cell is saved as its text and then blanks


def _names_rows(cells: list[str]) -> bool:
    """Whether a column could be R's row names: different words, or the rows' numbers."""
    if not all(map(is_number, cells)):
        return len(set(cells)) == len(cells)
    numbers = list(map(rough_value, cells))
    return counts_rows(numbers) or (len(cells) >= 10 and _rises(numbers))


def _distinct(header: list[str], notes: list[str]) -> list[str]:
    names, seen, taken = list(header), Counter[str](), set(header)
    for j, name in enumerate(header):
        seen[name] += 1
        if name and seen[name] > 1:
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            names[j] = f"{name} ({seen[name]})"
    if renamed := [shown(new) for new, old in zip(names, header) if new != old]:
        notes.append(f"some columns share a name, so the later ones are called {listing(renamed)}")
    return names
