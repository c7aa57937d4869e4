"""The files that `pca source` writes: they run alone, and they are right."""

import ast
import runpy
import subprocess
import sys
from math import inf, nan

import pytest
from support import close, load, random_matrix

from linalg import audit_eigen, audit_svd
from linalg.kernels import products
from pca.cli.main import main
from pca.course import plain

NAMES = ["power", "jacobi", "qr", "svd", "pca"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    for name in NAMES:
        assert main(["source", name, "-o", str(folder / f"my_{name}.py")]) == 0
    return folder


def function(folder, name):
    defined = runpy.run_path(str(folder / f"my_{name}.py"))
    return defined[name if name in ("svd", "pca") else "eigen"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [*zip(NAMES, ["[3.0, 1.0]", "[3.0, 1.0]", "[6.0, 3.0, 1.0]", "[5.0, 3.0]", "4.5"])],
)
def test_a_file_runs_alone_and_prints_an_example(folder, name, shown):
    command = [sys.executable, "-I", "-S", f"my_{name}.py"]
    assert shown in subprocess.check_output(command, cwd=folder, text=True)


@pytest.mark.parametrize("name", NAMES)
def test_no_name_has_two_meanings(folder, name):
    tree = ast.parse((folder / f"my_{name}.py").read_text(encoding="utf-8"))
    imported = [alias.name for node in tree.body for alias in getattr(node, "names", [])]
    defined = [node.name for node in tree.body if hasattr(node, "name")]
    assert len({*imported, *defined}) == len(imported) + len(defined)


@pytest.mark.parametrize("name", ["jacobi", "qr", "svd"])
def test_a_file_passes_every_case_of_the_audit(folder, name):
    report = (audit_svd if name == "svd" else audit_eigen)(function(folder, name))
    assert report.passed, str(report)


def test_power_iteration_passes_the_ordinary_cases(folder):
    report = audit_eigen(function(folder, "power"))
    assert report.passed_ordinary, str(report)


@pytest.mark.parametrize("shape", [(1, 1), (5, 3), (3, 5), (4, 4)])
def test_the_svd_has_the_sign_rule_and_gives_the_matrix_back(folder, shape):
    A = random_matrix(*shape)
    U, S, Vt = function(folder, "svd")(A)
    assert all(max(v, key=abs) > 0 for v in Vt)
    close([[sum(u * s * v for u, s, v in zip(row, S, c)) for c in zip(*Vt)] for row in U], A)


def test_pca_gives_the_published_figures_for_iris(folder):
    variances, components, scores = function(folder, "pca")(load("iris"), 2)
    close([v * 150 / 149 for v in variances], [4.22824171, 0.24267075], 1e-8)
    close(components[0], [0.36138659, -0.08452251, 0.85667061, 0.3582892], 1e-8)
    close(scores[0], [-2.68412563, 0.31939725], 1e-8)


def test_the_pca_file_goes_from_rows_to_scores_and_back(folder):
    file, X = runpy.run_path(str(folder / "my_pca.py")), load("iris")
    means = [file["mean"](column) for column in zip(*X)]
    _, components, scores = file["pca"](X, 4)
    close(file["reconstruct"](scores, components, means), X)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("A", [[], [[1, 2], [3]], [[1, nan], [nan, 1]], [[inf, 1], [1, 1]]])
def test_bad_input_is_refused_and_never_loops(folder, name, A):
    with pytest.raises(ValueError, match="the matrix must be"):
        function(folder, name)(A, *[1] * (name == "pca"))


@pytest.mark.parametrize("name", ["power", "jacobi", "qr"])
def test_a_matrix_that_is_not_symmetric_is_refused(folder, name):
    with pytest.raises(ValueError, match="symmetric"):
        function(folder, name)([[1, 2], [3, 4]])


def test_power_iteration_gives_up_on_values_too_close_to_tell_apart(folder):
    with pytest.raises(ArithmeticError, match="no convergence"):
        function(folder, "power")([[1, 1e-9], [1e-9, 1]])


def test_power_iteration_finds_small_values_beside_a_large_negative_one(folder):
    close(function(folder, "power")([[-1e4, 0, 0], [0, 1, 0], [0, 0, 2]])[0], [2, 1, -1e4], 1e-10)


@pytest.mark.parametrize("name", NAMES)
def test_a_file_uses_all_that_it_defines(folder, name):
    nodes = list(ast.walk(ast.parse((folder / f"my_{name}.py").read_text(encoding="utf-8"))))
    used = {getattr(node, field, None) for node in nodes for field in ("id", "attr")}
    assert {node.name for node in nodes if isinstance(node, ast.FunctionDef)} <= {*used, "__init__"}


@pytest.mark.parametrize("count", [0, 1, 7, 40])
def test_the_plain_products_are_the_tuned_ones(count):
    y, *vectors = random_matrix(count + 2, 5)
    weights = random_matrix(3, count + 1)
    close(plain.gram(vectors), products.gram(vectors))
    close(plain.combinations(weights, vectors), products.combinations(weights, vectors))
    arguments = y, weights[0][:count], vectors[:count]
    close(plain.subtract_combination(*arguments), products.subtract_combination(*arguments))


def test_a_file_that_is_being_printed_to_is_not_written_over(tmp_path):
    path = tmp_path / "log.txt"
    path.write_text("so far\n")
    with path.open("a") as log:
        command = [sys.executable, "-m", "pca", "source", "qr", "-o", str(path)]
        done = subprocess.run(command, stdout=log, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and "also receives what is printed" in done.stderr
    assert path.read_text() == "so far\n"
