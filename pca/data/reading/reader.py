"""`read_table` and `parse_table`: each stage of reading, in turn."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence

from linalg import InputError, Matrix
from linalg.core.checks import one_of, truth_value
from linalg.core.messages import Message, Option

from ...render.english import Keyword, listing
from ..table import Gap, Layout, Origin, Table
from .cells import GLUE, records_of, rough_records, separator_of
from .columns import Choice, Roles, assign_roles, choose_before_transposing, columns_like, hints_for
from .files import read_content
from .grid import Grid
from .inline_matrix import holds_typed_matrix, typed_rows
from .layout import Source, find_sheet, squared, transposed
from .numbers import Number, Numbers
from .numerals import decimal_marks, mostly_numbers
from .sheet import Sheet, as_texts, skipping, tidy
from .totals import total_columns, total_rows

Lines = str | int | Iterable[int]  # These are line numbers from 1, or text such as "1-3,52".


def read_table(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = "utf-8",
    sheet: str | None = None,
    columns: Choice = None,
    drop: Choice = None,
    label: str | int | None = None,
    skip: Lines | None = None,
    transpose: bool = False,
    header: bool | None = None,
    decimal: str | None = None,
    keep_totals: bool = False,
    covariance: bool = False,
    number: Number = float,
) -> Table:
    """The measurements in a text file or an .xlsx workbook, with their row names and labels.

    Every line and column is read, is set aside, or raises an error. Nothing is printed, so look at
    the table's `notes` and `set_aside` to see what was left out. Missing values are kept, as NaN.

    >>> table = read_table("demos/data/usarrests.csv", drop="UrbanPop")
    >>> table.columns, table.row_names[0], table.values[0]
    (('Murder', 'Assault', 'Rape'), 'Alabama', Vector([13.2, 236.0, 21.2]))

    Args:
        path: The file to read.
        encoding: The encoding of a text file, such as "cp949" or "utf-16". It is never guessed,
            so None also means UTF-8.
        sheet: The name of a workbook's sheet. It is needed if several sheets hold numbers.
        columns: The columns to use as measurements. Give names or positions that count from 1,
            in a list or in text such as "height,weight" or "1,3-5". By default the columns of
            numbers are used, except for identifiers and labels.
        drop: The columns to leave out, given in the same way.
        label: The name or position of the column that gives each row's class. By default it is a
            column called label, class or target, or else a column of text that repeats.
        skip: The lines to leave out, counting from 1. So 3 is the third line alone, and both
            [1, 2, 3, 52] and "1-3,52" are four lines.
        transpose: True if each column of the file is a sample, and each line a variable. A name
            in `columns` or `drop` may then be that of a variable, or of a column of the file.
        header: Whether the first row holds the columns' names. By default this is worked out.
        decimal: The decimal mark, "." or ",". By default the file's numbers must show which it is.
        keep_totals: True to read rows that look like totals or averages as data.
        covariance: True if the table is a symmetric matrix, so that either triangle is enough.
        number: The type of the numbers. `Fraction` or `Decimal` keeps exactly what was typed, and
            a missing value is then None.

    Returns:
        A `Table`, which every model accepts as its data.

    Raises:
        InputError: The file is not a table, is too large, or can be read in two ways. The message
            gives the cause, and any option that settles it. This is a kind of `ValueError`.
        OSError: The file cannot be opened.
        ImportError: The file is a workbook, and openpyxl is not installed.
    """
    with open(os.fspath(path), "rb") as file:
        return parse_table(
            read_content(file, encoding or "utf-8", sheet),
            columns=columns,
            drop=drop,
            label=label,
            skip=skip,
            transpose=transpose,
            header=header,
            decimal=decimal,
            keep_totals=keep_totals,
            covariance=covariance,
            number=number,
        )


def parse_table(
    content: str | Grid,
    *,
    columns: Choice = None,
    drop: Choice = None,
    label: str | int | None = None,
    skip: Lines | None = None,
    transpose: bool = False,
    header: bool | None = None,
    decimal: str | None = None,
    keep_totals: bool = False,
    covariance: bool = False,
    number: Number = float,
    typed: bool = False,
    like: Layout | None = None,
    also: Sequence[str] | None = None,
) -> Table:
    """The table in some text. `read_table` explains the errors, and all but three of the options.

    >>> parse_table("2 1; -2 -1", typed=True).shape
    (2, 2)

    Args:
        content: The text that a file would hold, or the cells of a workbook's sheet.
        typed: True if the text is a matrix typed in place, as "2 1; -2 -1" or "[[2, 1], [-2, -1]]".
        like: The `layout` of another table, whose columns these rows must have. It takes the place
            of `columns` and `label`.
        also: Columns to read besides those that `columns` chooses. It changes nothing if `columns`
            chooses no variable.
    """
    # The loop below may read these choices again, and an iterator can be read only once.
    columns, drop = (list(x) if isinstance(x, Iterator) else x for x in (columns, drop))
    if decimal is not None:
        one_of("decimal", decimal, (".", ","))
    transpose = truth_value("transpose", transpose)
    covariance = truth_value("covariance", covariance)
    keep_totals = truth_value("keep_totals", keep_totals)
    header = None if header is None else truth_value("header", header)

    notes, likely = list[str](), like and like.decimal
    if isinstance(content, Grid):
        grid, text = content, content.as_csv(decimal)
        clean, decimal = grid.with_mark(decimal)
    else:
        grid, text, clean = None, content, _cleaned(content)
    clean, skipped = _without_lines(clean, skip, notes)
    if not grid and (typed or holds_typed_matrix(clean)):
        sheet, origin = _typed_sheet(typed_rows(clean, header, decimal, covariance), transpose)
        decimal = "."
    else:
        separator = GLUE if grid else separator_of(clean, decimal)
        source, spans = _source(clean, separator, skipped, covariance)
        likely = _mark_shown_by(source.skipped.values()) or likely
        if like and like.has_header and header is None:  # The names may be numbers.
            first_rows = (set(map(tidy, record.split(GLUE))) for record in source.records[:20])
            header = any(cells.issuperset(like.columns) for cells in first_rows) or None
        if transpose:
            source = transposed(source, notes)
            columns, drop = choose_before_transposing(source.records, columns, drop, notes)
        sheet = find_sheet(source, header, notes)
        width = sheet.lines[-1] if sheet.across else len(sheet.columns)
        origin = Origin(text, "," if grid else separator, width, spans)
        del source
    del clean  # A large file's text would otherwise be held twice while its numbers are read.

    if columns and also:
        columns = [*as_texts(columns), *also]
    chosen, labels = columns_like(sheet, like) if like else (columns, label)
    is_matrix, margins = sheet.typed or covariance, set[int]()
    while True:  # Without the totals, a column may have another role, so start again.
        roles = assign_roles(sheet, chosen, drop, labels, margins)
        numbers = Numbers(sheet, roles.measured, float, decimal, likely)
        if is_matrix or keep_totals:
            break
        if not (totals := total_rows(numbers, roles.set_aside, roles.row_names, notes)):
            break
        done = f"set aside {listing([sheet.row(i) for i in totals], 4)} as totals or averages: "
        notes.append(Message(done, Option("keep_totals", True), " keeps them"))
        margins.update(() if chosen or like else total_columns(numbers))
        # A total may have been the only number that showed the decimal mark.
        sheet, likely = sheet.without(totals), numbers.decimal
    hints = {} if is_matrix else hints_for(numbers, is_chosen=bool(chosen or like))
    if number is not float:
        numbers = Numbers(sheet, roles.measured, number, decimal, likely)
    for error in numbers.errors.values():
        raise InputError(error)
    if covariance:
        numbers.mirror()
    notes += [*roles.notes, *numbers.notes(), *(grid.notes(sheet, roles.measured) if grid else ())]
    return _table(roles, numbers, origin, notes, hints, grid.merged_numbers if grid else {})


def _cleaned(text: str) -> str:
    """The text with one kind of line ending, and without the marks that open and close a file."""
    clean = text.lstrip("\ufeff").rstrip("\x1a").replace(GLUE, " ")
    if "\r" in clean:  # A file whose line endings were converted twice has "\r\r\n".
        clean = clean.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return clean


def _typed_sheet(rows: list[list[str]], transpose: bool) -> tuple[Sheet, Origin]:
    down, along = range(1, len(rows) + 1), range(1, len(rows[0]) + 1)
    sheet = Sheet(None, list(map(GLUE.join, zip(*rows))), down, typed=True)
    if transpose:
        sheet = Sheet(None, list(map(GLUE.join, rows)), along, down, typed=True)
    return sheet, Origin("".join(",".join(row) + "\n" for row in rows), ",", len(along), {})


def _source(
    clean: str, separator: str, skipped: dict[int, str], covariance: bool
) -> tuple[Source, dict[int, int]]:
    """The records, and the `spans` for the `Origin`, which tell of records on several lines."""
    records, has_quotes = records_of(clean, separator), separator != GLUE and '"' in clean
    quoted = enumerate(records if has_quotes else (), 1)
    spans = {n: record.count("\n") for n, record in quoted if "\n" in record}
    cells = {n: rough_records(line, separator)[0].split(GLUE) for n, line in skipped.items()}
    text = clean if has_quotes else ""
    return Source(squared(records, covariance), separator, cells, text), spans


def _mark_shown_by(skipped: Iterable[list[str]]) -> str | None:
    """The decimal mark that skipped rows of numbers show, if they agree. A file has only one."""
    marks = [decimal_marks(cell) for cells in skipped if mostly_numbers(cells) for cell in cells]
    proved = {found[0] for found in marks if len(found) == 1}
    return proved.pop() if len(proved) == 1 else None


def _without_lines(text: str, skip: Lines | None, notes: list[str]) -> tuple[str, dict[int, str]]:
    """The text without the lines to skip, and those lines by their numbers.

    A skipped line is emptied and not removed, so that the later lines keep their numbers.
    """
    if skip is None:
        return text, {}
    lines, skipped = text.removesuffix("\n").split("\n"), dict[int, str]()
    for part in (part for item in as_texts(skip) for part in item.split(",")):
        span = re.fullmatch(r" *(\d{1,9})(?:-(\d{1,9}))? *", part)
        if not span or not 1 <= int(span[1]) <= int(span[2] or span[1]) <= len(lines):
            raise InputError(
                Keyword("skip"),
                f" takes lines from 1 to {len(lines)}, written like 1-3,52, but got {part!r}",
            )
        for n in range(int(span[1]), int(span[2] or span[1]) + 1):
            skipped.setdefault(n, lines[n - 1])
            lines[n - 1] = ""
    notes += skipping("line", skipped, "as asked")
    return "\n".join(lines), skipped


def _table(
    roles: Roles,
    numbers: Numbers,
    origin: Origin,
    notes: list[str],
    hints: dict[str, str],
    merged_numbers: dict[tuple[int, int], str],
) -> Table:
    sheet, measured, values, holes = numbers.sheet, roles.measured, numbers.values, numbers.gaps()
    if len(holes) == len(sheet.lines) * len(measured):
        raise InputError("the chosen columns hold no numbers")

    def texts(j: int | None) -> tuple[str, ...] | None:
        if j is None:
            return None
        cells = sheet.cells(j)
        if merged_numbers:  # As a label or a name, a merged number is text like any other.
            cells = [merged_numbers.get(sheet.position(i, j), cell) for i, cell in enumerate(cells)]
        return tuple(map(tidy, cells))

    names, label = tuple(map(sheet.name, measured)), sheet.title(roles.labels)
    layout = Layout(names, bool(sheet.header), label, len(sheet.columns), measured, numbers.decimal)
    places = [sheet.position(i, measured[j]) for i, j in holes]
    for j in set(measured) - {roles.labels}:
        sheet.columns[j] = ""  # This frees memory for the rows of numbers.
    return Table(
        Matrix.unchecked(zip(*values)) if numbers.number is float else tuple(zip(*values)),
        layout,
        origin._replace(places=places, examples=numbers.examples, in_brackets=numbers.in_accounts),
        row_names=texts(roles.row_names),
        row_name_column=sheet.title(roles.row_names),
        row_numbers=sheet.row_numbers(),
        n_input_rows=len(sheet.lines) + len(sheet.left_out),
        labels=texts(roles.labels),
        set_aside=tuple((sheet.name(j), why) for j, why in roles.set_aside.items()),
        notes=(*notes, *hints.values()),
        hints=hints,
        gaps=tuple(Gap(line, names[j], i, j) for (line, _), (i, j) in zip(places, holes)),
    )
