"""What a step's matrix and its residual mean, which depends on the stage of the algorithm."""

from typing import NamedTuple

from linalg import Step

WORKING = "the working matrix"
LANCZOS = ("the small bidiagonal matrix B", "the error ‖Av − su‖ or ‖Aᵀu − sv‖ of B's estimates")
TSNE = ("the map, with a row for each point", "the cost KL(P‖Q)")

# A stage is known by its first word, and by the kind of its steps where that word has two uses.
MEANINGS: dict[str | tuple[str, str], tuple[str, str | None]] = {
    "triangularise": (WORKING, "the norm of the entries outside the triangle"),
    "tridiagonalise": (WORKING, "the norm of the entries outside the three diagonals"),
    "bidiagonalise": (WORKING, "the norm of the entries outside the two diagonals"),
    "diagonalise": (WORKING, "the norm of the entries off the diagonal"),
    "orthogonalise": (WORKING, "the norm of the cosines between all the pairs"),
    "vectors": ("the vectors of the band, one a column", None),
    "shift": ("the shifted matrix", None),
    "eigenvector": ("the unit vector v", "‖Av − λv‖"),
    "deflate": ("what is left of A", None),
    ("bidiagonalise", "iteration"): LANCZOS,
    "look": LANCZOS,
    "maximise": ("the weights W", "the gain in the fit, for each row"),
    "find": ("the first map", "the share of the search that is left"),
    "gather": TSNE,
    "settle": TSNE,
    "sample": ("the projected matrix", "the largest change in a singular value"),
}
OTHERWISE = ("the current iterate", "the quantity that this stage drives down")


class Stage(NamedTuple):
    title: str
    matrix: str
    residual: str | None  # None where nothing is being driven down


def stage_of(step: Step) -> Stage:
    word = step.stage.partition(" ")[0]
    meanings = MEANINGS.get((word, step.kind)) or MEANINGS.get(word, OTHERWISE)
    return Stage(step.stage[:1].upper() + step.stage[1:], *meanings)
