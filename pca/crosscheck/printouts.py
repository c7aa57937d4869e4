"""The tables of numbers in any text: a file, a console's printout, or a matrix typed in place.

Each line is a label and some numbers, or else it is words. A table is a run of lines of numbers,
and the words above it are its title and header. Nothing here depends on which program wrote it.
"""

import csv
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import normalize

from linalg import InputError
from linalg.core.decimals import long_decimals

SAVE = (
    "save it with write.csv(x, 'x.csv') in R, or write.csv(unclass(p$loadings), 'x.csv') for "
    "loadings; numpy.savetxt('x.csv', x) or x.to_csv('x.csv') in Python; or csvwrite in Octave"
)
UNSIGNED = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,3})?"
BLANK = "∅"  # stands where a program left out a small loading
NUMBER = re.compile(rf"([-+]?{UNSIGNED})(?:([-+]{UNSIGNED})[ij]|/([1-9]\d*))?%?|{BLANK}")
WORD = re.compile(r"""\[\d+,\](?= +\S)|\[,\d+\]|[^\s|│┆&\\\[\](){}=:;,"'*]+""")
MISSING = re.compile(r"[-+]?(nan|NaN|NA|inf|Inf)")
TITLE = re.compile(r"=|: *$|^ *(\$|Columns? \d)")
ELIDED = re.compile(r"(?<![^\s\[,])(\.\.\.|⋮)(?![^\s\],])|reached .*max\.print")
NUMPY_WIDTH = 75
# What consoles put around their numbers, and what to put in its place. A lone = ends a table.
TIDYING = {
    r"^(#>|##)|^Out ?\[\d+\]:|^(>{1,3}( .*)?|octave:\d+>.*|In \[\d+\]:.*)$": "",  # prompts
    r"np\.\w+\(([^()\[]*)\)|,? ?dtype[=:] ?[\w.]+|^\[\d+ rows x .*|^ *<[a-z]{3}>.*": r"\1",  # types
    r"(?<=[\d.]) *([-+]) *([\d.][\d.e+-]*) *([ij])\b": r"\1\2\3",  # 2.5 + 0i
    r"^ *\[1\](?= +\S)|\n *\[(?!1\])\d+\](?= +\S)": "",  # R's vectors, which it wraps
    r"(?:array|tensor|matrix)\((?=\[)|(?<=\])\)": "",
    r"(?<=[:=]) *(?=\[)": "\n",  # a caption
    r"\n\n(?=\w+:?( [a-z]+){2})": "\n=\n",  # a paragraph of prose
    r"\[\s*\[": "\n=\n[",
    r"\]\s*\]|(?<!\[,\d)(?<!\[,\d\d)(?<!,)\](?=\s*\n[^\s\[\]])": "]\n=\n",
    r"\][ ,]*(?=\[(?!,))|[)}], *(?=[({])": "]\n",
    r"^ *10\^?(-?\d+) ×$": r"1.0e\1 *",
}


class Grid(NamedTuple):
    """A table of numbers as they were written. A blank is None."""

    rows: list[list[Decimal | None]]
    labels: list[str]  # of the rows, if they have any
    header: list[str]
    title: str = ""
    blanks: bool = False  # whether its blanks are numbers too small to be shown

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])


class Printout(list[Grid]):
    """The tables of a text."""


class _Line(NamedTuple):
    """A word's place is its field, if the line is delimited, or else the column where it ends."""

    text: str
    delimited: bool
    words: dict[int, str]
    label: str = ""
    cells: dict[int, str] = {}  # the words that are numbers, unless the line is only words


def read_printout(text: str, decimal: str | None = None) -> Printout:
    """
    >>> [grid] = read_printout("Standard deviations:\\n[1] 1.575 0.995\\n[3] 0.597")
    >>> grid.title, grid.rows
    ('Standard deviations:', [[Decimal('1.575'), Decimal('0.995'), Decimal('0.597')]])
    """
    texts = _tidied(_from_json(text), decimal)
    lines = [_split(line) for line in texts if re.search(r"[\w=]", line)]
    lines = [
        line._replace(cells={}) if _numbers_the_columns(line, lines[i + 1 : i + 9]) else line
        for i, line in enumerate(lines)
    ]
    printout, above = Printout(), list[_Line]()
    for is_table, run in groupby(lines, key=lambda line: bool(line.cells)):
        if is_table:
            _add(printout, _grid(list(run), above))
        else:
            above = [line for line in run if line.text != "="]
    if not printout:
        raise InputError("there are no numbers to check")
    return printout


def _from_json(text: str) -> str:
    """The lists of a JSON object, each under its key. Any other text is left as it is."""
    with suppress(ValueError, AttributeError, RecursionError):
        lists = {key: json.dumps(value) for key, value in json.loads(text).items()}
        numbers = [f"{key}\n{x}" for key, x in lists.items() if re.match(r"\[+[-\d]", x)]
        return "\n".join(numbers) or text
    return text


def _tidied(text: str, decimal: str | None) -> list[str]:
    text = "\n".join(normalize("NFKC", text).lstrip("\ufeff").splitlines())
    text = re.sub(r"[−–]|(?<=[\t,;])\((\d*\.\d+)\)", r"-\1", text)  # a sheet's (0.4) is −0.4
    if ELIDED.search(text):
        raise InputError(f"this printout leaves some of the numbers out: {SAVE}")
    # Commas are decimal if no number has a point or two commas, and they divide no whole numbers.
    divide = re.search(r"(?<![\w.])\d*\.\d|\d,[-\d]+,-?\d|, +-?\d|\[\d*,\d*\]", text)
    likely = not divide and len(text.split()) > 1 and re.search(r",\d\d|,\d[ \t]+-?\d*,\d", text)
    if decimal == "," or (decimal is None and likely):
        text = re.sub(r'(?<![^\s\d;"-]),(?=\d)', ".", re.sub(r"(?<=\d)\.(?=\d{3}[.,])", "", text))
    elif re.search(r'\t|\d\.\d+ +[-\d.]|"\d+,\d{3}\.', text):  # so a comma can mark thousands
        text = re.sub(r"(?<![\d.,])\d{1,3}(,\d{3})+(?=\.)", lambda x: x[0].replace(",", ""), text)
    text = re.sub(r"\[[^\[\];]*\]", _unwrapped, text)
    for pattern, replacement in TIDYING.items():
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    text = re.sub(r"(?m)(?<=Loadings:\n)( *\S.*\n?)+", _with_blanks, text)
    if "\n" not in text.strip() or re.search(r"\d[ ,] *[-\d.]+ *;", text):  # typed, as "2 1; 1 2"
        text = re.sub("; *", "]\n[", text)
    return text.splitlines()


def _unwrapped(brackets: re.Match[str]) -> str:
    """Lines within one pair of brackets: the rows of a matrix, or else one list that was wrapped.

    They are rows if they have equal numbers of entries, unless numpy would have broken them there.
    """
    lines = brackets[0].split("\n")
    counts = [len(NUMBER.findall(line)) for line in lines]
    nested = re.compile(r"[,\s]*[\[\]]").match(brackets.string, brackets.end())
    width = len(lines[0])
    full = width < NUMPY_WIDTH <= width + width / max(1, counts[0]) + 1
    wrapped = nested or full or lines[0].rstrip().endswith(",") or len(set(counts) - {0}) != 1
    return (" " if wrapped else "]\n[").join(lines)


def _with_blanks(table: re.Match[str]) -> str:
    """R leaves small loadings out. Each place with nothing under its heading gets a mark."""
    lines, headings = [], []
    for line in table[0].splitlines():
        if line.startswith("  ") and not re.search(r"\d\.\d", line):
            headings = list(re.finditer(r"\S+", line))
        elif len(re.findall(r"\d\.\d", line)) < len(headings) and not re.search("[:=]", line):
            for heading in headings:
                start, end = heading.span()
                if not line[start:end].strip():
                    line = f"{line[:start]:{start}}{BLANK:{end - start}}{line[end:]}"
        lines.append(line)
    return "\n".join(lines) + "\n"


def _split(text: str) -> _Line:
    bare = re.sub(r'"[^"]*"', "", text)
    mark = max((mark for mark in "\t;|," if mark in bare), key=bare.count, default=None)
    if re.search(r"[\[\]{=:]|\(-?[\d.]|\.\d+%? +[^\s|]|\w +-?\d*\.\d", bare):  # a list, or prose
        mark = None
    try:
        fields = next(csv.reader([text], delimiter=mark)) if mark else []
    except csv.Error as error:
        raise InputError(f"the line that starts {text[:20]!r} cannot be read: {error}") from None
    words = {j: field.strip() for j, field in enumerate(fields) if field.strip()}
    words = words or {word.end(): word[0] for word in WORD.finditer(text)}
    cells = {place: word for place, word in words.items() if NUMBER.fullmatch(word)}
    for counter in [] if fields else re.finditer(r"(?<!\S)\d+(?= *[:=]| +[^\W\d])", text):
        cells.pop(counter.end(), None)  # as in "PC 1 = 2.48" and "top 2 values"
    before = [word for place, word in words.items() if place < min(cells, default=0)]
    missing = [word for word in words.values() if MISSING.fullmatch(word)]
    label_words = len(before) if cells else 1
    if missing and len(words) - len(cells) - len(missing) <= label_words:
        raise InputError(f"a number is missing in {text.strip()[:60]!r}: {SAVE}")
    if all(cell.lstrip("+-").isdecimal() for cell in cells.values()):
        # Whole numbers may belong to a title, as in "2 components extracted" or "obs = 50".
        among_words = len(before) + len(cells) < len(words) or re.search("[:=]|Column", text)
        if not cells or among_words or (len(cells) == 1 and before and before[-1].isalpha()):
            return _Line(text, bool(fields), words)
    return _Line(text, bool(fields), words, " ".join(before), cells)


def _counts(cells: Sequence[str]) -> bool:
    return all(map(str.isdecimal, cells)) and all(int(a) + 1 == int(b) for a, b in pairwise(cells))


def _numbers_the_columns(line: _Line, below: list[_Line]) -> bool:
    """Whether a line counts 0, 1, 2, above rows that have labels or no whole numbers."""
    cells = list(line.cells.values())
    if line.label or not (cells and below and below[0].cells and _counts(cells)):
        return False
    if line.delimited and line.text.rstrip().endswith(","):  # a row whose number is missing
        return False
    rest = [cell for other in below for cell in list(other.cells.values())[-len(cells) :]]
    if below[0].label or len(below[0].cells) > len(cells):
        return "]" not in line.text
    if "]" in line.text or cells[0] != "0" or any(x.lstrip("-").isdecimal() for x in rest):
        return False
    # A lone 0 may be the least of ascending variances.
    values = [float(_number(cell)) for cell in rest if cell != BLANK]
    ascending = len(values) > 1 and values == sorted(values) and values[0] * 10**14 > values[-1]
    return len(cells) > 1 or not ascending


def _grid(lines: list[_Line], above: list[_Line]) -> Grid:
    power = 0
    if len(lines) > 1 and lines[0].text.rstrip().endswith("*"):  # a common factor: 1.0e+03 *
        power, lines = _number(min(lines[0].cells.values())).adjusted(), lines[1:]
    fewest = min(len(line.cells) for line in lines)
    lines = [_relabelled(x, len(x.cells) - fewest if x.label else 0) for x in lines]
    headings = [line for line in above[:-3:-1] if not TITLE.search(line.text)]
    while fewest > 1 and _starts_with_an_index(lines, headings):
        lines, fewest = [_relabelled(line, 1) for line in lines], fewest - 1
    places = list(max(lines, key=lambda line: len(line.cells)).cells)
    header = next(filter(None, (_names(line, places) for line in headings)), [])
    rows: list[list[Decimal | None]] = []
    for line in lines:
        cells = list(line.cells.values())
        gap = header.index("Difference") if "Difference" in header else len(cells)
        if line.cells.keys() <= set(places) and "Difference" not in header:  # it keeps its columns
            cells = [line.cells.get(place, "") for place in places]
        cells[gap:gap] = [""] * (len(places) - len(cells))
        rows.append([None if cell in ("", BLANK) else _number(cell, power) for cell in cells])
    labels = [line.label for line in lines] if any(line.label for line in lines) else []
    title = "\n".join(line.text for line in above[-4:])
    return Grid(rows, labels, header, title, any(BLANK in line.text for line in lines))


def _starts_with_an_index(lines: list[_Line], headings: list[_Line]) -> bool:
    """Whether the first column is whole numbers that count, or that the header leaves unnamed."""
    first, *rest = zip(*(line.cells.values() for line in lines))
    if not all(map(str.isdecimal, first)) or "]" in lines[0].text[-2:]:
        return False
    if headings and not lines[0].label and min(lines[0].cells) < min(headings[0].words, default=0):
        return headings[0].delimited or len(headings[0].words) <= len(rest) or _counts(first)
    fractions = not all(cell.lstrip("-").isdecimal() for column in rest for cell in column)
    marked = headings or lines[0].label or len(first) not in (1, len(rest) + 1)
    return bool(fractions and marked and first[0] in ("0", "1") and _counts(first))


def _relabelled(line: _Line, count: int) -> _Line:
    """With its first numbers in the label, as in "comp 1" and "Fiat 128", if they are whole."""
    first = list(line.cells.values())[:count]
    if not all(map(str.isdecimal, first)):
        return line
    label = " ".join([line.label, *first]).strip()
    return line._replace(label=label, cells=dict(list(line.cells.items())[count:]))


def _names(line: _Line, places: list[int]) -> list[str]:
    """The name above each of these places, if this line is a header."""
    text = re.sub(r"[|│┆&\\]", " ", line.text).rstrip()
    if line.delimited and set(places) <= line.words.keys():
        return [line.words[place] for place in places]
    for names in (list(line.words.values()), re.split(r"\s{2,}", text.strip())):
        if len(names) == len(places) or (len(names) == len(places) + 1 and ")" not in text):
            return names[-len(places) :]
    names = [text[a:b].strip() for a, b in pairwise([0, *places])]  # each flush with its column
    return names if all(names) and " ".join(names).split() == text.split() else []


def _number(cell: str, power: int = 0) -> Decimal:
    real, imaginary, denominator = NUMBER.findall(cell)[0]
    if imaginary and abs(float(imaginary)) > 1e-9 * max(1.0, abs(float(real))):
        raise InputError(f"{cell} is complex, but the eigenvalues and vectors of a PCA are real")
    with long_decimals(30):
        return (Decimal(real) / int(denominator or 1)).scaleb(power)


def _add(printout: Printout, grid: Grid) -> None:
    """A table that is too wide for the screen goes on in blocks, under new column names alone."""
    last = printout[-1] if printout else Grid([], [], [])
    known = [line.split() for line in last.title.splitlines()]
    news = [line for line in grid.title.splitlines() if line.split() not in known]
    renamed = last.header and grid.header and not set(grid.header) & set(last.header)
    goes_on = printout and len(news) == 1 and (renamed or re.match(r" *Columns? \d", news[0]))
    if goes_on and (last.labels, len(last.rows)) == (grid.labels, len(grid.rows)):
        rows = [a + b for a, b in zip(last.rows, grid.rows)]
        header, blanks = last.header + grid.header, last.blanks or grid.blanks
        printout[-1] = Grid(rows, last.labels, header, last.title, blanks)
    elif goes_on and last.labels[:1] == grid.labels[:1]:
        raise InputError(f"the blocks of this printout do not have the same rows: {SAVE}")
    else:
        printout.append(grid)
