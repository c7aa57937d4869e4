"""Trying anyone's function on a gallery of inputs whose answers are known."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from threading import TIMEOUT_MAX
from typing import Any, NamedTuple

from ..core.checks import one_of, truth_value
from ..core.entries import finite_float
from ..core.errors import InputError
from ..core.messages import Option
from .answers import read_answer
from .calling import call, described
from .causes import easier_cases
from .faults import Fault, confirmed
from .gallery import Case, eigen_gallery, svd_gallery
from .judge import Judge
from .report import NEARLY_RIGHT, AuditReport, Failure
from .residuals import rounding_unit
from .watchdog import Outcome, run_within

RATIO_LIMIT = 100  # The default tolerance, in units of nε. A good solver's error is about 1.
TIMEOUT = 5.0  # The seconds allowed for one matrix.
MAX_HANGS = 3  # After this many timeouts, the rest of the gallery is skipped.

Solver = Callable[[Any], Any]
Judging = Callable[[Case, Any], Fault | None]


def audit_eigen(
    function: Solver,
    *,
    extreme: bool = True,
    complete: bool = False,
    matrices: str = "all",
    tol: float | None = None,
    timeout: float = TIMEOUT,
) -> AuditReport:
    """Try an eigenvalue function on symmetric matrices, and return an `AuditReport`.

    Args:
        function: It is given a list of rows, or a numpy array if lists make it raise. It returns
            `(values, vectors)`, with the vectors in columns, in any order and with any signs. It
            may also return one `(value, vector)`, or the values alone. If it gives only some of
            the values, they must be the top ones: the highest, or the largest in size.
        extreme: False leaves out the matrices that were made to break a solver.
        complete: True demands every value, with its vector.
        matrices: "all", or "positive definite" for only those whose eigenvalues are all positive.
        tol: The relative error allowed. The default is 100nε for an n × n matrix, where ε is the
            machine epsilon. A library should meet that. For homework, use 1e-6.
        timeout: The seconds allowed for each matrix.

    Raises:
        InputError: If an argument is invalid. An error that the function raises is not passed on,
            but is listed in the report as a failure.

    >>> from linalg import eigen
    >>> audit_eigen(eigen, extreme=False)
    Eigenvalue audit: passed all 24 ordinary matrices
    """
    everything = one_of("matrices", matrices, ("all", "positive definite")) == "all"
    cases = [case for case in eigen_gallery() if everything or case.values[-1] > 0]
    return _audit_solver(function, cases, extreme, complete, tol, timeout, is_svd=False)


def audit_svd(
    function: Solver,
    *,
    extreme: bool = True,
    complete: bool = False,
    tol: float | None = None,
    timeout: float = TIMEOUT,
) -> AuditReport:
    """Try an SVD function on square, tall and wide matrices, and return an `AuditReport`.

    Args:
        function: It is given a list of rows, or a numpy array if lists make it raise. It returns
            `(U, S, Vt)`, which may be thin, full, or only the top k singular values with their
            vectors. It may also return one `(u, s, v)`, or S alone.
        extreme: False leaves out the matrices that were made to break a solver.
        complete: True demands every singular value, with its vectors.
        tol: The relative error allowed. The default is 100nε, where n is the longer side of the
            matrix and ε is the machine epsilon. For homework, use 1e-6.
        timeout: The seconds allowed for each matrix.

    Raises:
        InputError: If an argument is invalid. An error that the function raises is not passed on,
            but is listed in the report as a failure.

    >>> from linalg import singular_values
    >>> audit_svd(singular_values, extreme=False)
    SVD audit (no vectors were checked): passed all 25 ordinary matrices
    """
    return _audit_solver(function, svd_gallery(), extreme, complete, tol, timeout, is_svd=True)


def _audit_solver(
    function: Solver,
    cases: Sequence[Case],
    extreme: bool,
    complete: bool,
    tol: float | None,
    timeout: float,
    is_svd: bool,
) -> AuditReport:
    check_options(function, tol, timeout)
    complete = truth_value("complete", complete)

    def judge(case: Case, result: Any, by_size: bool = False) -> Fault | None:
        allowed = RATIO_LIMIT * rounding_unit(case.matrix) if tol is None else float(tol)
        return Judge(case, allowed, is_svd, complete, by_size).fault(result)

    audit = Audit(
        title="SVD audit" if is_svd else "Eigenvalue audit",
        inputs="matrices",
        run=lambda case: call(function, case.matrix.tolist()),
        easier_cases=partial(easier_cases, is_svd=is_svd),
        timeout=timeout,
    )
    tried = audit.outcomes(cases, extreme)
    unchecked = "" if complete else _left_unchecked(tried, is_svd)
    chosen: Judging = judge
    if unchecked and not is_svd:
        # "Top" has two meanings for eigenvalues. The function may use either, but only one.
        meanings: list[Judging] = [partial(judge, by_size=True), judge]
        chosen = min(meanings, key=lambda each: len(_faults(each, tried)))
    return audit.report(tried, chosen, unchecked)


def check_options(function: Any, tol: float | None, timeout: float) -> None:
    """Refuse arguments that no audit can use."""
    if not callable(function):
        raise InputError(f"an audit takes a function, not its result, but got {function!r:.40}")
    if tol is not None and not 0 < finite_float(tol, "tol") < 1:
        raise InputError(Option("tol"), f" is a relative error, between 0 and 1, but is {tol!r}")
    if finite_float(timeout, "timeout") <= 0:
        raise InputError(
            Option("timeout"), f" must be a positive number of seconds, but is {timeout!r}"
        )


Tried = list[tuple[Case, Outcome | None]]  # A case that was skipped has no outcome.


class Audit(NamedTuple):
    """What the audits share: run the function on each case, judge it, and test the causes.

    `run` calls the function on a case. `easier_cases` gives other forms of a case, each with what
    we know if the function passes that form. `inputs` is the word for the cases in the report.
    """

    title: str
    inputs: str
    run: Callable[[Case], Any]
    easier_cases: Callable[[Case], Iterable[tuple[str, Case]]]
    timeout: float

    def outcomes(self, cases: Sequence[Case], extreme: bool) -> Tried:
        """Each case, with what the function did on it."""
        extreme = truth_value("extreme", extreme)
        tried: Tried = []
        for case in cases:
            if extreme or not case.extreme:
                hangs = sum(outcome.hung for _, outcome in tried if outcome)
                tried.append((case, self._outcome(case) if hangs < MAX_HANGS else None))
        return tried

    def report(self, tried: Tried, judge: Judging, unchecked: str = "") -> AuditReport:
        """The verdict on those outcomes. `unchecked` says what the answers left out."""
        found = _faults(judge, tried)
        failures, hung = [], False
        for (case, _), fault in zip(found, confirmed([fault for _, fault in found])):
            reason = fault.cause
            for finding, easier in self.easier_cases(case):
                # A near miss could pass by luck. One more hang is all that the user must wait for.
                if not reason and fault.error > NEARLY_RIGHT and not hung:
                    outcome = self._outcome(easier)
                    hung, reason = outcome.hung, "" if _fault(judge, easier, outcome) else finding
            problem, expected, came, error, *_ = fault
            failures.append(Failure(case, problem, reason, expected, came, error))
        cases = tuple(case for case, _ in tried)
        skipped = tuple(case for case, outcome in tried if not outcome)
        return AuditReport(self.title, cases, failures, skipped, self.inputs, unchecked)

    def _outcome(self, case: Case) -> Outcome:
        return run_within(min(float(self.timeout), TIMEOUT_MAX), partial(self.run, case))


def _fault(judge: Judging, case: Case, outcome: Outcome) -> Fault | None:
    if outcome.hung:
        return Fault("did not return in time")
    if outcome.error is not None:
        return Fault(f"raised {described(outcome.error)}")
    return judge(case, outcome.result)


def _faults(judge: Judging, tried: Tried) -> list[tuple[Case, Fault]]:
    judged = [(case, _fault(judge, case, outcome)) for case, outcome in tried if outcome]
    return [(case, fault) for case, fault in judged if fault]


def _left_unchecked(tried: Tried, is_svd: bool) -> str:
    """What the answers left out, in words."""
    counts, vectors_missing = set(), False
    for case, outcome in tried:
        with suppress(InputError):
            values, U, _ = read_answer(outcome and outcome.result, case.matrix.shape, is_svd)
            counts.add((len(values), len(case.values)))
            vectors_missing |= U is None and len(values) > 0
    if all(given >= most for given, most in counts):
        return "no vectors were checked" if vectors_missing else ""
    top = "the top value was" if max(counts)[0] == 1 else "the top values were"
    return f"only {top} checked" + (", and no vectors" if vectors_missing else "")
