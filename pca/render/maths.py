r"""Mathematics that is typed once, in Unicode, and knows its own LaTeX.

>>> root = formula("λ₁ = {}", fraction(formula("7 + {}", radical(formula("17"))), formula("2")))
>>> print(root.text)
λ₁ = (7 + √17)/2
>>> print(root.latex)
\lambda_{1} = \frac{7 + \sqrt{17}}{2}
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .symbols import SUBSCRIPTS, SUPERSCRIPTS, run_on, to_latex

RELATIONS = (" = ", " ≈ ")
OPERATORS = (" + ", " − ", " ± ")
WIDEST_FRACTION = 60


class Piece(NamedTuple):
    """A part of a formula that must not be broken. The text of a matrix is several lines high."""

    text: str
    latex: str


class Math(NamedTuple):
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        """The pieces side by side, each centred on the tallest."""
        in_line = "".join(piece.text for piece in self.pieces)
        if "\n" not in in_line:
            return in_line
        boxes = [piece.text.split("\n") for piece in self.pieces]
        lines = [""] * max(map(len, boxes), default=1)
        for box in boxes:
            top = (len(lines) - len(box)) // 2
            for i in range(len(lines)):
                lines[i] += box[i - top] if 0 <= i - top < len(box) else " " * len(box[0])
        return "\n".join(lines)

    @property
    def latex(self) -> str:
        return run_on(piece.latex for piece in self.pieces).strip()

    @property
    def width(self) -> int:
        return len(self.text.partition("\n")[0])

    def lines(self, width: int) -> list["Math"]:
        """The formula, broken before an = to fit the width, or before a + or − if it must be."""
        lines: list[Math] = []
        for clause in self._cut_before(RELATIONS):
            for part in [clause] if clause.width <= width else clause._cut_before(OPERATORS):
                if lines and (lines[-1].width + part.width <= width or lines[-1].width < 4):
                    part = Math(lines.pop().pieces + part.pieces)
                lines.append(part)
        return lines

    def _cut_before(self, signs: Sequence[str]) -> list["Math"]:
        cuts = [i for i, piece in enumerate(self.pieces) if i == 0 or piece.text in signs]
        return [Math(self.pieces[i:j]) for i, j in zip(cuts, [*cuts[1:], len(self.pieces)])]


def formula(template: str, *values: Math | int) -> Math:
    """The template with each {} filled in. A template is the program's own text, never a user's."""
    pieces: list[Piece] = []
    unused = iter(values)
    for token in filter(None, re.split(r"(\{\}| [=≈+−±] )", template)):
        if token == "{}":
            value = next(unused)
            pieces += (value if isinstance(value, Math) else formula(str(value))).pieces
        else:
            pieces.append(Piece(token, to_latex(token)))
    return Math(tuple(pieces))


def joined(separator: str, parts: Iterable[Math]) -> Math:
    parts = list(parts)
    return formula(separator.join(["{}"] * len(parts)), *parts)


def indexed(letter: str, index: int) -> Math:
    """The letter for item `index`. Python counts from 0 and mathematics from 1.

    >>> indexed("λ", 0).text
    'λ₁'
    """
    return formula(letter + str(index + 1).translate(SUBSCRIPTS))


def power(base: Math, exponent: int) -> Math:
    raised = str(exponent).translate(SUPERSCRIPTS)
    return base if exponent == 1 else formula("{}" + raised, base)


def scientific(number: str) -> Math:
    """A number in Python's e notation, written with a power of ten.

    >>> scientific("-1.5e-07").text
    '−1.5×10⁻⁷'
    """
    digits, exponent = number.split("e")
    return formula(digits.replace("-", "−") + "×{}", power(formula("10"), int(exponent)))


def fraction(top: Math, bottom: Math) -> Math:
    if _is_sum(top) and top.width > WIDEST_FRACTION:  # This form can be broken across lines.
        return formula("({})/{}", top, bottom)
    above = f"({top.text})" if _is_sum(top) or "/" in top.text else top.text
    return _whole(f"{above}/{_as_one(bottom)}", rf"\frac{{{top.latex}}}{{{bottom.latex}}}")


def divided(vector: Math, length: Math) -> Math:
    """A vector over its length. In print, the fraction goes in front."""
    text = f"{vector.text}/{_as_one(length)}"
    return _whole(text, rf"\frac{{1}}{{{length.latex}}}{vector.latex}")


def radical(inside: Math) -> Math:
    return _whole(f"√{_as_one(inside)}", rf"\sqrt{{{inside.latex}}}")


def bracketed(inside: Math) -> Math:
    return _whole(f"({inside.text})", rf"\left({inside.latex}\right)")


def factor(value: Math) -> Math:
    """The value, in brackets if it could be misread as part of a product."""
    plain = not _is_sum(value) and not re.search(r"^−|/|×|√|\di", value.text)
    return value if plain else bracketed(value)


def operand(value: Math) -> Math:
    """The value, in brackets if it could be misread after a + or a −."""
    return bracketed(value) if _is_sum(value) or value.text.startswith("−") else value


def times(coefficient: Math, symbol: Math) -> Math:
    """A product such as (9/2)λ. In print, a fraction needs no brackets there."""
    return formula("{}{}", _whole(factor(coefficient).text, operand(coefficient).latex), symbol)


def array(rows: Sequence[Sequence[Math]], *, determinant: bool = False) -> Math:
    """A matrix, or its determinant."""
    left, right, kind = ("|", "|", "vmatrix") if determinant else ("[", "]", "bmatrix")
    widths = [max(cell.width for cell in column) for column in zip(*rows)]
    gap = "   " if any(" " in cell.text for row in rows for cell in row) else "  "
    lines = [gap.join(cell.text.rjust(w) for cell, w in zip(row, widths)) for row in rows]
    body = r" \\ ".join(" & ".join(cell.latex for cell in row) for row in rows)
    text = "\n".join(f"{left} {line} {right}" for line in lines)
    return _whole(text, rf"\begin{{{kind}}} {body} \end{{{kind}}}")


def _whole(text: str, latex: str) -> Math:
    return Math((Piece(text, latex),))


def _is_sum(value: Math) -> bool:
    return any(piece.text in OPERATORS for piece in value.pieces)


def _as_one(value: Math) -> str:
    """The text, in brackets unless it is one number, one symbol or one root."""
    is_root = len(value.pieces) == 1 and re.fullmatch(r"√(\d+|\(.*\))", value.text)
    is_simple = re.fullmatch(r"[\d.]+|\w[₀-₉ᵢ]*", value.text)
    return value.text if is_root or is_simple else f"({value.text})"
