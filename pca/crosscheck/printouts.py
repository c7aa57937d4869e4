"""The tables of numbers in any text: a file, a console's printout, or a matrix typed in place.

Each line is a label and some numbers, or else it is words. A table is a run of lines of numbers,
and the words above it are its title and header. Nothing here depends on which program wrote it.
"""

import csv
import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import groupby, pairwise
from typing import NamedTuple

from linalg import InputError
from linalg.core.decimals import long_decimals

from .labels import claim_of, is_list_label, kind_of
from .numbers import value_of
from .tidying import BLANK, SAVE, answers_in, tidied

WORD = re.compile(r"""\[\d+,\](?= +\S)|\[,\d+\]|[^\s|│┆&\\\[\](){}=:;,"'*]+""")
MISSING = re.compile(r"[-+]?(nan|NaN|NA|inf|Inf)")
GARBLED = re.compile(r"[-+]?\d*\.\d+(?!%?\.?$)\D.*")  # as in 0.5x and 0.5.1
# A number that only counts, as in "PC 1 = 2.48", "top 2 values" and "9. Compute the scores".
COUNTER = r"(?<!\S)\d+(?= *[:=]| +[^\W\d])|^\d+\.(?= +[^\W\d])"
TITLE = re.compile(r"=|: *$|^ *(\$|Columns? \d)")
CONTINUED = re.compile(r" *Columns? \d")  # as Octave heads each piece of a wide table


class Grid(NamedTuple):
    """A table of numbers as they were written. A blank is None."""

    rows: list[list[Decimal | None]]
    labels: list[str]  # of the rows, if they have any
    header: list[str]
    title: Sequence[str] = ()  # the lines of words above the header
    blanks: bool = False  # whether its blanks are numbers too small to be shown

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def caption(self) -> str:
        """The words by which a person would find it."""
        words = [*self.title[-1:], *self.labels, *self.header, f"{self.rows[0][0]} …"][0]
        return " ".join(words.strip(":= ").split())


class Printout(list[Grid]):
    """The tables of a text, and the names of any other parts of it that were left out."""

    unchecked: Sequence[str] = ()


class _Line(NamedTuple):
    """A word's place is its field, if the line is delimited, or else the column where it ends."""

    text: str
    delimited: bool
    words: dict[int, str]
    label: str = ""
    cells: dict[int, str] = {}  # the words that are numbers, unless the line is only words


def read_printout(text: str, decimal: str | None = None) -> Printout:
    """The tables. `decimal` is the decimal mark, if it is known.

    >>> [grid] = read_printout("Standard deviations:\\n[1] 1.575 0.995\\n[3] 0.597")
    >>> grid.title, grid.rows
    (['Standard deviations:'], [[Decimal('1.575'), Decimal('0.995'), Decimal('0.597')]])
    """
    answers = answers_in(text)
    lines = [_split(line) for line in tidied(answers, decimal) if re.search(r"[\w=]", line)]
    lines = [
        line._replace(cells={}) if _numbers_the_columns(line, lines[i + 1 : i + 9]) else line
        for i, line in enumerate(lines)
    ]
    if len(lines) == 1 and lines[0].cells and not lines[0].label:
        others = [word for place, word in lines[0].words.items() if place not in lines[0].cells]
        if (others := [word for word in others if word != "and"]) and not claim_of(
            " ".join(others)
        ):
            raise InputError(f"{others[0][:40]!r} is not a number")
    grids, above = list[Grid](), list[_Line]()
    for is_table, run in groupby(lines, key=lambda line: bool(line.cells)):
        if is_table:
            _add(grids, _grid(list(run), above))
            continue
        above = [line for line in run if line.text != "="]
        if grids and above and above[0].text.startswith("Name: "):  # pandas, below a column
            grids[-1] = grids[-1]._replace(header=[above.pop(0).text[6:]] * grids[-1].shape[1])
    if not grids:
        raise InputError("there are no numbers to check")
    printout = _with_rows_merged(grids)
    printout.unchecked = () if answers == text else ("the working",)
    return printout


def _split(text: str) -> _Line:
    bare = re.sub(r'"[^"]*"', "", text)
    mark = max((mark for mark in "\t;|," if mark in bare), key=bare.count, default=None)
    if re.search(r"[\[\]{=:]|\(-?[\d.]|\.\d+%? +[^\s|]|\w +-?\d*\.\d", bare):  # a list, or prose
        mark = None
    try:
        fields = next(csv.reader([text], delimiter=mark)) if mark else []
    except csv.Error as error:
        raise InputError(f"the line that starts {text[:20]!r} cannot be read: {error}") from None
    words = {j: field.strip() for j, field in enumerate(fields) if field.strip()}
    words = words or {word.end(): word[0] for word in WORD.finditer(text)}
    cells = {place: word for place, word in words.items() if _is_cell(word)}
    for counter in [] if fields else re.finditer(COUNTER, text):
        cells.pop(counter.end(), None)
    before = [word for place, word in words.items() if place < min(cells, default=0)]
    missing = [word for word in words.values() if MISSING.fullmatch(word)]
    label_words = len(before) if cells else 1
    if missing and len(words) - len(cells) - len(missing) <= label_words:
        raise InputError(f"a number is missing in {text.strip()[:60]!r}: {SAVE}")
    for place, word in list(words.items())[1:] if cells else ():
        if place not in cells and GARBLED.fullmatch(word):
            raise InputError(f"{word[:40]!r} is not a number")
    label, last_word = " ".join(before), "".join(before[-1:])
    if all(cell.lstrip("+-").isdecimal() for cell in cells.values()):
        # Whole numbers may belong to a title, as in "2 components extracted" or "obs = 50". But in
        # "λ2 = 21" the label says that the number is a result.
        is_result = re.search("[:=]", text) and is_list_label(label)
        ends_a_title = re.search("[:=]|Column", text) or (len(cells) == 1 and last_word.isalpha())
        if not cells or len(before) + len(cells) < len(words) or (ends_a_title and not is_result):
            return _Line(text, bool(fields), words)
    return _Line(text, bool(fields), words, label, cells)


def _is_cell(word: str) -> bool:
    return word == BLANK or value_of(word) is not None


def _counts(cells: Sequence[str]) -> bool:
    return all(map(str.isdecimal, cells)) and all(int(a) + 1 == int(b) for a, b in pairwise(cells))


def _numbers_the_columns(line: _Line, below: list[_Line]) -> bool:
    """Whether a line counts 0, 1, 2, above rows that have labels or no whole numbers."""
    cells = list(line.cells.values())
    if line.label or not (cells and below and below[0].cells):
        return False
    if line.text.startswith(" ") and line.cells.keys() == below[0].cells.keys():
        names = all(cell.isdecimal() and int(cell) for cell in cells)
        if names and all("." in cell for cell in below[0].cells.values()):  # R's named vector
            return True
    if not _counts(cells):
        return False
    if line.delimited and line.text.rstrip().endswith(","):  # a row whose number is missing
        return False
    rest = [cell for other in below for cell in list(other.cells.values())[-len(cells) :]]
    if below[0].label or len(below[0].cells) > len(cells):
        return "]" not in line.text
    if "]" in line.text or cells[0] != "0" or any(x.lstrip("-").isdecimal() for x in rest):
        return False
    # A lone 0 may be the least of ascending variances.
    values = [float(value_of(cell) or 0) for cell in rest]
    ascending = len(values) > 1 and values == sorted(values) and values[0] * 10**14 > values[-1]
    return len(cells) > 1 or not ascending


def _grid(lines: list[_Line], above: list[_Line]) -> Grid:
    power = 0
    if len(lines) > 1 and lines[0].text.rstrip().endswith("*"):  # a common factor: 1.0e+03 *
        power, lines = Decimal(value_of(min(lines[0].cells.values())) or 1).adjusted(), lines[1:]
    fewest = min(len(line.cells) for line in lines)
    lines = [_relabelled(x, len(x.cells) - fewest if x.label else 0) for x in lines]
    headings = [line for line in above[:-3:-1] if not TITLE.search(line.text)]
    while fewest > 1 and _starts_with_an_index(lines, headings):
        lines, fewest = [_relabelled(line, 1) for line in lines], fewest - 1
    places = list(max(lines, key=lambda line: len(line.cells)).cells)
    header_line = next((line for line in headings if _names(line, places)), None)
    header = _names(header_line, places) if header_line else []
    header = _names_between(lines[0], len(places)) or header
    rows: list[list[Decimal | None]] = []
    for line in lines:
        cells = list(line.cells.values())
        empty = header.index("Difference") if "Difference" in header else len(cells)
        if line.cells.keys() <= set(places) and "Difference" not in header:  # it keeps its columns
            cells = [line.cells.get(place, "") for place in places]
        cells[empty:empty] = [""] * (len(places) - len(cells))
        rows.append([_scaled(value_of(cell), power) for cell in cells])
    labels = [line.label for line in lines] if any(line.label for line in lines) else []
    title = [line.text for line in above[-4:] if line is not header_line]
    return Grid(rows, labels, header, title, any(BLANK in line.text for line in lines))


def _starts_with_an_index(lines: list[_Line], headings: list[_Line]) -> bool:
    """Whether the first column is whole numbers that count, or that the header leaves unnamed."""
    first, *rest = zip(*(line.cells.values() for line in lines))
    if not all(map(str.isdecimal, first)) or "]" in lines[0].text[-2:]:
        return False
    if headings and not lines[0].label and min(lines[0].cells) < min(headings[0].words, default=0):
        return headings[0].delimited or len(headings[0].words) <= len(rest) or _counts(first)
    fractions = not all(cell.lstrip("-").isdecimal() for column in rest for cell in column)
    marked = headings or lines[0].label or len(first) not in (1, len(rest) + 1)
    return bool(fractions and marked and first[0] in ("0", "1") and _counts(first))


def _relabelled(line: _Line, count: int) -> _Line:
    """With its first numbers in the label, as in "comp 1" and "Fiat 128", if they are whole."""
    first = list(line.cells.values())[:count]
    if not all(map(str.isdecimal, first)):
        return line
    label = " ".join([line.label, *first]).strip()
    return line._replace(label=label, cells=dict(list(line.cells.items())[count:]))


def _names(line: _Line, places: list[int]) -> list[str]:
    """The name above each of these places, if this line is a header."""
    text = re.sub(r"[|│┆&\\]", " ", line.text).rstrip()
    if line.delimited and set(places) <= line.words.keys():
        return [line.words[place] for place in places]
    flush = [text[a:b].strip() for a, b in pairwise([0, *places])]  # each ends with its column
    flush = flush if all(flush) and " ".join(flush).split() == text.split() else []
    plain = [] if any("  " in name for name in flush) else flush
    splits = plain, list(line.words.values()), re.split(r"\s{2,}", text.strip()), flush
    counts = len(places), len(places) + (")" not in text)  # The row labels may have a name too.
    headers = [names[-len(places) :] for names in splits if len(names) in counts]
    # A name may have several words, as "Std dev" does. The best split gives the most known labels.
    return max(headers, key=lambda names: sum(map(bool, map(claim_of, names[:50]))), default=[])


def _names_between(line: _Line, width: int) -> list[str]:
    """The words before each number, if all have some, as in "variance = 2.48, ratio = 0.62"."""
    runs = groupby(line.words, key=line.cells.__contains__)
    names = [" ".join(map(line.words.__getitem__, run)) for is_cell, run in runs if not is_cell]
    return names[:width] if line.label and len(names) >= width > 1 and not line.delimited else []


def _scaled(number: Decimal | None, power: int) -> Decimal | None:
    with long_decimals(30):
        return number.scaleb(power) if number is not None and power else number


def _add(grids: list[Grid], grid: Grid) -> None:
    """A table that is too wide for the screen goes on in pieces, under new column names alone."""
    last = grids[-1] if grids else Grid([], [], [])
    known = [line.split() for line in last.title]
    news = [line for line in grid.title if line.split() not in known]
    # FactoMineR repeats labels such as cos2 in its header, but no table repeats any other name.
    repeated = set(grid.header) & set(last.header)
    renamed = last.header and grid.header and all(map(claim_of, repeated)) and not news
    goes_on = grids and (renamed or (len(news) == 1 and CONTINUED.match(news[0])))
    if goes_on and (last.labels, len(last.rows)) == (grid.labels, len(grid.rows)):
        rows = [a + b for a, b in zip(last.rows, grid.rows)]
        header, blanks = last.header + grid.header, last.blanks or grid.blanks
        grids[-1] = Grid(rows, last.labels, header, last.title, blanks)
    elif goes_on and (set(last.labels) & set(grid.labels) or not last.labels + grid.labels):
        raise InputError(f"the pieces of this wide table do not have the same rows: {SAVE}")
    else:
        grids.append(grid)


def _with_rows_merged(grids: list[Grid]) -> Printout:
    """Rows that a loop printed one at a time, as "Eigenvector 1" and so on, make one table."""
    groups: dict[object, list[Grid]] = {}
    for i, grid in enumerate(grids):
        lone = len(grid.rows) == 1 and not grid.header and (grid.labels or grid.title)
        named = grid._replace(labels=grid.labels or [grid.caption]) if lone else grid
        groups.setdefault((kind_of(named.labels[0]), grid.shape) if lone else i, []).append(named)
    printout = Printout()
    for first, *others in groups.values():
        rows = first.rows + [grid.rows[0] for grid in others]
        labels = first.labels + [grid.labels[0] for grid in others]
        printout.append(first._replace(rows=rows, labels=labels))
    return printout
