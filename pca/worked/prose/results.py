"""The steps that use the components: proportions, scores, reconstruction and the SVD."""

from collections.abc import Iterator
from functools import partial

from linalg import singular_values

from ...render.blocks import Block, Grid, Paragraph, Text, say
from ...render.english import counted
from ...render.maths import Math, factor, formula, fraction, indexed, radical
from ..calculation import Calculation
from ..eigenproblem import inexact
from ..notation import Notation, Style, sum_of
from ..surd import Surd, Surds, dot
from .data import column_titles, divisor, for_rows
from .eigenvalues import trace
from .tables import added, matrix, matrix_of, named_table, row_table, symbols

FEW = 3  # A large problem shows this many components, unless k is given.


def shown_components(work: Calculation) -> int:
    return work.k or (work.rank if work.eigen.on_paper else min(work.rank, FEW))


def proportions(work: Calculation, A: Math, write: Notation) -> Iterator[Block]:
    yield say(
        "The unit vectors $v$ are the principal components, and each $λ$ is the variance along its "
        "$v$. The total variance is the trace, {}.",
        trace(work.eigen, A, write),
    )
    style = write.for_table(work.variances).number
    rows: list[list[Text]] = [
        [
            f"PC{i + 1}",
            style(variance),
            percentage(variance / work.eigen.trace),
            percentage(work.sum_of_variances(0, i + 1) / work.eigen.trace),
        ]
        for i, variance in enumerate(work.variances)
    ]
    yield Grid(["", "Variance", "Proportion", "Cumulative"], rows, "lrrr")
    if work.variances[-1] < 0:
        yield Paragraph(
            "No variance can be negative. One this close to 0 means that the entries of the "
            "matrix were rounded, so read it as 0."
        )
    elif work.rank < work.d:
        text = "An eigenvalue of 0 is a direction in which the data does not vary at all."
        if not work.is_covariance and work.n <= work.d:
            span = f"{work.n} points span at most {work.n - 1} of the {work.d} dimensions"
            text += f" That had to happen: {span}."
        yield Paragraph(text)


def scores(work: Calculation, write: Notation) -> Iterator[Block]:
    components = work.components[: shown_components(work)]
    if work.is_covariance:
        yield say(
            "There are no rows to score, but here is how. Centre{} a row to get $z$. Its score on "
            "a component $v$ is its coordinate along it, $t = z·v$.",
            " and standardise" if work.standardize else "",
        )
        for i, component in enumerate(components):
            terms = list(zip(component.unit, symbols("z", work.d)))
            yield write.equation(indexed("t", i), partial(sum_of, terms))
        if work.kept < work.d:
            yield say("Keeping {} loses the variance of the rest.", counted(work.kept, "component"))
            yield write.equation(_dropped(work), work.sum_of_variances(work.kept, work.d))
        return
    yield say(
        "The score of a row $z$ of $Z$ on a component $v$ is its coordinate along it, $t = z·v$. "
        "For the first row and the first component:"
    )
    z, v = work.analysed(0), components[0].unit

    def products(style: Style) -> Math:
        return added(work.d, lambda j: formula("{}·{}", factor(style(z[j])), factor(style(v[j]))))

    def scored(i: int) -> Surds:
        row = work.analysed(i)
        return tuple(component.score(row) for component in components)

    yield write.equation("t₁", products, components[0].score(z))
    yield row_table(work.n, symbols("t", len(components)), scored, for_rows(work, write))
    has_hidden_zeros = work.rank < work.d and work.k is None
    yield say(
        "Each column of scores has mean 0, and its variance is its $λ$.{}",
        " The scores on a component with no variance are all 0." if has_hidden_zeros else "",
    )


def reconstruction(work: Calculation, write: Notation) -> Iterator[Block]:
    def rebuilt_with_error(i: int) -> Surds:
        rebuilt = work.rebuilt(i)
        miss = [x - y for x, y in zip(work.analysed(i), rebuilt)]
        return (*work.restored(rebuilt), dot(miss, miss))

    parts = added(work.kept, lambda i: formula("{}{}", indexed("t", i), indexed("v", i)))
    yield say(
        "Keep {}. The nearest point to $z$ that {} can reach is {}. {} to return to the data's "
        "own units. The error is the squared distance $‖z − ẑ‖²${}.",
        counted(work.kept, "component"),
        "it" if work.kept == 1 else "they",
        formula("ẑ = {}", parts),
        "Multiply by the standard deviations and add the means"
        if work.standardize
        else "Add the means",
        ", in standardised units" if work.standardize else "",
    )
    titles = [*column_titles(work), "Error"]
    yield row_table(work.n, titles, rebuilt_with_error, for_rows(work, write))
    if work.kept == work.d:
        yield Paragraph("Every error is 0, since no component is dropped.")
        return
    dropped = work.sum_of_variances(work.kept, work.d)
    errors = dropped * work.divisor
    yield say(
        "The errors add up to {}. Their mean is the mean squared error{}.",
        write.chain("E", errors),
        "" if work.ddof else ", which equals the variance that was dropped",
    )
    if work.ddof:
        yield write.equation(fraction(formula("E"), formula("n")), errors / work.n)
        yield say("Divided by {} instead, $E$ is the variance that was dropped.", divisor(work))
    yield write.equation(fraction(formula("E"), divisor(work)), _dropped(work), dropped)


def _dropped(work: Calculation) -> Math:
    return added(work.d - work.kept, lambda i: indexed("λ", work.kept + i))


def compare_with_svd(work: Calculation, write: Notation) -> Iterator[Block]:
    components = work.components[: work.rank]
    yield say(
        "The singular value decomposition is $Z = USVᵀ$, where $S$ is diagonal, and $U$ and $V$ "
        "have perpendicular unit columns. So $ZᵀZ = VS²Vᵀ$. The columns of $V$ are therefore the "
        "components again, and each singular value is {}.{}",
        formula("s = {}", radical(formula("{}λ", factor(divisor(work))))),
        " Those that are 0 add nothing, and are left out." if work.rank < work.d else "",
    )
    squares = [variance * work.divisor for variance in work.variances[: work.rank]]
    values = [square.sqrt() for square in squares]
    for i, square in enumerate(squares):
        yield write.equation(indexed("s", i), write.root(square), values[i])

    def left(i: int) -> Surds:
        row = work.analysed(i)
        return tuple(v.score(row) / s for v, s in zip(components, values))

    yield say("The scores are $ZV = US$, so each column of $U$ is a column of scores over its $s$.")
    yield write.equation("U", matrix_of(work.n, left))
    yield write.equation("Vᵀ", matrix([component.unit for component in components]))
    yield say(
        "A computer goes the other way: it finds the SVD of $Z$ without ever forming $ZᵀZ$, "
        "which would lose half of the digits. Here is what it finds, in floating point."
    )
    found = inexact(singular_values(list(work.in_floats())))
    yield named_table(
        [f"PC{i + 1}" for i in range(work.rank)],
        [formula("s"), fraction(formula("s²"), divisor(work)), formula("λ")],
        [found, tuple(s * s / work.divisor for s in found), work.variances],
        write._replace(from_floats=True),
    )


def percentage(proportion: Surd) -> str:
    """90% if that is exact, and otherwise to one decimal place."""
    percent = proportion * 100
    return (
        f"{percent.a}%"
        if percent.is_rational and percent.a.denominator == 1
        else f"{float(percent):z.1f}%"
    )
