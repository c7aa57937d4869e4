"""Marking one file: run its steps in another process, and judge here what they returned."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from linalg.verify.faults import Fault, confirmed

from .forbidden import forbidden_uses
from .isolation import run_calls
from .steps import STEPS, Step
from .worker import Reply

PASSED, FAILED, NOT_WRITTEN = "passed", "failed", "not written"
CHANGED = "It changes its argument, which can break a step that calls it."


class Mark(NamedTuple):
    """The first line of the message is a summary. The other lines give the facts of a failure."""

    status: str
    message: str = ""


class Submission(NamedTuple):
    file: str
    error: str | None  # Why the file cannot be loaded.
    forbidden: list[str]
    steps: dict[str, Mark]

    def having(self, status: str) -> list[str]:
        return [name for name, mark in self.steps.items() if mark.status == status]

    @property
    def is_complete(self) -> bool:
        return not self.forbidden and len(self.having(PASSED)) == len(self.steps)


def mark_file(file: str, steps: Sequence[str], ddof: int, timeout: float) -> Submission:
    """Mark these steps. `timeout` is in seconds, for the loading and for each step."""
    path = Path(file).absolute()
    forbidden = forbidden_uses(path)
    calls = {name: STEPS[name].inputs for name in steps}
    loading, replies = run_calls(path, calls, timeout)
    if "result" not in loading:
        marks = dict.fromkeys(steps, Mark(FAILED, "The file cannot be loaded."))
        return Submission(file, _why_not_loaded(loading), forbidden, marks)
    marks = {name: _mark_step(name, replies[name], ddof) for name in steps}
    return Submission(file, None, forbidden, marks)


def _why_not_loaded(reply: Reply) -> str:
    error = f"Loading it {_accident(reply)}."
    if "stopped" not in reply and not reply["frames"]:  # No line ran, so Python could not read it.
        is_encoding = any(words in error for words in ("null bytes", "utf-8", "U+FFFD"))
        return error + (" Save the file as UTF-8." if is_encoding else "")
    if reply.get("kind") in ("ImportError", "ModuleNotFoundError"):
        return error
    return (
        f"{error} Code outside the functions runs when the file is loaded, with no keyboard. "
        'Put your own trials under `if __name__ == "__main__":`.'
    )


def _mark_step(name: str, replies: list[Reply], ddof: int) -> Mark:
    """The inputs go from small to large, so the first failure is the smallest."""
    if "missing" in replies[0]:
        return Mark(NOT_WRITTEN, f"The file has no function called {name}.")
    if (unwritten := _unwritten(replies[0])) == name:
        return Mark(NOT_WRITTEN)
    if unwritten:
        return Mark(FAILED, f"It calls {unwritten}, which is not written yet.")
    step, faults, failures = STEPS[name], [], []
    for arguments, reply in zip(step.inputs, replies):
        if "result" in reply:
            fault = step.fault(reply["result"], arguments, ddof)
        else:
            fault = Fault(f"it {_accident(reply)}")
        if fault:
            faults.append(fault._replace(general=arguments is step.inputs[-1]))
            failures.append((arguments, reply))
    if faults and not (step.needs_only_one and len(faults) < len(replies)):
        return Mark(FAILED, _facts(step, confirmed(faults)[0], *failures[0]))
    return Mark(PASSED, CHANGED if any(reply.get("changed") for reply in replies) else "")


def _facts(step: Step, fault: Fault, arguments: tuple[Any, ...], reply: Reply) -> str:
    named = zip(step.parameters.split(), arguments)
    facts = {
        "input": "\n".join(f"{name} = {_in_full(value)}" for name, value in named),
        "expected": fault.expected or step.returns,
        "returned": fault.came or (f"{reply['result']!r:.200}" if "result" in reply else ""),
        "cause": fault.cause,
        "printed": reply.get("printed", "").strip(),
        "note": CHANGED if reply.get("changed") else "",
    }
    lines = [f"{fault.problem[0].upper()}{fault.problem[1:].removesuffix('.')}."]
    for label, text in facts.items():
        lines += [f"{label + ':':10}" + text.replace("\n", "\n" + " " * 10)] if text else []
    return "\n".join(lines)


def _in_full(value: Any) -> str:
    """An argument as it can be typed, so that the learner can repeat the call."""
    return re.sub(r"\.0\b", "", repr(value))


def _unwritten(reply: Reply) -> str | None:
    """The step that raised NotImplementedError, if one did."""
    raised = reply.get("kind") == "NotImplementedError" and reply["frames"]
    return str(raised[-1][0]) if raised and raised[-1][0] in STEPS else None


def _accident(reply: Reply) -> str:
    """What happened to a call that did not return."""
    if "stopped" in reply:
        return str(reply["stopped"])
    places = [f"{name}, line {line}" for name, line in reversed(reply["frames"])]
    where = ", called from ".join(dict.fromkeys(places))
    return f"raised {reply['error']}" + (f" (in {where})" if where else "")
