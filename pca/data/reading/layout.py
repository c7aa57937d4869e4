"""Which records are the table. Above it may be a title, a header and units; below it, footnotes."""

import re
from collections.abc import Iterable
from itertools import pairwise

from linalg import InputError, ShapeError

from ...render.english import counted, listing
from .cells import GLUE, filled_count, is_blank, used_length, with_name_joined
from .header import column_names, find_header
from .numerals import is_number, is_word, mostly_numbers
from .sheet import Records, Sheet, shown

CREDIT = r"(?i:sources?|notes?|자료|출처|주)\b"
FOOTNOTE = rf"[*†‡※(\[]|\d\)|{CREDIT}|[^:]*:(\s|$)"
SENTENCE = r"([^\W\d]\S* +){2}(\S+ +)+[^\W\d]{2}"


def find_sheet(
    texts: list[str],
    separator: str,
    header: bool | None,
    transpose: bool,
    skipped: dict[int, str],
    notes: list[str],
) -> Sheet:
    """The table among the records. `skipped` has the lines that the user left out, by number."""
    lines = [n for n, text in enumerate(texts, 1) if text[-1:].isdigit() or not is_blank(text)]
    opener = f"#{GLUE}" if separator == " " else "# "
    comments = {n for n, text in enumerate(texts, 1) if "#" in text and text.startswith(opener)}
    rows = Records(texts, [n for n in lines if n not in comments] if comments else lines)
    if transpose:  # the table starts at the first line that is over half full
        start = next((i for i in range(len(rows)) if 2 * filled_count(rows[i]) > rows.width), 0)
        if len(rows[start]) == rows.width - 1 and all(map(is_word, rows[start])):  # R's header
            texts[rows.lines[start] - 1] = GLUE.join(["", *rows[start]])
        turned = _body(rows, start, separator)
        _note_skipped("line", texts, {*lines} - {*turned.lines}, notes)
        texts, comments, skipped = turned.columns, set(), {}
        rows = Records(texts, [n for n, t in enumerate(texts, 1) if t.strip()], turned.lines)

    top, start = find_header(rows, header, notes)
    sheet = _body(rows, start, separator)
    names = column_names(rows, top, sheet, notes) if top else None
    if not top and header is None and (above := sheet.lines[0] - 1) in comments:
        cells = texts[above - 1].removeprefix(opener).split(GLUE)  # as numpy writes its header
        if len(cells) == rows.width > 1 and all(map(is_word, cells)):
            names, comments = [cell.strip() for cell in cells], comments - {above}
    outside = [rows.lines[i] for i in range(start) if i not in top]
    outside += [*rows.lines[start + len(sheet.lines) :], *comments]
    _note_skipped("column" if transpose else "line", texts, outside, notes)
    header_line = rows.lines[start - 1] if top else 0
    return sheet._replace(header=names, left_out=_rows_left_out(sheet, texts, header_line, skipped))


def _rows_left_out(
    sheet: Sheet, texts: list[str], header_line: int, skipped: dict[int, str]
) -> list[int]:
    """The lines that count as rows of data, although they are not read.

    A row of empty cells counts, unless it is below the last row. A line with nothing on it is only
    spacing, as in R and pandas. A skipped line counts if it is among the rows, or is numbers.
    """
    first, last = sheet.lines[0], sheet.lines[-1]
    after = header_line or first - 1
    others = range(after + 1, last) if last - after > len(sheet.lines) else ()
    empty = [n for n in others if texts[n - 1].isspace() and GLUE in texts[n - 1]]
    return empty + [
        n
        for n, line in skipped.items()
        if (first < n < last and line.strip())
        or (n > header_line and mostly_numbers(line.replace('"', "").split(sheet.separator)))
    ]


def _note_skipped(word: str, texts: list[str], lines: Iterable[int], notes: list[str]) -> None:
    if places := [f"{word} {n} ({shown(texts[n - 1])})" for n in sorted(lines)]:
        notes.append(f"skipped {listing(places, 4)}, as not part of the data")


def _start_of_footnotes(rows: Records, start: int, separator: str) -> int:
    """Footnotes are marked, or are words that read as prose or follow a blank line."""
    end = len(rows)
    for i in range(len(rows) - 1, start, -1):
        cells, numbers = rows[i], sum(map(is_number, rows.numeric_cells(i)))
        is_full = len(cells) == rows.width and filled_count(cells) > 1
        is_row = not is_word(cells[0]) or (is_full and 2 * numbers >= len(rows.numeric))
        if is_row and not re.match(f"{CREDIT} ?:", cells[0]):
            break
        is_split = separator == " " and not is_full  # into words, and not cells
        opening = " ".join(cells) if is_split else cells[0].strip()
        if re.match(FOOTNOTE if numbers and not is_split else f"{FOOTNOTE}|{SENTENCE}", opening):
            end = i
        elif numbers or is_full:
            break
        elif rows.blank_below(i - 1) and rows.width > 1:
            end = i
    return end


def _body(rows: Records, start: int, separator: str) -> Sheet:
    """The rows down to any footnotes. Only separators at their ends may vary their length."""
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
                f"gap needs NA, and a separator in a cell needs quotes): ",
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


def squared(rows: list[list[str]]) -> list[list[str]]:
    """The same rows, but that a ragged triangle is padded with gaps.

    >>> squared([["p", "1", "0.6"], ["q", "2"]])
    [['p', '1', '0.6'], ['q', '', '2']]
    """
    data = [row for row in rows if is_number(row[-1]) and not re.match(FOOTNOTE, row[0])]
    steps = {len(b) - len(a) for a, b in pairwise(data)}
    if steps in ({1}, {-1}):
        width = max(map(len, data))
        for row in data:
            at = len(row) if steps == {1} else int(is_word(row[0]))
            row[at:at] = [""] * (width - len(row))
    return rows
