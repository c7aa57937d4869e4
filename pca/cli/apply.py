"""`pca apply`: the scores of new rows, under a model that was saved."""

from argparse import ArgumentParser, Namespace
from typing import Any

from linalg import InputError

from ..core.model import PCA
from ..core.varimax import Varimax
from ..data.table import Layout
from ..estimator.base import Model
from ..estimator.fields import FLAG, TEXT, Array, Count, Maybe, Record
from ..estimator.inputs import shown_names
from ..estimator.saving.files import load
from .fit.gaps import filled
from .fit.options import add_result_arguments, check_result_options
from .fit.results import Results
from .fit.scores import check_fits_sheet, scores_text, write_scores
from .inputs import add_table_arguments, load_new_rows, settle_gaps
from .outputs import check_outputs
from .streams import deliver

LAYOUT = Record(
    Layout,
    columns=Array("d", TEXT, tuple),
    has_header=FLAG,
    label_column=TEXT,
    width=Count("width"),
    positions=Array("d", Count(least=0, below="width")),
    decimal=Maybe(TEXT),
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a file from pca fit --save, or model.save")
    add_table_arguments(parser, "NEW", choosing=False)
    add_result_arguments(parser)


def run(args: Namespace) -> int:
    check_result_options(args)
    check_outputs(args.output, None, args.model, args.data, workbook=True)
    model, rotated = _loaded(args)
    new = load_new_rows(args.data, args, _layout_of(model))
    if new.gaps and (args.missing == "drop" or not _scores_rows_with_gaps(model)):
        new = settle_gaps(new, args.data, args)
        if new.gaps and not isinstance(model, PCA):
            raise InputError(
                f"--missing impute needs a PCA, but {args.model} holds a {type(model).__name__}: "
                "use --missing drop, or pca impute first"
            )
        new = filled(new, args.data, model)
    check_fits_sheet(new, args.output)

    results = Results(model, rotated, new, args)
    results.tell_notes()
    prints_scores = args.output == "-" or not (args.output or args.json or args.outliers)
    if args.output and not prints_scores:
        write_scores(results, args.output)
    if prints_scores:
        deliver(scores_text(results))
    if args.json:
        from .fit.as_json import json_of

        deliver(json_of(results, None, scores=True))
    elif args.outliers:
        from .fit.findings import show_findings

        show_findings(results, aside=prints_scores)
    return 0


def save_with_layout(results: Results, layout: Layout, path: str) -> None:
    """The model keeps where its columns were in the file, so that new files are read alike."""
    model = results.rotated.model if results.rotated else results.model
    model.file_layout = LAYOUT.store(layout)
    (results.rotated or model).save(path)


def _scores_rows_with_gaps(model: Any) -> bool:
    from ..related.probabilistic.model import LatentModel

    return isinstance(model, LatentModel)


def _layout_of(model: Any) -> Layout:
    names = model.feature_names_in_
    columns = shown_names(names, model.n_features_in_)
    if (stored := getattr(model, "file_layout", None)) is not None:
        LAYOUT.check(stored, "the model's file_layout", {})
        layout: Layout = LAYOUT.restore(stored)
        if layout.columns == columns:  # Otherwise the model was later fitted to other data.
            return layout
    return Layout(columns, has_header=names is not None)


def _loaded(args: Namespace) -> tuple[Any, Varimax | None]:
    """The model, and the rotation that was saved with it, if any."""
    model = load(args.model)
    if isinstance(model, Varimax):
        return model.model, model
    held = f"{args.model} holds a {type(model).__name__}"
    if not model.__sklearn_is_fitted__():
        raise InputError(f"{held} that was saved before it was fitted")
    if not hasattr(model, "transform"):
        raise InputError(f"{held}, which cannot place new rows")
    if (args.rotate or args.outliers) and not isinstance(model, PCA):
        raise InputError(f"--rotate and --outliers need a PCA, but {held}")
    # A model that was saved from Python may have been told to give DataFrames.
    return Model.set_output(model, transform="default"), None
