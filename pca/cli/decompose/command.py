"""Running `pca eigen` or `pca svd`. Bad input is refused before anything is written."""

from argparse import Namespace
from fractions import Fraction
from functools import partial
from typing import Any

from linalg import ConvergenceError, Matrix, certify_eigenvalues, certify_singular_values
from linalg.core.checks import whole_number
from linalg.core.messages import Message

from ...data.table import Table
from ...render.blocks import Block
from ...render.document import Document
from ...render.stepper.recording import Excerpt
from ...render.stepper.text import passages
from ...render.steps_table import MOST_DECIMALS, steps_table
from ..inputs import load_table
from ..outputs import check_output
from ..progress import progress
from ..streams import print_document
from ..wording import worded
from .arguments import check_options, number_reader
from .report import Intervals, answer_fields, report, step_fields
from .task import ONE_PAIR, Answer, Task, asymmetry_of, plan, solve


def run(args: Namespace) -> int:
    check_options(args)
    if args.explain:
        from ..explain import print_working

        return print_working(args)
    args.method = args.method or "auto"
    if args.decimals is not None:
        whole_number("decimals", args.decimals, 0, MOST_DECIMALS)
    check_output(args.html, args.data)
    table = load_table(args, number=Fraction if args.certify else number_reader(args.data))
    A = Matrix(table)
    task = plan(args, A)
    intervals = _certified(table, args.command) if args.certify else []
    if args.html:
        from ..page import write_page

        write_page(args, task.function, table, args.steps or None, **task.options)

    blocks, fields = _steps(task, table, args)
    try:
        with progress("solving"):
            answer = solve(task, A)
    except ConvergenceError as error:
        if blocks or fields:
            _print(args, blocks, {"error": worded(error.message, args)} | fields)
        raise ConvergenceError(Message(error.message, _more_advice(task, A, args))) from None
    intervals = _beside(answer, intervals)
    blocks += report(task.title, args, table, answer, intervals)
    _print(args, blocks, answer_fields(answer, intervals) | fields)
    return 0


def _more_advice(task: Task, A: Matrix, args: Namespace) -> str:
    """Advice for a run that did not converge, which applies only on the command line."""
    from ...worked.eigenproblem import LARGEST_ON_PAPER

    if args.max_iter and task.options.get("method") == "power":  # `eigen` cannot give this advice.
        return f", or ask for just --iterations {args.max_iter}"
    if args.method in ONE_PAIR and len(A) <= LARGEST_ON_PAPER and asymmetry_of(A):
        return ". To work out every eigenvalue, use --explain in place of --method"
    return ""


def _steps(task: Task, table: Table, args: Namespace) -> tuple[list[Block], dict[str, Any]]:
    """The steps, as blocks or as fields of JSON. Plain sentences are printed as they come.

    The steps come from a separate run, so that showing the first few does not slow the rest.
    """
    if args.steps is None:
        return [], {}
    first = args.steps or None
    if args.json:
        _, steps = Excerpt(task.function, table, first, task.options).start()
        return [], {"steps": list(map(step_fields, steps))}
    if args.method in ONE_PAIR or args.format not in (None, "text") or args.decimals is not None:
        options = task.options | {"first": first, "decimals": args.decimals}
        return list(steps_table(task.function, table, **options).blocks), {}
    wording = partial(worded, args=args)
    for passage in passages(Excerpt(task.function, table, first, task.options, wording=wording)):
        print(passage, end="\n\n", flush=True)
    return [], {}


def _print(args: Namespace, blocks: list[Block], fields: dict[str, Any]) -> None:
    if args.json:
        import json

        print(json.dumps({"method": args.method} | fields))
    else:
        print_document(Document(blocks), args.format)


def _certified(table: Table, command: str) -> Intervals:
    with progress("proving the intervals"):
        return certify_eigenvalues(table) if command == "eigen" else certify_singular_values(table)


def _beside(answer: Answer, intervals: Intervals) -> Intervals:
    """The interval that goes with each value. A single eigenvalue gets the nearest interval."""
    if answer.iterations is not None and intervals:
        return [min(intervals, key=lambda ends: abs(ends[0] - answer.values[0]))]
    return intervals[: len(answer.values)]
