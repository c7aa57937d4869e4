"""What a step's matrix and its residual mean, which depends on the stage of the algorithm."""

from typing import Any, NamedTuple

from linalg import Step

WORKING = "the working matrix"
LANCZOS = ("the small bidiagonal matrix B", "the error ‖Av − su‖ or ‖Aᵀu − sv‖ of B's estimates")
TSNE = ("the map", "the cost KL(P‖Q)", "map", "rows")
FILLED = ("the data, as it is filled in now", None, "filling", "rows", "variables")

# A stage is known by its first word, and by the kind of its steps where that word has two uses.
MEANINGS: dict[str | tuple[str, str], tuple[Any, ...]] = {
    "triangularise": (WORKING, "the norm of the entries outside the triangle"),
    "tridiagonalise": (WORKING, "the norm of the entries outside the three diagonals"),
    "bidiagonalise": (WORKING, "the norm of the entries outside the two diagonals"),
    "diagonalise": (WORKING, "the norm of the entries off the diagonal"),
    "orthogonalise": (WORKING, "the norm of the cosines between all the pairs"),
    "vectors": ("the vectors of the band, in columns", None),
    "shift": ("the shifted matrix", None),
    "eigenvector": ("the vector v", "‖Av − λv‖", "vector"),
    "deflate": ("what is left of A", None),
    ("bidiagonalise", "iteration"): LANCZOS,
    "look": LANCZOS,
    "maximise": ("the weights W", "the gain in the fit, for each row", "matrix", "variables"),
    ("maximise", "priors"): ("the weights W", "the relative rise in σ", "matrix", "variables"),
    "find": ("the first map", "the proportion of the search that is left", "map", "rows"),
    "probabilities": ("the first map", None, "map", "rows"),
    "map": ("the final map", None, "map", "rows"),
    "early": TSNE,
    "minimise": TSNE,
    "sample": ("the projected matrix", "the largest change in a singular value"),
    "factor": ("the factor R", None),
    "route": ("what the solver starts from", None),
    "means": ("the means", None, "means", "mean", "variables"),
    "centre": ("the centred data", None, "cloud", "rows", "variables"),
    ("centre", "none"): ("the data", None, "cloud", "rows", "variables"),
    "standardise": ("the standardised data", None, "cloud", "rows", "variables"),
    "covariance": ("the covariance matrix", None, "ellipse", "variables", "variables"),
    "components": ("the components", None, "axes", "components", "variables"),
    "variances": ("the variances", None, "variances", "components", "variance proportion"),
    ("scores", "projection"): ("the scores on PC1", None, "projection", "rows", "components"),
    "scores": ("the scores", None, "map", "rows", "components"),
    ("rotation", "loadings"): ("the rotated loadings", None, "weights", "variables", "rotated"),
    ("rotation", "variances"): (
        "the variances",
        None,
        "variances",
        "rotated",
        "variance proportion",
    ),
    ("rotation", "scores"): ("the rotated scores", None, "map", "rows", "rotated"),
    "model": ("the data", None, "cloud", "rows", "variables"),
    "start": FILLED,
    "filled": FILLED,
    "weights": ("the weights W", None, "weights", "variables", "latent"),
    ("scores", "latent"): ("the scores z", None, "map", "rows", "latent"),
}
OTHERWISE = ("the current iterate", "the quantity that this stage makes smaller")
PREFIXES = {"variables": "x", "components": "PC", "rotated": "RC", "latent": "z"}  # as in PC1


class Stage(NamedTuple):
    """A stage's title, and the words for its matrix and its residual."""

    title: str
    matrix: str
    residual: str | None  # This is None if the stage has no residual.
    picture: str = "matrix"  # This says how the page draws the matrix.
    # These give the headings of the rows and of the columns. Each is "rows", a key of PREFIXES, or
    # the headings themselves with spaces between them. If it is empty, the headings are numbers.
    down: str = ""
    across: str = ""


def filling(stage: Stage) -> Stage:
    """The stage of a step of EM, when its filled values are shown in place of its matrix."""
    return Stage(stage.title, FILLED[0], stage.residual, *FILLED[2:])


def stage_of(step: Step) -> Stage:
    word = step.stage.partition(" ")[0]
    meanings = MEANINGS.get((word, step.kind)) or MEANINGS.get(word, OTHERWISE)
    return Stage(step.stage[:1].upper() + step.stage[1:], *meanings)
