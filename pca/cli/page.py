"""`--html`: a run as a page to step through."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import Any

from ..data.table import Table
from ..data.writing import write_file
from ..render.stepper.page import page_of, title_of
from ..render.stepper.recording import Excerpt
from .progress import progress
from .streams import tell
from .wording import worded


def write_page(
    args: Namespace,
    function: Callable[..., Any],
    table: Table,
    first: int | None = None,
    **options: Any,
) -> None:
    with progress("recording the steps"):
        excerpt = Excerpt(function, table, first, options, wording=partial(worded, args=args))
        page = page_of(excerpt, title_of(function, options), table.labels)
    write_file(args.html, page)
    tell(f"note: wrote {args.html}, to open in a browser")
