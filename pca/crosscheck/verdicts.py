"""From the readings of a result to its verdict.

The result agrees if one reading keeps the rule in `tolerance.py`. If none does, `mistakes.py` tries
to undo the cause, and failing that the report gives the facts. "Disagrees" means that the numbers
were understood and differ, so text that was not understood is refused.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice, product
from math import hypot

from linalg import InputError
from linalg.core.messages import Message, Option

from ..render.english import counted, listing
from . import descriptions as words
from .compare import passing, readings, suitable
from .conflicts import conflicts, not_orthogonal
from .conventions import PROGRAMS, Program
from .descriptions import TOPICS
from .labels import kind_of
from .layouts import Block
from .mistakes import CONVINCING, changed, misreporting, mistake
from .readings import Problem, Reading
from .report import AGREES, DIFFERENT_ANALYSIS, DISAGREES, Report
from .tidying import SAVE
from .tolerance import Series
from .totals import total_allows


def judged(problem: Problem, expected: Sequence[Program]) -> Report:
    """The verdict. `expected` has the programs whose conventions are accepted, if not all are."""
    if all(block.part == "variances" and block.rotated for block in problem.blocks):
        raise InputError("rotated variances depend on the rotation: give the loadings too")
    found = passing(problem)
    if confirmed := [reading for reading in found if reading.confirmed()]:
        return _reproduced(problem, confirmed, expected)
    named = None if found else misreporting(problem)
    others = [] if named else problem.data.other_preparations()
    for preparation in filter(partial(total_allows, problem), others):
        if other := [r for r in passing(problem, [preparation]) if r.confirmed(CONVINCING)]:
            return _reproduced(problem, other, expected)
    if named := named or mistake(problem):
        cause, reading = named
        rest = f"Otherwise these are {words.description(reading)}"
        return _with_tol(problem, _report(problem, [reading], ["Disagrees.", cause, rest]))
    if found:
        headline = "Not confirmed: there are too few digits to tell. Give at least three."
        return _report(problem, found, [headline, f"These may be {words.description(found[0])}"])
    if oblique := _oblique(problem):
        return _reproduced(problem, oblique, expected)
    _refuse_a_later_component(problem)
    return _with_tol(problem, _unexplained(problem))


def _oblique(problem: Problem) -> list[Reading]:
    """The readings of loadings that span the right space, but are not an orthogonal rotation."""
    if not (block := problem.first("components")):
        return []
    # Unit vectors that lean towards each other are no loadings, but a deflation that went wrong.
    vectors = [one for way in suitable(problem, block)[:1] for one in way.series]
    if all(abs(hypot(*one.values) - 1) <= one.max_angle() + problem.tol for one in vectors):
        return []
    rest = [x.name or x.part for x in problem.blocks if x is not block]
    alone = Problem(problem.data, [block._replace(asked=True)], problem.tol, rest, oblique=True)
    found = [] if passing(alone._replace(oblique=False)) else passing(alone)
    return [reading for reading in found if reading.confirmed(CONVINCING)][:1]


def _with_tol(problem: Problem, report: Report) -> Report:
    """The report, with the tolerance that would let a near miss pass, such as one of float32."""

    def passes(tol: float) -> bool:
        return any(map(Reading.confirmed, passing(problem._replace(tol=tol))))

    tols = [float(f"{factor * problem.tol:.2g}") for factor in (2, 3, 5, 10)]
    if tols[-1] >= 1 or not passes(tols[-1]):
        return report
    hint = Message(
        "It is a near miss: it agrees with ", Option("tol", next(filter(passes, tols))), "."
    )
    return replace(report, findings=(*report.findings[:2], hint, *report.findings[2:]))


def _reproduced(problem: Problem, found: list[Reading], expected: Sequence[Program]) -> Report:
    """Where several readings fit, the one described is the nearest to what was expected."""
    program, reading = min(
        product(expected or PROGRAMS[:1], found),
        key=lambda pair: len(pair[0].departures(words.convention_of(pair[1]))),
    )
    # Many digits in the variances must not hide that the components were given to only a few.
    least, most = min(chain(*reading.digits())), min(map(max, filter(None, reading.digits())))
    digits = "only 2 digits" if most == 2 else f"{least} digits"
    digits = f"{most} digits, or fewer in the smaller numbers" if least < 3 <= most else digits
    how, known = reading.frame.reference.preparation, words.convention_of(reading)
    flaw = None if how in problem.data.wanted else how.flaw
    if known["rotation"] == "oblique":
        flaw = "the loadings span the right space, but their rotation is oblique"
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
        correct = f"is not PCA, because {flaw}" if flaw else f"is a correct PCA to {digits}"
        verdict, headline = DISAGREES, f"Disagrees with {program.name}: {ways}. It {correct}."
    findings = [headline, f"These are {words.description(reading, found)}"]
    findings += words.remarks(reading, found)
    return _report(problem, [reading, *found], findings, verdict, least)


def _unexplained(problem: Problem) -> Report:
    """Facts alone: shapes that cannot be, the first number that is off, and what does agree."""
    misshapen = [block for block in problem.blocks if not suitable(problem, block)]
    findings = ["Disagrees.", *dict.fromkeys(_shape_fault(problem, x) for x in misshapen)]
    problem = problem._replace(blocks=[x for x in problem.blocks if x not in misshapen])
    parts, data = problem.parts(), problem.data
    others = [] if len(parts) == 1 else data.other_preparations()
    others = [how for how in others if any(passing(problem.only(part), [how]) for part in parts)]
    alone = {part: found for part in parts if (found := passing(problem.only(part)))}

    def distance(reading: Reading) -> tuple[bool, float]:
        """A part that is right by itself is not the one to blame."""
        return any(not fit.right and fit.part in alone for fit in reading.fits), reading.distance()

    proper = [reference.preparation for reference in data.proper()]
    nearest = min(readings(problem, proper + others), key=distance, default=None)
    if not nearest or not nearest.firsts():
        return _report(problem, [], findings)
    if len(alone) == len(parts) and nearest.distance():
        ways = [{r.frame.reference.preparation for r in found} for found in alone.values()]
        what = "convention" if set.intersection(*ways) else "scaling"
        findings.append(f"Each part is right, but for a different {what}.")
        findings += [f"Right by itself: {words.description(x[0], x)}" for x in alone.values()]
        return _report(problem, [found[0] for found in alone.values()], findings)
    findings += _faults(problem, nearest, list(alone))
    findings.append(f"The closest match: {words.description(nearest)}")
    if (how := nearest.frame.reference.preparation).flaw and how not in data.wanted:
        findings.append(f"That is not PCA: {how.flaw}.")
    return _report(problem, [nearest], findings)


def _shape_fault(problem: Problem, block: Block) -> str:
    """Numbers among words that we do not know may be a table that we have cut up wrongly."""
    (n, d), grid = problem.data.matrix.shape, block.grid
    has = {"variances": (min(n, d), "component"), "components": (d, "column"), "scores": (n, "row")}
    size = "{:,} × {:,}".format(*grid.shape)
    fault = f"{block.part} are {size}, but the data has {counted(*has[block.part])}"
    has_words = any(map(kind_of, [*grid.title, *grid.labels, *grid.header]))
    if has_words and not (block.name or any(way.places for way in block.layouts)):
        raise InputError(f"cannot understand this text. As it was read, the {fault}: {SAVE}")
    return f"The {fault}."


def _refuse_a_later_component(problem: Problem) -> None:
    """R prints `rotation[, 2]` with no sign of which component it is, so it may well be right.

    The last component is not excused, because taking it for the first is a common mistake.
    """
    block, *others = problem.blocks
    lone = [way for way in block.layouts if len(way.series) == 1 and way.entry_names]
    if others or not lone or lone[0].places or block.part == "variances":
        return
    for place in range(1, min(problem.data.matrix.shape) - 1):
        named = block._replace(layouts=[lone[0]._replace(places=[place])])
        if any(r.confirmed(CONVINCING) for r in passing(problem._replace(blocks=[named]))):
            raise InputError(
                f"these {block.part} are those of PC{place + 1}, not PC1. If you meant that "
                f"component, put a line 'PC{place + 1}:' above them"
            )


def _faults(problem: Problem, nearest: Reading, right: list[str]) -> Iterator[str]:
    wrong = [fit for fit in nearest.fits if not fit.right]
    if not wrong:
        yield from islice(conflicts(nearest), 4)
        return
    fit = min(
        wrong,
        key=lambda x: (
            x.part in right,
            not x.block.asked,
            x.part == "variances" and x.block.rotated,
        ),
    )
    yield words.first_fault(nearest, fit)
    slip = next(match for match in fit.matches.values() if match.wrong)

    def mended(one: Series) -> Series:
        return one._replace(values=[slip.expected if x == slip.given else x for x in one.values])

    several, how = fit.block.grid.shape != (1, 1), nearest.frame.reference.preparation
    if several and passing(changed(problem, mended, fit.part), [how]):
        yield "Every other number is right, so this one may have been mistyped or miscalculated."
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
    grids = [block.grid for block in map(problem.first, problem.parts()) if block and block.asked]
    names = [x for grid in grids for x in (grid.header, grid.labels)]
    convention["header_and_row_labels"] = words.unanimous(map(bool, names))
    call = words.call_for(found[0]) if found else None
    signs = {} if digits is None else words.signs_of(found[0])
    unchecked = tuple(dict.fromkeys(found[0].unchecked if found else problem.unchecked))
    return Report(verdict, convention, tuple(findings), digits, call, signs, unchecked)
