"""Text pasted from the console of R, Python or Octave, unwrapped for the table reader.

A printout is some titled sections. A section is one table, cut into blocks to fit the screen.
"""

import csv
import re
from decimal import Decimal
from functools import partial
from io import StringIO
from itertools import chain, pairwise
from typing import NamedTuple

from linalg import EPSILON, InputError

from ..data.reading import parse_table
from ..data.table import Table

SAVE = (
    "save it with write.csv(x, 'x.csv') in R, numpy.savetxt('x.csv', x, delimiter=',') or "
    "x.to_csv('x.csv') in Python, or csvwrite('x.csv', x) in Octave"
)
TITLES = {
    "variances": r"standard dev|importance|sdev|latent|values|eig$|^d$|lambda",
    "components": r"rotation|loadings|vectors|coeff|^v$",
    "scores": r"score|^\$x$",
}
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|NaN|NA|-?Inf", re.IGNORECASE)
PROMPT = re.compile(r"^(>{1,3}( .*)?|octave:\d+>.*|In \[\d+\]:.*)$|^Out\[\d+\]:", re.MULTILINE)
ELIDED = re.compile(r"(?<![^\s\[,])(\.\.\.|…)(?![^\s\],])|reached .*max\.print")
TITLE = re.compile(r"(?! *Columns? \d).*[:=]|\$\w+")
NEW_BLOCK = re.compile(r"|Columns? \d+.*")
NOISE = re.compile(r"Diagonal Matrix|(Name: .*)?dtype: \w+|\[\d+ rows x \d+ columns\]")
FACTOR = re.compile(r"1\.0+e([-+]\d+) +\*")
ONLY_ARRAY = re.compile(r"\s*([\w.]+\()?\[(?!\d*,?\d*\] +\S)[^;]*")  # not R's [1] or [,1]
SOME_ARRAY = re.compile(r"\[[ -]*\d+\.[^;\]]*\]\)*,? *$", re.MULTILINE)
R_INDEX = re.compile(r"\[\d+\] ")
# The end of a title or of a wrapped line, a marker of R's or Octave's, or an indented header.
CONSOLE = re.compile(
    r"[:=\\*] *$|^ *(\$|\[\d*,?\d*\]|Columns? \d)|dtype|\A\s* ([^\W\d]|0 +1\s|0$)", re.M
)


class _Block(NamedTuple):
    header: list[str]
    labels: list[str]
    rows: list[list[str]]


# In a result, a row named Total is that variable's, and no sum.
_parse = partial(parse_table, number=Decimal, keep_totals=True)


def parse_result(text: str, part: str, decimal: str | None = None) -> Table:
    """One part of a result, with the digits that it was given to. The text may be a file's, too.

    >>> parse_result("[1] 1.575 0.995\\n[3] 0.597", "variances").values
    ((Decimal('1.575'), Decimal('0.995'), Decimal('0.597')),)
    """
    pasted = PROMPT.sub("", "\n".join(text.splitlines()))
    if ELIDED.search(pasted):
        raise InputError(f"this printout leaves some of the numbers out: {SAVE}")
    if ONLY_ARRAY.fullmatch(pasted):
        rows = re.findall(r"\[([^\[\]]*)\]", pasted)
        table = _as_table(_Block([], [], [row.replace(",", " ").split() for row in rows]))
    elif _is_printout(pasted):
        table = _as_table(_joined(_blocks(_section(pasted, part))))
    elif SOME_ARRAY.search(pasted):
        raise InputError(f"this printout is more than an array: paste only the array, or {SAVE}")
    else:
        header = True if _starts_with_column_numbers(text, part) else None
        table = _parse(text, decimal=decimal, header=header)
    if table.gaps:
        gap = table.gaps[0]
        raise InputError(f"a number is missing in row {gap.i + 1}, column {gap.j + 1}: {SAVE}")
    return table


def _starts_with_column_numbers(text: str, part: str) -> bool:
    """pandas' header is 0, 1, 2, and below it even a whole number has a point or an exponent."""
    first, _, rest = text.strip().partition("\n")
    names, cells = (re.findall(r"[^\s,;]+", lines) for lines in (first, rest))
    if not cells or names != [str(j) for j in range(len(names))]:
        return False
    if not all(NUMBER.fullmatch(cell) and re.search("[.e]", cell) for cell in cells):
        return False
    if part != "variances" or len(names) > 1:
        return True
    # A lone 0 may be the least of ascending variances, and must be judged unless the next is 0 too.
    values = list(map(float, cells))
    return values != sorted(values) or values[0] <= EPSILON * len(values) * values[-1]


def _is_printout(text: str) -> bool:
    """A console separates its numbers with spaces alone."""
    lines = [line for line in text.splitlines() if not TITLE.fullmatch(line.strip())]
    separated = re.search(r'[\d"] *[;\t]|[\d"],(?!\])|, *[-\d.]+(?![\d\]])', "\n".join(lines))
    return not separated and bool(CONSOLE.search(text))


def _section(text: str, part: str) -> list[str]:
    """The lines of the one table that can be this part. R prints two together."""
    sections: list[tuple[str, list[str]]] = [("", [])]
    for line in re.sub(r"(?m)^(\w+ =) +(?=\S)", r"\1\n", text).splitlines():
        if TITLE.fullmatch(line.strip()):
            sections.append((line.strip(" :=").lower(), []))
        elif not NOISE.fullmatch(line.strip()):
            sections[-1][1].append(line.rstrip(" \\"))
    tables = [
        ([name for name, words in TITLES.items() if re.search(words, title)], title, lines)
        for title, lines in sections
        if any(line.split() and NUMBER.fullmatch(line.split()[-1]) for line in lines)
    ]
    chosen = [t for t in tables if part in t[0]] or [t for t in tables if not t[0]]
    if len(chosen) != 1:
        has = "several tables that could be" if chosen else "no table of"
        raise InputError(f"this printout has {has} the {part}: paste only those, or {SAVE}")
    _, title, lines = chosen[0]
    return _loadings(lines) if title == "loadings" else lines


def _loadings(lines: list[str]) -> list[str]:
    """R adds a table of sums, which is not wanted, and hides small entries, which are."""
    lines = [line for line in lines if not re.match(r"SS loadings|\w+ Var ", line)]
    columns = 0
    for line in filter(None, lines):
        if line[0] == " ":
            columns = len(line.split())
        elif sum(bool(NUMBER.fullmatch(cell)) for cell in line.split()) < columns:
            raise InputError(
                "R leaves a blank for each loading under 0.1, so this printout cannot be checked: "
                "save it with write.csv(unclass(p$loadings), 'x.csv'), or paste "
                "print(p$loadings, cutoff = 0, digits = 7)"
            )
    return lines


def _blocks(lines: list[str]) -> list[_Block]:
    if indexed := [line for line in lines if R_INDEX.match(line.lstrip())]:
        return [_Block([], [], [[cell for line in indexed for cell in line.split()[1:]]])]
    groups: list[tuple[str, list[str]]] = [("", [])]
    power = 0
    for line, below in zip(lines, [*lines[1:], ""]):
        if factor := FACTOR.fullmatch(line.strip()):
            power = int(factor[1])
        elif NEW_BLOCK.fullmatch(line.strip()):
            groups.append(("", []))
        elif len(line.split()) == 1 and line[0].isalpha() and groups[-1][0] and not groups[-1][1]:
            continue  # pandas gives the name of its index a line of its own
        elif _is_header(line, below):
            groups.append((line, []))
        else:
            groups[-1][1].append(line)
    return [_block(header, rows, power) for header, rows in groups if rows]


def _is_header(line: str, below: str) -> bool:
    """Words, or pandas' column numbers: those are indented, above rows that start at the margin."""
    cells = line.split()
    counts = all(map(str.isdecimal, cells)) and line[0] == " " and below[:1].strip()
    return bool(counts) or not NUMBER.fullmatch(cells[-1])


def _block(header: str, lines: list[str], power: int) -> _Block:
    """Whatever is left of the header, or of the numbers, is a row's label."""
    names, indent = header.split(), len(header) - len(header.lstrip())
    labels, rows = [], []
    for line in lines:
        cells = list(re.finditer(r"\S+", line))
        start = max(
            (j + 1 for j, c in enumerate(cells) if c.end() <= indent or not NUMBER.fullmatch(c[0])),
            default=0,
        )
        start = max(start, len(cells) - len(names)) if names else start
        labels.append(" ".join(cell[0] for cell in cells[:start]))
        rows.append([_times_ten_to(power, cell[0]) for cell in cells[start:]])
    if not names and all(re.fullmatch(rf"{i} +\S+", line) for i, line in enumerate(lines)):
        rows = [row[-1:] for row in rows]  # a pandas Series, whose index starts at the margin
    if len(names) > len(rows[-1]):  # names with spaces in them: each ends where its numbers do
        ends = [0] + [cell.end() for cell in cells[start:]]
        names = [header[a:b].strip() for a, b in pairwise(ends)]
    if len({len(row) for row in rows}) > 1 or " ".join(names).split() != header.split():
        raise InputError(f"this printout has blanks in its table: {SAVE}")
    return _Block(names, labels, rows)


def _times_ten_to(power: int, cell: str) -> str:
    return str(Decimal(cell).scaleb(power)) if power and cell.upper() != "NA" else cell


def _joined(blocks: list[_Block]) -> _Block:
    """Side by side."""
    first = blocks[0]
    if any(block.labels != first.labels for block in blocks):
        raise InputError(f"the blocks of this printout do not have the same rows: {SAVE}")
    rows = [list(chain(*pieces)) for pieces in zip(*[block.rows for block in blocks])]
    return _Block([name for block in blocks for name in block.header], first.labels, rows)


def _as_table(block: _Block) -> Table:
    header, labels, rows = block
    if len({len(row) for row in rows}) != 1:
        raise InputError(f"the rows of this printout are not all of one length: {SAVE}")
    if named := any(header) or any(labels):
        # The reader takes an untitled first column for the rows' names.
        header = header or [f"[,{j + 1}]" for j in range(len(rows[0]))]
        labels = [label or str(i + 1) for i, label in enumerate(labels)]
        rows = [["", *header], *[[label, *row] for label, row in zip(labels, rows)]]
    text = StringIO()
    csv.writer(text).writerows(rows)
    return _parse(text.getvalue(), header=named, decimal=".")
