"""What `pca eigen` and `pca svd` print, as a document or as the fields of JSON."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_UP, Context, Decimal
from typing import Any

from linalg import Floats, Iterate, Matrix, Step

from ...data.table import Table
from ...render.blocks import Block, Facts, Grid, Heading, Paragraph
from ...render.english import counted
from ...render.stepper.start import sought
from ...render.steps_table import in_decimals
from .task import ONE_PAIR, Answer

Intervals = Sequence[tuple[float, float]]

MOST_ROWS, MOST_VECTORS = 30, 12


def report(
    title: str, args: Namespace, table: Table, answer: Answer, intervals: Intervals
) -> list[Block]:
    is_svd = answer.U is not None
    names = [f"{'s' if is_svd else 'λ'}{i + 1}" for i in range(len(answer.values))]
    places, unsettled = args.decimals, getattr(args, "iterations", None)
    shown = [f"{x:z.12g}" if places is None else in_decimals(x, places) for x in answer.values]
    kind = "Singular value" if is_svd else "Estimate" if unsettled else "Eigenvalue"
    blocks: list[Block] = [
        Heading(title),
        _facts(args, table, answer),
        Grid(["", kind], list(zip(names, shown)), "lr"),
    ]
    columns = table.columns if table.has_header else None
    if answer.U is not None:
        blocks += [Heading("Left singular vectors, the columns of U")]
        blocks += _vectors("u", answer.U, table.row_names, places)
        heading = "Right singular vectors, the columns of V"
    elif answer.iterations is None:
        heading = f"{'Vectors' if unsettled else 'Unit eigenvectors'}, the columns of V"
    else:
        heading = "Vector" if unsettled else "Eigenvector"
    blocks += [Heading(heading), *_vectors("v", answer.V, columns, places)]
    if intervals:
        blocks += _proof(names, answer.values, intervals)
    return [*blocks, *[Paragraph(f"Note: {note}") for note in _notes(args, answer)]]


def _facts(args: Namespace, table: Table, answer: Answer) -> Facts:
    (m, n), (residual, orthogonality) = table.shape, answer.errors
    count = f", {counted(answer.iterations, 'iteration')}" if answer.iterations else ""
    if answer.U is None:
        equations = "‖AV − VΛ‖ / ‖A‖", "‖VᵀV − I‖"
    else:
        equations = "‖AV − US‖ or ‖AᵀU − VS‖, over ‖A‖", "‖UᵀU − I‖ or ‖VᵀV − I‖"
    facts = [
        ("Matrix", f"{m:,} × {n:,}"),
        ("Method", args.method + count),
        ("Residual", f"{residual:<7.2g}  {equations[0]}"),
        ("Orthogonality", f"{orthogonality:<7.2g}  {equations[1]}"),
    ]
    return Facts(facts if answer.iterations is None else facts[:-1])


def _vectors(
    letter: str, V: Matrix, names: Sequence[str] | None, places: int | None
) -> Iterator[Block]:
    shown = V[:MOST_ROWS, :MOST_VECTORS]
    m, k = shown.shape
    labels = names or [str(i + 1) for i in range(m)]
    places = 6 if places is None else places
    rows = [[label, *[in_decimals(x, places) for x in row]] for label, row in zip(labels, shown)]
    yield Grid(["", *[f"{letter}{j + 1}" for j in range(k)]], rows, "l" + "r" * k)
    if shown.shape != V.shape:
        whole = " × ".join(f"{length:,}" for length in V.shape)
        yield Paragraph(f"That is the first {m} × {k} of {whole}: --json gives every entry.")


def _proof(names: Sequence[str], values: Floats, intervals: Intervals) -> Iterator[Block]:
    """Each figure is rounded in the direction that keeps it true."""
    down, up = Context(17, ROUND_FLOOR), Context(17, ROUND_CEILING)
    rows = []
    for name, value, ends in zip(names, values, intervals):
        low, high = (Decimal(end + 0.0) for end in ends)  # Adding 0.0 turns −0.0 into 0.0.
        error = max(abs(Context(2, ROUND_UP).subtract(end, Decimal(value))) for end in (low, high))
        shown = [f"{down.plus(low):g}", f"{up.plus(high):g}", f"{error:.1e}" if error else "0"]
        rows.append([name, *shown])
    yield Heading("Proved intervals")
    yield Paragraph(
        "These hold for the numbers exactly as given. The last column bounds the error of each "
        "computed value."
    )
    yield Grid(["", "At least", "At most", "Error"], rows, "lrrr")


def _notes(args: Namespace, answer: Answer) -> Iterator[str]:
    if answer.iterations is not None:
        asked = args.dominant or args.iterations or args.scale or args.shift is not None
        if args.method == "power" and not asked:
            yield "the matrix is not symmetric, so only one eigenvalue was sought."
        if answer.from_random_start is not None:
            wanted = sought(ONE_PAIR[args.method], args.shift)
            yield f"the {wanted}, from a random start, is {answer.from_random_start:z.6g}."
    if args.method == "randomized":
        yield "this method is approximate: judge it by the residual, and tighten it with --tol."


def answer_fields(answer: Answer, intervals: Intervals) -> dict[str, Any]:
    """The fields of JSON for the answer, named and arranged as `linalg` returns them."""
    fields: dict[str, Any]
    if answer.U is None:
        fields = {"values": answer.values, "vectors": answer.V}
    else:
        fields = {"U": answer.U, "S": answer.values, "Vt": answer.V.T}
    extras = {"iterations": answer.iterations, "intervals": intervals}
    return (
        fields
        | answer.errors._asdict()
        | {key: value for key, value in extras.items() if value not in (None, [])}
    )


def step_fields(step: Step) -> dict[str, Any]:
    names: tuple[str, ...] = ("stage", "kind", "residual", "active", "matrix")
    names += ("iteration", "estimate") if isinstance(step, Iterate) else ()
    return {"sentence": str(step)} | {name: getattr(step, name) for name in names}
