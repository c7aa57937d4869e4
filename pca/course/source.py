"""Cutting one algorithm out of the library, as a file that runs alone.

The cut is mechanical. It starts at an outline and at the names that the examples in its file use,
and copies every definition that they reach, word for word. The examples become the main program.
It leaves out all but the first line of a helper's docstring, and the methods that nothing calls.
"""

import ast
import re
from collections.abc import Iterator
from doctest import DocTestParser, Example
from functools import cache
from importlib.resources import files
from importlib.util import resolve_name
from textwrap import dedent

from linalg.core.checks import one_of

Home = tuple[str, str]  # a module, and a name in it

OUTLINES: dict[str, Home] = {
    "power": ("linalg.algorithms.power", "eigen"),
    "jacobi": ("linalg.algorithms.jacobi", "eigen"),
    "qr": ("linalg.algorithms.tridiagonal_qr", "eigen"),
    "svd": ("linalg.algorithms.golub_kahan", "svd"),
    "pca": ("pca.algorithms.pca", "pca"),
}
# The tuned products are long, so their plain formulas are copied in their place.
STAND_INS = {
    (module, name): ("pca.course.plain", name)
    for module, name in [
        ("pca.algorithms.pca", "gram"),
        ("linalg.kernels.products", "combinations"),
        ("linalg.kernels.products", "subtract_combination"),
    ]
}


def standalone(name: str) -> str:
    """The text of the file."""
    module, outline = OUTLINES[one_of("the algorithm", name, OUTLINES)]
    cut = _Cut()
    for example in _examples(module):  # first, so that the file opens with the simplest outline
        cut.take_all(module, ast.parse(example.source))
    cut.take(module, outline)
    book = [m for m in cut.modules if m == module or ".algorithms." in m]
    ideas = [_idea(m, with_cost=m == module) for m in book]
    head = ['"""' + "\n\n---\n\n".join(ideas) + '\n"""', cut.imports()]
    head.append("\n".join(cut.constants.values()))
    texts = {home: cut.text(home) for home in cut.definitions}
    algorithms = [_without_examples(text) for (m, _), text in texts.items() if m in book]
    helpers = [_with_short_docstrings(text) for (m, _), text in texts.items() if m not in book]
    return "\n\n\n".join(["\n\n".join(head), *algorithms, *helpers, _main_program(module)])


class _Cut:
    """What has been taken so far, in the order in which it was reached."""

    def __init__(self) -> None:
        self.seen: set[Home] = set()
        self.modules: dict[str, None] = {}
        self.imported: dict[str, set[str]] = {}  # from the standard library; no names means all
        self.constants: dict[str, str] = {}
        self.definitions: dict[Home, ast.stmt] = {}

    def take(self, module: str, name: str) -> None:
        module, name = STAND_INS.get((module, name), (module, name))
        if (module, name) in self.seen:
            return
        self.seen.add((module, name))
        for node in _parsed(module)[1].body:
            if isinstance(node, ast.If) and node.orelse:  # the branch for every version of Python
                node = node.orelse[0]
            if name not in _names_bound(node):
                continue
            if isinstance(node, ast.Import):
                self.imported.setdefault(name, set())
            elif isinstance(node, ast.ImportFrom):
                package = module.rpartition(".")[0] or module
                origin = resolve_name("." * node.level + (node.module or ""), package)
                if origin.partition(".")[0] in ("linalg", "pca"):
                    self.take(origin, name)
                else:
                    self.imported.setdefault(origin, set()).add(name)
            else:
                self._copy(module, name, node)

    def take_all(self, module: str, node: ast.AST) -> None:
        """Take each name of the module that this piece of code uses, in reading order."""
        used = [found for found in ast.walk(node) if isinstance(found, ast.Name)]
        for found in sorted(used, key=lambda found: (found.lineno, found.col_offset)):
            self.take(module, found.id)

    def _copy(self, module: str, name: str, node: ast.stmt) -> None:
        self.modules[module] = None
        if not isinstance(node, ast.Assign):
            self.definitions[module, name] = node
        self.take_all(module, node)
        if isinstance(node, ast.Assign):  # after whatever it is made from
            self.constants[name] = _source(module, node)

    def text(self, home: Home) -> str:
        """A definition, less any method whose name is not used in what has been taken."""
        module, node = home[0], self.definitions[home]
        text = _source(module, node)
        if isinstance(node, ast.ClassDef):
            parts = [part for taken in self.definitions.values() for part in ast.walk(taken)]
            used = {part.attr for part in parts if isinstance(part, ast.Attribute)}
            for method in node.body:
                if isinstance(method, ast.FunctionDef) and method.name not in {"__init__", *used}:
                    text = text.replace("\n\n" + _source(module, method), "")
        return dedent(text)

    def imports(self) -> str:
        modules = sorted(self.imported.items())
        whole = [f"import {module}" for module, names in modules if not names]
        parts = [f"from {m} import {', '.join(sorted(names))}" for m, names in modules if names]
        return "\n".join(["from __future__ import annotations", "", *whole, *parts])


@cache
def _parsed(module: str) -> tuple[list[str], ast.Module]:
    package, _, rest = module.partition(".")
    path = files(package).joinpath(f"{rest.replace('.', '/') or '__init__'}.py")
    text = path.read_text(encoding="utf-8")
    return text.splitlines(), ast.parse(text)


def _source(module: str, node: ast.stmt) -> str:
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    return "\n".join(_parsed(module)[0][first - 1 : node.end_lineno])


def _names_bound(node: ast.stmt) -> Iterator[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            yield name
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            yield from (alias.name for alias in aliases)
        case ast.Assign(targets=[ast.Name(id=name)]):
            yield name


def _idea(module: str, *, with_cost: bool) -> str:
    """A module's docstring gives the idea, then the cost, and then an example."""
    prose = (ast.get_docstring(_parsed(module)[1]) or "").partition("\n\n>>>")[0]
    return prose if with_cost else prose.partition("\n\nCost:")[0]


def _with_short_docstrings(definition: str) -> str:
    return re.sub(r'^( +"""[^"\n]+)\n[\s\S]*?"""', r'\1"""', definition, flags=re.MULTILINE)


def _without_examples(definition: str) -> str:
    text = re.sub(r'\n\n +>>> .*?(\n +""")', r"\1", definition, flags=re.DOTALL)
    return re.sub(r'^( +""".*)\n +"""$', r'\1"""', text, flags=re.MULTILINE)


def _examples(module: str) -> list[Example]:
    return DocTestParser().get_examples("\n".join(_parsed(module)[0]).replace('"""', ""))


def _main_program(module: str) -> str:
    """The module's own examples, as a main program that prints each line and its value."""
    statements = []
    for example in _examples(module):
        code = example.source.rstrip()
        shown = [f"print({code!r})", f'print("   ", {code})']
        statements += shown if example.want.strip() else [shown[0], code]
    return "\n    ".join(['if __name__ == "__main__":', *statements]) + "\n"
