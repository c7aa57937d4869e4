"""Clustering the scores.

k-means is given two scores for each wine, in place of 13 measurements, and no labels. The clusters
that it finds are very nearly the three cultivars (varieties of grape).
"""

from common import DATA, Demo

from pca import PCA, KMeans, plot, read_table

demo = Demo(__doc__)
wine = read_table(DATA / "wine.csv")
model = PCA(2, standardize=True).fit(wine)
kmeans = KMeans(3).fit(model.transform(wine))

cultivars = sorted(set(wine.labels))
table = [[wine.labels[kmeans.labels_ == i].count(name) for name in cultivars] for i in range(3)]
print(" " * 9, *cultivars)
for cluster, row in enumerate(table):
    print(f"cluster {cluster}", *[f"{count:7}" for count in row])
print(f"{sum(map(max, table))} of {len(wine)} wines are in the cluster of their own cultivar.")

truth, found = demo.panels("AB", 12, 4.6)
plot.scores(model, wine, ax=truth).set_title("The cultivars")
clusters = [f"cluster {cluster}" for cluster in kmeans.labels_]
plot.scores(model, wine, clusters, ax=found).set_title("The clusters, with their centres")
found.plot(*kmeans.cluster_centers_.T, "X", color="black", markeredgecolor="white", ms=13, zorder=3)
demo.finish()
