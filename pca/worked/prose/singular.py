"""The steps of an SVD that come before and after the eigenproblem of AᵀA."""

from collections.abc import Iterator

from ...render.blocks import Block, say
from ...render.english import counted
from ...render.maths import formula, fraction, indexed, radical
from ..eigenproblem import without_fractions
from ..notation import Notation
from ..singular import Decomposition, diagonal
from ..surd import transposed
from .eigenvectors import null_space, unknowns
from .tables import matrix, unit_vector, vector


def product(work: Decomposition, write: Notation) -> Iterator[Block]:
    yield say(
        "We want $A = UΣVᵀ$, where $Σ$ is diagonal, and $U$ and $V$ have perpendicular unit "
        "columns. Then $AᵀA = VΣᵀΣVᵀ$, so the columns of $V$ are eigenvectors of $AᵀA$. Its entry "
        "$(i, j)$ is the dot product of columns $i$ and $j$ of $A$."
    )
    yield write.equation("AᵀA", matrix(work.eigen.matrix))


def values(work: Decomposition, write: Notation) -> Iterator[Block]:
    yield say(
        "The singular values are the square roots of the {}eigenvalues. The rank of $A$ is the "
        "number that are not 0, which is {}.",
        f"first {work.m} " if 1 < work.m < work.n else "",
        str(work.rank),
    )
    for i, (value, square) in enumerate(zip(work.values, work.eigen.values)):
        yield write.equation(indexed("σ", i), radical(indexed("λ", i)), write.root(square), value)


def left_vectors(work: Decomposition, write: Notation) -> Iterator[Block]:
    if work.rank:
        text = "For each $σ$ that is not 0, $u = Av/σ$."
        if work.eigen.on_paper:
            text += " That is the unit vector along $Aw$, which is easier to find."
        yield say(text)
    for i, image in enumerate(work.images if work.eigen.on_paper else []):
        yield write.equation(indexed("Aw", i), vector(image))
    for i, image in enumerate(work.images):
        along = without_fractions(image)  # A common factor would only make the length larger.
        sides = unit_vector(along, write) if work.eigen.on_paper else [vector(work.left[i])]
        yield write.equation(indexed("u", i), fraction(indexed("Av", i), indexed("σ", i)), *sides)
    if work.rest:
        yield say(
            "To be square, $U$ needs {}, perpendicular to every column of $A$. So solve $Aᵀu = 0$ "
            "for {}, and normalise.",
            counted(work.m - work.rank, "more column" if work.rank else "column"),
            unknowns("u", work.m),
        )
        yield from null_space(work.rest, formula("Aᵀ"), "xz", work.rank, write)
        for i, axis in enumerate(work.rest.axes, work.rank):
            yield write.equation(indexed("u", i), *unit_vector(axis.direction, write))


def assembling(work: Decomposition, write: Notation) -> Iterator[Block]:
    if not work.left:
        yield say("$A$ is 0, and so is $Σ$. Any $U$ and $V$ will do.")
        return
    text = "The $u$ are the columns of $U$, and the $v$ the rows of $Vᵀ$, so that $A = UΣVᵀ$."
    if not work.is_full:
        text += " This is the reduced SVD: it leaves out the vectors that $Σ$ multiplies by 0."
    elif work.rank < max(work.m, work.n):
        text += " For the reduced SVD, leave out the vectors that $Σ$ multiplies by 0."
    yield say(text)
    yield write.equation("U", matrix(transposed(work.left)))
    yield write.equation("Σ", matrix(diagonal(work.values, len(work.left), len(work.right))))
    yield write.equation("Vᵀ", matrix(work.right))
