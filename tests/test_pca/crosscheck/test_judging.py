"""Data that is built from its answer, Z = USVᵀ, so that every expected value is known."""

from fractions import Fraction
from math import cos, fsum, sin, sqrt
from random import Random
from struct import pack, unpack

import pytest
from support import close, load, random_matrix

import pca
from linalg import InputError, Matrix, eigen, qr, svd
from pca import PCA, check
from pca.core.varimax import varimax
from pca.data.reading import parse_table

C = [[4, 2], [2, 3]]
POINTS = [[2, 1], [-2, -1], [1, 2], [-1, -2]]


def built(n, d, sizes, seed=0):
    """X, with all d components in rows, its variances, and its scores."""
    Q = qr([[1, *row] for row in random_matrix(n, len(sizes), seed)]).Q
    T = Q[:, 1:] @ Matrix.diagonal(sizes)
    V = qr(random_matrix(d, d, seed + 1)).Q
    X = T @ V[: len(sizes)] + [j + 1.0 for j in range(d)]
    return X, V.tolist(), [s * s / n for s in sizes], T.tolist()


X, V, VARIANCES, T = built(20, 5, [9, 6, 4, 2, 1])


def turned(rows, i, j, angle=0.7):
    rows, a, b = list(rows), rows[i], rows[j]
    rows[i] = [cos(angle) * x + sin(angle) * y for x, y in zip(a, b)]
    rows[j] = [cos(angle) * y - sin(angle) * x for x, y in zip(a, b)]
    return rows


def columns(rows):
    return [list(column) for column in zip(*rows)]


def says(report, words, verdict="disagrees"):
    assert report.verdict == verdict
    assert words in " ".join(report.findings)


@pytest.mark.parametrize(
    "variances, verdict",
    [
        ([5.56, 1.44], "agrees"),
        ([5.562, 1.44], "agrees"),
        ([79.5, 20.5], "agrees"),
        ([[5.56, 0], [0, 1.44]], "agrees"),
        ([[1, 5.56, 79.5], [2, 1.44, 20.5]], "agrees"),
        ([5.65, 1.44], "disagrees"),
        ([5.57, 1.44], "disagrees"),
        ([5.56, 1], "disagrees"),
        ([6, 1], "disagrees"),
        ([(7 + sqrt(17)) / 2, 1.44], "agrees"),
        ([Fraction(50, 9), Fraction(13, 9)], "disagrees"),
    ],
)
def test_a_hand_answer_is_judged_to_its_digits(variances, verdict):
    assert check(C, variances=variances, covariance=True).verdict == verdict


def test_few_digits_give_no_confidence():
    says(check(C, variances=[0.8, 0.2], covariance=True), "too few digits")
    says(check(C, variances=[6, 1], covariance=True), "too few digits")
    says(check(load("iris"), variances="4.2"), "Agrees to only 2 digits", "agrees")
    assert check([[2, 1], [1, 2]], variances=[3, 1], covariance=True).digits == 15


def test_a_short_number_among_long_ones_has_lost_its_zeros():
    D = Matrix.diagonal([4.2282, 0.24267, 0.078213, 0.023835])
    assert check(D, variances=[4.2282, 0.243, 0.078213, 0.023835], covariance=True).digits is None
    assert check(D, variances=[4.228, 0.243, 0.078, 0.02], covariance=True).verdict == "agrees"
    assert check(C, variances=[1e308, 1e-308], covariance=True).verdict == "disagrees"


def test_zeros_confirm_nothing():
    says(check(POINTS, components=[[0, 0], [0, 0]]), "is 0 and should be")
    assert check(C, variances="0e400 1.44", covariance=True).verdict == "disagrees"


def test_a_slip_is_blamed_only_if_the_rest_is_right():
    X = [[6, 0.06], [-6, -0.06], [0.01, -1], [-0.01, 1]]  # along (100, 1) and (1, −100)
    unit = [[x / sqrt(10001) for x in row] for row in [[100, 1], [1, -100]]]
    report = check(X, [unit[0], turned(unit, 1, 0, 0.01)[1]])
    says(report, "not orthogonal")
    assert "slip" not in str(report)


def test_what_cannot_be_decided_is_none():
    report = check(POINTS, components=[[0.707, 0.707], [0.707, -0.707]])
    assert report.verdict == "agrees"
    for key in ("standardized", "components_in", "variances_are", "score_scaling", "n_variances"):
        assert report.convention[key] is None


def test_the_textbook_and_departures_from_it():
    assert check(X, V, VARIANCES, T, expect="textbook").verdict == "agrees"
    for words, result in {
        "sums of squares": (V, [20 * x for x in VARIANCES]),
        "ascending": (V[::-1], VARIANCES[::-1]),
        "unsorted": ([V[1], V[0], *V[2:]], [VARIANCES[1], VARIANCES[0], *VARIANCES[2:]]),
        "in columns": (columns(V), VARIANCES),
        "a row for each component": (V, VARIANCES, columns(T)),
    }.items():
        report = check(X, *result)
        assert report.verdict == "agrees" and words in report.findings[1]
        assert check(X, *result, expect="textbook").verdict == "disagrees"


def test_names_say_where_entries_belong():
    def text(header, rows):
        return "\n".join(",".join(map(str, row)) for row in [header, *rows])

    data = parse_table(text(["id", *"abcde"], [[f"r{i}", *row] for i, row in enumerate(X)]))
    backwards = [row[::-1] for row in V]
    assert check(data, text("edcba", backwards)).verdict == "agrees"
    assert check(data, text("edcba", V)).verdict == "disagrees"
    scores = [[f"r{i}", *row] for i, row in enumerate(T)][::-1]
    assert check(data, scores=text(["", *"vwxyz"], scores)).verdict == "agrees"
    mislabelled = [[name, *row] for name, row in zip("abcde", V)]
    says(check(data, text(["", *"vwxyz"], mislabelled)), "labels were not")


def test_any_rotation_within_a_tie_and_no_other():
    X, V, variances, T = built(20, 5, [9, 4, 4, 4, 1])
    W, U = turned(V, 1, 3), columns(turned(columns(T), 1, 3))
    says(check(X, W, variances, U), "PC2, PC3 and PC4", "agrees")
    assert check(X, W[:2], variances[:2], [row[:2] for row in U]).verdict == "agrees"
    says(check(X, W, variances, T), "not the projections")
    says(check(X, [V[0], V[1], V[1]]), "not orthogonal")
    assert check(X, turned(V, 0, 1, 1e-3)).verdict == "disagrees"


def test_tol_tightens_the_check():
    W = turned(V, 0, 1, 1e-7)
    assert check(X, W).verdict == "agrees"
    assert check(X, W, tol=1e-10).verdict == "disagrees"
    assert check(X, V, VARIANCES, T, tol=1e-10).verdict == "agrees"


@pytest.mark.parametrize("error", [1e-5, 1e-7, 1e-9])
def test_tol_tightens_every_part(error):
    for name, rows in {"components": V, "variances": [VARIANCES], "scores": T}.items():
        edited = {name: [[x * (1 + error) for x in rows[0][:1]] + rows[0][1:], *rows[1:]]}
        assert check(X, **edited).verdict == "agrees"
        assert check(X, **edited, tol=error / 100).verdict == "disagrees"


def test_any_basis_of_the_null_space_of_wide_data():
    X, V, variances, T = built(4, 7, [5, 3, 1])
    null = [row + [1e-16] for row in T]
    says(check(X, turned(V, 3, 6)[:4], [*variances, -1e-16], null), "null space", "agrees")
    assert check(X, V, variances + [0.0] * 4).verdict == "agrees"
    assert check(X, [*V[:3], V[0]]).verdict == "disagrees"
    assert check(X, variances=[*variances, 1e-9]).verdict == "disagrees"


def test_float32_agrees_and_is_still_judged():
    def single(x):
        return unpack("f", pack("f", x))[0]

    W = [list(map(single, row)) for row in turned(V, 2, 3, 1e-6)]
    variances = list(map(single, VARIANCES))
    assert check(X, W, variances).verdict == "agrees"
    assert check(X, [[single(1.001 * W[0][0]), *W[0][1:]], *W[1:]]).verdict == "disagrees"
    variances[-1] = single(1.001 * variances[-1])
    assert check(X, W, variances).verdict == "disagrees"


def spelt(rows, form):
    return "\n".join(" ".join(format(x, form) for x in row) for row in rows)


def sample(random):
    n, d = random.choice([(15, 4), (5, 8), (9, 2), (30, 6)])
    sizes = [random.uniform(8, 10) * 1.8**-j for j in range(min(n - 1, d))]
    X, V, variances, T = built(n, d, sizes, random.randrange(10**6))
    return X, V[: len(sizes)], variances, T


@pytest.mark.parametrize("digits", range(3, 18))
def test_no_false_alarm_at_any_number_of_digits(digits):
    random = Random(digits)
    for form in (f".{digits}g", f".{digits - 1}e", f".{digits}f"):
        X, V, variances, T = sample(random)
        texts = [spelt(rows, form) for rows in (V, [variances], T)]
        floats = [[list(map(float, row.split())) for row in text.splitlines()] for text in texts]
        assert check(X, *texts).verdict == check(X, *floats).verdict == "agrees"


@pytest.mark.parametrize("seed", range(8))
def test_no_false_alarm_for_an_iteration_stopped_at_seven_digits(seed):
    X, _, _, _ = sample(Random(seed))
    model = PCA(2, solver="power", tol=1e-7).fit(X)
    result = model.components_, model.explained_variance_, model.transform(X)
    assert check(X, *result).verdict == "agrees"


@pytest.mark.parametrize("digits", [5, 6, 8, 12, 17])
def test_no_edit_of_a_tenth_of_a_per_cent_is_missed(digits):
    random = Random(digits)
    for form in (f".{digits}g", f".{digits - 1}e") * 2:
        X, V, variances, _ = sample(random)
        for name, rows in {"components": V, "variances": [variances]}.items():
            row = random.choice(rows)
            large = [j for j, x in enumerate(row) if name == "variances" or abs(x) > 0.05]
            row[random.choice(large)] *= random.choice([0.999, 1.001])
            assert check(X, **{name: spelt(rows, form)}).verdict == "disagrees"


@pytest.mark.parametrize("solver", ["covariance", "jacobi", "power", "lanczos"])
def test_honest_routes_agree_on_badly_scaled_data(solver):
    wine = load("wine")
    model = PCA(solver=solver).fit(wine)
    result = model.components_, model.explained_variance_, model.transform(wine)
    assert check(wine, *result, expect="textbook").verdict == "agrees"


def one_pass(X):
    n, means = len(X), [sum(column) / len(X) for column in zip(*X)]
    products = X.T @ X
    return eigen([[p / n - a * b for p, b in zip(row, means)] for row, a in zip(products, means)])


def test_digits_lost_to_an_offset():
    values, vectors = one_pass(X)
    assert check(X, vectors, values).verdict == "agrees"
    far = X + [1e6] * 5
    values, vectors = one_pass(far)
    says(check(far, variances=values), "the first component that differs")


def test_a_small_variance_lost_to_squaring():
    X, _, variances, _ = built(20, 3, [1, 0.5, 1e-8])
    says(check(X, variances=[*variances[:2], 3 * variances[2]]), "a ratio of 3")


@pytest.mark.parametrize(
    "words, result",
    [
        ("smallest components were kept", (V[:2:-1], VARIANCES[:2:-1])),
        ("sorted without their vectors", (V[::-1], VARIANCES)),
        ("sorted without their vectors", ([V[0], V[2], V[1]], VARIANCES)),
        ("not normalised", ([[x / row[0] for x in row] for row in V], VARIANCES)),
        ("not orthogonal", ([V[0], turned(V, 1, 0, 0.4)[1]],)),
        ("signs of the scores", (V, VARIANCES, [[-row[0], *row[1:]] for row in T])),
        ("is 0.057° from ours", (turned(V, 0, 1, 1e-3)[:2],)),
        ("the factor n/(n − 1)", (None, [s * s / 138 * 20 / 19 for s in (9, 6, 4)])),
        ("scores are of uncentred data", (V, None, X @ Matrix(V).T)),
        ("3 times what it should be", (V, [3 * x for x in VARIANCES])),
        ("ratios sum to 1", (V[:2], [81 / 117, 36 / 117])),
        ("cut along the wrong axis", (columns(V)[:2],)),
        ("right but shuffled", (None, None, T[::-1])),
        ("mistyped", (V, [*VARIANCES[:4], 0.0612])),
    ],
)
def test_a_planted_mistake_is_named(words, result):
    says(check(X, *result), words)


def test_a_column_left_out_or_left_in():
    wider = [[*row[:2], (i * i) % 7, *row[2:]] for i, row in enumerate(X)]
    says(check(wider, V, VARIANCES), "without 'x3'")
    says(check(wider, variances=VARIANCES), "without 'x3'")
    lines = [",".join(map(str, [*row, i % 3])) for i, row in enumerate(X)]
    table = parse_table("\n".join(["a,b,c,d,e,label", *lines]))
    model = PCA(2).fit([[*row, i % 3] for i, row in enumerate(X)])
    says(check(table, model.components_), "A label column was left in")


@pytest.mark.parametrize(
    "words, Z",
    [
        ("not centred", X),
        ("centred along rows", [[x - fsum(row) / 5 for x in row] for row in X]),
        ("transposed", pca.center(X.T)),
        ("transposed", pca.standardize(X.T, ddof=1)),
        ("but not centred", X @ Matrix.diagonal(pca.covariance(X)[j, j] ** -0.5 for j in range(5))),
    ],
)
def test_another_analysis_is_named_and_its_call_repeats_it(words, Z):
    _, S, Vt = svd(Z, k=3)
    report = check(X, Vt, S)
    says(report, words, "different-analysis")
    names = {name: getattr(pca, name) for name in ("PCA", "center", "standardize")}
    close(eval(report.call, {**names, "Matrix": Matrix, "X": X}).singular_values_, list(S))


def test_a_correlation_matrix_from_a_covariance_matrix():
    r = 2 / sqrt(12)
    report = check(C, variances=[1 + r, 1 - r], covariance=True)
    assert (report.verdict, report.convention["standardized"]) == ("agrees", True)
    close(eval(report.call, {"PCA": PCA, "C": C}).explained_variance_, [1 + r, 1 - r])


@pytest.mark.parametrize("factor", [1e-140, 1e140])
def test_units_do_not_matter(factor):
    variances = [x * factor**2 for x in VARIANCES]
    assert check(factor * X, V, variances, factor * Matrix(T)).verdict == "agrees"
    assert check(factor * X, V, [*variances[:4], variances[3]]).verdict == "disagrees"


@pytest.mark.parametrize(
    "options, words",
    [
        ({}, "nothing to check"),
        ({"scores": [[1], [2]], "covariance": True}, "give the data"),
        ({"variances": [1.0, float("nan")]}, r"in the variances, entry \[0, 1\] is nan"),
        ({"components": [[1, 0], [1]]}, "in the components, row 1"),
        ({"variances": []}, "in the variances"),
        ({"variances": [1], "tol": float("nan")}, "tol must be"),
        ({"variances": "none"}, "no numbers"),
        ({"variances": "2.5+1j 2.5-1j"}, "complex"),
        ({"variances": [1], "expect": "sas"}, "expect must be one of"),
    ],
)
def test_bad_input_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        check(C, **options)


def test_an_iteration_that_is_right_to_twelve_digits():
    model = PCA(solver="power", tol=1e-12).fit(load("iris"))
    report = check(load("iris"), model.components_, model.explained_variance_)
    assert report.verdict == "agrees" and report.digits >= 11


@pytest.mark.parametrize(
    "data, components, covariance",
    [
        ([[3, 1, 0], [1, 3, 1], [0, 1, 3]], "1 1.414 1; -1 0 1; 1 -1.414 1", True),
        ([[4, 11], [8, 4], [13, 5], [7, 14]], "11 -16.3849", False),
        ([[2, 1], [1, 2]], "1 1; 1 -1", True),
    ],
)
def test_right_directions_of_other_lengths_are_said_first(data, components, covariance):
    report = check(data, components, covariance=covariance)
    assert report.verdict == "disagrees"
    assert report.findings[1].startswith("Every direction is right, but the lengths are not 1")


def test_parts_that_belong_to_different_scalings():
    deviations = [sqrt(x) for x in eigen(pca.correlation(X)).values]
    says(check(X, V, deviations), "Each part is right, but for a different scaling")


def test_a_matrix_with_a_negative_eigenvalue():
    report = check([[1, 3], [3, 1]], "0.7071 0.7071; 0.7071 -0.7071", "4 -2", covariance=True)
    says(report, "not a covariance matrix", "agrees")
    assert check([[1, 3], [3, 1]], variances="4 2", covariance=True).verdict == "disagrees"


def test_a_negative_eigenvalue_may_be_given_as_0_only_if_rounding_explains_it():
    # With all correlations r, the eigenvalues are 1 − r, three times, and 1 + 3r.
    rounded = [[1 if i == j else -0.3334 for j in range(4)] for i in range(4)]
    assert check(rounded, variances=[1.3334] * 3 + [0], covariance=True).verdict == "disagrees"
    rounded = [[1 if i == j else -0.167 for j in range(7)] for i in range(7)]  # −1/6
    report = check(rounded, variances=[1.167] * 6 + [0], covariance=True)
    says(report, "taken as 0", "agrees")
    assert "cannot decide" not in str(report)
    assert check(rounded, variances=[1.167] * 6 + [-0.002], covariance=True).verdict == "agrees"
    assert check([[1, 3], [3, 1]], variances="4 0", covariance=True).verdict == "disagrees"


def test_a_lost_row_is_named_and_other_data_gets_no_cause():
    wider = [*X, [9, 1, 7, 2, 2]]
    says(check(wider, V, VARIANCES), "last row was lost")
    report = check([*X[:7], wider[-1], *X[7:]], variances=VARIANCES)
    assert [text.split()[0] for text in report.findings] == ["Disagrees.", "PC1", "The"]


LOADINGS = [[sqrt(x) * entry for entry in v] for x, v in zip(VARIANCES, V[:3])]
WHITENED = [[t / sqrt(x) for t in column] for x, column in zip(VARIANCES, columns(T)[:3])]


def test_any_rotation_of_the_loadings_with_its_own_scores_and_variances():
    L, U = turned(LOADINGS, 0, 2), columns(turned(WHITENED, 0, 2))
    for variances in (VARIANCES, [fsum(x * x for x in row) for row in L]):
        report = check(X, L, variances, U)
        assert (report.verdict, report.convention["rotation"]) == ("agrees", "other")
    assert check(X, spelt(L, ".3f")).verdict == "agrees"
    assert check(X, L, scores=columns(WHITENED)).verdict == "disagrees"
    assert check(X, L, expect="textbook").verdict == "disagrees"
    assert check(X, turned(V[:3], 0, 2)).verdict == "disagrees"
    L[0][1] += 0.01
    assert check(X, L).verdict == "disagrees"


def test_varimax_is_named_and_its_call_repeats_it():
    rotated = varimax(PCA(3).fit(X))
    for part in ({"components": rotated.loadings}, {"scores": rotated.transform(X)}):
        report = check(X, **part)
        assert (report.verdict, report.convention["rotation"]) == ("agrees", "varimax")
        close(
            eval(report.call, {"PCA": PCA, "varimax": varimax, "X": X}).loadings, rotated.loadings
        )


def test_the_first_rows_of_the_scores():
    says(check(X, V, VARIANCES, T[:3]), "the first 3 of 20 rows", "agrees")
    assert check(X, scores=T[1:4]).verdict == "disagrees"
    tied, _, _, U = built(20, 3, [9, 4, 4])
    assert check(tied, scores=columns(turned(columns(U), 1, 2))[:5]).verdict == "agrees"


def test_what_else_a_program_reports_is_expected_of_it():
    assert check(X, variances=[81 / 138, 36 / 138], expect="sklearn").verdict == "agrees"
    U, S, Vt = svd(pca.standardize(X))
    assert (
        check(X, Vt, S @ Matrix.diagonal(S) / 19, sqrt(19) * U, expect="sklearn").verdict
        == "agrees"
    )
    roots = [sqrt(fsum(x * x for x in column) / 19) for column in columns(X)]
    _, S, Vt = svd(X @ Matrix.diagonal([1 / root for root in roots]))
    report = check(X, Vt.T, S / sqrt(19), expect="prcomp")
    says(report, "prcomp(center = FALSE, scale. = TRUE)", "different-analysis")
    close(eval(report.call, {"PCA": PCA, "X": X}).singular_values_, list(S))
