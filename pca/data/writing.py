"""Tables as CSV text, and files that are written whole or not at all."""

import csv
import os
import re
import stat
from collections.abc import Iterable, Sequence
from contextlib import suppress
from io import StringIO
from itertools import groupby

from ..render.terminal import printable
from .reading.numerals import is_gap, is_number
from .reading.records import split, with_name_joined
from .table import Table

FORMULA_STARTS = ("=", "+", "-", "@")


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write beside the file and then rename, so that a failure leaves what was there before."""
    data = content.encode() if isinstance(content, str) else content
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device is not replaced
        with open(path, "wb") as stream:
            stream.write(data)
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".pca-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if os.path.exists(target):
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            os.remove(draft)


def table_text(
    header: Sequence[str], rows: Iterable[Iterable[float]], source: Table | None = None
) -> str:
    """CSV with every digit, between the row names and the labels of the table that it came from.

    >>> print(table_text(["PC1", "=PC2"], [[0.1, 1 / 3]]), end="")
    PC1,'=PC2
    0.1,0.3333333333333333
    """
    titles, parts = list(header), [(",".join(map(str, row)) for row in rows)]
    if source and source.row_names:
        titles.insert(0, source.row_name_column)
        parts.insert(0, (_field(name) for name in source.row_names))
    if source and source.labels:
        titles.append(source.label_column or "label")
        parts.append(_field(label) for label in source.labels)
    lines = map(",".join, zip(*parts, strict=True))
    return "\n".join([",".join(map(_field, titles)), *lines, ""])


def filled_text(source: Table, filled_rows: Sequence[Sequence[float]]) -> str:
    """The source's own cells, with its gaps filled. Totals, which would be stale, are left out."""
    origin = source.origin
    gaps = {line: list(found) for line, found in groupby(sorted(source.gaps), lambda g: g.line)}
    text = StringIO()
    writer = csv.writer(text, delimiter=origin.separator, lineterminator="\n")
    last = 0
    for line, cells in split(origin.text, origin.separator):  # one at a time, to spare memory
        if line in origin.total_lines:
            continue
        if line in gaps and origin.separator == " ":
            cells = with_name_joined(cells, origin.width)
        for gap in gaps.get(line, ()):
            number = str(filled_rows[gap.i][gap.j]).replace(".", origin.decimal)
            cells[origin.positions[gap.j]] = number
        if line > last + 1 and last and last + 1 not in origin.total_lines:
            writer.writerow([])  # a blank line is what sets a title or a footnote apart
        writer.writerow(map(_inert, cells))
        last = line + sum(cell.count("\n") for cell in cells)
    return text.getvalue()


def _field(text: str) -> str:
    text = _inert(text)
    # A spreadsheet may split at semicolons or tabs too, and would find a new cell after one.
    return '"' + text.replace('"', '""') + '"' if re.search('[",;\t\n]', text) else text


def _inert(text: str) -> str:
    """Text that a spreadsheet will not run as a formula, and that cannot steer a terminal."""
    if not text.isprintable():
        text = re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", lambda found: printable(found[0]), text)
    runs = text.lstrip().startswith(FORMULA_STARTS) and not (is_number(text) or is_gap(text))
    return "'" + text if runs else text
