"""Trying anyone's eigenvalue or SVD function on the gallery.

An answer passes if its residual, its orthogonality error and the error in its values are all
within the tolerance. Those do not depend on order or sign, nor on which basis is chosen for a
repeated value, so every right answer passes.
"""

from collections.abc import Callable
from functools import partial
from threading import TIMEOUT_MAX
from traceback import extract_tb, format_exception_only
from typing import Any

from ..core.checks import one_of
from ..core.entries import finite_float
from ..core.errors import InputError
from ..core.messages import Option
from . import reasons
from .answers import Answer, Judge, read_answer
from .gallery import Case, eigen_gallery, svd_gallery
from .report import AuditReport, Failure
from .residuals import rounding_unit
from .watchdog import Outcome, run_within

RATIO_LIMIT = 100  # the default tolerance, in units of nε
TIMEOUT = 5.0  # seconds for one matrix
MAX_HANGS = 3  # after which the rest of the gallery is skipped

Solver = Callable[[list[list[float]]], Any]


def audit_eigen(
    function: Solver, *, matrices: str = "all", tol: float | None = None, timeout: float = TIMEOUT
) -> AuditReport:
    """Audit a function that takes a symmetric list of rows and returns `(values, vectors)`.

    The vectors go in columns. It may return one `(value, vector)`, or values alone, and only the
    top values: the highest, or the largest in size. `matrices` is "all" or "positive definite".
    `tol` is the relative error allowed, by default 100nε; `timeout` is for each matrix.

    >>> from linalg import eigen
    >>> audit_eigen(eigen).passed
    True
    """
    everything = one_of("matrices", matrices, ("all", "positive definite")) == "all"
    cases = tuple(case for case in eigen_gallery() if everything or case.values[-1] > 0)
    return _audit(function, cases, tol, timeout, is_svd=False)


def audit_svd(
    function: Solver, *, tol: float | None = None, timeout: float = TIMEOUT
) -> AuditReport:
    """The same for `(U, S, Vt)`, which may be thin, full or top-k; one `(u, s, v)`; or S alone."""
    return _audit(function, svd_gallery(), tol, timeout, is_svd=True)


def _audit(
    function: Solver, cases: tuple[Case, ...], tol: float | None, timeout: float, is_svd: bool
) -> AuditReport:
    if not callable(function):
        raise InputError(f"an audit takes a function, not its result, but got {function!r:.40}")
    if tol is not None and not 0 < finite_float(tol, "tol") < 1:
        raise InputError(Option("tol"), f" is a relative error, between 0 and 1, but is {tol!r}")
    if finite_float(timeout, "timeout") <= 0:
        raise InputError(
            Option("timeout"), f" must be a positive number of seconds, but is {timeout!r}"
        )

    def attempt(case: Case) -> Answer | InputError | None:
        result = function(case.matrix.tolist())
        try:
            return read_answer(result, is_svd)  # timed too, as it may be an endless generator
        except InputError as error:
            return error

    outcomes: list[Outcome] = []
    for case in cases:
        if sum(outcome.hung for outcome in outcomes) < MAX_HANGS:
            outcomes.append(run_within(min(float(timeout), TIMEOUT_MAX), partial(attempt, case)))
    report = _judged(cases, outcomes, tol, is_svd, by_size=False)
    if report.failures and report.shortened and not is_svd:
        by_size = _judged(cases, outcomes, tol, is_svd, by_size=True)
        return min(report, by_size, key=lambda reading: len(reading.failures))
    return report


def _judged(
    cases: tuple[Case, ...], outcomes: list[Outcome], tol: float | None, is_svd: bool, by_size: bool
) -> AuditReport:
    failures, shortened = [], 0
    for case, outcome in zip(cases, outcomes):
        allowed = RATIO_LIMIT * rounding_unit(case.matrix) if tol is None else float(tol)
        if fault := _fault(Judge(case, allowed, by_size), outcome, is_svd):
            # An exception's message must not steer the terminal.
            problem = "".join(c if c.isprintable() else " " for c in fault[0])
            failures.append(Failure(case, problem, fault[1]))
        if isinstance(outcome.result, Answer):
            shortened += len(outcome.result.values) < len(case.values)
    title = "SVD audit" if is_svd else "Eigenvalue audit"
    return AuditReport(title, cases, failures, cases[len(outcomes) :], shortened)


def _fault(judge: Judge, outcome: Outcome, is_svd: bool) -> tuple[str, str] | None:
    """What went wrong and the usual reason, if anything did."""
    case, (answer, error, hung) = judge.case, outcome
    if hung:
        return "did not return in time", reasons.reason_for_hang(case)
    if error is not None:
        message = _described(error)
        return f"raised {message}", reasons.reason_for_error(case, error, message, is_svd)
    if isinstance(answer, InputError):
        broke_down = "must be a finite number" in str(answer)
        reason = reasons.reason_for_breakdown(case, is_svd) if broke_down else reasons.WRONG_FORM
        return str(answer), reason
    if answer is None:  # right if zeros are left out and there is nothing else
        reason = reasons.reason_for_nothing(case)
        return ("returned no values", reason) if any(case.values) else None
    if objection := judge.objection(answer):
        return objection, reasons.reason_for_answer(judge, answer)
    return None


def _described(error: BaseException) -> str:
    """The exception, and the last line that ran in the audited function's own file."""
    summary = " ".join("".join(format_exception_only(error)).split())
    frames = extract_tb(error.__traceback__)[2:]  # the first two are the audit's
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f"{summary:.200}" + (f" (in {own[-1].name}, line {own[-1].lineno})" if own else "")
