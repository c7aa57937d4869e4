"""Rows that are pictures: eigenfaces, digits, low-rank versions."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, nan, sqrt
from typing import TYPE_CHECKING, Any

from linalg import Rows, ShapeError
from linalg.core.checks import whole_number
from linalg.core.entries import listed
from linalg.core.messages import Message, Option

from ..estimator.inputs import as_dataset
from .canvas import axes
from .fonts import write
from .scatter import Marks, row_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_IMAGES = 400


def images(
    rows: Rows,
    shape: Sequence[int],
    ax: Axes | None = None,
    *,
    columns: int | None = None,
    titles: Marks = None,
    **style: Any,
) -> Axes:
    """Draw each row as a picture, in a grid with one scale of grey.

    The picture in column j of line i is centred on the point (j, i) of the Axes.

    Args:
        rows: Up to 400 pictures. Each row holds the pixels of one picture, line by line.
        shape: The (height, width) of a picture, in pixels.
        ax: The Axes to draw on. None makes a new figure.
        columns: The number of pictures across the grid. By default it suits the number of rows.
        titles: A title for each picture.
        **style: These are passed to matplotlib's `imshow`, as in `cmap="RdBu"`.

    Returns:
        The Axes.

    Raises:
        InputError: `shape` does not match the length of a row, there are too many rows, or
            `titles` does not have one title for each row.

    >>> ax = images([[1, 0, 0, 1], [0, 1, 1, 0]], (2, 2), titles=["down", "up"])
    >>> [text.get_text() for text in ax.texts]
    ['down', 'up']
    """
    pixels = as_dataset(rows, gaps=True).rows
    n, d = pixels.shape
    name = Message("each number in ", Option("shape"))
    sides = [whole_number(name, side) for side in listed(shape, "shape")]
    if len(sides) != 2 or sides[0] * sides[1] != d:
        raise ShapeError(
            Option("shape"), f" must be (height, width) for rows of {d:,} pixels, not {shape}"
        )
    if n > MOST_IMAGES:
        raise ShapeError(f"{n:,} pictures are too many for one grid: pass at most {MOST_IMAGES}")
    height, width = sides
    words = row_labels(titles, None, n) or []
    usual = max(10, ceil(sqrt(n)))
    across = min(n, usual if columns is None else whole_number("columns", columns))
    down = ceil(n / across)

    # One image holds all the pictures. NaN is drawn as clear, so it makes the spaces between them.
    wide, tall = width + ceil(width / 10), height + ceil(height / (4 if words else 10))
    sheet = [[nan] * (across * wide) for _ in range(down * tall)]
    for number, row in enumerate(pixels.tolist()):
        i, j = divmod(number, across)
        for y, line in enumerate(sheet[(i + 1) * tall - height : (i + 1) * tall]):
            line[j * wide : j * wide + width] = row[y * width : (y + 1) * width]

    inches = min(2.5 / max(wide, tall), 10 / max(across * wide, down * tall))
    ax = axes(ax, inches * across * wide + 0.5, inches * down * tall + 0.5)
    left, top = -width / wide / 2, height / tall / 2 - 1
    style = {"cmap": "gray", "interpolation": "nearest", "aspect": tall / wide, **style}
    ax.imshow(sheet, extent=(left, left + across, top + down, top), origin="upper", **style)
    for number, title in enumerate(words):
        i, j = divmod(number, across)
        write(ax.text(j, i - height / tall / 2, "", ha="center", va="bottom", size="small"), title)
    ax.set(xticks=[], yticks=[], frame_on=False)
    ax.tick_params(length=0)
    return ax
