"""`pca tsne`."""

import csv
from itertools import count
from types import SimpleNamespace

import pytest
from support import random_matrix

from pca import TSNE, standardize
from pca.cli import tsne
from pca.cli.main import main

X = [[a + 9 * (i % 2), 100 * b] for i, (a, b) in enumerate(random_matrix(12, 2))]


@pytest.fixture
def data(tmp_path):
    lines = [f"row {i},{a!r},{b!r},{'xy'[i % 2]}" for i, (a, b) in enumerate(X)]
    path = tmp_path / "data.csv"
    path.write_text("\n".join(["name,a,b,kind", *lines]))
    return path


def run(data, *words):
    return main(["tsne", str(data), "--perplexity", "3", *map(str, words)])


def test_it_prints_the_library_s_map_with_names_and_labels(data, capsys):
    assert run(data, "--standardize", "--seed", 4, "--init", "random", "-k", 3) == 0
    out, err = capsys.readouterr()
    header, *rows = csv.reader(out.splitlines())
    model = TSNE(3, perplexity=3, init="random", random_state=4).fit(standardize(X))
    assert header == ["name", "TSNE1", "TSNE2", "TSNE3", "kind"]
    assert [list(map(float, row[1:4])) for row in rows] == model.embedding_.tolist()
    assert (rows[1][0], rows[1][4]) == ("row 1", "y")
    assert f"KL is {model.kl_divergence_:.4f} against the exact P" in err


def test_it_writes_a_table_and_a_picture(data, tmp_path, capsys):
    pytest.importorskip("matplotlib")
    table, picture = tmp_path / "map.csv", tmp_path / "map.svg"
    assert run(data, "--method", "tree", "-o", table, "--plot", picture) == 0
    out, err = capsys.readouterr()
    assert out == "" and "the P of the nearest neighbours" in err
    assert len(table.read_text().splitlines()) == 13 and "<svg" in picture.read_text()


@pytest.mark.parametrize(
    "words, message",
    [
        (["--perplexity", 30], "from 1 to 11: try 4"),
        (["--max-iter", 5], "did not converge"),
        (["-o", "data.csv"], "never written over"),
        (["-o", "a.png", "--plot", "a.png"], "the same file"),
    ],
)
def test_a_failure_writes_nothing(data, words, message, monkeypatch, capsys):
    monkeypatch.chdir(data.parent)
    before = data.read_text()
    assert run(data, "-o", "map.csv", *words) == 2
    assert message in capsys.readouterr().err
    assert list(data.parent.iterdir()) == [data] and data.read_text() == before


def test_ctrl_c_ends_it_cleanly(data, monkeypatch, capsys):
    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(tsne, "monotonic", interrupt)
    assert run(data, "-o", data.parent / "map.csv") == 130
    assert "interrupted" in capsys.readouterr().err and list(data.parent.iterdir()) == [data]


def test_the_time_left_follows_the_pace(monkeypatch):
    monkeypatch.setattr(tsne, "monotonic", count(0, 10).__next__)  # each step takes 10 s
    monkeypatch.setattr("pca.related.tsne.cost.exaggeration_steps", lambda n, init: 2)
    search = SimpleNamespace(chapter="solver", stage="find neighbours", residual=0.8)
    descent = SimpleNamespace(chapter="solver", stage="early exaggeration", residual=1.5)
    settle = SimpleNamespace(chapter="solver", stage="minimise KL", residual=0.5)
    aside = SimpleNamespace(chapter="affinities")
    lines = list(tsne._news([search, aside, descent, descent, *[settle] * 60], 1000, "pca"))
    assert lines[:3] + lines[-2:] == [
        "finding neighbours, about 40 s left in this search",
        "iteration 1, KL 1.500",
        "iteration 2, KL 1.500, about 30 min left",
        "iteration 61, KL 0.500, about 10 s left",
        "iteration 62, KL 0.500, still improving",
    ]


def test_a_map_of_one_dimension_keeps_the_numbers_of_the_rows(tmp_path):
    pyplot = pytest.importorskip("matplotlib.pyplot")
    path = tmp_path / "data.csv"
    path.write_text("a,b\n1,5\n2,NA\n4,1\n9,3\n7,8\n3,3\n")
    assert run(path, "-k", 1, "--skip", 3, "--plot", tmp_path / "map.png") == 0
    assert [y for _, y in pyplot.gca().collections[0].get_offsets()] == [1, 3, 4, 5, 6]
    pyplot.close("all")
