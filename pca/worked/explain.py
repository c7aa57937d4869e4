"""PCA, an eigenproblem or an SVD, worked through as a teacher would write it.

Each solution is a list of steps. The steps that solve an eigenproblem are the same in all three.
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
    """A document with every step of a solution. Print it, or call `markdown()` or `latex()`.

    The answers are attributes. Each number in them is a `Surd`, which `float` converts.

    Args:
        title: The name of the problem.
        question: The blocks that state the problem.
        steps: A heading and some blocks for each step.

    Attributes:
        values: The eigenvalues or the singular values, largest first, with repeats.

    >>> larger, smaller = explain_eigen([[1, 1], [1, 0]]).values
    >>> larger, round(float(larger), 3)
    ((1 + √5)/2, 1.618)
    """

    values: Surds

    def __init__(self, title: str, question: Iterable[Block], steps: Iterable[Step]) -> None:
        blocks = [Heading(f"{title}, step by step", is_title=True), *question]
        for number, (heading, working) in enumerate(steps, 1):
            blocks += [Heading(f"{number}. {heading}"), *working]
        super().__init__(blocks)


class WorkedPCA(WorkedSolution):
    """The solution that `explain` returns. Print it, or call `markdown()` or `latex()`.

    Attributes:
        variances: The variance along each component, largest first. There is one for each column.
        values: The same as `variances`.
        components: The principal components as unit vectors, one in each row.
        directions: The components before they are scaled to length 1. These may be exact even if
            the unit vectors are not.

    >>> solution = explain([[2, 1], [-2, -1], [1, 2], [-1, -2]])
    >>> solution.variances, solution.directions[0], solution.components[0]
    ((9/2, 1/2), (1, 1), (1/√2, 1/√2))
    """

    variances: Surds
    components: tuple[Surds, ...]
    directions: tuple[Surds, ...]


class WorkedEigen(WorkedSolution):
    """The solution that `explain_eigen` returns. Print it, or call `markdown()` or `latex()`.

    Attributes:
        values: The eigenvalues, with repeats. The one with the largest real part is first.
        directions: Independent eigenvectors, one in each row, not scaled to length 1.
        vectors: The unit eigenvectors, one in each column, as `linalg.eigen` returns them.
        defective: True if there are fewer independent eigenvectors than eigenvalues.

    >>> solution = explain_eigen([[2, 1], [0, 2]])
    >>> solution.values, solution.directions, solution.defective
    ((2, 2), ((1, 0),), True)
    """

    directions: tuple[Surds, ...]
    vectors: tuple[Surds, ...]
    defective: bool


class WorkedSVD(WorkedSolution):
    """The solution that `explain_svd` returns. Print it, or call `markdown()` or `latex()`.

    U and Vt are square. But if the matrix has over 10 rows or columns, they hold only the vectors
    whose singular values are not 0.

    Attributes:
        values: The singular values, largest first.
        U: The left singular vectors, one in each column.
        Vt: The right singular vectors, one in each row.

    >>> solution = explain_svd([[3, 0], [4, 5]])
    >>> solution.U[0], solution.Vt[0]
    ((1/√10, 3/√10), (1/√2, 1/√2))
    """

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
    """Every step of the PCA of X, in fractions and square roots, as it is done on paper.

    Args:
        X: The data, with one row for each sample. The number 0.1 is taken as exactly one tenth.
            An entry may also be a `Fraction`, a `Decimal`, or text with a root, such as "√3/2".
        covariance: True if X is a covariance matrix, and not rows of data.
        standardize: True to give every column a variance of 1 first.
        ddof: Variances divide by n − ddof, where n is the number of rows.
        k: The number of components to keep. By default the data is rebuilt from one component,
            and scores are given on all of them (on three, if X has over 10 columns).
        decimals: Write every number to this many decimal places, from 0 to 30. By default a
            number is written exactly if its exact form is short.

    Returns:
        A `WorkedPCA`. Print it to see the steps. Its attributes hold the exact answers.

    Raises:
        InputError: X is not a table of finite numbers, has no variance, or is not a covariance
            matrix although `covariance` says so; an option is outside its range; or X has over
            10,000 rows, over 64 columns, or a column that needs over 40 digits.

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

    Args:
        A: A square matrix of real numbers. The number 0.1 is taken as exactly one tenth. An entry
            may also be a `Fraction`, a `Decimal`, or text such as "1/3" or "sqrt(2)".
        decimals: Write every number to this many decimal places, from 0 to 30. By default a
            number is written exactly if its exact form is short.

    Returns:
        A `WorkedEigen`. Print it to see the steps. Its attributes hold the exact answers.

    Raises:
        ShapeError: A is not square.
        InputError: An entry is not a finite number; `decimals` is outside its range; or A has over
            64 rows, has over 10 and is not symmetric, or has a column that needs over 40 digits.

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

    Args:
        A: A matrix of real numbers. The number 0.1 is taken as exactly one tenth. An entry may
            also be a `Fraction`, a `Decimal`, or text such as "1/3" or "sqrt(2)".
        decimals: Write every number to this many decimal places, from 0 to 30. By default a
            number is written exactly if its exact form is short.

    Returns:
        A `WorkedSVD`. Print it to see the steps. Its attributes hold the exact answers.

    Raises:
        InputError: A is not a matrix of finite numbers; `decimals` is outside its range; or A has
            over 10,000 rows, over 64 columns, or a column that needs over 40 digits.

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
    yield "Find the proportions of the variance", results.proportions(work, formula(name), write)
    if not (is_exercise and work.is_covariance):
        yield "Compute the scores", results.scores(work, write)
    if not work.is_covariance:
        yield "Reconstruct the data", results.reconstruction(work, write)
        if work.eigen.on_paper and not is_exercise:
            yield "Get the same answer by the SVD", results.compare_with_svd(work, write)


def _eigen_steps(
    work: Eigenproblem, name: str, write: Notation, k: int, rows: Sequence[Text] = ()
) -> Iterator[Step]:
    """The steps of an eigenproblem whose matrix is called `name`.

    If it is too large for paper, k eigenvectors are listed, and `rows` names their entries.
    """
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
