"""Console text, laid out as each program lays it out when a table is too wide for the screen."""

import pytest

from linalg import InputError
from pca.crosscheck.printouts import parse_result

TABLE = [["0.50", "-0.25", "1.75"], ["-1.00", "0.12", "0.03"]]
PRINTOUTS = {
    "numpy": "[[ 0.50 -0.25\n   1.75]\n [-1.00  0.12\n   0.03]]",
    "numpy repr": ">>> V\narray([[ 0.50, -0.25,  1.75],\n [-1.00,  0.12,  0.03]], dtype=float32)",
    "R": """> p$rotation
           PC1   PC2
New York  0.50 -0.25
Ohio     -1.00  0.12
          PC3
New York 1.75
Ohio     0.03
""",
    "R without names": "      [,1]  [,2]\n[1,]  0.50 -0.25\n[2,] -1.00  0.12\n"
    "     [,3]\n[1,] 1.75\n[2,] 0.03",
    "R's eigen": """eigen() decomposition
$values
[1] 3.5 1.5

$vectors
      [,1]  [,2] [,3]
[1,]  0.50 -0.25 1.75
[2,] -1.00  0.12 0.03
""",
    "R's loadings in full": """
Loadings:
  Comp.1 Comp.2 Comp.3
a  0.50  -0.25   1.75
b -1.00   0.12   0.03

               Comp.1 Comp.2 Comp.3
SS loadings      1.00   1.00   1.00
Proportion Var   0.25   0.25   0.25
""",
    "Octave": """octave:3> coeff
coeff =

 Columns 1 and 2:

   0.50  -0.25
  -1.00   0.12

 Column 3:

   1.75
   0.03

latent =

   3.5
   1.5
""",
    "MATLAB": "coeff =\n\n   1.0e-01 *\n\n    5.0   -2.5   17.5\n  -10.0    1.2    0.3\n",
    "pandas": """      0     1  \\
0  0.50 -0.25
1 -1.00  0.12

      2
0  1.75
1  0.03

[2 rows x 3 columns]
""",
    "pandas with names": """       x (cm)  y (cm)     z
state
Iowa     0.50   -0.25  1.75
Ohio    -1.00    0.12  0.03
""",
    "pandas' CSV": "0,1,2\n0.50,-0.25,1.75\n-1.00,0.12,0.03\n",
    "a CSV with a title": "Loadings:\na,b,c\n0.50,-0.25,1.75\n-1.00,0.12,0.03\n",
}


def cells(text, part):
    return [list(map(str, row)) for row in parse_result(text, part)]


@pytest.mark.parametrize("name", PRINTOUTS)
def test_a_table_comes_back_whole_with_its_digits(name):
    assert cells(PRINTOUTS[name], "components") == TABLE
    assert cells(PRINTOUTS[name].replace("\n", "\r\n"), "components") == TABLE


def test_names_are_kept():
    table = parse_result(PRINTOUTS["pandas with names"], "components")
    assert (table.columns, table.row_names) == (("x (cm)", "y (cm)", "z"), ("Iowa", "Ohio"))
    assert parse_result(PRINTOUTS["R"], "components").row_names == ("New York", "Ohio")


@pytest.mark.parametrize(
    "text",
    [
        "[1] 3.5\n[2] 1.5",
        "Standard deviations:\nComp.1 \n   3.5 \nComp.2 \n   1.5 \n\n"
        " 2  variables and  9 observations.",
        "[3.5 1.5]",
        "array([3.5, 1.5])",
        "0    3.5\n1    1.5\ndtype: float64",
        "0\n3.5\n1.5\n",
        "       eigenvalue\ncomp 1        3.5\ncomp 2        1.5",
        PRINTOUTS["Octave"],
        PRINTOUTS["R's eigen"],
    ],
)
def test_lists_of_variances(text):
    assert [cell for row in cells(text, "variances") for cell in row] == ["3.5", "1.5"]


@pytest.mark.parametrize(
    "text",
    [
        "[[0.5 0.1 ... 0.2]\n [0.3 0.4 ... 0.6]]",
        "     0  ...    9\n0  0.5  ...  0.2\n1  0.1  ...  0.3",
        '   PC1\na  0.5\n [ reached getOption("max.print") -- omitted 9 rows ]',
        "   PC1  PC2\na  0.5  0.1\nb  0.3\n",
        "   PC1\na  0.5\nb  0.3\n   PC2\na  0.1\n",
        "coeff =\n\n Column 1:\n\n 0.5\n 0.3\n\n Column 2:\n\n 0.1\n",
        "A =\n 0.5 0.1\nB =\n 0.2 0.3\n",
        "a,b\n0.5,NA\n0.1,0.2\n",
    ],
)
def test_a_printout_with_something_missing_says_what_to_save(text):
    with pytest.raises(InputError, match="write.csv"):
        parse_result(text, "components")
