"""A printout is a list of blocks. Those with known headings are checked, and the rest are named.

Where a heading leaves a choice, as `$coord` does between components and scores, each choice is
tried against the data, and the nearest is taken.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, permutations, takewhile
from math import inf

from linalg import InputError

from ..core.statistics import std
from ..render.english import listing
from .compare import readings, suitable
from .conventions import QUANTITIES
from .labels import COMPONENT, claim_of, components_named, is_list_label, kind_of, places_by_name
from .layouts import Block, Contents, lists_in, vectors_in
from .printouts import CONTINUED, TITLE, Grid
from .readings import Problem, Reading
from .tidying import SAVE
from .tolerance import compared

SENTENCE = re.compile(r"( [a-z]+){3}.*[.,] *$|[a-z]\. [A-Z][a-z]* [a-z]")  # prose is no heading


def contents_of(grids: Sequence[Grid], asked: list[str], problem: Problem) -> Contents:
    """The blocks of a printout that was given as the parts `asked`. `problem` has the data."""
    found, unknown, unchecked = list[Contents](), list[Grid](), list[str]()
    # Beside rotated loadings, a table called "rotation" is only the matrix that turned them.
    turned = any("rotated" in grid.caption for grid in grids)
    for grid in grids:
        if _ends_with_a_total(grid, problem):
            unchecked.append(grid.labels[-1])
            grid = grid._replace(rows=grid.rows[:-1], labels=grid.labels[:-1])
        heading, parts = _heading(grid, problem)
        if parts is None:
            unknown.append(grid)
            continue
        parts = [x for x in parts if x != "scores" or not problem.data.covariance]
        parts = [x for x in parts if x in asked or len(grids) > 1] or parts
        if parts and not (turned and heading == "rotation"):
            found.append(_nearest(_options(grid, parts, heading), problem))
        else:
            unchecked.append(heading)
    missing = [part for part in asked if all(x.part != part for x in _joined(found).blocks)]
    if len(unknown) == len(missing) > 0:  # Then the options say what the tables are.
        found += min(_assignments(unknown, missing, problem), key=lambda way: way[0])[1]
    else:
        found += [_without_heading(grid, problem, bool(missing)) for grid in unknown]
    blocks, others = _joined(found)
    aside = [block for block in blocks if _is_aside(block, blocks, asked, problem)]
    blocks = [x._replace(asked=x.part in asked) for x in blocks if x not in aside]
    unchecked += others + [block.name or block.grid.caption for block in aside]
    if missing := [part for part in asked if all(block.part != part for block in blocks)]:
        names = dict.fromkeys(repr(grid.caption) for grid in grids)
        raise InputError(f"found no {listing(missing)}, only {listing(list(names), 5)}: {SAVE}")
    return Contents(blocks, unchecked)


def _ends_with_a_total(grid: Grid, problem: Problem) -> bool:
    """Whether a row of totals follows named rows. The data may have its own row called "total"."""
    *names, last = grid.labels or [""]
    own = problem.data.columns, problem.data.rows
    if kind_of(last) not in ("total", "sum") or any(places_by_name([last], x) for x in own):
        return False
    return bool(components_named(names)) or any(places_by_name(names, x) for x in own)


def _heading(grid: Grid, problem: Problem) -> tuple[str, Sequence[str] | None]:
    """The label of a table, and the parts that it allows. They are None if we know no label."""
    data = problem.data
    # The data's own names are no labels, even if a variable is called "variance".
    sides = [
        names
        for names in (grid.labels, grid.header)
        if names and not any(places_by_name(names, known) for known in (data.columns, data.rows))
    ]
    lines = [names[0] for names in sides if len(set(map(kind_of, names))) == 1]
    for line in takewhile(lambda x: not SENTENCE.search(x), reversed(grid.title)):
        lines.append(line)
        if TITLE.search(line) and not CONTINUED.match(line):  # What is above it is about more.
            break
    lines = [" ".join(line.strip(":= ").split()) for line in lines]
    heading = next(filter(claim_of, lines), "")
    if (claim := claim_of(heading)) and not claim.parts:
        return heading, ()
    for names in sides:
        if 2 * sum(map(is_list_label, names[:50])) >= len(names):
            return heading, ["variances"]
    if is_list_label(heading) and _is_full_and_symmetric(grid):
        return heading, ()  # S and Σ are also names of the covariance matrix.
    # Where the label allows both, the data's own names say which part it is.
    words = [names for names in (grid.labels, grid.header) if any(map(kind_of, names))]
    own = {"components": data.columns, "scores": data.rows}
    by_name = [part for part in own if any(places_by_name(x, own[part]) for x in words)]
    if claim:
        return heading, by_name if len(claim.parts) > 1 and by_name else claim.parts
    named = not grid.title and any(map(COMPONENT.fullmatch, chain(*sides)))
    return "", list(QUANTITIES) if named else None


def _is_full_and_symmetric(grid: Grid) -> bool:
    beside = (x for i, row in enumerate(grid.rows) for x in row[:i])
    return any(beside) and grid.rows == list(map(list, zip(*grid.rows)))


def _options(grid: Grid, parts: Iterable[str], heading: str = "") -> list[Contents]:
    """Every way to take the table as one of these parts. It is an error only if there is none."""
    options, failure = list[Contents](), None
    for part in parts:
        try:
            is_list = part == "variances"
            options += lists_in(grid, heading) if is_list else [vectors_in(grid, part, heading)]
        except InputError as error:
            failure = error
    if failure and not options:
        raise failure
    return options


def _distance(contents: Contents, problem: Problem) -> float:
    found = readings(problem._replace(blocks=contents.blocks))
    return min(map(Reading.distance, found), default=inf)


def _nearest(options: list[Contents], problem: Problem) -> Contents:
    return min(options, key=lambda x: _distance(x, problem)) if options[1:] else options[0]


def _assignments(
    grids: list[Grid], parts: list[str], problem: Problem
) -> Iterator[tuple[float, list[Contents]]]:
    """Each way to give one table to each part, with how far it is from being right."""
    for order in permutations(parts):
        way = [_nearest(_options(grid, [part]), problem) for grid, part in zip(grids, order)]
        yield sum(min(1.0, _distance(x, problem)) for x in way if way[1:]), way


def _without_heading(grid: Grid, problem: Problem, needed: bool) -> Contents:
    """One of several tables whose labels we do not know. It is used only if a part is missing."""
    parts = [part for part in QUANTITIES if part != "scores" or not problem.data.covariance]
    with suppress(InputError):
        if needed and not _distance(nearest := _nearest(_options(grid, parts), problem), problem):
            return nearest
    if needed and not grid.title and not grid.labels:
        raise InputError(
            f"cannot tell what the table {grid.caption!r} is: it has no heading, and it is no part "
            "of the right answer. Give each part by itself"
        )
    return Contents([], [grid.caption])


def _is_aside(block: Block, blocks: list[Block], asked: list[str], problem: Problem) -> bool:
    """Whether a block that the verdict does not need turns out to be about something else."""
    others = [x for x in blocks if x.part == block.part and x.grid is not block.grid]
    if block.part in asked and not any(suitable(problem, other) for other in others):
        return False
    if block.part != "variances" or not suitable(problem, block):
        return not suitable(problem, block)
    [layout], data = block.layouts, problem.data
    [given] = layout.series
    if len(given.values) == 1:  # Beside longer lists, one number is a total or the like.
        longer = any(len(x.layouts[0].series[0].values) > 1 for x in others)
        return not layout.places and (longer or block.part not in asked)
    if data.covariance or len(given.values) != data.matrix.shape[1] or min(block.grid.shape) > 1:
        return False
    # "Standard deviations" and "Variances" may be those of the data's columns.
    spreads = [
        [s**power for s in std(data.matrix, ddof=ddof)] for ddof in (0, 1) for power in (1, 2)
    ]
    return any(not compared(given, ours, problem.tol, 0.0).wrong for ours in spreads)


def _joined(found: list[Contents]) -> Contents:
    return Contents([x for one in found for x in one.blocks], [x for one in found for x in one[1]])
