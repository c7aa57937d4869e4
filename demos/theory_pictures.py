"""The pictures of the theory pages that no demo draws. draw_pictures.py saves them.

Each function draws one figure, and the figure's file is named after the function.
"""

from itertools import islice
from math import cos, dist, exp, pi, sin, sqrt, tau
from random import Random
from statistics import fmean

from common import DATA, new_panels

from linalg import Matrix, eigenvalues, low_rank, norm, singular_values
from linalg.algorithms.subspace_iteration import estimates
from pca import (
    PCA,
    TSNE,
    ProbabilisticPCA,
    center,
    covariance,
    plot,
    read_table,
    sample_normal,
    standardize,
)
from pca.algorithms.perplexity import gaussian_probabilities
from pca.algorithms.probabilistic_em import Group, em
from pca.algorithms.probabilistic_pca import Parameters, infer_z, marginal_model
from pca.core.cost import fit_cost
from pca.plot.canvas import BLUE, GREY, INK, ORANGE, PALE, RED, draw_arrow

SIGMA = [[2.5, 2], [2, 2.5]]  # Its eigenvalues are 4.5 and 0.5, along the two diagonals.
FITTED = Parameters(weights=[[sqrt(2), sqrt(2)]], mean=[0, 0], noise=sqrt(0.5))  # for that matrix


def cloud(n):
    return center(sample_normal([0, 0], SIGMA, n))


def square(ax, edge, **labels):
    ax.set(xlim=(-edge, edge), ylim=(-edge, edge), aspect="equal", **labels)


def dots(ax, points, colour=BLUE, size=10, **style):
    ax.scatter(*zip(*points), s=size, color=colour, linewidths=0, **style)


def ellipse(ax, C, centre=(0, 0), **style):
    """The points that are two standard deviations from the centre, for the covariance matrix C."""
    circle = Matrix([cos(tau * i / 100), sin(tau * i / 100)] for i in range(101))
    ax.plot(*(2 * circle @ PCA().fit_covariance(C).loadings_ + centre).T, **style)


def uncorrelated():
    X = cloud(200)
    versions = {
        "The centred data": (X, "x", "y"),
        "The scores": (PCA().fit_transform(X), "PC1", "PC2"),
        "The whitened scores": (PCA(whiten=True).fit_transform(X), "PC1", "PC2"),
    }
    for ax, (title, (points, x, y)) in zip(new_panels("ABC", 10, 3.9), versions.items()):
        C = covariance(points)
        dots(ax, points)
        ellipse(ax, C, color=INK)
        square(ax, 6, xlabel=x, ylabel=y, title=f"{title}\ncovariance {C[0, 1]:z.1f}")


def pythagoras():
    [ax] = new_panels("A", 5.5, 3.2)
    z, foot = (3, 4), (3.9, 1.3)  # The foot is the nearest point to z on the line y = x/3.
    ax.axline((0, 0), foot, color=PALE)
    ax.plot(*zip((0, 0), z), color=INK)
    ax.plot(*zip((0, 0), foot), color=BLUE, linewidth=3)
    ax.plot(*zip(foot, z), color=RED, linewidth=3)
    ax.plot([3.6, 3.5, 3.8], [1.2, 1.5, 1.6], color=GREY, linewidth=1)
    dots(ax, [(0, 0), z, foot], INK, 40, zorder=3)
    ax.text(-0.2, 0.2, "the mean", ha="right")
    ax.text(3.2, 4, "$z$")
    ax.text(4, 0.85, "$WW^Tz$")
    ax.text(1.3, 2.2, r"$\|z\|$", ha="right")
    ax.text(1.5, 0, r"kept: $\|W^Tz\|$", color=BLUE)
    ax.text(3.65, 2.7, "lost: the error", color=RED)
    ax.text(5.3, 1.45, "the span of $W$", color=GREY)
    ax.set(xlim=(-2, 7.5), ylim=(-0.6, 4.5), aspect="equal")
    ax.set_axis_off()


def divisor():
    [ax] = new_panels("A", 6.5, 3.5)
    random, sizes = Random(0), range(2, 13)
    samples = [Matrix([random.gauss() for _ in range(4000)] for _ in range(n)) for n in sizes]
    squares = [(center(sample) ** 2).sum(axis=0).mean() for sample in samples]
    ax.axhline(1, color=GREY, linewidth=1, label="the true variance")
    ax.plot(sizes, [total / (n - 1) for n, total in zip(sizes, squares)], "o", label="÷ (n − 1)")
    ax.plot(sizes, [total / n for n, total in zip(sizes, squares)], "s", label="÷ n")
    ax.plot(sizes, [(n - 1) / n for n in sizes], ":", color=INK, label="(n − 1)/n")
    ax.set(xlabel="Points in a sample, n", ylabel="Mean of 4,000 estimates", ylim=(0.4, 1.1))
    ax.legend(loc="lower right")


def eckart_young():
    digits = read_table(DATA / "digits.csv").values[:20]
    # The matrix is a picture of 20 digits, in four lines of five, with space between the lines.
    rows = []
    for line in range(4):
        five = digits[5 * line : 5 * line + 5]
        rows += [[x for digit in five for x in digit[8 * y : 8 * y + 8]] for y in range(8)]
        rows += [[0] * 40] * 2
    A = Matrix(rows[:-2])
    *pictures, spectral, frobenius = new_panels("ABCD;EEFF", 9.5, 5.8)
    versions = {f"Rank {k}": low_rank(A, k) for k in (2, 6, 15)} | {"The matrix A": A}
    for ax, (title, B) in zip(pictures, versions.items()):
        ax.imshow(B.tolist(), cmap="gray_r", vmin=0, vmax=16)
        ax.set(title=title, xticks=[], yticks=[])
    s, ranks = singular_values(A), range(1, 21)
    errors = [A - low_rank(A, k) for k in ranks]
    spectral.plot(ranks, [singular_values(E)[0] for E in errors], "o", label="measured")
    spectral.plot(ranks, [s[k] for k in ranks], color=INK, label="$s_{k+1}$")
    frobenius.plot(ranks, [norm(E) for E in errors], "o", label="measured")
    formula = r"$\sqrt{s_{k+1}^2 + s_{k+2}^2 + \cdots}$"
    frobenius.plot(ranks, [norm(s[k:]) for k in ranks], color=INK, label=formula)
    for ax, name in (spectral, "spectral"), (frobenius, "Frobenius"):
        ax.set(xlabel="Rank, k", title=f"The error in the {name} norm", ylim=(0, None))
        ax.set_xticks([1, 5, 10, 15, 20])
        ax.legend()


def costs():
    [ax] = new_panels("A", 7, 4.2)
    widths = [round(10 ** (i / 10)) for i in range(10, 51)]
    styles = {"covariance": "-", "svd": "--", "dual": "-.", "randomized": ":"}
    for solver, style in styles.items():
        ax.loglog(widths, [fit_cost(1000, d, 5, solver) for d in widths], style, lw=2, label=solver)
    ax.axvline(1000, color=PALE, zorder=0)
    ax.set(xlabel="Columns, d", ylabel="Estimated multiplications")
    ax.set_title("Five components of a table with 1,000 rows")
    ax.legend()


def dual():
    Z = center(read_table(DATA / "digits.csv").values[:10])
    large, small = Z.T @ Z / 10, Z @ Z.T / 10
    first, second, values = new_panels("ABC", 10, 3.4, width_ratios=[1, 1, 1.6])
    for ax, M, title in (first, large, "$Z^TZ/n$: 64 × 64"), (second, small, "$ZZ^T/n$: 10 × 10"):
        ax.imshow(M.tolist(), cmap="RdBu", vmin=-abs(M).max(), vmax=abs(M).max())
        ax.set(xlim=(-0.5, 63.5), ylim=(63.5, -0.5), title=title)
        ax.set_axis_off()
    values.plot(range(1, 65), eigenvalues(large), ".", label="of $Z^TZ/n$")
    values.plot(range(1, 11), eigenvalues(small), "o", color=RED, mfc="none", label="of $ZZ^T/n$")
    values.set(title="The eigenvalues", xlabel="Number")
    values.legend()


def randomized():
    spectrum, errors = new_panels("AB", 9.5, 3.7)
    passes = range(1, 11)
    for ratio, colour, marker in (0.88, BLUE, "o"), (0.96, RED, "s"):
        s = [ratio**i for i in range(40)]
        spectrum.plot(range(1, 41), s, marker, color=colour, ms=4, label=f"$s_i = {ratio}^{{i-1}}$")
        A = Matrix.diagonal(s).tolist()
        found = [1 - estimates(A, 6, count)[2] / s[2] for count in passes]
        errors.semilogy(passes, found, marker, color=colour)
        rate = (s[6] / s[2]) ** 4
        predicted = [found[-1] * rate ** (count - passes[-1]) for count in passes]
        [line] = errors.semilogy(passes, predicted, color=GREY, linewidth=1, zorder=0)
    spectrum.set(xlabel="i", title="The singular values of two matrices")
    spectrum.legend()
    errors.set(xlabel="Passes", title="The relative error in $s_3$, with 6 vectors")
    errors.legend([line], ["the factor $(s_7/s_3)^4$ for each pass"], loc="lower left")


def probabilistic_model():
    hidden, line, noisy = new_panels("ABC", 10, 3.6)
    random, [w] = Random(0), FITTED.weights
    zs = [random.gauss() for _ in range(120)]
    grid = [i / 20 for i in range(-70, 71)]
    hidden.plot(grid, [exp(-z * z / 2) / sqrt(2 * pi) for z in grid], color=INK)
    dots(hidden, [(z, 0) for z in zs])
    hidden.set(title="1. Draw $z$", xlabel="$z$", ylabel="Density", box_aspect=1)
    on_line = [[z * entry for entry in w] for z in zs]
    dots(line, on_line)
    dots(noisy, [[x + random.gauss(0, FITTED.noise) for x in point] for point in on_line])
    ellipse(noisy, SIGMA, color=INK, label="$WW^T + σ^2I$")
    noisy.legend(loc="upper left")
    for ax, title in (line, "2. Place it at $Wz + μ$"), (noisy, "3. Add the noise $ε$"):
        ax.axline((0, 0), w, color=PALE, zorder=0)
        square(ax, 5, title=title, xlabel="$x_1$", ylabel="$x_2$")


def probabilistic_fit():
    [ax] = new_panels("A", 7, 3.6)
    X = standardize(read_table(DATA / "wine.csv"))
    variances, noise = PCA().fit(X).explained_variance_, ProbabilisticPCA(3).fit(X).noise_variance_
    numbers = range(1, 14)
    ax.bar(numbers[:3], variances[:3] - noise, bottom=noise, label="from $W$: $λ_i − σ^2$")
    ax.bar(numbers, noise, color=ORANGE, label="from the noise: $σ^2$")
    ax.plot(numbers, variances, "o", color=INK, label="the variance of the data, $λ_i$")
    ax.set(xticks=numbers, xlabel="Component, i", ylabel="Variance")
    ax.set_title("The model of the standardised wines, with k = 3")
    ax.legend()


def posterior():
    X, [w] = [(2, 1), (-2, -1), (1, 3.5), (-3.5, -2.5), (-1, -3), (4, 2.5)], FITTED.weights
    for ax, variance in zip(new_panels("ABC", 10, 3.7), (0.01, 0.5, 4)):
        marginal = marginal_model(FITTED._replace(noise=sqrt(variance)), [True, True])
        expected = [[infer_z(marginal, x).z[0] * entry for entry in w] for x in X]
        ax.axline((0, 0), w, color=PALE, zorder=0)
        for x, point in zip(X, expected):
            ax.plot(*zip(x, point), color=GREY, linewidth=1, zorder=0)
        dots(ax, X, BLUE, 45, label="$x$")
        dots(ax, expected, RED, 30, marker="s", label="$W\\,E[z] + μ$")
        ax.plot(0, 0, "+", color=INK, markersize=10)
        square(ax, 4.5, title=f"$σ^2$ = {variance}")
    ax.legend(loc="upper left")


def em_steps():
    X = cloud(100)
    start = Parameters(weights=[[1.0, -0.8]], mean=[0.0, 0.0], noise=1.0)
    models = [start, *islice(em([Group([True, True], X.tolist())], start), 12)]
    *planes, climb = new_panels("ABCD", 11, 3.1)
    for ax, step in zip(planes, (0, 3, 12)):
        [w], _, noise = models[step]
        dots(ax, X, size=8)
        C = Matrix([w]).T @ Matrix([w]) + Matrix.diagonal([noise**2] * 2)
        ellipse(ax, C, color=INK)
        draw_arrow(ax, "", (0, 0), tuple(w), width=2, color=RED)
        square(ax, 5.5, title=f"After {step} steps" if step else "The start", xticks=[], yticks=[])
    marginals = [marginal_model(model, [True, True]) for model in models]
    climb.plot([fmean(infer_z(marginal, x).log_density for x in X) for marginal in marginals], "o-")
    climb.set(xlabel="Step", title="Mean log-likelihood", xticks=range(0, 13, 3))


def tsne_perplexity():
    points = cloud(60).tolist()
    chosen = min(points, key=lambda point: dist(point, (0, 0)))
    others = [point for point in points if point is not chosen]
    for ax, perplexity in zip(new_panels("ABC", 10, 3.5), (3, 10, 40)):
        p = gaussian_probabilities([dist(chosen, point) for point in others], perplexity)
        dots(ax, others, GREY, 5, zorder=3)
        dots(ax, others, BLUE, [900 * probability for probability in p], alpha=0.7)
        ax.plot(*chosen, "x", color=RED, markersize=8, markeredgewidth=2)
        square(ax, 3, title=f"Perplexity {perplexity}", xticks=[], yticks=[])


def tsne_crowding():
    room, kernels = new_panels("AB", 9.5, 3.7)
    radii = [i / 100 for i in range(101)]
    for d, style in (2, "-"), (10, "--"), (64, "-."):
        room.plot(radii, [r**d for r in radii], style, label=f"{d} dimensions")
    room.set(xlabel="Distance from the centre", ylabel="Proportion of the ball within it")
    room.set_title("In many dimensions, few points are close")
    room.legend()
    distances = [i / 20 for i in range(101)]
    kernels.plot(distances, [exp(-r * r) for r in distances], label="$e^{-r^2}$, in the data")
    kernels.plot(distances, [1 / (1 + r * r) for r in distances], "--", label="$w$, on the map")
    weight = exp(-(1.5**2))
    draw_arrow(kernels, "", (1.5, weight), (sqrt(1 / weight - 1), weight), width=1.5)
    kernels.set(xlabel="Distance, r", ylabel="Weight", title="The same weight lies further out")
    kernels.legend()


def tsne_forces():
    [ax] = new_panels("A", 7, 3.7)
    distances, Z = [i / 20 for i in range(161)], 100
    for P, style in (0.008, "-"), (0.002, "--"), (0, "-."):
        weights = [1 / (1 + r * r) for r in distances]
        pulls = [4 * (P - w / Z) * w * r for r, w in zip(distances, weights)]
        ax.plot(distances, pulls, style, label=f"$P_{{ij}}$ = {P}")
    ax.axhline(0, color=GREY, linewidth=1)
    ax.set(xlabel="Distance between the two points on the map", ylabel="← pushes       pulls →")
    ax.set(title=f"The force between two points, when Z = {Z}", ylim=(-0.014, 0.014))
    ax.legend(loc="lower right")


def tsne_distortion():
    random = Random(0)
    clusters = {"A": (0, 0, 0.3), "B": (10, 0, 1), "C": (60, 0, 4)}  # the centre, and the deviation
    labels = [name for name in clusters for _ in range(40)]
    X = [(random.gauss(x, s), random.gauss(y, s)) for x, y, s in map(clusters.get, labels)]
    one_cloud = [(random.gauss(), random.gauss()) for _ in range(120)]
    data, mapped, plain, clumps = new_panels("AB;CD", 8, 6.4)
    plot.embedding(X, labels, data).set_title("Three clusters")
    plot.embedding(TSNE(perplexity=15).fit_transform(X), labels, mapped)
    mapped.set_title("Their map, at perplexity 15")
    plot.embedding(one_cloud, ax=plain).set_title("One normal cloud")
    plot.embedding(TSNE(perplexity=3).fit_transform(one_cloud), ax=clumps)
    clumps.set_title("Its map, at perplexity 3")
    for ax in data, mapped, plain, clumps:
        ax.set(xlabel="", ylabel="", xticks=[], yticks=[])


THEORY = [
    uncorrelated,
    pythagoras,
    divisor,
    eckart_young,
    costs,
    dual,
    randomized,
    probabilistic_model,
    probabilistic_fit,
    posterior,
    em_steps,
    tsne_perplexity,
    tsne_crowding,
    tsne_forces,
    tsne_distortion,
]
