import shutil
import subprocess

import pytest
from support import random_matrix

from linalg import InputError, Matrix, eigen, inverse_iteration, power_iteration, svd
from pca import TSNE, ProbabilisticPCA
from pca.render.steps_table import steps_table

A = Matrix([[2, 1], [1, 2]])
BY_HAND = {"start": [1, 0], "scale": "largest", "iterations": 3}  # (2, 1), (5, 4) and (14, 13)


def test_the_three_forms():
    table = steps_table(power_iteration, A, decimals=3, **BY_HAND)
    assert str(table).splitlines()[-1].split() == ["3", "1.000", "0.929", "2.800"]
    assert "| 3 | $1.000$ | $0.929$ | $2.800$ |" in table.markdown()
    assert r"3 & $1.000$ & $0.929$ & $2.800$ \\" in table.latex()


@pytest.mark.parametrize(("unit", "shown"), [(1e-200, "2.8000×10⁻²⁰⁰"), (1e15, "2.8000×10¹⁵")])
def test_small_and_large_estimates_keep_their_digits(unit, shown):
    assert str(steps_table(power_iteration, unit * A, **BY_HAND)).endswith(shown)


def test_the_end_says_whether_there_is_more():
    assert "goes on" in str(steps_table(power_iteration, A, first=3, **BY_HAND))
    assert "goes on" not in str(steps_table(power_iteration, A, first=4, **BY_HAND))
    assert "not converged" in str(steps_table(power_iteration, A, max_iter=2))


def test_a_long_vector_is_cut():
    assert "first 10 of v's 12" in str(steps_table(power_iteration, Matrix.identity(12)))


@pytest.mark.parametrize("options", [{"first": 0}, {"decimals": 99}, {"decimals": 1.5}])
def test_bad_options(options):
    with pytest.raises(InputError, match=next(iter(options))):
        steps_table(power_iteration, A, **options)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles(tmp_path):
    tables = [
        steps_table(eigen, [[1, 3], [3, 1]], method="power"),
        steps_table(inverse_iteration, A, shift=3),
        steps_table(svd, random_matrix(3, 2)),
    ]
    latex = type(tables[0])(block for table in tables for block in table.blocks).latex()
    (tmp_path / "run.tex").write_text(latex, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "run.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
    assert r"\letter" not in latex


def test_the_matrices_of_a_fit_are_named():
    text = str(steps_table(TSNE(perplexity=1.5).fit, [[0], [1], [10], [11]], first=4))
    assert text.count("This matrix shows the first map:") == 3
    assert "Early exaggeration" in text and "This matrix shows the map:" in text


def test_a_missing_value_is_written_as_na():
    table = steps_table(ProbabilisticPCA(1).fit, [[1, None], [2, 4], [3, 7]], first=1)
    assert "[ 1.0000      NA ]" in str(table)
