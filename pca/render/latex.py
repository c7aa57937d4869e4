"""Writing a document as a LaTeX file that pdflatex compiles, whatever text is in it."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from .blocks import Block, Equation, Facts, Grid, Heading, Paragraph, Text, spans
from .maths import Math
from .symbols import MATHEMATICAL, to_latex
from .terminal import printable
from .text import narrowed

WIDTH = 90  # About this many characters fit across the page.
HEIGHT = 30  # About this many rows of a table fit down the page.
MOST_BESIDE = 4  # More formulas would not fit beside a paragraph, and can be too wide to measure.

PREAMBLE = r"""\documentclass[10pt]{article}
\usepackage[a4paper, margin=20mm]{geometry}
\usepackage{amsmath, booktabs, graphicx, iftex, parskip}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
\else
  \usepackage{fontspec}
\fi
\renewcommand{\arraystretch}{1.05}
\newcommand{\roomy}{\renewcommand{\arraystretch}{1.45}} % Rows with fractions need more height.
\setlength{\emergencystretch}{3em}
% \fit shrinks a table or a formula if it is wider than the page.
\newcommand{\fit}[1]{\sbox0{#1}%
  \ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi}
% \display centres them. Those that are separated by \gap share a line if there is room.
\newcommand{\display}[1]{\par\nopagebreak{\centering\lineskip=1ex\lineskiplimit=1ex #1\par}}
\newcommand{\gap}{\hspace{3em}}
% \beside sets a paragraph to the left of its display, or above it if the display is wide.
\newcommand{\beside}[2]{\sbox2{#2}\ifdim\wd2>0.5\linewidth #1\display{#2}\else
  \parbox{0.47\linewidth}{\raggedright\strut#1\strut}\hfill
  \parbox{0.5\linewidth}{\centering\usebox2}\par\fi}
"""

# Only a document with letters that pdflatex lacks gets this.
OTHER_SCRIPTS = r"""% Some names need xelatex. pdflatex prints the codes of their letters instead.
\ifPDFTeX
  \newcommand{\letter}[2]{{\scriptsize[U+#2]}\allowbreak}
  \AtBeginDocument{\emph{Compile this file with xelatex to see the names in their own script.}\par}
\else
  \newcommand{\namefont}{}
  \newcommand{\tryfont}[1]{\IfFontExistsTF{#1}{\renewfontfamily\namefont{#1}}{}}
  % The last of these that is installed is used. Add another for a script that they lack.
  \tryfont{Malgun Gothic} \tryfont{Apple SD Gothic Neo}
  \tryfont{NanumGothic} \tryfont{Noto Sans CJK KR}
  \newcommand{\letter}[2]{{\namefont #1}}
\fi
"""

ESCAPES = {
    **{character: rf"\{character}" for character in "#$%&_{}"},
    # Without braces, the \\ that ends a row would take these characters as its own options.
    **{character: f"{{{character}}}" for character in "[]*"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    **{bar: rf"\rule{{{(i + 1) / 16}em}}{{1.4ex}}" for i, bar in enumerate("▏▎▍▌▋▊▉█")},
}
# The fonts of pdflatex have common punctuation, and all but a few of the Latin letters.
PRINTABLE = re.compile(r"(?![ĦħĸĿŀŉŦŧſ])[ -~\xa0-\u017f–—‘’“”•‰€™℃]")


def write_latex(blocks: Iterable[Block]) -> str:
    body = "\n\n".join(_parts(blocks))
    preamble = PREAMBLE + OTHER_SCRIPTS if needs_xelatex(body) else PREAMBLE
    return f"{preamble}\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


def needs_xelatex(latex: str) -> bool:
    """Whether some of the text is in a script, such as Hangul, that pdflatex cannot print."""
    return r"\letter{" in latex


def aligned(math: Math) -> str:
    """A displayed formula, on several lines if it is long."""
    lines = [line.latex for line in math.lines(WIDTH)]
    if len(lines) == 1:
        return lines[0]
    return r"\begin{aligned} & " + r" \\ & \quad ".join(lines) + r" \end{aligned}"


def _parts(blocks: Iterable[Block]) -> list[str]:
    """The blocks in LaTeX. To save paper, a display joins the paragraph or equation before it."""
    parts: list[tuple[str, list[str]]] = []  # Each part is some text, and the boxes shown with it.
    previous: Block | None = None
    for block in blocks:
        if isinstance(block, Equation | Grid):
            for box in _boxes(block):
                if not isinstance(previous, Paragraph | Equation):
                    parts.append(("", []))
                height = r"\roomy" if r"\frac" in box else ""
                parts[-1][1].append(rf"\fit{{{height}{box}}}")
                previous = block
        else:
            parts.append((_text(block), []))
            previous = block
    return [_with_display(text, boxes) for text, boxes in parts]


def _with_display(text: str, boxes: list[str]) -> str:
    display = "\\gap\n".join(boxes)
    if text and 0 < len(boxes) <= MOST_BESIDE:
        return f"\\beside{{{text}}}\n{{{display}}}"
    return f"{text}\n\\display{{{display}}}".lstrip() if boxes else text


def _text(block: Heading | Paragraph | Facts) -> str:
    match block:
        case Heading(text, is_title):
            command = r"\clearpage\section" if is_title else r"\subsection"
            return f"{command}*{{{_inline(text)}}}"
        case Paragraph(text):
            return _inline(text)
        case Facts(items):
            rows = [[rf"\textbf{{{_inline(label)}}}", _inline(text)] for label, text in items]
            return _tabular(r"@{}lp{0.75\linewidth}@{}", map(_row, rows))


def _boxes(block: Equation | Grid) -> Iterator[str]:
    """A wide or long table is cut into several, because one cannot run over a page."""
    if isinstance(block, Equation):
        yield rf"$\displaystyle {aligned(block.math)}$"
        return
    for grid in narrowed(block, WIDTH):
        header, *rows = [_row(map(_inline, row)) for row in [grid.header, *grid.rows]]
        for i in range(0, len(rows) or 1, HEIGHT):
            lines = [r"\toprule", header, r"\midrule", *rows[i : i + HEIGHT], r"\bottomrule"]
            yield _tabular(grid.align, lines)


def _tabular(columns: str, lines: Iterable[str]) -> str:
    return "\n".join([rf"\begin{{tabular}}{{{columns}}}", *lines, r"\end{tabular}"])


def _row(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


def _inline(text: Text) -> str:
    return "".join(_escaped(s) if isinstance(s, str) else f"${s.latex}$" for s in spans(text))


def _escaped(text: str) -> str:
    escaped = "".join(map(_character, printable(normalize("NFC", text))))
    return re.sub(r"([-,'])(?=\1)", r"\1{}", escaped)  # TeX would join -- into a dash.


def _character(character: str) -> str:
    if character in ESCAPES:
        return ESCAPES[character]
    if character in MATHEMATICAL:
        return rf"\ensuremath{{{to_latex(character)}}}"
    if PRINTABLE.match(character):
        return character
    return rf"\letter{{{character}}}{{{ord(character):04X}}}"
