"""The rows that sum up other rows. Left in, one of them would be the whole of PC1.

A row is set aside if its name and its figures both say so. If only one does, the reading stops.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice
from math import isnan, sqrt

from linalg import InputError
from linalg.core.messages import Message, Option

from .numbers import Numbers
from .sheet import Sheet

Columns = Sequence[Sequence[float]]

# What a row's name may say that it is. A vague name, or an extra, may be a person's or a place's.
NAMES = re.compile(
    r"(?P<total>(.*[ -]|sub|grand)?(totals?|summe|gesamt|итого|[합총소]?계|총합|合計|合计|总计)"
    r"|sum|overall|전국|전체)|(?P<mean>(?!above|below)(.* )?(mean|average|avg|평균|平均))"
    r"|(?P<statistic>(.* )?median|std|std? ?dev|standard (deviation|error)|variance|표준편차|분산)"
    r"|(?P<extra>min(imum)?|max(imum)?|sd|sem?|n|count|range|var|최소|최대|최솟값|최댓값)"
    r"|(?P<vague>(all|total|sum)( .*)?|world)|(?P<blank>)"
)
SURE, POSSIBLE, RECURRING, BLANK = range(4)  # how much doubt there is that a name marks a summary


def kind_of_name(name: str) -> str | None:
    found = NAMES.fullmatch(name[:60].partition("(")[0].replace(".", "").strip(" \t:*").lower())
    return found.lastgroup if found else None


def total_rows(set_aside: dict[int, str], numbers: Numbers) -> list[int]:
    """The totals, subtotals and statistics. Their names may be in any column that has words."""
    sheet, values, n = numbers.sheet, numbers.values, len(numbers.sheet.lines)
    if is_symmetric(values):
        return []
    naming = [j for j, why in set_aside.items() if why not in ("empty", "not chosen", "total")]
    naming += list(numbers.errors)[:1]
    kinds, doubts = _named_rows(sheet, naming)
    for most_doubt in BLANK, RECURRING, POSSIBLE, SURE:
        marks = {i for i in kinds if doubts[i] <= most_doubt}
        # An SD or a Max is plainly no data if the mean beside it leaves it out.
        beside = {i for i in marks if kinds[i] in ("statistic", "extra") and {i - 1, i + 1} & marks}
        checked = {i: kinds[i] for i in marks - beside}
        failed = list(islice(_failures(values, checked, sorted(marks)), 50))
        if checked and not failed:
            return sorted(marks)
    extras = {i for i in kinds if kinds[i] == "extra" and doubts[i] == POSSIBLE}
    if doubtful := failed or sorted(marks | extras if n - 1 in extras else marks):
        raise _mixed(sheet, doubtful, "is named like a total, but its figures do not agree")
    # By its figures alone, a total is the first row, the last or the largest. Means may follow it.
    for i in {0, n - 1, values[0].index(max(values[0]))} if n > (3 if naming else 5) else ():
        others = [_all_but([i]), [slice(i)]] if i == n - 2 else [_all_but([i])]
        if any(_sums_up(values, i, group, "named" if naming else "bare") for group in others):
            raise _mixed(sheet, [i], "holds the sums or the means of other rows")
    return []


def total_columns(numbers: Numbers) -> list[int]:
    """The columns whose name and figures both say total."""
    kinds = map(kind_of_name, map(numbers.sheet.title, numbers.measured))
    marks = {k: kind for k, kind in enumerate(kinds) if kind == "total"}
    rows = list(zip(*[column[:100] for column in numbers.values]))
    return [numbers.measured[k] for k in marks.keys() - _failures(rows, marks, list(marks))]


def is_symmetric(rows: Columns) -> bool:
    """In such a table, a row named Total is that variable's, and no sum."""
    pairs = ((rows[i][j], rows[j][i]) for i in range(len(rows)) for j in range(i))
    return len(rows) == len(rows[0]) > 1 and not any(abs(a - b) > 1e-6 * abs(a) for a, b in pairs)


def _named_rows(sheet: Sheet, naming: Sequence[int]) -> tuple[dict[int, str], dict[int, int]]:
    """The rows that may be summaries: the kind of each, and the doubt about it."""
    kinds, doubts = dict[int, str](), dict[int, int]()
    for j in naming:
        cells = sheet.cells(j)
        uses = Counter(cells)
        said = {cell: kind for cell in uses if (kind := kind_of_name(cell))}
        for i, kind in [(i, said[cell]) for i, cell in enumerate(cells) if cell in said]:
            # An "average" that recurs may be a class. A blank below a total is its merged cell.
            once = uses[cells[i]] == 1
            is_merged = kind == "blank" and j == naming[0] and doubts.get(i - 1) == SURE
            if kind == "total" or is_merged or (once and kind in ("mean", "statistic")):
                kinds[i], doubts[i] = kind, SURE
            elif kind == "extra" and not once and doubts.get(i - 1, BLANK) == BLANK:
                continue  # N and SE recur as directions, unless each follows a summary
            elif i not in kinds and (kind != "blank" or j == naming[0] or uses[cells[i]] < 3):
                kinds[i] = kind
                doubts[i] = POSSIBLE if once else BLANK if kind == "blank" else RECURRING
    alone = {i for i in kinds if all(doubts.get(k, BLANK) > doubts[i] for k in (i - 1, i + 1))}
    return {i: kind for i, kind in kinds.items() if kind != "extra" or i not in alone}, doubts


def _failures(values: Columns, kinds: dict[int, str], marks: list[int]) -> Iterator[int]:
    """The rows that sum up neither the run above them, nor that below, nor all unmarked rows."""
    runs = _all_but(marks)
    for i, above, below in zip(marks, runs, runs[1:]):
        groups = [above], [below], runs
        if i in kinds and not any(_sums_up(values, i, group, kinds[i]) for group in groups):
            yield i


def _all_but(rows: list[int]) -> list[slice]:
    return [slice(a + 1, b) for a, b in zip([-1, *rows], [*rows, None])]


def _sums_up(values: Columns, i: int, group: list[slice], kind: str) -> bool:
    """Whether row i has the group's sums, means or medians. A "bare" row has no cell for a name."""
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
        if may_sum and abs(claimed - total) <= rounding * sqrt(m):  # each term was rounded
            sums += is_total or (abs(claimed) > 40 * abs(claimed - total) and claimed not in terms)
        elif (error := abs(claimed - middle)) <= rounding:
            means += not has_no_name or (claimed != 0 and max(terms) - min(terms) > 40 * error)
        elif (misses := misses + 1) > (len(values) // 2 if is_total else min(2, len(values) // 3)):
            return False
    # Beside sums, a column of rates or of years may hold anything.
    enough = 2 if has_no_name else 1
    return sums >= max(enough, misses - means) or (
        kind != "bare" and means >= enough and not misses
    )


def _median(terms: list[float]) -> float:
    x, m = sorted(terms), len(terms)
    return (x[m // 2] + x[(m - 1) // 2]) / 2


def _mixed(sheet: Sheet, rows: list[int], evidence: str) -> InputError:
    lines = ",".join(str(sheet.lines[i]) for i in rows) if rows[1:] else sheet.lines[rows[0]]
    remedy = "delete it" if sheet.across else Message("leave it out with ", Option("skip", lines))
    return InputError(
        f"{sheet.row(rows[0])} {evidence}: ",
        remedy,
        ", or keep it with ",
        Option("keep_totals", True),
    )
