"""Read, fit, write the files, and print."""

from argparse import Namespace

from ...core.cost import limited
from ...core.model import PCA
from ...core.n_components import above_chance
from ...data.table import Table
from ...render.terminal import printable
from ..inputs import hints_about, load_new_rows, load_table, settle_gaps, tell_choices
from ..progress import progress
from ..streams import tell
from .gaps import filled
from .options import check_options
from .results import Results
from .scores import check_fits_sheet, write_scores


def run(args: Namespace) -> int:
    check_options(args)
    table, new = load_table(args, gaps=True), None
    table.origin = table.origin._replace(text="")  # the fit has a better use for that memory
    gaps, table = table.gaps, filled(settle_gaps(table, args.data, args), args.data)
    if args.project is not None:
        new = load_new_rows(args.project, args, table.layout)
        gaps, new = new.gaps, settle_gaps(new, args.project, args)
    check_fits_sheet(new or table, args.output)
    model = _fitted(table, args)
    if new:
        new = filled(new, args.project, model)
    results = Results(model, new or (None if args.covariance else table), gaps, args)

    # With no -o, the scores of new rows are printed in place of the report.
    asked_for_other = args.output or args.json or args.outliers
    prints_scores = args.output == "-" or (new is not None and not asked_for_other)
    if args.output or args.plot or args.save or args.html:
        _write_files(results, table, new, args)
    if prints_scores:
        write_scores(results, "-")
    _report(results, table, args, aside=prints_scores)
    return 0


def _fitted(table: Table, args: Namespace) -> PCA:
    n, d = table.shape
    options = {name: vars(args)[name] for name in ("solver", "standardize", "whiten", "ddof")}
    model = PCA(args.k, random_state=args.seed, **options)
    with progress(f"fitting {n:,} × {d:,}"), limited():
        return model.fit_covariance(table) if args.covariance else model.fit(table)


def _write_files(results: Results, table: Table, new: Table | None, args: Namespace) -> None:
    from ...data.writing import all_or_none, write_file

    model = results.model
    with all_or_none():
        if args.plot:
            from .picture import picture_of

            with progress("drawing"):
                write_file(args.plot, picture_of(model, table, new, args))
        if args.output not in (None, "-"):
            write_scores(results, args.output)
        if args.save:
            from ..apply import save_with_layout

            save_with_layout(model, table.layout, args.save)
        if args.html:
            from ..page import write_page

            write_page(args, model.fit_covariance if args.covariance else model.fit, table)


def _report(results: Results, table: Table, args: Namespace, aside: bool) -> None:
    """If it is set `aside` for the scores, what must not be missed goes to standard error."""
    model, hints = results.model, hints_about(table, args)
    if args.json:
        from .as_json import json_of

        print(json_of(results, table, scores=args.project is not None))
        for hint in hints:
            tell(f"note: {hint}")
    elif aside:
        tell_choices(table, args)
    else:
        print(model.summary(), *[f"Note: {printable(hint)}" for hint in hints], sep="\n\n")
    chance = model.chance_variance_ratio_
    if (args.json or aside) and chance and not above_chance(model.computed_variance_ratio_, chance):
        tell("note: parallel analysis keeps none: no component explains more than chance would")
    if (args.rotate or args.outliers) and not args.json:
        from .findings import show_findings

        if not aside:
            print()
        show_findings(results, aside=aside)
