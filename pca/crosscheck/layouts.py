"""`Block`: some numbers with what their labels claim, and the ways in which they might lie."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import isfinite
from typing import NamedTuple

from linalg import InputError

from ..estimator.inputs import Names
from .inputs import as_written
from .labels import COMPONENT, ROTATED, claim_of, components_named, is_list_label, kind_of
from .numbers import Exact, Percentage
from .printouts import Grid
from .tidying import SAVE
from .tolerance import Series, half_units

Cells = Sequence[Decimal | None]
Lists = Sequence[tuple[str, Cells, list[str]]]  # each with its name, and the names of its entries
# R's summary rounds these to five decimals, and rounds them again if it prints fewer.
ROUNDED_TWICE = "Proportion of Variance", "Cumulative Proportion"
# The quantities that programs print in columns of their own, beside the components.
BESIDE = ("cos2",), ("contributions",), ("communalities",), ("uniquenesses",), ("distances",)


class Layout(NamedTuple):
    """A table of vectors, taken as rows or as columns, or one list of variances."""

    lies_in: str | None  # a flat list is neither
    series: Sequence[Series]
    entry_names: Names = ()
    places: Sequence[int] = ()  # the components that its labels name, with 0 for PC1
    entries: Sequence[int] = ()  # the variable or row of each entry, once the data is known
    reordered: bool = False


class Block(NamedTuple):
    part: str
    name: str  # its label, for the report
    grid: Grid
    layouts: Sequence[Layout]
    claim: Sequence[str] = ()  # the quantities that it may be; any, if there are none
    rotated: bool = False  # whether its labels say so
    asked: bool = True  # False if it only came in the printout of another part


class Contents(NamedTuple):
    """One way to understand a table."""

    blocks: list[Block]
    unchecked: list[str]


def vectors_in(grid: Grid, part: str, heading: str) -> Contents:
    """The table of vectors, and a further block for each known kind of column beside it."""
    claim, rotated = claim_of(heading), bool(ROTATED.search(" ".join([heading, *grid.header])))
    own = [j for j, name in enumerate(grid.header) if components_named([name])]
    beside: dict[str, dict[int, str]] = {}
    for j, name in enumerate(grid.header if own else ()):
        if j not in own:  # It belongs to the last component on its left, if there is one.
            last = max((i for i in own if i < j), default=own[0])
            beside.setdefault(name, {})[j] = f"PC{len(own)}" if rotated else grid.header[last]
    kept = own or range(grid.shape[1])
    header = [grid.header[j] for j in kept] if grid.header else []
    layouts = _layouts(grid, kept, header, part, grid.blanks)
    if rotated:  # The numbers of rotated components do not rank them.
        layouts = [way._replace(places=range(len(way.places))) for way in layouts]
    blocks = [Block(part, heading, grid, layouts, claim.quantities if claim else (), rotated)]
    unchecked = ["the blanks"] if grid.blanks else []
    for name, columns in beside.items():
        if (claim := claim_of(name)) and part in claim.parts and claim.quantities[:1] in BESIDE:
            layouts = _layouts(grid, list(columns), list(columns.values()), part, False)
            blocks.append(Block(part, name, grid, layouts, claim.quantities))
        else:
            unchecked.append(name)
    return Contents(blocks, unchecked)


def _layouts(
    grid: Grid, kept: Sequence[int], header: list[str], part: str, blanks: bool
) -> list[Layout]:
    cells, k = [row[j] for row in grid.rows for j in kept], len(kept)
    whole, size = _series([x or Decimal(0) for x in cells] if blanks else cells), len(cells)
    if blanks:  # Whatever the program's cutoff was, no number that it showed is below it.
        least = min((abs(x) + half for x, half in whole.numbers() if x), default=0.0)
        whole = whole._replace(rounding=[min(whole.rounding)] * size, cutoff=least)
    if part == "components" and all(x.is_integer() for x in whole.values):  # These are exact.
        whole = whole._replace(rounding=[0.0] * size)
    rows = [whole.picked(range(i, i + k)) for i in range(0, size, k)]
    columns = [whole.picked(range(j, size, k)) for j in range(k)]
    ways = [
        ("rows" if len(rows) > 1 else None, rows, grid.labels, header),
        ("columns", columns, header, grid.labels if len(rows) > 1 or header else []),
    ]
    layouts = []
    for lies_in, series, names, entry_names in ways[::-1] if part == "scores" else ways:
        places = components_named(names or (grid.title[-1:] if len(series) == 1 else ()))
        series = [one._replace(name=name) for one, name in zip(series, names)] or series
        layouts.append(Layout(lies_in, series, tuple(entry_names), places))
    return layouts


def lists_in(grid: Grid, heading: str) -> list[Contents]:
    """Each way to take a table as lists of variances: there are two, if its labels do not say."""
    options = []
    for lists in _ways(grid):
        contents, known = Contents([], []), [name for name, _, _ in lists if claim_of(name)]
        for j, (name, cells, entry_names) in enumerate(lists):
            label = name if known else heading if len(lists) == 1 else ""
            percent = " %" if any(isinstance(x, Percentage) for x in cells) else ""
            claim = claim_of(label + percent if claim_of(label) else percent)
            if known and not is_list_label(name) and not COMPONENT.fullmatch(name):
                contents.unchecked.append(name or grid.caption)
                continue
            while cells[-1] is None and len(cells) > 1:  # A list may end before its neighbours.
                cells = cells[:-1]
            entry_names = entry_names[: len(cells)]
            # SPSS puts three rotated lists last, beside the others.
            rotated = "Rotation Sums" in "".join(grid.title) and j >= len(lists) - 3
            rotated = rotated or bool(ROTATED.search(" ".join([heading, name, *entry_names])))
            places = [] if rotated else components_named(entry_names)
            given = _series(cells, name)
            if name in ROUNDED_TWICE:
                given = given._replace(rounding=[x + 5e-6 * (x > 5e-6) for x in given.rounding])
            layout = Layout(None, [given], tuple(entry_names), places)
            quantities = claim.quantities if claim and "variances" in claim.parts else ()
            contents.blocks.append(Block("variances", label, grid, [layout], quantities, rotated))
        # The first list names the convention, and variances name it best.
        contents.blocks.sort(key=lambda block: "variances" not in block.claim)
        options.append(contents)
    return options


def _ways(grid: Grid) -> Iterator[Lists]:
    """The lists may lie across the table, down it, or along its diagonal."""
    rows, columns, labels, header = grid.rows, list(zip(*grid.rows)), grid.labels, grid.header
    beside = (x for i, row in enumerate(rows) for j, x in enumerate(row) if i != j)
    if len(rows) == len(columns) > 1 and not any(beside):
        yield [("", [row[i] for i, row in enumerate(rows)], [])]
        return
    if len(columns) == 1 and any(map(claim_of, labels)):  # Each kind of label makes a list.
        groups: dict[str, list[int]] = {}
        for i, label in enumerate(labels):
            groups.setdefault(kind_of(label), []).append(i)
        named = components_named(header)
        yield [
            (labels[g[0]], [rows[i][0] for i in g], header if named else [labels[i] for i in g])
            for g in groups.values()
        ]
        return
    across: Lists = [(name, row, header) for name, row in zip(labels or [""] * len(rows), rows)]
    down: Lists = [
        (name, cells, labels) for name, cells in zip(header or [""] * len(columns), columns)
    ]
    if len(rows) > 1:  # A column may only number the components.
        counts = (*range(len(rows)),), (*range(1, len(rows) + 1),)
        down = [one for one in down if one[1] not in counts] or down
    # The side that names the components has the entries, and the other side names the lists.
    for names, others, lists in (header, labels, across), (labels, header, down):
        kinds = {kind_of(name) for name in others if claim_of(name)}
        if (components_named(names) and (len(rows) > 1 or others or lists is across)) or (
            len(kinds) > 1 and not components_named(others)
        ):
            yield lists
            return
    ways = [across] if len(rows) == 1 else [down] if len(down) == 1 else [down, across]
    whole = [way for way in ways if all(_has_no_hole(cells) for _, cells, _ in way)]
    yield from whole or ways
    if len(ways[0]) == 1 and len(cells := ways[0][0][1]) > 1 and cells[0] == 0:
        yield [("cumulative ratios", cells[1:], [])]  # statsmodels starts from no components.


def _has_no_hole(cells: Cells) -> bool:
    return None not in cells[: sum(x is not None for x in cells)]


def _series(cells: Cells, name: str = "") -> Series:
    if None in cells:
        where = f"after {cells[cells.index(None) - 1]}" if cells[0] is not None else "at the start"
        raise InputError(f"a number is missing {where}: {SAVE}")
    values = [float(x or 0) for x in cells]
    if not all(map(isfinite, values)):
        raise InputError("a number is too large for a float")
    halves = half_units(list(map(as_written, cells, values)))
    # Beside a root or a fraction, a whole number is exact too.
    exact = any(isinstance(x, Exact) for x in cells)
    unrounded = [isinstance(x, Exact) or (exact and "." not in str(x)) for x in cells]
    return Series(values, [0.0 if is_exact else x for x, is_exact in zip(halves, unrounded)], name)
