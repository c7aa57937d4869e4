"""The parts of the report that --rotate, --supplementary, --tests and --outliers add."""

import sys
from collections.abc import Iterator
from math import isfinite

from linalg import Matrix

from ...core.summary import MOST_LOADINGS, number_grid
from ...estimator.inputs import shown_names
from ...render.blocks import Block, Facts, Grid, Heading, Paragraph
from ...render.document import Document
from ...render.english import counted
from .results import Results

MOST_LISTED = 30  # The report lists at most this many outliers.
MOST_VARIABLES = 100  # With more variables, the report leaves out the rotated loadings.


def show_findings(results: Results, *, aside: bool) -> None:
    """Print the parts that end the report.

    They go `aside`, to standard error, if standard output has the scores.
    """
    blocks = [
        *(_supplementary(results) if results.supplementary else ()),
        *(results.tests.as_blocks() if results.tests else ()),
        *(_outliers(results) if results.outliers else ()),
    ]
    print(Document(blocks), file=sys.stderr if aside else sys.stdout)


def rotation_blocks(results: Results) -> Iterator[Block]:
    model, rotated = results.model, results.rotated
    names = shown_names(model.feature_names_in_, model.n_features_in_)
    yield Heading("Rotated loadings (varimax, with Kaiser's normalisation)")
    if len(names) <= MOST_VARIABLES:
        order = _variables_in_groups(rotated.loadings)
        yield number_grid([names[j] for j in order], results.titles, rotated.loadings.T[order].T)
    else:
        yield Paragraph("There are too many to print: use --json, or -o OUT.xlsx.")
    rows = zip(results.titles, rotated.variances, rotated.variance_ratios)
    cells = [
        [title, f"{variance:.6g}", f"{proportion:.1%}"] for title, variance, proportion in rows
    ]
    yield Grid(["", "Variance", "Proportion"], cells, "lrr")


def _variables_in_groups(loadings: Matrix) -> list[int]:
    """The variables, grouped by the component that each loads on most, with the largest first."""
    # Sizes are rounded so that loadings which tie stay in the order of the columns.
    sizes = [[float(f"{abs(x):.9g}") for x in variable] for variable in loadings.T]
    return sorted(range(len(sizes)), key=lambda j: (sizes[j].index(max(sizes[j])), -max(sizes[j])))


def _supplementary(results: Results) -> Iterator[Block]:
    found = results.correlations(results.rotated or results.model)
    titles = results.titles[:MOST_LOADINGS]
    which = "components" if titles == results.titles else f"first {len(titles)} components"
    cells = [[name, *[f"{r:z.4f}" for r in row[: len(titles)]]] for name, row in found.items()]
    yield Heading(f"Supplementary variables: correlations with the {which}")
    yield Grid(["", *titles], cells, "l" + "r" * len(titles))


def _outliers(results: Results) -> Iterator[Block]:
    rows, limits = results.flagged(results.outliers.ranked()), results.outliers.limits
    shown = [f"{x:.4g}" if isfinite(x) else "none: keep fewer components" for x in limits]
    yield Heading("Outliers")
    yield Facts(
        [
            (
                "Level",
                f"{100 * results.level:g}% of normally distributed rows are within each limit",
            ),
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
            f"These are the {MOST_LISTED} furthest out. For all, use --json or -o OUT.xlsx."
        )
