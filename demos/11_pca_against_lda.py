"""When PCA loses the classes, and LDA finds them.

PCA never sees the labels. If two classes differ only along a direction of little variance, PC1
mixes them up. Linear discriminant analysis (LDA) uses the labels, and looks for the direction that
separates the classes.
"""

from common import Demo

from linalg import Labels, Matrix
from pca import LDA, PCA, plot, sample_normal

demo = Demo(__doc__)
shape = [[4.1, 3.9], [3.9, 4.1]]  # Each class is long along (1, 1), and thin along (1, −1).
a = sample_normal([-1, 1], shape, 150, random_state=1)
b = sample_normal([1, -1], shape, 150, random_state=2)
X, labels = Matrix([*a, *b]), Labels(["A"] * 150 + ["B"] * 150)

model = PCA().fit(X)
scores = model.transform(X)
positions = {
    "PC1": scores[:, 0],
    "PC2": scores[:, 1],
    "LDA": LDA().fit(X, labels).transform(X)[:, 0],
}

print(f"PC1 has {model.explained_variance_ratio_[0]:.0%} of the variance.")
accuracy = {}
for name, along in positions.items():
    agree = ((along > 0) == (labels == "A")).mean()
    accuracy[name] = max(agree, 1 - agree)  # Class A may be on either side of the mean.
    print(f"A threshold on {name} puts {accuracy[name]:.0%} of the points in the right class.")

data, *histograms = demo.panels("AB;AC;AD", 11, 6)
plot.cloud(X, labels, ax=data, perpendiculars=False).set_title("Two classes, side by side")
for ax, (name, along) in zip(histograms, positions.items()):
    bins = {"bins": 30, "range": (min(along), max(along)), "alpha": 0.7}
    ax.hist(along[labels == "A"], label="A", **bins)
    ax.hist(along[labels == "B"], label="B", hatch="///", **bins)
    ax.axvline(0, color="black", linestyle="--")
    ax.set(title=f"Along {name}: {accuracy[name]:.0%} right", ylabel="Points")
histograms[0].legend()
demo.finish()
