"""Every demo runs, saves its figure, and prints numbers known from theory or from scikit-learn."""

import ast
import os
import re
import runpy
import subprocess
import sys
from math import exp, log, sqrt
from typing import Any, NamedTuple

import pytest
from support import ROOT, close, load

from pca import PCA

DEMOS = ROOT / "demos"


class Run(NamedTuple):
    printed: str
    axes: list[Any]
    variables: dict[str, Any]

    def rows(self, start):
        """The numbers that follow `start`, a pattern, on each line that begins with it."""
        rests = re.findall(rf"^ *{start}(.*)", self.printed, re.MULTILINE)
        number = r"(?<![\w.])-?\d+\.?\d*(?:e[-+]\d+)?"
        return [[float(x) for x in re.findall(number, rest)] for rest in rests]

    def numbers(self, start):
        [row] = self.rows(start)
        return row


def script(number):
    [path] = DEMOS.glob(f"{number:02}_*.py")
    return str(path)


@pytest.fixture
def demo(monkeypatch, capsys, tmp_path):
    pyplot = pytest.importorskip("matplotlib.pyplot")
    pyplot.switch_backend("agg")
    pyplot.close("all")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(DEMOS)

    def run(number, options=("--out", "figure.png")):
        monkeypatch.setattr(sys, "argv", ["demo", *options])
        variables = runpy.run_path(script(number), run_name="__main__")
        assert (tmp_path / "figure.png").read_bytes().startswith(b"\x89PNG")
        return Run(capsys.readouterr().out, pyplot.gcf().axes, variables)

    yield run
    pyplot.close("all")


def test_01_by_hand(demo):
    run = demo(1)
    assert run.numbers("PC1 has") == [4.5, 90, 0.7071, 0.7071]
    assert run.numbers("PC2 has") == [0.5, 10, 0.7071, -0.7071]
    assert run.numbers(r"\[2, 1\] has the scores") == [2.12, 0.71]
    close(run.axes[1].collections[0].get_offsets()[0], [3 / sqrt(2), 1 / sqrt(2)])


def test_02_agrees_with_the_package_and_does_not_use_it(demo):
    run, model = demo(2), PCA(2).fit(load("iris"))
    close(run.variables["components"], model.components_, 1e-11)
    drawn = [point for line in run.axes[0].lines for point in line.get_xydata().tolist()]
    close(drawn, model.transform(load("iris")), 1e-10)
    assert [row[0] for row in run.rows(r"PC\d has")] == [4.200053, 0.241053]

    source = (DEMOS / script(2)).read_text(encoding="utf-8")
    nodes = list(ast.walk(ast.parse(source)))
    imported = {node.names[0].name for node in nodes if isinstance(node, ast.Import)}
    imported |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert imported - sys.stdlib_module_names == {"matplotlib"}
    assert len(source.splitlines()) <= 70


def test_03_variance_by_direction(demo):
    run = demo(3)
    for name, variance in ("the x axis", 2.85), ("PC1", 4.74), ("PC2", 1.00):
        close(run.numbers(name)[1:], [variance, 5.74 - variance, 5.74], 1e-9)
    close(max(run.axes[3].lines[0].get_ydata()), 4.74, 0.005)


def test_04_every_route(demo):
    run = demo(4)
    rows = run.rows("(?:svd|covariance|jacobi|power|dual|lanczos|randomized) ")
    close(rows, [[5.155741568651339, 0.9527987509800786, 0]] * 7, 2e-12)
    clouds = [ax.collections[0].get_offsets().tolist() for ax in run.axes[1:]]
    close(clouds, [clouds[0]] * 7)


def test_05_centre_and_standardise(demo):
    run = demo(5)
    close(run.numbers("Not centred"), [36.9], 2)  # the angle of the mean, (8, 6)
    close(run.numbers("Centred"), [135], 4)
    assert run.numbers("Not standardised") == [99.8, 100]
    assert run.numbers("Standardised") == [36.2, 17.9]


def test_06_three_clusters(demo):
    run = demo(6)
    close(run.numbers("Two components"), [100 * (50 + 2 * 1.5**2) / (50 + 3 * 1.5**2)], 1)
    close(
        [row[0::2] for row in run.rows(r"Centres \d and \d")],
        [[8.66] * 2, [17.32] * 2, [8.66] * 2],
        0.05,
    )
    assert [ax.name for ax in run.axes] == ["3d", "rectilinear"]


def test_07_compress_and_denoise(demo):
    run = demo(7)
    for k, dropped in (32, 27.93), (16, 136.14), (8, 320.75), (2, 826.57):
        assert run.numbers(f"{k} ")[1:] == [dropped, dropped]
    [noise], [_, left] = run.numbers("Noise"), run.numbers("Keeping")
    close(noise, 64 * 4**2, 0.03, relative=True)
    assert left < noise / 2
    assert run.axes[0].images[0].get_array()[1, :8].tolist() == [0, 0, 5, 13, 9, 1, 0, 0]


def test_08_why_not_xtx(demo):
    rows = demo(8).rows("(?=1e-)")
    assert len(rows) == 12
    for e, _, squared, direct in rows:
        close(direct, e * e / 3, 1e-6, relative=True)
        error = abs(squared / direct - 1)
        assert error < 1e-5 if e > 1e-5 else error > 0.5 or e > 1e-9


def test_09_convergence(demo):
    run = demo(9)
    assert [row[0] for row in run.rows(r"\w+ +finds λ₁")] == [4.705850253] * 3
    rows = run.rows(r"(?=0\.)")
    assert [ratio for ratio, _, _ in rows] == [rate for _, _, rate in rows] == [0.5, 0.8, 0.9, 0.95]
    close([n for _, n, _ in rows], [log(1e-15) / log(r) for r, _, _ in rows], 0.15, relative=True)


def test_10_regression(demo):
    run = demo(10)
    assert [run.numbers(f"{k} ") for k in (1, 3, 12)] == [
        [0.64, 0.825],
        [0.416, 0.641],
        [0.246, 0.921],
    ]
    close(min(run.axes[0].lines[1].get_ydata()), 0.6408694329979677)


def test_11_pca_against_lda(demo):
    [first], [second], [lda] = demo(11).rows("A threshold")
    assert first < 60 and min(second, lda) >= 98


def test_12_kmeans_on_scores(demo):
    run = demo(12)
    assert sorted(run.rows(r"cluster \d")) == [[0, 1, 48], [0, 65, 0], [59, 5, 0]]
    assert sorted(len(dots.get_offsets()) for dots in run.axes[1].collections) == [49, 64, 65]


def test_13_pca_against_nmf(demo):
    run = demo(13)
    assert run.numbers("PCA:")[0] == 27.4
    error, negative, _ = run.numbers("NMF:")
    close(error, 31.85, 0.01, relative=True)
    assert negative == 0
    assert [ax.images[0].get_array().min() < 0 for ax in run.axes[:2]] == [True, False]


def test_14_pca_against_tsne(demo):
    run = demo(14)
    close(run.numbers("all 64 pixels") + run.numbers("PCA"), [97.5, 60.8], 0.5)
    assert [percentage > 90 for _, percentage in run.rows("t-SNE")] == [True] * 3
    [t] = run.numbers(r"2\.0")
    close(1 / (1 + t * t), exp(-4), 1e-4)


def test_15_filling_gaps(demo):
    run = demo(15)
    [means], [model] = run.numbers("Column means"), run.numbers("Probabilistic PCA")
    close(means, 1, 0.1)  # a standardised column's mean is one deviation out
    assert model < 0.8 * means
    climb = list(run.axes[2].lines[0].get_ydata())
    assert all(b > a - 1e-10 for a, b in zip(climb, climb[1:]))


def test_16_kernel_pca(demo):
    run = demo(16)
    assert run.numbers("PCA:")[0] < 60 and run.numbers("Kernel PCA:") == [100]


def mouse(ax, *moves):
    """Send matplotlib's own events. Each move is a kind of event, and a place on the axes."""
    from matplotlib.backend_bases import MouseEvent

    names = {"press": "button_press", "move": "motion_notify", "release": "button_release"}
    for kind, place in moves:
        name = f"{names[kind]}_event"
        event = MouseEvent(name, ax.figure.canvas, *ax.transData.transform(place), button=1)
        ax.figure.canvas.callbacks.process(name, event)


def drag(ax, start, end):
    mouse(ax, ("press", start), ("move", end), ("release", end))


def shown(run):
    """The angle and the variance along it; the covariance matrix; each component, with its λ."""
    on_figure = run._replace(printed=run.axes[1].texts[0].get_text())
    return on_figure.numbers("Variance along"), on_figure.rows("[xy] "), on_figure.rows(r"PC\d")


def test_17_turning_the_axis(demo):
    # Over the eight points, Σx² = Σy² = 30 and Σxy = 24. So λ = 3.75 ± 3, on the diagonals, and the
    # variance at the angle θ is 3.75 + 3 sin 2θ.
    run = demo(17)
    plane, _, curve = run.axes
    C, components = [[3.75, 3], [3, 3.75]], [[0.707, 0.707, 6.75], [0.707, -0.707, 0.75]]
    assert shown(run) == ([0, 3.75], C, components) and run.numbers("Variance along") == [0, 3.75]
    for place, expected in [((6, 6), [45, 6.75]), ((5, -5), [135, 0.75]), ((5.2, 3), [30, 6.348])]:
        drag(plane, (6, 0), place)
        assert shown(run) == (expected, C, components)
        close(curve.lines[-1].get_xydata()[0], expected, 1e-3)
    # The point (2, 1) lands 2 cos 30° + sin 30° along the axis.
    along = sqrt(3) + 0.5
    close(plane.lines[-2].get_xydata()[0], [along * sqrt(3) / 2, along / 2])


def test_17_dragging_points(demo):
    run = demo(17)
    plane = run.axes[0]
    # With (3, 3) at (3, −5) the mean is (0, −1). Then Σx² = 30, Σy² = 46 − 8 and Σxy = 0.
    drag(plane, (3.1, 3.1), (3, -5))
    moved = [0, 3.75], [[3.75, 0], [0, 4.75]], [[0, 1, 4.75], [1, 0, 3.75]]
    assert shown(run) == moved
    assert plane.lines[-1].get_xydata()[4].tolist() == [3, -5]
    close(plane.texts[0].get_position(), [0, -1 + 2 * sqrt(4.75) + 0.55])
    mouse(plane, ("move", (1, 1)))  # The button is up.
    drag(plane, (3, -5), (40, 0))  # The mouse leaves the plane.
    drag(run.axes[2], (90, 1), (120, 2))
    assert shown(run) == moved
    drag(plane, (6, 0), (4, 3))  # The axis turns about the new mean.
    assert shown(run)[0] == [45, 4.25]


def test_17_the_last_point_cannot_join_all_the_others(demo):
    run = demo(17)
    for point in run.variables["POINTS"]:
        drag(run.axes[0], point, (5, 1))
    # Seven points are 6 to the right of the eighth, so the variance is 6² × 7/8 × 1/8.
    close(shown(run)[1], [[63 / 16, 0], [0, 0]], 1e-3)


def test_every_demo_is_tested_and_in_the_manual():
    manual = (ROOT / "docs" / "demos.md").read_text(encoding="utf-8")
    for path in DEMOS.glob("[0-9]*.py"):
        assert path.name in manual
        assert any(name.startswith(f"test_{path.name[:3]}") for name in globals())


@pytest.mark.parametrize(("out", "message"), [("a.csv", ".png"), ("nowhere/a.png", "nowhere")])
def test_a_bad_file_name_gets_a_message(demo, capsys, out, message):
    with pytest.raises(SystemExit, match="2"):
        demo(1, ["--out", out])
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("number", [1, 2])
def test_a_demo_runs_from_anywhere_with_nothing_installed(tmp_path, number):
    # -S hides every installed package, this one and matplotlib among them.
    command = [sys.executable, "-S", "-E", script(number)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "PC1 has variance 4." in done.stdout and "pip install matplotlib" in done.stderr
    assert not os.listdir(tmp_path)
