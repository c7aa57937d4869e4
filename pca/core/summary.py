"""The report that `PCA.summary()` returns and `pca fit` prints."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from math import hypot

from linalg import Floats

from ..estimator.inputs import Names
from ..render.blocks import Block, Facts, Grid, Heading, Paragraph
from ..render.document import Document
from ..render.english import counted, divisor_name, listing
from .analysis import Analysis
from .n_components import TIE, above_chance

MOST_VARIANCES = 20  # The table of variances has at most this many rows.
MOST_COMPONENTS = 15  # With more components than this, only the first ten are shown.
MOST_VARIABLES = 30  # With more variables, only the largest entries of a component are shown.
MOST_LOADINGS = 8  # With more components than this, only three have their loadings shown.
BAR = 10  # A full cell of the bar stands for 10% of the variance.


def summarize(
    analysis: Analysis,
    n_samples: int | None,
    solver: str,
    k: int,
    names: Names,
    communalities: Floats,
    chance: Floats | None,
) -> Document:
    return Document(
        [
            Heading("Principal component analysis"),
            _what_was_analysed(analysis, n_samples, solver, k, names),
            *[Paragraph(f"Note: {note}") for note in notes_on(analysis, k, names, chance)],
            Heading("Variance"),
            *_variances(analysis, k),
            *_against_chance(analysis.proportions, chance),
            Heading("Components"),
            *_components(analysis, k, names),
            *_loadings(analysis, k, names, communalities),
        ]
    )


def _what_was_analysed(
    analysis: Analysis, n_samples: int | None, solver: str, k: int, names: Names
) -> Facts:
    n, ddof = analysis.n_samples, analysis.ddof
    scaling = [
        "centred" if analysis.centered or not n else "not centred",
        "standardised" if analysis.standardized else "not standardised",
    ]
    if analysis.whitened:
        scaling.append("scores whitened")
    chosen = " (chosen by auto)" if analysis.solver_was_chosen else ""
    set_aside = [f"{name} ({reason})" for name, reason in analysis.set_aside]
    divisor = f"{divisor_name(ddof)} = {n - ddof}" if n else "that of the matrix given"
    return Facts(
        [
            ("Rows", f"{n:,}" if n else f"{n_samples or 'none'}: a covariance matrix was given"),
            ("Columns", f"{len(names):,}: {listing(names, 15 if len(names) <= 16 else 4)}"),
            ("Set aside", ", ".join(set_aside) or "nothing"),
            ("Scaling", ", ".join(scaling)),
            ("Divisor", f"{divisor} (ddof={ddof})"),
            ("Solver", solver + chosen),
            ("Kept", f"{k} of {counted(analysis.most, 'component')}"),
        ]
    )


def _variances(analysis: Analysis, k: int) -> Iterator[Block]:
    proportions = analysis.proportions[:k]
    shown = min(k, MOST_VARIANCES)
    rows = [
        [
            f"PC{i + 1}",
            f"{s:.6g}",
            f"{variance:.6g}",
            f"{proportion:.1%}",
            f"{so_far:.1%}",
            _bar(proportion),
        ]
        for i, s, variance, proportion, so_far in zip(
            range(shown),
            analysis.deviations,
            analysis.variances,
            proportions,
            accumulate(proportions),
        )
    ]
    yield Grid(["", "Std dev", "Variance", "Proportion", "Cumulative", ""], rows, "lrrrrl")
    if shown < k:
        rest = f"PC{k} explains" if k == shown + 1 else f"PC{shown + 1} to PC{k} explain"
        yield Paragraph(
            f"{rest} a further {sum(proportions[shown:]):.1%}, making {sum(proportions):.1%}."
        )


def _against_chance(proportions: Floats, chance: Floats | None) -> Iterator[Block]:
    if chance is not None and (k := above_chance(proportions, chance)):
        pairs = list(enumerate(zip(proportions, chance), 1))[k - 1 : k + 1]
        facts = [f"PC{i} explains {x:.1%} against {limit:.1%} by chance" for i, (x, limit) in pairs]
        yield Paragraph(f"Parallel analysis keeps {k}: {', but '.join(facts)}.")


def _bar(proportion: float) -> str:
    whole, eighths = divmod(round(8 * BAR * proportion), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def _components(analysis: Analysis, k: int, names: Names) -> Iterator[Block]:
    shown = analysis.components[: k if k <= MOST_COMPONENTS else 10]
    titles = [f"PC{i + 1}" for i in range(len(shown))]
    if len(names) <= MOST_VARIABLES:
        yield number_grid(names, titles, shown)
    else:
        yield Paragraph("The largest entries of each component:")
        # Sizes are rounded so that entries which tie stay in the order of the columns.
        ranked = [sorted(zip(names, v), key=lambda pair: -round(abs(pair[1]), 9)) for v in shown]
        lines = [", ".join(f"{name} {x:+z.3f}" for name, x in pairs[:3]) for pairs in ranked]
        yield Facts(list(zip(titles, lines)))
    if len(shown) < k or len(names) > MOST_VARIABLES:
        yield Paragraph("Every entry is in components_, and in pca fit --json.")


def _loadings(analysis: Analysis, k: int, names: Names, communalities: Floats) -> Iterator[Block]:
    if len(names) > MOST_VARIABLES:
        yield Paragraph("The loadings are in loadings_, and in the JSON too.")
        return
    shown = analysis.loadings(k if k <= MOST_LOADINGS else 3)
    titles = [f"PC{i + 1}" for i in range(len(shown))]
    which = " of the first 3" if len(shown) < k else ""
    if all(round(h2, 4) == 1 for h2 in communalities):  # They would all be printed as 1.0000.
        yield from (Heading(f"Loadings{which}"), number_grid(names, titles, shown))
    else:
        yield Heading(f"Loadings{which}, and communality (h²)")
        yield number_grid(names, [*titles, "h²"], [*shown, communalities])


def number_grid(names: Sequence[str], titles: Sequence[str], columns: Sequence[Floats]) -> Grid:
    """Four decimals, unless the data's units call for an exponent."""
    styles = ["z.4f" if 1e-3 <= (max(map(abs, c)) or 1) < 1e7 else "z.3e" for c in columns]
    rows = [[name, *map(format, row, styles)] for name, row in zip(names, zip(*columns))]
    return Grid(["", *titles], rows, "l" + "r" * len(titles))


def notes_on(analysis: Analysis, k: int, names: Names, chance: Floats | None) -> Iterator[str]:
    """Every warning about a fit. The command line passes these on, whatever else it prints."""
    rank, deviations = analysis.rank(), analysis.deviations
    if chance is not None and not above_chance(analysis.proportions, chance):
        yield (
            f"parallel analysis keeps none: no component explains more than chance would, which "
            f"for PC1 is {chance[0]:.1%}. PC1 is given only because a fit must have one."
        )
    if constant := [name for name, spread in zip(names, analysis.spreads) if not spread]:
        verb = "is constant, so it adds" if len(constant) == 1 else "are constant, so they add"
        yield f"{listing(constant)} {verb} no variance."
    # The relative difference of two standard deviations is half that of their variances.
    ties = [b >= a * (1 - TIE / 2) for a, b in zip(deviations[:k], deviations[1:rank])]
    for tied, run in groupby(range(len(ties)), key=ties.__getitem__):
        if tied:
            members = list(run)
            titles = listing([f"PC{i + 1}" for i in [*members, members[-1] + 1]])
            yield (
                f"the variances of {titles} tie, so their axes are arbitrary: any rotation of "
                "them is as good, and only the space that they span has a meaning."
            )
    if analysis.negative:
        yield (
            f"the matrix has the eigenvalue {analysis.negative:.3g}. The rounding of its entries "
            "explains that, so it is taken as 0."
        )
    if rank < k:
        empty = f"PC{k} has" if k == rank + 1 else f"PC{rank + 1} to PC{k} have"
        yield f"the data has rank {rank}: {empty} no variance beyond rounding error."
    if not analysis.standardized and (name := _dominant_column(analysis, names)):
        yield (
            f"{name} has so much more variance than the other columns that it takes over PC1. "
            "If the columns are in different units, standardise them."
        )


def _dominant_column(analysis: Analysis, names: Names) -> str | None:
    """The column, if any, that has over 90% of the total variance while others have some."""
    spreads = analysis.spreads
    if sum(map(bool, spreads)) > 1 and (max(spreads) / hypot(*spreads)) ** 2 > 0.9:
        return names[spreads.index(max(spreads))]
    return None
