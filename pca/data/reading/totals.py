"""Finding the rows that summarise other rows. If a total stayed in the data, it would decide PC1.

There are two signs of such a row: its name ("Total", "Mean"), and its figures, which are the sums,
means or medians of the rows above it, of those below it, or of all the others.

1. A row with both signs is set aside. So is an SD, a Min or a Max beside it, if the figures leave
   that row out.
2. A row with the name alone stops the reading. But a weak name counts only if the figures agree.
   These names are weak: a word outside the column that names the rows, an empty name, "All",
   a "mean" that recurs, and a "Max", "N" or "SD" with no other such name beside it.
3. A row with the figures alone stops the reading. Only the first, the last and the largest row
   are tested, in a table of four rows or more. If the rows have no names, only sums count.
   In under ten rows of whole numbers below 100 the row is read, with a note, because homework is
   made that way.

A symmetric matrix has no totals: a row called Total is the row of that variable.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice
from math import isnan, sqrt
from typing import NamedTuple

from linalg import InputError
from linalg.core.messages import Message, Option

from .numbers import Numbers
from .sheet import Sheet

Columns = Sequence[Sequence[float]]

# These are the kinds of summary that a row's name can suggest. A "vague" or an "extra" name may
# also be that of a person or a place.
NAMES = re.compile(
    r"(?P<total>(.*[ -]|sub|grand)?(totals?|summe|gesamt|итого|[합총소]?계|총합|合計|合计|总计)"
    r"|sum|overall|전국|전체)|(?P<mean>(?!above|below)(.* )?(mean|average|avg|평균|平均))"
    r"|(?P<statistic>(.* )?median|std|std? ?dev|standard (deviation|error)|variance|표준편차|분산)"
    r"|(?P<extra>min(imum)?|max(imum)?|sd|sem?|n|count|range|var|최소|최대|최솟값|최댓값)"
    r"|(?P<vague>(all|total|sum)( .*)?|world)|(?P<blank>)"
)
SURE, POSSIBLE, RECURRING, BLANK = range(4)  # These grade a name, from the strongest sign down.


class Name(NamedTuple):
    """A cell which says that its row may be a summary."""

    kind: str  # This is the name of a group in the pattern NAMES.
    weakness: int  # This is SURE, POSSIBLE, RECURRING or BLANK.
    is_outside: bool  # This is true if the cell is outside the column that names the rows.


def total_rows(
    numbers: Numbers, set_aside: dict[int, str], row_names: int | None, notes: list[str]
) -> list[int]:
    """The rows to set aside, by the three rules above."""
    sheet, values, n = numbers.sheet, numbers.values, len(numbers.sheet.lines)
    if is_symmetric(values):
        return []
    is_homework = n < 10 and not any(abs(x) >= 100 or x % 1 > 0 for xs in values for x in xs)
    worded = [j for j, why in set_aside.items() if why not in ("empty", "not chosen", "total")]
    worded += list(numbers.errors)[:1]  # "Total" may be written in a column of numbers.
    names = _summary_names(numbers, worded, row_names, is_homework)

    # Rule 1. All the names are tried first. Then the weakest are left out, until the figures agree.
    for weakest in BLANK, RECURRING, POSSIBLE, SURE:
        marked = {i: name for i, name in names.items() if name.weakness <= weakest}
        checked = {i: name for i, name in marked.items() if not _is_beside_summary(i, marked)}
        failed = list(islice(_failures(values, checked, sorted(marked)), 50))
        if checked and not failed:
            return sorted(marked)

    # Rule 2. "Max" may be a person, but not in a block of such names at the end of the table.
    extras = {i for i, name in names.items() if name == Name("extra", POSSIBLE, False)}
    if unclear := failed or sorted({*marked, *extras} if n - 1 in extras else marked):
        raise _question(sheet, unclear, "is named like a total, but its figures do not agree")

    # Rule 3.
    if (i := _total_by_figures(values, has_names=bool(worded))) is not None:
        evidence = "holds the sums or the means of other rows"
        if not is_homework:
            raise _question(sheet, [i], evidence)
        read = f"{sheet.row(i)} {evidence}, but is read as data: if it is not data, "
        notes.append(Message(read, _removal(sheet, [i])))
    return []


def kind_of_name(name: str) -> str | None:
    """The group of NAMES that a name belongs to, or None if it is an ordinary name."""
    found = NAMES.fullmatch(name[:60].partition("(")[0].replace(".", "").strip(" \t:*").lower())
    return found.lastgroup if found else None


def total_columns(numbers: Numbers) -> list[int]:
    """The columns whose name and figures both say total. pandas calls such a column "All"."""
    kinds = map(kind_of_name, map(numbers.sheet.title, numbers.measured))
    marks = {k: Name(x, SURE, False) for k, x in enumerate(kinds) if x == "total" or x == "vague"}
    rows = list(zip(*[column[:100] for column in numbers.values]))
    return [numbers.measured[k] for k in marks.keys() - _failures(rows, marks, list(marks))]


def is_symmetric(rows: Columns) -> bool:
    pairs = ((rows[i][j], rows[j][i]) for i in range(len(rows)) for j in range(i))
    return len(rows) == len(rows[0]) > 1 and not any(abs(a - b) > 1e-6 * abs(a) for a, b in pairs)


def _summary_names(
    numbers: Numbers, worded: list[int], row_names: int | None, is_homework: bool
) -> dict[int, Name]:
    """The rows that may be summaries, to judge by the `worded` columns, which hold text."""
    sheet, names = numbers.sheet, dict[int, Name]()
    # If no column tells the rows apart, text to the left of the numbers still names them.
    if row_names is None and worded and worded[0] <= numbers.measured[0]:
        row_names = worded[0]
    for j in worded:
        cells = sheet.cells(j)
        uses = Counter(cells)
        said = {cell: kind for cell in uses if (kind := kind_of_name(cell))}
        own_names = sheet.cells(row_names) if said and row_names is not None else []
        for i, kind in [(i, said[cell]) for i, cell in enumerate(cells) if cell in said]:
            once, above = uses[cells[i]] == 1, names[i - 1].weakness if i - 1 in names else BLANK
            # A row with an empty name is named by its other cells.
            is_own = j == row_names or j in numbers.errors or own_names and not own_names[i].strip()
            if kind == "blank" and j == worded[0] and above == SURE:
                weakness = SURE  # This continues a merged cell, whose text is in the row above.
            elif kind == "total" or (once and kind in ("mean", "statistic")):
                weakness = SURE
            elif i in names or (kind == "extra" and not once and above == BLANK):
                continue  # N and SE recur as directions, unless each follows a summary.
            elif kind == "blank" and j != worded[0] and (uses[cells[i]] > 2 or is_homework):
                continue  # An empty remark says nothing about its row.
            else:
                weakness = POSSIBLE if once else BLANK if kind == "blank" else RECURRING
            if is_own or i not in names or names[i].weakness != SURE:
                names[i] = Name(kind, weakness, not is_own)

    sure = {i: name for i, name in names.items() if name.weakness == SURE}
    outside = {i: name for i, name in sure.items() if name.is_outside}
    for i in _failures(numbers.values, outside, sorted(sure)):
        names[i] = names[i]._replace(weakness=POSSIBLE)

    def has_company(i: int) -> bool:
        return any(names[k].weakness <= names[i].weakness for k in (i - 1, i + 1) if k in names)

    return {i: name for i, name in names.items() if name.kind != "extra" or has_company(i)}


def _is_beside_summary(i: int, marked: dict[int, Name]) -> bool:
    """Whether row i is an SD, a Max or the like beside another summary, and so needs no test."""
    return marked[i].kind in ("statistic", "extra") and (i - 1 in marked or i + 1 in marked)


def _total_by_figures(values: Columns, has_names: bool) -> int | None:
    """The row that summarises the others, if the first, the last or the largest row does."""
    n, kind = len(values[0]), "named" if has_names else "bare"
    if n <= 3:  # So few rows may add up by chance.
        return None
    for i in sorted({0, n - 1, values[0].index(max(values[0]))}):
        # A row of means may follow the total, which then sums up only the rows above it.
        groups = [_all_but([i]), [slice(i)]] if i == n - 2 else [_all_but([i])]
        if any(_sums_up(values, i, group, kind, needed=2) for group in groups):
            return i
    return None


def _failures(values: Columns, names: dict[int, Name], marked: list[int]) -> Iterator[int]:
    """The rows in `names` whose figures do not agree with their names.

    The `marked` rows cut the table into runs. A summary must match the run above it, the run below
    it, or all the runs together.
    """
    runs = _all_but(marked)
    for i, above, below in zip(marked, runs, runs[1:]):
        if name := names.get(i):
            # One column may agree by chance, which is too little beside a code such as SUM.
            needed = min(2, len(values)) if name.is_outside else 1
            groups = [above], [below], runs
            if not any(_sums_up(values, i, group, name.kind, needed) for group in groups):
                yield i


def _all_but(rows: list[int]) -> list[slice]:
    return [slice(a + 1, b) for a, b in zip([-1, *rows], [*rows, None])]


def _sums_up(values: Columns, i: int, group: list[slice], kind: str, needed: int) -> bool:
    """Whether row i has the group's sums, means or medians, in at least `needed` columns.

    `kind` is a group of NAMES, or is "named" for a row with an ordinary name. It is "bare" if the
    rows have no names, and then means are no evidence.
    """
    is_total, has_no_name = kind == "total", kind in ("named", "bare")
    may_sum = kind not in ("mean", "statistic", "extra")
    sums = means = misses = 0
    for column in values:
        claimed, terms = column[i], list[float]()
        for rows in group:
            terms += column[rows]
        if isnan(total := sum(terms)):
            total = sum(terms := list(filterfalse(isnan, terms)))
        if isnan(claimed) or (m := len(terms)) < (1 if is_total else 2):
            continue
        middle = _median(terms) if kind == "statistic" else total / m
        places = len(repr(claimed).partition(".")[2].rstrip("0"))
        rounding = 1e-12 * abs(claimed) + (0 if "e" in repr(claimed) else 0.5 / 10**places)
        # With no name to go by, a figure of few digits is evidence only if it agrees exactly.
        if may_sum and abs(claimed - total) <= rounding * sqrt(m):  # Each term was rounded too.
            sums += is_total or (abs(claimed) > 40 * abs(claimed - total) and claimed not in terms)
        elif (error := abs(claimed - middle)) <= rounding:
            means += not has_no_name or (claimed != 0 and max(terms) - min(terms) > 40 * error)
        elif (misses := misses + 1) > (len(values) // 2 if is_total else min(2, len(values) // 3)):
            return False
    # Beside sums, a column of rates or of years may hold anything.
    has_sums = sums >= max(needed, misses - means)
    return has_sums or (kind != "bare" and means >= needed and not misses)


def _median(terms: list[float]) -> float:
    x, m = sorted(terms), len(terms)
    return (x[m // 2] + x[(m - 1) // 2]) / 2


def _question(sheet: Sheet, rows: list[int], evidence: str) -> InputError:
    """The error that asks the user whether these rows are totals."""
    return InputError(
        f"{sheet.row(rows[0])} {evidence}: ",
        _removal(sheet, rows),
        ", or keep it with ",
        Option("keep_totals", True),
    )


def _removal(sheet: Sheet, rows: list[int]) -> str:
    lines = ",".join(str(sheet.lines[i]) for i in rows) if rows[1:] else sheet.lines[rows[0]]
    return "delete it" if sheet.across else Message("leave it out with ", Option("skip", lines))
