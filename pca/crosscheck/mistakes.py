"""Why a result might be wrong. Each suspicion is a function, which speaks only if it has evidence.

Most test themselves by undoing the mistake, or by forgiving it, and searching again.
"""

from collections.abc import Callable, Iterator
from math import fsum, hypot, inf

from linalg import EPSILON, dots

from ..render.words import listing
from .allowance import Precision
from .conflicts import not_orthogonal
from .conventions import Order
from .digits import HALF
from .given import Series
from .other_columns import other_columns
from .readings import Option, Parts, Reading
from .search import PCA, Search

Suspicion = Callable[[Search, Reading], Iterator[str]]
SMALLEST: dict[str, Order] = {
    "descending": lambda k, most: list(range(most - k, most)),
    "ascending": lambda k, most: list(range(most - k, most))[::-1],
}
CLOSE = 0.3  # an error below this is a poor answer to the right question


def likely_mistakes(search: Search, nearest: Reading) -> list[str]:
    """The first mistake that accounts for everything, or else whatever symptoms there are."""
    for suspicion in EXPLANATIONS:
        if found := list(suspicion(search, nearest)):
            return found
    found = [*_not_normalised(nearest), *_not_converged(nearest), *_skewed(nearest)]
    if not found and nearest.distance() > 0.8:
        return ["No component comes close: this may be the PCA of other data, or of other rows."]
    return found


def _too_coarse(search: Search, nearest: Reading) -> Iterator[str]:
    def whole(one: Series) -> Series:
        exact = not any(one.rounding) and max(map(abs, one.values)) > 1
        return one._replace(rounding=[HALF] * len(one.values)) if exact else one

    def coarser(one: Series) -> Series:
        return one._replace(rounding=[4 * error for error in one.rounding])

    if search.fits(PCA, _changed(search.parts, whole, "variances")):
        yield "Whole numbers are taken as exact. If these were rounded, give some decimal places."
    elif search.fits(PCA, _changed(search.parts, coarser, *search.parts)):
        yield (
            "Only the last digit is off, as when numbers are cut short, or rounded before the last "
            "step: carry two more digits through the work."
        )


def _lost_digits(search: Search, nearest: Reading) -> Iterator[str]:
    spectrum = search.spectrum
    if search.fits(PCA, precision=Precision(search.precisions[-1].epsilon, inf, 1e-9)):
        yield (
            "The small variances were lost to rounding beside the largest, as when a covariance "
            "matrix is formed from columns of very different sizes: use an SVD, or rescale them."
        )
        return
    offset = max(m / s for m, s in zip(spectrum.offsets, spectrum.spreads) if s)
    if offset > 30 and search.fits(
        PCA, precision=Precision(search.precisions[-1].epsilon, inf, inf)
    ):
        yield (
            f"Digits were lost to a large offset: a column's mean is {offset:.1g} times its "
            "standard deviation, and errors of this size come from forming XᵀX before centring. "
            "Subtract the mean first, or in scikit-learn use svd_solver='full'."
        )


def _one_entry(search: Search, nearest: Reading) -> Iterator[str]:
    matches = nearest.matches()
    if sum(match.wrong for match in matches) == 1 < len(matches):
        yield "Every other number is right, so this one may have been mistyped or edited."


def _smallest_kept(search: Search, nearest: Reading) -> Iterator[str]:
    for name, part in search.parts.items():
        if search.fits(PCA, {name: part}, SMALLEST) and not search.fits(PCA, {name: part}):
            yield (
                "The smallest components were kept, not the largest. numpy's eigh lists them in "
                "ascending order: sort before taking the first k."
            )
            return


def _out_of_order(search: Search, nearest: Reading) -> Iterator[str]:
    """Each vector is a true one, but not where the variances, or the other vectors, put it."""
    orders = {}
    for name in ("components", "scores"):
        if name in search.parts and search.suits(name) and (places := _true_order(search, name)):
            orders[name] = places
    if option := nearest.option("variances"):
        orders["variances"] = option.places if option.fits else []
    shortest = min(map(len, orders.values()), default=0)
    differ = len({tuple(places[:shortest]) for places in orders.values()}) > 1
    for name, places in orders.items():
        if name != "variances" and places != list(range(len(places))):
            listed = listing([f"PC{place + 1}" for place in places], 8)
            if differ and "variances" in orders:
                yield f"The values were sorted without their vectors: the {name} are {listed}."
            elif differ or "variances" not in search.parts:
                yield f"The {name} are {listed}: they were not sorted with their variances."
    if differ and all(
        orders[name] == sorted(orders[name]) for name in orders.keys() - {"variances"}
    ):
        yield "The values were sorted without their vectors: the two are in different orders."


def _true_order(search: Search, name: str) -> list[int] | None:
    parts = {name: search.parts[name]}
    for yardstick in search.yardsticks(PCA, parts):
        basis = yardstick.spectrum.basis(name)
        for layout in search.layouts(name):
            places: list[int] = []
            for values, _ in layout.series:
                sizes = list(map(abs, dots(basis, values)))
                place = sizes.index(max(sizes)) if max(sizes) > hypot(*values) / 2 else len(basis)
                while place in places:  # a tie, or the null space
                    place += 1
                places.append(place)
            if search.fits([yardstick.spectrum.preparation], parts, {"own": _fixed(places)}):
                return places
    return None


def _fixed(places: list[int]) -> Order:
    return lambda k, most: places if k == len(places) else list(range(k))


def _scores_not_centred(search: Search, nearest: Reading) -> Iterator[str]:
    def centred(one: Series) -> Series:
        mean = fsum(one.values) / len(one.values)
        error = max(one.rounding) + 64 * EPSILON * abs(mean)
        return Series([x - mean for x in one.values], [r + error for r in one.rounding])

    scores = nearest.option("scores")
    if scores and not scores.fits and search.fits(PCA, _changed(search.parts, centred, "scores")):
        yield "The scores are of uncentred data: subtract the mean before projecting."


def _common_factor(search: Search, nearest: Reading) -> Iterator[str]:
    option = nearest.option("variances")
    if option is None or option.fits:
        return
    (values, rounding), *_ = option.layout.series
    if abs(fsum(values) - 1) <= fsum(rounding) + 1e-12 and len(values) < search.spectrum.rank:
        yield "These ratios sum to 1, so they leave out the variance of the dropped components."
        return
    factors = [
        m.given / m.expected for m in option.matches() if m.expected and m.digits is not None
    ]
    if len(factors) > 1 and max(factors) - min(factors) < 1e-6 * min(factors):
        yield (
            f"Every variance is {factors[0]:.6g} times what it should be: check the divisor, and "
            "the units of the data."
        )


def _changed(parts: Parts, change: Callable[[Series], Series], *names: str) -> Parts:
    changed = dict(parts)
    for name in parts.keys() & names:
        layouts = [
            way._replace(series=list(map(change, way.series))) for way in parts[name].layouts
        ]
        changed[name] = parts[name]._replace(layouts=layouts)
    return changed


def _not_normalised(nearest: Reading) -> Iterator[str]:
    option = nearest.option("components")
    if option is None or option.fits:
        return
    for place, (values, rounding) in sorted(zip(option.places, option.layout.series)):
        length = hypot(*values)
        if abs(length - 1) > hypot(*rounding) + 1e-6 and option.scale.name == "unit":
            yield f"The components are not normalised: PC{place + 1} has length {length:.7g}."
            return


def _skewed(nearest: Reading) -> Iterator[str]:
    if option := nearest.option("components"):
        yield from not_orthogonal(option)


def _not_converged(nearest: Reading) -> Iterator[str]:
    """A stopped iteration leaves a little of the next components, and sampling of distant ones."""
    option = nearest.option("components") or nearest.option("scores") or nearest.options[0]
    first = next((match for match in option.matches() if match.wrong), None)
    if first is None or first.error > CLOSE:
        return
    stopped = "an iteration that was stopped early (lower its tolerance, or allow more steps)"
    sampled = "an approximate (randomized) solver (in scikit-learn, use svd_solver='full')"
    partial = len(option.places) < option.frame.yardstick.spectrum.rank
    if option.part == "variances":
        causes = [sampled, stopped] if partial and first.given < first.expected else [stopped]
    else:
        near, far = _strays(option, first.place)
        if hypot(near, far) < first.error / 10:  # the direction is right, so the length is not
            return
        causes = [sampled, stopped] if far > near else [stopped, sampled][: 1 + partial]
    yield f"It is close, but has not converged. That suggests {', or else '.join(causes)}."


def _strays(option: Option, place: int) -> tuple[float, float]:
    """How much of a vector lies along the other kept components or the next, and beyond those."""
    given = option.layout.series[option.places.index(place)]
    yardstick, beyond = option.frame.yardstick, len(option.places) + 1
    coordinates = yardstick.direction(option.part, given, place).coordinates
    near = [c for j, c in enumerate(coordinates[:beyond]) if j != place]
    return hypot(*near), hypot(*coordinates[beyond:])


EXPLANATIONS: list[Suspicion] = [
    _too_coarse,
    _lost_digits,
    _one_entry,
    _smallest_kept,
    _out_of_order,
    _scores_not_centred,
    _common_factor,
    lambda search, nearest: other_columns(search),
]
