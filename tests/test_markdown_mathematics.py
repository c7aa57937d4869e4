"""Formulas in our Markdown must come through GitHub's parser unchanged.

GitHub parses the Markdown first, and only then looks for mathematics between dollar signs.
"""

import json
import re

import pytest
from support import ROOT

from linalg import eigen, power_iteration
from pca import PCA, exercise, explain, explain_eigen, explain_svd, steps_table

FAULTS = {
    r"a backslash before punctuation is removed: write \cr for \\, and leave out \,": (
        r"\\[!-/:-@\[-`{-~]"
    ),
    r"GitHub refuses \operatorname: write \mathrm": r"\\operatorname",
    "this can start emphasis, code, a tag or a link": r"[*`~]|<[A-Za-z/]|\]\(|(?<![^\W_])_",
    "this line would start a list, a heading or a quotation": r"\n *([-+#>] |[-=]+\n|\d+[.)] )",
    "an empty line ends the formula": r"\n\s*\n",
}
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("demos/*.ipynb")]


def faults(markdown):
    prose = re.sub(r"```.*?```|`[^`\n]*`|\\\$", "", markdown, flags=re.DOTALL)
    found = []
    for match in re.finditer(r"\$\$[^$]+\$\$|\$[^$\n]+\$", prose):
        found += [(why, match[0]) for why, fault in FAULTS.items() if re.search(fault, match[0])]
        before, after = prose[: match.start()][-1:], prose[match.end() :][:1]
        if before not in " \n(" or after.isalnum():
            found.append(("a formula must stand apart from the words beside it", match[0]))
    return found


@pytest.mark.parametrize(
    "markdown",
    [
        r"$$1 \\ 2$$",
        r"$a\,b$",
        r"$\{a\}$",
        r"$\operatorname{tr}A$",
        r"$\hat{z}_1$",
        "$$\na\n- b\n$$",
    ]
    + ["a$x$", "$n$th", "$a*b*c$"],
)
def test_a_fault_is_noticed(markdown):
    assert faults(markdown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual_and_the_notebook(page):
    text = page.read_text(encoding="utf-8")
    if page.suffix == ".ipynb":
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "markdown"]
        text = "\n\n".join("".join(cell["source"]) for cell in cells)
    assert faults(text) == []


def documents():
    X = [[1, 2, 0], [3, 1, 1], [4, 5, 0], [7, 6, 3]]
    yield from [explain(X), explain(X, standardize=True, ddof=1), PCA().fit(X).summary()]
    yield explain([[(i * j) % 7 + i // (j + 1) for j in range(12)] for i in range(14)])
    yield from [explain_svd(X), explain_eigen([[1, -2], [1, 3]]), explain_eigen(X[:3])]
    yield steps_table(eigen, [[2, 1], [1, 2]], method="jacobi")
    yield steps_table(power_iteration, [[2e20, 1], [1, 2]], iterations=2)
    for kind in ["pca", "covariance", "eigen", "svd", "power"]:
        task = exercise(kind)
        yield from [task.question, task.answer, task.solution]


def test_what_the_library_writes():
    assert [fault for document in documents() for fault in faults(document.markdown())] == []
