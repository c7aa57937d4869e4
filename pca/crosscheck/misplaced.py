"""Right numbers in wrong places: the mistakes of sorting and slicing."""

from collections.abc import Iterator
from math import dist, hypot

from linalg import Floats, dots, normalized

from .conventions import Order
from .readings import Reading
from .search import PCA, Search

SMALLEST: dict[str, Order] = {
    "descending": lambda k, most: list(range(most - k, most)),
    "ascending": lambda k, most: list(range(most - k, most))[::-1],
}
UNSORTED = "The values were sorted without their vectors"


def smallest_kept(search: Search, nearest: Reading) -> Iterator[str]:
    for name, part in search.parts.items():
        if search.fits(PCA, {name: part}, SMALLEST) and not search.fits(PCA, {name: part}):
            yield (
                "The smallest components were kept, not the largest. numpy's eigh lists them in "
                "ascending order: sort before taking the first k."
            )
            return


def vectors_out_of_order(search: Search, nearest: Reading) -> Iterator[str]:
    """Each vector is a true one, but it is not where the rest of the result puts it."""
    variances = nearest.option("variances")
    if variances and not search.fits(PCA, {"variances": search.parts["variances"]}):
        return
    for option in nearest.options:
        if option.part == "variances" or option.fits:
            continue
        places = _true_places(search, option.part)
        if moved := [(due, place) for due, place in zip(option.places, places) if due != place]:
            due, place = min(moved)
            cause = UNSORTED if variances else "The vectors are not sorted by their variances"
            yield f"{cause}: in the {option.part}, PC{place + 1} stands where PC{due + 1} should."
            return
    if variances and not variances.fits and len(search.parts) > 1:
        yield f"{UNSORTED}: the two are in different orders."


def entries_out_of_order(search: Search, nearest: Reading) -> Iterator[str]:
    """Somewhere in the part are the entries of PC1, shuffled, or only the first few of them."""
    for option in nearest.options:
        if option.part == "variances" or next(option.matches()).error < 1e-3:
            continue
        first = list(map(abs, option.spectrum.basis(option.part)[0]))
        for layout in search.parts[option.part].layouts:
            for values, rounding in layout.series:
                sizes, error = list(map(abs, values)), hypot(*rounding) + 1e-6 * hypot(*values)
                if 1 < len(sizes) < len(first) and dist(sizes, first[: len(sizes)]) < error:
                    yield f"The {option.part} were cut along the wrong axis: V[:k] is not V[:, :k]."
                    return
                if len(sizes) == len(first) > 2 and _shuffled(sizes, first, error):
                    yield (
                        f"In the {option.part}, the entries of PC1 are right but shuffled: the "
                        "table was sorted along the wrong axis, or the data was in another order."
                    )
                    return


def _shuffled(sizes: Floats, unit: Floats, error: float) -> bool:
    if not any(sizes):
        return False
    given, allowed = normalized(sizes), error / hypot(*sizes)
    return dist(sorted(given), sorted(unit)) < allowed < min(0.1, dist(given, unit))


def _true_places(search: Search, name: str) -> list[int]:
    """Which component each vector is, if every one is some component."""
    parts = {name: search.parts[name]}
    for yardstick in search.yardsticks(PCA, parts):
        basis, preparation = yardstick.spectrum.basis(name), yardstick.spectrum.preparation
        for layout in search.layouts(name):
            places: list[int] = []
            for values, _ in layout.series:
                sizes = list(map(abs, dots(basis, values)))
                place = sizes.index(max(sizes)) if max(sizes) > hypot(*values) / 2 else len(basis)
                while place in places:  # a tie, or the null space
                    place += 1
                places.append(place)
            within = max(places) < max(len(basis), len(places))
            if within and search.fits([preparation], parts, {"own": _fixed(places)}):
                return places
    return []


def _fixed(places: list[int]) -> Order:
    return lambda k, most: places if k == len(places) else list(range(k))
