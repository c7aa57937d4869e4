"""Filling in missing values with probabilistic PCA.

Hide some of the wine measurements, and then estimate them. A column's mean ignores the rest of the
row. Probabilistic PCA learns how the columns are correlated, and uses the values that each
row still has.
"""

from math import dist, sqrt
from random import Random
from statistics import fmean

from common import DATA, Demo

from pca import ProbabilisticPCA, read_table, standardize

demo = Demo(__doc__)
X = standardize(read_table(DATA / "wine.csv"))
cells = [(i, j) for i in range(len(X)) for j in range(13)]
hidden = Random(0).sample(cells, round(0.15 * len(cells)))
incomplete = X.tolist()
for i, j in hidden:
    incomplete[i][j] = None

model = ProbabilisticPCA(5).fit(incomplete)
filled = model.impute(incomplete)
means = [fmean(x for x in column if x is not None) for column in zip(*incomplete)]
truth = [X[i, j] for i, j in hidden]
estimates = {
    "Column means": [means[j] for _, j in hidden],
    "Probabilistic PCA": [filled[i, j] for i, j in hidden],
}
errors = {name: dist(estimate, truth) / sqrt(len(truth)) for name, estimate in estimates.items()}

print(
    f"{len(hidden)} of {len(cells)} cells are hidden. EM took {len(model.log_likelihoods_)} steps."
)
for name, error in errors.items():
    print(f"{name}: root mean squared error {error:.3f} standard deviations")

*panels, climb = demo.panels("ABC", 12.5, 4.3)
for ax, (name, estimate) in zip(panels, estimates.items()):
    ax.scatter(truth, estimate, s=12, linewidths=0)
    ax.axline((0, 0), slope=1, color="grey", linewidth=1)
    ax.set(xlim=(-4, 4), ylim=(-4, 4), aspect="equal", xlabel="Hidden value", ylabel="Estimate")
    ax.set_title(f"{name}: error {errors[name]:.2f}")
climb.plot(range(1, len(model.log_likelihoods_) + 1), model.log_likelihoods_, ".-")
climb.set(xlabel="EM step", ylabel="Mean log-likelihood", title="The likelihood never falls")
climb.locator_params(axis="x", integer=True)
demo.finish()
