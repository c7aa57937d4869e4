"""A run as one HTML file that works offline. Python records the steps; the page only shows them."""

import json
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from html import escape
from importlib.resources import files
from itertools import islice
from math import hypot, isfinite, sqrt
from random import Random
from string import Template
from typing import Any

from linalg import Floats, InputError, Rows, ShapeError, Step
from linalg.core.entries import listed
from linalg.core.messages import Advice, Option

from ..english import Keyword
from ..terminal import printable
from .answer import TABLES
from .frames import Film
from .recording import MOST_ENTRIES, Excerpt
from .stages import Stage, filling, stage_of

MOST_STEPS = 100_000
MOST_ROWS, MOST_COLUMNS = 500, 50  # A page keeps this much of a larger table.
SCRIPTS = "film drawing heatmap table plane cloud vector bars curve scene controls"
TITLES = dict.fromkeys(["eigen", "eigenvalues"], "Eigenvalues")
TITLES |= dict.fromkeys(
    ["svd", "right_singular", "singular_values"], "Singular value decomposition"
)
TITLES |= {"qr": "QR factorisation", "pivoted_qr": "QR factorisation with pivoting"}
TITLES |= {"PCA": "Principal component analysis", "TSNE": "t-SNE"}
TITLES |= {"ProbabilisticPCA": "Probabilistic PCA", "BayesianPCA": "Bayesian PCA"}
METHODS = {"qr": "the QR algorithm", "unshifted-qr": "unshifted QR", "power": "power iteration"}
METHODS |= {"jacobi": "Jacobi's method", "golub-kahan": "Golub–Kahan", "cholesky": "Cholesky"}
METHODS |= {"lanczos": "Lanczos's method", "randomized": "random projections"}


def steps_page(
    function: Callable[..., Any],
    A: Rows,
    /,
    *,
    first: int | None = None,
    skip_solver: bool = False,
    title: str | None = None,
    labels: Iterable[Any] | None = None,
    **options: Any,
) -> str:
    """Run an algorithm, and return an HTML page on which a reader can step through the run.

    Args:
        function: The algorithm. It may be any function that `linalg.steps` takes, such as `eigen`
            or `PCA().fit`.
        A: The matrix, or the data, to run it on.
        first: Keep only this many steps. None keeps them all.
        skip_solver: Leave out the solver's steps, and keep only the other steps of a model's fit.
        title: The heading of the page. By default it names the algorithm.
        labels: A label for each row, which colours its point. By default, the labels of a `Table`.
        **options: These are passed to `function`.

    Returns:
        The text of the page, which needs no other file and no network. Save it as UTF-8. If the
        run does not converge, the page ends by saying so.

    Raises:
        InputError: The run has over 100,000 steps, `labels` has the wrong length, or `function`
            refuses its input. A matrix of over 2,500 entries is also refused, unless a model is
            being fitted to it.

    >>> from linalg import svd
    >>> steps_page(svd, [[3, 0], [4, 5]], method="golub-kahan")[:15]
    '<!doctype html>'
    """
    excerpt = Excerpt(function, A, first, options, skip_solver=skip_solver)
    labels = getattr(A, "labels", None) if labels is None else labels
    return page_of(excerpt, title_of(function, options) if title is None else title, labels)


def title_of(function: Callable[..., Any], options: dict[str, Any]) -> str:
    model = getattr(function, "__self__", None)
    name = function.__name__ if model is None else type(model).__name__
    method = METHODS.get(options.get("method", getattr(model, "solver", "")))
    title = TITLES.get(name) or name.replace("_", " ").capitalize()
    return f"{title} by {method}" if method else title


def page_of(excerpt: Excerpt, title: str, labels: Iterable[Any] | None) -> str:
    n = excerpt.height
    given = () if labels is None else listed(labels, "labels")
    if labels is not None and len(given) != n:
        raise ShapeError(
            Option("labels"), f" needs one for each of the {n:,} rows, but has {len(given):,}"
        )
    run, sample = _record(excerpt)
    run["labels"] = [printable(str(given[i])) for i in sample] if given else None
    # Base64 has no character that means anything in HTML, so no sentence can escape from it.
    packed = b64encode(zlib.compress(json.dumps(run, separators=(",", ":")).encode()))
    return Template(_asset("page.html")).substitute(
        title=escape(printable(title)),
        style=_asset("page.css"),
        run=packed.decode(),
        script="\n".join(_asset(f"{name}.js") for name in SCRIPTS.split()),
    )


def _record(excerpt: Excerpt) -> tuple[dict[str, Any], list[int]]:
    """What the scripts need to know of the run, and which rows of a table they are given."""
    if excerpt.size > MOST_ENTRIES and not excerpt.fits_model:
        raise InputError(
            f"a page shows a matrix of at most {MOST_ENTRIES:,} entries, such as 50 × 50, but this "
            f"one has {excerpt.size:,}: use a smaller matrix, or show the steps as text"
        )
    given, rest = excerpt.start()
    steps = list(islice(rest, MOST_STEPS + 1))  # Building the matrices is slow, so count first.
    if len(steps) > MOST_STEPS:
        raise InputError(
            f"a page holds at most {MOST_STEPS:,} steps, and this run has more: use another method",
            Advice(", or ask for only the first few with ", Keyword("first")),
        )
    ranked = _most_varying_first(given, is_data=excerpt.input.down == "rows")
    kept = {"rows": _sample(excerpt), "variables": sorted(ranked[:MOST_COLUMNS])}
    film, notes = Film([[row[j] for j in kept["variables"]] for row in given]), {}

    def add(stage: Stage, step: Step, matrix: Sequence[Floats]) -> None:
        height, width = len(matrix), len(matrix[0]) if len(matrix) else 0
        down: Sequence[int] = range(height)
        across: Sequence[int] = range(width)
        if height and stage.picture not in ("matrix", "vector"):  # A table is cut down to size.
            down = kept.get(stage.down, down[:MOST_COLUMNS])
            across = kept.get(stage.across, across[:MOST_COLUMNS])
            matrix = [[row[j] for j in across] for row in map(matrix.__getitem__, down)]
        if stage not in notes:
            names = excerpt.headings(stage.down, down), excerpt.headings(stage.across, across)
            notes[stage] = {"names": names, "whole": (height, width), "chapter": step.chapter}
        film.add(stage, step, matrix)

    opening = Step("", "", excerpt.opening, lambda: given, chapter="input")
    add(excerpt.input, opening, excerpt.matrix(excerpt.input, opening))
    beside = []  # Each of these tables is shown beside the picture of one step.
    for number, step in enumerate(steps, 1):
        stage = stage_of(step)
        if filled := getattr(step, "filled", None):
            add(filling(stage), step, filled())
            beside.append((number, TABLES["weights_"], step.matrix))
        else:
            add(stage, step, excerpt.matrix(stage, step))
    beside += [(len(steps), stage, matrix) for stage, matrix in excerpt.answer]
    for _, stage, matrix in beside:
        add(stage, Step("", "", "", list), matrix)
    stages = [s._asdict() | notes[s] | {"peak": peak} for s, peak in film.peaks.items()]
    rows, columns = kept["rows"], kept["variables"]
    return {
        "fields": film.fields(),
        "stages": stages,
        "beside": [number for number, _, _ in beside],
        "last": len(steps),
        "outcome": excerpt.outcome,
        "ending": excerpt.ending,
        "rowNumbers": [excerpt.row_numbers[i] for i in rows],
        "columnNumbers": [j + 1 for j in columns],
        # These two count only the rows and the columns that are kept, from 0.
        "bySpread": [columns.index(j) for j in ranked[:MOST_COLUMNS]],
        "filled": [
            [place for place, j in enumerate(columns) if j in excerpt.filled.get(i, ())]
            for i in rows
        ],
    }, rows


def _sample(excerpt: Excerpt) -> list[int]:
    """Rows chosen at random. Up to half are taken first from the rows with missing values."""
    random, n = Random(0), excerpt.height
    incomplete = random.sample(list(excerpt.filled), min(len(excerpt.filled), MOST_ROWS // 2))
    chosen = dict.fromkeys(incomplete + random.sample(range(n), min(n, MOST_ROWS)))
    return sorted(islice(chosen, MOST_ROWS))


def _most_varying_first(given: Sequence[Floats], *, is_data: bool) -> list[int]:
    """The columns, from the one that varies most. A covariance matrix says so on its diagonal."""

    def spread(j: int) -> float:
        if not is_data:
            return given[j][j] if j < len(given) else 0.0
        column = [row[j] for row in given if isfinite(row[j])]
        mean = sum(x / len(column) for x in column)
        return hypot(*[x - mean for x in column]) / sqrt(len(column))

    return sorted(range(len(given[0])), key=spread, reverse=True)


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
