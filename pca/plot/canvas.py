"""Where a plot is drawn, in which colours, and how it becomes a file."""

from __future__ import annotations

import os
from io import BytesIO
from typing import TYPE_CHECKING, Any, NamedTuple

from linalg import InputError

from ..render.english import listing

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure, SubFigure

XY = tuple[float, float]

# Petroff's ten colours (2021), which were chosen to stay apart for colour-blind readers.
BLUE, ORANGE, RED = "#3f90da", "#ffa90e", "#bd1f01"
OTHERS = ("#94a4a2", "#832db6", "#a96b59", "#e76300", "#b9ac70", "#717581", "#92dadd")
COLOURS = (BLUE, ORANGE, RED, *OTHERS)
INK, GREY, PALE = "#222222", "#606060", "#cccccc"

FORMATS = ("png", "svg", "pdf", "jpg", "jpeg", "tif", "tiff", "webp")
DOTS_PER_INCH = 130


class Name(NamedTuple):
    """Words to write beside a point, which is the tip of an arrow if it has a `tail`."""

    words: str
    point: XY
    tail: XY | None = None


def new_figure(width: float, height: float) -> Figure:
    """A figure that `pyplot.show` and notebooks know of. With no display it can still be saved."""
    _require_matplotlib()
    from matplotlib import pyplot

    figure = pyplot.figure(figsize=(width, height))
    figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.08)
    return figure


def axes(ax: Axes | None, width: float = 6.4, height: float = 4.8, **options: Any) -> Axes:
    """The Axes that was given, or else a new one of this size in inches."""
    return new_figure(width, height).add_subplot(**options) if ax is None else ax


def draw_arrow(ax: Axes, words: str, tail: XY, tip: XY, width: float = 0.9, **style: Any) -> Name:
    """Draw an arrow, and return its name, which is placed later along with all the other names."""
    from matplotlib.patches import FancyArrowPatch

    style = {"arrowstyle": "-|>", "mutation_scale": 6 + 4 * width, "color": INK, **style}
    ax.add_artist(FancyArrowPatch(tail, tip, shrinkA=0, shrinkB=0, zorder=3, lw=width, **style))
    ax.update_datalim([tail, tip])
    return Name(words, tip, tail)


def figure_bytes(figure: Figure | SubFigure, path: str | os.PathLike[str]) -> bytes:
    """The content of an image file that shows a figure. Nothing is written to the disk.

    Args:
        figure: A matplotlib Figure, such as `ax.figure`.
        path: The name that the file will have. Its suffix chooses the format: .png, .svg, .pdf,
            .jpg, .tif or .webp.

    Raises:
        InputError: The suffix is not one of those.

    >>> from pca import plot
    >>> figure_bytes(plot.embedding([[0, 1], [2, 3]]).figure, "map.pdf")[:4]
    b'%PDF'
    """
    content = BytesIO()
    figure.figure.savefig(content, format=_format(path), dpi=DOTS_PER_INCH)
    return content.getvalue()


def check_can_draw(path: str | os.PathLike[str]) -> None:
    """Check that a plot could be saved under the name `path`, before a long computation starts.

    Raises:
        InputError: The suffix of `path` is not a format that `figure_bytes` knows.
        ModuleNotFoundError: matplotlib is not installed.

    >>> check_can_draw("scores.png")
    """
    _format(path)
    _require_matplotlib()


def _format(path: str | os.PathLike[str]) -> str:
    suffix = os.path.splitext(path)[1][1:].lower()
    if suffix not in FORMATS:
        known = listing([f".{name}" for name in FORMATS])
        raise InputError(
            f"cannot tell what kind of image {os.fspath(path)!r} should be: "
            f"end its name with one of {known}"
        )
    return suffix


def _require_matplotlib() -> None:
    try:
        import matplotlib  # noqa: F401
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "drawing a plot needs matplotlib: install it with `python3 -m pip install matplotlib`",
            name="matplotlib",
        ) from error
