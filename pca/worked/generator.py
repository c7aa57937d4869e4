"""The numbers of an exercise, built backwards from its answers.

Take perpendicular whole vectors w, a whole weight c for each, and a whole shift t. The matrix
S = tI + Σ c·wwᵀ has whole entries, the eigenvectors w, and the whole eigenvalues t + c(w·w).

A *small* problem has at most 6 rows and 3 columns. It starts from such an S, and is kept only if
the numbers in its working are small too. For an SVD we then search for a matrix with AᵀA = S, and
for PCA we search for data whose covariance matrix is S.

That search is too slow for a larger table, which is built as Σ c·uwᵀ from perpendicular whole
vectors u. Its singular values have the whole squares c²(u·u)(w·w). If the entries of each u add up
to 0, the table is centred, and its variances are those squares over the divisor.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, count, islice, pairwise, permutations
from math import gcd, prod
from random import Random
from typing import NamedTuple

from .elimination import eliminate
from .perpendicular import Whole, eigenvectors, left_vectors, whole_dot
from .polynomials import shifted
from .power import iterate
from .singular import Decomposition
from .surd import Surd, Surds, as_surds, dot

TABLES = ("pca", "svd")  # The other kinds have a square, symmetric matrix.
SMALL_ROWS, SMALL_COLUMNS = 6, 3

# These limits of a small problem keep its arithmetic within reach of pencil and paper.
LARGEST_VALUE, LARGEST_PRODUCT = 50, 2000  # The product is the polynomial's constant term.
LARGEST_FIRST_ROOT = 6  # A student finds the first root of a cubic by trying 1, 2, 3 and so on.
LARGEST_IN_S, LARGEST_DEVIATION = 15, 6  # A deviation is an entry of the centred data, or of A.
LARGEST_NUMERATOR, LARGEST_DENOMINATOR = 30, 5  # These hold in every step of an elimination.

TWO_DIGITS = 99  # This limits the entries of any problem, and the fractions of a small power one.
WEIGHTINGS = 10  # Eigenvectors are slow to draw, so each set is tried with this many weightings.
CANDIDATES = 20  # A larger problem is the easiest of this many.


class Problem(NamedTuple):
    data: Whole
    start: list[int]  # Only a power exercise has a first vector. For other kinds this is empty.
    values: Sequence[int] = ()  # These are the eigenvalues of S. A large table has no S.


class Symmetric(NamedTuple):
    matrix: Whole
    values: list[int]  # The eigenvalues descend in absolute value.
    dominant: list[int]  # This is an eigenvector for the first of them.


def problem(kind: str, m: int, n: int, ddof: int, random: Random) -> Problem:
    """A random problem with m rows and n columns."""
    divisor = m - ddof if kind == "pca" else 1
    is_small = m <= SMALL_ROWS and n <= SMALL_COLUMNS

    def difficulty(candidate: Problem) -> tuple[int, int]:
        """The common denominator of a covariance matrix, and then the largest entry."""
        columns = list(zip(*candidate.data))
        # The sum of the products of two centred columns is x·y − (Σx)(Σy)/m.
        sums = [whole_dot(x, y) - sum(x) * sum(y) // m for x in columns for y in columns]
        return divisor // gcd(divisor, *sums), _largest(candidate.data)

    problems = _problems(kind, m, n, divisor, is_small, random)
    return min(islice(problems, 1 if is_small else CANDIDATES), key=difficulty)


def _problems(
    kind: str, m: int, n: int, divisor: int, is_small: bool, random: Random
) -> Iterator[Problem]:
    """Draw at random for ever, and yield the problems that pass every test."""
    is_centred = kind == "pca"
    matrices = _symmetric_matrices(kind, n, min(n, m - is_centred), random)
    if is_small:
        matrices = filter(_has_small_values, matrices)
    while True:
        start, values = list[int](), list[int]()
        if kind in TABLES and not is_small:
            data = _large_table(m, n, is_centred, random)
        else:
            S = next(matrices)
            values = S.values
            data = _small_table(S, m, divisor, is_centred, random) if kind in TABLES else S.matrix
            if kind == "power":
                start = [1, *random.choices([0, 0, 1, 1, -1], k=n - 1)]
                if not _suits_power_iteration(S, start, is_small):
                    continue
            elif data and is_small and not _has_simple_working(kind, S, data):
                continue
        if is_centred:
            means = random.choices(range(10), k=n)
            data = [[x + mean for x, mean in zip(row, means)] for row in data]
        is_varied = m > 5 or len(set(map(tuple, data))) == m  # A long table may repeat a row.
        if data and is_varied and all(map(any, data)) and _largest(data) <= TWO_DIGITS:
            yield Problem(data, start, values)


def _symmetric_matrices(kind: str, n: int, rank: int, random: Random) -> Iterator[Symmetric]:
    """Matrices tI + Σ c·wwᵀ that repeat no eigenvalue, other than a 0 that the rank forces."""
    for attempt in count():
        if attempt % WEIGHTINGS == 0:
            vectors = sorted(eigenvectors(n, random), key=lambda w: whole_dot(w, w))
        if kind in ("eigen", "power"):
            weights, shift = random.choices(range(-4, 5), k=n), random.randint(-6, 9)
        else:  # A covariance matrix has no negative eigenvalue, and neither has AᵀA.
            weights = random.choices([0, 0, 1, 1, 2, 2, 3, 4, 6], k=rank) + [0] * (n - rank)
            shift = random.randint(1, 12) if rank == n else 0
        if n > 2 and attempt % 2:  # Leaving out the longest vector keeps the entries small.
            weights[-1] = 0
        values = [shift + c * whole_dot(w, w) for c, w in zip(weights, vectors)]
        if len(set(values)) >= min(n, rank + 1):
            matrix = _sum_of_outer_products(weights, vectors, vectors)
            for i in range(n):
                matrix[i][i] += shift
            dominant = vectors[values.index(max(values, key=abs))]
            yield Symmetric(matrix, sorted(values, key=abs, reverse=True), dominant)


def _small_table(S: Symmetric, m: int, divisor: int, is_centred: bool, random: Random) -> Whole:
    """A table Z with ZᵀZ = divisor·S, chosen column by column. It is empty if the search fails."""
    columns: list[tuple[int, ...]] = []
    for j, row in enumerate(S.matrix):
        fitting = _columns(m, divisor * row[j], is_centred)
        for earlier, entry in zip(columns, row):
            fitting = [z for z in fitting if whole_dot(z, earlier) == divisor * entry]
        if not fitting:
            return []
        columns.append(random.choice(fitting))
    return list(map(list, zip(*columns)))


@cache
def _columns(m: int, squared_length: int, is_centred: bool) -> list[tuple[int, ...]]:
    """Every column of m small whole numbers that has this squared length."""
    ascending = [z for z in _ascending(m, is_centred) if whole_dot(z, z) == squared_length]
    return sorted({column for z in ascending for column in permutations(z)})


@cache
def _ascending(m: int, is_centred: bool) -> list[tuple[int, ...]]:
    entries = range(-LARGEST_DEVIATION, LARGEST_DEVIATION + 1)
    return [z for z in combinations_with_replacement(entries, m) if sum(z) == 0 or not is_centred]


def _large_table(m: int, n: int, is_centred: bool, random: Random) -> Whole:
    """Σ c·uwᵀ. It is empty if it would repeat a singular value."""
    left, right = left_vectors(m, is_centred, random), eigenvectors(n, random)
    weights = random.choices([-2, -1, -1, 1, 1, 2], k=min(len(left), n))
    squares = {c * c * whole_dot(u, u) * whole_dot(w, w) for c, u, w in zip(weights, left, right)}
    return _sum_of_outer_products(weights, left, right) if len(squares) == len(weights) else []


def _has_small_values(S: Symmetric) -> bool:
    sizes = list(map(abs, S.values))
    return (
        sizes[0] <= LARGEST_VALUE
        and prod(filter(None, sizes)) <= LARGEST_PRODUCT
        and (len(sizes) == 2 or sizes[-1] <= LARGEST_FIRST_ROOT)
        and _largest(S.matrix) <= LARGEST_IN_S
    )


def _has_simple_working(kind: str, S: Symmetric, data: Whole) -> bool:
    """Whether the fractions stay simple in each (S − λI)v = 0, and in the steps after those."""
    matrices = [shifted(as_surds(S.matrix), Surd(value)) for value in S.values]
    if kind == "svd":  # The last columns of U solve Aᵀu = 0.
        matrices.append(as_surds(zip(*data)))
    if kind == "pca":  # A row z is rebuilt as (z·w)/(w·w) times the first component w.
        w = S.dominant
        if whole_dot(w, w) > LARGEST_DENOMINATOR * gcd(*[whole_dot(z, w) for z in [*data, w]]):
            return False
    rows = (row for M in matrices for stage in eliminate(M) for row in stage.result)
    if not _are_simple(rows, LARGEST_NUMERATOR, LARGEST_DENOMINATOR):
        return False
    # In a tall matrix the later columns of U come from Gram–Schmidt, and are seldom simple.
    left = Decomposition(as_surds(data)).left[: len(S.values) + 1] if kind == "svd" else []
    return _are_simple([tuple(x * x for x in u) for u in left], LARGEST_VALUE, LARGEST_VALUE)


def _suits_power_iteration(S: Symmetric, start: list[int], is_small: bool) -> bool:
    """Whether the iterations have one right answer, and can be seen to approach the eigenvalue."""
    first, second = S.values[:2]
    if first < 2 * abs(second) or not whole_dot(start, S.dominant):
        return False
    iterations = iterate(S.matrix, start)
    products, estimates, vectors = zip(*iterations)
    x, w = vectors[-1], tuple(map(Surd, S.dominant))
    return (
        (not is_small or _are_simple(products + vectors, TWO_DIGITS, TWO_DIGITS))
        and all(before != after for before, after in pairwise(estimates))
        and abs(estimates[-1] - first) * 10 <= first  # The estimate is within a tenth.
        and 20 * dot(x, w) * dot(x, w) >= 19 * dot(x, x) * dot(w, w)  # The angle is under 13°.
        and not any(-1 in x for x in vectors)  # With −1, another entry could have been the divisor.
    )


def _are_simple(rows: Iterable[Surds], numerator: int, denominator: int) -> bool:
    fractions = (x.a for row in rows for x in row)
    return all(abs(x.numerator) <= numerator and x.denominator <= denominator for x in fractions)


def _sum_of_outer_products(weights: Sequence[int], left: Whole, right: Whole) -> Whole:
    scaled = [[c * x for x in u] for c, u in zip(weights, left)]
    return [[whole_dot(us, ws) for ws in zip(*right)] for us in zip(*scaled)]


def _largest(rows: Whole) -> int:
    return max(abs(x) for row in rows for x in row)
