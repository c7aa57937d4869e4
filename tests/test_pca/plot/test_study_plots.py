import pytest
from support import DATA, close, random_matrix

from pca import PCA, plot, read_table, varimax


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_the_scree_plot_shows_chance(wine):
    model = PCA("parallel", standardize=True).fit(wine)
    ax = plot.scree(model)
    close(list(ax.lines[-1].get_ydata()), model.chance_variance_ratio_.tolist())
    assert legend(ax)[-1].endswith("keep 3") and "elbow" not in str(legend(ax))
    assert legend(plot.scree(PCA("parallel").fit(random_matrix(30, 3))))[-1].endswith("keep none")


@pytest.mark.parametrize("draw", [plot.scores, plot.biplot])
@pytest.mark.parametrize("pcs", [(3, 1), (2,)])
def test_new_rows_are_drawn_at_their_scores(draw, pcs, iris):
    model, new = PCA(3).fit(iris), [[5, 3, 2, 1], [9, 2, 9, 3]]
    ax = draw(model, iris, pcs=pcs, new=new)
    rings = [point[: len(pcs)] for point in ax.collections[-1].get_offsets().tolist()]
    close(rings, [[row[pc - 1] for pc in pcs] for row in model.transform(new)])
    assert legend(ax)[-1] == "new rows" and len(legend(ax)) == 4


def test_new_rows_bring_their_names():
    states = read_table(DATA / "usarrests.csv")
    figure = plot.overview(PCA().fit(states), states.values, pcs=(1, 3), new=states)
    figure.draw_without_rendering()
    assert figure.axes[1].get_ylabel().startswith("PC3")
    assert "Florida" in [text.get_text() for text in figure.axes[1].texts]


def tips(ax):
    return {text.get_text(): text.xy for text in ax.texts}


def test_a_rotation_is_drawn_rotated(wine):
    rotated = varimax(PCA(3, standardize=True).fit(wine))
    _, scores, table, circle = plot.overview(rotated, wine.values, pcs=(1, 3)).axes
    close(scores.collections[0].get_offsets().tolist(), rotated.transform(wine)[:, [0, 2]].tolist())
    assert scores.get_ylabel() == f"RC3 ({rotated.variance_ratios[2]:.1%} of the variance)"
    close(table.images[0].get_array().tolist(), rotated.loadings.T.tolist())
    close(tips(circle)["ash"], rotated.loadings[[0, 2]].T[2].tolist())
    x, y = tips(plot.biplot(rotated, wine))["ash"]
    close(x / y, rotated.loadings[0, 2] / rotated.loadings[1, 2])


@pytest.mark.parametrize("pcs", [(1, 2), (2,)])
def test_supplementary_variables_are_dashed(pcs, iris):
    X, extra = iris.values[:, [1, 2]], read_table(DATA / "iris.csv", columns="1")
    ax = plot.correlation_circle(PCA().fit(X), pcs=pcs, supplementary=(X, extra))
    factominer = [0.864545021189319, 0.304532004497029]
    close(tips(ax)["sepal_length"][: len(pcs)], [factominer[pc - 1] for pc in pcs])
    assert [arrow.get_linestyle() for arrow in ax.patches] == ["--", "solid", "solid"]


@pytest.mark.parametrize("draw", [plot.scores, plot.biplot])
def test_outliers_are_marked_and_named(draw, iris):
    model, new = PCA(2).fit(iris), [[5, 3, 2, 1], [9, 2, 9, 3]]
    ax = draw(model, iris, new=new, outliers=[151, 41])
    expected = model.transform([new[1], iris[41]]).tolist()
    close(ax.collections[-1].get_offsets().tolist(), expected)
    close([tips(ax)["row 2"], tips(ax)["row 42"]], expected)
    assert legend(ax)[-1] == "outliers"
    with pytest.raises(ValueError, match="outliers"):
        draw(model, iris, outliers=[150])


def test_a_small_component_keeps_its_largest_entry():
    large = [[100.0 * (i < 19 > j) + (i == j) for j in range(20)] for i in range(20)]
    large[19][19] = 2
    ax = plot.components(PCA(2).fit_covariance(large), most=4)
    assert "x20" in [text.get_text() for text in ax.get_yticklabels()]


def test_more_than_50_variables_are_drawn_as_lines(tmp_path):
    X, waves = random_matrix(8, 51), list(range(900, 390, -10))
    (path := tmp_path / "spectra.csv").write_text("\n".join(str(x)[1:-1] for x in [waves, *X]))
    for data, positions in (X, list(range(1, 52))), (read_table(path, header=True), waves):
        ax = plot.components(model := PCA(2).fit(data))
        close([line.get_ydata() for line in ax.lines[:2]], model.components_.tolist())
        assert list(ax.lines[0].get_xdata()) == positions and legend(ax) == ["PC1", "PC2"]
    assert plot.components(PCA(2).fit([row[:50] for row in X])).images
