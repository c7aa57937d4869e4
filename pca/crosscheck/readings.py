"""What is judged, and the ways of reading it against our answer.

The blocks share a `Frame`: how the data was prepared, and the order of the components. Within a
frame each list of variances, and each table of vectors, gets a `Fit`, which compares it with our
answer as one quantity, such as cos². A `Reading` is one frame, with a fit for every block.
"""

from collections.abc import Iterable, Sequence
from math import log10, sqrt
from typing import NamedTuple

from linalg import Floats

from .conventions import QUANTITIES, Quantity
from .layouts import Block, Layout
from .reference import Data, Reference
from .tolerance import EXACT, Match, Series, zero_level


class Problem(NamedTuple):
    """What is to be judged. The fields after `unchecked` serve to undo a mistake."""

    data: Data
    blocks: Sequence[Block]
    tol: float
    unchecked: Sequence[str] = ()
    smallest: bool = False  # whether the components that were kept are the last ones
    first_list: Sequence[Quantity] = ()  # what the first list of variances is, whatever its label
    cut_short: str = "scores"  # the part whose vectors may have only their first entries
    oblique: bool = False  # whether a rotation need not be orthogonal

    def first(self, part: str) -> Block | None:
        return next((block for block in self.blocks if block.part == part), None)

    def parts(self) -> list[str]:
        return [part for part in QUANTITIES if self.first(part)]

    def only(self, part: str) -> "Problem":
        own = [block._replace(asked=True) for block in self.blocks if block.part == part]
        return self._replace(blocks=own)


class Frame(NamedTuple):
    reference: Reference
    scale_ddof: int | None
    order: str
    own_order: list[int]  # the places of the variances as they were given, if they are unsorted
    smallest: bool
    tol: float

    def places(self, layout: Layout, k: int) -> list[int]:
        """Which components k listed ones are, with 0 for PC1. Their names decide, if they can."""
        if layout.places:
            return list(layout.places)
        if self.order == "unsorted":
            return [j for j in self.own_order if j < k] + list(range(len(self.own_order), k))
        first = max(0, self.reference.most - k) if self.smallest else 0
        return sorted(range(first, first + k), reverse=self.order == "ascending")

    def predicted(self, quantity: Quantity, place: int, s: float, kept: int = 1) -> float:
        return quantity.of(self.reference.axis(place, s, kept, self.scale_ddof))

    def zero(self, quantity: Quantity, given: Series) -> float:
        """What rounding error may make of a quantity whose variance is 0."""
        s = sqrt(zero_level(given)) * max(map(abs, self.reference.s))
        return abs(self.predicted(quantity, self.reference.most, s))

    def ties(self, place: int) -> list[int]:
        s, tol = self.reference.size(place), max(self.tol, 10 * EXACT)
        return [j for j, x in enumerate(self.reference.s) if abs(x - s) <= tol / 2 * abs(s)]

    def offered(self, quantities: Iterable[Quantity], loadings: bool = False) -> list[Quantity]:
        """Those that this data can give. `loadings` says whether any were given."""
        reference = self.reference
        has = {"rows": reference.n > 1, "matrix": reference.data.covariance, "loadings": loadings}
        has["drift"] = not reference.preparation.centered
        return [quantity for quantity in quantities if not quantity.needs or has[quantity.needs]]


class Fit(NamedTuple):
    block: Block
    layout: Layout
    quantity: Quantity
    places: list[int]
    matches: dict[int, Match]  # by position. Those of vectors stop at the first that is wrong
    weights: dict[int, Floats] = {}  # each vector as a mixture of ours, by place
    rotation: str | None = None

    @property
    def part(self) -> str:
        return self.block.part

    @property
    def right(self) -> bool:
        return not any(match.wrong for match in self.matches.values())

    def distance(self) -> float:
        """0 if all is right. The root keeps one wild number from outweighing the rest."""
        errors = [match.error**0.25 if match.wrong else 0.0 for match in self.matches.values()]
        return (sum(errors) + errors[-1] * (len(self.places) - len(errors))) / len(self.places)

    def positions(self) -> list[int]:
        """Those of its vectors or numbers, from the largest component down."""
        return sorted(range(len(self.places)), key=self.places.__getitem__)

    def vectors(self) -> dict[int, Series]:
        return {self.places[j]: self.layout.series[j] for j in self.positions()}


class Reading(NamedTuple):
    frame: Frame
    fits: Sequence[Fit]
    unchecked: Sequence[str]

    def fit(self, part: str) -> Fit | None:
        """The first of a part that was asked about. It is the one whose convention is reported."""
        return next((fit for fit in self.fits if fit.part == part and fit.block.asked), None)

    def firsts(self) -> list[Fit]:
        return list(filter(None, map(self.fit, QUANTITIES)))

    def distance(self) -> float:
        return sum(map(Fit.distance, self.fits)) / len(self.fits)

    def digits(self) -> list[list[int]]:
        """How many are confirmed in each component, for the first block of each part."""
        matches = [fit.matches.values() for fit in self.firsts()]
        return [[m.digits for m in part if m.digits is not None] for part in matches]

    def confirmed(self, in_all: int = 0) -> bool:
        """Whether each part has more than one digit right, and the whole has so many."""
        errors = [m.error for fit in self.fits for m in fit.matches.values() if m.digits]
        right = sum(1 - log10(max(error, EXACT)) for error in errors)
        return right >= in_all and all(max(part, default=0) > 1 for part in self.digits() or [[]])
