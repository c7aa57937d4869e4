"""The steps of the course, in order, with the inputs on which the marker tries each one.

Each step's inputs go from small to large. The last has no special form, so a mistake that explains
the answer there is no coincidence. The inputs are kind to a first solver. Where a method needs it,
each eigenvalue is at most half of the one before, and no eigenvector is at right angles to an axis
or to (1, 1, …), which are the usual starts.
"""

from collections.abc import Callable
from math import sin
from typing import Any, NamedTuple

from linalg import InputError, Lists, Matrix
from linalg.core.array import vector_or_matrix
from linalg.verify.faults import Fault

from . import checks


class Step(NamedTuple):
    """`check(result, *arguments)` gives the fault, if any. `returns` is the form of a result."""

    check: Callable[..., Fault | None]
    parameters: str
    returns: str
    inputs: list[tuple[Any, ...]]
    needs_only_one: bool = False  # Whether a right result for any one input passes the step.

    def fault(self, result: Any, arguments: tuple[Any, ...], ddof: int) -> Fault | None:
        if result is None:
            return Fault("it returned None, as a function does when it reaches no `return`")
        given = [vector_or_matrix(x) if isinstance(x, list) else x for x in arguments]
        has_divisor = self.check in (checks.covariance, checks.pca)
        try:
            return self.check(result, *given, *[ddof] * has_divisor)
        except InputError as error:
            return Fault(str(error))
        except (ArithmeticError, ValueError) as error:  # One wild result must not stop a class.
            return Fault(f"its result cannot be checked: {error}")


def _matrix(text: str) -> Lists:
    return [[float(entry) for entry in row.split()] for row in text.split(";")]


def _alone(*matrices: Lists) -> list[tuple[Any, ...]]:
    return [(A,) for A in matrices]


X3 = _matrix("1 2; 3 8; 8 11")
X5 = _matrix("7 -3 11; 8 6 3; 10 4 11; 10 10 10; 12 6 7")
X7 = _matrix("10 12 9 11; 9 4 1 6; 4 8 9 1; 1 6 1 9; 1 -2 -3 12; 4 4 10 2; 2 2 4 5")
WIDE = _matrix("1 5 -2 4; 3 0 7 4; 6 2 2 -1")

# These three are positive definite.
A2 = _matrix("3 2; 2 6")
A3 = _matrix("9 -3 -5; -3 10 3; -5 3 6")
A4 = _matrix("6 -2 -5 1; -2 5 5 4; -5 5 11 1; 1 4 1 6")
EQUAL_DIAGONAL = _matrix("3 -2; -2 3")
BOTH_SIGNS = _matrix("-3 -3 -5 -1 1; -3 5 -1 4 -5; -5 -1 -5 4 -1; -1 4 4 -2 4; 1 -5 -1 4 -3")

# These are not symmetric, and have no more columns than rows.
GENERAL = _alone(
    _matrix("3 1; 4 7"),
    _matrix("-3 -1; 3 -4; 7 3"),
    _matrix("-2 7 1; -3 1 -4; 3 -6 -6"),
    _matrix("3 -1 4 6; -5 1 1 -2; 1 2 4 1; 3 7 7 2; 4 -1 7 7"),
)

P3 = _matrix("0 .3 .15; .3 0 .05; .15 .05 0")
P4 = _matrix("0 .2 .05 .02; .2 0 .1 .03; .05 .1 0 .1; .02 .03 .1 0")
# Row i is within about 1 of centre i % 3, and `sin` only scatters the rows. The centres differ in
# the last two columns alone, so the first two columns of the data are not a good map. A large
# learning rate throws the points far apart, and whether they meet again is partly luck. It is more
# likely if there are few points, so there are five small tables, and one good map is enough.
CENTRES = _matrix("0 0 0 0; 0 0 9 0; 0 0 0 9")
CLUSTERS = [
    [round(x + sin((4 * i + j) ** 2) / 2, 1) for j, x in enumerate(CENTRES[i % 3])]
    for i in range(75)
]
TRIES = [(CLUSTERS[first : first + 15], 5.0) for first in range(0, 75, 15)]

EIGEN = "(values, V), with the unit eigenvectors in the columns of V"
STEPS = {
    "center": Step(checks.center, "X", "a matrix shaped like X", _alone(X3, WIDE, X5)),
    "covariance": Step(checks.covariance, "X", "a d × d matrix", _alone(X3, WIDE, X5)),
    "power_iteration": Step(checks.eigenpair, "A", "(value, vector)", _alone(A2, A3, A4)),
    "deflate": Step(
        checks.deflate,
        "A value vector",
        "a matrix shaped like A",
        [
            (_matrix("34 12; 12 41"), 50.0, [0.6, 0.8]),
            (_matrix("18 -2 8; -2 15 -4; 8 -4 17"), 27.0, [2 / 3, -1 / 3, 2 / 3]),
        ],
    ),
    "pca": Step(
        checks.pca,
        "X k",
        "(variances, components, scores)",
        [(X3, 1), (X3, 2), (X5, 2), (X7, 3)],
    ),
    "reconstruct": Step(
        checks.reconstruct,
        "scores components means",
        "an n × d matrix",
        [
            (_matrix("5; 10; -15"), _matrix(".8 .6"), [10.0, 20.0]),
            (_matrix("5 1; -2 3; -3 -4"), _matrix(".8 .6; -.6 .8"), [1.0, -2.0]),
            (_matrix("5 1; -2 3; 1 -2; -4 -2"), _matrix(".36 .48 .8; .8 -.6 0"), [3.0, 1.0, 7.0]),
        ],
    ),
    "rotation": Step(
        checks.rotation,
        "A p q",
        "a rotation J, shaped like A",
        [(A2, 0, 1), (EQUAL_DIAGONAL, 0, 1), (A3, 0, 2), (A4, 1, 3)],
    ),
    "jacobi": Step(checks.eigen, "A", EIGEN, _alone(A2, EQUAL_DIAGONAL, A3, A4, BOTH_SIGNS)),
    "qr": Step(checks.qr, "A", "(Q, R), which are m × n and n × n", GENERAL),
    "qr_algorithm": Step(checks.eigen, "A", EIGEN, _alone(A2, A3, A4)),
    "bidiagonalize": Step(
        checks.bidiagonalize, "A", "(U, B, Vt), which are m × n, n × n and n × n", GENERAL
    ),
    "svd": Step(checks.svd, "A", "(U, S, Vt): m × n, a list of n, and n × n", GENERAL),
    "probabilistic_pca": Step(
        checks.probabilistic_pca,
        "X k",
        "(W, noise): a d × k matrix, and the variance σ²",
        [(X3, 1), (X5, 1), (X7, 2)],
    ),
    "affinities": Step(
        checks.affinities,
        "X perplexity",
        "an n × n matrix",
        [(_matrix("0 0; 1 0; 0 2; 2 2.5"), 2.0), ((Matrix(X7) / 10).tolist(), 3.0)],
    ),
    "tsne_gradient": Step(
        checks.tsne_gradient,
        "P Y",
        "a matrix shaped like Y",
        [(P3, _matrix("0 0; 2 0; 0 1")), (P4, _matrix("1 -1; 2 .5; -1 1; .5 3"))],
    ),
    "tsne": Step(checks.tsne, "X perplexity", "an n × 2 matrix", TRIES, needs_only_one=True),
}
