"""Which records are the table. Above it may be a title, a header and units; below it, footnotes.

The columns that hold numbers are found first, by a vote. The data starts where those columns start
to hold numbers, and the header is the best line of words just above.
"""

from collections.abc import Sequence

from linalg import InputError, ShapeError

from ...render.words import counted, listing
from .headers import best_header, is_header_of_numbers, names_rows
from .numerals import is_gap, is_number, is_word, mostly_numbers
from .records import Record, is_comment, usual_width
from .sheet import Sheet, shown, tidy


def find_sheet(
    records: list[Record], separator: str, has_header: bool | None, notes: list[str]
) -> Sheet:
    comments = [record for record in records if is_comment(record.cells, separator)]
    records = [record for record in records if not is_comment(record.cells, separator)]
    voters = records[:20] + records[20 :: len(records) // 50 + 1]
    width = usual_width(voters)
    if not width:
        raise InputError("there are no rows of numbers" if records else "the file is empty")
    rows = [cells for _, cells in voters if len(cells) == width and any(map(is_number, cells))]
    numeric = [j for j, column in enumerate(zip(*rows)) if mostly_numbers(column)]

    header, start = _top(records, width, numeric, has_header)
    end = len(records)
    while end > start + 1 and _is_footnote(records[end - 1], records[end - 2], width):
        end -= 1
    body = records[start:end]
    if separator == " ":
        body = [_with_name_joined(record, width) for record in body]
    columns = _columns(body, width)

    skipped = [record for record in records[:start] + records[end:] if record is not header]
    if header is None and has_header is not False:
        if is_header_of_numbers(columns, body[0].line, has_header, notes):
            header, body, columns = body[0], body[1:], [column[1:] for column in columns]
        elif comments and comments[-1].line == body[0].line - 1:
            header = _header_in_comment(comments[-1], width)
    if not body:
        raise InputError("there are no rows of numbers below the header")
    names = header and _names(header, body[0], columns)
    if header and not names:
        skipped.insert(0, header)
    # A commented line may have been a row of data, so it is not passed over in silence either.
    skipped = sorted(skipped + [record for record in comments if record.line > body[0].line])
    if skipped:
        lines = [f"line {line} ({shown(' '.join(cells))})" for line, cells in skipped]
        notes.append(f"skipped {listing(lines, 4)}: not rows of numbers")
    return Sheet(names, columns, [record.line for record in body])


def _top(
    records: list[Record], width: int, numeric: Sequence[int], has_header: bool | None
) -> tuple[Record | None, int]:
    """The header, if it is one of words, and the index of the first record of data."""

    def count(cells: list[str]) -> tuple[int, int]:
        # A short header is aligned with the end of the rows.
        shift = width - len(cells) if len(cells) == width - 1 and all(map(is_word, cells)) else 0
        inside = [cells[j - shift] for j in numeric if 0 <= j - shift < len(cells)]
        return sum(map(is_number, inside)), sum(map(is_word, inside))

    wordy: list[int] = []  # the records above the first that is clearly data
    first = 0
    for i, (_, cells) in enumerate(records):
        numbers, words = count(cells)
        if 2 * numbers > len(numeric) and len(cells) >= width - 1 and _is_wide(cells, width):
            break
        if words > numbers:
            wordy.append(i)
        if words > numbers or (first == i and _is_title(records, i, width)):
            first = i + 1
    if first == len(records):
        raise InputError("there are no rows of numbers below the header")
    if has_header is False:
        return None, 0 if wordy and len(records[wordy[-1]].cells) == width else first
    titles = {i for i in wordy if width > 2 and _filled(records[i].cells) == 1}
    return best_header([records[i] for i in wordy if i not in titles], width), first


def _is_wide(cells: list[str], width: int) -> bool:
    """Whether a line with numbers is too full to be a detail of an export, such as "Rows,50"."""
    return len(cells) >= width or _filled(cells) > 2 or not is_word(cells[0])


def _is_title(records: list[Record], i: int, width: int) -> bool:
    """Whether the record starts with words, and is too narrow for data or stands apart from it."""
    line, cells = records[i]
    apart = i + 1 < len(records) and records[i + 1].line > line + 1
    alone = _filled(cells) == 1 and (apart or len(cells) < width)
    return is_word(cells[0]) and (alone or (apart and len(cells) != width))


def _is_footnote(record: Record, above: Record, width: int) -> bool:
    apart = record.line > above.line + 1 and _filled(record.cells) == 1
    narrow = len(record.cells) < width and _filled(record.cells) == 1
    if is_word(record.cells[0]) and width > 1 and (apart or narrow):
        return True
    return len(record.cells) != width and all(map(is_word, record.cells))


def _filled(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _with_name_joined(record: Record, width: int) -> Record:
    """Where spaces separate the cells, "New York" is still one name."""
    line, cells = record
    words = len(cells) - width + 1
    if 1 < words < len(cells) and all(map(is_word, cells[:words])) and not is_word(cells[words]):
        return Record(line, [" ".join(cells[:words]), *cells[words:]])
    return record


def _columns(body: list[Record], width: int) -> list[tuple[str, ...]]:
    """Rows may differ in length only by separators at their ends."""
    rows = [cells for _, cells in body]
    if set(map(len, rows)) != {width}:
        needed = max((_length(row) for row in rows if len(row) == width), default=width)
        for line, cells in body:
            if len(cells) < needed or _length(cells) > width:
                raise ShapeError(
                    f"line {line} has {counted(len(cells), 'cell')}, but most lines have {width}: "
                    "write NA for a gap, and put quotes round a cell that holds the separator"
                )
        rows = [(row + [""] * width)[:width] for row in rows]
    return list(zip(*rows))


def _length(cells: Sequence[str]) -> int:
    """How many cells there are before the empty ones at the end."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1].strip()), 0)


def _header_in_comment(comment: Record, width: int) -> Record | None:
    """numpy writes its header after a #."""
    first, *rest = comment.cells
    cells = rest if first == "#" else [first[2:], *rest]
    fits = len(cells) == width > 1 and not any(is_number(cell) or is_gap(cell) for cell in cells)
    return Record(comment.line, cells) if fits else None


def _names(header: Record, first: Record, columns: Sequence[Sequence[str]]) -> list[str] | None:
    """A name for each column, or None if the line turns out to be a title."""
    names, width = list(map(tidy, header.cells)), len(columns)
    used = next(j for j in range(width, 0, -1) if any(map(str.strip, columns[j - 1])))
    if len(names) < width and _length(names) == used - 1 and names_rows(columns[0]):
        names.insert(0, "")  # R leaves out the cell above its row names
    if len(names) >= used and _length(names) <= width:
        return (names + [""] * width)[:width]
    if _filled(names) == 1 or first.line > header.line + 1:
        return None
    raise ShapeError(
        f"the header on line {header.line} has {counted(_length(names), 'name')}, but line "
        f"{first.line} has {counted(used, 'cell')}: give each column one name, with quotes round "
        "any name or number that holds the separator"
    )
