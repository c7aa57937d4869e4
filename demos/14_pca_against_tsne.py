"""PCA against t-SNE, on digits.

PCA keeps large distances and lets neighbours mix. t-SNE keeps neighbours, and the perplexity says
about how many. A plane has too little room for all the points that are moderately near in 64
dimensions. This is called the crowding problem. So on the map, t-SNE measures similarity with a
heavy-tailed kernel. The same similarity then lies further away, and the clusters can move apart.
"""

from math import dist, exp, sqrt

from common import DATA, Demo

from pca import PCA, TSNE, plot, read_table

demo = Demo(__doc__)
digits = read_table(DATA / "digits.csv")
X, labels = digits.values[:120], digits.labels[:120]


def neighbours_agree(points):
    """The proportion of points whose nearest neighbour is the same digit."""
    everyone = range(len(points))
    nearest = [
        min((dist(points[i], points[j]), j) for j in everyone if j != i)[1] for i in everyone
    ]
    return (labels[nearest] == labels).mean()


maps = {"PCA": PCA(2).fit_transform(X)}
for perplexity in 4, 12, 36:
    maps[f"t-SNE, perplexity {perplexity}"] = TSNE(perplexity=perplexity).fit(X).embedding_

print("How often the nearest neighbour is the same digit:")
for name, points in {"all 64 pixels": X, **maps}.items():
    print(f"{name:21} {neighbours_agree(points):4.0%}")

print("\nDistance under the Gaussian, and the distance of equal similarity under Student's t:")
for d in 0.5, 1, 2, 3:
    print(f"{d:3.1f} {sqrt(exp(d * d) - 1):6.2f}")  # 1 / (1 + t²) = exp(−d²)

*panels, kernels = demo.panels("ABE;CDE", 13, 7.5)
for ax, (name, points) in zip(panels, maps.items()):
    plot.embedding(points, labels, ax=ax).set(
        title=name, xlabel="", ylabel="", xticks=[], yticks=[]
    )
    ax.get_legend().set_visible(ax is panels[1])
distances = [i / 20 for i in range(101)]
kernels.plot(distances, [exp(-d * d) for d in distances], label="Gaussian, in the data")
kernels.plot(distances, [1 / (1 + d * d) for d in distances], "--", label="Student's t, in the map")
kernels.set(xlabel="Distance", ylabel="Similarity", title="The two kernels")
kernels.legend()
demo.finish()
