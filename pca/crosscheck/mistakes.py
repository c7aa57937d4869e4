"""Why a result is wrong. A mistake is named only if undoing it makes the check pass.

Each suspicion yields what it would say, with the problem as it would be without that mistake.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import fsum, hypot

from linalg import Floats, InputError, Matrix, dots

from ..estimator.inputs import shown_names
from ..render.english import listing
from .compare import Problem, Reading, passing, suitable
from .conventions import KEPT_SHARES
from .inputs import Layout, places_by_name
from .tolerance import EXACT, Series

Suspicions = Iterator[tuple[str, Problem]]
BUDGET = 1e7  # multiply-adds for leaving out every column in turn: a few seconds
CONVINCING = 5  # digits in all. Among so many suspicions, fewer will fit one by chance


def mistake(problem: Problem) -> tuple[str, Reading] | None:
    """The first that accounts for the result, and the reading that it hid."""
    for suspicion in (_lengths, _sorting, _wrong_axis, _divisors, _columns, _rows, _arithmetic):
        for words, undone in suspicion(problem):
            with suppress(InputError):  # what is left of the data may have no variance
                for reading in passing(undone) if undone != problem else ():
                    if reading.confirmed(CONVINCING):
                        return words, reading
    return None


def changed(problem: Problem, change: Callable[[Series], Series], *names: str) -> Problem:
    for name in problem.parts.keys() & names:
        ways = [
            way._replace(series=[*map(change, way.series)]) for way in problem.parts[name].layouts
        ]
        problem = _relaid(problem, name, ways)
    return problem


def _relaid(problem: Problem, name: str, layouts: Sequence[Layout]) -> Problem:
    part = problem.parts[name]._replace(layouts=layouts)
    return problem._replace(parts={**problem.parts, name: part})


def _divided(divisor: float, doubt: float, given: Series) -> Series:
    """The divisor may itself be out, by the fraction `doubt`."""
    rounding = [(half + doubt * abs(x)) / divisor for x, half in given.numbers()]
    return given._replace(values=[x / divisor for x in given.values], rounding=rounding)


def _ranked(values: Floats) -> list[int]:
    return sorted(range(len(values)), key=lambda j: -abs(values[j]))


def _lengths(problem: Problem) -> Suspicions:
    def unit(given: Series) -> Series:
        length = hypot(*given.values) or 1.0
        doubt = sum(abs(x) / length * half for x, half in given.numbers()) / length
        return _divided(length, doubt, given)

    words = "Every direction is right, but the lengths are not 1: the vectors are not normalised."
    yield words, changed(problem, unit, "components")
    words = "Every direction is right, but the scores are not of the right lengths."
    yield words, changed(problem, unit, "components", "scores")


def _sorting(problem: Problem) -> Suspicions:
    words = "The smallest components were kept, not the largest: sort before taking the first k."
    yield words, problem._replace(smallest=True)
    words = "The vectors are not sorted by their variances."
    if "variances" in problem.parts:
        words = "The values were sorted without their vectors: the two are in different orders."
    for reference in problem.data.proper() if problem.parts.keys() - {"variances"} else ():
        undone = changed(problem, lambda one: one.picked(_ranked(one.values)), "variances")
        for name in problem.parts.keys() - {"variances"}:
            place, ways = partial(_place, reference.basis(name)), suitable(problem, name)
            ways = [way._replace(series=sorted(way.series, key=place)) for way in ways]
            undone = _relaid(undone, name, ways)
        yield words, undone


def _place(basis: Sequence[Floats], given: Series) -> int:
    return _ranked(dots([v[: len(given.values)] for v in basis], given.values))[0]


def _wrong_axis(problem: Problem) -> Suspicions:
    for name in [x for x in problem.parts if x != "variances" and not passing(problem.only(x))]:
        if name == "components":
            words = "The components were cut along the wrong axis: V[:k] is not V[:, :k]."
            yield words, problem.only(name)._replace(cut_short=name)
        words = (
            f"In the {name}, the entries are right but shuffled: the table was sorted along the "
            "wrong axis, or the data was in another order."
        )
        for reference in problem.data.proper():
            ours, ways = _ranked(reference.basis(name)[0]), []
            for way in problem.parts[name].layouts:
                for first in way.series[0], way.series[-1]:  # which is PC1, in either order
                    places = [i for _, i in sorted(zip(ours, _ranked(first.values)))]
                    if len(first.values) == len(ours):
                        ways.append(Layout(way.lies_in, [x.picked(places) for x in way.series]))
            yield words, _relaid(problem.only(name), name, ways)


def _divisors(problem: Problem) -> Suspicions:
    words = "These ratios sum to 1, so they leave out the variance of the dropped components."
    yield words, problem._replace(first_list=KEPT_SHARES)
    if not problem.data.covariance:
        n = len(problem.data.matrix)
        for name, factor in ("n/(n − 1)", n / (n - 1)), ("(n − 1)/n", (n - 1) / n):
            words = f"Every value is out by the factor {name}: divisors were mixed."
            yield words, changed(problem, partial(_divided, factor, 0.0), "variances")


def _columns(problem: Problem) -> Suspicions:
    """A column was left out, or the labels were left in."""
    data, components = problem.data, problem.parts.get("components")
    (n, d), X = data.matrix.shape, data.matrix
    names = shown_names(data.columns, d)
    widths = components.grid.shape if components else (d - 1, d + 1)
    outs = range(d) if n * d * d * min(n, d) <= BUDGET else (d - 1, 0)
    choices = [[j for j in range(d) if j != out] for out in outs if d - 1 in widths and d > 1]
    for way in components.layouts if components else ():
        if (named := places_by_name(way.entry_names, data.columns)) and len(named) < d:
            choices = [named]
    for kept in choices:
        absent = [repr(name) for j, name in enumerate(names) if j not in kept]
        words = "A column was left out" if len(absent) == 1 else "Columns were left out"
        words += f": this is the PCA of the data without {listing(absent)}."
        fewer = (X[kept] if data.covariance else X)[:, kept]
        yield words, problem._replace(data=replace(data, matrix=fewer, columns=None))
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
    if not data.covariance and len(data.matrix) > 2:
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
    for reference in problem.data.proper() if "variances" in problem.parts else ():
        numbers = problem.parts["variances"].layouts[0].series[0].numbers()
        (top, half), s = max(numbers), reference.s[0]
        # One value sets the factor, so only the others can confirm it.
        if top > 0 < s and sum(abs(x) > 200 * half for x, half in numbers) > 1:
            factor = top / s / s * reference.n
            words = f"Every value is {factor:.6g} times what it should be: check the units."
            yield words, changed(problem, partial(_divided, factor or 1.0, half / top), "variances")
