"""Finding where a submission uses a library's eig or svd, scikit-learn, or our own packages.

The code is read and not run, so comments and strings do not count. Each name is followed back to
its import, so `from numpy.linalg import eigh as e` is found, and a learner's own `svd` is not.
"""

import ast
import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

PACKAGES = ("sklearn", "pca", "linalg")
LIBRARIES = ("numpy", "scipy", "sklearn")  # A classmate's numpy.py must not pass for a helper.
# The names in numpy, scipy, PyTorch, SymPy and mpmath, such as eigvalsh, svds and svd_r.
SOLVERS = r"(eig(h|s|sh|sy|he|vals|valsh|envals|envects)?|svd(s|vals)?)(_\w+)?"


def forbidden_uses(path: Path) -> list[str]:
    """Each forbidden name, with its first line, in the file or in a helper module beside it."""
    found: dict[str, str] = {}
    files = [path]
    for file in files:  # The list grows as helpers are found.
        for line, name in sorted(_library_names(_parsed(file))):
            parts = name.split(".")
            if helpers := _helpers(path.parent, parts):
                files += [helper for helper in helpers if helper not in files]
            elif parts[0] in PACKAGES or re.fullmatch(SOLVERS, parts[-1]):
                place = f"line {line}" if file == path else f"{file.name}, line {line}"
                found.setdefault(parts[0] if parts[0] in PACKAGES else name, place)
    return [f"{name} ({place})" for name, place in found.items()]


def _helpers(folder: Path, parts: list[str]) -> list[Path]:
    """The learner's own modules along a dotted name. The folder may also hold our packages."""
    most = 0 if parts[0] in LIBRARIES else 1 if parts[0] in PACKAGES else len(parts)
    files = [folder.joinpath(*parts[:i], f"{parts[i]}.py") for i in range(most)]
    return [file for file in files if file.is_file()]


def _parsed(path: Path) -> list[ast.AST]:
    """Every node of the file. If the file cannot be parsed, it cannot be run either."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(ast.walk(ast.parse(path.read_bytes())))
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _library_names(nodes: list[ast.AST]) -> Iterator[tuple[int, str]]:
    """The line and the full name of everything that comes from outside the standard library."""
    meanings: dict[str, str] = {}
    uses = []
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None)
            for alias in node.names:
                full = f"{module}.{alias.name}" if module else alias.name
                short = alias.name.partition(".")[0]
                meanings[alias.asname or short] = full if module or alias.asname else short
                uses.append((node.lineno, full))
    # `from numpy import *` brings the name linalg, and `from numpy.linalg import *` the solvers.
    starred = [name[:-1] for _, name in uses if name.startswith(LIBRARIES) and name[-1] == "*"]
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for node in nodes:
        if isinstance(node, ast.Name) and node.id not in own:
            for module in starred:
                if re.fullmatch(SOLVERS if "linalg" in module else "linalg", node.id):
                    meanings.setdefault(node.id, module + node.id)
        elif isinstance(node, ast.Assign) and (value := _full_name(node.value, meanings)):
            meanings |= {name.id: value for name in node.targets if isinstance(name, ast.Name)}
    uses += [(n.lineno, _full_name(n, meanings)) for n in nodes if isinstance(n, ast.expr)]
    for line, name in uses:
        if name and name.partition(".")[0] not in sys.stdlib_module_names:
            yield line, name


def _full_name(node: ast.expr, meanings: dict[str, str]) -> str:
    """What an expression refers to, such as numpy.linalg.eigh, or "" if it was not imported."""
    match node:
        case ast.Name(name):
            return meanings.get(name, "")
        case ast.Attribute(owner, name) | ast.Call(
            ast.Name("getattr"), [owner, ast.Constant(str(name))]
        ):
            return (start := _full_name(owner, meanings)) and f"{start}.{name}"
        case ast.Call(
            ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
            [ast.Constant(str(name)), *_],
        ):
            return name
        case ast.Call(function):  # sympy.Matrix(A).eigenvals() is reached through a call.
            return _full_name(function, meanings)
    return ""
