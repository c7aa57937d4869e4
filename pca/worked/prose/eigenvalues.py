"""The steps from a matrix to its eigenvalues. `A` is the name that the matrix goes by."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ...render.blocks import Block, Paragraph, say
from ...render.maths import (
    Math,
    array,
    factor,
    formula,
    fraction,
    indexed,
    joined,
    operand,
    power,
    radical,
)
from ..eigenproblem import Eigenproblem
from ..notation import Expression, Notation, Style, sum_of
from ..polynomials import Polynomial, discriminant, is_exact
from ..surd import Surd
from .tables import named_table, symbols

LAMBDA = formula("λ")
UNLIKE_ROOTS = say(
    "Unlike square roots meet here, or one root inside another. Exact working carries only one "
    "square root in each number, and $i$ counts as one, so it goes on in decimals."
)
HOW_TO_FACTORISE = (
    "The polynomial factorises. On paper, try simple values for a root, and divide out each one "
    "that you find. Multiply the factors together to check them."
)


def polynomial(work: Eigenproblem, A: Math, write: Notation) -> Iterator[Block]:
    yield say(
        "An eigenvector is a $v$, other than 0, with {}. There is one only where {}.",
        formula("{}v = λv", A),
        formula("det({} − λI) = 0", A),
    )

    def cells(style: Style) -> list[list[Math]]:
        return [
            [formula("{} − λ" if i == j else "{}", style(x)) for j, x in enumerate(row)]
            for i, row in enumerate(work.matrix)
        ]

    def crosswise(style: Style) -> Math:
        (a, b), (c, d) = [map(factor, row) for row in cells(style)]
        return formula("{}{} − {}", a, d, power(b, 2) if b == c else formula("{}·{}", b, c))

    name = formula("det({} − λI)", A)
    working = [crosswise] if work.d == 2 else []
    yield write.equation(name, lambda style: array(cells(style), determinant=True), *working)
    if not is_exact(work.polynomial):
        yield UNLIKE_ROOTS
    if work.d > 2:
        yield from _coefficients(work, A, write)
    if work.d % 2:
        yield say("So the determinant is $−p(λ)$, and is 0 where $p(λ)$ is.")
    else:
        yield say("Multiply out, and call the result $p(λ)$." if work.d == 2 else "That gives:")
    yield write.equation("p(λ)", _in_powers(work.polynomial))


def _coefficients(work: Eigenproblem, A: Math, write: Notation) -> Iterator[Block]:
    """How a determinant of order 3 or more is multiplied out."""
    yield say(
        "Multiplied out, its coefficients are 1, $c₁$, $c₂$ and so on, with alternating signs. "
        "Each $cⱼ$ is the sum of the $j × j$ determinants that keep the same rows as columns of "
        "{}. So the first is the trace, and the last is the whole determinant.",
        A,
    )
    M = work.matrix
    terms = [[row[i] for i, row in enumerate(M)]]
    if work.d <= 4:
        pairs = combinations(range(work.d), 2)
        terms.append([M[i][i] * M[j][j] - M[i][j] * M[j][i] for i, j in pairs])
    for j, c in enumerate(work.polynomial[1:]):
        yield write.equation(indexed("c", j), *map(_sum, terms[j : j + 1]), c if j % 2 else -c)


def roots(work: Eigenproblem, A: Math, write: Notation) -> Iterator[Block]:
    factors = sorted(work.factors, key=lambda f: f.roots != [0])  # a bare λ goes in front

    def product(style: Style) -> Math:
        parts = [power(factor(_in_powers(f.polynomial)(style)), f.multiplicity) for f in factors]
        return joined("", parts)

    if work.d == 2:
        yield from _quadratic_formula(work.polynomial, write)
    if len(factors) > 1 or factors[0].multiplicity > 1:
        yield Paragraph("So the polynomial factorises." if work.d == 2 else HOW_TO_FACTORISE)
        yield write.equation("p(λ)", product)
    for part in factors:
        if len(part.roots) == 2 < work.d:
            yield from _quadratic_formula(part.polynomial, write)
        elif len(part.roots) > 2:
            name = "cubic" if len(part.roots) == 3 else f"polynomial of degree {len(part.roots)}"
            text = f"Its {len(part.roots)} roots are found numerically, and are worked in decimals."
            if is_exact(part.polynomial):
                text = f"No fraction or simple square root solves the {name}. {text}"
            yield Paragraph(text)
    if all(x.is_real for x in work.values):
        yield Paragraph("These are the eigenvalues, largest first.")
    else:
        yield say(
            "Some eigenvalues are complex, with $i² = −1$. The matrix is real, so they come in "
            "conjugate pairs. The largest real part is first."
        )
    for i, value in enumerate(work.values):
        yield write.equation(indexed("λ", i), value)
    if work.d > 1:
        yield say("As a check, they add up to the trace: {}.", trace(work, A, write))


def computed_values(work: Eigenproblem, A: Math, write: Notation) -> Iterator[Block]:
    yield say(
        "An eigenvector is a $v$, other than 0, with {}. On paper, the $λ$ are the roots of {}, "
        "but nobody solves a polynomial of degree {} by hand. They are found by computer, with "
        "their unit vectors, and add up to the trace: {}.",
        formula("{}v = λv", A),
        formula("det({} − λI)", A),
        str(work.d),
        trace(work, A, write),
    )
    yield named_table(symbols("λ", work.d), ["Eigenvalue"], [work.values], write)


def trace(work: Eigenproblem, A: Math, write: Notation) -> Math:
    return write.chain(formula("tr({})", A), work.trace)


def _quadratic_formula(p: Polynomial, write: Notation) -> Iterator[Block]:
    _, b, c = p
    root = write.suited_to([b]).simplified_root(discriminant(p))

    def plus_or_minus(first: Math, second: Math) -> Math:
        return fraction(formula("{} ± {}", first, second), formula("2"))

    def filled_in(style: Style) -> Math:
        under = formula("{} − 4·{}", power(factor(style(abs(b))), 2), factor(style(c)))
        return plus_or_minus(style(-b), radical(under))

    yield say("Solve {} by the quadratic formula.", write.chain(_in_powers(p), "0"))
    yield write.equation("λ", filled_in, lambda s: plus_or_minus(s(-b), operand(root(s))))
    if is_exact(p) and not (b + discriminant(p).sqrt()).exact:
        yield UNLIKE_ROOTS


def _sum(terms: Sequence[Surd]) -> Expression:
    return lambda style: joined(" + ", map(operand, map(style, terms)))


def _in_powers(p: Polynomial) -> Expression:
    powers = [power(LAMBDA, exponent) for exponent in range(len(p) - 1, 0, -1)]
    return lambda style: sum_of(zip(p, [*powers, None]), style)
