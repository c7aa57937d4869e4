"""How the numbers of one block compare with ours, if they are taken as one quantity."""

from itertools import accumulate
from math import hypot, inf, sqrt
from operator import mul
from typing import Any

from linalg import Floats, Matrix, combination, dots, lstsq, normalized, orthogonalized

from .conventions import Quantity
from .labels import places_by_name
from .layouts import Block, Layout
from .readings import Fit, Frame
from .tolerance import EXACT, compared


def fit_of_list(frame: Frame, block: Block, quantity: Quantity, sizes: Floats = ()) -> Fit:
    """A list of variances, or the like. `sizes` replaces the singular values after a rotation."""
    [layout] = block.layouts
    [given] = layout.series
    places = frame.places(layout, len(given.values))
    # A running total under the name PC3 includes PC1 and PC2, whether or not they are listed.
    listed = list(range(max(places) + 1)) if layout.places and not sizes else places
    sizes = sizes or list(map(frame.reference.size, listed))
    ours = [frame.predicted(quantity, place, s, len(listed)) for place, s in zip(listed, sizes)]
    ours = list(accumulate(ours)) if quantity.cumulative else ours
    ours = ours if listed is places else [ours[place] for place in places]
    zero = 0.0 if all(ours) else frame.zero(quantity, given)
    fit = Fit(block, layout, quantity, places, {})
    for j in fit.positions():
        fit.matches[j] = compared(given.picked([j]), [ours[j]], frame.tol, 0 if ours[j] else zero)
    return fit


def fit_of_rotated_list(frame: Frame, block: Block, quantity: Quantity, turned: Fit) -> Fit:
    """A rotation redistributes the variance, which is then only as precise as the loadings."""
    sizes = [hypot(*map(mul, row, frame.reference.s)) for row in turned.weights.values()]
    names = [one.name for one in turned.layout.series]
    sizes = [sizes[j] for j in places_by_name(block.layouts[0].entry_names, names)] or sizes
    frame = frame._replace(tol=frame.tol + 2 * max(one.max_angle() for one in turned.layout.series))
    return fit_of_list(frame, block, quantity, sizes)


def fit_of_vectors(frame: Frame, block: Block, layout: Layout, quantity: Quantity) -> Fit:
    """Each vector is held to the nearest right answer: either sign, or any mixture in a tie."""
    fit = Fit(block, layout, quantity, frame.places(layout, len(layout.series)), {}, {})
    for j in fit.positions():
        ours, further = (_squares if quantity.squares else _nearest_vector)(frame, fit, j)
        fit.matches[j] = compared(layout.series[j], ours, frame.tol, further)
        if fit.matches[j].wrong:
            break
    return fit


def _nearest_vector(frame: Frame, fit: Fit, j: int) -> tuple[Floats, float]:
    """Our vector, and the further error that each entry may have. Its weights go into the fit."""
    reference, quantity, entries = frame.reference, fit.quantity, fit.layout.entries
    place, given, m = fit.places[j], fit.layout.series[j], len(entries)
    s, ties = reference.size(place), frame.ties(place)
    length = frame.predicted(quantity, place, s)
    loose = given.max_shift() + given.cutoff if len(ties) > 1 or not s else 0.0
    if s:
        tied = [reference.vector(fit.part, i, entries, quantity.relative) for i in ties]
        skewed = len(ties) > 1 and (m < reference.entries(fit.part)[0] or quantity.relative)
        weights: Any = lstsq(Matrix(tied).T, given.values) if skewed else dots(tied, given.values)
        mixture = dict(zip(ties, normalized(weights) if any(weights) else [1.0]))
        fit.weights[place] = [mixture.get(i, 0.0) for i in range(reference.most)]
        ours = combination([length * mixture.get(i, 0.0) for i in ties], tied)
        return ours, frame.tol / 10 * (hypot(*ours) if quantity.relative else length) + loose
    if quantity.name == "unit" and m == reference.entries(fit.part)[0]:
        others = [v for v, x in zip(reference.basis(fit.part), reference.s) if x]
        rest = orthogonalized(given.values, others)
        return normalized(rest) if any(rest) else [1.0] * m, frame.tol / 10 + loose
    # The vector is 0, or else it is 0 divided by 0, which can be anything.
    return [0.0] * m, inf if length else frame.zero(quantity, given)


def _squares(frame: Frame, fit: Fit, j: int) -> tuple[Floats, float]:
    """The same for cos², contributions and their sums, which have no sign to choose."""
    reference, quantity, entries = frame.reference, fit.quantity, fit.layout.entries
    assert quantity.squares
    added, ours = quantity.squares(fit.places[j], reference.most), [0.0] * len(entries)
    for place in added:
        s = reference.size(place)
        length = frame.predicted(quantity, place, s)
        if length and not (s and set(frame.ties(place)) <= set(added)):
            return [0.0] * len(entries), inf  # The vector is not unique, so its squares are not.
        v = reference.vector(fit.part, place, entries, quantity.relative) if s else ours
        ours = [total + (length * x) * (length * x) for total, x in zip(ours, v)]
    ours = list(map(sqrt, ours)) if quantity.name == "distances" else ours
    largest = frame.predicted(quantity, 0, reference.s[0])
    return ours, frame.tol / 10 * max(ours) + EXACT * largest * largest
