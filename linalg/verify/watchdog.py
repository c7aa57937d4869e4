"""Running someone else's function, which may raise anything or never return.

It runs in a thread of this process, so it can be any callable, on any system. Python cannot kill a
thread, but a debugger's hook can raise an exception in one, before whatever it runs next.
A thread that is waiting, or is inside compiled code, stops only when it gets back to Python; it is
a daemon, so it does not keep the program alive.
"""

import sys
from collections.abc import Callable
from threading import Thread, current_thread
from types import FrameType
from typing import Any, NamedTuple, NoReturn

ATTEMPTS, PAUSE = 25, 0.02  # to stop a thread; seconds between them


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
    thread = Thread(target=_call, args=(function, outcomes), name="audited function", daemon=True)
    thread.start()
    try:
        thread.join(seconds)
        return outcomes[0] if outcomes else Outcome(hung=True)
    finally:  # Ctrl-C must not leave it running either
        for _ in range(ATTEMPTS):
            if not outcomes:
                _set_traps(sys._current_frames().get(thread.ident or 0))
                thread.join(PAUSE)


def _call(function: Callable[[], Any], outcomes: list[Outcome]) -> None:
    sys.settrace(_ignore)  # a frame's own hook is heeded only while its thread has one
    try:
        outcomes.append(Outcome(result=function()))
    except BaseException as error:
        outcomes.append(Outcome(error=error))


def _set_traps(frame: FrameType | None) -> None:
    """Make this frame and its callers raise when they go on, if `_call` is what runs them."""
    frames = []
    while frame and frame.f_code is not _call.__code__:
        frames.append(frame)
        frame = frame.f_back
    if frame:
        for inner in frames:
            inner.f_trace = _trap
            inner.f_trace_opcodes = True  # `while True: pass` on one line never starts another


def _ignore(frame: FrameType, event: str, argument: Any) -> None:
    return None


def _trap(frame: FrameType, event: str, argument: Any) -> NoReturn:
    raise _OutOfTime(current_thread())


class _OutOfTime(BaseException):
    """Passes through `except Exception`, and comes back if a bare `except:` discards it."""

    def __del__(self) -> None:
        if self.args[0] is current_thread():  # the garbage collector may run in any thread
            _set_traps(sys._getframe().f_back)
            sys.settrace(_ignore)  # Python removes a hook that has raised
