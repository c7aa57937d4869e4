"""Kernel PCA on two rings.

PCA can only rotate the plane, and no direction separates an inner ring from an outer one.
Kernel PCA compares points by how near they are, here with the Gaussian kernel, and its first
component separates the rings. New points, which the fit never saw, land with their own ring.
"""

from math import cos, sin, tau
from random import Random

from common import Demo

from pca import PCA, KernelPCA, plot

demo = Demo(__doc__)
random = Random(0)
labels = ["inner", "outer"] * 100


def rings():
    polar = [(random.gauss(r, 0.05), random.uniform(0, tau)) for r in [0.3, 1] * 100]
    return [(r * cos(angle), r * sin(angle)) for r, angle in polar]


def proportion_separated(scores):
    """The proportion of points whose ring is given by the sign of their first score."""
    agree = sum((t[0] > 0) == (label == "inner") for t, label in zip(scores, labels)) / len(labels)
    return max(agree, 1 - agree)  # The inner ring may have either sign.


X, new = rings(), rings()
models = {"PCA": PCA(2).fit(X), "Kernel PCA": KernelPCA(2, gamma=3).fit(X)}
for name, model in models.items():
    proportion = proportion_separated(model.transform(new))
    print(f"{name}: the sign of PC1 gives the ring of {proportion:.0%} of new points.")

for ax, (name, model) in zip(demo.panels("AB", 11, 5), models.items()):
    plot.embedding(model.transform(X), labels, ax).set(title=name, xlabel="PC1", ylabel="PC2")
demo.finish()
