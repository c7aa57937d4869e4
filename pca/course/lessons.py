"""Cutting the learner's file out of solutions.py, which is only read here and is never run.

The functions before the first step are given to the learner. A later function that is not a step
belongs to the solutions alone.
"""

import ast
import re
from collections.abc import Sequence
from importlib.resources import files

from .steps import STEPS

# What changes in the lessons, their examples and the code when variances divide by n − 1.
WITH_DDOF_1 = {
    "C = ZᵀZ / n.": "C = ZᵀZ / (n − 1).",
    "this course divides by n.": "this course divides by n − 1.",
    "[8, 10]] divided by 4.": "[8, 10]] divided by 3.",
    "[[2.5, 2.0], [2.0, 2.5]]": "[[3.3333, 2.6667], [2.6667, 3.3333]]",
    "entry / n for": "entry / (n - 1) for",
    "C(1, 1) = (4.5, 4.5)": "C(1, 1) = (6, 6)",
    "the variance 4.5.": "the variance 6.",
    "[[4.5], [[": "[[6.0], [[",
}
SOME_STEPS = """
This file has only some of the course's steps. If a lesson calls a function that is not here, write
that function yourself, or take it from the file that `pca course` prints.
"""


def course_text(steps: Sequence[str], ddof: int, solutions: bool) -> str:
    """The file with these steps. The solutions also bring every function that they call."""
    text = files(__package__).joinpath("solutions.py").read_text(encoding="utf-8")
    for old, new in WITH_DDOF_1.items() if ddof else ():
        text = text.replace(old, new)
    lines = text.split("\n")
    functions = [node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)]
    start = next(node.lineno for node in functions if node.name in STEPS)
    wanted, parts = set(steps), []
    for node in reversed(functions):  # A function calls only those above it.
        if node.lineno < start or node.name not in wanted:
            continue
        if solutions:
            wanted |= {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
            parts.append(lines[node.lineno - 1 : node.end_lineno])
        else:
            lesson = lines[node.lineno - 1 : node.body[0].end_lineno]
            parts.append([*lesson, "    raise NotImplementedError"])
    head = _with_command("\n".join(lines[: start - 1]).rstrip(), steps, ddof)
    return "\n\n\n".join([head, *map("\n".join, reversed(parts))]) + "\n"


def _with_command(head: str, steps: Sequence[str], ddof: int) -> str:
    """The opening of the file, with the command that marks these steps with this divisor."""
    options = " --ddof 1" if ddof else ""
    options += f" --steps {','.join(steps)}\n{SOME_STEPS}" if len(steps) < len(STEPS) else "\n"
    return re.sub("(?<=pca mark my_pca.py)\n", options, head)
