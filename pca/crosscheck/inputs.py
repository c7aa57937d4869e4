"""One part of another program's result, and the ways in which its lists might lie in it."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import chain
from math import isfinite
from typing import Any, NamedTuple

from linalg import InputError, Matrix
from linalg.core.entries import listed

from ..estimator.inputs import Names, column_names
from .printouts import SAVE, Grid, Printout, read_printout
from .tolerance import Series, roundings

# Words that say which part a table is. The first part whose words are there has it.
TITLES = {
    "scores": r"scores?\b(?! coef)|^\$x$|transformed|projected",
    "variances": r"deviation|sdev|latent|value|eig$|lambda|variance|proportion|cumulat|importance",
    "components": r"rotation|loading|vector|coeff|weights|component matrix|components|^v\b",
}
A_VARIANCE = re.compile(
    rf"{TITLES['variances']}|eig|ratio|share|percent|%|total|diff|std|var|^ss ", re.I
)
ROTATED = re.compile(r"\bRC\d|(?<!un)rotated", re.I)
A_COMPONENT = re.compile(r"(pc|rc|(principal )?comp(onent)?|dim|factor|prin)[\W_]*\d+", re.I)


class Layout(NamedTuple):
    """A table, taken as rows or as columns."""

    lies_in: str | None  # a flat list is neither
    series: Sequence[Series]
    entry_names: Names = ()
    reordered: bool = False

    def in_order_of(self, names: Names | None) -> "Layout":
        """With the entries in the data's order, if they have its names or the first of them."""
        places = places_by_name(names and names[: len(self.entry_names)], self.entry_names)
        if not places or places == sorted(places):
            return self
        return Layout(self.lies_in, [one.picked(places) for one in self.series], names or (), True)


class Part(NamedTuple):
    layouts: Sequence[Layout]
    grid: Grid
    unchecked: Sequence[str] = ()

    def rotated(self) -> list[bool]:
        return [one.rotated for way in self.layouts for one in way.series]


def as_parts(name: str, given: Any, sizes: Sequence[int]) -> list[Part]:
    """Each table that is this part, from text, a list, an array or a DataFrame."""
    try:
        given = read_printout(given) if isinstance(given, str) else given
        grids = given if isinstance(given, Printout) else [_as_grid(given)]
        own = [grid for grid in grids if len(grids) == 1 or _part_of(grid) in (name, None)]
        if not own:
            raise InputError(f"no table of this printout is the {name}: {SAVE}")
        first, *later = [_variances(own)] if name == "variances" else _vectors(own, name, sizes)
        others = [str(_part_of(grid)) for grid in grids if grid not in own]
        return [first._replace(unchecked=[*first.unchecked, *others]), *later]
    except InputError as error:
        raise type(error)(f"in the {name}, ", error.message) from None


def row_names(table: Any) -> Names | None:
    """Those of a `Table`, or the index of a DataFrame."""
    names = table.index if hasattr(table, "to_numpy") else getattr(table, "row_names", None)
    return None if names is None else tuple(map(str, names))


def places_by_name(wanted: Sequence[str] | None, given: Sequence[str] | None) -> list[int] | None:
    """Where each wanted name is among those given, or None if the names cannot say.

    Punctuation is ignored, because R turns "sepal length" into "sepal.length".

    >>> places_by_name(("a b", "c"), ("c", "a.b"))
    [1, 0]
    """
    if not wanted or not given:
        return None
    if any(all(x == str(i) for i, x in enumerate(given, start)) for start in (0, 1)):
        return None  # 0, 1, 2 or 1, 2, 3 is what a program writes when it knows no names
    place = {re.sub(r"[\W_]", "", name): j for j, name in enumerate(given)}
    places = [place.get(re.sub(r"[\W_]", "", name), -1) for name in wanted]
    distinct = len(place) == len(given) and len(set(places)) == len(places)
    return places if distinct and -1 not in places else None


def _as_grid(given: Any) -> Grid:
    cells = listed(given, "it")
    flat = not any(hasattr(cell, "__iter__") for cell in cells)
    rows = [cells] if flat else [listed(row, "a row") for row in cells]
    rows = [[x.real if isinstance(x, complex) and not x.imag else x for x in row] for row in rows]
    written: Any = [list(map(_as_written, row, floats)) for row, floats in zip(rows, Matrix(rows))]
    down = list(row_names(given) or ())
    across = given.columns if hasattr(given, "to_numpy") and not flat else column_names(given)
    header = list(map(str, () if across is None else across))
    return Grid([[x] for x in written[0]] if flat and down else written, down, header)


def _as_written(cell: Any, value: float) -> Decimal:
    """A float is taken at its shortest spelling, which is how it was typed, if it was."""
    short = isinstance(cell, Decimal) and len(cell.as_tuple().digits) <= 17
    return cell if short else Decimal(repr(value).removesuffix(".0"))


def _part_of(grid: Grid) -> str | None:
    lines = [line.strip().lower() for line in reversed(grid.title.splitlines())]
    return next((part for line in lines for part in TITLES if re.search(TITLES[part], line)), None)


def _caption(grid: Grid) -> str:
    lines = grid.title.splitlines()
    above_header = lines[:-1] if grid.header else lines
    words = (above_header[-1:] or grid.labels or [f"{grid.rows[0][0]} …"])[0]
    return " ".join(words.strip(": ").split())


def _series(cells: Sequence[Decimal | None], name: str = "") -> Series:
    if None in cells:
        where = f"after {cells[cells.index(None) - 1]}" if cells[0] is not None else "at the start"
        raise InputError(f"a number is missing {where}: {SAVE}")
    values = [float(x or 0) for x in cells]
    if not all(map(isfinite, values)):
        raise InputError("a number is too large for a float")
    return Series(values, roundings(list(map(_as_written, cells, values))), name)


def _vectors(grids: list[Grid], name: str, sizes: Sequence[int]) -> list[Part]:
    """The tables with the part's title, or else with its shape. Lone vectors are put together."""
    likely = [grid for grid in grids if _part_of(grid)] or grids
    if any("rotated" in grid.title.lower() for grid in likely):  # so this is only what turned them
        likely = [grid for grid in likely if grid.title != "rotation"]
    lone = {grid.shape for grid in likely} in [{(1, size)} for size in sizes]
    one_kind = len({"loading" in _caption(grid).lower() for grid in likely}) == 1
    if len(likely) > 1 and lone and one_kind:
        return [_table_of_vectors(Grid([grid.rows[0] for grid in likely], [], []), name, [])]
    likely = [grid for grid in likely if set(grid.shape) & set(sizes)] or likely[:1]
    likely = [grid for grid in likely if len(grid.rows) > 1] or likely
    others = [_caption(grid) for grid in grids if grid not in likely]
    return [_table_of_vectors(grid, name, others) for grid in likely]


def _table_of_vectors(grid: Grid, name: str, unchecked: list[str]) -> Part:
    # Columns beside those that are named as components hold something else, such as communalities.
    kept = [j for j, word in enumerate(grid.header) if A_COMPONENT.fullmatch(word)]
    others = [word for j, word in enumerate(grid.header) if kept and j not in kept]
    kept = kept or list(range(len(grid.rows[0])))
    header, k = [word for word in grid.header if word not in others], len(kept)
    cells = [row[j] for row in grid.rows for j in kept]
    whole = _series([x or Decimal(0) for x in cells] if grid.blanks else cells)
    if grid.blanks:  # whatever the program's cutoff was, no number that it showed is below it
        least = min((abs(x) + half for x, half in whole.numbers() if x), default=0.0)
        whole = whole._replace(rounding=[min(whole.rounding)] * len(cells), cutoff=least)
        unchecked = ["the blanks", *unchecked]
    size = len(whole.values)
    if name == "components" and all(x.is_integer() for x in whole.values):  # nobody rounds so far
        whole = whole._replace(rounding=[0.0] * size)
    rows = [whole.picked(range(i, i + k)) for i in range(0, size, k)]
    columns = [whole.picked(range(j, size, k)) for j in range(k)]
    flat = len(rows) == 1 and not grid.labels
    layouts = [
        Layout(None if flat else "rows", _named(rows, grid.labels), tuple(header)),
        Layout("columns", _named(columns, header), tuple(grid.labels)),
    ]
    return Part(layouts[::-1] if name == "scores" else layouts, grid, others + unchecked)


def _kinds(names: Sequence[str]) -> set[str]:
    """The different names, where PC1 and PC2 count as one."""
    return {re.sub(r"\d", "", name) for name in names}


def _named(series: list[Series], names: list[str]) -> list[Series]:
    return [one._replace(name=name) for one, name in zip(series, names)] or series


def _variances(grids: list[Grid]) -> Part:
    """All the lists of all the tables. Where a table could lie either way, so can the part."""
    known = [grid for grid in grids if _may_be_variances(grid, first=grid is grids[0])] or grids
    others = [_caption(grid) for grid in grids if grid not in known]
    ways = [_lists(grid, _caption(grid) if len(known) > 1 else "") for grid in known]
    first, other = (list(chain(*(lists[i] for lists in ways))) for i in (0, -1))
    tables = [first] if first == other else [first, other]
    if any(len(one.values) > 1 for one in first):
        # Beside longer lists, one number under a caption of its own is a total or the like.
        captions = {name for grid in known for name in (_caption(grid), *grid.labels)}
        lone = [one for one in first if len(one.values) == 1 and one.name in captions]
        tables = [[one for one in table if one not in lone] for table in tables]
        others += [one.name for one in lone]
    return Part([Layout(None, table) for table in tables if table], known[0], others)


def _may_be_variances(grid: Grid, first: bool) -> bool:
    words = " ".join([grid.title, *grid.labels])
    if not grid.title and (first or not grid.labels):
        return True
    return bool(A_VARIANCE.search(words)) and "chance" not in words  # those are of shuffled data


def _lists(grid: Grid, caption: str) -> list[list[Series]]:
    """One list, a diagonal matrix, or several lists side by side, such as values and shares."""
    rows, columns = grid.rows, list(map(list, zip(*grid.rows)))
    beside = (x for i, row in enumerate(rows) for j, x in enumerate(row) if i != j)
    if len(rows) == len(columns) > 1 and not any(beside):
        return [[_series([row[i] for i, row in enumerate(rows)], caption)]]
    across = list(zip(rows, grid.labels or [caption] * len(rows)))
    down = list(zip(columns, grid.header or [caption] * len(columns)))
    if len(rows) > 1:  # a column may only number the components
        counts = [*range(len(rows))], [*range(1, len(rows) + 1)]
        down = [(cells, name) for cells, name in down if cells not in counts] or down
    # The side that names more kinds of value has the lists.
    by_row = len(_kinds([name for name in grid.labels if A_VARIANCE.search(name)]))
    by_column = len(_kinds([name for name in grid.header if A_VARIANCE.search(name)]))
    if len(rows) > 1 and len(_kinds(grid.labels)) == 1:
        ways = [down]
    elif max(by_row, by_column) > 1:
        ways = [down if by_column > by_row else across]
    else:
        ways = [across] if len(rows) == 1 else [down] if len(down) == 1 else [down, across]
    for cells, _ in chain(*ways):
        while cells[-1] is None:  # a list may end early, as where a program kept few components
            cells.pop()
    ways = [way for way in ways if not any(None in cells for cells, _ in way)] or ways
    return [_marked([_series(*one) for one in way], grid) for way in ways]


def _marked(lists: list[Series], grid: Grid) -> list[Series]:
    """With the rotated lists marked. SPSS puts three of them last, beside the others."""
    start = len(lists) - 3 if "Rotation Sums" in grid.title else len(lists)
    if ROTATED.search(" ".join([*grid.title.splitlines()[-2:], *grid.labels])):
        start = 0
    return [one._replace(rotated=j >= start) for j, one in enumerate(lists)]
