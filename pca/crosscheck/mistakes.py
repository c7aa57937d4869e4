"""Why a result is wrong. A mistake is named only if undoing it makes the check pass.

Each function below suspects one kind of mistake. It yields a sentence that names the mistake, with
the problem as it would be without that mistake.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, product
from math import fsum, hypot
from typing import Any

from linalg import Floats, InputError, Matrix, dots

from ..estimator.inputs import shown_names
from ..render.english import listing
from .compare import passing, suitable
from .conventions import KEPT_PROPORTIONS, PROPORTIONS_OF_DEVIATIONS, QUANTITIES
from .fits import fit_of_list
from .labels import places_by_name
from .layouts import Block, Layout
from .readings import Problem, Reading
from .reference import GRAND_MEAN, Reference
from .tolerance import EXACT, Series
from .totals import total_allows

# What to say, or a function that words it from the reading that passed, and the problem to try.
Suspicions = Iterator[tuple[str | Callable[[Reading], str], Problem]]
BUDGET = 1e7  # The multiplications allowed for leaving out each column in turn: a few seconds.
# A cause must explain this many digits in all. We try so many that fewer could fit one by chance.
CONVINCING = 5


def misreporting(problem: Problem) -> tuple[str, Reading] | None:
    """The wrong label or wrong length that hides a right analysis, and the reading that it hid.

    These are tried before any other analysis is, because in a small exercise another analysis can
    give the same numbers by coincidence.
    """
    return _first_that_passes(problem, chain(_labels(problem), _lengths(problem)))


def mistake(problem: Problem) -> tuple[str, Reading] | None:
    """The first other mistake that accounts for the result, and the reading that it hid."""
    kinds = _sorting, _wrong_axis, _divisors, _grand_mean, _columns, _rows, _arithmetic
    return _first_that_passes(problem, chain.from_iterable(kind(problem) for kind in kinds))


def _first_that_passes(problem: Problem, suspicions: Suspicions) -> tuple[str, Reading] | None:
    for words, undone in suspicions:
        data = undone.data
        if data is not problem.data and not any(total_allows(undone, how) for how in data.wanted):
            continue
        with suppress(InputError):  # What is left of the data may have no variance.
            for reading in passing(undone) if undone != problem else ():
                if reading.confirmed(CONVINCING):
                    return words if isinstance(words, str) else words(reading), reading
    return None


def changed(problem: Problem, change: Callable[[Series], Series], *parts: str) -> Problem:
    """The problem with a change to every list and vector of these parts."""

    def ways(block: Block) -> list[Layout]:
        return [way._replace(series=[*map(change, way.series)]) for way in block.layouts]

    return _relaid(problem, ways, *parts)


def _relaid(problem: Problem, ways: Callable[[Block], list[Layout]], *parts: str) -> Problem:
    blocks = [x._replace(layouts=ways(x)) if x.part in parts else x for x in problem.blocks]
    return problem._replace(blocks=blocks)


def _unclaimed(problem: Problem, block: Block | None) -> Problem:
    """The problem without what the heading of one block claims."""
    blocks = [x._replace(claim=(), rotated=False) if x is block else x for x in problem.blocks]
    return problem._replace(blocks=blocks)


def _without(problem: Problem, **labels: Any) -> Problem:
    """The problem with these fields of every layout emptied."""
    return _relaid(problem, lambda x: [way._replace(**labels) for way in x.layouts], *QUANTITIES)


def _labels(problem: Problem) -> Suspicions:
    def really(block: Block, reading: Reading) -> str:
        fit = next(fit for fit in reading.fits if fit.block[:3] == block[:3])
        what = "not rotated" if block.rotated and not fit.rotation else fit.quantity.words
        return f"The numbers headed {block.name or '%'!r} do not match that label: they are {what}."

    def renamed(reading: Reading) -> str:
        for fit, block in product(reading.fits, problem.blocks):
            for way in block.layouts if fit.block[:3] == block[:3] else ():
                for named, real in zip(way.places, fit.places):
                    if named != real and way.lies_in == fit.layout.lies_in:
                        return f"The one that is named PC{named + 1} is really PC{real + 1}."
        return "The names of the components are on the wrong side of the table."

    def misplaced(reading: Reading) -> str:
        for fit in reading.fits:
            _, names = reading.frame.reference.entries(fit.part)
            if places_by_name([one.name for one in fit.layout.series], names):
                return f"The {fit.part} were transposed, but their labels were not."
        return "The numbers are in the data's order, but the names beside them are not."

    for block in problem.blocks:
        yield partial(really, block), _unclaimed(problem, block)
    yield renamed, _without(problem, places=())
    yield misplaced, _without(problem, entry_names=())
    yield misplaced, _without(problem, entry_names=(), places=())


def _divided(divisor: float, error: float, given: Series) -> Series:
    """The divisor may itself have the relative error `error`."""
    rounding = [(half + error * abs(x)) / divisor for x, half in given.numbers()]
    return given._replace(values=[x / divisor for x in given.values], rounding=rounding)


def _ranked(values: Floats) -> list[int]:
    return sorted(range(len(values)), key=lambda j: -abs(values[j]))


def _lengths(problem: Problem) -> Suspicions:
    def unit(given: Series) -> Series:
        length = hypot(*given.values) or 1.0
        error = sum(abs(x) / length * half for x, half in given.numbers()) / length
        return _divided(length, error, given)

    words = "Every direction is right, but the lengths are not 1: the vectors are not normalised."
    problem = _unclaimed(problem, problem.first("components"))
    yield words, changed(problem, unit, "components")
    words = "Every direction is right, but the scores are not of the right lengths."
    yield words, changed(_unclaimed(problem, problem.first("scores")), unit, "components", "scores")


def _sorting(problem: Problem) -> Suspicions:
    problem, vectors = _without(problem, places=()), {*problem.parts()} - {"variances"}
    words = "The smallest components were kept, not the largest: sort before taking the first k."
    yield words, problem._replace(smallest=True)
    words = "The vectors are not sorted by their variances."
    if problem.first("variances"):
        words = "The values were sorted without their vectors: the two are in different orders."
    for reference in problem.data.proper() if vectors else ():
        undone = changed(problem, lambda one: one.picked(_ranked(one.values)), "variances")
        yield words, _relaid(undone, partial(_sorted_ways, problem, reference), *vectors)


def _sorted_ways(problem: Problem, reference: Reference, block: Block) -> list[Layout]:
    """The layouts, with each vector moved to the place of the one of ours that is nearest to it."""
    ways = []
    for way in suitable(problem, block):
        basis = [reference.vector(block.part, j, way.entries, False) for j in range(reference.most)]
        places = [_ranked(dots(basis, one.values))[0] for one in way.series]
        series = [way.series[j] for j in sorted(range(len(places)), key=places.__getitem__)]
        ways.append(way._replace(series=series, entry_names=()))
    return ways


def _wrong_axis(problem: Problem) -> Suspicions:
    def unshuffled(ours: list[int], block: Block) -> list[Layout]:
        ways = []
        for way in block.layouts:
            for first in way.series[0], way.series[-1]:  # which is PC1, in either order
                places = [i for _, i in sorted(zip(ours, _ranked(first.values)))]
                if len(first.values) == len(ours):
                    ways.append(Layout(way.lies_in, [x.picked(places) for x in way.series]))
        return ways

    for part in [x for x in problem.parts() if x != "variances" and not passing(problem.only(x))]:
        if part == "components":
            words = "The components were cut along the wrong axis: V[:k] is not V[:, :k]."
            yield words, problem.only(part)._replace(cut_short=part)
        words = (
            f"In the {part}, the entries are right but shuffled: the table was sorted along the "
            "wrong axis, or the data was in another order."
        )
        for reference in problem.data.proper():
            ours = _ranked(reference.basis(part)[0])
            yield words, _relaid(problem.only(part), partial(unshuffled, ours), part)


def _divisors(problem: Problem) -> Suspicions:
    def of_deviations(reading: Reading) -> str:
        reference, places = reading.frame.reference, reading.fits[0].places
        right = listing([f"{(reference.size(j) / reference.total) ** 2:.4g}" for j in places], 4)
        return f"These are proportions of the standard deviations. Those of variance are {right}."

    if problem.first("variances"):
        words = "These ratios sum to 1, so they leave out the variance of the dropped components."
        yield words, problem._replace(first_list=KEPT_PROPORTIONS)
        yield of_deviations, problem._replace(first_list=PROPORTIONS_OF_DEVIATIONS)
    if not problem.data.covariance:
        n = len(problem.data.matrix)
        for name, factor in ("n/(n − 1)", n / (n - 1)), ("(n − 1)/n", (n - 1) / n):
            words = f"Every value is wrong by the factor {name}: the two divisors were mixed."
            yield words, changed(problem, partial(_divided, factor, 0.0), "variances")


def _grand_mean(problem: Problem) -> Suspicions:
    def words(reading: Reading) -> str:
        cause = "The grand mean was subtracted, where each column's own mean should be."
        if not (fit := reading.fit("variances")) or fit.quantity.needs == "drift":
            return cause
        frame = reading.frame._replace(reference=problem.data.proper()[0])
        j, match = next(iter(fit_of_list(frame, fit.block, fit.quantity).matches.items()))
        facts = f"PC{fit.places[j] + 1} is {match.given:#.4g} and should be {match.expected:#.4g}"
        if fit.quantity.name == "variances" and fit.quantity.ddof:
            n = frame.reference.n
            facts += f" ({match.expected * (n - 1) / n:#.4g} with divisor n)"
        return f"{facts}. {cause}"

    if not problem.data.covariance and not problem.data.is_wide:
        yield words, problem._replace(data=replace(problem.data, wanted=[GRAND_MEAN]))


def _columns(problem: Problem) -> Suspicions:
    """A column was left out, or the labels were left in."""
    data, components = problem.data, problem.first("components")
    (n, d), X = data.matrix.shape, data.matrix
    names = shown_names(data.columns, d)
    widths = components.grid.shape if components else () if data.is_wide else (d - 1, d + 1)
    outs = range(d) if n * d * d * min(n, d) <= BUDGET and not data.is_wide else (d - 1, 0)
    choices = [[j for j in range(d) if j != out] for out in outs if d - 1 in widths and d > 1]
    for way in components.layouts if components else ():
        if (named := places_by_name(way.entry_names, data.columns)) and len(named) < d:
            choices = [named]
    for kept in choices:
        absent = [repr(name) for j, name in enumerate(names) if j not in kept]
        words = "A column was left out" if len(absent) == 1 else "Columns were left out"
        words += f": this is the PCA of the data without {listing(absent)}."
        fewer = (X[kept] if data.covariance else X)[:, kept]
        yield (
            words,
            problem._replace(
                data=replace(
                    data, matrix=fewer, columns=data.columns and tuple(names[j] for j in kept)
                )
            ),
        )
    for what, column in _extra_columns(data.labels, n) if not data.covariance else ():
        words = f"A label column was left in: this is the PCA of the data with its {what}."
        for j in [] if d + 1 not in widths else (d, 0) if components else (d,):
            wider = Matrix([*row[:j], x, *row[j:]] for row, x in zip(X, column))
            yield words, problem._replace(data=replace(data, matrix=wider, columns=None))


def _extra_columns(labels: Sequence[str], n: int) -> Iterator[tuple[str, Floats]]:
    """Centring removes the difference between counting from 0 and from 1."""
    if labels and all(label.removeprefix("-").isdecimal() for label in labels):
        yield "labels as numbers", list(map(float, labels))
    elif labels:
        for classes in {tuple(dict.fromkeys(labels)), tuple(sorted(set(labels)))}:
            codes = {label: code for code, label in enumerate(classes)}
            yield "labels as numbers", [codes[label] for label in labels]
    yield "row numbers", range(n)


def _rows(problem: Problem) -> Suspicions:
    data = problem.data
    if not data.covariance and not data.is_wide and len(data.matrix) > 2:
        for which, rows in ("first", data.matrix[1:]), ("last", data.matrix[:-1]):
            words = f"The {which} row was lost: this is the PCA of the data without it."
            yield words, problem._replace(data=replace(data, matrix=rows, rows=None))


def _arithmetic(problem: Problem) -> Suspicions:
    def centred(one: Series) -> Series:
        mean = fsum(x / len(one.values) for x in one.values)
        error = max(one.rounding) + EXACT * abs(mean)
        return Series([x - mean for x in one.values], [half + error for half in one.rounding])

    words = "The scores are of uncentred data: subtract the mean before projecting."
    yield words, changed(problem, centred, "scores")
    if not (variances := problem.first("variances")):
        return
    for reference in problem.data.proper():
        numbers = variances.layouts[0].series[0].numbers()
        (top, half), s = max(numbers), reference.s[0]
        # One value sets the factor, so only the others can confirm it.
        if top > 0 < s and sum(abs(x) > 200 * half for x, half in numbers) > 1:
            factor = top / s / s * reference.n
            words = f"Every value is {factor:.6g} times what it should be: check the units."
            yield words, changed(problem, partial(_divided, factor or 1.0, half / top), "variances")
