"""Console text as R 4.2, Octave 7.3, numpy and pandas print it, mostly on a very narrow screen."""

import re

import pytest

from linalg import InputError, Matrix
from pca import check
from pca.crosscheck.blocks import contents_of
from pca.crosscheck.printouts import read_printout
from pca.crosscheck.readings import Problem
from pca.crosscheck.reference import Data

TABLE = [[0.5, -0.25, 1.75], [-1.0, 0.12, 0.03]]
PRINTOUTS = {
    "numpy": "[[ 0.5  -0.25\n   1.75]\n [-1.    0.12\n   0.03]]",
    "numpy repr": """>>> V
array([[ 0.5 , -0.25,  1.75],
       [-1.  ,  0.12,  0.03]], dtype=float32)
""",
    "R": """> p$rotation
          PC1   PC2
New York  0.5 -0.25
Ohio     -1.0  0.12
          PC3
New York 1.75
Ohio     0.03
""",
    "R without names": """     [,1]  [,2]
[1,]  0.5 -0.25
[2,] -1.0  0.12
     [,3]
[1,] 1.75
[2,] 0.03
""",
    "R's eigen": """eigen() decomposition
$values
[1] 3.5 1.5

$vectors
     [,1]  [,2] [,3]
[1,]  0.5 -0.25 1.75
[2,] -1.0  0.12 0.03
""",
    "R's loadings in full": """
Loadings:
  Comp.1 Comp.2 Comp.3
a  0.50  -0.25   1.75\x20
b -1.00   0.12   0.03\x20

               Comp.1 Comp.2 Comp.3
SS loadings      1.25   0.08   3.06
Proportion Var   0.62   0.04   1.53
Cumulative Var   0.62   0.66   2.20
""",
    "Octave": """octave:3> coeff, latent
coeff =

 Columns 1 and 2:

   0.500000  -0.250000
  -1.000000   0.120000

 Column 3:

   1.750000
   0.030000

latent =

   3.5000
   1.5000
""",
    "pandas": "     0  \\\n0  0.5   \n1 -1.0   \n\n      1  \\\n0 -0.25   \n1  0.12   \n\n"
    "      2  \n0  1.75  \n1  0.03  \n\n[2 rows x 3 columns]\n",
    "pandas with names": "       x (cm)  y (cm)     z\nstate                      \n"
    "Iowa      0.5   -0.25  1.75\nOhio     -1.0    0.12  0.03\n",
    "pandas' CSV": "0,1,2\n0.5,-0.25,1.75\n-1.0,0.12,0.03\n",
    "a CSV with a title": "Loadings:\na,b,c\n0.5,-0.25,1.75\n-1.0,0.12,0.03\n",
}


def read(text, part):
    problem = Problem(Data(Matrix([[1, 2, 4], [3, 1, 2], [0, 5, 1]]), False), [], 1e-4)
    blocks = contents_of(read_printout(text), [part], problem).blocks
    return next(block.grid for block in blocks if block.part == part)


def cells(text, part):
    return [list(map(float, row)) for row in read(text, part).rows]


@pytest.mark.parametrize("name", PRINTOUTS)
def test_a_table_comes_back_whole(name):
    assert cells(PRINTOUTS[name], "components") == TABLE
    assert cells(PRINTOUTS[name].replace("\n", "\r\n"), "components") == TABLE


@pytest.mark.parametrize("name", PRINTOUTS)
def test_every_entry_keeps_the_digits_that_were_printed(name):
    printed = {number.rstrip(".") for number in re.findall(r"-?\d+\.?\d*", PRINTOUTS[name])}
    assert {str(x) for row in read(PRINTOUTS[name], "components").rows for x in row} <= printed


def test_a_common_factor_is_applied_and_the_digits_are_kept():
    octave = "coeff =\n\n  1.0e-02 *\n\n   0.5000  -0.2500   1.7500\n  -1.0000   0.1200   0.0300\n"
    first, _ = read(octave, "components").rows
    assert list(map(str, first)) == ["0.005000", "-0.002500", "0.017500"]


@pytest.mark.parametrize(
    "text, part, table",
    [
        ("     0    1\n0  0.6 -0.8\n1  0.8  0.6\n", "components", [[0.6, -0.8], [0.8, 0.6]]),
        ("0,1\n-2.5,0.5\n2.5,-0.5\n0.0,0.0\n", "scores", [[-2.5, 0.5], [2.5, -0.5], [0, 0]]),
        ("0\n1.9937182e+07\n1e-05\n", "variances", [[19937182], [1e-5]]),
        ("0\n5.6e-17\n2.5\n", "variances", [[5.6e-17], [2.5]]),
        # These come from Octave, where 0 and 1 are entries.
        ("0,1\n0.6,0\n0.8,0\n", "components", [[0, 1], [0.6, 0], [0.8, 0]]),
        ("coeff =\n\n   0   1\n   1   0\n", "components", [[0, 1], [1, 0]]),
        ("0\n1.5\n3.5\n", "variances", [[0], [1.5], [3.5]]),
    ],
)
def test_the_numbering_of_pandas_is_told_from_entries(text, part, table):
    assert cells(text, part) == table


FACTOMINER = """\
       eigenvalue percentage of variance cumulative percentage of variance
comp 1 1.94491118              97.245559                          97.24556
comp 2 0.05508882               2.754441                         100.00000
"""
SUMMARY = """\
Importance of components:
                         PC1      PC2
Standard deviation     15680 46.40164
Proportion of Variance     1  0.00001
Cumulative Proportion      1  1.00000
"""
SHORT_SUMMARY = """\
Importance of components:
                         PC1       PC2  PC3
Standard deviation     85329 559.10600 46.4
Proportion of Variance     1   0.00004  0.0
Cumulative Proportion      1   1.00000  1.0
"""
PANDAS = """\
         0         1             2
0  1.00000  0.000010  9.000000e-07
1 -0.00001  0.999999 -1.071457e-03
"""
NUMPY = """\
[[ 1.00000000e+00  1.00000000e-06  9.00000000e-08]
 [-9.99902995e-07  9.99999426e-01 -1.07145734e-03]
 [-9.10714057e-08  1.07145734e-03  9.99999426e-01]]
"""
SIGNS = [(1, 1, 1), (-1, 1, -1), (1, -1, -1), (-1, -1, 1)]
GRADED = [[1e4, 2, 0.04], [3e4, 7, 0.03], [5e4, 1, 0.05], [9e4, 4, 0.1], [2e4, 2, 0.02]]


@pytest.mark.parametrize(
    "X, part, text, right, wrong",
    [
        ([[1, 2], [3, 3], [5, 7]], "variances", FACTOMINER, "97.245559", "97.265559"),
        ([[13579 * a, 40.185 * b] for a, b, _ in SIGNS], "variances", SUMMARY, "15680", "15682"),
        (
            [[73897.3 * a, 484.2 * b, 40.185 * c] for a, b, c in SIGNS],
            "variances",
            SHORT_SUMMARY,
            "46.4",
            "46.5",
        ),
        (GRADED, "components", PANDAS, "0.000010", "0.000030"),
        ([[10 * a, b, c] for a, b, c in GRADED], "components", NUMPY, "9.99999426", "9.99799426"),
    ],
)
def test_each_number_is_judged_to_the_digits_that_were_printed(X, part, text, right, wrong):
    assert check(X, **{part: text}).verdict == "agrees"
    assert check(X, **{part: text.replace(right, wrong)}).verdict == "disagrees"


def test_names_are_kept():
    table = read(PRINTOUTS["pandas with names"], "components")
    assert (table.header, table.labels) == (["x (cm)", "y (cm)", "z"], ["Iowa", "Ohio"])
    assert read(PRINTOUTS["R"], "components").labels == ["New York", "Ohio"]


@pytest.mark.parametrize(
    "text",
    [
        "[1] 3.5\n[2] 1.5",
        "Call:\nprincomp(x = X)\n\nStandard deviations:\nComp.1 \n   3.5 \nComp.2 \n   1.5 \n\n"
        " 2  variables and  9 observations.",
        "[3.5 1.5]",
        "array([3.5, 1.5])",
        "0\n3.5\n1.5\n",
        "       eigenvalue\ncomp 1        3.5\ncomp 2        1.5",
        PRINTOUTS["Octave"],
        PRINTOUTS["R's eigen"],
    ],
)
def test_lists_of_variances(text):
    assert [cell for row in cells(text, "variances") for cell in row] == [3.5, 1.5]


@pytest.mark.parametrize(
    "text",
    [
        "[[0.5 0.1 ... 0.2]\n [0.3 0.4 ... 0.6]]",
        "     0  ...    9\n0  0.5  ...  0.2\n1  0.1  ...  0.3",
        '   PC1\na  0.5\n [ reached getOption("max.print") -- omitted 9 rows ]',
        "   PC1  PC2\na  0.5  0.1\nb  0.3\n",
        "   PC1\na  0.5\nb  0.3\n   PC2\na  0.1\n",
        "coeff =\n\n Column 1:\n\n 0.5\n 0.3\n\n Column 2:\n\n 0.1\n",
        "c =\n 1.0e+03 *\n NA 0.5\n 0.1 0.2\n",
        "a,b\n0.5,NA\n0.1,0.2\n",
    ],
)
def test_a_printout_with_something_missing_says_what_to_save(text):
    with pytest.raises(InputError, match="write.csv"):
        read(text, "components")


@pytest.mark.parametrize("gap", [",", "  "])
def test_a_variable_named_total_is_kept(gap):
    rows = [["", "PC1", "PC2"], ["a", "0.5", "0.7"], ["b", "0.5", "-0.7"], ["Total", "0.7", "0.0"]]
    table = read("\n".join(map(gap.join, rows)), "components")
    assert table.labels == ["a", "b", "Total"]
