"""Exercises with whole entries and rational answers, built backwards from those answers.

Take whole vectors u that are perpendicular, and likewise w, and whole weights c. Then the sum of
the c·uwᵀ has whole entries, and its singular values squared are the whole numbers c²(u·u)(w·w).
If each u also adds up to 0, that matrix is centred data. If u is w, it is symmetric, and its
eigenvalues are the c(w·w).

A seed accepts only problems whose checksum matches it, so neighbouring seeds never share one. The
checksum is linear in the weights, so a choice of them is tried without building its matrix.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from math import gcd
from operator import mul
from random import Random

from linalg.core.checks import one_of, whole_number
from linalg.core.randomness import generator

from ..render.blocks import Block, Grid, Heading, equation, say
from ..render.document import Document
from ..render.english import divisor_name
from ..render.maths import array, formula
from .explain import WorkedSolution, explain, explain_eigen, explain_svd
from .prose.tables import symbols
from .surd import Surd

SHAPES = {"pca": (5, 3), "covariance": (3, 3), "eigen": (3, 3), "svd": (3, 2)}
SQUARE = ("covariance", "eigen")
MOST_ROWS, MOST_COLUMNS = 30, 8
LARGEST_ENTRY = 99
LARGEST_IN_VECTOR = 4
CHECKSUMS, FEW_CHECKSUMS = 1009, 101  # primes. Pleasant 2 × 2 problems are too few for the first
TRIES = 200  # choices of weights for each choice of vectors

Whole = list[list[int]]
Pairs = list[tuple[list[int], list[int]]]  # each u with its w


class Exercise:
    """`data` is whole numbers, `question` a document, and `solution` the worked solution."""

    def __init__(self, kind: str, data: Whole, ddof: int) -> None:
        self.kind, self.data, self.ddof = kind, data, ddof
        self.question = Document(self._question())

    @cached_property
    def solution(self) -> WorkedSolution:
        if self.kind in ("pca", "covariance"):
            return explain(self.data, covariance=self.kind == "covariance", ddof=self.ddof)
        return explain_eigen(self.data) if self.kind == "eigen" else explain_svd(self.data)

    def __repr__(self) -> str:
        return str(self.question)

    def _question(self) -> Iterator[Block]:
        cells = [[Surd(x).in_full() for x in row] for row in self.data]
        if self.kind == "pca":
            yield say(
                "Find the principal components of this data, and the share of the variance that "
                "each explains. Score each row, and rebuild the data from the first component. "
                "Variances divide by {}.",
                formula(divisor_name(self.ddof)),
            )
            titles = symbols("x", len(cells[0]))
            rows = [[formula("{}", i), *row] for i, row in enumerate(cells, 1)]
            yield Grid(["Row", *titles], rows, "l" + "r" * len(titles))
            return
        tasks = {
            "covariance": "Find the principal components of this covariance matrix, and the share "
            "of the variance that each explains.",
            "eigen": "Find this matrix's eigenvalues and unit eigenvectors, and diagonalise it.",
            "svd": "Find the singular value decomposition of this matrix, showing all steps.",
        }
        yield say(tasks[self.kind])
        yield equation("Σ = {}" if self.kind == "covariance" else "A = {}", array(cells))


def exercise(
    kind: str = "pca",
    *,
    rows: int | None = None,
    columns: int | None = None,
    ddof: int = 0,
    random_state: int | None = 0,
) -> Exercise:
    """A problem of the kind "pca", "covariance", "eigen" or "svd", to be done by hand.

    A covariance matrix or an eigenproblem is square: its size is `columns`, or else `rows`.

    >>> all(x.is_rational for x in exercise("pca", rows=6, random_state=7).solution.values)
    True
    """
    m, n = SHAPES[one_of("kind", kind, SHAPES)]
    is_square = kind in SQUARE
    if rows is not None:
        m = whole_number("rows", rows, 2, MOST_COLUMNS if is_square and not columns else MOST_ROWS)
    if columns is not None:
        n = whole_number("columns", columns, 2, MOST_COLUMNS)
    if is_square:
        m = n = m if columns is None else n
    ddof, random = whole_number("ddof", ddof, 0, 1), generator(random_state)
    modulus = FEW_CHECKSUMS if m == n == 2 else CHECKSUMS
    problems = _problems(kind, m, n, random, (random_state or 0) % modulus, modulus)
    return Exercise(kind, next(problems), ddof)


def sheet(exercises: Sequence[Exercise], *, solutions: bool = False) -> Document:
    """The questions, numbered, and after them the solutions if they are wanted."""
    blocks: list[Block] = []
    for number, task in enumerate(exercises, 1):
        blocks += [Heading(f"Exercise {number}"), *task.question.blocks]
    for number, task in enumerate(exercises if solutions else [], 1):
        blocks += [Heading(f"Solution {number}", is_title=True), *task.solution.blocks[1:]]
    return Document(blocks)


def _problems(
    kind: str, m: int, n: int, random: Random, checksum: int, modulus: int
) -> Iterator[Whole]:
    """Problems that have the checksum, pleasant entries and no repeated value."""
    for attempt in count():
        largest = min(LARGEST_ENTRY, 12 + attempt // 8)  # small entries have the first chance
        right = _mixed(_identity(n), random)
        if any(w.count(0) == n - 1 for w in right):  # that eigenvector could be read off
            continue
        pairs = list(zip(_left_vectors(kind, m, right, random), right))
        terms = _terms(kind, pairs)
        checksums = [_checksum(matrix, modulus) for matrix, _ in terms]
        for weights in zip(*[random.choices(allowed, k=TRIES) for _, allowed in terms]):
            if _dot(weights, checksums) % modulus == checksum:
                rows = zip(*[matrix for matrix, _ in terms])
                data = [[_dot(weights, entries) for entries in zip(*row)] for row in rows]
                if _is_pleasant(data, largest) and not _has_repeats(kind, weights, pairs):
                    yield data


def _is_pleasant(data: Whole, largest: int) -> bool:
    """Small entries, no row of zeros, and no row twice unless the table is long."""
    is_varied = len(data) > 5 or len(set(map(tuple, data))) == len(data)
    return is_varied and all(0 < max(map(abs, row)) <= largest for row in data)


def _left_vectors(kind: str, m: int, right: Whole, random: Random) -> Whole:
    if kind in SQUARE:
        return right
    if kind == "pca":
        start = _contrasts(m, random)
    elif m <= 4:
        start = _identity(m)
    else:  # mixing I would leave long vectors mostly 0, and so would leave rows of zeros
        start = [[1] * m, *_contrasts(m, random)]
    left = _mixed(start, random)
    # Only some are needed, so those that have small entries and few zeros go first.
    return sorted(left, key=lambda u: (max(map(abs, u)) > LARGEST_IN_VECTOR, u.count(0)))


def _terms(kind: str, pairs: Pairs) -> Sequence[tuple[Whole, Sequence[int]]]:
    """The matrices that a problem is a sum of, each with the weights that it may have."""
    products = [_outer(u, w) for u, w in pairs]
    m, n = len(products[0]), len(products[0][0])
    if kind == "covariance":  # a multiple of I adds to every eigenvalue
        return [(P, range(4)) for P in products] + [(_identity(n), range(1, 13))]
    if kind == "eigen":
        return [(P, range(-3, 4)) for P in products] + [(_identity(n), range(-12, 13))]
    means = [_outer([1] * m, column) for column in _identity(n)] if kind == "pca" else []
    return [(P, (-3, -2, -1, -1, 1, 1, 2, 3)) for P in products] + [(M, range(10)) for M in means]


def _has_repeats(kind: str, weights: Sequence[int], pairs: Pairs) -> bool:
    if kind in SQUARE:
        values = {c * _dot(w, w) for c, (_, w) in zip(weights, pairs)}
    else:
        values = {c * c * _dot(u, u) * _dot(w, w) for c, (u, w) in zip(weights, pairs)}
    return len(values) < len(pairs)


def _checksum(matrix: Whole, modulus: int) -> int:
    checksum = 0
    for row in matrix:
        for entry in row:
            checksum = (37 * checksum + entry) % modulus
    return checksum


def _outer(u: list[int], w: list[int]) -> Whole:
    return [[x * y for y in w] for x in u]


def _identity(n: int) -> Whole:
    return [[int(i == j) for j in range(n)] for i in range(n)]


def _contrasts(n: int, random: Random) -> Whole:
    """n − 1 perpendicular vectors that add up to 0: each sets one group of rows against another."""
    groups, vectors = [[i] for i in random.sample(range(n), n)], []
    while len(groups) > 1:
        a, b, *groups = groups
        sizes = dict.fromkeys(a, len(b)) | dict.fromkeys(b, -len(a))
        vectors.append(_lowest([sizes.get(i, 0) for i in range(n)]))
        groups.append(a + b)
    return vectors


def _mixed(vectors: Whole, random: Random) -> Whole:
    """Turn pairs of perpendicular vectors in their plane, as long as the entries stay small."""
    if len(vectors) == 1:
        return vectors
    for _ in range(2 * len(vectors)):
        i, j = random.sample(range(len(vectors)), 2)
        a, b = vectors[i], vectors[j]
        p, q = random.choice([1, 1, 1, 2, 3]), random.choice([-2, -1, -1, 1, 1, 2])
        r, s = q * _dot(b, b), -p * _dot(a, a)
        turned = [_lowest([f * x + g * y for x, y in zip(a, b)]) for f, g in [(p, q), (r, s)]]
        if max(abs(x) for v in turned for x in v) <= LARGEST_IN_VECTOR:
            vectors[i], vectors[j] = turned
    return vectors


def _lowest(v: list[int]) -> list[int]:
    common = gcd(*v)
    return [x // common for x in v]


def _dot(v: Sequence[int], w: Sequence[int]) -> int:
    return sum(map(mul, v, w))
