"""`pca tsne`: a map of the rows of a table."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from time import monotonic

from linalg import Rows, Step, steps

from ..core.statistics import standardize
from ..data.writing import all_or_none, table_text, write_file
from ..related.tsne import TSNE
from ..related.tsne.cost import tsne_steps_left
from ..related.tsne.limits import MAX_ITER, METHODS
from ..related.tsne.model import INITS, SEARCH
from .inputs import add_table_arguments, load_table
from .outputs import check_outputs
from .progress import progress
from .streams import deliver_table, tell


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)
    add = parser.add_argument
    add(
        "--perplexity",
        type=float,
        default=30,
        metavar="P",
        help="roughly how many neighbours count for each row (default: 30)",
    )
    add("--standardize", action="store_true", help="give every column a variance of 1 first")
    add("-k", type=int, default=2, help="the number of dimensions of the map (default: 2)")
    add(
        "--method",
        choices=METHODS,
        default="auto",
        help="exact uses every pair of rows; tree approximates and is faster, but needs -k 2 "
        "(default: auto, which chooses by the number of rows and by -k)",
    )
    add(
        "--init",
        choices=INITS,
        default="pca",
        help="start from the principal component scores, or from random points (default: pca)",
    )
    add(
        "--seed",
        type=int,
        default=0,
        metavar="N",
        help="the seed of the random numbers (default: 0)",
    )
    add(
        "--max-iter",
        type=int,
        metavar="N",
        help=f"stop with an error after N iterations (default: {MAX_ITER})",
    )
    add("-o", "--output", metavar="OUT", help="write the map to OUT as CSV instead of printing it")
    add(
        "--plot",
        metavar="OUT",
        help="draw the map in OUT (.png, .svg or .pdf) instead of printing it",
    )


def run(args: Namespace) -> int:
    check_outputs(args.output, args.plot, args.data)
    table = load_table(args)
    model = _fitted(standardize(table) if args.standardize else table, len(table), args)
    text = table_text(model.get_feature_names_out(), model.embedding_, table)
    with all_or_none():
        if args.plot:
            from .. import plot

            with progress("drawing"):
                ax = plot.embedding(
                    model.embedding_,
                    table.labels,
                    names=table.row_names,
                    row_numbers=table.row_numbers,
                )
                write_file(args.plot, plot.figure_bytes(ax.figure, args.plot))
        if args.output not in (None, "-"):
            deliver_table(text, args.output)
    if args.output == "-" or not (args.output or args.plot):
        deliver_table(text, "-")
    against = "the exact P" if model.method_ == "exact" else "the P of the nearest neighbours"
    tell(
        f"note: converged in {model.n_iter_} iterations; KL is {model.kl_divergence_:.4f} against "
        f"{against}. Between maps of the same data and perplexity, a lower KL is better"
    )
    return 0


def _fitted(X: Rows, n: int, args: Namespace) -> TSNE:
    model = TSNE(
        args.k,
        perplexity=args.perplexity,
        method=args.method,
        init=args.init,
        max_iter=args.max_iter,
        random_state=args.seed,
    )
    with progress(f"mapping {n:,} rows") as report:
        for line in _news(steps(model.fit, X), n, args.init):
            report(line)
    return model


def _news(run: Iterable[Step], n: int, init: str) -> Iterator[str]:
    """What to show after each step. The time left supposes that the latest pace will hold."""
    started, times = monotonic(), []
    for step in run:
        if step.chapter != "solver":
            continue
        now = monotonic()
        if step.stage == SEARCH:
            left = (now - started) * step.residual / (1 - step.residual)
            yield f"finding neighbours, about {_duration(left)} left in this search"
            continue
        times.append(now)
        line, latest = f"iteration {len(times)}, KL {step.residual:.3f}", times[-10:]
        if not (steps_left := tsne_steps_left(n, len(times), init)):
            line += ", still improving"
        elif len(latest) > 1:
            pace = (now - latest[0]) / (len(latest) - 1)
            line += f", about {_duration(pace * steps_left)} left"
        yield line


def _duration(seconds: float) -> str:
    """A time in whole seconds, or in minutes if it is long.

    >>> _duration(0.2), _duration(42), _duration(200)
    ('1 s', '42 s', '3 min')
    """
    return f"{max(1, seconds):.0f} s" if seconds < 100 else f"{seconds / 60:.0f} min"
