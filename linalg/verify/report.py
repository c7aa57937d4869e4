"""What an audit found, and how it reads."""

from collections import Counter
from dataclasses import dataclass
from math import ceil, inf, log10
from textwrap import wrap
from typing import NamedTuple

from ..core.array import Matrix
from .gallery import Case

WIDTH = 68  # The width of the text beside a label, which makes 80 columns in all.
LISTED = 5  # This many further failures are named, for each kind of input.
TYPED_OUT = 36  # An input with more entries than this is not printed.
NEARLY_RIGHT = 1e-3  # An answer that has three digits is called inexact, and not wrong.


class Failure(NamedTuple):
    """What went wrong on one input of an audit.

    Attributes:
        case: The `Case` on which the function failed.
        matrix: The input of that case.
        problem: What is wrong, in words.
        reason: A cause that the audit has tested, or an empty string.
        expected: What the function should have returned, as text. It is empty after an exception.
        came: What the function did return, as text.
        error: The relative error, or infinity if there was nothing to measure.

    >>> from linalg import audit_eigen
    >>> failure = audit_eigen(lambda A: [A[i][i] for i in range(len(A))]).failures[0]
    >>> failure.problem, failure.expected, failure.came
    ('the values are wrong', '[5.56155, 1.43845]', '[4, 3]')
    """

    case: Case
    problem: str
    reason: str = ""
    expected: str = ""
    came: str = ""
    error: float = inf

    @property
    def matrix(self) -> Matrix:
        """The input on which the function failed. To debug, call it on `matrix.tolist()`."""
        return self.case.matrix

    def __str__(self) -> str:
        return f"{self.case.name}: {self.problem}"


@dataclass(frozen=True)
class AuditReport:
    """The verdict on a function. It is true only if the function passed, and it prints itself.

    Attributes:
        passed: Whether every input passed. This is also the report's truth value.
        passed_ordinary: Whether every ordinary input passed.
        failures: A `Failure` for each input that failed, ordinary ones first, and smallest first.
        cases: Every input, as a `Case`.
        skipped: The cases that were not tried, because the function had run out of time too often.
        unchecked: What the function left out of its answers, in words, or an empty string.
        title: The name of the audit, such as "SVD audit".
        inputs: The word that the report uses for its inputs: "matrices" or "tables".

    >>> from linalg import audit_eigen
    >>> report = audit_eigen(lambda A: [A[i][i] for i in range(len(A))])
    >>> bool(report), report.failures[0].came, report.unchecked
    (False, '[4, 3]', 'no vectors were checked')
    """

    title: str
    cases: tuple[Case, ...]
    failures: list[Failure]
    skipped: tuple[Case, ...]
    inputs: str
    unchecked: str

    @property
    def passed(self) -> bool:
        """Whether the function passed every input, ordinary and extreme."""
        return not self.failures

    @property
    def passed_ordinary(self) -> bool:
        """Whether the function passed every input that could appear in an ordinary exercise."""
        return all(failure.case.extreme for failure in self.failures)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        title = f"{self.title} ({self.unchecked})" if self.unchecked else self.title
        skipped = f"; {len(self.skipped)} {self.inputs} were not tried, after the timeouts"
        lines = [f"{title}: {self._verdict()}" + (skipped if self.skipped else "")]
        for extreme in (False, True):
            if failures := self._failures(extreme):
                lines += ["", *_details(failures)]
        return "\n".join(lines)

    __repr__ = __str__

    def _failures(self, extreme: bool) -> list[Failure]:
        return [failure for failure in self.failures if failure.case.extreme == extreme]

    def _verdict(self) -> str:
        """How the function did on the ordinary inputs, and only then on the extreme ones."""
        extreme = sum(case.extreme for case in self.cases)
        ordinary = f"{len(self.cases) - extreme} ordinary {self.inputs}"
        if failures := self._failures(extreme=False):
            worst = max(failure.error for failure in failures)
            if worst > NEARLY_RIGHT:
                return f"FAILED on {len(failures)} of {ordinary}"
            digits = -ceil(log10(worst))
            return (
                f"right to {digits} digits on all {ordinary}, but tol asks for more "
                f"(tol=1e-{digits} passes them)"
            )
        if self.failures:
            return f"passed all {ordinary}, but not {len(self.failures)} of {extreme} extreme ones"
        return f"passed all {ordinary}" + (f" and all {extreme} extreme ones" if extreme else "")


def _details(failures: list[Failure]) -> list[str]:
    """The first failure in full, and then the rest in brief."""
    (case, problem, reason, expected, came, error), *others = failures
    lines = [f"Smallest {'extreme' if case.extreme else 'ordinary'} failure: {case.name}"]
    lines += _item("input", _typed_out(case.matrix))
    problem += f" (relative error {error:.2g})" if error < inf else ""
    facts = {"problem": problem, "expected": expected, "returned": came, "cause": reason}
    for label, text in facts.items():
        lines += _item(label, wrap(text, WIDTH))
    more = [f"and {len(others) - LISTED} more"] if len(others) > LISTED else []
    lines += _item("also", [failure.case.name for failure in others[:LISTED]] + more)
    # Another failure may have a cause that the smallest one does not show.
    counts = Counter(other.reason for other in others if other.reason not in ("", reason))
    for commonest, _ in counts.most_common(1):
        name = next(other.case.name for other in others if other.reason == commonest)
        lines += wrap(f"On {name}: {commonest}", WIDTH, initial_indent="  ", subsequent_indent="  ")
    return lines


def _typed_out(A: Matrix) -> list[str]:
    """Every digit, so that the matrix can be pasted into a program."""
    if sum(map(len, A)) > TYPED_OUT:
        return ["too long to print: each of report.failures has its .matrix"]
    text = str(A.tolist())
    return [text] if len(text) <= WIDTH else text.replace("], ", "],\n ").splitlines()


def _item(label: str, lines: list[str]) -> list[str]:
    return [f"  {'' if i else label + ':':10}{line}" for i, line in enumerate(lines)]
