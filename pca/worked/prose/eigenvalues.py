"""The steps from a matrix to its eigenvalues. `A` is the name that the matrix goes by."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, takewhile
from math import lcm

from linalg.verify.polynomials import long_division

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
from ..notation import Expression, Notation, Style, is_short, sum_of
from ..polynomials import Polynomial, discriminant, is_exact, value_at
from ..surd import Surd, Surds
from .tables import named_table, symbols

LAMBDA = formula("λ")
UNLIKE_ROOTS = say(
    "A number here has two different square roots, or one root inside another. Exact working "
    "allows only one root in each number, and $i$ counts as a root. So we go on in decimals."
)
MOST_TRIED = 12  # The candidates below a whole root are written out, up to a root of this size.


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
    """How a determinant of size 3 or more is multiplied out."""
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
        working = [_along_first_row(M)] if j == 2 == work.d - 1 else map(_sum, terms[j : j + 1])
        yield write.equation(indexed("c", j), *working, c if j % 2 else -c)


def _along_first_row(M: Sequence[Surds]) -> Expression:
    """A 3 × 3 determinant: each entry of the first row times its 2 × 2 minor."""
    minors = [M[1][j] * M[2][k] - M[1][k] * M[2][j] for j, k in [(1, 2), (0, 2), (0, 1)]]
    numbers = [x for pair in zip(M[0], minors) for x in pair]
    return lambda style: formula("{}·{} − {}·{} + {}·{}", *map(factor, map(style, numbers)))


def roots(work: Eigenproblem, A: Math, write: Notation) -> Iterator[Block]:
    factors = sorted(work.factors, key=lambda f: f.roots != [0])  # The factor λ is written first.

    def product(style: Style) -> Math:
        parts = [power(factor(_in_powers(f.polynomial)(style)), f.multiplicity) for f in factors]
        return joined("", parts)

    if work.d == 2:
        yield from _quadratic_formula(work.polynomial, write)
    fractions = [x for x in work.values if x.is_rational]
    is_simple = all(c.is_rational and is_short(c) for c in work.polynomial)
    is_divided = work.d > 2 and is_simple and bool(fractions)
    if is_divided:
        yield from _first_root(work.polynomial, min(fractions, key=abs), write)
    is_solved = is_divided and work.d == 3  # The quotient was a quadratic.
    has_factors = len(factors) > 1 or factors[0].multiplicity > 1
    if has_factors and (not is_solved or len(fractions) == 3):
        if work.d == 2 or is_solved:
            yield Paragraph("So the polynomial factorises.")
        else:
            yield Paragraph("These are the polynomial's factors. Multiply them to check them.")
        yield write.equation("p(λ)", product)
    for part in factors:
        if len(part.roots) == 2 < work.d and not is_solved:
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


def _first_root(p: Polynomial, root: Surd, write: Notation) -> Iterator[Block]:
    """How the rational root theorem finds the smallest rational root, and what is left after it."""
    multiple = lcm(*[c.a.denominator for c in p])
    constant = abs(p[-1] * multiple)
    if not root:
        yield say("There is no constant term, so 0 is a root.")
    elif multiple > 1:
        yield say(
            "Multiplied by {}, the polynomial has whole coefficients. So if a fraction in lowest "
            "terms is a root, its numerator divides {} and its denominator divides {}. Try such "
            "fractions until one gives 0.",
            *[x.in_full() for x in (Surd(multiple), constant, Surd(multiple))],
        )
    else:
        # With alternating signs, every term of p(λ) has the same sign at a negative λ.
        alternates = all(a * b < 0 for a, b in pairwise(p))
        yield say(
            "A whole root must divide the constant term, {}.{} Try the divisors, smallest first, "
            "until one gives 0.",
            p[-1].in_full(),
            " The signs alternate, so no root is negative." if alternates else "",
        )
        sizes = range(1, int(abs(root.a)) + 1) if abs(root) <= MOST_TRIED else []
        signs = [1] if alternates else [1, -1]
        divisors = [Surd(sign * size) for size in sizes if constant.a % size == 0 for sign in signs]
        for x in takewhile(lambda x: x != root, divisors):
            yield write.equation(formula("p({})", x.in_full()), value_at(p, x))
    if root:
        yield write.equation(lambda style: formula("p({})", style(root)), "0")
    linear = [Surd(1), -root]
    quotient, _ = long_division(p, linear)
    yield say("Divide $p(λ)$ by {}.", write.chain(_in_powers(linear)))
    yield write.equation(
        "p(λ)", lambda style: joined("", [factor(_in_powers(f)(style)) for f in (linear, quotient)])
    )
    if len(quotient) == 3:
        yield from _quadratic_formula(quotient, write)
    else:
        yield Paragraph("Look for a factor of the quotient in the same way.")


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
