"""The parts of the report that --rotate and --outliers add."""

import sys
from collections.abc import Iterator
from math import isfinite

from ...core.summary import number_grid
from ...estimator.inputs import shown_names
from ...render.blocks import Block, Facts, Grid, Heading, Paragraph
from ...render.document import Document
from ...render.english import counted
from .results import Results

MOST_LISTED = 30  # outliers
MOST_VARIABLES = 100


def show_findings(results: Results, *, aside: bool) -> None:
    """Print them. They go `aside`, to standard error, if standard output has the scores."""
    blocks: list[Block] = []
    if results.rotated and not aside:
        blocks += _rotation(results)
    if results.outliers:
        blocks += _outliers(results)
    if blocks:
        print(Document(blocks), file=sys.stderr if aside else sys.stdout)


def _rotation(results: Results) -> Iterator[Block]:
    model, rotated = results.model, results.rotated
    names = shown_names(model.feature_names_in_, model.n_features_in_)
    yield Heading("Rotated loadings (varimax, with Kaiser's normalisation)")
    if len(names) <= MOST_VARIABLES:
        yield number_grid(names, results.titles, rotated.loadings)
    else:
        yield Paragraph("There are too many to print: use --json, or -o OUT.xlsx.")
    rows = zip(results.titles, rotated.variances, rotated.variance_ratios)
    cells = [[title, f"{variance:.6g}", f"{share:.1%}"] for title, variance, share in rows]
    yield Grid(["", "Variance", "Share"], cells, "lrr")


def _outliers(results: Results) -> Iterator[Block]:
    rows, limits = results.flagged(results.outliers.ranked()), results.outliers.limits
    shown = [f"{x:.4g}" if isfinite(x) else "none: keep fewer components" for x in limits]
    yield Heading("Outliers")
    yield Facts(
        [
            ("Level", f"{100 * results.level:g}% of normal rows are within each limit"),
            ("T² limit", shown[0]),
            ("Residual limit", shown[1]),
            ("Past a limit", f"{len(rows):,} of {counted(len(results.table), 'row')}"),
        ]
    )
    cells = [
        [
            r["row"],
            f"{r['t2']:.4g}",
            f"{r['residual']:.4g}",
            ", ".join(r["past"]).replace("t2", "T²"),
        ]
        for r in rows[:MOST_LISTED]
    ]
    if cells:
        yield Grid(["", "T²", "Residual", "Past"], cells, "lrrl")
    if len(rows) > MOST_LISTED:
        yield Paragraph(
            f"These are the {MOST_LISTED} furthest out: --json and a workbook have all."
        )
