"""`pca fit`, and through it what every command shares."""

import io
import json
import os
import subprocess
import sys
from math import sqrt
from statistics import fmean, pvariance
from threading import Event

import pytest
from support import DATA, ROOT, close, load

from pca.cli import progress
from pca.cli.main import COMMANDS, main
from pca.core.solvers import SOLVERS
from pca.data.reading import parse_table, read_table

S = "2 1; -2 -1; 1 2; -1 -2"
ARRESTS, IRIS, AIR = (str(DATA / f"{name}.csv") for name in ("usarrests", "iris", "airquality"))
posix = pytest.mark.skipif(os.name != "posix", reason="needs links and POSIX pipes")


@pytest.fixture
def fit(capsys, tmp_path, monkeypatch):
    """Runs in a scratch folder, and gives the standard output, or the errors if it `fails`."""
    monkeypatch.chdir(tmp_path)

    def run(*words, fails=False):
        status = main(["fit", *words])
        out, run.notes = capsys.readouterr()
        assert status == 2 * fails, run.notes
        assert not (fails and out)
        return run.notes if fails else json.loads(out) if "--json" in words else out

    return run


def process(*words, flags=(), **options):
    command = [sys.executable, "-S", *flags, "-m", "pca", *words]
    return subprocess.run(command, **{"cwd": ROOT, "stderr": subprocess.PIPE} | options)


@pytest.mark.parametrize("solver", SOLVERS)
def test_the_worked_example(fit, solver):
    result = fit(S, "--json", "--solver", solver)
    close(result["variances"], [4.5, 0.5], 1e-9)
    close(result["variance_ratios"], [0.9, 0.1], 1e-9)
    close(result["components"], [[sqrt(0.5), sqrt(0.5)], [sqrt(0.5), -sqrt(0.5)]], 1e-8)
    assert (result["n_samples"], result["features"], result["mean"]) == (4, ["x1", "x2"], [0, 0])


@pytest.mark.parametrize(
    ("words", "variances"),
    [
        ([S, "--ddof", "1"], [6, 2 / 3]),
        ([S, "--standardize"], [1.8, 0.2]),
        *[([S, "-k", k], [4.5]) for k in ("1", "0.9", "90%", "elbow", "kaiser", "mle")],
        ([S, "-k", "1.0"], [4.5, 0.5]),
        (["-2,-1;2,1;1,2;-1,-2"], [4.5, 0.5]),
        (["-2 -1; 2 1; 1 2; -1 -2"], [4.5, 0.5]),
        (["5/2 2; 2 5/2", "--covariance"], [4.5, 0.5]),
    ],
)
def test_options(fit, words, variances):
    close(fit(*words, "--json")["variances"], variances)


def test_usarrests_agrees_with_prcomp(fit):
    variances = fit(ARRESTS, "--standardize", "--json")["variances"]
    close(list(map(sqrt, variances[:2])), [1.57487827439123, 0.994869414817764])


def test_wine_keeps_its_total_variance(fit):
    result = fit(str(DATA / "wine.csv"), "--json")
    total = sum(map(pvariance, zip(*load("wine"))))
    close(sum(result["variances"]), total, relative=True)
    assert result["set_aside"] == [{"column": "label", "reason": "labels"}]


def test_the_report(fit):
    report = fit(IRIS)
    assert "Set aside  label (labels)" in report and "92.5%" in report
    assert max(map(len, report.splitlines())) <= 64 and fit.notes == ""


def test_a_named_covariance_matrix(fit, tmp_path):
    (tmp_path / "c.csv").write_text(",a,b\na,2.5,2\nb,2,2.5")
    assert fit("c.csv", "--covariance", "--json")["features"] == ["a", "b"]
    close(parse_table(fit("c.csv", "--covariance", "--project", "1 1"))[0], [sqrt(2), 0])


def test_scores_keep_names_and_a_rerun_replaces_them(fit):
    fit(ARRESTS, "-o", "scores.csv")
    assert "Variance" in fit(ARRESTS, "-k", "2", "-o", "scores.csv")
    scores = read_table("scores.csv")
    assert (scores.columns, scores.row_names[0]) == (("PC1", "PC2"), "Alabama")
    close(scores[0], [64.8021636817436, -11.4480073977837])  # prcomp's


def test_whitened_scores_on_standard_output(fit):
    scores = parse_table(fit(IRIS, "--whiten", "-o", "-"))
    close([pvariance(column) for column in scores.values.T], [1] * 4)
    assert scores.labels[0] == "setosa" and "set aside label" in fit.notes


def test_new_rows_are_matched_by_name(fit, tmp_path):
    (tmp_path / "new.csv").write_text("Rape,spare,Murder,UrbanPop,Assault,n\n21.2,NA,13.2,58,236,A")
    printed = fit(ARRESTS, "-k", "1", "--project", "new.csv")
    assert printed.startswith("n,PC1\nA,64.802163681743")
    assert "Variance" in fit(ARRESTS, "-k", "1", "--project", "new.csv", "-o", "out.csv")
    assert (tmp_path / "out.csv").read_text() == printed
    close(fit(ARRESTS, "-k1", "--project", "new.csv", "--json")["scores"], [[64.8021636817436]])
    assert "no column 'Murder'" in fit(ARRESTS, "--project", IRIS, fails=True)


def test_new_rows_without_names_lose_the_same_columns(fit):
    scores = fit("9 2 1; 7 -2 -1; 8 1 2; 5 -1 -2", "--drop", "1", "--project", "50 1 1")
    close(parse_table(scores)[0], [sqrt(2), 0])


def test_new_rows_may_have_the_same_header_of_numbers(fit, tmp_path):
    (tmp_path / "old.csv").write_text("17,4\n2,1\n-2,-1\n1,2\n-1,-2")
    for text in ("4,17\n1,3", "3,1"):
        (tmp_path / "new.csv").write_text(text)
        result = fit("old.csv", "--header", "yes", "--project", "new.csv", "--json")
        close(result["scores"], [[sqrt(8), sqrt(2)]])


@pytest.mark.parametrize(("answer", "count"), [("yes", 12), ("no", 13)])
def test_header_settles_the_new_rows_too(fit, tmp_path, answer, count):
    rows = "".join(f"{i}.5,2.{i},{i * i}\n" for i in range(12))
    (tmp_path / "x.csv").write_text("400,500,600\n" + rows)
    assert len(fit("x.csv", "--header", answer, "--project", "x.csv", "--json")["scores"]) == count


def test_gaps(fit):
    message = fit(AIR, fails=True)
    assert "44 missing values in 42 rows, at line 6 (Ozone)" in message
    assert "--missing drop" in message
    complete = [row for row in load("airquality") if None not in row]
    result = fit(AIR, "--missing", "drop", "--json")
    assert result["n_samples"] == len(complete) and "dropped" in fit.notes
    close(result["mean"], list(map(fmean, zip(*complete))))


def test_imputing(fit):
    result = fit("1 2; 2 4; 3 6; 10 NA", "--missing", "impute", "--project", "4 NA", "--json")
    close(result["mean"], [4, 8], 0.01)
    close(result["scores"], [[0, 0]], 0.05)


def test_a_plot(fit, tmp_path):
    pytest.importorskip("matplotlib")
    fit("4 2; 2 3", "--covariance", "--plot", "given.svg")
    assert "<svg" in (tmp_path / "given.svg").read_text(encoding="utf-8")
    fit(IRIS, "--plot", "iris.svg")
    assert "versicolor" in (tmp_path / "iris.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["iriss.csv"], "iriss.csv: there is no such file"),
        (["."], "."),
        ([S, "-k", "3"], "-k must be a whole number from 1 to 2, but is 3"),
        ([S, "-k", "0"], "-k must be a whole number from 1 to 2, but is 0"),
        ([S, "-k", "2.5"], "-k must be a count from 1 to 2, a fraction"),
        ([S, "-k", "two"], "not a count"),
        (["2 1; 1 2", "--covariance", "-k", "mle"], "-k mle needs the number of rows"),
        ([S, "--ddof", "4"], "--ddof 4 needs more rows"),
        (["1 2"], "no variance"),
        ([S, "--covariance"], "square"),
        (["1 2; 2 1", "--covariance"], "negative eigenvalue"),
        (["1 NA; NA 1", "--covariance"], "every entry must be given"),
        (["2 1; 1 2", "--covariance", "-o", "x.csv"], "needs the rows"),
        ([S, "--project", "1 2 3"], "has 3 columns"),
        (["-", "--project", "-"], "cannot both"),
        ([S, "-o", "-", "--json"], "both print"),
        ([S, "-o", "nowhere/x.csv"], "no folder nowhere"),
        ([S, "-o", "."], "name of a file"),
        ([S, "--project", ""], "name of a file to read is empty"),
        (["2 1; 1 2", "--covariance", "--drop", "1"], "is square, but this is 2 × 1"),
        ([S, "-o", "x.png"], "cannot write the picture"),
        ([S, "-o", "x.xls"], "use .csv or .xlsx"),
        ([S, "-o", "x.png", "--plot", "./x.png"], "same file"),
    ],
)
def test_refusals_leave_nothing_behind(fit, tmp_path, words, message):
    assert message in fit(*words, fails=True)
    assert list(tmp_path.iterdir()) == []


@posix
@pytest.mark.parametrize("name", ["in.csv", "./in.csv", "soft.csv", "hard.csv"])
def test_an_input_is_never_written_over(fit, tmp_path, monkeypatch, name):
    (tmp_path / "in.csv").write_text("1,2\n3,5\n")
    os.symlink("in.csv", "soft.csv")
    os.link("in.csv", "hard.csv")
    assert "is an input" in fit("in.csv", "-o", name, fails=True)
    assert "is an input" in fit(S, "--project", "in.csv", "-o", name, fails=True)
    with open("in.csv") as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert "is an input" in fit("-", "-o", name, fails=True)
    assert (tmp_path / "in.csv").read_text() == "1,2\n3,5\n"


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_file_that_is_being_printed_to_is_not_replaced(tmp_path, stream):
    log = tmp_path / "log"
    log.write_text("old\n")
    with open(log, "a") as file:
        assert process("fit", S, "-o", str(log), **{stream: file}).returncode == 2
    assert log.read_text().startswith("old\n")


def test_a_file_cannot_steer_the_terminal(fit, tmp_path):
    (tmp_path / "x.csv").write_text("\x1b[2Ja,b\n1,2\n3,5\nNA,1\n")
    assert "\x1b" not in fit("x.csv", "--missing", "drop") + fit.notes


def test_a_fit_that_would_take_hours_is_refused(fit, monkeypatch):
    monkeypatch.setattr("pca.core.cost.MOST_OPERATIONS", 100)
    assert "the limit is" in fit(IRIS, fails=True)


def test_help_and_unknown_commands(capsys):
    assert (main(["--help"]), main([]), main(["fits"])) == (0, 2, 2)
    out, errors = capsys.readouterr()
    assert all(name in out for name in COMMANDS) and "invalid choice: 'fits'" in errors


@pytest.mark.parametrize(("stop", "status"), [(KeyboardInterrupt, 130), (MemoryError, 2)])
def test_being_stopped(monkeypatch, capsys, stop, status):
    def run(args):
        raise stop

    monkeypatch.setattr("pca.cli.fit.run", run)
    assert main(["fit", S]) == status
    assert capsys.readouterr().err.startswith("pca: ")


def test_standard_input_and_an_output_that_is_only_ascii():
    done = process(
        *["fit", "-", "--ddof", "1"],
        input="키,b\n1,2\n3,5\n".encode(),
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert all(text in done.stdout for text in (b"\\ud0a4", b"n - 1", b"####"))


def test_a_redirected_table_is_utf_8_in_any_locale():
    done = process(
        *["fit", "-", "-o", "-"],
        input="이름,a\n가,1\n나,3\n".encode(),
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert done.stdout.decode().split() == ["이름,PC1", "가,-1.0", "나,1.0"]


@posix
@pytest.mark.parametrize(("words", "status"), [(["absent.csv"], 2), ([IRIS, "-o", "-"], 141)])
def test_the_exit_code_survives_a_closed_standard_error(words, status):
    reading, writing = os.pipe()
    os.close(reading)
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = process("fit", *words, stdout=writing, stderr=writing, env=buffered)
    os.close(writing)
    assert done.returncode == status


@posix
def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = process("fit", IRIS, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_plain_fit_imports_nothing_heavy():
    done = process("fit", IRIS, flags=["-X", "importtime"], stdout=subprocess.DEVNULL, text=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    heavy = "dataclasses inspect pathlib fractions decimal json tempfile threading shutil"
    assert "csv" in imported and not imported & set(heavy.split())


def test_progress_is_drawn_on_a_terminal_and_rubbed_out(monkeypatch):
    drawn = Event()

    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def flush(self):
            if "step 3" in self.getvalue():
                drawn.set()

    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setattr(progress, "DELAY", 0)
    with progress.progress("읽기") as report:
        report("step 3")
        assert drawn.wait(60)
    *_, line, blank, rest = sys.stderr.getvalue().split("\r")
    assert line.startswith("읽기: step 3 (")
    assert (blank, rest) == (" " * (len(line) + 2), "")  # Hangul takes two cells a syllable


def test_the_report_names_what_may_not_be_a_measurement(fit, tmp_path):
    (tmp_path / "x.csv").write_text("Year,a,b,Type\n2001,1,2,1\n2002,3,5,2\n2002,4,1,1\n")
    assert "--drop Year,Type" in fit("x.csv") and not fit.notes
    assert fit("x.csv", "--json")["n_samples"] == 3 and "--drop Year,Type" in fit.notes
    (tmp_path / "c.csv").write_text(",a,b,c\na,1,0.8,0.3\nb,0.8,1,0.4\nc,0.3,0.4,1")
    assert "--covariance" in fit("c.csv")


def test_the_options_for_reading(fit, tmp_path):
    (tmp_path / "t.csv").write_text(",p,q,r\np,1,,\nq,0.6,1,\nr,0.2,0.5,1")
    close(fit("t.csv", "--covariance", "--json")["variances"], [1.88623, 0.803758, 0.310012], 5e-6)
    assert "--covariance" in fit("t.csv", fails=True)
    (tmp_path / "x.csv").write_text("9,9,9,9\n2,-2,1,-1\n1,-1,2,-2\n")
    close(fit("x.csv", "--skip", "1", "--transpose", "--json")["variances"], [4.5, 0.5])
    (tmp_path / "y.csv").write_text("n,a,b\nA,1,10\nB,2,30\nC,6,20\nTotal,4,4")
    assert "--skip 5, or keep it with --keep-totals" in fit("y.csv", fails=True)
