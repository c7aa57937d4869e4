"""Judging what one step returned for one input. Each check gives a `Fault`, or None for a pass.

The right answers come from the library, and never from the solutions. Where several answers are
right, a check tests the properties that they share. A table of mistakes holds what each mistake
would give, so a cause is named only if the answer equals that. A result of the wrong form raises
an `InputError`.
"""

from collections.abc import Callable
from math import atan2, cos, dist, log, sin
from typing import Any

from linalg import Floats, Matrix, Vector, eigen as library_eigen, frobenius, outer
from linalg.verify.answers import read_matrix, read_number, read_parts
from linalg.verify.faults import Fault, compared, distance, shown
from linalg.verify.judge import judge_eigen, judge_eigenpair, judge_svd, not_orthonormal
from linalg.verify.residuals import orthogonality_error

from ..algorithms.perplexity import gaussian_probabilities
from ..algorithms.probabilistic_pca import closed_form
from ..algorithms.tsne import kl_and_gradient
from ..algorithms.tsne_lists import as_points, as_vector
from ..crosscheck.audit.judge import judge_pca, wrong_centrings

TOL = 1e-6  # The relative error allowed. A first solver that takes 200 steps does much better.
SEARCH_TOL = 1e-3  # The error allowed in P, which sums to 1, and comes from a search for β.
MOST_STRAYS = 2  # A right t-SNE can end in a local minimum, with a point or two out of place.

Mistakes = dict[str, Any]


def _equal(
    name: str, result: Any, right: Matrix, mistakes: Mistakes, tol: float = TOL
) -> Fault | None:
    """For a step with only one right answer. A mistake may explain a wrong shape too."""
    came = read_matrix(result, name)
    mistakes = mistakes | {"The result is transposed.": right.T}
    mistakes = {cause: x for cause, x in mistakes.items() if x.shape == came.shape}
    if came.shape == right.shape:
        return compared(f"{name} is wrong", right, came, tol, mistakes)
    problem = "{} must be {} × {}, not {} × {}".format(name, *right.shape, *came.shape)
    causes = tuple(cause for cause, x in mistakes.items() if distance(x, came) <= tol)
    return Fault(problem, shown(right), shown(came), causes=causes)


def center(result: Any, X: Matrix) -> Fault | None:
    Z = X - X.mean(axis=0)
    mistakes = wrong_centrings(X, Z) | {
        "Each sum was divided by the number of columns, not of rows.": X - X.sum(axis=0) / len(X.T),
        "The sum of each column was subtracted, not its mean.": X - X.sum(axis=0),
        "The subtraction is the wrong way round.": -Z,
    }
    return _equal("the centred table", result, Z, mistakes)


def covariance(result: Any, X: Matrix, ddof: int) -> Fault | None:
    Z, divisor = X - X.mean(axis=0), len(X) - ddof
    other = f"It divides by {'n' if ddof else 'n − 1'}. If your course does, use --ddof {1 - ddof}."
    mistakes = {
        other: Z.T @ Z / (len(X) - 1 + ddof),
        "The column means were not subtracted.": X.T @ X / divisor,
        "This is ZᵀZ. It still has to be divided.": Z.T @ Z,
        "It divides by the number of columns, not of rows.": Z.T @ Z / (len(X.T) - ddof),
        "This uses ZZᵀ, which compares rows. Use ZᵀZ, which compares columns.": Z @ Z.T / divisor,
    }
    return _equal("the covariance matrix", result, Z.T @ Z / divisor, mistakes)


def eigenpair(result: Any, A: Matrix) -> Fault | None:
    return judge_eigenpair(A, result, TOL)


def deflate(result: Any, A: Matrix, value: float, vector: Floats) -> Fault | None:
    vvT = outer(vector, vector)
    mistakes = {
        "Nothing was subtracted.": A,
        "vvᵀ was not multiplied by the eigenvalue.": A - vvT,
        "λvvᵀ was added, not subtracted.": A + value * vvT,
        "This uses the number v·v, where the matrix vvᵀ belongs.": A - value,
        "This is λvvᵀ. Subtract it from A.": value * vvT,
    }
    return _equal("the deflated matrix", result, A - value * vvT, mistakes)


def pca(result: Any, X: Matrix, k: int, ddof: int) -> Fault | None:
    return judge_pca(X, k, result, TOL, ddof)


def reconstruct(result: Any, scores: Matrix, components: Matrix, means: Floats) -> Fault | None:
    moves = scores @ components
    mistakes = {
        "The means were not added.": moves,
        "The means were subtracted, not added.": moves - means,
        "Only the first component was used.": scores[:, :1] @ components[:1] + means,
    }
    return _equal("the rebuilt table", result, moves + means, mistakes)


def rotation(result: Any, A: Matrix, p: int, q: int) -> Fault | None:
    def turn(angle: float) -> Matrix:
        rows, c, s = Matrix.identity(len(A)).tolist(), cos(angle), sin(angle)
        rows[p][p], rows[p][q], rows[q][p], rows[q][q] = c, -s, s, c
        return Matrix(rows)

    def makes_zero(K: Matrix) -> bool:
        return abs((K.T @ A @ K)[p, q]) <= TOL * frobenius(A)

    J = read_matrix(result, "J", A.shape)
    angle = atan2(J[q, p], J[p, p])
    if distance(turn(angle), J) > TOL:
        form = f"I, with [[cos θ, −sin θ], [sin θ, cos θ]] in the rows and columns {p} and {q}"
        return Fault("J is not a plane rotation", form, shown(J))
    if makes_zero(J):
        return None
    undone = {
        "It turns the wrong way. Change the sign of s.": -angle,
        "The angle is twice what it should be. The formula gives 2θ, so halve it.": angle / 2,
    }
    causes = tuple(cause for cause, mended in undone.items() if makes_zero(turn(mended)))
    came = f"{shown((J.T @ A @ J)[p, q])}, from J = {shown(J)}"
    return Fault(f"entry ({p}, {q}) of JᵀAJ is not 0", "0", came, causes=causes)


def eigen(result: Any, A: Matrix) -> Fault | None:
    return judge_eigen(A, result, TOL)


def qr(result: Any, A: Matrix) -> Fault | None:
    Q, R = read_parts(result, "Q", "R")
    Q, R = read_matrix(Q, "Q", A.shape), read_matrix(R, "R", (len(A.T), len(A.T)))
    return (
        _orthonormal("Q's column", Q.T)
        or _has_zeros("R is not upper triangular", R, lambda i, j: j < i)
        or _product("QR", A, Q @ R, {})
    )


def bidiagonalize(result: Any, A: Matrix) -> Fault | None:
    U, B, Vt = read_parts(result, "U", "B", "Vt")
    square = len(A.T), len(A.T)
    U, B, Vt = (
        read_matrix(U, "U", A.shape),
        read_matrix(B, "B", square),
        read_matrix(Vt, "Vt", square),
    )
    undone = {"This is V, where its transpose Vt belongs.": U @ B @ Vt.T}
    return (
        _orthonormal("U's column", U.T)
        or _orthonormal("Vt's row", Vt)
        or _has_zeros("B is not upper bidiagonal", B, lambda i, j: j not in (i, i + 1))
        or _product("U B Vt", A, U @ B @ Vt, undone)
    )


def _orthonormal(name: str, vectors: Matrix) -> Fault | None:
    return not_orthonormal(name, vectors) if orthogonality_error(vectors) > TOL else None


def _has_zeros(problem: str, M: Matrix, is_zero: Callable[[int, int], bool]) -> Fault | None:
    right = [[0.0 if is_zero(i, j) else x for j, x in enumerate(row)] for i, row in enumerate(M)]
    fault = compared(problem, right, M, TOL)
    return fault and fault._replace(expected=f"zeros where this has them: {fault.expected}")


def _product(name: str, A: Matrix, product: Matrix, undone: Mistakes) -> Fault | None:
    """`undone` has what the product would be without each mistake."""
    causes = tuple(cause for cause, mended in undone.items() if distance(A, mended) <= TOL)
    fault = compared(f"the product {name} is not A", A, product, TOL)
    return fault and fault._replace(came=f"{name} = {fault.came}", causes=causes)


def svd(result: Any, A: Matrix) -> Fault | None:
    fault = judge_svd(A, result, TOL)
    if not fault:  # The judge also takes a full U, but the lesson asks for a thin one.
        read_matrix(read_parts(result, "U", "S", "Vt")[0], "U", A.shape)
    return fault


def probabilistic_pca(result: Any, X: Matrix, k: int) -> Fault | None:
    W, noise = read_parts(result, "W", "noise")
    W, noise = read_matrix(W, "W", (len(X.T), k)), read_number(noise, "the noise")
    Z, n = X - X.mean(axis=0), len(X)
    values, vectors = library_eigen(Z.T @ Z / n)
    V, dropped = vectors[:, :k], sum(values[k:])
    model = closed_form(X.mean(axis=0), values[:k], V.T, dropped)
    best, variance = Matrix(model.weights).T, model.noise**2
    mistakes = {
        "This is σ. Return σ².": model.noise,
        "The covariance divides by n − 1. In this step it must divide by n.": variance
        * n
        / (n - 1),
        "This is the sum of the remaining eigenvalues, not their mean.": dropped,
    }
    if fault := compared("the noise variance σ² is wrong", variance, noise, TOL, mistakes):
        return fault
    lengths = {
        "σ² was not subtracted from the eigenvalues.": values[:k],
        "The square root is missing from √(λ − σ²).": (values[:k] - variance) ** 2,
        "The columns of W have length 1. Multiply each by √(λ − σ²).": Vector([1] * k),
    }
    # W times any rotation is equally likely, and all of those have the same WWᵀ.
    products = {cause: V * squares @ V.T for cause, squares in lengths.items()}
    fault = compared("W is wrong", best @ best.T, W @ W.T, TOL, products)
    expected = f"{shown(best)}, or any W with the same WWᵀ"
    return fault and fault._replace(expected=expected, came=shown(W))


def affinities(result: Any, X: Matrix, perplexity: float) -> Fault | None:
    def conditional(perplexity: float, power: float = 1) -> Matrix:
        rows = []
        for i, x in enumerate(X):
            distances = [dist(x, y) ** power for j, y in enumerate(X) if j != i]
            p = gaussian_probabilities(distances, perplexity)
            rows.append([*p[:i], 0.0, *p[i:]])
        return Matrix(rows)

    def joint(p: Matrix) -> Matrix:
        return (p + p.T) / (2 * len(X))

    p = conditional(perplexity)
    mistakes = {
        "These are the p(j|i). Add the transpose, and divide by 2n.": p,
        "P is not symmetric. Add p(i|j) to p(j|i), and divide by 2n.": p / len(X),
        "It divides by 2, not by 2n.": (p + p.T) / 2,
        "It divides by n, not by 2n.": 2 * joint(p),
        "The distances were not squared.": joint(conditional(perplexity, power=0.5)),
        "The perplexity uses exp with a logarithm to base 2. Use the natural logarithm.": joint(
            conditional(perplexity ** log(2))
        ),
    }
    return _equal("P", result, joint(p), mistakes, SEARCH_TOL / frobenius(joint(p)))


def tsne_gradient(result: Any, P: Matrix, Y: Matrix) -> Fault | None:
    def gradient(exaggeration: float) -> Matrix:
        return Matrix(as_points(kl_and_gradient(P.tolist(), as_vector(Y), exaggeration)[1], len(Y)))

    G = gradient(1)
    mistakes = {
        "The factor 4 is missing.": G / 4,
        "The factor is 2, where it should be 4.": G / 2,
        "The sign is wrong. Use P − Q, and Y[i] − Y[j].": -G,
        "Q was not subtracted from P.": G - gradient(0),
    }
    return _equal("the gradient", result, G, mistakes)


def tsne(result: Any, X: Matrix, perplexity: float) -> Fault | None:
    """Row i of X is in cluster i % 3. Each point's nearest neighbour should be in its cluster."""
    n = len(X)
    Y = read_matrix(result, "the map", (n, 2))

    def nearest(i: int, same: bool) -> float:
        others = (j for j in range(n) if j != i and (j % 3 == i % 3) == same)
        return min(dist(Y[i], Y[j]) for j in others)

    strays = [i for i in range(n) if nearest(i, same=False) <= nearest(i, same=True)]
    if len(strays) <= MOST_STRAYS:
        return None
    expected = "rows 0, 3, 6, … together, rows 1, 4, 7, … together, and rows 2, 5, 8, … together"
    came = f"{len(strays)} of the {n} points are nearest to a point of another cluster"
    return Fault("the map does not keep the three clusters apart", expected, came)
