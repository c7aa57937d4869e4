"""`check`: is another program's result a correct PCA of this data, and under which conventions?

The data is decomposed here, and the result is read in every convention. It agrees if one reading
keeps the rule in `tolerance.py`. If none does, `mistakes.py` tries to undo the cause.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, product
from typing import Any

from linalg import InputError, Rows, ShapeError
from linalg.core.checks import symmetric_matrix
from linalg.core.messages import Option

from ..data.table import Table
from ..estimator.inputs import as_dataset
from ..render.english import counted, listing
from . import report as words
from .compare import Problem, Reading, conflicts, not_orthogonal, passing, readings, suitable
from .conventions import PROGRAMS, Program, programs_called
from .inputs import as_parts, row_names
from .mistakes import CONVINCING, changed, mistake
from .reference import NOT_PCA, Data
from .report import AGREES, DIFFERENT_ANALYSIS, DISAGREES, TOPICS, Report
from .tolerance import TOL, Series


def check(
    X: Rows,
    components: Any = None,
    variances: Any = None,
    scores: Any = None,
    *,
    covariance: bool = False,
    expect: str | None = None,
    tol: float = TOL,
) -> Report:
    """Judge any of the three parts of a result. Each is numbers, or text pasted from a console.

    With `covariance`, X is a covariance matrix. `expect` names a convention, such as "textbook" or
    "prcomp", and then any departure from it, signs aside, disagrees. A number may be off by half a
    unit of its last digit plus `tol` of itself.

    Components with no variance may be any orthonormal basis of the null space. numpy's `eig` does
    not keep tied or null vectors orthogonal, and then disagrees: use `eigh`.

    It costs two full PCAs if the result agrees. If not, it costs up to eight, and two more for each
    row or column that it tries leaving out or adding.

    >>> check([[4, 2], [2, 3]], variances=[5.56, 1.44], covariance=True).verdict
    'agrees'
    >>> check([[4, 2], [2, 3]], variances=[5.65, 1.44], covariance=True).verdict
    'disagrees'
    """
    expected = [] if expect is None else programs_called(expect)
    if not (isinstance(tol, int | float) and 0 <= tol < 1):
        raise InputError(
            Option("tol"), f" must be at least 0 and below 1, such as 1e-10, but is {tol!r}"
        )
    given = {"variances": variances, "components": components, "scores": scores}
    given = {name: part for name, part in given.items() if part is not None}
    if not given:
        raise InputError(
            "there is nothing to check: give ",
            Option("components"),
            ", ",
            Option("variances"),
            " or ",
            Option("scores"),
        )
    if covariance and "scores" in given:
        raise InputError(
            Option("scores"), " cannot be checked against a covariance matrix: give the data"
        )
    data = _as_data(X, covariance)
    tables = {name: as_parts(name, part, data.matrix.shape) for name, part in given.items()}
    first = {name: parts[0] for name, parts in tables.items()}
    unread = [x for part in chain(*tables.values()) for x in part.unchecked if x not in given]
    problem = Problem(data, first, max(tol, 1e-14), list(dict.fromkeys(unread)))
    reports = [_judged(problem, expected)]
    # A printout may hold a part twice, as before and after a rotation. Each must be right.
    rotated = {name: part for name, part in first.items() if any(part.rotated())}
    for name, parts in tables.items():
        reports += [_judged(problem._replace(parts=rotated | {name: x}), []) for x in parts[1:]]
    return min(reports, key=lambda report: (report.verdict != DISAGREES, len(report.unchecked)))


def _as_data(X: Rows, covariance: bool) -> Data:
    data = as_dataset(X)
    matrix, names = data.rows, data.names
    n, d = matrix.shape
    if covariance and n != d:
        raise ShapeError(f"a covariance matrix is square, but this is {n} × {d}: is it the data?")
    matrix = symmetric_matrix(matrix) if covariance else matrix
    labels = (X.labels or ()) if isinstance(X, Table) else ()
    return Data(matrix, covariance, names, row_names(X), tuple(labels))


def _judged(problem: Problem, expected: Sequence[Program]) -> Report:
    if all(all(part.rotated()) for part in problem.parts.values()):
        raise InputError("rotated variances depend on the rotation: give the loadings too")
    found = passing(problem)
    if confirmed := [reading for reading in found if reading.confirmed()]:
        return _reproduced(problem, confirmed, expected)
    for preparation in [] if problem.data.covariance else NOT_PCA:
        if other := [r for r in passing(problem, [preparation]) if r.confirmed(CONVINCING)]:
            return _reproduced(problem, other, expected)
    if named := mistake(problem):
        cause, reading = named
        rest = f"Otherwise these are {words.description(reading)}"
        return _report(problem, [reading], ["Disagrees.", cause, rest])
    if found:
        headline = "Not confirmed: there are too few digits to tell. Give at least three."
        return _report(problem, found, [headline, f"These may be {words.description(found[0])}"])
    return _unexplained(problem)


def _reproduced(problem: Problem, found: list[Reading], expected: Sequence[Program]) -> Report:
    """Where several readings fit, the one described is the nearest to what was expected."""
    program, reading = min(
        product(expected or PROGRAMS[:1], found),
        key=lambda pair: len(pair[0].departures(words.convention_of(pair[1]))),
    )
    least, most = (pick(chain(*reading.digits())) for pick in (min, max))
    digits = "only 2 digits" if most == 2 else f"{least} digits"
    digits = f"{most} digits, or fewer in the smaller numbers" if least < 3 <= most else digits
    flaw, known = reading.frame.reference.preparation.flaw, words.convention_of(reading)
    verdict, headline = AGREES, f"Agrees to {digits}."
    if flaw:
        verdict, headline = DIFFERENT_ANALYSIS, f"A different analysis, reproduced to {digits}."
        headline += f" It is not PCA of this data: {flaw}."
    if expected and (departures := program.departures(known)):
        topics = TOPICS | {"scores_in": "the scores' layout", "transposed": "transposing the data"}
        ways = "; ".join(
            f"{topics[key]} is {words.in_terms(key, known[key])}, not {words.in_terms(key, wanted)}"
            for key, wanted in departures.items()
        )
        correct = f"is not PCA, for {flaw}" if flaw else f"is a correct PCA to {digits}"
        verdict, headline = DISAGREES, f"Disagrees with {program.name}: {ways}. It {correct}."
    findings = [headline, f"These are {words.description(reading, found)}"]
    findings += words.remarks(reading, found)
    return _report(problem, [reading, *found], findings, verdict, least)


def _unexplained(problem: Problem) -> Report:
    """Facts alone: shapes that cannot be, the first number that is off, and what does agree."""
    n, d = problem.data.matrix.shape
    has = {"variances": (min(n, d), "component"), "components": (d, "column"), "scores": (n, "row")}
    findings, parts = ["Disagrees."], dict(problem.parts)
    for name in (name for name in problem.parts if not suitable(problem, name)):
        shape = "{:,} × {:,}".format(*parts.pop(name).grid.shape)
        findings.append(f"The {name} are {shape}, but the data has {counted(*has[name])}.")
    if all(all(part.rotated()) for part in parts.values()):
        return _report(problem, [], findings)
    problem = problem._replace(parts=parts)
    others = [] if problem.data.covariance or len(parts) == 1 else NOT_PCA
    others = [how for how in others if any(passing(problem.only(name), [how]) for name in parts)]
    proper = [reference.preparation for reference in problem.data.proper()]
    nearest = min(readings(problem, proper + others), key=Reading.distance)
    alone = {name: found for name in parts if (found := passing(problem.only(name)))}
    if len(alone) == len(parts) and nearest.distance():
        ways = [{r.frame.reference.preparation for r in found} for found in alone.values()]
        what = "convention" if set.intersection(*ways) else "scaling"
        findings.append(f"Each part is right, but for a different {what}.")
        findings += [f"Right alone: {words.description(x[0], x)}" for x in alone.values()]
        return _report(problem, [found[0] for found in alone.values()], findings)
    findings += _faults(problem, nearest, list(alone))
    findings.append(f"The nearest reading: {words.description(nearest)}")
    if flaw := nearest.frame.reference.preparation.flaw:
        findings.append(f"That is not PCA: {flaw}.")
    return _report(problem, [nearest], findings)


def _faults(problem: Problem, nearest: Reading, right: list[str]) -> Iterator[str]:
    wrong = [fit for fit in nearest.fits if not fit.right]
    if not wrong:
        yield from islice(conflicts(nearest), 4)
        return
    fit = min(wrong, key=lambda fit: fit.part in right)
    yield words.first_fault(nearest, fit)
    slip = next(match for match in fit.matches.values() if match.wrong)

    def mended(one: Series) -> Series:
        return one._replace(values=[slip.expected if x == slip.given else x for x in one.values])

    several, how = problem.parts[fit.part].grid.shape != (1, 1), nearest.frame.reference.preparation
    if several and passing(changed(problem, mended, fit.part), [how]):
        yield "Every other number is right, so this one may be a slip, or mistyped."
        return
    if right:
        yield f"The {listing(right)} agree."
    yield from not_orthogonal(nearest.frame, fit) if fit.part == "components" else ()


def _report(
    problem: Problem,
    found: Sequence[Reading],
    findings: Sequence[str],
    verdict: str = DISAGREES,
    digits: int | None = None,
) -> Report:
    """The first reading is the one that is shown."""
    conventions = list(map(words.convention_of, found))
    keys = *TOPICS, "n_components", "n_variances", "sign_rules_that_hold"
    convention = {key: words.unanimous(one[key] for one in conventions) for key in keys}
    names = [x for part in problem.parts.values() for x in (part.grid.header, part.grid.labels)]
    convention["header_and_row_labels"] = words.unanimous(map(bool, names))
    call = words.call_for(found[0]) if found else None
    signs = {} if digits is None else words.signs_of(found[0])
    unchecked = tuple(dict.fromkeys(found[0].unchecked if found else problem.unchecked))
    return Report(verdict, convention, tuple(findings), digits, call, signs, unchecked)
