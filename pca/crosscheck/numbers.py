"""The value of one word of a printout, and the exact answers that `explain` prints.

Decimals are read by the table reader's `numeral`, and roots and fractions by `typed_number`.
"""

import re
from contextlib import suppress
from decimal import Decimal

from linalg import InputError

from ..data.reading.numerals import MOST_CHARACTERS, SEASON, numeral
from ..worked.typed import typed_number

# The brackets inside one number are written ⟨ ⟩, so that they are not taken for those of a list,
# and a product is written with ·, because programs use * for other things.
ARITHMETIC = re.compile(r"(?=.*\d)(?=.*[√⟨/])(?:sqrt|[-+·/√⟨⟩.\d])+")
INNER_BRACKETS = re.compile(
    r"(?:(?<=√)|(?<=\d·)|(?<=sqrt)|(?=\([^()\s]*(?:√|sqrt)))\(([^()\s,;]*)\)"
)
SCALED_VECTOR = re.compile(
    r"(?<![^\s=;])(?:(?P<factor>-?(?:sqrt|[\d√⟨])(?:sqrt|[-+/√⟨⟩.\d])*) ?[*·]? ?)??"
    r"[(\[](?P<entries>(?:sqrt|[-+/√⟨⟩.\d, ])+)[)\]](?P<divisor>/(?:sqrt|[-+√⟨⟩.\d])+)?"
)


class Exact(Decimal):
    """A root or a fraction. It was not rounded, so no rounding is allowed for."""


class Percentage(Decimal):
    """A number that was written with a per cent sign."""


def value_of(word: str) -> Decimal | None:
    """The number with the digits that were written, or None if the word is no number.

    >>> [value_of(word) for word in ("2.50", "62%", "9/2", "2.5+0j", "PC1")]
    [Decimal('2.50'), Decimal('62'), Decimal('4.5'), Decimal('2.5'), None]
    """
    if len(word) > MOST_CHARACTERS or re.fullmatch(rf"{SEASON}|\d+/\d+/\d+|/.*|.*/", word):
        return None
    if ARITHMETIC.fullmatch(word):
        text = word.replace("⟨", "(").replace("⟩", ")").replace("·", "*")
        try:
            return Exact(typed_number(text).to_figures(17))
        except InputError as error:
            raise InputError(f"{text} ", error.message) from None
    parts = re.fullmatch(r"(.*[\d.])([-+][\d.].*)[ij]", word)
    real, imaginary = (numeral(part, ".") for part in (parts.groups() if parts else (word, "0")))
    if not real or not imaginary or "/" in word:
        return None
    if re.search(r"[eE][-+]?0*[1-9]\d{3}", word):
        raise InputError(f"{word} is outside the range of a float")
    if abs(float(imaginary[0])) > 1e-9 * max(1.0, abs(float(real[0]))):
        raise InputError(f"{word} is complex, but the eigenvalues and vectors of a PCA are real")
    return Percentage(real[0]) if real[1] == "%" else Decimal(real[0])


def with_exact_words(line: str) -> str:
    """The line with each exact number as one word, and with each answer given only once.

    >>> with_exact_words("λ = (7 ± √17)/2")
    'λ = ⟨7+√17⟩/2 ⟨7-√17⟩/2'
    >>> with_exact_words("v = (1, -1)/√2 ≈ (0.7071, -0.7071)")
    'v = [⟨1⟩/√2, ⟨-1⟩/√2]'
    """
    if not re.search(r"√|sqrt|≈|[\d)\]]/\d", line):
        return line
    line = re.sub(r"(?<=[\d)]) ([-+±]) (?=[\d(√s])", r"\1", line)
    while INNER_BRACKETS.search(line):
        line = INNER_BRACKETS.sub(r"⟨\1⟩", line)
    line = re.sub(r"(?<=[\d⟩]) ?\* ?(?=[\d√⟨s])", "·", re.sub(r"\b(np|math)\.(?=sqrt)", "", line))
    line = re.sub(r"(?<!\S)([^\s±]*[\d⟩])±(\S+)", r"\1+\2 \1-\2", line)
    sides = re.split(" *[=≈] *", SCALED_VECTOR.sub(_multiplied_out, line))
    with suppress(IndexError):  # The sides run out.
        while (exact := _values(sides[-2])) and (rounded := _values(sides[-1])):
            # Arithmetic on decimals is only a step towards the answer that comes after it.
            is_working = "." in sides[-2] and Exact in map(type, exact)
            if len(exact) != len(rounded) or not (
                is_working or all(map(_rounds_to, exact, rounded))
            ):
                raise InputError(f"the two sides of {line.strip()!r} differ: give only one")
            sides.pop(-2 if is_working else -1)
    return " = ".join(sides)


def _multiplied_out(vector: re.Match[str]) -> str:
    """A vector with its common factor or divisor taken into each entry."""
    factor, divisor = vector["factor"], vector["divisor"] or ""
    if not factor and not divisor:
        return vector[0]
    entries = vector["entries"].replace(",", " ").split()
    start = f"{factor}·" if factor else ""
    return "[" + ", ".join(f"{start}⟨{entry}⟩{divisor}" for entry in entries) + "]"


def _values(side: str) -> list[Decimal]:
    """The numbers on one side of an equation, if there is nothing else there."""
    values = [value_of(word) for word in re.findall(r"[^\s,()\[\]]+", side)]
    return [] if None in values else [x for x in values if x is not None]


def _rounds_to(exact: Decimal, rounded: Decimal) -> bool:
    half = 0.0 if isinstance(rounded, Exact) else float(f"5e{int(rounded.as_tuple().exponent) - 1}")
    return abs(float(exact) - float(rounded)) <= half + 1e-12 * abs(float(exact))
