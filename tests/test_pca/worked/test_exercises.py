import re
import shutil
import subprocess
from fractions import Fraction
from math import prod

import pytest
from support import close

from linalg import eigenvalues, power_iteration, singular_values
from pca import PCA, exercise, explain_eigen
from pca.cli.main import main
from pca.render.document import Document
from pca.worked import exercises as module
from pca.worked.exercises import Exercise, exercises
from pca.worked.generator import Problem

KINDS = ["pca", "covariance", "eigen", "svd", "power"]
needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


def words(document):
    return " ".join(str(document).split())


def values_in_floats(task):
    """The eigenvalues that the exercise leads to, by the numerical solvers."""
    if task.kind == "pca":
        return PCA(ddof=task.ddof).fit(task.data).explained_variance_
    return singular_values(task.data) ** 2 if task.kind == "svd" else eigenvalues(task.data)


def assert_small_whole_values(task):
    values = list(values_in_floats(task))
    whole = list(map(round, values))
    close(values, whole, 1e-9)
    assert max(map(abs, whole)) <= 50 and abs(prod(filter(None, whole))) <= 2000
    return whole


@pytest.mark.parametrize(("kind", "ddof"), [("pca", 1), *[(kind, 0) for kind in KINDS]])
def test_default_eigenvalues_are_small_whole_and_distinct(kind, ddof):
    for seed in range(60):
        task = exercise(kind, ddof=ddof, random_state=seed)
        assert len(set(assert_small_whole_values(task))) == len(task.data[0])


@pytest.mark.parametrize(("kind", "ddof"), [("pca", 0), ("pca", 1), ("svd", 0)])
@pytest.mark.parametrize("rows", range(2, 7))
@pytest.mark.parametrize("columns", [2, 3])
def test_so_are_those_of_every_small_table(kind, ddof, rows, columns):
    assert_small_whole_values(exercise(kind, rows=rows, columns=columns, ddof=ddof))


@pytest.mark.parametrize("kind", KINDS)
def test_a_default_solution_has_simple_numbers_and_no_word_of_python(kind):
    for seed in range(12):
        task = exercise(kind, ddof=seed % 2, random_state=seed)
        text = words(task.solution) + words(task.answer)
        for top, bottom in re.findall(r"(\d+)/(\d+)", text):
            assert int(top) < 1000 and int(bottom) <= (99 if kind == "power" else 30), seed
        assert all(int(square) <= 50 for square in re.findall(r"√(\d+)", text)), seed
        assert not re.search("ddof|linalg|floating|computer", text)
        assert ("singular" in text) == (kind == "svd")
        assert ("score" in text) == (kind == "pca")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("rows", "columns"), [(2, 2), (5, 3), (3, 4), (30, 2), (7, 5)])
def test_entries_are_small_and_answers_rational(kind, rows, columns):
    for seed in range(2):
        task = exercise(kind, rows=rows, columns=columns, ddof=seed, random_state=seed)
        data, values = task.data, task.solution.values
        assert (len(data), len(data[0])) == (rows if kind in ("pca", "svd") else columns, columns)
        assert all(type(x) is int and abs(x) < 100 for row in data for x in row)
        if kind == "svd":
            assert all((x * x).is_rational and (x * x).a.denominator == 1 for x in values)
            expected = singular_values(data)
        else:
            assert all(x.is_rational for x in values)
            by_pca = kind == "pca" and PCA(ddof=seed).fit(data).explained_variance_
            expected = by_pca if kind == "pca" else eigenvalues(data)
        close(list(map(float, values))[: len(expected)], list(expected), 1e-9)
        assert kind in ("eigen", "power") or values[-1] >= 0


@pytest.mark.parametrize("size", [2, None])
@pytest.mark.parametrize("kind", KINDS)
def test_the_problems_of_a_sheet_all_differ(kind, size):
    for seed in range(2):
        tasks = exercises([kind], 30, size, size, 0, seed)
        assert len({str(task.data) for task in tasks}) == 30


def test_a_short_sheet_seldom_repeats_its_eigenvalues():
    for seed in range(3):
        tasks = exercises(["pca"], 10, None, None, 0, seed)
        assert len({tuple(assert_small_whole_values(task)) for task in tasks}) == 10


def test_kinds_come_in_turn_and_share_no_matrix():
    kinds = ["covariance", "eigen", "power"]
    tasks = exercises(kinds, 100, 2, 2, 0, 0)
    assert [task.kind for task in tasks] == (kinds * 34)[:100]
    assert len({str(task.data) for task in tasks}) == 100


def test_a_longer_sheet_begins_with_the_shorter_one():
    short, long = ([t.data for t in exercises(KINDS, n, None, None, 0, 3)] for n in (4, 7))
    assert long[:4] == short


def test_a_sheet_is_refused_when_the_problems_run_out(monkeypatch, capsys):
    def one_of_three(kind, m, n, ddof, random):
        return Problem([[2, 1], [1, random.randrange(3)]], [])

    monkeypatch.setattr(module, "problem", one_of_three)
    assert main(["exercise", "eigen", "--columns", "2", "--count", "4"]) == 2
    output = capsys.readouterr()
    assert "too few different eigen exercises of size 2 × 2" in output.err
    assert "lower --count to 3" in output.err
    assert not output.out


@pytest.mark.parametrize(
    ("kind", "data", "start", "expected"),
    [
        # Each of these was worked by hand.
        (
            "pca",
            [[-1, 10, 7], [3, 11, 9], [1, 8, 3], [7, 12, 6], [5, 4, 10]],
            [],
            ["PC1 (1, −1, 1)/√3 10 45.5%", "error is 12.", "1 −5/√3 4/3 32/3 16/3", "2 0 3 9 7"],
        ),
        (
            "covariance",
            [[8, 3, 2], [3, 8, 2], [2, 2, 4]],
            [],
            ["(2, 2, 1)/3 12 60%", "(1, −1, 0)/√2 5 25%", "(−1, −1, 4)/√18 3 15%"],
        ),
        ("eigen", [[5, 2], [2, 2]], [], ["[ 2/√5 −1/√5 ] [ 1/√5 2/√5 ]", "[ 6 0 ] [ 0 1 ]"]),
        ("svd", [[3, 3], [-1, 1], [-2, 2]], [], ["[ 3√2 0 ] Σ = [ 0 √10 ]", "[ 1 0 0 ] U"]),
        ("power", [[2, 1], [1, 2]], [1, 0], ["c₃ = 14/5", "x₃ = (1, 13/14)"]),
    ],
)
def test_short_answers(kind, data, start, expected):
    task = Exercise(kind, Problem(data, start), ddof=0)
    assert [text for text in expected if text not in words(task.answer)] == []
    assert len(str(task.answer)) < len(str(task.solution)) / 3


def test_the_mean_squared_error_of_an_answer_divides_by_n():
    task = exercise("pca", ddof=1)
    error = re.search(r"error is ([\d/]+)", words(task.answer))[1]
    close(float(Fraction(error)), PCA(1).fit(task.data).reconstruction_error(task.data).mean())


@pytest.mark.parametrize("size", [2, 3, 5, 8])
def test_a_power_exercise_agrees_with_the_solver_and_nears_the_eigenvalue(size):
    for seed in range(20 if size <= 3 else 2):
        task = exercise("power", columns=size, random_state=seed)
        assert f"x₀ = {tuple(task.start)}".replace("-", "−") in words(task.question)
        found = power_iteration(task.data, start=task.start, scale="largest", iterations=3)
        shown = re.search(r"c₃ [=≈] ([\d/.]+)", words(task.answer))[1]
        close(float(Fraction(shown)), found.value, 1e-9 if size <= 3 else 1e-2)
        assert abs(found.value / max(eigenvalues(task.data), key=abs) - 1) < 0.1001


@pytest.mark.parametrize(
    ("diagonal", "expected"),
    [
        (
            [4, 6, 5],
            ["term, −120. The signs alternate", "p(1) = −60 p(2) = −24 p(3) = −6 p(4) = 0"],
        ),
        ([-2, 3, 5], ["term, 30. Try", "p(1) = 24 p(−1) = 24 p(2) = 12 p(−2) = 0"]),
        ([0, 3, 5], ["no constant term, so 0 is a root", "p(λ) = λ(λ² − 8λ + 15)"]),
        (["1/2", 3, 5], ["numerator divides 15 and its denominator divides 2", "p(1/2) = 0"]),
        ([100, 200, 300], ["gives 0. p(100) = 0", "(λ − 100)(λ² − 500λ + 60000)"]),
    ],
)
def test_a_cubic_shows_how_its_first_root_is_found(diagonal, expected):
    A = [[x if i == j else int(i < j) for j in range(3)] for i, x in enumerate(diagonal)]
    assert [text for text in expected if text not in words(explain_eigen(A))] == []


@pytest.mark.parametrize("kind", ["pca", "svd"])
@pytest.mark.parametrize("rows", [2, 4, 5, 13, 29])
@pytest.mark.parametrize("columns", [2, 3, 8])
def test_tall_and_wide_problems_have_no_empty_row(kind, rows, columns):
    data = exercise(kind, rows=rows, columns=columns, random_state=rows).data
    assert len(data) == rows and all(0 < max(map(abs, row)) < 100 for row in data)


def test_a_short_table_has_no_row_twice():
    assert all(len(set(map(tuple, exercise(random_state=s).data))) == 5 for s in range(20))


def test_the_question_has_all_the_data_and_no_answer():
    task = exercise("pca", rows=14, columns=2, ddof=1)
    lines = [line.replace("−", "-").split() for line in str(task.question).splitlines()[-14:]]
    assert [list(map(int, line[1:])) for line in lines] == task.data
    assert "n − 1" in str(task.question) and "λ" not in str(task.question)


def test_either_size_sets_a_square():
    assert len(exercise("eigen", rows=4).data) == len(exercise("covariance", columns=4).data) == 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["svd", "--columns", "9"], "from 2 to 8"),
        (["eigen", "--rows", "9"], "from 2 to 8"),
        (["pca", "--rows", "1"], "from 2 to 30"),
        (["pca", "--count", "0"], "--count must be"),
        (["pca", "--seed", "-1"], "--seed must be"),
        (["pca", "--count", "101"], "from 1 to 100"),
        (["pca", "--ddof", "2"], "--ddof must be"),
        (["pca,qr", "--count", "1"], "but is 'qr'"),
        (["pca,"], "but is ''"),
    ],
)
def test_refusals(arguments, message, capsys):
    assert main(["exercise", *arguments]) == 2
    assert message in capsys.readouterr().err


def test_solutions_come_only_when_asked_for_and_after_every_question(capsys):
    main(["exercise", "eigen", "--count", "2"])
    questions = capsys.readouterr().out
    main(["exercise", "eigen", "--count", "2", "--solutions"])
    both = capsys.readouterr().out
    assert "Exercise 2" in questions and "λ" not in questions
    assert both.startswith(questions) and "Solution 2" in both


def test_the_command_sets_the_problem_that_python_does(capsys):
    main(["exercise", "svd", "--seed", "7"])
    assert str(exercise("svd", random_state=7).question) in capsys.readouterr().out


def test_the_key_comes_between_the_questions_and_the_solutions(capsys):
    assert main(["exercise", "svd, power", "--key", "--solutions"]) == 0
    headings = re.findall(
        r"^(?:Exercise|Answer|Solution) \d", capsys.readouterr().out, re.MULTILINE
    )
    assert headings == [
        f"{word} {i}" for word in ("Exercise", "Answer", "Solution") for i in (1, 2)
    ]


def pages(latex, folder):
    (folder / "sheet.tex").write_text(latex, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "sheet.tex"]
    log = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    assert b"Overfull" not in log
    return int(re.search(rb"\((\d+) page", log)[1])


@needs_latex
def test_a_sheet_of_twenty_compiles_with_its_key(tmp_path, capsys):
    assert main(["exercise", ",".join(KINDS), "--count", "20", "--key", "--format", "latex"]) == 0
    assert pages(capsys.readouterr().out, tmp_path) <= 8


@needs_latex
@pytest.mark.parametrize("kind", KINDS)
def test_a_default_solution_fits_on_three_pages(kind, tmp_path):
    solutions = [exercise(kind, ddof=seed % 2, random_state=seed).solution for seed in range(6)]
    latex = Document(block for solution in solutions for block in solution.blocks).latex()
    # Each solution starts a page. This makes LaTeX stop at the end of any that takes a fourth.
    check = r"\clearpage\ifnum\value{page}>4 \TooLong\fi\setcounter{page}{1}"
    latex = latex.replace(r"\end{document}", r"\clearpage\end{document}")
    assert pages(latex.replace(r"\clearpage", check), tmp_path) >= 6
