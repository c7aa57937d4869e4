"""The search: every way of reading the given parts against one decomposition.

The parts share a `Frame`: how the columns were scaled, and the order of the components. Within a
frame each part has its own `Option`s, and a `Reading` picks one for each. Nothing is compared until
it is needed, so a wrong option usually costs one vector.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, product
from math import log10
from typing import NamedTuple

from .comparing import Match, Yardstick
from .conventions import SCALES, Order, Scale
from .given import Layout, Part
from .spectrum import Source, Spectrum

Parts = Mapping[str, Part]
SAMPLE = 6  # components that are enough to tell how near an option is
BY_CHANCE = 0.92  # the distance of errors of 5%, which one convention or another will come to


class Frame(NamedTuple):
    yardstick: Yardstick
    scale_ddof: int | None
    order: str
    places: Order


class Option:
    """One part, or one list in a table of variances, under one convention."""

    def __init__(self, frame: Frame, part: str, layout: Layout, scale: Scale) -> None:
        self.frame, self.part, self.layout, self.scale = frame, part, layout, scale
        self.spectrum = frame.yardstick.spectrum
        count = len(layout.series[0].values if part == "variances" else layout.series)
        self.places = frame.places(count, max(count, self.spectrum.most))
        self._matches: dict[int, Match] = {}

    def match(self, j: int) -> Match:
        if j not in self._matches:
            (yardstick, ddof, *_), series = self.frame, self.layout.series
            if self.part == "variances":
                found = yardstick.value(series[0], j, self.scale, self.places, ddof)
            else:
                found = yardstick.vector(self.part, series[j], self.scale, self.places[j], ddof)
            self._matches[j] = found
        return self._matches[j]

    def matches(self) -> Iterator[Match]:
        """From the largest component down."""
        return map(self.match, sorted(range(len(self.places)), key=self.places.__getitem__))

    @cached_property
    def fits(self) -> bool:
        # Whitened scores with no variance are not judged, so alone they would fit anything.
        judged = self.scale.name == "projection" or min(self.places) < self.spectrum.rank
        return (judged or self.part != "scores") and not any(m.wrong for m in self.matches())

    @cached_property
    def distance(self) -> float:
        """From 0 to 1. It counts wrong digits, so one wild entry cannot outweigh the rest."""
        sample = [m for m in islice(self.matches(), SAMPLE) if m.wrong or m.digits is not None]
        errors = [m.error for m in sample if m.wrong or (m.error > 1e-4 and not m.rounded)]
        lost = sum(1 + log10(min(1.0, max(error, 1e-15))) / 16 for error in errors)
        return lost / len(sample) if lost < BY_CHANCE * len(sample) else 1.0


class Reading(NamedTuple):
    frame: Frame
    options: Sequence[Option]

    @property
    def spectrum(self) -> Spectrum:
        return self.frame.yardstick.spectrum

    def vectors(self) -> Option | None:
        """The components, or failing those the scores."""
        return self.option("components") or self.option("scores")

    def option(self, part: str) -> Option | None:
        return next((option for option in self.options if option.part == part), None)

    def matches(self) -> list[Match]:
        return [match for option in self.options for match in option.matches()]

    def distance(self) -> float:
        return sum(option.distance for option in self.options) / len(self.options)


def fitting(yardstick: Yardstick, parts: Parts, orders: Mapping[str, Order]) -> Iterator[Reading]:
    """The readings in which each part is right by itself."""
    for frame, slots in _frames(yardstick, parts, orders):
        if all(any(option.fits for option in slot) for slot in slots):
            choices = [[option for option in slot if option.fits] for slot in slots]
            # Only the first list of variances names a convention. The others need only be right.
            extra = [i for i, slot in enumerate(slots) if i and slot[0].part == "variances"]
            choices = [slot[:1] if i in extra else slot for i, slot in enumerate(choices)]
            yield from (Reading(frame, options) for options in product(*choices))


def nearest(yardstick: Yardstick, parts: Parts, orders: Mapping[str, Order]) -> Iterator[Reading]:
    """The best reading in each frame."""
    for frame, slots in _frames(yardstick, parts, orders):
        if slots and all(slots):
            yield Reading(frame, [min(slot, key=lambda option: option.distance) for slot in slots])


def layouts_that_suit(source: Source, transposed: bool, name: str, part: Part) -> list[Layout]:
    """Those whose shape such data could give. Beyond its rank, a program may list zeros."""
    if name == "variances":
        most = max(source.matrix.shape)
        return [layout for layout in part.layouts if len(layout.series[0].values) <= most]
    sides = source.sides(transposed)
    length, names = sides[name]
    most = sides["components"][0] if name == "components" else max(source.matrix.shape)
    return [
        layout.in_order_of(names)
        for layout in (part.layouts if name == "components" else part.layouts[::-1])
        if len(layout.series[0].values) == length and len(layout.series) <= most
    ]


def _frames(
    yardstick: Yardstick, parts: Parts, orders: Mapping[str, Order]
) -> Iterator[tuple[Frame, list[list[Option]]]]:
    """Each frame, with a slot of options for each list of variances and for each other part."""
    source, preparation = yardstick.spectrum.source, yardstick.spectrum.preparation
    layouts = {
        name: layouts_that_suit(source, preparation.transposed, name, part)
        for name, part in parts.items()
    }
    available = {None: True, "rows": not source.covariance, "drift": not preparation.centered}
    scales = {name: [scale for scale in SCALES[name] if available[scale.needs]] for name in parts}
    ddofs = (0, 1) if preparation.standardized and not source.covariance else (None,)
    tables: Sequence[Layout | None] = layouts.get("variances", [None])
    for ddof, order, table in product(ddofs, orders, tables):
        frame = Frame(yardstick, ddof, order, orders[order])
        lists = [table._replace(series=[one]) for one in table.series] if table else []
        slots = [("variances", [layout]) for layout in lists]
        slots += [(name, layouts[name]) for name in parts if name != "variances"]
        options = [
            [Option(frame, name, *choice) for choice in product(ways, scales[name])]
            for name, ways in slots
        ]
        yield frame, options
