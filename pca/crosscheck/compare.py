"""Every reading of a result that its labels allow, and those among them that have no fault."""

from collections.abc import Iterator, Sequence
from itertools import product

from .conflicts import conflicts
from .conventions import FURTHER, LABELLED, QUANTITIES, Quantity
from .fits import fit_of_list, fit_of_rotated_list, fit_of_vectors
from .labels import entries_named, places_by_name
from .layouts import Block, Layout
from .readings import Fit, Frame, Problem, Reading
from .reference import PROPER, Preparation
from .rotations import fit_of_rotated


def passing(problem: Problem, preparations: Sequence[Preparation] = ()) -> list[Reading]:
    """The readings with no fault."""
    right = readings(problem, preparations, right_only=True)
    return [reading for reading in right if not any(conflicts(reading))]


def readings(
    problem: Problem, preparations: Sequence[Preparation] = (), right_only: bool = False
) -> Iterator[Reading]:
    """For each frame, every reading in which each block is right, or else comes nearest.

    The data is prepared in the given ways, or else in those that are correct.
    """
    data = problem.data
    for preparation in preparations or [reference.preparation for reference in data.proper()]:
        laid = [x._replace(layouts=suitable(problem, x, preparation)) for x in problem.blocks]
        if not all(x.layouts for x in laid) or not (reference := data.reference(preparation)):
            continue
        ddofs = (0, 1) if preparation.standardized and not data.covariance else (None,)
        for ddof, (order, own) in product(ddofs, _orders(problem)):
            frame = Frame(reference, ddof, order, own, problem.smallest, problem.tol)
            yield from _readings_in(frame, problem._replace(blocks=laid), right_only)


def _readings_in(frame: Frame, problem: Problem, right_only: bool) -> Iterator[Reading]:
    slots, left = list[list[Fit]](), list[str]()
    # The lists come last, because some are worked out from the loadings.
    for block in sorted(problem.blocks, key=lambda block: block.part == "variances"):
        if block.part == "variances":
            loadings = [slot[0] for slot in slots if slot[0].part == "components"]
            fits = _fits_of_list(frame, problem, block, loadings)
        else:
            fits = _fits_of_table(frame, block, problem.oblique)
        if not fits:
            left.append(f"{block.name} (rotated)".strip())
        elif right_only and not fits[0].right:
            return
        else:
            slots.append(fits)
    slots.sort(key=lambda slot: slot[0].part != "variances")
    # Only the first block of a part names a convention, so one fit is enough for the others.
    slots = [x if x[0].block is problem.first(x[0].part) else x[:1] for x in slots]
    for chosen in product(*slots) if slots else ():
        yield Reading(frame, chosen, [*left, *problem.unchecked])


def _orders(problem: Problem) -> list[tuple[str, list[int]]]:
    """The orders that components without names may be in, with the ranks of unsorted variances."""
    # Scores are often named PC1, PC2, … afterwards, so their names say nothing of the other parts.
    deciding = [x for x in problem.blocks if x.part != "scores"] or problem.blocks
    named = any(way.places for x in deciding for way in x.layouts)
    first = problem.first("variances")
    values = list(first.layouts[0].series[0].values) if first else []
    if named or sorted(values) != values == sorted(values, reverse=True):
        return [("descending", [])]
    by_size = sorted(range(len(values)), key=lambda j: -values[j])
    ranks = sorted(range(len(values)), key=by_size.__getitem__)
    unsorted = [("unsorted", ranks)] if values != sorted(values) else []
    return [("descending", []), ("ascending", []), *unsorted]


def suitable(problem: Problem, block: Block, preparation: Preparation = PROPER[0]) -> list[Layout]:
    """The layouts that the labels allow and that such data could give, with their entries placed.

    Beyond the data's rank, a program may list zeros.
    """
    data, part, ways = problem.data, block.part, block.layouts
    most = data.entries(part, preparation)[0] if part == "components" else max(data.matrix.shape)
    if part == "variances":
        return [way for way in ways if max([len(way.series[0].values) - 1, *way.places]) < most]
    size, names = data.entries(part, preparation)
    by_entries = [way for way in ways if _has_names_of(way, names)]
    found = []
    for way in by_entries or [way for way in ways if way.places] or ways:
        m = len(way.series[0].values)
        whole = m == size or (m < size and part == problem.cut_short)
        if max([len(way.series) - 1, *way.places]) < most and (whole or by_entries):
            for entries in entries_named(way.entry_names, names, size):
                found += [_placed(way, entries or range(m))] if entries or whole else []
    return found


def _has_names_of(layout: Layout, names: Sequence[str] | None) -> bool:
    """Whether its entries have these names. Plain numbers may as well count the components."""
    given = layout.entry_names
    return not all(map(str.isdecimal, given)) and bool(places_by_name(given, names))


def _placed(layout: Layout, entries: Sequence[int]) -> Layout:
    """With its entries in the data's order."""
    if list(entries) == sorted(entries):
        return layout._replace(entries=entries)
    order = sorted(range(len(entries)), key=entries.__getitem__)
    series = [one.picked(order) for one in layout.series]
    return layout._replace(series=series, entries=sorted(entries), reordered=True)


def claimed(block: Block, usual: list[Quantity]) -> list[Quantity]:
    """What the label claims among the usual quantities and those that need a label."""
    if not block.claim:
        return usual
    return [quantity for quantity in usual + LABELLED if quantity.name in block.claim]


def _best(fits: Sequence[Fit]) -> list[Fit]:
    return [fit for fit in fits if fit.right] or sorted(fits, key=Fit.distance)[:1]


def _fits_of_list(frame: Frame, problem: Problem, block: Block, loadings: list[Fit]) -> list[Fit]:
    """Rotated variances have none without their loadings, which alone say how far they turned."""
    quantities = claimed(block, QUANTITIES["variances"] + FURTHER["variances"])
    if block is problem.first("variances"):
        alone = claimed(block, QUANTITIES["variances"])
        quantities = list(problem.first_list) or alone or quantities
    quantities = frame.offered(quantities, bool(loadings))
    k = len(block.layouts[0].series[0].values)
    turned = [fit for fit in loadings if fit.rotation and len(fit.places) == k][:1]
    fits = [fit_of_rotated_list(frame, block, q, fit) for fit in turned for q in quantities]
    if not block.rotated or k == 1 == len(loadings[0].places if loadings else ()):
        fits = [fit_of_list(frame, block, quantity) for quantity in quantities] + fits
    usual = [fit for fit in fits if fit.right and fit.quantity not in LABELLED]
    return usual or _best(fits)


def _fits_of_table(frame: Frame, block: Block, oblique: bool) -> list[Fit]:
    """The usual quantities are tried first, then the rarer ones, and then rotations."""
    usual, fits = QUANTITIES[block.part], list[Fit]()
    quantities = frame.offered(claimed(block, usual + FURTHER[block.part]))
    choices = list(product(block.layouts, quantities or usual))
    must_turn = block.rotated and len(block.layouts[0].series) > 1
    for is_usual in True, False:
        if not any(fit.right for fit in fits):
            group = [(way, q) for way, q in choices if (q in usual) == is_usual]
            fits += [fit_of_vectors(frame, block, *choice) for choice in group]
    if frame.order == "descending" and (must_turn or not any(fit.right for fit in fits)):
        turned = filter(None, (fit_of_rotated(frame, block, *x, oblique) for x in choices))
        fits = [*turned, *fits]
        if must_turn and fits[0].rotation:
            fits = [fit for fit in fits if fit.rotation]
    return [fit for fit in fits if fit.right and fit.quantity in usual] or _best(fits)
