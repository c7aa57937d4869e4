"""The program that loads one submission and calls its functions, in a process of its own.

It reads a job from the folder that is named on its command line, and adds a line to a file of
replies for the loading and for each call. It judges nothing. If time runs out, `faulthandler`
records the line that was running, and ends the process. That needs no signal and no fork, it works
even inside compiled code, and no `except` in the submission can prevent it.
"""

import faulthandler
import json
import os
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib.util import spec_from_file_location
from io import BytesIO, TextIOWrapper
from pathlib import Path
from reprlib import repr as short_repr
from traceback import extract_tb, format_exception_only
from types import ModuleType, SimpleNamespace
from typing import Any, TextIO

from linalg.verify.calling import as_lists, call

MOST_MEMORY = 2**30  # In bytes. numpy, pandas and matplotlib together need under a quarter of this.
OUT_OF_MEMORY = 112  # An exit code. Any that a learner is unlikely to use would do.
MOST_PRINTED = 400  # In bytes: about five lines, to show beside a failure.
MOST_CALLS = 4  # In a traceback. That reaches from `pca` through `covariance` down to `dot`.
LONGEST_RESULT = 50_000  # In characters of JSON. The longest right answer has about 1,000.

Reply = dict[str, Any]


class Printed(BytesIO):
    """Keeps the start of what is printed, so that printing for ever fills no memory or disk."""

    def write(self, data: Any) -> int:
        super().write(data[: max(0, MOST_PRINTED - self.tell())])
        return len(data)

    def close(self) -> None:
        """It stays open even if the submission wraps it in a stream of its own, and closes that."""


def main() -> None:
    folder = Path(sys.argv[1])
    job = json.loads((folder / "job").read_bytes())
    limit_memory()
    find_helpers_beside(Path(job["path"]))
    sys.argv = [job["path"]]
    with open(folder / "replies", "w", buffering=1) as file, open(folder / "stuck", "w") as stuck:
        for reply in replies(job, stuck):
            print(json.dumps(reply), file=file)
    os._exit(0)  # An ordinary exit would wait for any thread that the submission has started.


def replies(job: dict[str, Any], stuck: TextIO) -> Iterator[Reply]:
    """A reply for the loading, and then one for each call. Each step has the whole time limit."""
    path = job["path"]
    module = sys.modules["submission"] = ModuleType("submission")
    module.__file__ = path
    faulthandler.dump_traceback_later(job["timeout"], exit=True, file=stuck)
    loading = attempt(path, partial(load, path, module))
    yield loading
    for name, inputs in {} if "error" in loading else job["calls"].items():
        faulthandler.dump_traceback_later(job["timeout"], exit=True, file=stuck)
        for arguments in inputs:
            if name in vars(module):
                yield attempt(path, partial(answer, vars(module)[name], arguments))
            else:
                yield {"missing": True}


def load(path: str, module: ModuleType) -> Reply:
    exec(compile(Path(path).read_bytes(), path, "exec"), vars(module))
    return {"result": None}


def answer(function: Callable[..., Any], arguments: list[Any]) -> Reply:
    """What the function returns, as JSON can hold it, and whether it changed its arguments."""
    used: list[Any] = []

    def watched(*given: Any) -> Any:
        used[:] = given
        return within_memory(function, *given)

    text = json.dumps(call(watched, *arguments), default=number_or_text, skipkeys=True)
    result = json.loads(text) if len(text) <= LONGEST_RESULT else "a result that is far too long"
    return {"result": result, "changed": as_lists(used) != arguments}


def number_or_text(thing: Any) -> float | str:
    try:
        return float(thing)
    except (TypeError, ValueError):
        return short_repr(thing)


def attempt(path: str, action: Callable[[], Reply]) -> Reply:
    """The reply of the action, or else what it raised; and what it printed."""
    printed = Printed()
    sys.stdout = sys.stderr = TextIOWrapper(printed, "utf-8", "replace", write_through=True)
    random.seed(0)  # With fixed seeds, a random start gets the same mark each time.
    with suppress(KeyError, AttributeError):
        sys.modules["numpy"].random.seed(0)
    try:
        reply: Reply = within_memory(action)
    except BaseException as error:
        own = [frame for frame in extract_tb(error.__traceback__) if frame.filename == path]
        reply = {"kind": type(error).__name__, "error": f"{summary(error):.300}"}
        reply["frames"] = [(frame.name, frame.lineno) for frame in own[-MOST_CALLS:]]
    return reply | {"printed": printed.getvalue().decode(errors="replace")}


def within_memory(function: Callable[..., Any], *arguments: Any) -> Any:
    """With no memory left, Python cannot even pass an error on, so the process ends at once."""
    try:
        return function(*arguments)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)


def summary(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error}"
    return " ".join(format_exception_only(error)[0].split())


def limit_memory() -> None:
    """Linux enforces this limit. On other systems only the time limit stops a runaway list."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower limit is already in force.
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


def find_helpers_beside(path: Path) -> None:
    """Let the submission import the modules beside it.

    Its folder is searched last, so that a classmate's random.py cannot hide the real one. But a
    linalg.py or pca.py there is the learner's own work, so it comes before our packages.
    """

    def find_spec(name: str, *_: object) -> Any:
        own = path.with_name(f"{name}.py")
        is_own = name in ("pca", "linalg") and own.is_file()
        return spec_from_file_location(name, own) if is_own else None

    for name in [name for name in sys.modules if name.partition(".")[0] in ("pca", "linalg")]:
        del sys.modules[name]
    sys.meta_path.insert(0, SimpleNamespace(find_spec=find_spec))
    sys.path.append(str(path.parent))
