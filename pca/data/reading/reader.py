"""`read_table` and `parse_table`: each stage of reading, in turn."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from linalg import InputError, Matrix
from linalg.core.checks import one_of

from ...render.english import listing
from ..table import Gap, Layout, Origin, Table
from .cells import GLUE, records_of, separator_of
from .columns import Choice, Roles, assign_roles, columns_like, hints_for
from .files import read_text
from .inline_matrix import holds_typed_matrix, typed_rows
from .layout import find_sheet, squared
from .numbers import Number, Numbers
from .sheet import Sheet, shown, tidy
from .totals import total_columns, total_rows


class Options(NamedTuple):
    number: Number = float
    columns: Choice = None
    drop: Choice = None
    label: str | int | None = None
    skip: str | int | Iterable[int] | None = None
    transpose: bool = False
    header: bool | None = None
    decimal: str | None = None
    keep_totals: bool = False
    covariance: bool = False
    typed: bool = False  # as "2 1; -2 -1"
    like: Layout | None = None  # the table whose columns these rows must have


def read_table(
    path: str | os.PathLike[str],
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
    **options: Any,
) -> Table:
    """The measurements in a text file or a workbook, with their row names and labels.

    `columns`, `drop` and `label` take names, or positions that count from 1, and `skip` takes the
    numbers of lines. `header` (True or False) and `decimal` ("." or ",") are worked out unless they
    are given. `transpose`, `keep_totals` and `covariance` (which allows a triangle) are switches.
    `number` may be `Fraction` or `Decimal`, to keep exactly what was typed.

    >>> table = read_table("demos/data/usarrests.csv", drop="UrbanPop")
    >>> table.columns, table.row_names[0], table.values[0]
    (('Murder', 'Assault', 'Rape'), 'Alabama', Vector([13.2, 236.0, 21.2]))
    """
    with open(os.fspath(path), "rb") as file:
        return parse_table(read_text(file, encoding, sheet), **options)


def parse_table(text: str, **options: Any) -> Table:
    """`read_table` for text."""
    options |= {k: list(v) for k, v in options.items() if isinstance(v, Iterator)}  # used twice
    asked = Options(**options)
    if asked.decimal is not None:
        one_of("decimal", asked.decimal, (".", ","))
    notes, margins = list[str](), set[int]()
    sheet, origin = _sheet_in(text, asked, notes)
    decimal, likely = "." if sheet.typed else asked.decimal, asked.like and asked.like.decimal
    chosen, label = columns_like(sheet, asked.like) if asked.like else (asked.columns, asked.label)
    is_matrix = sheet.typed or asked.covariance
    while True:  # without the totals, a column may have another role, so start again
        roles = assign_roles(sheet, chosen, asked.drop, label, margins)
        numbers = Numbers(sheet, roles.measured, float, decimal, likely)
        totals = (
            total_rows(roles.set_aside, numbers) if not (is_matrix or asked.keep_totals) else []
        )
        if not totals:
            break
        where = listing([sheet.row(i) for i in totals], 4)
        notes.append(f"set aside {where} as totals or averages: keep_totals=True keeps them")
        margins.update(() if chosen or asked.like else total_columns(numbers))
        sheet = sheet.without(totals)
    hints = {} if is_matrix else hints_for(numbers, is_chosen=bool(chosen or asked.like))
    if asked.number is not float:
        numbers = Numbers(sheet, roles.measured, asked.number, decimal, likely)
    for error in numbers.errors.values():
        raise InputError(error)
    if asked.covariance:
        numbers.mirror()
    return _table(roles, numbers, origin, [*notes, *roles.notes, *numbers.notes()], hints)


def _sheet_in(text: str, asked: Options, notes: list[str]) -> tuple[Sheet, Origin]:
    clean = text.lstrip("\ufeff").rstrip("\x1a").replace(GLUE, " ")
    if "\r" in clean:  # twice over is a common slip
        clean = clean.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if asked.skip is not None:
        clean = _without_lines(clean, asked.skip, notes)
    if asked.typed or holds_typed_matrix(clean):
        rows = typed_rows(clean, asked.header, asked.decimal, asked.covariance)
        down, along = range(1, len(rows) + 1), range(1, len(rows[0]) + 1)
        sheet = Sheet(None, list(map(GLUE.join, zip(*rows))), down, typed=True)
        if asked.transpose:
            sheet = Sheet(None, list(map(GLUE.join, rows)), along, down, typed=True)
        return sheet, Origin("".join(",".join(row) + "\n" for row in rows), ",", len(along), {})
    separator, header = separator_of(clean, asked.decimal), asked.header
    records = records_of(clean, separator)
    quoted = enumerate(records if '"' in clean else (), 1)
    spans = {n: record.count("\n") for n, record in quoted if "\n" in record}
    if asked.covariance:
        records = list(map(GLUE.join, squared([record.split(GLUE) for record in records])))
    if asked.like and asked.like.has_header and header is None:  # the names may be numbers
        names = set(asked.like.columns)
        header = any(names <= set(map(tidy, r.split(GLUE))) for r in records[:20]) or None
    sheet = find_sheet(records, separator, header, asked.transpose, notes)
    width = sheet.lines[-1] if sheet.across else len(sheet.columns)
    return sheet, Origin(text, separator, width, spans)


def _without_lines(text: str, skip: str | int | Iterable[int], notes: list[str]) -> str:
    """The text with those lines emptied, so that the others keep their numbers."""
    lines, skipped = text.removesuffix("\n").split("\n"), []
    for part in str(skip).split(",") if isinstance(skip, (str, int)) else map(str, skip):
        span = re.fullmatch(r" *(\d{1,9})(?:-(\d{1,9}))? *", part)
        if not span or not 1 <= int(span[1]) <= int(span[2] or span[1]) <= len(lines):
            raise InputError(f"skip= takes lines from 1 to {len(lines)}, as 1-3,52, not {part!r}")
        for n in range(int(span[1]), int(span[2] or span[1]) + 1):
            skipped.append(f"line {n} ({shown(lines[n - 1])})")
            lines[n - 1] = ""
    if skipped:
        notes.append(f"skipped {listing(skipped, 4)}, as asked")
    return "\n".join(lines)


def _table(
    roles: Roles, numbers: Numbers, origin: Origin, notes: list[str], hints: dict[str, str]
) -> Table:
    sheet, measured, values, holes = numbers.sheet, roles.measured, numbers.values, numbers.gaps()
    if len(holes) == len(sheet.lines) * len(measured):
        raise InputError("the chosen columns hold no numbers")

    def texts(j: int | None) -> tuple[str, ...] | None:
        return None if j is None else tuple(map(tidy, sheet.cells(j)))

    names, label = tuple(map(sheet.name, measured)), sheet.title(roles.labels)
    layout = Layout(names, bool(sheet.header), label, len(sheet.columns), measured, numbers.decimal)
    places = [sheet.position(i, measured[j]) for i, j in holes]
    for j in set(measured) - {roles.labels}:
        sheet.columns[j] = ""  # which leaves their memory for the rows
    return Table(
        Matrix.unchecked(zip(*values)) if numbers.number is float else tuple(zip(*values)),
        layout,
        origin._replace(places=places, examples=numbers.examples, in_brackets=numbers.in_accounts),
        row_names=texts(roles.row_names),
        row_name_column=sheet.title(roles.row_names),
        labels=texts(roles.labels),
        set_aside=tuple((sheet.name(j), why) for j, why in roles.set_aside.items()),
        notes=(*notes, *hints.values()),
        hints=hints,
        gaps=tuple(Gap(line, names[j], i, j) for (line, _), (i, j) in zip(places, holes)),
    )
