"""Which records are the table. Above it may be a title, a header and units; below it, footnotes."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from linalg import InputError, ShapeError
from linalg.core.messages import Advice, Message, Option

from ...render.english import counted
from .cells import (
    GLUE,
    filled_count,
    first_lines,
    is_blank,
    quoted_columns,
    used_length,
    with_name_joined,
)
from .header import find_header, is_index_line
from .names import column_names
from .numerals import is_number, is_word, mostly_numbers
from .sheet import Records, Sheet, skipping

NOT_DATA = "as not part of the data"
CREDIT = r"(?i:sources?|notes?|자료|출처|주)\b"
FOOTNOTE = rf"[*†‡※(\[]|\d\)|{CREDIT}|[^:]*:(\s|$)"
SENTENCE = r"([^\W\d]\S* +){2}(\S+ +)+[^\W\d]{2}"


class Source(NamedTuple):
    """A file as `find_sheet` needs it. Lines count from 1."""

    records: list[str]  # There is one for each line or, after transposing, for each column.
    separator: str
    skipped: dict[int, list[str]]  # These are the cells of each line that the user left out.
    text: str = ""  # The text as it was written is kept only if it has quotes.
    across: Sequence[int] = ()  # After transposing, cell j of a record came from line across[j].


def find_sheet(source: Source, header: bool | None, notes: list[str]) -> Sheet:
    """The rows of the table, with the columns' names. The notes tell of every other line."""
    texts, (rows, comments) = source.records, _rows_and_comments(source)
    top, start = find_header(rows, header, notes)
    index_names: list[str] = []
    if start - 1 in top and start - 2 in top and is_index_line(rows, start):
        index_names, start = rows[start][: used_length(rows[start])], start + 1
    sheet = _body(rows, start, source.separator)
    # A program quotes every row alike, so the first few hundred cells are enough to judge by.
    first_rows = sheet.lines[: max(3, 300 // rows.width)]
    written = first_lines(source.text, first_rows[-1])[first_rows[0] - 1 :]
    sheet = sheet._replace(quoted=quoted_columns(written, source.separator, rows.width))
    names = column_names(rows, top, index_names, sheet, notes) if top else None
    if not top and header is None and (above := sheet.lines[0] - 1) in comments:
        cells = texts[above - 1][2:].split(GLUE)  # numpy writes its header after "# ".
        if len(cells) == rows.width > 1 and all(map(is_word, cells)):
            names, comments = [cell.strip() for cell in cells], comments - {above}
    outside = [rows.lines[i] for i in range(start) if i not in top]
    outside += [*rows.lines[start + len(sheet.lines) :], *comments]
    notes += skipping(
        "column" if source.across else "line", {n: texts[n - 1] for n in outside}, NOT_DATA
    )
    if not names and header is None:
        found = f"found no header, so {sheet.row(0)} is data: if it has the columns' names, use "
        notes.append(Message(found, Option("header", True)))
    header_line = rows.lines[start - 1] if top else 0
    return sheet._replace(header=names, left_out=_rows_left_out(sheet, source, header_line))


def transposed(source: Source, notes: list[str]) -> Source:
    """The table's columns as records. The table starts at the first line that is over half full."""
    rows, comments = _rows_and_comments(source)
    start = next((i for i in range(len(rows)) if 2 * filled_count(rows[i]) > rows.width), 0)
    # R's header has no cell above the row names.
    if len(rows[start]) == rows.width - 1 and all(map(is_word, rows[start])):
        source.records[rows.lines[start] - 1] = GLUE.join(["", *rows[start]])
    body = _body(rows, start, source.separator)
    outside = {*rows.lines, *comments} - {*body.lines}
    notes += skipping("line", {n: source.records[n - 1] for n in outside}, NOT_DATA)
    return Source(body.columns, source.separator, {}, across=body.lines)


def _rows_and_comments(source: Source) -> tuple[Records, set[int]]:
    """The records that are neither blank nor comments, and the line numbers of the comments."""
    texts = source.records
    if source.across:
        lines = [n for n, text in enumerate(texts, 1) if text.strip()]
        return Records(texts, lines, source.across), set()
    lines = [n for n, text in enumerate(texts, 1) if text[-1:].isdigit() or not is_blank(text)]
    opener = f"#{GLUE}" if source.separator == " " else "# "
    comments = {n for n, text in enumerate(texts, 1) if "#" in text and text.startswith(opener)}
    return Records(texts, [n for n in lines if n not in comments] if comments else lines), comments


def _rows_left_out(sheet: Sheet, source: Source, header_line: int) -> list[int]:
    """The lines that count as rows of data, although they are not read.

    A row of empty cells counts, unless it is below the last row. A line with nothing on it is only
    spacing, as in R and pandas. A skipped line counts if it is among the rows or holds numbers.
    """
    texts, first, last = source.records, sheet.lines[0], sheet.lines[-1]
    after = header_line or first - 1
    others = range(after + 1, last) if last - after > len(sheet.lines) else ()
    empty = [n for n in others if texts[n - 1].isspace() and GLUE in texts[n - 1]]
    return empty + [
        n
        for n, cells in source.skipped.items()
        if (first < n < last and cells != [""]) or (n > header_line and mostly_numbers(cells))
    ]


def _start_of_footnotes(rows: Records, start: int, separator: str) -> int:
    """The record at which the footnotes start, or the number of records if there are none.

    A footnote starts with a mark such as * or "Source", reads as a sentence, or is words below a
    blank line.
    """
    end = len(rows)
    for i in range(len(rows) - 1, start, -1):
        cells, numbers = rows[i], sum(map(is_number, rows.numeric_cells(i)))
        first = "".join(cells[: rows.first + 1]).strip()
        is_full = len(cells) == rows.width and filled_count(cells) > 1
        is_row = not is_word(first) or (is_full and 2 * numbers >= len(rows.numeric))
        if is_row and not re.match(f"{CREDIT} ?:", first):
            break
        is_split = separator == " " and not is_full  # The "cells" may be the words of a sentence.
        opening = " ".join(cells) if is_split else first
        if re.match(FOOTNOTE if numbers and not is_split else f"{FOOTNOTE}|{SENTENCE}", opening):
            end = i
        elif numbers or is_full:
            break
        elif rows.blank_below(i - 1) and rows.width > 1:
            end = i
    return end


def _body(rows: Records, start: int, separator: str) -> Sheet:
    """The rows above the footnotes. Their lengths may differ only by empty cells at the end."""
    lines, width = rows.lines[start : _start_of_footnotes(rows, start, separator)], rows.width
    if not lines:
        raise InputError("there are no rows of numbers below the header")
    sheet = Sheet(None, [], lines, rows.across, separator)
    texts = [rows.texts[n - 1] for n in lines]
    odd = [i for i, text in enumerate(texts) if text.count(GLUE) != width - 1]
    full = (text for text in texts if text.count(GLUE) == width - 1)
    needed = max((text.rstrip().count(GLUE) + 1 for text in full), default=width) if odd else width
    for i in odd:
        cells = with_name_joined(rows[start + i], width) if separator == " " else rows[start + i]
        if len(cells) < needed or used_length(cells) > width:
            raise ShapeError(
                f"{sheet.row(i)} has {counted(len(cells), 'cell')}, but most lines have {width} (a "
                "missing value needs NA, and a separator in a cell needs quotes): ",
                sheet.remedy(lines[i]),
            )
        texts[i] = GLUE.join((cells + [""] * width)[:width])
    # Only a batch of rows is ever split into cells, to spare memory.
    pieces, batch = [list[str]() for _ in range(width)], max(20, 5_000 // width)
    for i in range(0, len(texts), batch):
        cells = GLUE.join(texts[i : i + batch]).split(GLUE)
        for j, column in enumerate(pieces):
            column.append(GLUE.join(cells[j::width]))
    return sheet._replace(columns=[GLUE.join(pieces.pop()) for _ in range(width)][::-1])


def squared(records: list[str], is_symmetric: bool) -> list[str]:
    """The records, with a triangle of numbers padded to a square with missing values.

    Only half of a symmetric matrix may be left out, so any other triangle is an error.

    >>> [record.split(GLUE) for record in squared([f"1{GLUE}0.6", "2"], True)]
    [['1', '0.6'], ['', '2']]
    """
    # Ten lines are enough to recognise a triangle that is going to be refused.
    data = [
        i
        for i, record in enumerate(records if is_symmetric else records[:10])
        if is_number(record.rpartition(GLUE)[2])
        and not re.match(FOOTNOTE, record.partition(GLUE)[0])
    ]
    widths = [records[i].count(GLUE) + 1 for i in data]
    steps = {b - a for a, b in pairwise(widths)}
    if steps not in ({1}, {-1}) or not (is_symmetric or len(data) > 2 or widths == [1, 2]):
        return records
    if not is_symmetric:
        raise ShapeError(
            "the rows have different lengths, and form a triangle: write every row in full",
            Advice(", or if this is half of a covariance matrix, use ", Option("covariance", True)),
        )
    for i in data:
        row = records[i].split(GLUE)
        at = len(row) if steps == {1} else int(is_word(row[0]))
        records[i] = GLUE.join(row[:at] + [""] * (max(widths) - len(row)) + row[at:])
    return records
