"""Matrices with known answers, on which to try a solver.

An *ordinary* one could turn up in any exercise. An *extreme* one is there to break something: it
is badly conditioned, has values that nearly coincide, or lies near the ends of the float range.
The answers are certified for the entries as they are stored, so they owe nothing to our solvers.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from ..algorithms.triangularize import orthonormal_basis
from ..core.array import Matrix, Rows, Vector
from ..core.randomness import generator, random_direction
from ..kernels.products import combinations
from ..kernels.vectors import Floats
from .certify import Interval, certify_eigenvalues, certify_singular_values

SCALES = (1e-300, 1e-200, 1e-20, 1e20, 1e200, 1e300)
SHUFFLED_SIZES = (1e-6, 1, 1e-10, 1e-2, 1e-8, 1e-4)

Named = list[tuple[str, Rows]]


class Case(NamedTuple):
    """One input of an audit, with its true answer.

    Attributes:
        name: What kind of matrix it is, and its shape.
        matrix: The input.
        values: Its true eigenvalues or singular values, descending, each within one unit in the
            last place. In `audit_pca` they are the k largest variances, with the divisor n.
        extreme: Whether the input was made to break a solver. Otherwise it is an ordinary one.

    >>> case = next(case for case in svd_gallery() if case.name.startswith("zero diagonal"))
    >>> case.name, case.values, case.extreme
    ('zero diagonal, 2 × 2', Vector([2.0, 1.0]), False)
    """

    name: str
    matrix: Matrix
    values: Vector
    extreme: bool


@cache
def eigen_gallery() -> tuple[Case, ...]:
    """The symmetric matrices of `audit_eigen`, each as a `Case` with its eigenvalues.

    The ordinary matrices come first, and within each kind the smallest come first.

    >>> eigen_gallery()[0]
    Case(name='one entry, 1 × 1', matrix=Matrix([[-3.0]]), values=Vector([-3.0]), extreme=False)
    """
    ordinary: Named = [
        ("one entry", [[-3]]),
        ("textbook", [[4, 2], [2, 3]]),
        ("equal diagonal entries", [[3, -2], [-2, 3]]),
        ("plus and minus pair", [[3, 4], [4, -3]]),
        ("rank one", [[1, 2], [2, 4]]),
        ("diagonal", Matrix.diagonal([2, -5, 3])),
        ("indefinite", [[1, 2, 3], [2, -4, 1], [3, 1, 2]]),
        ("negative definite", -second_difference(3)),
        ("repeated values", [[2, 1, 1], [1, 2, 1], [1, 1, 2]]),
        ("two blocks", [[2, 1, 0, 0], [1, 2, 0, 0], [0, 0, 5, 2], [0, 0, 2, 2]]),
        ("repeated top value", with_eigenvalues([4, 4, 4, 2, 1, 0.5])),
        ("rank-deficient", with_eigenvalues([5, 3, 1, 0, 0, 0])),
        ("evenly spaced, both signs", with_eigenvalues(evenly_spaced(14, 8, -5))),
        ("geometric down to 0.01", with_eigenvalues(geometric(12, 0.01))),
        *[("identity", Matrix.identity(n)) for n in (2, 12)],
        *[("zero diagonal", path(n)) for n in (2, 5)],
        *[("ones", [[1] * n] * n) for n in (3, 16)],
        *[("second difference", second_difference(n)) for n in (3, 20)],
        *[("evenly spaced", with_eigenvalues(evenly_spaced(n, n, 1))) for n in (4, 8)],
    ]
    extreme: Named = [
        ("nearly diagonal", [[1, 1e-9], [1e-9, 2]]),
        ("nearly the identity", [[1, 1e-9], [1e-9, 1]]),
        ("negligible coupling", [[1, 1e-200, 0], [1e-200, 2, 1], [0, 1, 4]]),
        ("two clusters", with_eigenvalues([(-1) ** i * (1 + i * 1e-14) for i in range(16)])),
        ("graded, shuffled", graded(SHUFFLED_SIZES, SHUFFLED_SIZES)),
        ("graded downwards", graded(geometric(12, 1e-10), geometric(12, 1e-10))),
        ("graded upwards", graded(geometric(12, 1e10), geometric(12, 1e10))),
        ("Wilkinson", wilkinson(21)),
        *[("zero", [[0] * n] * n) for n in (1, 3, 12)],
        *[("Hilbert", hilbert(n, n)) for n in (5, 12)],
        *[("clustered", with_eigenvalues(evenly_spaced(n, 1 + 1e-10, 1))) for n in (4, 13)],
        *[("geometric down to 1e-15", with_eigenvalues(geometric(n, 1e-15))) for n in (4, 14)],
        *[(f"scaled by {s:g}", s * Matrix([[4, 2], [2, 3]])) for s in SCALES],
        *[(f"scaled by {s:g}", s * second_difference(12)) for s in (SCALES[0], SCALES[-1])],
    ]
    return _certified(ordinary, extreme, certify_eigenvalues)


@cache
def svd_gallery() -> tuple[Case, ...]:
    """The square, tall and wide matrices of `audit_svd`, each as a `Case` with its singular values.

    The ordinary matrices come first, and within each kind the smallest come first.

    >>> svd_gallery()[0]
    Case(name='one entry, 1 × 1', matrix=Matrix([[-3.0]]), values=Vector([3.0]), extreme=False)
    """
    ordinary: Named = [
        ("one entry", [[-3]]),
        ("textbook", [[3, 0], [4, 5]]),
        ("zero diagonal", [[0, -2], [1, 0]]),
        ("rank one", [[3, 6], [1, 2]]),
        ("identity", Matrix.identity(3)),
        ("diagonal", Matrix.diagonal([2, -5, 3])),
        ("zero column", [[0, 1, 0], [0, 2, 1], [0, 0, 3]]),
        ("second difference", second_difference(12)),
        ("one vector", [[2], [-1], [2]]),
        ("textbook", [[3, 2], [2, 3], [2, -2]]),
        ("ones", [[1] * 4] * 7),
        ("repeated top value", with_singular_values(9, 6, [1, 1, 1, 1, 0.9, 0.45])),
        ("rank-deficient", with_singular_values(8, 5, [5, 3, 1])),
        ("geometric down to 0.1", with_singular_values(30, 6, geometric(6, 0.1))),
        *[
            ("evenly spaced", with_singular_values(m, n, evenly_spaced(n, n, 1)))
            for m, n in [(4, 4), (6, 4), (16, 13)]
        ],
    ]
    extreme: Named = [
        ("nearly singular", [[1, 1], [1, 1 + 1e-9]]),
        ("negligible coupling", [[1, 1e-200, 0], [0, 2, 1], [0, 0, 4]]),
        ("graded columns", graded([1] * 8, SHUFFLED_SIZES)),
        ("graded rows", graded(geometric(8, 1e12), [1] * 5)),
        ("clustered", with_singular_values(14, 12, evenly_spaced(12, 1 + 1e-10, 1))),
        ("geometric down to 1e-15", with_singular_values(15, 12, geometric(12, 1e-15))),
        ("Wilkinson", wilkinson(21)),
        *[("zero", [[0] * n] * m) for m, n in [(1, 1), (3, 3), (4, 2)]],
        *[("Hilbert", hilbert(m, n)) for m, n in [(8, 5), (12, 12)]],
        *[("Läuchli", lauchli(n, mu)) for n, mu in [(2, 1e-9), (5, 1e-7)]],
        *[(f"scaled by {s:g}", s * Matrix([[3, 0], [4, 5]])) for s in SCALES],
        *[(f"scaled by {s:g}", s * hilbert(5, 3)) for s in (SCALES[0], SCALES[-1])],
    ]
    return _certified(_tall_and_wide(ordinary), _tall_and_wide(extreme), certify_singular_values)


def _tall_and_wide(named: Named) -> Named:
    matrices = [(name, Matrix(rows)) for name, rows in named]
    return [*matrices, *[(name, A.T) for name, A in matrices if A.shape != A.T.shape]]


def certified_case(
    rows: Rows, certify: Callable[[Matrix], list[Interval]], name: str = "matrix"
) -> Case:
    """An ordinary case for any matrix, with the values that `certify` proves."""
    A = Matrix(rows)
    return Case(f"{name}, {len(A)} × {len(A[0])}", A, Vector(low for low, _ in certify(A)), False)


def _certified(
    ordinary: Named, extreme: Named, certify: Callable[[Matrix], list[Interval]]
) -> tuple[Case, ...]:
    cases = [certified_case(rows, certify, name) for name, rows in ordinary]
    cases += [certified_case(rows, certify, name)._replace(extreme=True) for name, rows in extreme]
    return tuple(sorted(cases, key=lambda case: (case.extreme, sum(map(len, case.matrix)))))


def tabulated(m: int, n: int, entry: Callable[[int, int], float]) -> Matrix:
    return Matrix([entry(i, j) for j in range(n)] for i in range(m))


def second_difference(n: int) -> Matrix:
    """Tridiagonal (−1, 2, −1), with eigenvalues 2 − 2cos(kπ/(n + 1))."""
    return tabulated(n, n, lambda i, j: {0: 2, 1: -1}.get(abs(i - j), 0))


def path(n: int) -> Matrix:
    """Tridiagonal (1, 0, 1). Its eigenvalues come in ± pairs, which stall a naive shift."""
    return tabulated(n, n, lambda i, j: abs(i - j) == 1)


def wilkinson(n: int) -> Matrix:
    """Tridiagonal, yet at 21 × 21 its two largest eigenvalues agree to 14 digits."""
    return path(n) + Matrix.diagonal(abs(i - (n - 1) / 2) for i in range(n))


def hilbert(m: int, n: int) -> Matrix:
    """Entries 1/(i + j + 1). Each added row and column makes it 30 times worse conditioned."""
    return tabulated(m, n, lambda i, j: 1 / (i + j + 1))


def lauchli(n: int, mu: float) -> Matrix:
    """A row of ones over μI. All but one singular value are μ, which 1 + μ² in AᵀA rounds away."""
    return Matrix([[1.0] * n, *(mu * Matrix.identity(n))])


def graded(row_sizes: Floats, column_sizes: Floats) -> Matrix:
    """The well-conditioned matrix 2^−|i − j|, with its rows and columns in different units."""
    shape = len(row_sizes), len(column_sizes)
    return tabulated(*shape, lambda i, j: row_sizes[i] * column_sizes[j] / 2 ** abs(i - j))


def with_eigenvalues(values: Floats) -> Matrix:
    """QΛQᵀ for a random orthogonal Q, rounded alike on both sides of the diagonal."""
    n = len(values)
    rows = with_singular_values(n, n, values, seeds=(0, 0))
    return tabulated(n, n, lambda i, j: rows[max(i, j)][min(i, j)])


def with_singular_values(m: int, n: int, values: Floats, seeds: Sequence[int] = (1, 2)) -> Matrix:
    """USVᵀ for random orthonormal U and V, rounded."""
    lefts, rights = (
        orthonormal_basis([random_direction(length, random) for _ in values], len(values))
        for length, random in zip((m, n), map(generator, seeds))
    )
    US = [[s * u for s, u in zip(values, row)] for row in zip(*lefts)]
    return Matrix(combinations(US, rights))


def evenly_spaced(n: int, first: float, last: float) -> list[float]:
    return [first + (last - first) * i / (n - 1) for i in range(n)]


def geometric(n: int, last: float) -> list[float]:
    """From 1 to `last`, in equal ratios."""
    return [last ** (i / (n - 1)) for i in range(n)]
