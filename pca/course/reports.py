"""Marks as text for a learner, as rows for a lecturer, and as JSON for a program."""

import json
from collections.abc import Sequence
from textwrap import indent

from ..render.english import counted
from ..render.terminal import printable
from .marker import FAILED, NOT_WRITTEN, PASSED, Submission
from .steps import STEPS


def feedback(submission: Submission, most_failures: int = len(STEPS)) -> str:
    """A line for each step, the facts of the first failures, and what to do next."""
    file, error, forbidden, steps = submission
    lines = [f"{printable(file)}: {_score(submission)}", ""]
    numbers = {name: number for number, name in enumerate(STEPS, 1)}
    for name, (status, message) in {} if error else steps.items():
        summary = message.partition("\n")[0]
        lines.append(f"{numbers[name]:2}  {name:17}  {status:11}  {summary}".rstrip())
    failures = [] if error else submission.having(FAILED)
    for name in failures[:most_failures]:
        lines += ["", f"Step {numbers[name]}, {name}, failed."]
        lines += indent(steps[name].message, "  ").split("\n")
    lines += [error] if error else []
    lines += ["", *(f"Forbidden: {use}. Use your own code instead." for use in forbidden)]
    if failures:
        lines.append(f"Fix step {numbers[failures[0]]}, {failures[0]}.")
    if unwritten := submission.having(NOT_WRITTEN):
        lines.append(f"The next step to write is step {numbers[unwritten[0]]}, {unwritten[0]}.")
    if submission.is_complete:
        lines.append("Every step passes. Well done.")
    return "\n".join(map(printable, lines)).rstrip() + "\n"


def summary(submission: Submission) -> str:
    """One line about one file of a class."""
    uses = f"; forbidden: {', '.join(submission.forbidden)}" if submission.forbidden else ""
    return printable(f"{submission.file}: {_score(submission)}{uses}")


def _score(submission: Submission) -> str:
    passed = f"{len(submission.having(PASSED))} of {counted(len(submission.steps), 'step')} passed"
    return "the file cannot be loaded" if submission.error else passed


def as_rows(submissions: Sequence[Submission]) -> list[list[str]]:
    """A header, and a row for each file."""
    rows = [["file", "passed", *submissions[0].steps, "forbidden", "error"]]
    for submission in submissions:
        file, error, forbidden, steps = submission
        count, statuses = len(submission.having(PASSED)), [mark.status for mark in steps.values()]
        row = [file, str(count), *statuses, "; ".join(forbidden), error or ""]
        rows.append(list(map(printable, row)))
    return rows


def as_json(submissions: Sequence[Submission]) -> str:
    files = [
        one._asdict() | {"steps": {name: mark._asdict() for name, mark in one.steps.items()}}
        for one in submissions
    ]
    return json.dumps({"files": files}, indent=2) + "\n"
