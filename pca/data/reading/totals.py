"""Finding the rows that sum up other rows. Left in, one of them would be the whole of PC1."""

import re
from collections.abc import Sequence
from math import sqrt

from .headers import MANY_ROWS
from .numerals import is_gap, mostly_numbers, rough_value, sample
from .sheet import Sheet, tidy

TOTAL = r"(?i)(grand |sub-? ?)?totals?|sum|summe|gesamt|합계|총계|소계|총합|合計|合计|总计|итого"
AVERAGE = r"(?i)mean|average|avg|median|평균|平均"
# Max is a name and SD a state, so these count only below a total or an average.
OTHER = (
    r"(?i)min(imum)?|max(imum)?|s\.?d|std|st\.? ?dev|standard deviation|variance|count|n|표준편차"
)


def total_rows(sheet: Sheet) -> list[int]:
    """The indices of the totals, subtotals and averages."""
    numeric = [mostly_numbers(sample(column)) for column in sheet.columns]
    numbers = [column for column, is_numeric in zip(sheet.columns, numeric) if is_numeric]
    words = [column for column, is_numeric in zip(sheet.columns, numeric) if not is_numeric]
    n = len(sheet.lines)
    if sheet.header and n > 1 and list(map(tidy, sheet.columns[0][:500])) == sheet.header[1:501]:
        return []  # a covariance matrix, in which "Total" may well be a variable
    end = _start_of_summary(sheet)
    inner = _inner_totals(words, numbers, end)
    if end == n and not inner and _may_end_in_total(sheet, words):
        end -= _adds_up(numbers, 0, n - 1)
    return [*inner, *range(end, n)]


def _start_of_summary(sheet: Sheet) -> int:
    """The first of the rows at the bottom that call themselves a total or an average."""
    start = n = len(sheet.lines)
    for i in range(n - 1, 1, -1):
        # A word that is all over its column is a class, as in good, average and poor.
        cells = [(column[i], column) for column in sheet.columns if column[i][:1] > "9"]
        if any(_says(f"{TOTAL}|{AVERAGE[4:]}", cell) and c.count(cell) == 1 for cell, c in cells):
            start = i
        elif not any(_says(OTHER, cell) for cell, _ in cells) or n - i > 8:
            break
    return start


def _inner_totals(
    words: Sequence[Sequence[str]], numbers: Sequence[Sequence[str]], end: int
) -> list[int]:
    """Subtotals that do add up, and a total that comes first."""
    marked = set()
    for column in words:
        if names := {cell for cell in set(column) if re.search(TOTAL, cell)}:
            marked |= {i for i, cell in enumerate(column[:end]) if cell in names}
    found, start = [], 0
    for i in sorted(marked):
        says_total = any(_says(TOTAL, column[i]) for column in words)
        leads = i == 0 and len(marked) == 1 and says_total and end > 2
        if leads or (i - start >= 2 - says_total and _adds_up(numbers, start, i, 1)):
            found.append(i)
        start = i + 1
    if found and end - 1 in marked and end - 1 not in found and found[-1] == end - 2:
        found.append(end - 1)  # the total of the subtotals
    return found


def _may_end_in_total(sheet: Sheet, words: Sequence[Sequence[str]]) -> bool:
    """In a small bare matrix, a last row that is the sum of the others is just linear algebra."""
    n = len(sheet.lines)
    if any(is_gap(column[-1]) and not is_gap(column[0]) for column in words):
        return n > 2
    return n > 5 if sheet.header else n > max(MANY_ROWS, len(sheet.columns))


def _says(pattern: str, cell: str) -> bool:
    return bool(re.fullmatch(pattern, re.sub(r"\(.*\)|[:.]\s*$", "", cell[:60]).strip()))


def _adds_up(numbers: Sequence[Sequence[str]], start: int, i: int, least: int = 2) -> bool:
    """Whether row i has the sums of the rows from `start`, in `least` columns, and else means."""
    return any(
        _sums_matched(numbers, start, i, mark) >= min(least, len(numbers) or 1) for mark in ".,"
    )


def _sums_matched(numbers: Sequence[Sequence[str]], start: int, i: int, decimal: str) -> int:
    matched = 0
    for column in numbers:
        if is_gap(column[i]):
            continue
        claimed = rough_value(column[i], decimal)
        if claimed is None:
            return 0
        terms = [x for cell in column[start:i] if (x := rough_value(cell, decimal)) is not None]
        total, places = sum(terms), len(column[i].strip().partition(decimal)[2])
        # Each term may have been rounded as the total was.
        rounding = 0.5 * 0.1**places * (sqrt(len(terms)) if places else 1)
        if "e" in column[i].lower():
            rounding = 0.0
        slack = rounding + 1e-12 * abs(total)
        if abs(claimed - total) <= slack:
            matched += abs(total) > 10 * slack and (sum(map(bool, terms)) > 1 or i - start == 1)
        elif not terms or abs(claimed - total / len(terms)) > slack:
            return 0
    return matched
