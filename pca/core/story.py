"""The narrator of a fit: means, centring, covariance, the solver, components, variances, scores.

As with every narrator, nothing here runs unless someone watches. X and Z are lists of columns.
"""

from collections.abc import Callable, Iterable, Sequence
from math import fsum, log2

from linalg import Floats, Narration, Step

from ..algorithms import pca as method
from ..estimator.inputs import Names, shown_names
from ..estimator.scaling import ColumnScale
from ..render.english import counted, divisor_name, listing
from .analysis import Analysis

Picture = Callable[[], Iterable[Floats]]

METHODS = {
    "covariance": "the default method of eigen",
    "cholesky": "the SVD of its Cholesky factor",
    "jacobi": (
        "Jacobi's rotations. Each rotation turns two of the axes until their covariance is 0. "
        "When only the diagonal is left, it holds the eigenvalues, and the turned axes are the "
        "eigenvectors"
    ),
    "power": "power iteration, one at a time",
    "svd": "reflections and rotations",
    "lanczos": "Lanczos's method",
    "randomized": "random projections",
}


def preparation(
    X: Sequence[Floats],
    Z: Sequence[Floats],
    scales: Sequence[ColumnScale],
    center: bool,
    standardize: bool,
    ddof: int,
) -> Narration:
    yield from centring(X, Z, scales, center, standardize)
    n, divisor = len(X[0]), f"({divisor_name(ddof)})" if ddof else "n"
    sentence = (
        f"Call this table Z. Its covariance matrix, C = ZᵀZ/{divisor} with n = {n:,}, has "
        "each column's variance on the diagonal. The other entries say how two columns vary "
        "together."
    )
    sentence += _left_out(map(any, Z))
    yield told("covariance", "covariance", sentence, lambda: method.covariance(Z, n - ddof))


def centring(
    X: Sequence[Floats],
    Z: Sequence[Floats],
    scales: Sequence[ColumnScale],
    center: bool,
    standardize: bool,
) -> Narration:
    def centred() -> Iterable[Floats]:
        return ([x - s.mean - s.remainder for x, s in zip(row, scales)] for row in zip(*X))

    if center:
        sentence = (
            "Each row is a point. Take the mean of each column: together, the means are the "
            "middle of the cloud of points."
        )
        yield told("means", "means", sentence, lambda: [[s.mean for s in scales]])
        sentence = (
            "Centring: subtract each column's mean. The cloud keeps its shape, and its middle "
            "is now the origin."
        )
        yield told("centre", "centring", sentence, centred)
    else:
        sentence = (
            "There is no centring: the means are left in, so every variance and covariance below "
            "is measured about the origin."
        )
        yield told("centre", "none", sentence, centred)
    if standardize:
        sentence = (
            "Standardise: divide each column by its standard deviation, so that no variable "
            f"counts for more because of its units. They are {_numbers(s.scale for s in scales)}."
        )
        if not all(map(any, Z)):
            sentence += " A constant column is divided by 1."
        yield told("standardise", "scaling", sentence, lambda: zip(*Z))


def given_covariance(C: Sequence[Floats], standardized: bool, repaired: bool) -> Narration:
    """C is the matrix that will be analysed."""
    sentence = "The covariance matrix is given, so there are no means to take and no centring."
    if standardized:
        sentence += (
            " Standardise: divide each entry by the standard deviations of its row and its column."
        )
    if repaired:
        sentence += " Rounding had left a negative eigenvalue, which is raised to 0."
    sentence += " Call this matrix C." + _left_out(map(any, C))
    yield told("covariance", "given", sentence, lambda: C)


def _left_out(varies: Iterable[bool]) -> str:
    places = [str(j) for j, varying in enumerate(varies, 1) if not varying]
    columns = ("columns " if len(places) > 1 else "column ") + listing(places)
    return f" With no variance, {columns} will be left out of the solver's work." if places else ""


def eigen_route(C: Sequence[Floats], solver: str) -> Narration:
    sentence = f"The solver now finds the eigenvectors of this matrix, by {METHODS[solver]}."
    yield _route(solver, sentence, lambda: C)


def svd_route(Z: Sequence[Floats], solver: str) -> Narration:
    sentence = (
        "The eigenvectors of C are the right singular vectors of Z, so the solver works on Z "
        f"itself and has no need of C. It finds them by {METHODS[solver]}."
    )
    yield _route(solver, sentence, lambda: zip(*Z))


def wide_route(M: Sequence[Floats]) -> Narration:
    sentence = (
        "The eigenvectors of C are the right singular vectors of Z, so the solver has no need of "
        "C. It takes perpendicular axes for the space that the rows of Z span, and writes each row "
        "in those axes. A row that occurs c times is written once, times √c. This small table has "
        f"the same singular values as Z. The solver finds its SVD by {METHODS['svd']}, and then "
        "carries the vectors back to the original axes."
    )
    yield _route("svd", sentence, lambda: M)


def exact_route(Z: Sequence[Floats]) -> Narration:
    sentence = (
        "Rounding C could spoil its smallest eigenvalues, so the solver forms ZᵀZ, which has the "
        "same eigenvectors, in exact arithmetic."
    )
    yield _route("exact", sentence, lambda: zip(*Z))


def dual_route(rows: Sequence[Floats]) -> Narration:
    sentence = (
        "In place of C, the solver takes the products of the rows of Z, over the same divisor. "
        "If u is an eigenvector of that matrix, then Zᵀu is one of C."
    )
    yield _route("dual", sentence, lambda: rows)


def rescaling(Z: Sequence[Floats], scale: float) -> Narration:
    if scale != 1:
        sentence = (
            f"Z is divided by 2 to the power {log2(scale):.0f}, so that its squares fit in floats. "
            "The variances are scaled back afterwards."
        )
        yield _route("rescaling", sentence, lambda: zip(*Z))


def starting_again(Z: Sequence[Floats]) -> Narration:
    sentence = "That quick method may have lost digits here, so the solver starts again."
    yield _route("restart", sentence, lambda: zip(*Z))


def findings(
    analysis: Analysis, k: int, names: Names | None, Z: Sequence[Floats] | None
) -> Narration:
    """The k components that are kept, their variances and, if there are rows, their scores."""
    V, variances, proportions = (
        analysis.components[:k],
        analysis.variances[:k],
        analysis.proportions[:k],
    )
    weight, name = max(zip(V[0], shown_names(names, len(V[0]))), key=lambda pair: pair[0])
    sentence = (
        "The components are the eigenvectors of C. PC1 is the direction in which the points "
        f"spread most, and its largest weight is {weight:.3g}, on {name}."
    )
    if k > 1:
        sentence += " Each later one spreads most among those at right angles to all before it."
    yield told("components", "components", sentence, lambda: V)

    sentence = (
        f"The variances along the components are the eigenvalues of C: {_numbers(variances)}. "
        f"PC1 has {proportions[0]:.1%} of the total."
    )
    if k < analysis.most:
        sentence += f" Keeping {k:,} of {counted(analysis.most, 'component')} keeps "
        sentence += f"{fsum(proportions):.1%}."
    yield told("variances", "variances", sentence, lambda: zip(variances, proportions))
    if Z is not None:
        yield from _scores(method.project(Z, V), analysis)


def _scores(T: Sequence[Floats], analysis: Analysis) -> Narration:
    sentence = (
        "Project each point onto PC1. Its score is how far along that line it lands: the dot "
        f"product of its row of Z with the component. The first row scores {T[0][0]:z.6g}."
    )
    yield told("scores", "projection", sentence, lambda: zip(T[0]))
    sentence = (
        "The scores are the points' new coordinates, with the components as axes: the cloud is "
        "turned, and perhaps mirrored, so that its greatest spread lies along the first."
    )
    if len(T) < analysis.most:
        sentence += " The directions that were not kept are flattened away."
    yield told("scores", "scores", sentence, lambda: zip(*T))
    if analysis.whitened:
        whitened = [[t / s for t in column] for column, s in zip(T, analysis.deviations)]
        sentence = "Whiten: divide each column of scores by its standard deviation, √λ."
        yield told("scores", "whitening", sentence, lambda: zip(*whitened))


def rotation(
    loadings: Sequence[Floats],
    variances: Floats,
    proportions: Floats,
    scores: Sequence[Floats] | None,
) -> Narration:
    """The results of varimax. `scores` has a row for each row of the data, if there are any."""
    sentence = (
        "Varimax rotates the components that were kept, so that each loading is either large or "
        "near 0. A loading is a weight times its component's standard deviation."
        if len(loadings) > 1
        else "Varimax needs two components to rotate, so the one that was kept stays as it is. "
        "Its loadings are its weights times its standard deviation."
    )
    yield told("rotation", "loadings", sentence, lambda: zip(*loadings))
    sentence = (
        f"The variances of the rotated components are {_numbers(variances)}. Together they still "
        f"have {fsum(proportions):.1%} of the total."
    )
    yield told("rotation", "variances", sentence, lambda: zip(variances, proportions))
    if scores is not None:
        sentence = (
            "Divide each column of scores by its standard deviation, and rotate the scores in the "
            "same way as the loadings."
        )
        yield told("rotation", "scores", sentence, lambda: scores)


def told(stage: str, kind: str, sentence: str, picture: Picture) -> Step:
    """One step of a model's explanation, as opposed to a move of its solver."""
    return Step(stage, kind, sentence, picture, chapter=stage)


def _route(kind: str, sentence: str, picture: Picture) -> Step:
    return Step("route", kind, sentence, picture)


def _numbers(values: Iterable[float]) -> str:
    return listing([f"{value:.6g}" for value in values], most=4)
