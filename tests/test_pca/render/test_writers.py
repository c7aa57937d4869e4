import shutil
import subprocess

import pytest

from pca import PCA, explain
from pca.render.blocks import Facts, Grid, Heading, Paragraph, equation, say
from pca.render.document import Document
from pca.render.maths import array, formula, fraction, joined
from pca.render.symbols import MATHEMATICAL
from pca.render.terminal import width

NAMES = ["a_b & 50%", "<b>", r"$x$ \input{a} #~^|", "[키]--*"]


class Named(list):
    columns = NAMES


DATA = Named([[1, 2, 0, 4], [3, 1, 1, 1], [4, 5, 0, 2], [7, 6, 3, 3], [0, 1, 1, 0]])


def test_text_wraps_by_cells():
    for block in [Paragraph("몸무게 " * 30), Facts([("키", "가" * 100), ("age", "x")])]:
        assert 60 <= max(map(width, str(Document([block])).splitlines())) <= 64
    assert str(Document([Facts([("키", "a"), ("age", "b")])])) == "키   a\nage  b"


def test_text_keeps_a_formula_on_one_line():
    assert str(Document([say("{} $a + b = c$", "x" * 60)])) == "x" * 60 + "\na + b = c"


def test_text_cuts_a_wide_table():
    grid = Grid(["", "a" * 40, "b" * 40], [["r", "1", "2"]], "lll")
    assert str(Document([grid])).splitlines() == [
        "   " + "a" * 40,
        "r  1",
        "",
        "   " + "b" * 40,
        "r  2",
    ]


def test_a_matrix_stands_beside_its_name():
    half = fraction(formula("1"), formula("2"))
    document = Document([equation("Σv = {}", array([[formula("−1")], [half], [formula("0")]]))])
    assert str(document) == "         [  −1 ]\n    Σv = [ 1/2 ]\n         [   0 ]"
    assert document.markdown() == (
        "$$\n" r"\Sigma v = \begin{bmatrix} -1 \cr \frac{1}{2} \cr 0 \end{bmatrix}" "\n$$\n"
    )


def test_a_long_formula_is_broken():
    document = Document([equation("x = {}", joined(" + ", [formula("12345")] * 30))])
    assert max(map(len, str(document).splitlines())) < 80
    assert str(document).count("12345") == 30
    assert r"\\ & \quad + 12345" in document.latex()


def test_a_command_does_not_run_into_the_next_piece():
    assert formula("{}·{}", formula("λ"), formula("w")).latex == r"\lambda\cdot w"


def test_markdown():
    grid = Grid(["", formula("λ₁")], [["a|b", "1"]], "lr")
    document = Document([Heading("Title"), Facts([("Rows", "4")]), grid])
    assert document.markdown().split("\n\n") == [
        "### Title",
        "- **Rows:** 4",
        "|  | $\\lambda_{1}$ |\n| :-- | --: |\n| a\\|b | 1 |\n",
    ]
    assert document._repr_markdown_() == document.markdown()


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("a_b & 50%", r"a\_b \& 50%"),
        ("<b>", r"\<b\>"),
        ("![a](http://b)", r"!\[a\](http\://b)"),
        ("US$", r"US<span>\$</span>"),
        ("1. *a*", r"1\. \*a\*"),
        ("- `a`", r"\- \`a\`"),
        ("1.5", "1.5"),
        ("a\n# b", r"a<span>\\</span>n\# b"),
    ],
)
def test_text_stays_text_in_markdown(text, escaped):
    assert Document([Paragraph(text)]).markdown() == escaped + "\n"


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("a_b & 50%", r"a\_b \& 50\%"),
        ("<b>", r"\textless{}b\textgreater{}"),
        (r"\input{a}", r"\textbackslash{}input\{a\}"),
        ("[a]--b", "{[}a{]}-{}-b"),
        ("n − 1", r"n \ensuremath{-} 1"),
        ("키", r"\letter{키}{D0A4}"),
    ],
)
def test_text_stays_text_in_latex(text, escaped):
    latex = Document([Paragraph(text)]).latex()
    assert f"\n{escaped}\n" in latex
    assert ("xelatex" in latex) == (text == "키")


def test_a_summary_in_every_form():
    summary = PCA(ddof=1).fit([[2, 1], [-2, -1], [1, 2], [-1, -2]]).summary()
    assert "PC1 2.44949 6 90.0% 90.0% " + "█" * 9 in " ".join(str(summary).split())
    assert "| PC2 | 0.816497 | 0.666667 | 10.0% | 100.0% | █ |" in summary.markdown()
    assert summary.latex().count(r"\rule{0.5em}") == 10
    assert summary.latex().isascii()


@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_latex_compiles(engine, tmp_path):
    if not shutil.which(engine):
        pytest.skip(f"{engine} is not installed")
    parts = [
        explain(DATA, standardize=True, ddof=1),
        explain([[4, 2, 0], [2, 3, 0], [0, 0, 1]], covariance=True),
        explain([[1, 1, 1], [2, 2, 2]]),
        PCA().fit(DATA).summary(),
        Document([Paragraph("Many wide formulas:"), *[equation("x = " + "1" * 80)] * 64]),
        Document([Paragraph(" ".join([*map(chr, range(0x190)), *MATHEMATICAL, *"–—‘’“”•‰€™℃"]))]),
    ]
    latex = Document(block for part in parts for block in part.blocks).latex()
    (tmp_path / "a.tex").write_text(latex, encoding="utf-8")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stdout.decode(errors="replace")[-1000:]
    assert (tmp_path / "a.pdf").exists()
