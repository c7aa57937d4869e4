"""Each plot draws the right numbers: for iris scikit-learn's, and otherwise those of hand work."""

from math import cos, hypot, radians, sin, sqrt

import pytest
from support import close, load, random_matrix

from linalg import InputError, ShapeError, eigen, power_iteration, steps
from pca import PCA, NotFittedError, plot, read_table, varimax

FOUR = [[2, 1], [-2, -1], [1, 2], [-1, -2]]
SHARES = [0.92461872, 0.05306648, 0.01710261, 0.00521218]
VARIANCES = [4.20005343, 0.24105294, 0.0776881, 0.02367619]
PC1 = [0.36138659, -0.08452251, 0.85667061, 0.3582892]
PC2 = [0.65658877, 0.73016143, -0.17337266, -0.07548102]
FIRST_OF_EACH_SPECIES = [
    [-2.68412563, 0.31939725, -0.02791483],
    [1.28482569, 0.68516047, -0.40656803],
    [2.53119273, -0.00984911, 0.76016543],
]
CORRELATIONS = {
    "sepal_length": [0.89740176, 0.39060441],
    "sepal_width": [-0.39874847, 0.82522871],
    "petal_length": [0.99787394, -0.0483806],
    "petal_width": [0.96654752, -0.0487816],
}


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def heights(ax):
    return [bar.get_height() for bar in ax.patches]


def firsts(ax):
    return [dots.get_offsets()[0].tolist() for dots in ax.collections]


def named(ax):
    return {text.get_text(): list(text.xy) for text in ax.texts}


def test_scree_has_shares_their_total_and_the_elbow(iris):
    ax = plot.scree(PCA().fit(iris))
    close(heights(ax), SHARES, 1e-8)
    total, elbow = ax.lines
    close(total.get_ydata(), [0.92461872, 0.9776852, 0.99478781, 1], 1e-7)
    assert list(elbow.get_xdata()) == [1.5, 1.5]
    assert legend(ax) == ["each component", "cumulative", "elbow: keep 1"]


def test_scree_greys_what_a_rule_dropped(iris):
    ax = plot.scree(PCA(0.95).fit(iris))
    assert [len(bars) for bars in ax.containers] == [2, 2]
    assert legend(ax)[:2] == ["kept", "dropped"]


def test_scree_of_part_of_the_spectrum_says_so_and_has_no_elbow(iris):
    ax = plot.scree(PCA(2, solver="power").fit(iris))
    close(heights(ax), SHARES[:2], 1e-8)
    assert ax.get_title() == "Scree: first 2 of 4 components"
    assert legend(ax) == ["each component", "cumulative"]


@pytest.mark.parametrize("whiten", [False, True])
def test_reconstruction_error_is_the_dropped_variance(iris, whiten):
    [line] = plot.reconstruction_error(PCA(3, whiten=whiten).fit(iris), iris).lines
    assert list(line.get_xdata()) == [0, 1, 2, 3]
    close(line.get_ydata(), [sum(VARIANCES[k:]) for k in range(4)], 1e-7)


def test_reconstruction_error_of_unseen_rows():
    [line] = plot.reconstruction_error(PCA().fit(FOUR), [[3, 1]]).lines
    close(line.get_ydata(), [10, 2, 0])


def test_scores_take_their_labels_from_the_table(iris):
    ax = plot.scores(PCA().fit(iris), iris)
    assert legend(ax) == ["setosa", "versicolor", "virginica"]
    assert [len(dots.get_offsets()) for dots in ax.collections] == [50, 50, 50]
    close(firsts(ax), [row[:2] for row in FIRST_OF_EACH_SPECIES], 1e-7)
    assert ax.get_xlabel() == "PC1 (92.5% of the variance)"
    assert ax.get_ylabel() == "PC2 (5.3% of the variance)"
    assert ax.get_aspect() == 1


def test_scores_on_other_components(iris):
    ax = plot.scores(PCA().fit(iris), iris, pcs=(3, 1))
    close(firsts(ax), [[row[2], row[0]] for row in FIRST_OF_EACH_SPECIES], 1e-7)
    assert ax.get_xlabel().startswith("PC3 (1.7%")


def test_a_very_flat_cloud_is_stretched(wine):
    assert plot.scores(PCA(2).fit(wine), wine).get_aspect() == "auto"


def test_one_component_is_drawn_against_the_row(iris):
    model = PCA(1).fit(iris)
    expected = [[row[0], number] for row, number in zip(FIRST_OF_EACH_SPECIES, [1, 51, 101])]
    for ax in plot.scores(model, iris), plot.biplot(model, iris):
        close(firsts(ax), expected, 1e-7)
        assert ax.get_ylabel() == "Row"
    tips = named(plot.correlation_circle(model))
    close([tips[name][0] for name in CORRELATIONS], [r for r, _ in CORRELATIONS.values()], 1e-7)
    assert len({y for _, y in tips.values()}) == 4


def test_biplot_arrows_are_the_components_times_the_stated_factor(iris):
    ax = plot.biplot(PCA().fit(iris), iris)
    factor = float(ax.get_title().split("× ")[1].rstrip(")"))
    expected = [[factor * a, factor * b] for a, b in zip(PC1, PC2)]
    close([named(ax)[name] for name in iris.columns], expected, 1e-7)
    assert len(ax.patches) == 4 and ax.get_aspect() == 1


@pytest.mark.parametrize("whiten", [False, True])
def test_a_biplots_points_times_its_arrows_rebuild_the_data(whiten):
    ax = plot.biplot(PCA(whiten=whiten).fit(FOUR), FOUR)
    factor = float(ax.get_title().split("× ")[1].rstrip(")"))
    arrows = [named(ax)[name] for name in ("x1", "x2")]
    points = ax.collections[0].get_offsets().tolist()
    close([[(x * a + y * b) / factor for a, b in arrows] for x, y in points], FOUR)


def test_correlation_circle(iris):
    ax = plot.correlation_circle(PCA().fit(iris))
    close([named(ax)[name] for name in CORRELATIONS], list(CORRELATIONS.values()), 1e-7)
    close([hypot(x, y) for x, y in ax.lines[-1].get_xydata()], [1] * 361)
    assert ax.get_aspect() == 1


def test_components_table(iris):
    ax = plot.components(PCA(2).fit(iris))
    close(ax.images[0].get_array().tolist(), list(zip(PC1, PC2)), 1e-7)
    assert [text.get_text() for text in ax.texts[:4]] == ["0.36", "0.66", "−0.08", "0.73"]
    assert tuple(text.get_text() for text in ax.get_yticklabels()) == iris.columns


def test_of_64_variables_the_strongest_are_named():
    X = [
        [x + 9 * row[0] * (j % 8 == 7) for j, x in enumerate(row)] for row in random_matrix(40, 64)
    ]
    model, planted = PCA(2).fit(X), {f"x{j}" for j in range(8, 65, 8)}
    circle = plot.correlation_circle(model, most=9)
    assert named(circle).keys() == planted | {"x1"}
    assert len(circle.collections[0].get_offsets()) == 55
    assert circle.get_title() == "Correlations: top 9 of 64 variables"
    assert len(named(plot.biplot(model, X))) == 15
    table = plot.components(PCA(1).fit([row[:48] for row in X]), most=6)
    assert {text.get_text() for text in table.get_yticklabels()} == planted - {"x56", "x64"}


def test_cloud_has_axes_and_perpendiculars():
    ax = plot.cloud(FOUR)
    feet = [[1.5, 1.5], [-1.5, -1.5]] * 2
    close([s.tolist() for s in ax.collections[0].get_segments()], list(zip(FOUR, feet)))
    assert list(named(ax)) == ["PC1 (90.0%)", "PC2 (10.0%)"]
    close(list(named(ax).values()), [[3, 3], [1, -1]])  # 2√4.5 and 2√0.5 long
    assert ax.get_aspect() == 1


def test_cloud_along_a_given_direction():
    ax = plot.cloud([[0, 0], [2, 4]], direction=[5, 0])
    close([s[1].tolist() for s in ax.collections[0].get_segments()], [[0, 2], [2, 2]])
    assert not ax.patches
    assert len(plot.cloud(FOUR, perpendiculars=False).collections) == 1


def test_variance_by_angle():
    curve, peak, trough = plot.variance_by_angle([[4, 2], [2, 3]], covariance=True).lines
    turns = [radians(2 * angle) for angle in curve.get_xdata()]
    close(curve.get_ydata(), [3.5 + 0.5 * cos(t) + 2 * sin(t) for t in turns])
    close(peak.get_xydata()[0], [37.98, (7 + sqrt(17)) / 2], 0.005)
    close(trough.get_xydata()[0], [127.98, (7 - sqrt(17)) / 2], 0.005)
    assert legend(plot.variance_by_angle(FOUR, ddof=1)) == [
        "PC1: 6 at 45.0°",
        "PC2: 0.6667 at 135.0°",
    ]


def test_convergence_shows_the_rate_of_power_iteration():
    ax = plot.convergence([[4, 1, 1], [1, 4, 1], [1, 1, 4]])  # its eigenvalues are 6, 3 and 3
    assert [name.split(",")[0] for name in legend(ax)] == ["power iteration", "Jacobi", "QR"]
    power = ax.lines[0].get_ydata()
    close(power[21] / power[20], 0.5, 1e-6)
    assert ax.get_yscale() == "log"
    assert all(line.get_ydata()[-1] < 1e-12 for line in ax.lines)


def test_convergence_owns_up_to_a_run_that_fails_or_takes_no_steps():
    runs = {
        "short": steps(power_iteration, [[2, 1], [1, 2]], max_iter=5),
        "easy": steps(eigen, [[2, 0], [0, 1]], method="jacobi"),
    }
    ax = plot.convergence(runs)
    assert legend(ax) == ["unconverged: short", "no steps: easy"]
    assert [len(line.get_ydata()) for line in ax.lines] == [6, 0]  # the start, and five more
    ax.figure.draw_without_rendering()


def test_embedding_in_one_two_and_three_dimensions():
    assert plot.embedding(FOUR).collections[0].get_offsets().tolist() == FOUR
    assert plot.embedding([[5], [7]]).collections[0].get_offsets().tolist() == [[5, 1], [7, 2]]
    assert named(plot.embedding(FOUR, names=list("abcd"))) == dict(zip("abcd", FOUR))
    space = plot.embedding([[1, 2, 3], [4, 5, 7]], ["a", "b"])
    assert space.get_zlabel() == "Dimension 3" and legend(space) == ["a", "b"]


def test_overview_completes_the_scree_of_a_truncated_model(iris):
    figure = plot.overview(PCA(1).fit(iris), iris)
    titles = [ax.get_title() for ax in figure.axes]
    assert titles == ["Scree", "Scores", "Components", "Correlations"]
    assert figure.texts[0].get_text() == "PCA of 150 rows and 4 variables, not standardised, ddof=0"
    close(heights(figure.axes[0]), SHARES, 1e-8)
    assert legend(figure.axes[1]) == ["setosa", "versicolor", "virginica"]


def test_overview_never_takes_the_scree_from_other_data(iris):
    figure = plot.overview(PCA(1, solver="power").fit(iris), iter(random_matrix(150, 4)))
    close(heights(figure.axes[0]), SHARES[:1], 1e-8)


def test_overview_of_a_covariance_matrix_has_no_scores():
    figure = plot.overview(PCA().fit_covariance([[2, 1], [1, 2]]))
    assert [ax.get_title() for ax in figure.axes] == ["Scree", "Components", "Correlations"]
    close(heights(figure.axes[0]), [0.75, 0.25])


def test_every_plot_draws_on_the_axes_it_is_given(pyplot):
    model = PCA().fit(FOUR)
    calls = {
        (model,): [plot.scree, plot.correlation_circle, plot.components],
        (model, ((2, 1), (1, 2))): [plot.scores, plot.biplot, plot.reconstruction_error],
        (((2, 1), (1, 2)),): [plot.cloud, plot.variance_by_angle, plot.embedding, plot.convergence],
    }
    figure = pyplot.figure()
    for arguments, functions in calls.items():
        for function in functions:
            ax = figure.add_subplot()
            assert function(*arguments, ax=ax) is ax and ax.has_data()
    assert len(pyplot.get_fignums()) == 1


@pytest.mark.parametrize(
    ("draw", "error", "message"),
    [
        (lambda: plot.scree(PCA()), NotFittedError, "call fit"),
        (lambda: plot.overview(PCA(), FOUR), NotFittedError, "call fit"),
        (lambda: plot.scree(FOUR), InputError, "needs a fitted PCA, but was given a list"),
        (lambda: plot.scores(PCA().fit(FOUR), FOUR, ["a"]), ShapeError, "4 rows and 1 label"),
        (lambda: plot.scores(PCA().fit(FOUR), FOUR, pcs=(0, 1)), InputError, "from 1 to 2"),
        (lambda: plot.biplot(PCA().fit(FOUR), FOUR, pcs=(1, 1)), InputError, "different"),
        (lambda: plot.components(PCA().fit(FOUR), most=0), InputError, "most must be"),
        (lambda: plot.cloud(load("iris")), ShapeError, "needs 2 columns"),
        (lambda: plot.cloud(FOUR, direction=[0, 0]), InputError, "zero vector"),
        (lambda: plot.variance_by_angle([[1], [2]]), ShapeError, "has 1 column"),
        (lambda: plot.convergence({}), InputError, "no runs"),
        (lambda: plot.convergence([[1] * 101] * 101), InputError, "limited to 100"),
    ],
)
def test_bad_input_is_refused_before_a_figure_is_opened(pyplot, draw, error, message):
    with pytest.raises(error, match=message):
        draw()
    assert not pyplot.get_fignums()


def test_a_biplot_of_one_component_keeps_the_numbers_of_the_rows(tmp_path):
    (tmp_path / "data.csv").write_text("a,b\n1,5\n2,NA\n4,1\n9,3\n")
    table = read_table(tmp_path / "data.csv").without_gaps()
    ax = plot.biplot(PCA(1).fit(table), table)
    assert [y for _, y in ax.collections[0].get_offsets()] == [1, 3, 4]


def test_a_biplot_of_a_rotated_component_with_no_variance():
    X = [[1, 0], [2, 0], [4, 0]]
    assert plot.biplot(varimax(PCA().fit(X)), X, pcs=[2]).get_title() == "Biplot (arrows × 1)"
