import os
import subprocess
import sys

import pytest
from support import ROOT

from linalg import InputError, Matrix, Vector
from pca import plot


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.png", b"\x89PNG"), ("a.b.PDF", b"%PDF"), ("a.svg", b"<?xml"), ("a.jpg", b"\xff\xd8")],
)
def test_the_suffix_chooses_the_format_and_nothing_is_written(pyplot, tmp_path, name, start):
    assert plot.figure_bytes(pyplot.figure(), tmp_path / name).startswith(start)
    assert not os.listdir(tmp_path)


@pytest.mark.parametrize("name", ["plot", "plot.csv", "png", ""])
def test_an_unknown_suffix_is_refused(name):
    with pytest.raises(InputError, match=r"end its name with one of \.png, \.svg, \.pdf"):
        plot.check_can_draw(name)


def test_without_matplotlib_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    for call in lambda: plot.check_can_draw("a.png"), lambda: plot.cloud([[0, 0], [1, 2]]):
        with pytest.raises(ImportError, match="pip install matplotlib"):
            call()


def test_matplotlib_is_loaded_only_to_draw_and_needs_no_display():
    script = """
import sys
from pca.plot import *
print("matplotlib" in sys.modules)
print(figure_bytes(embedding([[0, 0], [1, 2]]).figure, "a.png")[1:4])
"""
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment)
    assert printed.split() == [b"False", b"b'PNG'"]


def test_matplotlib_takes_vectors_and_matrices_as_they_are(pyplot):
    [line] = pyplot.plot(Vector([1, 2]), Vector([3, 4]))
    assert line.get_xydata().tolist() == [[1, 3], [2, 4]]
    lines = pyplot.plot(Matrix([[1, 2], [3, 4], [5, 6]]))
    assert [line.get_ydata().tolist() for line in lines] == [[1, 3, 5], [2, 4, 6]]
