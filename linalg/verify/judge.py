"""Judging one decomposition of one matrix.

An answer passes if the error in its values, its residual and its orthogonality error are all
within the tolerance. Those do not depend on order or sign, nor on which basis is chosen for a
repeated value, so every right answer passes. The true values come from exact arithmetic.
"""

from itertools import combinations_with_replacement
from math import dist, hypot, inf
from typing import Any, NamedTuple

from ..core.array import Matrix, Rows, Vector
from ..core.errors import InputError, ShapeError
from ..kernels.vectors import Floats, dot, dots, frobenius
from .answers import Answer, read_answer, read_number, read_parts, read_vector
from .causes import is_general, slips_undone
from .certify import certify_eigenvalues, certify_singular_values
from .faults import Fault, compared, explains, shown
from .gallery import Case, certified_case
from .residuals import eigen_errors, orthogonality_error, relative, svd_errors


def judge_eigenpair(A: Rows, result: Any, tol: float) -> Fault | None:
    """The fault, if the result is not the largest eigenvalue of A and its unit vector.

    >>> judge_eigenpair([[2, 1], [1, 2]], (3, [1, 1]), 1e-6).cause
    'The vectors are not of length 1. Divide each by its length.'
    """
    try:
        value, vector = read_parts(result, "value", "vector")
        pair = [read_number(value, "the value")], Matrix([read_vector(vector, "the vector")]).T
    except InputError as error:
        return Fault(str(error))
    return Judge(certified_case(A, certify_eigenvalues), tol, is_svd=False).fault(pair)


def judge_eigen(A: Rows, result: Any, tol: float) -> Fault | None:
    """The fault, if the result is not all the eigenvalues of A and their vectors in columns."""
    case = certified_case(A, certify_eigenvalues)
    return Judge(case, tol, is_svd=False, complete=True).fault(result)


def judge_svd(A: Rows, result: Any, tol: float) -> Fault | None:
    """The fault, if the result is not U, S and Vt, with every singular value, descending."""
    case = certified_case(A, certify_singular_values)
    if fault := Judge(case, tol, is_svd=True, complete=True).fault(result):
        return fault
    S = read_answer(result, case.matrix.shape, is_svd=True).values
    return compared("the singular values do not descend", sorted(S, reverse=True), S, tol)


class Judge(NamedTuple):
    """Compares answers with one case.

    Unless the answer must be `complete`, it may have only the top values, and no vectors. The top
    values are the highest, or else the largest `by_size`.
    """

    case: Case
    tol: float
    is_svd: bool
    complete: bool = False
    by_size: bool = False

    def fault(self, result: Any) -> Fault | None:
        """What is wrong with the result, if anything."""
        A, true = self.case.matrix, self.case.values
        try:
            answer = read_answer(result, A.shape, self.is_svd)
        except InputError as error:
            form = "(U, S, Vt)" if self.is_svd else "(values, vectors in columns)"
            return Fault(str(error), f"{form}, with the values {shown(true)}")
        k = len(answer.values)
        # No values at all are right if zeros are left out, and the matrix has nothing else.
        if k > len(true) or (self.complete and k < len(true)) or (not k and any(true)):
            problem = f"the number of values is {k}, but the matrix has {len(true)}"
            return Fault(problem, shown(true), shown(answer.values))
        if self.complete and answer.U is None:
            return Fault("it returned no vectors", "the values and their vectors", "values alone")
        if not k or (size := self._error(answer)) <= self.tol:
            return None
        undone = slips_undone(A, answer)
        causes = tuple(slip for slip, mended in undone if explains(self._error(mended), size))
        fault = self._facts(answer)
        return fault._replace(error=size, causes=causes, general=is_general(self.case))

    def _error(self, answer: Answer) -> float:
        """The worst of the error in the values, the residual and the orthogonality error."""
        try:
            return max(self._value_error(answer.values), *self._vector_errors(answer))
        except ShapeError:
            return inf

    def _vector_errors(self, answer: Answer) -> tuple[float, float]:
        A, (values, U, Vt) = self.case.matrix, answer
        if U is None:
            return 0.0, 0.0
        return eigen_errors(A, values, U) if Vt is None else svd_errors(A, U, values, Vt)

    def _value_error(self, values: Floats) -> float:
        """The worst difference from as many of the top true values, in whatever order."""
        given = sorted(values, reverse=True)
        miss = min(max(abs(x - y) for x, y in zip(given, top)) for top in self._tops(len(values)))
        return relative(miss, frobenius(self.case.matrix))

    def _tops(self, k: int) -> list[list[float]]:
        """The top k true values, descending. By size, a ± pair may leave a choice."""
        true = self.case.values.tolist()
        if not self.by_size:
            return [true[:k]]
        # The largest in size are some of the highest, and some of the lowest.
        choices = [true[:j] + true[len(true) - k + j :] for j in range(k, -1, -1)]
        least = max(sum(map(abs, top)) for top in choices) - self.tol * frobenius(self.case.matrix)
        return [top for top in choices if sum(map(abs, top)) >= least]

    def _facts(self, answer: Answer) -> Fault:
        """The first thing that is wrong with a wrong answer, at the place where it is worst."""
        A, (values, U, Vt) = self.case.matrix, answer
        if (error := self._value_error(values)) > self.tol or U is None:
            wrong = "wrong" if len(values) == len(self.case.values) else "not the largest ones"
            top = self._tops(len(values))[0]
            if len(values) == 1 < len(self.case.values):
                facts = shown(top[0], error), shown(values[0], error)
                return Fault("the value is not the largest one", *facts)
            return Fault(f"the values are {wrong}", shown(top, error), shown(values, error))
        try:
            residual, _ = self._vector_errors(answer)
        except ShapeError as misfit:
            return Fault(str(misfit))
        if residual <= self.tol:
            sides = {"column": U.T} if Vt is None else {"U's column": U.T, "Vt's row": Vt}
            return not_orthonormal(*max(sides.items(), key=lambda s: orthogonality_error(s[1])))
        if Vt is None:
            return unsatisfied("Av = λv", A, values, U.T, U.T)
        sides_of_A = [("Av = σu", A, values, Vt, U.T), ("Aᵀu = σv", A.T, values, U.T, Vt)]
        return max((unsatisfied(*side) for side in sides_of_A), key=lambda fault: fault.error)


def unsatisfied(equation: str, A: Matrix, values: Vector, xs: Matrix, ys: Matrix) -> Fault:
    """The pair that is farthest from satisfying an equation of the form Ax = value·y."""
    sides = [(dots(A, x), [value * entry for entry in y]) for value, x, y in zip(values, xs, ys)]
    i = max(range(len(sides)), key=lambda i: dist(*sides[i]))
    error = relative(dist(*sides[i]), frobenius(A))
    came = [f"{x} = {shown(y, error)}" for x, y in zip(equation.split(" = "), sides[i])]
    problem = f"the value {shown(values[i])} does not fit its vector {shown(xs[i])}"
    return Fault(problem, equation, ", but ".join(came), error)


def not_orthonormal(name: str, vectors: Matrix) -> Fault:
    """The vector, or the pair of vectors, that is farthest from orthonormal."""
    pairs = combinations_with_replacement(range(len(vectors)), 2)
    error, i, j = max((abs(dot(vectors[i], vectors[j]) - (i == j)), i, j) for i, j in pairs)
    if i == j:
        came = f"length {shown(hypot(*vectors[i]), error)}"
        return Fault(f"{name} {i} (counting from 0) is not a unit vector", "length 1", came)
    problem = f"{name}s {i} and {j} (counting from 0) are not orthogonal"
    return Fault(problem, "a dot product of 0", shown(dot(vectors[i], vectors[j])))
