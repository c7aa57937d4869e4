"""PCA against non-negative matrix factorisation, on digits.

PCA's components are whole-image patterns that add ink in some places and take it away in others.
NMF may only add, so its components come out as strokes. The price is a larger error, since no
subspace of the same dimension lies closer to the data than that of PCA.
"""

from common import DATA, Demo

from linalg import norm
from pca import NMF, PCA, plot, read_table

demo = Demo(__doc__)
X = read_table(DATA / "digits.csv").values[:200]
k = 8
pca, nmf = PCA(k).fit(X), NMF(k).fit(X)
errors = {"PCA": pca.reconstruction_error(X).sum() ** 0.5, "NMF": nmf.reconstruction_err_}
components = {"PCA": pca.components_, "NMF": nmf.components_}

print(f"With {k} components: the relative error, and the proportions of negative and zero entries")
for name, rows in components.items():
    negative, zero = (rows < -1e-9).mean(), (abs(rows) <= 1e-9).mean()
    print(f"{name}: error {errors[name] / norm(X):.1%}, negative {negative:.0%}, zero {zero:.0%}")

titles = ["PCA: patterns that add and subtract", "NMF: strokes that only add"]
panels = demo.panels("A;B", 10, 3.6)
for ax, rows, title in zip(panels, components.values(), titles):
    scaled = rows / abs(rows).max(axis=1, keepdims=True)
    plot.images(scaled, (8, 8), ax, cmap="RdBu", vmin=-1, vmax=1).set_title(title)
demo.figure.colorbar(ax.images[0], ax=panels, ticks=[-1, 0, 1], label="Entry ÷ largest entry")
demo.finish()
