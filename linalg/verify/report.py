"""What an audit found, and how it reads."""

from collections import Counter
from dataclasses import dataclass
from math import ceil, inf, log10
from textwrap import wrap
from typing import NamedTuple

from ..core.array import Matrix
from .gallery import Case

WIDTH = 68  # of the text beside a label, to make 80 in all
LISTED = 5  # further failures that are named, for each kind of input
TYPED_OUT = 36  # entries in the largest input that is printed
NEARLY_RIGHT = 1e-3  # An answer that has three digits is called inexact, and not wrong.


class Failure(NamedTuple):
    """What went wrong on one `case`, whose input is `matrix`.

    `problem`, `expected` and `came` are the facts, in words. `reason` is a cause that was tested,
    or is empty. `error` is the relative error, or infinity if there was nothing to measure.
    """

    case: Case
    problem: str
    reason: str = ""
    expected: str = ""
    came: str = ""
    error: float = inf

    @property
    def matrix(self) -> Matrix:
        return self.case.matrix

    def __str__(self) -> str:
        return f"{self.case.name}: {self.problem}"


@dataclass(frozen=True)
class AuditReport:
    """The verdict on a function. It is true only if the function passed, and it prints itself.

    passed: whether every input passed. This is the report's truth value.
    passed_ordinary: whether every ordinary input passed.
    failures: a `Failure` for each input that failed, ordinary ones first, and smallest first.
    cases: every input, as a `Case`.
    skipped: the cases that were not tried, because the function had run out of time too often.
    unchecked: what the function left out of its answers, in words. It is empty if nothing was.

    >>> from linalg import audit_eigen
    >>> report = audit_eigen(lambda A: [A[i][i] for i in range(len(A))])
    >>> bool(report), report.failures[0].came, report.unchecked
    (False, '[4, 3]', 'no vectors were checked')
    """

    title: str
    cases: tuple[Case, ...]
    failures: list[Failure]
    skipped: tuple[Case, ...]
    inputs: str  # the word for them: matrices or tables
    unchecked: str

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def passed_ordinary(self) -> bool:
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
