"""The steps from the data to its covariance or correlation matrix."""

from collections.abc import Iterator, Sequence

from ...estimator.inputs import shown_names
from ...render.blocks import Block, Facts, Paragraph, Text, say
from ...render.english import counted, divisor_name, listing
from ...render.maths import Math, factor, formula, fraction, indexed, operand, power, radical
from ..calculation import Calculation
from ..notation import Notation, Style, Written
from .tables import (
    added,
    conventions,
    entries,
    matrix,
    named_table,
    row_table,
    shown_rows,
    symbols,
    vector,
)


def divisor(work: Calculation) -> Math:
    return formula(divisor_name(work.ddof))


def column_titles(work: Calculation) -> Sequence[Text]:
    return work.names or symbols("x", work.d)


def for_rows(work: Calculation, write: Notation) -> Notation:
    """The notation for the rows, and for what is made from them."""
    return _for_input(work, write) if write.places is None else write


def question(work: Calculation, write: Notation) -> Iterator[Block]:
    if work.is_covariance:
        yield say("We are given the covariance matrix of {}.", counted(work.d, "variable"))
        yield _for_input(work, write).equation("Σ", matrix(work.covariance))
        if work.rows != work.covariance:
            yield Paragraph("Mirrored entries differed by rounding, and have been averaged.")
        if work.names:
            yield Facts([(f"Variable {j + 1}", name) for j, name in enumerate(work.names)])
    else:
        yield say(
            "The data has {} rows and {}. Variances divide by {}.",
            formula("n = {}", work.n),
            counted(work.d, "column"),
            formula("{} = {}", divisor(work), work.divisor),
        )
        yield row_table(work.n, column_titles(work), work.rows.__getitem__, _for_input(work, write))
    yield conventions(work.rows, write)


def means(work: Calculation, write: Notation) -> Iterator[Block]:
    yield say("Add up each column and divide by $n$.")
    for j in _written_out(work):
        yield write.equation(indexed("μ", j), _mean(work, j, write), work.means[j])
    if not work.eigen.on_paper:
        yield named_table(column_titles(work), [formula("μ")], [work.means], write)


def centring(work: Calculation, write: Notation) -> Iterator[Block]:
    name = "C" if work.standardize else "Z"
    if any(work.means):
        yield say(
            "Subtract each column's mean, so that the points lie around the origin. Call the "
            f"result ${name}$."
        )
        yield row_table(work.n, column_titles(work), work.centred, for_rows(work, write))
    else:
        yield say(f"Every mean is 0, so the data is centred already. Call it ${name}$.")
    if work.constant:
        names = shown_names(work.names, work.d)
        verb = (
            "is constant, so it becomes" if len(work.constant) == 1 else "are constant: they become"
        )
        yield say("{} {} 0 throughout.", listing([names[j] for j in work.constant]), verb)


def standardising(work: Calculation, write: Notation) -> Iterator[Block]:
    yield say(
        "A column's variance is the sum of its squares in $C$, divided by {}. Its standard "
        "deviation $σ$ is the square root of that.",
        divisor(work),
    )
    deviations = tuple(row[j].sqrt() for j, row in enumerate(work.covariance))
    for j in _written_out(work):
        working = _mean_product(work, j, j, write)
        yield write.equation(power(indexed("σ", j), 2), working, work.covariance[j][j])
        yield write.equation(indexed("σ", j), deviations[j])
    if not work.eigen.on_paper:
        yield named_table(column_titles(work), [formula("σ")], [deviations], write)
    yield say(
        "Divide each column by its $σ$, so that its units no longer matter. Call the result $Z$.{}",
        " A constant column has no spread to divide by, and stays 0." if work.constant else "",
    )
    yield row_table(work.n, column_titles(work), work.analysed, for_rows(work, write))


def covariance(work: Calculation, write: Notation) -> Iterator[Block]:
    yield say(
        "For entry $(i, j)$, multiply columns $i$ and $j$ of the centred data row by row, add up, "
        "and divide by {}.{}",
        divisor(work),
        " The matrix is symmetric. For example:" if work.d > 1 else "",
    )
    for j, value in enumerate(work.covariance[0][:2]):
        yield write.equation(indexed("Σ₁", j), _mean_product(work, 0, j, write), value)
    product = formula("CᵀC" if work.standardize else "ZᵀZ")
    yield write.equation("Σ", fraction(product, divisor(work)), matrix(work.covariance))


def correlation(work: Calculation, write: Notation) -> Iterator[Block]:
    C, R = work.covariance, work.eigen.matrix
    if work.is_covariance:
        yield say("The standard deviations are the square roots of the diagonal of $Σ$.")
        yield write.equation("σ", vector(tuple(row[j].sqrt() for j, row in enumerate(C))))
    else:
        yield say("To put off the square roots, first find the covariance matrix of $C$.")
        yield from covariance(work, write)
    yield say(
        "Standardising divides entry $(i, j)$ by $σᵢσⱼ$. That gives the covariance matrix of the "
        "standardised variables, which is the correlation matrix $R$.{}",
        " A variable with no variance keeps its zeros." if work.constant else "",
    )

    def quotient(style: Style) -> Math:
        product = formula("{} · {}", factor(style(C[0][0])), factor(style(C[1][1])))
        return fraction(operand(style(C[0][1])), radical(product))

    if work.d > 1 and not {0, 1} & set(work.constant):
        yield write.equation("R₁₂", quotient, R[0][1])
    yield write.equation("R", matrix(R))


def _for_input(work: Calculation, write: Notation) -> Notation:
    return write.for_input(entries(work.rows[i] for i in shown_rows(work.n)))


def _written_out(work: Calculation) -> range:
    """The columns whose sums are shown."""
    return range(work.d if work.eigen.on_paper else 1)


def _mean(work: Calculation, j: int, write: Notation) -> Written:
    def quotient(style: Style) -> Math:
        top = added(work.n, lambda i: operand(style(work.rows[i][j])))
        return fraction(top, formula("{}", work.n))

    return for_rows(work, write).written(quotient)


def _mean_product(work: Calculation, i: int, j: int, write: Notation) -> Written:
    """The covariance of columns i and j, with the sum written out."""

    def quotient(style: Style) -> Math:
        def term(row: int) -> Math:
            x, y = (factor(style(work.centred(row)[column])) for column in (i, j))
            return power(x, 2) if i == j else formula("{}·{}", x, y)

        return fraction(added(work.n, term), formula("{}", work.divisor))

    return for_rows(work, write).written(quotient)
