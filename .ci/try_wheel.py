"""Try the installed package as a user would, from a folder that is far from the checkout.

.ci/run installs the built wheel, and then runs `pytest .ci/try_wheel.py` with that Python.
"""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(sys.executable).parent


@pytest.fixture
def run(tmp_path):
    def in_an_empty_folder(program, *words):
        command = [SCRIPTS / program, *words]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return in_an_empty_folder


def test_the_package_comes_from_the_wheel(run):
    assert "site-packages" in run("python", "-c", "import pca; print(pca.__file__)").stdout


@pytest.mark.parametrize("name, rows", [("iris", 150), ("wine", 178), ("digits", 1797)])
def test_the_data_sets_are_installed(run, name, rows):
    assert len(run("pca", "example", name).stdout.splitlines()) == rows + 1


def test_their_credits_and_the_version_are_installed(run):
    code = "from importlib.metadata import *; print(version(n := 'pca-from-scratch'), *files(n))"
    version, *files = run("python", "-c", code).stdout.split()
    assert "pca/datasets/SOURCES.md" in files
    assert run("pca", "--version").stdout == f"pca {version}\n"


def test_the_page_has_its_scripts(run, tmp_path):
    assert run("pca", "fit", "2 1; -2 -1; 1 2; -1 -2", "--html", "fit.html").returncode == 0
    assert "addEventListener" in (tmp_path / "fit.html").read_text(encoding="utf-8")


def test_an_algorithm_can_be_taken_away(run):
    assert run("pca", "source", "jacobi", "-o", "jacobi.py").returncode == 0
    assert "[3.0, 1.0]" in run("python", "-S", "jacobi.py").stdout


def test_the_course_can_be_written_and_marked(run):
    assert run("pca", "course", "-o", "empty.py").returncode == 0
    assert "next step to write is step 1" in run("pca", "mark", "empty.py").stdout
    assert run("pca", "course", "--solutions", "-o", "solved.py").returncode == 0
    assert "16 of 16 steps passed" in run("pca", "mark", "solved.py").stdout


def test_a_type_checker_finds_each_misspelling_and_nothing_else(run, tmp_path):
    right = [
        "import linalg, pca",
        "from pca import PCA, TSNE, read_table",
        "model = PCA(2, standardize=True).fit(read_table('a.csv', header=True))",
        "print(model.explained_variance_[0] + 1, TSNE().fit([[1.0]]).embedding_, pca.plot.scree)",
        "print(linalg.eigen([[1]], method='jacobi').values)",
    ]
    wrong = [
        "from pca import PCAA",
        "pca.covarience",
        "linalg.eigan",
        "PCA(standardise=True)",
        "read_table('a.csv', heder=True)",
        "model.explained_varience_",
        "TSNE().fit([[1.0]]).embeding_",
    ]
    (tmp_path / "mine.py").write_text("\n".join(right + wrong))
    found = run("mypy", "--strict", "mine.py").stdout.splitlines()
    lines = {int(line.split(":")[1]) for line in found if ": error:" in line}
    assert lines == set(range(len(right) + 1, len(right + wrong) + 1)), found
