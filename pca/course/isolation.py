"""Running a submission in another process, so that nothing it does by mistake stops the marker.

This protects against accidents. It is no defence against a file that is written to do harm.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from linalg import InputError

from .worker import OUT_OF_MEMORY, Reply

Calls = dict[str, list[Any]]  # For the name of each function, the arguments of each call.

# A figure must not open a window and wait. Each thread of numpy would reserve memory of its own.
ENVIRONMENT = {"MPLBACKEND": "Agg", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# Our packages may be in a clone that was never installed. They come first, in case another copy is,
# but only while the worker is imported, because other files in the clone could hide any module.
START = """
import sys
sys.path.insert(0, sys.argv[2])
from pca.course.worker import main
sys.path.append(sys.path.pop(0))
main()
"""
STARTING = 30  # Seconds that a busy machine may need to start Python.


def run_calls(path: Path, calls: Calls, timeout: float) -> tuple[Reply, dict[str, list[Reply]]]:
    """The reply to loading the file, and the replies to each step's calls.

    If a step ends the process, a new process goes on from the next step.
    """
    if sys.platform in ("emscripten", "wasi"):
        raise InputError("marking needs a second process, which Python in a browser cannot start")
    found: dict[str, list[Reply]] = {}
    while True:
        waiting = {name: inputs for name, inputs in calls.items() if name not in found}
        loading, *replies = _run_worker(path, waiting, timeout)
        if "result" not in loading:
            return loading, found
        for name, inputs in waiting.items():
            found[name], replies = replies[: len(inputs)], replies[len(inputs) :]
            if "stopped" in found[name][-1]:
                break
        if len(found) == len(calls):
            return loading, found


def _run_worker(path: Path, calls: Calls, timeout: float) -> list[Reply]:
    """The replies of one process, and then one more that says how the process ended."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        job = {"path": str(path), "calls": calls, "timeout": timeout}
        (folder / "job").write_text(json.dumps(job))
        (folder / "replies").touch()
        (folder / "stuck").touch()
        # -B leaves no __pycache__ among the submissions. -P keeps the folder out of sys.path.
        command = [sys.executable, "-B", "-P", "-c", START, name, str(Path(__file__).parents[2])]
        worker = subprocess.Popen(
            command,
            cwd=_working_folder(path, folder / "work"),
            env=os.environ | ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # The worker leads a process group, which its children join.
        )
        try:
            with suppress(subprocess.TimeoutExpired):  # A last resort: the worker keeps time.
                worker.wait(STARTING + timeout * (len(calls) + 1))
        finally:  # Ctrl-C must not leave the submission running either.
            _kill_with_children(worker)
        *lines, _unfinished = (folder / "replies").read_bytes().split(b"\n")
        stuck = (folder / "stuck").read_text(errors="replace")
    return [*map(json.loads, lines), {"stopped": _ending(path, worker.returncode, stuck, timeout)}]


def _kill_with_children(worker: subprocess.Popen[bytes]) -> None:
    """End the worker's whole process group. Windows has none, so there only the worker is ended."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # All of them have ended already.
            os.killpg(worker.pid, signal.SIGKILL)
    worker.kill()
    worker.wait()


def _working_folder(path: Path, folder: Path) -> Path:
    """A folder for the submission to write in. It gets a copy of each neighbour that it names."""
    folder.mkdir()
    with suppress(OSError):  # If a file cannot be read, the worker will report that.
        source = path.read_bytes()
        for other in path.parent.iterdir():
            if os.fsencode(other.name) in source and other.is_file():
                shutil.copyfile(other, folder / other.name)
    return folder


def _ending(path: Path, exit_code: int, stuck: str, timeout: float) -> str:
    if exit_code == OUT_OF_MEMORY:
        return "ran out of memory"
    if not stuck:
        return "ended Python, by an exit or a crash"
    # faulthandler lists the innermost call first, and writes a file's name with escapes.
    name = re.escape(path.name.encode("ascii", "backslashreplace").decode())
    place = re.search(rf'{name}", line (\d+) in (.*)', stuck)
    where = f" (in {place[2]}, line {place[1]})" if place else ""
    return f"was still running after {timeout:g} s{where}"
