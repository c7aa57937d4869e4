"""The promises of the layout: the standard library alone, and imports in one direction."""

import ast
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest
from support import ROOT

import linalg
import pca

LAYERS = {
    "linalg": ["kernels", "algorithms", "core", "watching", "solvers", "verify"],
    "pca": [
        *["algorithms", "render", "data", "estimator", "core", "related"],
        *["worked", "crosscheck", "course", "plot", "cli"],
    ],
}
SOURCES = [path.relative_to(ROOT) for name in LAYERS for path in (ROOT / name).rglob("*.py")]


def imports(path):
    """The dotted name of everything that a file imports, and whether the import is relative."""
    for node in ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name.split("."), False) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), ".".join(path.parts[:-1]))
            yield from (([*module.split("."), a.name], node.level > 0) for a in node.names)


def run_bare(code, folder):
    """Run Python with no site-packages and no PYTHONPATH."""
    command = [sys.executable, "-S", "-E", "-X", "utf8", "-c", code]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=True)


def test_imports_go_one_way():
    for path in SOURCES:
        package, folder = path.parts[:2]
        layers = LAYERS[package]
        for name, relative in imports(path):
            if name[0] == package:
                assert relative, f"{path} would break if its folder were renamed"
                if len(path.parts) > 2:
                    assert name[1] in layers[: layers.index(folder) + 1], (path, name)
            elif name[0] == "linalg":
                public = {*linalg.__all__, "__version__", *LAYERS["linalg"]}
                assert name[1:] == [] or name[1] in public, path
            elif name[0] == "matplotlib":
                assert path.parts[:2] == ("pca", "plot"), path
            elif name[0] == "openpyxl":
                assert path.parts[:2] == ("pca", "data"), path
            elif name[0] in ("sklearn", "pandas"):
                assert path.parts[:2] == ("pca", "estimator"), path
            else:
                assert name[0] in sys.stdlib_module_names - {"ctypes"}, (path, name)


def test_no_files_import_each_other():
    modules = {path.with_suffix("").parts: path for path in SOURCES}
    needs = {
        module: {tuple(name[:cut]) for name, _ in imports(path) for cut in (-1, None)}
        for module, path in modules.items()
    }
    order = list(TopologicalSorter(needs).static_order())  # A circle of imports makes this raise.
    assert modules.keys() <= set(order)


def test_the_tests_do_without_numpy():
    for path in (ROOT / "tests").rglob("*.py"):
        assert "numpy" not in {name[0] for name, _ in imports(path.relative_to(ROOT))}, path


def test_everything_loads_and_runs_without_site_packages():
    code = (
        "from linalg import *; from pca import *; from pca.cli.main import main;"
        "main(['fit', 'demos/data/iris.csv'])"
    )
    assert "92.5%" in run_bare(code, ROOT).stdout


def test_a_renamed_copy_of_linalg_works_alone(tmp_path):
    shutil.copytree(ROOT / "linalg", tmp_path / "mine")
    code = "from mine import *; print(eigen([[2, 1], [1, 2]], method='jacobi').values)"
    assert run_bare(code, tmp_path).stdout.strip() == "Vector([3.0, 1.0])"


@pytest.mark.parametrize("package", [linalg, pca, pca.plot], ids=lambda package: package.__name__)
def test_every_exported_name_loads(package):
    assert [name for name in package.__all__ if not hasattr(package, name)] == []


@pytest.mark.parametrize("package", [linalg, pca], ids=lambda package: package.__name__)
def test_an_editor_sees_the_names_that_a_program_gets(package):
    seen = {
        name[-1]: ".".join(name[1:-1])
        for name, relative in imports(Path(package.__name__, "__init__.py"))
        if relative
    }
    assert seen == {name: package._HOME_OF.get(name, "") for name in package.__all__}
