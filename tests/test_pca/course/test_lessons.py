"""The file that `pca course` writes, and its solutions."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest
from support import close, load, random_matrix

from linalg.verify.judge import judge_eigen, judge_svd
from pca.cli.main import main
from pca.course import solutions as solved
from pca.course.lessons import WITH_DDOF_1, course_text
from pca.course.steps import STEPS


def functions(text):
    return {node.name: node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)}


def test_the_empty_file_has_the_lessons_of_the_solutions_and_none_of_their_code(solutions):
    empty, full = functions(course_text(list(STEPS), 0, solutions=False)), functions(solutions)
    assert list(empty) == ["dot", "transpose", "multiply", "identity", "rounded", *STEPS]
    assert len(STEPS) == 16
    for number, (name, step) in enumerate(STEPS.items(), 1):
        lesson = ast.get_docstring(empty[name])
        assert lesson == ast.get_docstring(full[name])
        assert lesson.startswith(f"Step {number}. ")
        assert all(part in lesson for part in ("Idea.", "Formula.", "Example.", ">>> ", "Hint."))
        assert list(map(ast.unparse, empty[name].body[1:])) == ["raise NotImplementedError"]
        assert [argument.arg for argument in empty[name].args.args] == step.parameters.split()
        assert full[name].end_lineno - full[name].body[0].end_lineno <= 35


@pytest.mark.parametrize("ddof", ["0", "1"])
@pytest.mark.parametrize("steps", [[], ["--steps", "svd, pca"]], ids=["all", "some"])
def test_the_solutions_give_the_examples_alone_and_pass(ddof, steps, capsys):
    options = ["--ddof", ddof, *steps]
    assert main(["course", "--solutions", "-o", "mine.py", *options]) == 0
    subprocess.run([sys.executable, "-I", "-S", "-m", "doctest", "mine.py"], check=True)
    assert main(["mark", "mine.py", *options]) == 0
    assert "Every step passes" in capsys.readouterr().out


def test_each_change_for_the_other_divisor_has_one_place(solutions):
    assert [solutions.count(old) for old in WITH_DDOF_1] == [1] * len(WITH_DDOF_1)


def test_a_shorter_course_says_how_to_mark_it(capsys):
    assert main(["course", "--steps", "jacobi,rotation", "--ddof", "1"]) == 0
    text = capsys.readouterr().out
    assert [name for name in functions(text) if name in STEPS] == ["rotation", "jacobi"]
    assert "pca mark my_pca.py --ddof 1 --steps rotation,jacobi\n" in text


def test_an_unknown_step_is_refused(capsys):
    assert main(["course", "--steps", "centre"]) == 2
    assert "'center'" in capsys.readouterr().err


def test_a_learners_work_is_never_written_over(write, capsys):
    assert main(["course", "-o", write("mine.py", "work")]) == 2
    assert "already exists" in capsys.readouterr().err
    assert Path("mine.py").read_text() == "work"


@pytest.mark.parametrize("command", [["course"], ["source", "pca"]])
@pytest.mark.parametrize("name", ["pca.py", "linalg.py", "./PCA.py", "random.py"])
def test_a_name_that_would_hide_a_module_is_refused(command, name, capsys):
    assert main([*command, "-o", name]) == 2
    assert "would hide" in capsys.readouterr().err
    assert list(Path().iterdir()) == []


def test_the_solutions_work_on_real_data():
    variances, _, _ = solved.pca(load("iris"), 4)
    close(variances, [4.200053, 0.241053, 0.077688, 0.023676], 1e-6)
    with pytest.raises(ValueError, match="lower k"):
        solved.pca([[1, 2], [2, 4], [4, 8]], 2)


@pytest.mark.parametrize(
    "A",
    [[[-3]], [[0, 0], [0, 0]], [[1, 2], [2, 4], [3, 6]], [[0, 1], [1, 0]], [[0, 1], [0, 0]]]
    + [random_matrix(5, 3, seed) for seed in range(3)],
)
def test_the_solutions_work_beyond_the_markers_inputs(A):
    assert judge_svd(A, solved.svd(A), 1e-10) is None
    C = solved.multiply(solved.transpose(A), A)
    assert judge_eigen(C, solved.jacobi(C), 1e-10) is None
    assert judge_eigen(C, solved.qr_algorithm(C), 1e-10) is None
