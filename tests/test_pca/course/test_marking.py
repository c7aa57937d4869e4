"""`pca mark` on files as a class really hands them in."""

import csv
import json
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import ROOT

from pca.cli.main import main
from pca.course.forbidden import forbidden_uses

CENTER = """
def center(X):
    return [[x - sum(column) / len(X) for x, column in zip(row, zip(*X))] for row in X]
"""
THREE = ("--steps", "center,covariance,deflate")
ONE = ("--steps", "center")
COMMAND = [sys.executable, "-m", "pca", "mark"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT)}


def with_covariance(solutions, *lines):
    return solutions + "\n    ".join(["def covariance(X):", *lines])


def test_the_empty_file_leads_to_the_first_step(capsys):
    main(["course", "-o", "mine.py"])
    assert main(["mark", "mine.py"]) == 1
    printed = capsys.readouterr().out
    assert printed.count("not written") == 16
    assert printed.endswith("The next step to write is step 1, center.\n")


def test_steps_may_be_chosen_by_number(mark, solutions):
    found = mark(solutions, "--steps", "9, 1-2,pca")
    assert list(found["steps"]) == ["center", "covariance", "pca", "qr"]
    for steps in "0", "17", "3-1", "1-", "1-2-3":
        assert main(["mark", "mine.py", "--steps", steps]) == 2


def test_a_learner_sees_only_the_first_failure_in_full(write, capsys):
    text = "def center(X):\n    print('n is', len(X))\n    return X\ndef covariance(X): pass"
    assert main(["mark", write("mine.py", text), *THREE]) == 1
    assert capsys.readouterr().out.endswith(
        "Step 1, center, failed.\n"
        "  The centred table is wrong.\n"
        "  input:    X = [[1, 2], [3, 8], [8, 11]]\n"
        "  expected: [[-3, -5], [-1, 1], [4, 4]]\n"
        "  returned: [[1, 2], [3, 8], [8, 11]]\n"
        "  cause:    The column means were not subtracted.\n"
        "  printed:  n is 3\n\n"
        "Fix step 1, center.\n"
        "The next step to write is step 4, deflate.\n"
    )


def test_a_step_that_calls_an_unwritten_one_is_told_so(mark, solutions):
    found = mark(solutions + "def center(X):\n    raise NotImplementedError", *THREE)
    assert found["statuses"] == ["not written", "failed", "passed"]
    assert "calls center, which is not written" in found["steps"]["covariance"]["message"]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["while True: pass"], "still running after 1 s (in covariance, line"),
        (["while True: print('x' * 999)"], "still running"),
        (["while True:", " try: sum(range(10**15))", " except: pass"], "still running"),
        (["import time; time.sleep(99)"], "still running"),
        (["input('n? ')"], "EOFError"),
        (["import sys; sys.exit(0)"], "SystemExit"),
        (["import os; os._exit(0)"], "ended Python"),
        (["raise KeyboardInterrupt"], "KeyboardInterrupt"),
        (["return covariance(X)"], "RecursionError"),
        (["return center(None)"], "called from covariance, line"),
        (["X.append(X); return X"], "RecursionError"),
        (["return [[0.5] * 999] * 999"], "far too long"),
        (["return {(0, 0): object()}"], "must be"),
        (["import sys; sys.stdout.close()"], "returned None"),
        (["raise ValueError('\\ud800 \\x1b[2J')"], "ValueError"),
    ],
)
def test_an_accident_costs_only_its_step(mark, solutions, lines, said):
    found = mark(with_covariance(solutions, *lines), *THREE, "--timeout", "1")
    assert found["statuses"] == ["passed", "failed", "passed"]
    assert said in found["steps"]["covariance"]["message"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the memory")
def test_memory_is_limited_and_the_next_step_gets_it_back(mark, solutions):
    text = with_covariance(solutions, "for _ in range(2000): math.kept += [bytes(2**20)]")
    found = mark(text + "\nmath.kept = []", *THREE)
    assert found["statuses"] == ["passed", "failed", "passed"]
    assert "ran out of memory" in found["steps"]["covariance"]["message"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("def center(X)\n", "SyntaxError: expected ':' (mine.py, line 1)"),
        (CENTER + "while True: pass", "still running after 1 s (in <module>, line 4)"),
        (CENTER + "n = input()", "__main__"),
        (CENTER + "raise SystemExit", "SystemExit"),
        (CENTER + "import os; os._exit(0)", "ended Python"),
        (CENTER + "import no_such_module", "No module named 'no_such_module'"),
        (CENTER.encode("utf-16"), "Save the file as UTF-8"),
        (f"name = 'José'{CENTER}".encode("latin-1"), "Save the file as UTF-8"),
    ],
)
def test_a_file_that_cannot_be_loaded_has_an_error(mark, text, said):
    found = mark(text, *ONE, "--timeout", "1")
    assert said in found["error"]
    assert found["statuses"] == ["failed"]


@pytest.mark.parametrize(
    "text",
    [
        CENTER.replace("\n", "\r\n").encode("utf-8-sig"),
        f"# coding: latin-1\nname = 'José'{CENTER}".encode("latin-1"),
        CENTER + "print('λ' * 10**6); import os; os.write(1, b'{'); os.write(2, b'{')",
        CENTER + "import sys; sys.stdout.reconfigure(encoding='utf-8')",
        CENTER + "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer)",
        CENTER + "if __name__ == '__main__': input()",
        CENTER + "import argparse; argparse.ArgumentParser().parse_args()",
        CENTER + "import os; os.chdir('..')",
        CENTER + "import threading, time; threading.Thread(target=time.sleep, args=[99]).start()",
        CENTER + "import dataclasses\n@dataclasses.dataclass\nclass A:\n    x: 'int'",
        CENTER + "pattern = '\\d'",
    ],
)
def test_harmless_habits_cost_nothing(mark, text):
    assert mark(text, *ONE)["statuses"] == ["passed"]


def test_changing_the_argument_passes_with_a_note(mark):
    text = CENTER.replace("return", "X[:] =") + "    return X"
    step = mark(text, *ONE)["steps"]["center"]
    assert step["status"] == "passed"
    assert "changes its argument" in step["message"]


def test_a_file_reads_its_data_and_writes_nothing_beside_it(mark, write):
    write("data.csv", "1,2")
    text = "assert open('data.csv').read() == '1,2'; open('data.csv', 'w'); open('out.txt', 'w')"
    assert mark(CENTER + text, *ONE)["statuses"] == ["passed"]
    assert sorted(os.listdir()) == ["data.csv", "mine.py"]
    assert Path("data.csv").read_text() == "1,2"


@pytest.mark.parametrize("name", ["helper", "linalg", "pca"])
def test_a_learners_own_module_is_found_and_allowed(mark, write, name):
    write(f"{name}.py", CENTER)
    found = mark(f"from {name} import center", *ONE)
    assert (found["statuses"], found["forbidden"]) == (["passed"], [])
    assert not Path("__pycache__").exists()


def test_our_packages_run_but_are_forbidden(mark):
    found = mark("import pca as p\ncovariance = p.covariance", "--steps", "covariance")
    assert (found["statuses"], found["forbidden"]) == (["passed"], ["pca (line 1)"])


@pytest.mark.parametrize(
    ("text", "uses"),
    [
        (
            "import numpy as np\nnp.linalg.eigh(A)\nnp.linalg.eigh(B)",
            ["numpy.linalg.eigh (line 2)"],
        ),
        ("from numpy.linalg import eigh as e\ne(A)", ["numpy.linalg.eigh (line 1)"]),
        ("import numpy.linalg\nf = numpy.linalg.svd", ["numpy.linalg.svd (line 2)"]),
        ("from scipy import linalg\nlinalg.eigvalsh(A)", ["scipy.linalg.eigvalsh (line 2)"]),
        ("import numpy\nla = numpy.linalg\nla.eig(A)", ["numpy.linalg.eig (line 3)"]),
        ("from numpy.linalg import *\nsvd(A)", ["numpy.linalg.svd (line 2)"]),
        ("from numpy import *\nlinalg.svd(A)", ["numpy.linalg.svd (line 2)"]),
        ("import numpy\ngetattr(numpy.linalg, 'eig')", ["numpy.linalg.eig (line 2)"]),
        ("__import__('numpy').linalg.eig(A)", ["numpy.linalg.eig (line 1)"]),
        ("import numpy as np\nnp.linalg.eig(A)[0].real.tolist()", ["numpy.linalg.eig (line 2)"]),
        ("import sympy\nsympy.Matrix(A).eigenvals()", ["sympy.Matrix.eigenvals (line 2)"]),
        ("def f():\n from sklearn.decomposition import PCA\n PCA()", ["sklearn (line 2)"]),
        ("from linalg import eigen", ["linalg (line 1)"]),
        ("import helper", ["numpy.linalg.svd (helper.py, line 2)"]),
        ("import numpy  # no numpy.linalg.eig\n'import sklearn; numpy.linalg.svd(A)'", []),
        ("from numpy import linalg\nlinalg.norm(v); linalg.qr(A)", []),
        ("from numpy.linalg import *\ndef svd(A): pass\nsvd(A)", []),
        ("import numpy\ndef pca(X): eig = numpy.ones(2); return svd(X), eig, mine.eig\npca(X)", []),
    ],
)
def test_forbidden_uses(write, text, uses):
    write("numpy.py", CENTER)
    write("helper.py", "import mine\nfrom numpy.linalg import svd")
    assert forbidden_uses(Path(write("mine.py", text))) == uses


def test_a_class_gets_a_row_and_a_report_each(write, capsys):
    files = [write("in/a/my.py", CENTER), write("in/b/my.py", "("), write("in/é.py", "import pca")]
    assert main(["mark", *files, files[0], "-o", "out/m.csv", "--feedback", "out", *ONE]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "[1/3] in/a/my.py: 1 of 1 step passed",
        "[2/3] in/b/my.py: the file cannot be loaded",
        "[3/3] in/é.py: 0 of 1 step passed; forbidden: pca (line 1)",
    ]
    header, *rows = csv.reader(Path("out/m.csv").read_text("utf-8-sig").splitlines())
    assert header == ["file", "passed", "center", "forbidden", "error"]
    assert [row[:4] for row in rows] == [
        [files[0], "1", "passed", ""],
        [files[1], "0", "failed", ""],
        [files[2], "0", "not written", "pca (line 1)"],
    ]
    assert sorted(os.listdir("out")) == ["a-my.txt", "b-my.txt", "m.csv", "é.txt"]
    assert "SyntaxError" in Path("out/b-my.txt").read_text("utf-8")


def test_names_and_messages_stay_text(write, capsys):
    write("=1+a,b.py", "raise ValueError('\\x1b[2J\\ud800,=1+1')")
    assert main(["mark", "=*.py", "-o", "marks.csv", "--feedback", "out", *ONE]) == 1
    table = Path("marks.csv").read_text("utf-8-sig")
    [_, row] = csv.reader(table.splitlines())
    assert row[0] == "'=1+a,b.py" and row[-1].startswith("Loading it raised ValueError")
    assert "\x1b" not in table + capsys.readouterr().out + Path("out/=1+a,b.txt").read_text("utf-8")


def test_the_table_can_be_printed_alone(write, capsys):
    assert main(["mark", write("a.py", CENTER), write("b.py", CENTER), "-o", "-", *ONE]) == 0
    printed = capsys.readouterr()
    assert printed.out == "file,passed,center,forbidden,error\na.py,1,passed,,\nb.py,1,passed,,\n"
    assert printed.err.startswith("[1/2] a.py")


def test_a_classmates_file_hides_no_standard_module(write, solutions):
    files = [write(name, solutions) for name in ("random.py", "json.py", "fractions.py", "ann.py")]
    done = subprocess.run([*COMMAND, *files, *ONE, "--json"], env=ENVIRONMENT, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert len(json.loads(done.stdout)["files"]) == 4


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["-o", "a.py", "b.txt"], "give it a .csv file"),
        (["b.txt", "-o", "./b.txt"], "is an input"),
        (["b.txt", "--feedback", "."], "is an input"),
        (["b.txt", "--feedback", "a.py"], "needs a folder"),
        (["a.py", "--feedback", ".", "-o", "a.txt"], "the same file"),
        (["a.py", "-o", "none/marks.csv"], "no folder"),
        (["a.py", "-o", "-", "--json"], "both print"),
        (["a.py", "c.py"], "no file c.py"),
        (["."], "is a folder"),
        (["a.py", "--timeout", "nan"], "--timeout"),
    ],
)
def test_a_bad_command_is_refused_and_harms_nothing(write, capsys, words, said):
    files = [write("a.py", CENTER), write("b.txt", CENTER)]
    assert main(["mark", *words]) == 2
    assert said in capsys.readouterr().err
    assert {path.name: path.read_text() for path in Path().iterdir()} == dict.fromkeys(
        files, CENTER
    )


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_stops_the_submission_and_keeps_the_old_marks(write, tmp_path):
    started = tmp_path / "pid"
    text = f"import os; open('p', 'w').write(str(os.getpid())); os.link('p', {str(started)!r})"
    write("mine.py", text + "\nwhile True: pass")
    command = [*COMMAND, "mine.py", "-o", write("marks.csv", "old")]
    environment = ENVIRONMENT | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        command,
        env=environment,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as marker:
        while not started.exists() and marker.poll() is None:
            time.sleep(0.02)
        marker.send_signal(signal.SIGINT)
        assert marker.communicate()[1] == b"pca: interrupted\n"
    assert marker.returncode == 130
    with pytest.raises(ProcessLookupError):
        os.kill(int(started.read_text()), 0)
    assert sorted(os.listdir()) == ["marks.csv", "mine.py", "pid"]
    assert Path("marks.csv").read_text() == "old"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no process groups")
@pytest.mark.parametrize("ending", ["", "while True: pass"])
def test_a_process_that_the_submission_starts_is_ended(ending, mark, tmp_path):
    """The child holds a pipe open for as long as it lives."""
    os.mkfifo(path := tmp_path / "pipe")
    text = f"""import subprocess, sys
command = [sys.executable, "-c", "import time; time.sleep(30)"]
subprocess.Popen(command, stdout=open({str(path)!r}, "w"))
{CENTER}{ending}"""
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as pipe:
        mark(text, *ONE, "--timeout", "1")
        assert select.select([pipe], [], [], 10)[0] and pipe.read() == b""
