"""Why a result might be wrong. Each suspicion is a function, which speaks only if it has evidence.

Most test themselves by undoing the mistake, or by forgiving it, and searching again.
"""

from collections.abc import Callable, Iterator
from math import fsum, inf

from linalg import EPSILON

from .allowance import SINGLE
from .digits import HALF
from .given import Series
from .misplaced import entries_out_of_order, smallest_kept, vectors_out_of_order
from .other_columns import other_columns
from .readings import Parts, Reading
from .search import PCA, Search
from .symptoms import symptoms

LARGE_OFFSET = 30  # standard deviations. Its square is what one-pass formulas lose


def likely_mistakes(search: Search, nearest: Reading) -> list[str]:
    """The first mistake that accounts for the result, or else whatever symptoms there are."""
    for suspicion in (
        _too_coarse,
        _one_entry,
        smallest_kept,
        vectors_out_of_order,
        _scores_not_centred,
        _lost_digits,
        _common_factor,
        entries_out_of_order,
    ):
        if found := list(suspicion(search, nearest)):
            return found
    return list(other_columns(search)) or list(symptoms(nearest))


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


def _one_entry(search: Search, nearest: Reading) -> Iterator[str]:
    matches = nearest.matches()
    if len(matches) == 1 or sum(match.wrong for match in matches) != 1:
        return
    slip = next(match for match in matches if match.wrong)

    def forgiven(one: Series) -> Series:
        gap = 2 * abs(slip.given - slip.expected)
        return one._replace(rounding=[gap if x == slip.given else r for x, r in zip(*one)])

    if search.fits([nearest.spectrum.preparation], _changed(search.parts, forgiven, *search.parts)):
        edited = "Every other number is right, so this one may be a slip, or mistyped."
        yield next(_lost_digits(search, nearest), edited)


def _scores_not_centred(search: Search, nearest: Reading) -> Iterator[str]:
    def centred(one: Series) -> Series:
        mean = fsum(one.values) / len(one.values)
        error = max(one.rounding) + 64 * EPSILON * abs(mean)
        return Series([x - mean for x in one.values], [r + error for r in one.rounding])

    scores = nearest.option("scores")
    if scores and not scores.fits and search.fits(PCA, _changed(search.parts, centred, "scores")):
        yield "The scores are of uncentred data: subtract the mean before projecting."


def _lost_digits(search: Search, nearest: Reading) -> Iterator[str]:
    """Rounding errors of a size that some real method makes, but that no correct answer has."""
    # Scores only inherit the damage.
    parts = {name: part for name, part in search.parts.items() if name != "scores"} or search.parts
    if search.fits(PCA, parts):
        return
    spectrum, lenient = search.spectrum, search.precisions[-1]._replace(worst=inf)
    offset = max(
        mean / spread for mean, spread in zip(spectrum.offsets, spectrum.spreads) if spread
    )
    if search.might_be_single and search.fits(PCA, parts, precision=SINGLE):
        yield "The errors are those of single precision. If it is float32, give all of its digits."
    elif search.fits(PCA, parts, precision=lenient._replace(worst_offset=0.0)):
        yield (
            "The small variances were lost to rounding beside the largest, as when a covariance "
            "matrix is formed from columns of very different sizes: use an SVD, or rescale them."
        )
    elif offset > LARGE_OFFSET and search.fits(
        PCA, parts, precision=lenient._replace(worst_offset=inf)
    ):
        yield (
            f"Digits were lost to a large offset: a column's mean is {offset:,.0f} times its "
            "standard deviation, and errors of this size come from forming XᵀX before centring. "
            "Subtract the mean first, or in scikit-learn use svd_solver='full'."
        )


def _common_factor(search: Search, nearest: Reading) -> Iterator[str]:
    option = nearest.option("variances")
    if option is None or option.fits:
        return
    values, rounding = option.layout.series[0]
    if abs(fsum(values) - 1) <= fsum(rounding) + 1e-12 and len(values) < search.spectrum.rank:
        yield "These ratios sum to 1, so they leave out the variance of the dropped components."
        return
    factors = [match.given / match.expected for match in option.matches() if match.expected]
    if len(factors) > 1 and max(factors) - min(factors) < 1e-6 * abs(factors[0] - 1):
        yield (
            f"Every value is {factors[0]:.6g} times what it should be: check the divisor, and the "
            "units of the data."
        )


def _changed(parts: Parts, change: Callable[[Series], Series], *names: str) -> Parts:
    changed = dict(parts)
    for name in parts.keys() & names:
        ways = [way._replace(series=list(map(change, way.series))) for way in parts[name].layouts]
        changed[name] = parts[name]._replace(layouts=ways)
    return changed
