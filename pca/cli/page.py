"""`--html`: a run as a page to step through."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import Any

from linalg import Steps, watchable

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
        wording, sequel = partial(worded, args=args), None
        if vars(args).get("rotate"):
            sequel = _rotation(None if args.covariance else table)
        excerpt = Excerpt(function, table, first, options, wording=wording, sequel=sequel)
        page = page_of(excerpt, title_of(function, options), table.labels)
    write_file(args.html, page)
    tell(f"note: wrote {args.html}, to open in a browser")


def _rotation(rows: Table | None) -> Callable[[Any], Any]:
    """The last chapter of a fit with --rotate, as a watchable function of the fitted model."""
    from ..core import story
    from ..core.varimax import Varimax, varimax

    def rotate(model: Any) -> Steps[Varimax]:
        rotated = varimax(model)
        scores = None if rows is None else rotated.transform(rows)
        yield story.rotation(rotated.loadings, rotated.variances, rotated.variance_ratios, scores)
        return rotated

    return watchable(rotate)
