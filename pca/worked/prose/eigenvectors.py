"""The steps from each eigenvalue to its eigenvectors, and from those to a diagonal matrix."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...render.blocks import Block, Equation, Paragraph, Text, say
from ...render.english import counted, listing
from ...render.maths import Math, formula, fraction, indexed, operand, radical
from ..eigenproblem import Eigenproblem, NullSpace
from ..elimination import Pivoting, free_columns, inverse
from ..notation import Notation, Style, sign_and_size, sum_of
from ..singular import diagonal
from ..surd import Surd, Surds, dot, transposed
from .eigenvalues import UNLIKE_ROOTS
from .tables import entries, matrix, named_table, symbols, unit_vector, vector

BY_HAND = 4  # With more columns, only the start and the end of an elimination are shown.
UNKNOWNS = "abcdfghpqr"  # The letters i and j have other meanings, and 2e looks like a number.


def solving(work: Eigenproblem, A: Math, write: Notation) -> Iterator[Block]:
    yield say(
        "For each $λ$, solve {} by elimination, for the entries of {}. Any multiple of a solution "
        "is a solution too. We choose one without fractions where we can and, if it is real, with "
        "its largest entry positive (the first, in a tie). A book may have another multiple.",
        formula("({} − λI)v = 0", A),
        unknowns("v", work.d),
    )
    first = 0
    for value, multiplicity, space in work.spaces:
        names = symbols("λ", first + multiplicity)[first:]
        yield say("For {}:", write.chain(*names, value))
        if value.exact and not all(x.exact for x in entries(_matrices(space))):
            yield UNLIKE_ROOTS
        yield from null_space(space, formula("{} − {}I", A, names[0]), "yw", first, write)
        if len(space.axes) < multiplicity:
            yield Paragraph(
                f"This eigenvalue is a root {multiplicity} times (its algebraic multiplicity), but "
                f"has only {counted(len(space.axes), 'independent eigenvector')} (its geometric "
                "multiplicity). So the matrix is defective."
            )
        first += multiplicity


def unknowns(name: str, d: int) -> Math:
    return formula(f"{name} = ({', '.join(UNKNOWNS[:d])})")


def null_space(
    space: NullSpace, name: Math, letters: str, first: int, write: Notation
) -> Iterator[Block]:
    """The working for Mv = 0, where M is called `name`.

    The first of the two `letters` names the solutions, and the second names the final directions.
    Their subscripts start after `first`.
    """
    write = write.suited_to(entries(_matrices(space)))
    d = len(space.matrix[0])
    yield write.equation(name, matrix(space.matrix))
    if d <= BY_HAND:
        for stage in space.stages:
            if operations := _operations(stage, write.number):
                yield Paragraph(operations)
                yield Equation(matrix(stage.result)(write.number))
    elif space.stages:
        yield Paragraph("Clearing one column after another brings it to this.")
        yield Equation(matrix(space.stages[-1].result)(write.number))

    free = [formula(UNKNOWNS[j]) for j in free_columns(space.stages, d)]
    if space.stages:
        names = listing([f"${unknown.text}$" for unknown in free])
        yield say(f"That leaves {names} free. Read the rest from the rows that are not 0.")
    else:
        yield Paragraph("Every entry is 0, so every vector is a solution.")
    for stage in space.stages:
        weights = [axis.solution[stage.column] for axis in space.axes]
        yield write.equation(UNKNOWNS[stage.column], partial(sum_of, list(zip(weights, free))))
    yield from _basis(space, free, letters, first, write)


def _basis(
    space: NullSpace, free: Sequence[Math], letters: str, first: int, write: Notation
) -> Iterator[Block]:
    y, w = letters[0], letters[1]
    is_rescaled = any(axis.direction != axis.orthogonal for axis in space.axes)
    rescale = ", and rescale" if is_rescaled else ""
    if len(free) == 1:
        yield say("Take {}{}.", formula("{} = 1", free[0]), rescale)
    elif not space.perpendicular:
        yield say("Set each free entry to 1 in turn, and the others to 0{}.", rescale)
    else:
        yield say(
            "The solutions fill a space of {} dimensions, and any perpendicular axes in it are "
            "equally good. Set each free entry to 1 in turn, and the others to 0, to get a "
            f"solution ${y}$. Then take away its part along each earlier ${w}$ of this space, "
            f"which is {{}} times ${w}$ (Gram–Schmidt){{}}.",
            str(len(free)),
            fraction(formula(f"({y}·{w})"), formula(f"{w}·{w}")),
            rescale,
        )
    for i, axis in enumerate(space.axes, first):
        if len(free) > 1 and space.perpendicular:
            yield write.equation(indexed(y, i), vector(axis.solution))
        if any(axis.overlaps):
            earlier = [(-x, indexed(w, j)) for j, x in enumerate(axis.overlaps, first)]
            left = partial(sum_of, [(Surd(1), indexed(y, i)), *earlier])
            yield write.equation(left, vector(axis.orthogonal))
        scale = next(a / b for a, b in zip(axis.direction, axis.orthogonal) if b)
        multiple = partial(_multiple, scale, axis.orthogonal)
        yield write.equation(indexed(w, i), multiple, vector(axis.direction))


def _multiple(scale: Surd, v: Surds, style: Style) -> Math:
    return sum_of([(scale, vector(v)(style))], style)


def _matrices(space: NullSpace) -> list[Surds]:
    """Every row that the elimination goes through."""
    return [*space.matrix, *[row for stage in space.stages for row in stage.result]]


def _operations(stage: Pivoting, style: Style) -> list[str | Math]:
    """What was done to the rows, as a sentence. It is empty if nothing had to be done."""
    row = stage.row + 1
    clauses: list[list[str | Math]] = []
    if stage.found_in != stage.row:
        clauses.append([f"swap rows {row} and {stage.found_in + 1}"])
    if stage.pivot != 1:
        clauses.append([f"divide row {row} by ", style(stage.pivot)])
    for i, multiple in stage.multiples.items():
        minus, size = sign_and_size(multiple, style)
        verb, to = ("add", "to") if minus else ("subtract", "from")
        times: list[str | Math] = [] if size == 1 else [operand(style(size)), " times "]
        clauses.append([f"{verb} ", *times, f"row {row} {to} row {i + 1}"])
    if not clauses:
        return []
    first, *rest = [span for clause in clauses for span in [*clause, ", then "]][:-1]
    return [str(first).capitalize(), *rest, "."]


def normalising(work: Eigenproblem, write: Notation) -> Iterator[Block]:
    yield say("Divide each $w$ by its length, {}.", radical(formula("w·w")))
    for i, axis in enumerate(work.axes):
        w = indexed("w", i)
        yield write.equation(formula("{}·{}", w, w), dot(axis.direction, axis.direction))
    for i, axis in enumerate(work.axes):
        yield write.equation(indexed("v", i), *unit_vector(axis.direction, write))
    if work.d > 1:
        others = ", and so on" if work.d > 2 else ""
        yield say("As a check, they are perpendicular: $w₁·w₂ = 0${}.", others)


def listed(work: Eigenproblem, names: Sequence[Text], k: int, write: Notation) -> Iterator[Block]:
    """The first k unit vectors of a problem that was too large for paper."""
    yield say("Each column is the unit eigenvector $v$ for the $λ$ with the same number.")
    yield named_table(names, symbols("v", k), [axis.unit for axis in work.axes[:k]], write)


def diagonalising(work: Eigenproblem, write: Notation) -> Iterator[Block]:
    if work.is_defective:
        yield say(
            "It cannot be done: $A$ is defective, with only {} where {} are needed.",
            counted(len(work.axes), "independent eigenvector"),
            str(work.d),
        )
        return
    if work.is_symmetric:
        yield say(
            "Put the unit vectors in the columns of $Q$, and the eigenvalues on the diagonal of "
            "$D$. Because $A$ is symmetric, $QᵀQ = I$, and so $A = QDQᵀ$."
        )
        yield write.equation("Q", matrix(transposed([axis.unit for axis in work.axes])))
    else:
        yield say(
            "Put the eigenvectors in the columns of $P$, and the eigenvalues on the diagonal of "
            "$D$. Then $AP = PD$, and so $A = PDP⁻¹$."
        )
        P = transposed([axis.direction for axis in work.axes])
        yield write.equation("P", matrix(P))
        yield write.equation("P⁻¹", matrix(inverse(P)))
    yield write.equation("D", matrix(diagonal(work.values, work.d, work.d)))
