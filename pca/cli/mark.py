"""`pca mark`: marks for one learner's file, or for the files of a whole class."""

import os
import sys
from argparse import ArgumentParser, Namespace
from glob import glob
from pathlib import Path

from linalg import InputError

from ..course import reports
from ..course.marker import mark_file
from ..data.writing import all_or_none, csv_text
from .course import add_course_arguments, chosen_steps
from .outputs import check_outputs
from .progress import progress
from .streams import deliver, deliver_table

LONGEST_TIMEOUT = 3600  # In seconds. Windows cannot wait much over a day for each of the steps.


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a file from `pca course`, which will be run")
    add("-o", "--output", metavar="MARKS.csv", help="write a row of marks for each file")
    add("--feedback", metavar="FOLDER", help="write a report for each file into this folder")
    add("--json", action="store_true", help="print the marks as JSON")
    add_course_arguments(parser)
    add(
        "--timeout",
        type=float,
        default=10,
        metavar="SECONDS",
        help="the time allowed for loading a file, and for each step (default: 10)",
    )
    warning = "Marking runs each file with your own rights, so mark only code that you trust."
    parser.description = f"{parser.description}\n{warning}"


def run(args: Namespace) -> int:
    steps, files = chosen_steps(args), _files(args.files)
    if not 0 < args.timeout <= LONGEST_TIMEOUT:
        raise InputError(f"--timeout must be above 0 and at most {LONGEST_TIMEOUT} seconds")
    report_paths = _prepare_outputs(args, files)
    prints_data = args.json or args.output == "-"
    submissions = []
    for number, file in enumerate(files, 1):
        with progress(f"marking {file}"):
            submissions.append(mark_file(file, steps, args.ddof, args.timeout))
        if len(files) > 1:
            line = f"[{number}/{len(files)}] {reports.summary(submissions[-1])}"
            print(line, file=sys.stderr if prints_data else sys.stdout, flush=True)
    with all_or_none():
        for submission, path in zip(submissions, report_paths):
            # A report goes to one learner, who should not see the lecturer's folders.
            own = submission._replace(file=os.path.basename(submission.file))
            deliver(reports.feedback(own), path)
        if args.output is not None:
            deliver_table(csv_text(reports.as_rows(submissions)), args.output)
    if args.json:
        deliver(reports.as_json(submissions))
    elif len(files) == 1 and not prints_data:
        print(reports.feedback(submissions[0], most_failures=1), end="")
    return 0 if all(submission.is_complete for submission in submissions) else 1


def _files(words: list[str]) -> list[str]:
    """Each file once. Patterns are expanded here too, because the shells of Windows do not."""
    files: dict[str, str] = {}
    for word in words:
        for file in [word] if os.path.exists(word) else sorted(glob(word)) or [word]:
            if os.path.isdir(file):
                raise InputError(
                    f"{file} is a folder: give its files, {os.path.join(file, '*.py')}"
                )
            if not os.path.isfile(file):
                raise InputError(f"there is no file {file}")
            files.setdefault(os.path.abspath(file), file)
    return list(files.values())


def _prepare_outputs(args: Namespace, files: list[str]) -> list[str]:
    """Check every output before any marking. Return the path of each file's feedback."""
    if args.json and args.output == "-":
        raise InputError("--json and -o - would both print: give -o the name of a file")
    # In `pca mark -o submissions/*.py`, the shell makes the first submission the output.
    if (args.output or "").lower().endswith(".py"):
        raise InputError(f"-o would write the marks to {args.output}: give it a .csv file")
    paths = []
    if args.feedback is not None:
        if os.path.isfile(args.feedback) or not args.feedback:
            raise InputError(f"--feedback needs a folder, but {args.feedback!r} is not one")
        os.makedirs(args.feedback, exist_ok=True)
        paths = [os.path.join(args.feedback, name) for name in _report_names(files)]
    others = {f"the feedback for {file}": path for file, path in zip(files, paths)}
    check_outputs(args.output, None, *files, others=dict(others))
    return paths


def _report_names(files: list[str]) -> list[str]:
    """A different name for each file, from the part of its path that the files do not share.

    >>> _report_names(["class/ann/my.py", "class/bo/my.py", "class/Ann-my.py"])
    ['ann-my.txt', 'bo-my.txt', 'Ann-my-2.txt']
    """
    paths = [Path(os.path.abspath(file)) for file in files]
    shared = len(os.path.commonprefix([path.parent.parts for path in paths]))
    names: dict[str, str] = {}  # Windows and macOS take names that differ only in case as the same.
    for path in paths:
        stem = name = "-".join(path.with_suffix("").parts[max(shared, 1) :])
        copy = 1
        while name.casefold() in names:
            copy += 1
            name = f"{stem}-{copy}"
        names[name.casefold()] = f"{name}.txt"
    return list(names.values())
