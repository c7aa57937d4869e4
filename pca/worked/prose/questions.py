"""What each kind of exercise asks, and its short answer."""

from collections.abc import Iterator

from ...render.blocks import Block, Grid, Text, equation, say
from ...render.english import divisor_name
from ...render.maths import array, formula
from ..calculation import Calculation
from ..notation import Notation
from ..perpendicular import Whole
from ..surd import Surd, Surds
from . import results
from .tables import row_table, symbols, unit_vector, vector

EXACT = Notation()
COMPONENTS = (
    "Find the principal components of this {}, the variance along each, and the proportion of the "
    "total variance that each explains."
)
TASKS = {
    "covariance": say(COMPONENTS, "covariance matrix"),
    "eigen": say(
        "Find the eigenvalues and unit eigenvectors of this matrix, and write it as $A = QDQᵀ$, "
        "where $D$ is diagonal and $Q$ is orthogonal."
    ),
    "svd": say(
        "Find the singular value decomposition $A = UΣVᵀ$ of this matrix, where $U$ and $V$ are "
        "square."
    ),
}
OTHER_SIGNS = say(
    "The negative of an eigenvector is also right. The scores on a component, or the matching "
    "column of $U$ in an SVD, then change their sign too."
)


def question(kind: str, rows: Whole, start: list[int], ddof: int) -> Iterator[Block]:
    cells = [[Surd(x).in_full() for x in row] for row in rows]  # A question leaves no row out.
    if kind == "pca":
        yield say(
            COMPONENTS + " Score each row on the first component, rebuild the data from these "
            "scores, and find the mean squared error. Variances divide by {}.",
            "data",
            formula(divisor_name(ddof)),
        )
        titles = symbols("x", len(cells[0]))
        lines = [[formula("{}", i), *row] for i, row in enumerate(cells, 1)]
        yield Grid(["Row", *titles], lines, "l" + "r" * len(titles))
        return
    if kind == "power":
        yield say(
            "Do three iterations of the power method on this matrix, from {}. In each, divide the "
            "product by $c$, its entry of largest absolute value, keeping the sign of $c$. Give "
            "$c₃$ and $x₃$, which estimate the dominant eigenvalue and its eigenvector.",
            EXACT.chain("x₀", vector(tuple(map(Surd, start)))),
        )
    else:
        yield TASKS[kind]
    yield equation("Σ = {}" if kind == "covariance" else "A = {}", array(cells))


def pca_answer(work: Calculation) -> Iterator[Block]:
    lines: list[list[Text]] = [
        [
            f"PC{i + 1}",
            EXACT.chain(unit_vector(axis.direction, EXACT)[0]),
            EXACT.number(variance),
            results.percentage(variance / work.eigen.trace),
        ]
        for i, (variance, axis) in enumerate(zip(work.variances, work.components))
    ]
    yield Grid(["", "Component", "Variance", "Proportion"], lines, "llrr")
    if not work.is_covariance:

        def scored_and_rebuilt(i: int) -> Surds:
            return (work.components[0].score(work.analysed(i)), *work.restored(work.rebuilt(i)))

        error = work.sum_of_variances(1, work.d) * work.divisor / work.n
        yield say(
            "The mean squared error is {}. These are the scores and the rebuilt rows.",
            EXACT.chain(error),
        )
        yield row_table(work.n, ["Score", *symbols("x", work.d)], scored_and_rebuilt, EXACT)
