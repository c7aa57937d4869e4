"""From text to records: lines of cells. The separator is the one that makes the best table."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from linalg import InputError

from .numerals import is_number, is_word

SEPARATORS = "\t;|, "  # in order of preference; a space stands for any run of spaces and tabs
MOST_CELLS = 5_000_000


class Record(NamedTuple):
    line: int
    cells: list[str]


def records_of(text: str) -> tuple[str, list[Record]]:
    """The separator, and the records that are not blank."""
    opening = _opening(text)
    trials = {s: _trial(opening, s) for s in SEPARATORS if s in opening}
    merits = {s: _merit(records, s) for s, records in trials.items()}
    # If none makes a table there is only one column, which a comma would spoil.
    separator = max(filter(merits.get, merits), key=merits.__getitem__, default="\t")
    cells = usual_width(trials.get(separator, [])) * text.count("\n")
    if max(cells, 0 if separator == " " else text.count(separator)) > MOST_CELLS:
        raise InputError(
            f"the table is over the limit of {MOST_CELLS:,} cells: use a sample of its rows"
        )
    return separator, list(split(text, separator))


def split(text: str, separator: str) -> Iterator[Record]:
    r"""
    >>> list(split('a  "b c"\n\n1 2\n', " "))
    [Record(line=1, cells=['a', 'b c']), Record(line=3, cells=['1', '2'])]
    """
    lines: Iterable[str] = (found[0] for found in re.finditer(".*\n|.+", text))
    if separator == " ":
        lines = (" ".join(line.split()) + "\n" for line in lines)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            if "\n" in "".join(cells) and any(_hides_rows(cell, separator) for cell in cells):
                raise csv.Error
            if not _is_blank(cells):
                yield Record(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f'line {line} has a quotation mark (") that is not closed, or a cell of over '
            f"{csv.field_size_limit():,} characters: mend that line"
        ) from None


def usual_width(records: Iterable[Record]) -> int:
    """The commonest number of cells among the records that hold a number. Ties go to the wider."""
    widths = Counter(len(cells) for _, cells in records if any(map(is_number, cells)))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def filled_count(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def used_length(cells: Sequence[str]) -> int:
    """How many cells there are before the empty ones at the end."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1].strip()), 0)


def with_name_joined(cells: list[str], width: int) -> list[str]:
    """Where spaces separate the cells, a row that is too long may have a name of several words.

    >>> with_name_joined(["New", "York", "11.1", "254"], 3)
    ['New York', '11.1', '254']
    """
    if len(cells) <= width:
        return cells
    start = next((j for j, cell in enumerate(cells) if is_word(cell)), 0)
    name = list(takewhile(is_word, cells[start:]))
    if len(name) != len(cells) - width + 1:
        return cells
    return [*cells[:start], " ".join(name), *cells[start + len(name) :]]


def is_comment(cells: list[str], separator: str) -> bool:
    return cells[0] == "#" if separator == " " else cells[0].startswith("# ")


def _opening(text: str) -> str:
    """Enough whole lines to judge the separator by."""
    end = 0
    for count, found in enumerate(islice(re.finditer(".*\n|.+", text), 60)):
        if count >= 8 and end > 20_000:
            break
        end = found.end()
    return text[:end]


def _trial(opening: str, separator: str) -> list[Record]:
    """The records that the opening would have, up to any that cannot be read."""
    records = []
    try:
        for record in split(opening, separator):
            records.append(record)
    except InputError:
        pass
    return records


def _merit(records: list[Record], separator: str) -> tuple[int, ...]:
    """How many rows agree in width, counting a header; and then, how much of them is numbers."""
    width = usual_width(records)
    fitting = [i for i, (_, cells) in enumerate(records) if len(cells) == width]
    rows = [i for i in fitting if any(map(is_number, records[i].cells))]
    if width < 2:
        return ()
    cells = records[rows[-1]].cells
    if separator == " " and any(cell[-1:] in ",;" and is_number(cell[:-1]) for cell in cells[:-1]):
        return ()
    # Commas and spaces turn up inside cells. The others hardly do, so they win a tie.
    digits = sum(len(cell) for cell in cells[:50] if is_number(cell))
    return len(rows) + (rows[0] - 1 in fitting), separator not in ", ", digits * (separator in ", ")


def _is_blank(cells: list[str]) -> bool:
    """Whether there is nothing but separators, a ruled line or a code fence."""
    if cells and cells[0][:1].isalnum():
        return False
    text = "".join(cells).strip()
    return not text or text.startswith("```") or ("---" in text and not text.strip("-:+= "))


def _hides_rows(cell: str, separator: str) -> bool:
    """Whether a stray quotation mark has made one cell of what should be rows of numbers."""
    rows = [line.split(separator) for line in cell.split("\n") if "\n" in cell]
    return any(len(row) > 1 and 2 * sum(map(is_number, row)) >= len(row) for row in rows)
