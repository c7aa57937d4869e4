"""The manual's shell examples and links. pytest runs its Python examples as doctests."""

import doctest
import os
import re
import subprocess
import sys

import pytest
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    """Each command in a console block, with the output shown under it."""
    for block in re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        yield from re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)


@pytest.mark.skipif(os.name != "posix", reason="the examples are written for a POSIX shell")
@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda p: p.name)
def test_shell_examples(page, tmp_path):
    for folder in ("demos", "tests"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    preamble = (
        f'python3() {{ "{sys.executable}" "$@"; }}; pca() {{ python3 -m pca "$@"; }}; exec 2>&1'
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "MPLBACKEND": "Agg"}
    for command, shown in examples(page):
        done = subprocess.run(
            f"{preamble}\n{command}",
            shell=True,
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            encoding="utf-8",
        )
        loosely = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        if shown.strip():
            assert doctest.OutputChecker().check_output(shown, done.stdout, loosely), command
        else:
            assert done.returncode == 0, f"{command}\n{done.stdout}"


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *PAGES[1:]], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
