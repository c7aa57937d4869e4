"""What reaches the person at the command line: its encoding, and its words."""

import errno
import io
import sys
from argparse import Namespace

import pytest

from linalg.core.messages import Advice, Message, Option
from pca.cli.main import main
from pca.cli.streams import deliver, deliver_table, prepare_streams
from pca.cli.wording import worded


def printed(monkeypatch, encoding, write, text):
    stream = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    monkeypatch.setattr(sys, "stdout", stream)
    prepare_streams()
    write(text)
    stream.flush()
    return stream.buffer.getvalue()


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("cp1252", "café: lambda1 ~ sqrt2 × 10^-¹5, ||A^Tv|| <= Sigma"),
        ("ascii", "cafe: lambda1 ~ sqrt2 x 10^-15, ||A^Tv|| <= Sigma"),
    ],
)
def test_plain_text_stays_readable(monkeypatch, encoding, expected):
    text = "café: λ₁ ≈ √2 × 10⁻¹⁵, ‖Aᵀv‖ ≤ Σ"
    assert printed(monkeypatch, encoding, print, text).decode(encoding).strip() == expected


@pytest.mark.parametrize("encoding", ["cp1252", "cp949"])
def test_what_a_program_will_read_is_utf_8(monkeypatch, encoding):
    assert printed(monkeypatch, encoding, deliver, "café λ 키\n") == "café λ 키\n".encode()


@pytest.mark.parametrize(
    ("text", "saved"), [("a,b", "a,b"), ("키,b", "\ufeff키,b"), ("\ufeff키", "\ufeff키")]
)
def test_a_table_beyond_ascii_is_marked_for_excel(tmp_path, text, saved):
    deliver_table(text, str(tmp_path / "out.csv"))
    assert (tmp_path / "out.csv").read_bytes() == saved.encode()


def test_a_closed_pipe_on_windows_ends_quietly(monkeypatch, capsys):
    def run(args):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("pca.cli.fit.run", run)
    assert (main(["fit", "1 2; 3 5"]), capsys.readouterr().err) == (141, "")


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([Option("tol"), " must be less than 1"], "--tol must be less than 1"),
        ([Option("method", "power"), " or ", Option("tol", 1e-6)], "--method power or --tol 1e-06"),
        ([Option("keep_totals", True), " or ", Option("drop")], "--keep-totals or --drop"),
        ([Option("decimal", "."), " ", Option("decimal", ",")], "--decimal point --decimal comma"),
        ([Option("header", True), " ", Option("header", False)], "--header yes --header no"),
        ([Option("drop", "a b,$c")], "--drop 'a b,$c'"),
        ([Option("n_components", 1)], "-k 1"),
        (["tol is a column of keep_totals=True"], "tol is a column of keep_totals=True"),
        (["EM failed", Advice(": raise ", Option("max_iter"))], "EM failed"),
        (["EM failed", Advice(": raise ", Option("tol"))], "EM failed: raise --tol"),
    ],
)
def test_options_are_spelled_as_the_command_spells_them(parts, expected):
    args = Namespace(tol=0, method=0, keep_totals=0, drop=0, decimal=0, header=0, k=0)
    assert worded(Message(*parts), args) == expected


def test_a_solver_s_error_names_the_flag(capsys):
    assert main(["eigen", "2 1; 1 3", "--max-iter", "-1"]) == 2
    assert "--max-iter" in capsys.readouterr().err
