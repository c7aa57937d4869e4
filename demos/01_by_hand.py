"""PCA of four points, small enough to follow with a pencil.

Centre the points, form their covariance matrix, and take its eigenvectors. That is all of PCA.
"""

from common import Demo

from linalg import eigen
from pca import PCA, center, covariance, mean, plot

demo = Demo(__doc__)
X = [[2, 1], [-2, -1], [1, 2], [-1, -2]]

print(f"1. The mean is {mean(X).tolist()}, so the points are centred already.")
print(f"2. The covariance matrix, dividing by n = 4, is\n{covariance(X)}")

variances, axes = eigen(covariance(X))
print("3. Its eigenvalues are the variances, and its eigenvectors are the components:")
for i, (variance, (x, y)) in enumerate(zip(variances, axes.T), start=1):
    proportion = variance / variances.sum()
    print(f"   PC{i} has variance {variance:.1f} ({proportion:.0%}) along ({x:.4f}, {y:.4f})")

print("4. A point's scores are its dot products with the components:")
for point, (first, second) in zip(X, center(X) @ axes):
    print(f"   {point} has the scores {first:.2f} and {second:.2f}")

model = PCA().fit(X)
print("PCA().fit(X) does the same: variances {:.1f} and {:.1f}".format(*model.explained_variance_))

before, after = demo.panels("AB", 10, 4.8)
plot.cloud(X, ax=before).set_title("The points and their principal axes")
plot.scores(model, X, ax=after).set_title("The same points, in the new coordinates")
for point, score in zip(X, model.transform(X)):
    for ax, place in (before, point), (after, score):
        ax.annotate(str(point), place, (0, 7), textcoords="offset points", ha="center")
after.update_datalim([(-2.7, 0), (2.7, 0)])
demo.finish()
