"""The manual's pictures are those that demos/draw_pictures.py draws, and they stay small."""

import re
import sys
from importlib import import_module

import pytest
from support import ROOT

DOCS = ROOT / "docs"


@pytest.fixture
def command(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "demos")
    return import_module("draw_pictures")


def test_the_pictures_linked_and_stored_are_those_that_the_command_draws(command):
    linked = {
        (page.parent / target).resolve()
        for page in [*ROOT.glob("*.md"), *DOCS.glob("*.md")]
        for target in re.findall(r"!\[[^\]]*\]\(([^)]+)\)", page.read_text(encoding="utf-8"))
    }
    assert linked == {DOCS / name for name in command.PICTURES} == set(DOCS.rglob("*.png"))


def test_the_pictures_take_less_than_a_megabyte():
    assert sum(path.stat().st_size for path in DOCS.rglob("*.png")) < 1_000_000


def test_the_gallery_shows_every_demo():
    gallery = (DOCS / "demos.md").read_text(encoding="utf-8")
    for script in (ROOT / "demos").glob("[0-9]*.py"):
        assert f"(pictures/{script.stem}.png)" in gallery


@pytest.mark.parametrize(
    "word", ["01_", "study_scree", *sorted(path.stem for path in DOCS.glob("pictures/theory_*"))]
)
def test_the_command_draws_the_picture_that_is_named(command, monkeypatch, tmp_path, word):
    pytest.importorskip("matplotlib")
    from PIL import Image

    (tmp_path / "pictures").mkdir()
    monkeypatch.setattr(command, "DOCS", tmp_path)
    monkeypatch.setattr(sys, "argv", ["draw_pictures.py", word])
    command.main()
    [path] = tmp_path.rglob("*.png")
    with Image.open(path) as picture:
        assert word in path.name and picture.width <= command.WIDTH
        assert len(picture.getcolors()) > 10


def test_an_unknown_word_gets_a_message(command, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["draw_pictures.py", "umap"])
    with pytest.raises(SystemExit, match="2"):
        command.main()
    assert "no picture has 'umap'" in capsys.readouterr().err
