"""Dropping a dimension need not lose anything that matters.

Three clusters in space spread out far more in some directions than in others. PCA keeps those
directions, so in two components the clusters are as far apart as they were in three.
"""

from itertools import combinations
from math import dist

from common import Demo

from pca import PCA, plot, sample_blobs

demo = Demo(__doc__)
centres = [[-5, -5, -5], [0, 0, 0], [5, 5, 5]]
X, labels = sample_blobs(centres, 1.5, 300)
model = PCA(2).fit(X)

print(f"Two components keep {model.explained_variance_ratio_.sum():.1%} of the variance.")
projected = model.transform(centres)
for i, j in combinations(range(3), 2):
    before, after = dist(centres[i], centres[j]), dist(projected[i], projected[j])
    print(f"Centres {i} and {j} are {before:.2f} apart in 3-D, and {after:.2f} in 2-D.")

space, plane = demo.panels("AB", 11, 5, per_subplot_kw={"A": {"projection": "3d"}})
plot.embedding(X, labels, ax=space).set(xlabel="x", ylabel="y", zlabel="z", title="In 3-D")
plot.scores(model, X, labels, ax=plane).set_title("In 2-D")
demo.finish()
