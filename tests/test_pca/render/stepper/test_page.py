"""The page as a file. test_browser.py has how it behaves."""

import re

import pytest
from support import random_matrix

from linalg import InputError, Matrix, eigen, power_iteration, svd
from pca import PCA, steps_page
from pca.render.stepper import page

A = Matrix(random_matrix(20, 20))


@pytest.mark.parametrize(
    ("function", "method"),
    [(eigen, "qr"), (eigen, "jacobi")]
    + [(svd, method) for method in ("golub-kahan", "jacobi", "lanczos", "randomized")],
)
def test_a_run_on_20_by_20_stays_small(function, method):
    assert len(steps_page(function, A + A.T, method=method).encode()) < 300_000


def test_so_do_thousands_of_power_iterations():
    assert len(steps_page(eigen, A @ A.T, method="power").encode()) < 300_000


def test_it_refers_to_nothing_outside_itself():
    html = steps_page(svd, [[3, 0], [4, 5]])
    assert re.findall(r"https?:|\bsrc=|\bhref=|@import|url\([^#]|fetch\(", html) == []
    assert "default-src 'none'" in html


def test_a_large_matrix_is_refused_before_any_step_is_taken():
    with pytest.raises(InputError, match="at most 2,500 entries.* has 2,550"):
        steps_page(svd, [[1] * 50] * 51, method="no such method, which is never looked at")


def test_a_fit_may_be_larger_and_its_page_does_not_grow_with_the_rows():
    assert len(steps_page(PCA(solver="svd").fit, random_matrix(10_000, 3))) < 100_000


def test_labels_must_match_the_rows():
    with pytest.raises(InputError, match="one for each of the 2 rows, but has 3"):
        steps_page(PCA().fit, [[1, 2], [3, 5]], labels=["a", "b", "c"])


@pytest.mark.parametrize(
    ("function", "options", "title"),
    [
        (eigen, {"method": "qr"}, "Eigenvalues by the QR algorithm"),
        (power_iteration, {}, "Power iteration"),
        (PCA(solver="power").fit, {}, "Principal component analysis by power iteration"),
    ],
)
def test_the_title_names_the_method(function, options, title):
    assert f"<title>{title}</title>" in steps_page(function, [[2, 1], [1, 2]], **options)


def test_a_long_run_is_refused_unless_it_is_cut_short(monkeypatch):
    monkeypatch.setattr(page, "MOST_STEPS", 50)
    quarter_turn = [[0, -1], [1, 0]]
    with pytest.raises(InputError, match="at most 50 steps"):
        steps_page(power_iteration, quarter_turn)
    assert steps_page(power_iteration, quarter_turn, first=50).endswith("</html>\n")
