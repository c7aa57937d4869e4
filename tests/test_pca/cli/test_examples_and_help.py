"""The data sets that come with the package, the version, and the example in each --help."""

import os
import subprocess
import sys

import pytest
from support import DATA, ROOT, labels, load

import linalg
import pca
from pca.cli.main import COMMANDS, main


@pytest.mark.parametrize("name", ["iris", "wine", "digits"])
def test_an_example_is_the_published_table(name, capsys):
    table = pca.example(name)
    assert table.values.tolist() == load(name)
    assert list(table.labels) == labels(name)
    assert main(["example", name]) == 0
    assert capsys.readouterr().out == (DATA / f"{name}.csv").read_text(encoding="utf-8")


def test_an_unknown_example_lists_the_known_ones():
    with pytest.raises(ValueError, match="'iris', 'wine', 'digits', but is 'cloud'"):
        pca.example("cloud")


@pytest.mark.parametrize("name", ["iris.xlsx", DATA / "iris.csv"])
def test_an_example_is_not_written_as_a_false_workbook_or_over_itself(name, tmp_path, capsys):
    assert main(["example", "iris", "-o", str(tmp_path / name)]) == 2
    assert "error" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_version_is_the_newest_in_the_changelog(capsys):
    newest = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8").split("## ")[1].split()[0]
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"pca {newest}\n"
    assert pca.__version__ == linalg.__version__ == newest


@pytest.mark.skipif(os.name != "posix", reason="the examples are written for a POSIX shell")
def test_the_example_in_each_help_runs(tmp_path, capsys):
    for name in COMMANDS:
        assert main([name, "--help"]) == 0
        example = capsys.readouterr().out.rpartition("example:")[2]
        assert f"pca {name} " in example and "\n" not in example.strip()
        done = subprocess.run(
            f'pca() {{ "{sys.executable}" -m pca "$@"; }}; {example}',
            shell=True,
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            capture_output=True,
        )
        # The course has just been written with empty functions, so none of its steps passes.
        assert done.returncode == (1 if name == "mark" else 0), done.stderr


def test_a_misspelt_option_gets_the_right_spelling(capsys):
    assert main(["fit", "1 2; 3 5", "--standardise"]) == 2
    assert "--standardise. Did you mean --standardize?" in capsys.readouterr().err
    assert main(["fit", "1 2; 3 5", "--nothing-like-it"]) == 2
    assert "Did you mean" not in capsys.readouterr().err


@pytest.mark.parametrize("word", ["--date", "--commands", "--runs"])
def test_only_a_real_option_is_suggested(word, capsys):
    assert main(["fit", "1 2; 3 5", word]) == 2
    errors = capsys.readouterr().err
    assert "pca fit: error" in errors and "Did you mean" not in errors
