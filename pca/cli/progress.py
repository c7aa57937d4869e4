"""A line on the terminal that shows that a long job is still alive."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from ..render.terminal import pad, printable, width, wrap

DELAY = 2.0  # seconds before anything is shown
INTERVAL = 0.25


@contextmanager
def progress(what: str) -> Iterator[Callable[[str], None]]:
    """`with progress("fitting") as report:`, and `report("step 3")` adds a detail to the line."""
    if not sys.stderr.isatty():
        yield lambda detail: None
        return
    from threading import Event, Thread  # only a terminal needs them

    text, started, finished = what, monotonic(), Event()

    def report(detail: str) -> None:
        nonlocal text
        text = f"{what}: {detail}"

    def draw_until_finished() -> None:
        longest = 0
        while not finished.wait(INTERVAL if longest else DELAY):
            line = wrap(printable(f"{text} ({monotonic() - started:.0f} s)"), _columns() - 1)[0]
            longest = max(longest, width(line))
            print("\r" + pad(line, longest, "l"), end="", file=sys.stderr, flush=True)
        if longest:
            print(f"\r{'':{longest}}\r", end="", file=sys.stderr, flush=True)

    drawer = Thread(target=draw_until_finished, daemon=True)
    drawer.start()
    try:
        yield report
    finally:
        finished.set()
        drawer.join()


def _columns() -> int:
    """A line that wraps could not be rubbed out."""
    try:
        return os.get_terminal_size(sys.stderr.fileno()).columns or 80
    except OSError:
        return 80
