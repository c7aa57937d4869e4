"""Possible causes of a wrong decomposition, each with the means to test it.

A slip is tested by undoing it in the answer. A limit of the method is tested by calling the
function again, on a matrix that differs in only that respect.
"""

from collections.abc import Iterator
from math import isclose, sqrt

from ..core.array import Matrix, Vector
from ..core.scaling import power_of_two_near
from ..kernels.ordering import with_sign
from ..kernels.vectors import dot, dots, frobenius
from .answers import Answer, unit_rows
from .gallery import Case


def slips_undone(A: Matrix, answer: Answer) -> Iterator[tuple[str, Answer]]:
    """Each common slip, and what the answer would be without it."""
    values, U, Vt = answer
    if U is None:
        return
    if Vt is None:
        yield "The eigenvectors are in rows. They belong in columns.", Answer(values, U.T)
    else:
        yield "This is V, where its transpose Vt belongs.", Answer(values, U, Vt.T)
        yield "U is transposed: its vectors belong in columns.", Answer(values, U.T, Vt)
        yield "U and Vt are both transposed.", Answer(values, U.T, Vt.T)
        roots = Vector(sqrt(abs(s)) for s in values)
        yield "These are the squares of the singular values.", Answer(roots, U, Vt)
    lefts, rights = unit_rows(U.T), unit_rows(U.T if Vt is None else Vt)
    unit = Answer(values, lefts.T, None if Vt is None else rights)
    yield "The vectors are not of length 1. Divide each by its length.", unit
    if (lefts.shape[1], rights.shape[1]) != A.shape:
        return
    # If the vectors are right, each pair gives its own value back as uᵀAv.
    own = Vector.unchecked([dot(u, dots(A, v)) for u, v in zip(lefts, rights)])
    if Vt is None:
        signed = Vector(-abs(x) if y < 0 else abs(x) for x, y in zip(values, own))
        yield "An eigenvalue has the wrong sign. vᵀAv gives the right one.", Answer(signed, U)
    else:
        if min(values) < 0:
            slip = "A singular value is negative. Change its sign, and that of its u."
        else:
            slip = "The signs of u and v do not match: Av is −σu. Compute u as Av/σ."
        matched = Matrix([*map(with_sign, own, U.T), *U.T[len(own) :]])
        yield slip, Answer(Vector(map(abs, values)), matched.T, Vt)
    if len(own) == len(values):
        in_step = dict(zip(sorted(range(len(own)), key=own.__getitem__), sorted(values)))
        reordered = Answer(Vector(in_step[i] for i in range(len(own))), U, Vt)
        yield "The values and the vectors are in different orders. Sort them together.", reordered


def is_general(case: Case) -> bool:
    """Whether the matrix is at least 3 × 3, with no zero entry and no repeated value."""
    distinct = not any(map(isclose, case.values, case.values[1:]))
    return len(case.values) >= 3 and distinct and all(map(all, case.matrix))


def easier_cases(case: Case, is_svd: bool) -> Iterator[tuple[str, Case]]:
    """Easier forms of a case, each with what we know if the function passes that form."""
    name, A, values, extreme = case
    size = frobenius(A)
    if size and not 1e-15 < size < 1e15:  # Beyond these, 1 and the entries share no digit.
        unit = power_of_two_near(size)
        finding = (
            "It passes when this matrix is scaled so that its entries are near 1. "
            "Divide the matrix by its largest entry first, and multiply the values by it after."
        )
        yield finding, Case(name, A / unit, values / unit, extreme)
    elif is_svd and len(A) < len(A[0]):
        finding = "It passes on the transpose of this matrix, which has more rows than columns."
        yield finding, case._replace(matrix=A.T)
    elif not is_svd and values[-1] <= 0 < size:
        shift = size / 4 - values[-1]  # A larger shift would slow the power method needlessly.
        finding = (
            "It passes when a multiple of I is added, to make every eigenvalue positive. "
            "To try only such matrices, pass matrices='positive definite'."
        )
        if any(x > 0 and isclose(x, -y) for x in values for y in values):
            finding = f"This matrix has a ± pair of eigenvalues. {finding}"
        yield finding, Case(name, A + shift * Matrix.identity(len(A)), values + shift, extreme)
