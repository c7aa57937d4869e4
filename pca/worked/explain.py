"""PCA, an eigenproblem or an SVD, worked through as a teacher would write it.

Each is a list of steps, with those of the eigenproblem in the middle.
"""

from collections.abc import Iterable, Iterator, Sequence

from linalg import Rows, ShapeError
from linalg.core.checks import whole_number

from ..render.blocks import Block, Heading, Text
from ..render.document import Document
from ..render.maths import formula
from .calculation import Calculation
from .eigenproblem import Eigenproblem
from .notation import Notation
from .power import iterate
from .problem import exact_rows
from .prose import data, eigenvalues, eigenvectors, power, results, singular
from .prose.tables import conventions, entries, matrix, shown_rows, vector
from .singular import Decomposition
from .surd import Surds, as_surds, transposed

MOST_DECIMALS = 30

Step = tuple[str, Iterable[Block]]


class WorkedSolution(Document):
    """The working, and its answers as `Surd`s."""

    values: Surds  # largest first, with repeats

    def __init__(self, title: str, question: Iterable[Block], steps: Iterable[Step]) -> None:
        blocks = [Heading(f"{title}, step by step", is_title=True), *question]
        for number, (heading, working) in enumerate(steps, 1):
            blocks += [Heading(f"{number}. {heading}"), *working]
        super().__init__(blocks)


class WorkedPCA(WorkedSolution):
    variances: Surds  # the same as `values`: one for each column
    components: tuple[Surds, ...]  # unit vectors, one a row
    directions: tuple[Surds, ...]  # before normalising, which may not be possible exactly


class WorkedEigen(WorkedSolution):
    directions: tuple[Surds, ...]  # independent eigenvectors, one a row
    vectors: tuple[Surds, ...]  # the same with length 1, in columns, as `eigen` has them
    defective: bool


class WorkedSVD(WorkedSolution):
    U: tuple[Surds, ...]
    Vt: tuple[Surds, ...]


def explain(
    X: Rows,
    *,
    covariance: bool = False,
    standardize: bool = False,
    ddof: int = 0,
    k: int | None = None,
    decimals: int | None = None,
) -> WorkedPCA:
    """Every step of the PCA of X, in fractions and square roots, or else to `decimals` places.

    X has a row for each sample or, with `covariance`, is a covariance matrix. Variances divide by
    n − `ddof`. `k` components are kept; by default all are scored, and one rebuilds the data.

    >>> solution = explain([[4, 2], [2, 3]], covariance=True)
    >>> solution.variances
    ((7 + √17)/2, (7 − √17)/2)
    >>> solution.directions[0]
    (1 + √17, 4)
    """
    work = Calculation(X, covariance, standardize, ddof, k)
    return worked_pca(work, decimals, is_exercise=False)


def worked_pca(work: Calculation, decimals: int | None, *, is_exercise: bool) -> WorkedPCA:
    """The solution of an exercise leaves out the steps that its question does not ask for."""
    write = _notation(decimals, work.eigen)
    title = "Principal component analysis"
    solution = WorkedPCA(title, data.question(work, write), _pca_steps(work, write, is_exercise))
    solution.values = solution.variances = work.variances
    solution.components = tuple(axis.unit for axis in work.components)
    solution.directions = tuple(axis.direction for axis in work.components)
    return solution


def explain_eigen(A: Rows, *, decimals: int | None = None) -> WorkedEigen:
    """Every step to the eigenvalues and eigenvectors of any square matrix.

    >>> explain_eigen([[1, -2], [1, 3]]).values, explain_eigen([[1, "√2"], ["√2", 0]]).values
    ((2 + i, 2 − i), (2, −1))
    """
    rows = exact_rows(A)
    if len(rows) != len(rows[0]):
        shape = f"{len(rows)} × {len(rows[0])}"
        raise ShapeError(f"only a square matrix has eigenvalues, but this is {shape}: try its SVD")
    work = Eigenproblem(rows)
    write = _notation(decimals, work)
    steps = list(_eigen_steps(work, "A", write, work.d))
    if work.on_paper:
        steps.append(("Diagonalise", eigenvectors.diagonalising(work, write)))
    solution = WorkedEigen("Eigenvalues and eigenvectors", _given(rows, write), steps)
    solution.values, solution.defective = work.values, work.is_defective
    solution.directions = tuple(axis.direction for axis in work.axes)
    solution.vectors = tuple(transposed([axis.unit for axis in work.axes]))
    return solution


def explain_svd(A: Rows, *, decimals: int | None = None) -> WorkedSVD:
    """Every step to the singular value decomposition of a matrix of any shape and rank.

    >>> explain_svd([[3, 0], [4, 5]]).values
    (3√5, √5)
    """
    work = Decomposition(exact_rows(A))
    write = _notation(decimals, work.eigen)
    steps = [
        ("Multiply the transpose by the matrix", singular.product(work, write)),
        *_eigen_steps(work.eigen, "AᵀA", write, max(1, work.rank)),
        ("Take square roots for the singular values", singular.values(work, write)),
        ("Find the left singular vectors", singular.left_vectors(work, write)),
        ("Put the factors together", singular.assembling(work, write)),
    ]
    solution = WorkedSVD("Singular value decomposition", _given(work.matrix, write), steps)
    solution.values = work.values
    solution.U, solution.Vt = tuple(transposed(work.left)), tuple(work.right)
    return solution


def worked_power(rows: Sequence[Sequence[int]], start: Sequence[int]) -> WorkedSolution:
    """Three iterations of the power method. The solution's `values` are the true eigenvalues."""
    iterations, write = iterate(rows, start), Notation()
    *A, x = as_surds([*rows, start])
    steps = [
        ("Multiply and divide", power.iterating(iterations, write)),
        ("Read off the estimates", power.estimates(iterations, write)),
    ]
    given = [write.equation("A", matrix(A)), write.equation("x₀", vector(x))]
    solution = WorkedSolution("The power method", given, steps)
    solution.values = Eigenproblem(A).values
    return solution


def _pca_steps(work: Calculation, write: Notation, is_exercise: bool) -> Iterator[Step]:
    if not work.is_covariance:
        yield "Find the means", data.means(work, write)
        yield "Centre the data", data.centring(work, write)
        if work.standardize:
            yield "Standardise", data.standardising(work, write)
        else:
            yield "Form the covariance matrix", data.covariance(work, write)
    if work.standardize:
        yield "Form the correlation matrix", data.correlation(work, write)
    name, k = "R" if work.standardize else "Σ", results.shown_components(work)
    yield from _eigen_steps(work.eigen, name, write, k, data.column_titles(work))
    yield "Find the proportions of the variance", results.shares(work, formula(name), write)
    if not (is_exercise and work.is_covariance):
        yield "Compute the scores", results.scores(work, write)
    if not work.is_covariance:
        yield "Reconstruct the data", results.reconstruction(work, write)
        if work.eigen.on_paper and not is_exercise:
            yield "Get the same answer by the SVD", results.compare_with_svd(work, write)


def _eigen_steps(
    work: Eigenproblem, name: str, write: Notation, k: int, rows: Sequence[Text] = ()
) -> Iterator[Step]:
    """Of a problem that is too large for paper, k vectors are listed, with names for the `rows`."""
    A = formula(name)
    if not work.on_paper:
        rows = rows or [str(i + 1) for i in range(work.d)]
        yield "Find the eigenvalues", eigenvalues.computed_values(work, A, write)
        yield "Find the eigenvectors", eigenvectors.listed(work, rows, k, write)
        return
    yield "Find the characteristic polynomial", eigenvalues.polynomial(work, A, write)
    yield "Solve it for the eigenvalues", eigenvalues.roots(work, A, write)
    yield "Find the eigenvectors", eigenvectors.solving(work, A, write)
    if work.is_symmetric:
        yield "Normalise them", eigenvectors.normalising(work, write)


def _given(A: Sequence[Surds], write: Notation) -> Iterator[Block]:
    yield write.for_input(entries(A[i] for i in shown_rows(len(A)))).equation("A", matrix(A))
    if not all(x.exact for x in entries(A)):
        yield eigenvalues.UNLIKE_ROOTS
    yield conventions(A, write)


def _notation(decimals: int | None, work: Eigenproblem) -> Notation:
    places = None if decimals is None else whole_number("decimals", decimals, 0, MOST_DECIMALS)
    return Notation(places, in_decimals=not work.on_paper, from_floats=not work.on_paper)
