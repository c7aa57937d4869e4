"""From the text that people paste to plain lines: no prompts, no wrapping, one decimal mark."""

import csv
import io
import json
import re
from contextlib import suppress
from unicodedata import normalize

from linalg import InputError

from .labels import COMPONENT
from .numbers import with_exact_words

SAVE = (
    "save it with write.csv(x, 'x.csv') in R, or write.csv(unclass(p$loadings), 'x.csv') for "
    "loadings; numpy.savetxt('x.csv', x) or x.to_csv('x.csv') in Python; or csvwrite in Octave"
)
BLANK = "∅"  # stands where a program left out a small loading
ELIDED = re.compile(r"(?<![^\s\[,])(\.\.\.|⋮)(?![^\s\],])|reached .*max\.print")
NUMPY_WIDTH = 75
# What consoles put around their numbers, and what to put in its place. A lone = ends a table.
TIDYING = {
    r"^(#>|##)|^Out ?\[\d+\]:": "",
    # A command that only shows a part of a result, such as head(p$x), is that part's heading.
    r"^>{1,3} (?:(?:head|tail|round|print)\()*\w+((?:[$.]\w+)+)(?:, ?\d+|\))* *$": r"=\n\1:",
    r"^(>{1,3}( .*)?|octave:\d+>.*|In \[\d+\]:.*)$": "=",
    r"np\.\w+\(([^()\[]*)\)|,? ?dtype[=:] ?[\w.]+|^\[\d+ rows x .*|^ *<[a-z]{3}>.*": r"\1",  # types
    r"(?<=[\d.]) *([-+]) *([\d.][\d.e+-]*) *([ij])\b": r"\1\2\3",  # 2.5 + 0i
    r"^ *\[1\](?= +\S)|\n *\[(?!1\])\d+\](?= +\S)": "",  # R's vectors, which it wraps
    r"(?:array|tensor|matrix)\((?=\[)|(?<=\])\)": "",
    r"^ *Inertia +(Rank|Proportion) *$": r"\g<0>:",  # vegan's table of totals
    r"((?:^ {4,}\[ .* \]\n){1,9}) *(\S+ =) (?=\[ )": r"\2\n\1",  # a name halfway down its matrix
    r"(?<=[:=]) *\(([-\d√⟨][^()a-z]*,[^()a-z]*)\)$": r" [\1]",  # a vector in round brackets
    r"(?<=[:=]) *(?=\[)": "\n",  # a caption
    r"\n\n(?=\w+:?( [a-z]+){2})": "\n=\n",  # a paragraph of prose
    r"\[\s*\[": "\n=\n[",
    r"\]\s*\]|(?<!\[,\d)(?<!\[,\d\d)(?<!,)\](?=\s*\n *[^\s\[\]])": "]\n=\n",
    r"\][ ,]*(?=\[(?!,))|[)}], *(?=[({])": "]\n",
    r"^ *10\^?(-?\d+) ×$": r"1.0e\1 *",
}
# A table of loadings, from its heading or from psych's header down to the next empty line.
LOADINGS = re.compile(r"^(?:.*[Ll]oadings.*\n(?= )|(?= .* h2 +u2 ))(?: *\S.*\n?)+", re.MULTILINE)
# `pca explain` numbers its steps, and underlines their titles.
WORKED_STEP = re.compile(r"^\d+\. \w.*\r?\n-{4,}\r?$", re.MULTILINE)
ANSWER = re.compile(r" +[λv][₀-₉]+(?= [=≈])| +Variance +Proportion|\w.*  t₁\b")


def answers_in(text: str) -> str:
    """The eigenvalues, components and scores of a worked solution. Any other text is kept whole.

    The working has the same letters for other things, such as s for a column's standard deviation.
    """
    answers: dict[str, str] = {}  # A later step may repeat an answer, which must count only once.
    for paragraph in re.split(r"\n\s*\n", text) if WORKED_STEP.search(text) else ():
        if start := ANSWER.match(paragraph):
            answers.setdefault(start[0], re.sub(r"\s*\n +(?=[=≈+−] )", " ", paragraph))
    return "\n=\n".join(answers.values()) or text


def tidied(text: str, decimal: str | None) -> list[str]:
    """The lines. The decimal mark is "." or ",", or None if the text has to show it."""
    text = re.sub(r"(?<=[\d)])(?=[²³])", "^", _from_json(text))  # or 10² would become 102
    text = "\n".join(normalize("NFKC", text).lstrip("\ufeff").splitlines())
    text = re.sub(r"[−–]|(?<=[\t,;])\((\d*\.\d+)\)", r"-\1", text)  # a sheet's (0.4) is −0.4
    if ELIDED.search(text):
        raise InputError(f"this printout leaves some of the numbers out: {SAVE}")
    text = "\n".join(map(with_exact_words, _with_points(text, decimal).split("\n")))
    text = re.sub(r"\bc\(([^()]*)\)(?=\s*$)", r"[\1]", text)  # R's dput
    text = re.sub(r"\[[^\[\];]*\]", _unwrapped, text)
    for pattern, replacement in TIDYING.items():
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    # FactoMineR draws bars between groups of columns, where Markdown has one before every column.
    text = re.sub(r"(?m)^ ?[^|\s].*\|.*", _without_bars, LOADINGS.sub(_with_blanks, text))
    if "\n" not in text.strip() or re.search(r"[\d⟩][ ,] *[-+/√⟨⟩\d.]+ *;", text):  # as "2 1; 1 2"
        text = re.sub("; *", "]\n[", text)
    return text.splitlines()


def _from_json(text: str) -> str:
    """The lists of a JSON object under their keys, or the table that pandas' `to_json` wrote."""
    with suppress(ValueError, AttributeError, TypeError, KeyError, RecursionError):
        columns = json.loads(text)
        lists = {key: json.dumps(value) for key, value in columns.items()}
        if numbers := [f"{key}:\n{x}" for key, x in lists.items() if re.match(r"\[+[-\d]", x)]:
            return "\n".join(numbers)
        columns = columns if "{" in "".join(lists.values()) else {"x": columns}
        names = [name for column in list(columns.values())[:1] for name in column]
        rows = [[name, *(column[name] for column in columns.values())] for name in names]
        csv.writer(table := io.StringIO(), delimiter="\t").writerows([["", *columns], *rows])
        return table.getvalue()
    return text


def _with_points(text: str, decimal: str | None) -> str:
    """Commas are decimal if no number has a point or two commas, and none divides whole numbers."""
    divide = re.search(r"(?<![\w.])\d*\.\d|\d,[-\d]+,-?\d|, +-?\d|\[\d*,\d*\]|√|sqrt|\d/\d", text)
    likely = not divide and len(text.split()) > 1 and re.search(r",\d\d|,\d[ \t]+-?\d*,\d", text)
    if decimal == "," or (decimal is None and likely):
        return re.sub(r'(?<![^\s\d;"-]),(?=\d)', ".", re.sub(r"(?<=\d)\.(?=\d{3}[.,])", "", text))
    if re.search(r'\t|\d\.\d+ +[-\d.]|"\d+,\d{3}\.', text):  # so a comma can mark thousands
        return re.sub(r"(?<![\d.,])\d{1,3}(,\d{3})+(?=\.)", lambda x: x[0].replace(",", ""), text)
    return text


def _unwrapped(brackets: re.Match[str]) -> str:
    """Lines within one pair of brackets: the rows of a matrix, or else one list that was wrapped.

    They are rows if they have equal numbers of entries, unless numpy would have broken them there.
    """
    lines = brackets[0].split("\n")
    counts = [len(re.findall(r"\d[^\s,]*", line)) for line in lines]
    nested = re.compile(r"[,\s]*[\[\]]").match(brackets.string, brackets.end())
    width = len(lines[0])
    full = width < NUMPY_WIDTH <= width + width / max(1, counts[0]) + 1
    wrapped = nested or full or lines[0].rstrip().endswith(",") or len(set(counts) - {0}) != 1
    return (" " if wrapped else "]\n[").join(lines)


def _without_bars(line: re.Match[str]) -> str:
    return line[0].replace("|", " ") if line[0].rstrip().endswith(" |") else line[0]


def _with_blanks(table: re.Match[str]) -> str:
    """R leaves small loadings out. Each place with nothing under a component's name gets a mark."""
    lines, headings = [], list[re.Match[str]]()
    for line in table[0].splitlines():
        if line.startswith("  ") and not re.search(r"\d\.\d", line):
            headings = list(re.finditer(rf"(?i){COMPONENT.pattern}|\[,\d+\]|\b[A-Z]+\d+\b", line))
            headings = [] if re.search(r"[a-z] [a-z]{3}|\(", line) else headings
        elif not re.search("[:=]", line):
            for heading in headings:
                start, end = heading.span()
                if not line[start:end].strip():
                    line = f"{line[:start]:{start}}{BLANK:{end - start}}{line[end:]}"
        lines.append(line)
    return "\n".join(lines) + "\n"
