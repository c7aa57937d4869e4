"""What an audit found, and how it reads."""

from collections import Counter
from dataclasses import dataclass
from textwrap import wrap
from typing import NamedTuple

from ..core.array import Matrix
from .gallery import Case

WIDTH = 69  # of the text beside a label, to make 80 in all
LISTED = 5  # further failures that are named, for each kind of matrix
TYPED_OUT = 36  # entries in the largest input that is printed


class Failure(NamedTuple):
    """What went wrong on one case, and the usual reason."""

    case: Case
    problem: str
    reason: str

    @property
    def matrix(self) -> Matrix:
        return self.case.matrix

    def __str__(self) -> str:
        return f"{self.case.name}: {self.problem}"


@dataclass(frozen=True)
class AuditReport:
    """The verdict on a function. It is true if the function passed, and `str` explains it.

    `failures` has the ordinary matrices first, and the smallest first. `skipped` has the cases
    that were not tried, because the function had hung too often.
    """

    title: str
    cases: tuple[Case, ...]
    failures: list[Failure]
    skipped: tuple[Case, ...]
    shortened: int  # answers that gave only the top values

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def passed_ordinary(self) -> bool:
        return all(failure.case.extreme for failure in self.failures)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        lines = [f"{self.title}: {'passed' if self.passed else 'FAILED'}"]
        lines += [self._tally(extreme) for extreme in (False, True)]
        if self.shortened:
            lines.append(f"  {self.shortened} of the answers gave only the top values.")
        for extreme in (False, True):
            if failures := [f for f in self.failures if f.case.extreme == extreme]:
                lines += ["", *_details(failures)]
        return "\n".join(lines)

    __repr__ = __str__

    def _tally(self, extreme: bool) -> str:
        total, failed, skipped = (
            sum(case.extreme == extreme for case in cases)
            for cases in (self.cases, [failure.case for failure in self.failures], self.skipped)
        )
        line = f"  {_kind(extreme)} matrices: {total - failed - skipped} of {total} passed"
        return line + (f", {skipped} not tried after repeated hangs" if skipped else "")


def _details(failures: list[Failure]) -> list[str]:
    """The first failure in full, and then the rest in brief."""
    (case, problem, reason), *others = failures
    lines = [f"Smallest {_kind(case.extreme)} failure: {case.name}"]
    lines += _item("input", _typed_out(case.matrix))
    lines += _item("problem", wrap(problem, WIDTH)) + _item("usually", wrap(reason, WIDTH))
    if others:
        more = [f"and {len(others) - LISTED} more"] if len(others) > LISTED else []
        lines += _item("also", [failure.case.name for failure in others[:LISTED]] + more)
        commonest, _ = Counter(failure.reason for failure in others).most_common(1)[0]
        if commonest != reason:
            lines += _item("mostly", wrap(commonest, WIDTH))
    return lines


def _typed_out(A: Matrix) -> list[str]:
    """Every digit, so that the matrix can be pasted into a program."""
    if sum(map(len, A)) > TYPED_OUT:
        return ["too long to print: each of report.failures has its .matrix"]
    text = str(A.tolist())
    return [text] if len(text) <= WIDTH else text.replace("], ", "],\n ").splitlines()


def _item(label: str, lines: list[str]) -> list[str]:
    return [f"  {'' if i else label + ':':9}{line}" for i, line in enumerate(lines)]


def _kind(extreme: bool) -> str:
    return "extreme" if extreme else "ordinary"
