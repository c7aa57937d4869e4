"""The usual reason for a failure.

A slip of convention is recognised by undoing it and finding that the answer then passes. The other
reasons are inferred from which test failed on what kind of matrix, so they are likely, not certain.
"""

from collections.abc import Iterator
from math import isclose, sqrt

from ..core.array import Matrix, Vector
from ..core.errors import ShapeError
from ..kernels.ordering import with_sign
from ..kernels.vectors import dot, dots, frobenius
from .answers import Answer, Judge, unit_rows
from .gallery import Case
from .residuals import orthogonality_error

ILL_CONDITIONED = 1e-3  # a value this far below the largest loses six digits when both are squared
NEARLY_RIGHT = 1e-4  # a slip is recognised even in the answer of a solver that is only this good

THROUGH_GRAM = (
    "Going through AᵀA squares the condition number: small singular values drown in rounding, "
    "and u = Av/σ then divides by noise or by zero. Work on A itself."
)
STOPPED_EARLY = (
    "The iteration stopped early. Stop when what is left is small beside ‖A‖, not after a fixed "
    "count or when the values settle, which they do long before the vectors."
)
ENDLESS = (
    "A loop waits for a test that never passes: an exact zero, a comparison with NaN, or progress "
    "between values of equal size. If it is only slow, raise timeout."
)
PAIR = (
    "The matrix has a ± pair of eigenvalues, between which power iteration and unshifted QR flip "
    "for ever. Add a multiple of I to A, or audit with matrices='positive definite'."
)
WRONG_FORM = "Return (values, vectors), one vector a column; (λ, v); (U, S, Vt); or values alone."


def reason_for_hang(case: Case) -> str:
    return _scale_reason(case) or _pair_reason(case) or ENDLESS


def reason_for_nothing(case: Case) -> str:
    return _scale_reason(case) or "A test for zero has thrown away every value."


def reason_for_error(case: Case, error: BaseException, message: str, is_svd: bool) -> str:
    """Why the function raised."""
    if "converge" in message.lower():
        return _pair_reason(case) or "It ran out of steps, as simple methods do on close values."
    if isinstance(error, ArithmeticError) or "math domain error" in message:
        return reason_for_breakdown(case, is_svd)
    if isinstance(error, IndexError):
        return "An index assumes a square or a tall matrix, or one with at least two rows."
    return _scale_reason(case) or "The function does not expect this input. Call it on the matrix."


def reason_for_breakdown(case: Case, is_svd: bool) -> str:
    """Why the arithmetic gave out, with an exception or with NaN."""
    if reason := _scale_reason(case):
        return reason
    if is_svd and _is_ill_conditioned(case):
        return THROUGH_GRAM
    return (
        "A formula has a special case: dividing by an entry, a gap or a length that is zero or "
        "tiny here, or taking the root of a rounding error that is negative."
    )


def reason_for_answer(judge: Judge, answer: Answer) -> str:
    """Why a readable answer is wrong."""
    if _looks_squared(judge, answer):
        return THROUGH_GRAM
    lenient = judge._replace(tol=max(judge.tol, NEARLY_RIGHT))
    if far_out := lenient.objection(answer):
        for slip, mended in _slips_undone(judge.case.matrix, answer):
            if not lenient.objection(mended):
                return slip
    if len(answer.values) > len(judge.case.values):
        return "An m × n matrix has min(m, n) values. Any more from AᵀA or AAᵀ must be left out."
    try:
        residual, orthogonality, _ = judge.measures(answer)
    except ShapeError:
        return WRONG_FORM
    if answer.U is not None and max(residual, orthogonality) <= judge.tol:
        return "These are true values, but not the top ones. A repeated value is easily missed."
    if reason := _scale_reason(judge.case):
        return reason
    if orthogonality <= judge.tol:
        pair = _pair_reason(judge.case)
        return pair if pair and far_out else STOPPED_EARLY
    if residual <= judge.tol:
        return (
            "The vectors are not orthogonal. Those of equal or close values do not come out so "
            "by themselves: orthogonalise each against those already found."
        )
    return "The vectors are not orthogonal: an update is wrong, or the iteration stopped early."


def _slips_undone(A: Matrix, answer: Answer) -> Iterator[tuple[str, Answer]]:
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
    if Vt is not None:
        if min(values) < 0:
            reason = "A singular value is negative. Change its sign, and that of its u."
        else:
            reason = "The signs of u and v are unrelated, as when each is found on its own."
        matched = Matrix([*map(with_sign, own, lefts), *lefts[len(own) :]])
        yield reason, Answer(Vector(map(abs, values)), matched.T, rights)
    if len(own) == len(values):
        in_step = dict(zip(sorted(range(len(own)), key=own.__getitem__), sorted(values)))
        reordered = unit._replace(values=Vector(in_step[i] for i in range(len(own))))
        yield "The values were sorted, but their vectors were not moved with them.", reordered


def _pair_reason(case: Case) -> str | None:
    return PAIR if any(x > 0 and isclose(x, -y) for x in case.values for y in case.values) else None


def _scale_reason(case: Case) -> str | None:
    size = frobenius(case.matrix)
    if size > 1e150:
        return "Squares of the entries overflow. Use math.hypot, or scale the matrix first."
    if 0 < size < 1e-150:
        return (
            "Squares of the entries underflow, or a fixed threshold takes them all for zero. "
            "Scale the matrix first."
        )
    if size > 1e15 or 0 < size < 1e-15:
        return "A threshold is a fixed number. Make it a multiple of ‖A‖."
    return None


def _looks_squared(judge: Judge, answer: Answer) -> bool:
    """The mark of AᵀA: the squared values and one side are right, but the values or other not."""
    case, tol, (values, U, Vt) = judge.case, judge.tol, answer
    if U is None or Vt is None or not _is_ill_conditioned(case) or _scale_reason(case):
        return False
    sizes = sorted(map(abs, values), reverse=True)
    square_error = max(abs(given * given - true * true) for given, true in zip(sizes, case.values))
    better, worse = sorted([orthogonality_error(U.T), orthogonality_error(Vt)])
    sound = square_error <= tol * frobenius(case.matrix) ** 2 and better <= tol
    return sound and max(worse, judge.value_error(sizes)) > tol


def _is_ill_conditioned(case: Case) -> bool:
    return case.values[-1] <= ILL_CONDITIONED * case.values[0]
