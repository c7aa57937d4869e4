"""From text to records, which are lines of cells. The separator is the one that makes a table."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from linalg import InputError
from linalg.core.messages import Message, Option

from .limits import MOST_CELLS, check_size
from .numerals import is_gap, is_number, is_word

# The separators are in order of preference. The space stands for any run of spaces and tabs.
SEPARATORS = "\t;|, "
# A row or a column is kept as one string, with this between its cells. As a list of strings it
# would take four times the memory.
GLUE = "\x1f"
IN_QUOTES = '"(?:[^"]|"")*"'
QUOTED_NUMBER = r'"-?\d+(\.\d+)?"'
EITHER_MARK = Message(Option("decimal", "."), " or ", Option("decimal", ","))


def records_of(text: str, separator: str) -> list[str]:
    r"""One record for each line. A record that runs over several lines is followed by empty ones.

    >>> records_of('a  "b c"\n1 2', " ")[0].split(GLUE)
    ['a', 'b c']
    """
    if separator == " ":
        check_size(cells=text.count("\n"))
        text = "\n".join(" ".join(line.split()) for line in text.split("\n"))
    if len(text) > MOST_CELLS:
        check_size(cells=text.count(separator) + text.count("\n"))
    if '"' not in text or separator == GLUE:  # In a workbook's cell, a quote is only text.
        return text.replace(separator, GLUE).split("\n")
    lines, records = text.split("\n"), list[str]()
    # An extra line is added. A record reaches that line only if a quote was left open.
    ended = (line + "\n" for line in [*lines, ""])
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            start, end = len(records), reader.line_num
            if end > start + 1:
                spanned = (line.replace('"', "").split(separator) for line in lines[start:end])
                rows = sum(len(row) >= len(cells) and any(map(is_number, row)) for row in spanned)
                if end > len(lines) or rows > 1:  # A stray quote has joined rows into one cell.
                    raise csv.Error
            records += [GLUE.join(cells)] + [""] * (end - start - 1)
    except csv.Error:
        raise InputError(
            f'line {len(records) + 1} has a quotation mark (") that is not closed, or a cell of '
            f"over {csv.field_size_limit():,} characters: correct it, or use ",
            Option("skip", len(records) + 1),
        ) from None
    return records


def rough_records(text: str, separator: str) -> list[str]:
    """The records of a part of the file, in which a quote that is left open is no error."""
    try:
        return records_of(text, separator)
    except InputError:
        return records_of(text.replace('"', ""), separator)


def cells_as_written(record: str, separator: str) -> list[str]:
    """The cells of a record of the file, with their quotes and the spaces around them.

    >>> cells_as_written('"a;b"; 2;', ";")
    ['"a;b"', ' 2', '']
    """
    if separator == " ":
        return re.findall(rf"\s*(?:{IN_QUOTES}\S*|\S+)\s*", record) or [record]
    mark = re.escape(separator)
    return re.findall(rf"((?: *{IN_QUOTES})?[^{mark}]*){mark}", record + separator)


def quoted_columns(lines: list[str], separator: str, width: int) -> list[int]:
    """The columns of numbers in needless quotes, if there are also numbers without quotes.

    That is how R writes a category. A number with a comma or a space in it may need its quotes.

    >>> quoted_columns(['"1",118,"2,5"', '"2",484,"3,5"'], ",", 3)
    [0]
    """
    if not any(re.search(QUOTED_NUMBER, line) for line in lines):
        return []
    rows = [cells_as_written(line, separator) for line in lines]
    full = zip(*[cells for cells in rows if len(cells) == width])
    columns = [[cell.strip() for cell in column if not is_gap(cell.strip('" '))] for column in full]
    quoted = [
        j
        for j, cells in enumerate(columns)
        if cells and all(re.fullmatch(QUOTED_NUMBER, cell) for cell in cells)
    ]
    return quoted if any(cells and all(map(is_number, cells)) for cells in columns) else []


def first_lines(text: str, count: int) -> list[str]:
    """The first lines, with their endings. `str.split` would copy the whole of a large text."""
    return [found[0] for found in islice(re.finditer(".*\n|.+", text), count)]


def separator_of(text: str, decimal: str | None) -> str:
    """The separator that makes the best table of the first 60 lines, or of 8 if they are long."""
    lines = first_lines(text, 60)
    opening = "".join(lines if sum(map(len, lines)) < 50_000 else lines[:8])
    merits = {s: _merit(opening, s) for s in SEPARATORS if s in opening}
    # If no separator makes a table, the file has one column. A tab then leaves "1,5" in one piece.
    separator = max(filter(merits.get, merits), key=merits.__getitem__, default="\t")
    # One name above lines such as 1,200 may head one column, or be the title of two.
    figures = [line for line in lines if re.match(r" *\W?\d", line)]
    first = lines.index(figures[0]) if figures else 0
    if separator in ", " and first and separator not in lines[first - 1].strip():
        if not is_word(lines[first - 1]) or not all(map(is_number, figures)):
            return separator
        if decimal is None:
            raise InputError(
                f"line {first} has one name, so line {first + 1} may be one number or several: "
                "give its decimal mark with ",
                EITHER_MARK,
                ", or use ",
                Option("skip", first),
                " if that is a title",
            )
        return "\t"
    return separator


def _merit(opening: str, separator: str) -> tuple[int, ...]:
    """A score for a separator, which is empty if the separator makes no table.

    The score is the number of rows that have the usual width, including a header. In a tie, the
    separator that leaves more of the text as numbers wins.
    """
    rows = [r.split(GLUE) for r in rough_records(opening, separator) if not is_blank(r)]
    if (width := usual_width(rows)) < 2:
        return ()
    fitting = [cells for cells in rows if len(cells) == width]
    data = [cells for cells in fitting if any(map(is_number, cells))]
    agreeing = len(data) if fitting[0] is data[0] else len(data) + 1
    if separator not in ", ":  # A tab, semicolon or bar is rare inside a cell, so it wins a tie.
        return agreeing, 1
    # A comma or a space is not the separator if a better one is left, as in "1,5;2,5" or "1, 2".
    has_better = re.search(r"\d[;|\t]-?\d", GLUE.join(fitting[0]))
    if has_better or any(cell[-1:] in ",;" and is_number(cell[:-1]) for cell in data[-1][:-1]):
        return ()
    return agreeing, 0, sum(len(cell.strip()) for cell in data[-1][:50] if is_number(cell))


def usual_width(rows: Iterable[Sequence[str]]) -> int:
    """The commonest number of cells among the rows that hold a number. Ties go to the wider."""
    widths = Counter(len(cells) for cells in rows if any(map(is_number, cells)))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def is_blank(record: str) -> bool:
    """Whether the record is only separators, a ruled line or a code fence."""
    if record.strip(f"-:+= {GLUE}"):
        return record.isspace() or record.startswith("```")
    return not record.strip() or any(rule in record for rule in ("---", "===", ":-", "-:"))


def filled_count(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def used_length(cells: Sequence[str]) -> int:
    """How many cells there are before the empty ones at the end."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1].strip()), 0)


def with_name_joined(cells: list[str], width: int, space: str = " ") -> list[str]:
    """Where spaces separate the cells, a row that is too long may have a name of several words.

    >>> with_name_joined(["New", "York", "11.1", "254"], 3)
    ['New York', '11.1', '254']
    """
    start = next((j for j, cell in enumerate(cells) if is_word(cell)), 0)
    name = list(takewhile(is_word, cells[start:]))
    if len(name) < 2 or len(name) != len(cells) - width + 1:
        return cells
    return [*cells[:start], space.join(name), *cells[start + len(name) :]]
