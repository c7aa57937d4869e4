"""Users' text in a plot: drawn as it was typed, in a font that has its letters.

Left alone, matplotlib reads `$…$` as a formula, drops a legend entry that starts with `_`, and
draws Hangul as empty boxes. Each is put right on the one piece of text, never in `rcParams`.
"""

from __future__ import annotations

import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.text import Text

LONGEST = 36  # A name with more characters than this is shortened.
# The usual Korean fonts of Windows, macOS and Linux. Any other font with the letters will do.
PREFERRED = ("Malgun Gothic", "Apple SD Gothic Neo", "Noto Sans CJK KR", "NanumGothic")


def write(text: Text, words: str) -> None:
    """Make a piece of text show these words, and not interpret them."""
    from matplotlib.font_manager import findfont

    words = _one_short_line(words)
    families, usual = list(text.get_fontfamily()), findfont(text.get_fontproperties())
    for letter in sorted({letter for letter in words if not _has(usual, letter)}):
        if family := _family_with(letter):
            families.append(family)
        else:
            warnings.warn(
                "no installed font has all the letters of the names, so some are drawn as □: "
                "install one that does, such as NanumGothic for Hangul",
                stacklevel=1,
            )
            words = words.replace(letter, "□")
    text.set(text=words, fontfamily=list(dict.fromkeys(families)), parse_math=False, usetex=False)


def legend(ax: Axes, handles: Sequence[Artist], names: Sequence[str], **options: Any) -> Any:
    box = ax.legend(handles, ["name"] * len(names), fontsize="small", **options)
    for text, name in zip(box.get_texts(), names):
        write(text, name)
    for sample in filter(None, box.legend_handles):
        sample.set_alpha(1)
    return box


def _one_short_line(words: str) -> str:
    # macOS may store a Hangul syllable as its separate letters, and NFC joins them up again.
    words = unicodedata.normalize("NFC", words)
    words = " ".join("".join(c if c.isprintable() else " " for c in words).split())
    # Long names tend to differ at one end or the other, so the middle goes.
    return words if len(words) <= LONGEST else f"{words[: LONGEST - 11]}…{words[-10:]}"


@cache
def _family_with(letter: str) -> str | None:
    return next((family for family, file in _installed_fonts() if _has(file, letter)), None)


def _installed_fonts() -> Iterator[tuple[str, str]]:
    """The family and file of each font, the most suitable first."""
    from matplotlib.font_manager import fontManager

    _add_new_fonts()
    for font in sorted(fontManager.ttflist, key=lambda f: (f.name not in PREFERRED, f.name)):
        # The font Last Resort claims to have every letter, but draws each as a box.
        if "lastresort" not in font.name.lower().replace(" ", ""):
            yield font.name, font.fname


@cache
def _add_new_fonts() -> None:
    """matplotlib lists the fonts once and keeps the list, so it misses any installed since."""
    from matplotlib.font_manager import findSystemFonts, fontManager

    for file in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with suppress(OSError, RuntimeError):  # matplotlib cannot use some, such as bitmap fonts.
            fontManager.addfont(file)


def _has(file: str, letter: str) -> bool:
    return ord(letter) in _letters(file)


@cache
def _letters(file: str) -> frozenset[int]:
    from matplotlib.font_manager import get_font

    try:
        return frozenset(get_font(file).get_charmap())
    except (OSError, RuntimeError):  # The font was removed after matplotlib listed it.
        return frozenset()
