"""Seven algorithms, one answer.

Some solvers take eigenvectors of the covariance matrix, some take singular vectors of the data, and
one works on the dot products of the rows. They all find the same axes, and so the same scores.
"""

from common import DATA, Demo

from linalg import norm
from pca import PCA, plot, read_table

demo = Demo(__doc__)
# The "dual" solver forms an n × n matrix, so we use only 120 of the points.
X = read_table(DATA / "cloud.csv").values[:120]
solvers = ["svd", "covariance", "jacobi", "power", "dual", "lanczos", "randomized"]
models = {solver: PCA(solver=solver).fit(X) for solver in solvers}

print("solver       variance of PC1  variance of PC2  difference from the scores of svd")
for solver, model in models.items():
    first, second = model.explained_variance_
    difference = norm(model.transform(X) - models["svd"].transform(X))
    print(f"{solver:10} {first:17.12f} {second:16.12f}  {difference:.0e}")

data, *others = demo.panels("AABC;AADE;AAFG;AAH.", 13, 7.2)
plot.cloud(X, ax=data, perpendiculars=False).set_title("The cloud and its principal axes")
for ax, (solver, model) in zip(others, models.items()):
    plot.scores(model, X, ax=ax).set(title=f"PC2 against PC1, by {solver}", xlabel="", ylabel="")
    ax.collections[0].set_sizes([8])
demo.finish()
