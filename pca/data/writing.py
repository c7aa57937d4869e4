"""Tables as CSV text, and files that are written whole or not at all."""

import os
import re
import stat
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar

from ..render.terminal import printable
from .reading.cells import IN_QUOTES, cells_as_written, with_name_joined
from .reading.numerals import CURRENCIES, is_gap, is_number
from .table import Table

FORMULA_STARTS = ("=", "+", "-", "@")
CONTROL = r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]"

_waiting = ContextVar[dict[str, str | bytes] | None]("waiting", default=None)


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write beside the file and then rename, so that a failure leaves what was there before."""
    files = {os.fspath(path): content}
    if (waiting := _waiting.get()) is None:
        _write_all(files)
    else:
        waiting.update(files)


@contextmanager
def all_or_none() -> Iterator[None]:
    """Put off every `write_file` in this block until its end, and write nothing if it fails."""
    files: dict[str, str | bytes] = {}
    token = _waiting.set(files)
    try:
        yield
    finally:
        _waiting.reset(token)
    _write_all(files)


def _write_all(files: dict[str, str | bytes]) -> None:
    """Write a draft of every file, and only then give the drafts their names."""
    drafts = {}
    try:
        for path, data in files.items():
            if os.path.exists(path) and not os.path.isfile(path):
                # A pipe or a device must not be replaced, so it is written directly.
                with open(path, "wb") as stream:
                    stream.writelines(_pieces(data))
                continue
            folder = os.path.dirname(os.path.realpath(path))
            drafts[path] = draft = os.path.join(folder, f".pca-{os.urandom(6).hex()}.tmp")
            with open(draft, "xb") as file:
                if os.path.exists(path):
                    os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
                file.writelines(_pieces(data))
                file.flush()
                os.fsync(file.fileno())
        # A file may refuse to be replaced, as it does while Excel has it open. So each old file is
        # kept under another name until the last draft is in place, and is put back on a failure.
        with ExitStack() as undo:
            for count, (path, draft) in enumerate(drafts.items(), 1):
                target = os.path.realpath(path)
                is_new = not os.path.exists(target)
                if not is_new and count < len(drafts):
                    os.rename(target, draft + ".old")
                    undo.callback(os.replace, draft + ".old", target)
                os.replace(draft, target)
                if is_new:
                    undo.callback(os.remove, target)
            undo.pop_all()
        for draft in drafts.values():
            _discard(draft + ".old")
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        for draft in drafts.values():
            _discard(draft)


def _discard(path: str) -> None:
    with suppress(OSError):
        os.remove(path)


def _pieces(content: str | bytes) -> Iterator[bytes]:
    """Text is encoded a piece at a time, so that a large table is not in memory twice."""
    for start in range(0, len(content), 2**20):
        piece = content[start : start + 2**20]
        yield piece.encode() if isinstance(piece, str) else piece


def table_text(
    header: Sequence[str], rows: Iterable[Iterable[float]], source: Table | None = None
) -> str:
    """CSV with every digit. The row names of the `source` table come first, and its labels last.

    If that table lost some rows and has no row names, the first column has the rows' numbers.

    >>> print(table_text(["PC1", "=PC2"], [[0.1, 1 / 3]]), end="")
    PC1,'=PC2
    0.1,0.3333333333333333
    """
    titles, parts = list(header), [(",".join(map(str, row)) for row in rows)]
    if source and source.row_names:
        titles.insert(0, source.row_name_column)
        parts.insert(0, (_field(name) for name in source.row_names))
    if source and source.needs_row_numbers:
        titles.insert(0, "row")
        parts.insert(0, (str(number) for number in source.row_numbers))
    if source and source.labels:
        titles.append(source.label_column or "label")
        parts.append(_field(label) for label in source.labels)
    lines = map(",".join, zip(*parts, strict=True))
    return "\n".join([",".join(map(_field, titles)), *lines, ""])


def csv_text(rows: Iterable[Iterable[str]]) -> str:
    """CSV in which every cell stays text, whatever it begins with."""
    return "".join(",".join(map(_field, row)) + "\n" for row in rows)


def filled_text(source: Table, filled_rows: Sequence[Sequence[float]]) -> str:
    """The text of the source's file, with its missing values taken from `filled_rows`.

    Another cell changes only if it has a control character, or could run as a formula.
    """
    origin = source.origin
    fills = defaultdict[int, dict[int, str]](dict)
    for gap, (line, column) in zip(source.gaps, origin.places):
        fills[line][column - 1] = _in_notation(filled_rows[gap.i][gap.j], source, gap.j)
    text = origin.text.lstrip("\ufeff")
    pieces, written = re.split("(\r\r\n|\r\n|\r|\n)", text), [origin.text.removesuffix(text)]
    line = 1
    while 2 * line - 2 < len(pieces):  # The pieces are a line, its ending, a line, and so on.
        last = line + origin.spans.get(line, 0)
        record = "".join(pieces[2 * line - 2 : 2 * last - 1])
        if line in fills or re.search(f"{CONTROL}|[-+=@]", record):
            record = _rewritten(record, fills.get(line, {}), origin.separator, origin.width)
        written += [record, *pieces[2 * last - 1 : 2 * last]]
        line = last + 1
    return "".join(written)


def _in_notation(x: float, source: Table, j: int) -> str:
    """A number as column j would write it: with its unit, and the file's decimal mark and signs."""
    example, unit = source.origin.examples[j], f"[%％{CURRENCIES}]"
    before = re.search(rf"({unit} ?)(?=.*\d)", example)
    after = re.search(rf"\d\)?(\s?{unit})", example)
    digits = repr(abs(x)).replace(".", source.layout.decimal or ".")
    text = (before[1] if before else "") + digits + (after[1] if after else "")
    return text if x >= 0 else f"({text})" if source.origin.in_brackets else f"-{text}"


def _rewritten(record: str, fills: dict[int, str], separator: str, width: int) -> str:
    """A record with some cells replaced, and every other as it was typed if that is harmless."""
    cells = cells_as_written(record, separator)
    if separator == " " and fills:
        cells = with_name_joined(cells, width, space="")
    for j, cell in enumerate(cells):
        if j not in fills and cell.isprintable() and is_number(cell) and "," not in cell:
            continue  # A plain number is the usual case, and is quick to recognise.
        text = cell.strip(" \t")
        found = re.fullmatch(f"({IN_QUOTES})(.*)", text, re.DOTALL)
        value = found[1][1:-1].replace('""', '"') + found[2] if found else text
        if j in fills:
            new = f'"{fills[j]}"' if separator in fills[j] else fills[j]
        elif _inert(value) != value or (not found and re.search(r"[,;\t]\s*[-+=@]", value)):
            new = _field(value, quote=bool(found))
        else:
            continue
        cells[j] = cell.replace(text, new, 1) if text else new
    return ("" if separator == " " else separator).join(cells)


def _field(text: str, quote: bool = False) -> str:
    text = _inert(text)
    # A spreadsheet may split at semicolons or tabs too, and would find a new cell after one.
    return '"' + text.replace('"', '""') + '"' if quote or re.search('[",;\t\n]', text) else text


def _inert(text: str) -> str:
    """Text that a spreadsheet will not run as a formula, and that cannot control a terminal."""
    if not text.isprintable():
        text = re.sub(CONTROL, lambda found: printable(found[0]), text)
    runs = text.lstrip().startswith(FORMULA_STARTS) and re.search(r"\w", text)
    return "'" + text if runs and not (is_number(text) or is_gap(text)) else text
