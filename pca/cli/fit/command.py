"""Read, fit, write the files, and print."""

from argparse import Namespace

from ...core.cost import limited
from ...core.model import PCA
from ...data.table import Table
from ...render.blocks import Heading
from ...render.document import Document
from ...render.terminal import printable
from ..inputs import hints_about, load_new_rows, load_table, settle_gaps, tell_choices
from ..progress import progress
from ..streams import deliver
from .gaps import filled
from .options import check_options
from .results import Results
from .scores import check_fits_sheet, scores_text, write_scores


def run(args: Namespace) -> int:
    check_options(args)
    table, new, extra = load_table(args, gaps=True), None, None
    table.origin = table.origin._replace(text="")  # This frees the memory of the file's text.
    if args.supplementary:
        from .supplementary import rows_like, split

        table, extra = split(table, args)
    table = filled(settle_gaps(table, args.data, args), args.data)
    if args.project is not None:
        new = settle_gaps(load_new_rows(args.project, args, table.layout), args.project, args)
    check_fits_sheet(new or table, args.output)
    if args.axes:
        from .picture import check_axes

        check_axes(table, args)
    model = _fitted(table, args)
    if new:
        new = filled(new, args.project, model)
    results = Results(model, None, new or (None if args.covariance else table), args)
    if extra:
        results.supplementary = table, rows_like(extra, table)
    if args.tests:
        from .significance import Tests

        with progress("testing"), limited():
            results.tests = Tests(model, table, args)

    # This is made before any file is written, so that an error in it leaves the files as they were.
    replacement = _in_place_of_report(results, table, args)
    if args.output or args.plot or args.save or args.html:
        _write_files(results, table, new, args)
    if replacement is None:
        print(_report(results, table, args))
    else:
        tell_choices(table, args)
        results.tell_notes()
        deliver(replacement)
    if (args.supplementary or args.tests or args.outliers) and not args.json:
        from .findings import show_findings

        if replacement is None:
            print()
        show_findings(results, aside=replacement is not None)
    return 0


def _report(results: Results, table: Table, args: Namespace) -> str:
    """The model's summary, with the warnings about the file and any rotation before its tables."""
    blocks = results.model.summary().blocks
    tables = blocks.index(Heading("Variance"))
    hints = [f"Note: {printable(hint)}" for hint in hints_about(table, args)]
    rest = list(blocks[tables:])
    if results.rotated:
        from .findings import rotation_blocks

        rest[:0] = rotation_blocks(results)
    return "\n\n".join([str(Document(blocks[:tables])), *hints, str(Document(rest))])


def _in_place_of_report(results: Results, table: Table, args: Namespace) -> str | None:
    """The JSON or the scores, if standard output is to have either."""
    if args.json:
        from .as_json import json_of

        return json_of(results, table, scores=args.project is not None)
    only_projects = args.project is not None and not (args.output or args.outliers)
    return scores_text(results) if args.output == "-" or only_projects else None


def _fitted(table: Table, args: Namespace) -> PCA:
    n, d = table.shape
    options = {name: vars(args)[name] for name in ("solver", "standardize", "whiten", "ddof")}
    model = PCA(args.k, random_state=args.seed, **options)
    with progress(f"fitting {n:,} × {d:,}"), limited():
        return model.fit_covariance(table, args.samples) if args.covariance else model.fit(table)


def _write_files(results: Results, table: Table, new: Table | None, args: Namespace) -> None:
    from ...data.writing import all_or_none, write_file

    model = results.model
    with all_or_none():
        if args.plot:
            from .picture import picture_of

            with progress("drawing"), results.naming_far_rows():
                write_file(args.plot, picture_of(results, table, new, args))
        if args.output not in (None, "-"):
            write_scores(results, args.output)
        if args.save:
            from ..apply import save_with_layout

            save_with_layout(results, table.layout, args.save)
        if args.html:
            from ..page import write_page

            again = PCA(**model.get_params())  # The page repeats the fit, so it gets its own model.
            write_page(args, again.fit_covariance if args.covariance else again.fit, table)
