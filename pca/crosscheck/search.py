"""Looking for a reading that explains a result, with as few decompositions as will do."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from math import prod

from linalg import InputError

from .allowance import DOUBLE, SINGLE, Precision
from .comparing import Yardstick
from .conflicts import conflicts
from .conventions import ORDERS, Order
from .given import Layout
from .preparations import CENTRED, NOT_PCA, STANDARDISED, Preparation
from .readings import Parts, Reading, fitting, layouts_that_suit, nearest
from .spectrum import Source, Spectrum

PCA = (CENTRED, STANDARDISED)
CONVINCING = 6  # digits, or right vectors, that chance does not give


class Search:
    """It decomposes the data once for each preparation, when that is first asked for."""

    def __init__(self, source: Source, parts: Parts) -> None:
        self.source, self.parts = source, parts
        self.spectrum = Spectrum(source, CENTRED)
        self._spectra = {CENTRED: self.spectrum}
        self._yardsticks: dict[tuple[Preparation, Precision], Yardstick] = {}
        self.precisions = [DOUBLE]
        chances = [part.single for part in parts.values() if part.single is not None]
        self.might_be_single = len(chances) == len(parts)
        if self.might_be_single and prod(chances) < 0.01:
            self.precisions.append(SINGLE)

    def explanations(self) -> list[Reading]:
        """Every reading that fits: as PCA if any does, or else as some other analysis."""
        for precision in self.precisions:
            found = self.fits([CENTRED], precision=precision)
            if not (found and self._cannot_be_standardised(found[0])):
                found += self.fits([STANDARDISED], precision=precision)
            if found:
                return found
        for preparation in self._other_analyses():
            for precision in self.precisions:
                if found := self.fits([preparation], precision=precision):
                    return found
        return []

    def fits(
        self,
        preparations: Iterable[Preparation],
        parts: Parts | None = None,
        orders: Mapping[str, Order] | None = None,
        precision: Precision | None = None,
    ) -> list[Reading]:
        """The readings with no fault. To test a suspicion, change one of the other arguments."""
        parts = parts or self.parts
        for attempt in [orders] if orders else [ORDERS, _unsorted(parts)]:
            found = [
                reading
                for yardstick in self.yardsticks(preparations, parts, precision)
                for reading in fitting(yardstick, parts, attempt)
                if not any(conflicts(reading))
            ]
            if found:
                break
        return found

    def nearest(self) -> Reading | None:
        """The best reading of the parts whose shapes suit the data. In doubt, it is a PCA."""
        best = self._nearest_pca
        other = self._nearest_of(p for p in NOT_PCA if p in self._spectra)
        if other and other.distance() < min(0.9, best.distance() - 0.05 if best else 1):
            return other
        return best

    def suits(self, name: str, preparation: Preparation = CENTRED) -> bool:
        return bool(self.layouts(name, preparation))

    def layouts(self, name: str, preparation: Preparation = CENTRED) -> list[Layout]:
        return layouts_that_suit(self.source, preparation.transposed, name, self.parts[name])

    def yardsticks(
        self, preparations: Iterable[Preparation], parts: Parts, precision: Precision | None = None
    ) -> Iterator[Yardstick]:
        for preparation in preparations:
            if not all(self.suits(name, preparation) for name in parts):
                continue
            key = preparation, precision or self.precisions[-1]
            if preparation not in self._spectra:
                try:
                    self._spectra[preparation] = Spectrum(self.source, preparation)
                except InputError:  # such as one column centred along rows, which leaves nothing
                    continue
            if key not in self._yardsticks:
                self._yardsticks[key] = Yardstick(self._spectra[preparation], key[1])
            yield self._yardsticks[key]

    @cached_property
    def _nearest_pca(self) -> Reading | None:
        return self._nearest_of(PCA)

    def _nearest_of(self, preparations: Iterable[Preparation]) -> Reading | None:
        parts = {name: part for name, part in self.parts.items() if self.suits(name)} or self.parts
        readings: list[Reading] = []
        for yardstick in self.yardsticks(preparations, parts):
            readings += nearest(yardstick, parts, {**ORDERS, **_unsorted(parts)})
            if readings and _mostly_right(min(readings, key=Reading.distance)):
                break
        return min(readings, key=Reading.distance, default=None)

    def _other_analyses(self) -> list[Preparation]:
        best = self._nearest_pca
        return [] if self.source.covariance or (best and _mostly_right(best)) else NOT_PCA

    def _cannot_be_standardised(self, reading: Reading) -> bool:
        """Whether the fit is too close to survive rescaling the columns, so need not be tried."""
        spreads = [spread for spread in self.spectrum.spreads if spread]
        exact = [match for match in reading.matches() if (match.digits or 0) >= CONVINCING]
        return len(exact) >= CONVINCING and max(spreads) > 1.01 * min(spreads)


def _mostly_right(reading: Reading) -> bool:
    """If so, no other preparation of the data will do better."""
    if reading.distance() > 0.35:
        return False
    matches = [match for match in reading.matches() if match.digits is not None]
    right = sum(not match.wrong and (match.digits or 0) >= CONVINCING for match in matches)
    return right >= max(CONVINCING, 0.75 * len(matches))


def _unsorted(parts: Parts) -> dict[str, Order]:
    """The order that the variances themselves declare, as a general eigensolver leaves them."""
    if "variances" not in parts or len(parts["variances"].layouts) > 1:
        return {}
    values = parts["variances"].layouts[0].series[0].values
    by_size = sorted(range(len(values)), key=lambda j: -values[j])
    places = sorted(range(len(values)), key=by_size.__getitem__)
    return {"unsorted": lambda k, most: [p for p in places if p < k] + list(range(len(places), k))}
