"""Running someone else's function, which may raise anything or never return.

Python cannot kill a call, but a debugger's hook can raise an exception in one, before whatever it
runs next. The call gets a daemon thread, so that one that is waiting, or is inside compiled code,
can be left behind. Where there are no threads, as in a browser, the hook watches the clock itself.
"""

import sys
from collections.abc import Callable
from opcode import opmap
from threading import Thread
from time import monotonic
from types import FrameType
from typing import Any, NamedTuple, NoReturn

ATTEMPTS, PAUSE = 25, 0.02  # We try this often to stop a thread, and wait this many seconds.
SPIN = bytes([opmap["JUMP_BACKWARD"], 1])  # `while True: pass`, which never starts a new line


class Outcome(NamedTuple):
    """A call returned `result`, or raised `error`, or else `hung`."""

    result: Any = None
    error: BaseException | None = None
    hung: bool = False


def run_within(seconds: float, function: Callable[[], Any]) -> Outcome:
    """Call the function, and stop it if it takes too long.

    >>> run_within(5, sys.exit)
    Outcome(result=None, error=SystemExit(), hung=False)
    """
    outcomes: list[Outcome] = []
    thread = Thread(target=lambda: outcomes.append(_call(function, _ignore)), daemon=True)
    thread.name = "audited function"
    try:
        thread.start()
    except RuntimeError:
        return _call_by_the_clock(function, monotonic() + seconds)
    try:
        thread.join(seconds)
        return outcomes[0] if outcomes else Outcome(hung=True)
    finally:  # Ctrl-C must not leave it running either
        for _ in range(ATTEMPTS):
            if not outcomes:
                _set_traps(sys._current_frames().get(thread.ident or 0))
                thread.join(PAUSE)


def _call_by_the_clock(function: Callable[[], Any], deadline: float) -> Outcome:
    def hook(frame: FrameType, event: str, argument: Any) -> Any:
        frame.f_trace_opcodes |= event == "call" and SPIN in frame.f_code.co_code
        return hook if monotonic() < deadline else _set_traps(frame)

    outcome = _call(function, hook)
    if isinstance(outcome.error, KeyboardInterrupt):  # in this thread, it is the user's
        raise outcome.error
    return outcome


def _call(function: Callable[[], Any], hook: Callable[..., Any]) -> Outcome:
    previous = sys.gettrace()
    sys.settrace(hook)  # a frame's own hook is heeded only while its thread has one
    try:
        return Outcome(result=function())
    except _OutOfTime:
        return Outcome(hung=True)
    except BaseException as error:
        return Outcome(error=error)
    finally:
        sys.settrace(previous)


def _stack(frame: FrameType | None) -> list[FrameType]:
    """This frame and its callers up to `_call`, or nothing if `_call` is not what runs it."""
    frames = []
    while frame and frame.f_code is not _call.__code__:
        frames.append(frame)
        frame = frame.f_back
    return [*frames, frame] if frame else []


def _set_traps(frame: FrameType | None) -> None:
    """Make this frame and its callers raise when they go on."""
    for inner in _stack(frame)[:-1]:
        # Not on lines: a loop may never leave its line, and Python 3.11.0 drops such an exception.
        inner.f_trace, inner.f_trace_opcodes, inner.f_trace_lines = _trap, True, False


def _ignore(frame: FrameType, event: str, argument: Any) -> None:
    return None


def _trap(frame: FrameType, event: str, argument: Any) -> NoReturn:
    raise _OutOfTime(_stack(frame)[-1:])


class _OutOfTime(BaseException):
    """Passes through `except Exception`, and comes back if a bare `except:` discards it."""

    def __del__(self) -> None:
        here = sys._getframe().f_back
        if _stack(here)[-1:] == self.args[0]:  # the garbage collector may run in any other call
            _set_traps(here)
            sys.settrace(_ignore)  # Python removes a hook that has raised
