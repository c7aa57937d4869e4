"""The eigenproblem on paper: find the roots of det(A − λI), and solve (A − λI)v = 0 for each."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd, hypot, lcm
from operator import mul
from typing import NamedTuple

from linalg import EPSILON, Floats, InputError, eigen, leading_sign, right_singular

from .elimination import Pivoting, eliminate, null_space
from .notation import is_short
from .polynomials import characteristic, factorise, shifted, trace
from .surd import Surd, Surds, dot, total, transposed

LARGEST_ON_PAPER = 10  # A larger eigenproblem is solved by linalg, in floating point.


class Axis(NamedTuple):
    """One eigenvector, at each stage of the working.

    Attributes:
        solution: The vector as elimination gives it.
        overlaps: How much of each earlier eigenvector of the same eigenvalue was subtracted.
        orthogonal: The vector after those subtractions, which are the Gram–Schmidt process.
        direction: A multiple of that vector without fractions, whose largest entry is positive.
        unit: The direction divided by its length.
    """

    solution: Surds
    overlaps: Surds
    orthogonal: Surds
    direction: Surds
    unit: Surds

    def score(self, z: Surds) -> Surd:
        return dot(z, self.unit)

    def projection(self, z: Surds) -> Surds:
        """The score times the unit vector, in a form that needs no square root."""
        multiple = dot(z, self.direction) / dot(self.direction, self.direction)
        return tuple(multiple * x for x in self.direction)


class NullSpace:
    """The solutions of Mv = 0, with the elimination that finds them."""

    def __init__(self, M: Sequence[Surds], *, perpendicular: bool) -> None:
        self.matrix, self.perpendicular = M, perpendicular
        self.stages: list[Pivoting] = eliminate(M)
        self.axes: list[Axis] = []
        for solution in null_space(self.stages, len(M[0])):
            self.axes.append(_axis(solution, self.axes if perpendicular else []))


class Eigenspace(NamedTuple):
    value: Surd
    multiplicity: int
    solutions: NullSpace


class Eigenproblem:
    """The eigenvalues and eigenvectors of A, with the working that finds them.

    `values` has the eigenvalues, largest first, with repeats. `axes` has an eigenvector for each,
    or fewer if A is defective. If A is BᵀB, the rows of B may be given as `root`. A large problem
    is then solved by the SVD of B, which keeps more digits.
    """

    def __init__(self, A: Sequence[Surds], root: Iterable[Floats] = ()) -> None:
        self.matrix, self.d, self.trace = A, len(A), trace(A)
        self.is_symmetric = list(A) == transposed(A)
        self.on_paper = self.d <= LARGEST_ON_PAPER
        if self.on_paper:
            self.polynomial = characteristic(A)
            self.factors = factorise(self.polynomial)
            roots = [(x, factor.multiplicity) for factor in self.factors for x in factor.roots]
            roots.sort(
                key=lambda pair: (pair[0].real, abs(pair[0].imag), pair[0].imag), reverse=True
            )
            self.spaces = [self._eigenspace(*pair) for pair in roots]
            self.values = tuple(x for x, multiplicity in roots for _ in range(multiplicity))
            self.axes = [axis for space in self.spaces for axis in space.solutions.axes]
        else:
            values, vectors = zip(*self._in_floats(list(root)))
            self.values = inexact(values)
            self.axes = [Axis(v, (), v, v, v) for v in map(inexact, vectors)]
        self.is_defective = len(self.axes) < self.d

    def _eigenspace(self, value: Surd, multiplicity: int) -> Eigenspace:
        solutions = NullSpace(shifted(self.matrix, value), perpendicular=self.is_symmetric)
        fewest = multiplicity if self.is_symmetric else 1
        if not fewest <= len(solutions.axes) <= multiplicity:  # Only rounding can cause this.
            raise InputError(
                f"300 digits are too few to find the eigenvector for {value} by elimination: "
                "round the entries or bring them closer in size"
            )
        return Eigenspace(value, multiplicity, solutions)

    def _in_floats(self, root: list[Floats]) -> list[tuple[float, Floats]]:
        """The eigenpairs from linalg. A value that is within its rounding error of 0 becomes 0."""
        if not self.is_symmetric:
            raise InputError(
                f"a matrix that is not symmetric is worked up to {LARGEST_ON_PAPER} rows, and this "
                f"has {self.d}"
            )
        A = [list(map(float, row)) for row in self.matrix]
        if root:
            sizes, vectors = right_singular(root + [[0.0] * self.d] * (self.d - len(root)))
            scales = [row[j] ** 0.5 for j, row in enumerate(A)]
            noise = [hypot(*map(mul, scales, v)) for v in vectors]
        else:
            sizes, columns = eigen(A, method="jacobi")
            vectors = columns.T
            noise = [_without_cancelling(A, v) for v in vectors]
        slack = 4 * max(self.d, len(root)) * EPSILON
        values = [x if abs(x) > slack * size else 0.0 for x, size in zip(sizes, noise)]
        pairs = zip([x * x for x in values] if root else values, vectors)
        return sorted(pairs, key=lambda pair: -pair[0])


def inexact(numbers: Iterable[float]) -> Surds:
    return tuple(Surd(Fraction(x), exact=False) for x in numbers)


def squared_length(v: Surds) -> Surd:
    return total(x.real * x.real + x.imag * x.imag for x in v)


def normalised(v: Surds) -> Surds:
    length = squared_length(v).sqrt()
    return tuple(x / length for x in v)


def _without_cancelling(A: Sequence[Floats], v: Floats) -> float:
    """How large vᵀAv would be if every term were positive. That sets its rounding error."""
    return sum(abs(x * a * y) for x, row in zip(v, A) for a, y in zip(row, v))


def _axis(solution: Surds, earlier: Sequence[Axis]) -> Axis:
    """A step of Gram–Schmidt: take away the part of the solution along each earlier direction."""
    directions = [axis.direction for axis in earlier]
    overlaps = tuple(dot(solution, w) / dot(w, w) for w in directions)
    orthogonal = solution
    for overlap, w in zip(overlaps, directions):
        orthogonal = tuple(x - overlap * y for x, y in zip(orthogonal, w))
    direction = without_fractions(orthogonal)
    unit = normalised(direction)
    if all(x.is_real for x in unit) and leading_sign(list(map(float, unit))) < 0:
        direction, unit = tuple(-x for x in direction), tuple(-x for x in unit)
    return Axis(solution, overlaps, orthogonal, direction, unit)


def without_fractions(v: Surds) -> Surds:
    """The least multiple of v that is written with whole numbers, unless they would be long."""
    if not all(map(is_short, v)):
        return v
    parts = [part for x in v for part in (x.a, x.b)]
    scale = Fraction(lcm(*[p.denominator for p in parts]), gcd(*[p.numerator for p in parts]))
    return tuple(x * scale for x in v)
