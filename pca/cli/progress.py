"""A line on the terminal that shows that a long job is still alive."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from ..render.terminal import pad, printable, width, wrap

DELAY = 2.0  # seconds before anything is shown
INTERVAL = 0.25


@contextmanager
def progress(what: str) -> Iterator[Callable[[str], None]]:
    """`with progress("fitting") as report:`, and `report("step 3")` adds a detail to the line.

    A thread redraws the line. Where there are no threads, as in a browser, `report` does.
    """
    if not sys.stderr.isatty():
        yield lambda detail: None
        return
    from threading import Event, Thread  # only a terminal needs them

    text, started, finished = what, monotonic(), Event()
    longest, due = 0, started + DELAY

    def draw() -> None:
        nonlocal longest, due
        line = wrap(printable(f"{text} ({monotonic() - started:.0f} s)"), _columns() - 1)[0]
        longest, due = max(longest, width(line)), monotonic() + INTERVAL
        print("\r" + pad(line, longest, "l"), end="", file=sys.stderr, flush=True)

    def report(detail: str) -> None:
        nonlocal text
        text = f"{what}: {detail}"
        if not drawer.is_alive() and monotonic() >= due:
            draw()

    def draw_until_finished() -> None:
        while not finished.wait(due - monotonic()):
            draw()

    drawer = Thread(target=draw_until_finished, daemon=True)
    with suppress(RuntimeError):  # "can't start new thread"
        drawer.start()
    try:
        yield report
    finally:
        finished.set()
        if drawer.is_alive():
            drawer.join()
        if longest:
            print(f"\r{'':{longest}}\r", end="", file=sys.stderr, flush=True)


def _columns() -> int:
    """A line that wraps could not be rubbed out."""
    try:
        return os.get_terminal_size(sys.stderr.fileno()).columns or 80
    except OSError:
        return 80
