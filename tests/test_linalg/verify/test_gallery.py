import subprocess
import sys
from math import cos, hypot, pi, sqrt

import pytest
from support import ROOT, close

import linalg
from linalg import eigen_gallery, svd_gallery


@pytest.mark.parametrize(
    ("gallery", "name", "values"),
    [
        (eigen_gallery, "textbook, 2 × 2", [(7 + sqrt(17)) / 2, (7 - sqrt(17)) / 2]),
        (eigen_gallery, "ones, 16 × 16", [16] + [0] * 15),
        (eigen_gallery, "zero diagonal, 5 × 5", [sqrt(3), 1, 0, -1, -sqrt(3)]),
        (eigen_gallery, "evenly spaced, both signs, 14 × 14", list(range(8, -6, -1))),
        (
            eigen_gallery,
            "second difference, 20 × 20",
            [2 + 2 * cos(k * pi / 21) for k in range(1, 21)],
        ),
        (svd_gallery, "textbook, 2 × 3", [5, 3]),
        (svd_gallery, "rank-deficient, 8 × 5", [5, 3, 1, 0, 0]),
        (svd_gallery, "Läuchli, 3 × 2", [sqrt(2), 1e-9]),
    ],
)
def test_closed_forms(gallery, name, values):
    [case] = [case for case in gallery() if case.name == name]
    close(case.values, values, 2e-14)


@pytest.mark.parametrize("gallery", [eigen_gallery, svd_gallery])
def test_every_case_has_the_norm_of_its_values_and_a_name_of_its_own(gallery):
    cases = gallery()
    assert len({case.name for case in cases}) == len(cases)
    for _, A, values, _ in cases:
        assert list(values) == sorted(values, reverse=True)
        close(hypot(*values), hypot(*[x for row in A for x in row]), 1e-15, relative=True)


def test_verification_is_loaded_only_when_it_is_used():
    program = "import sys, linalg; print([m for m in sys.modules if 'linalg.verify' in m])"
    run = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout == "[]\n"
    assert all(hasattr(linalg, name) and name in dir(linalg) for name in linalg.__all__)
    assert not hasattr(linalg, "audit")
