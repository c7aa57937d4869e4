"""Why centre, and why standardise.

Without centring, the first axis points from the origin to the mean, whatever the cloud's shape.
Without standardising, the first axis follows the column whose numbers vary most, so it depends on
the units.
"""

from math import atan2, degrees

from common import DATA, Demo

from pca import PCA, mean, plot, read_table, sample_normal

demo = Demo(__doc__)


def angle(v):
    return degrees(atan2(v[1], v[0])) % 180


cloud = sample_normal([8, 6], [[2, -1.7], [-1.7, 2]], 150)  # Its long axis is at 135°.
uncentred, centred = PCA(center=False).fit(cloud), PCA().fit(cloud)
print(f"The mean lies at {angle(mean(cloud)):.0f}° from the origin.")
print(f"Not centred, PC1 lies at {angle(uncentred.components_[0]):.0f}°.")
print(f"Centred, PC1 lies at {angle(centred.components_[0]):.0f}°.")

wine = read_table(DATA / "wine.csv")
raw, standardised = PCA(2).fit(wine), PCA(2, standardize=True).fit(wine)
print("\nOf wine's 13 columns, proline reaches 1,680, and most others stay below 20.")
for name, model in ("Not standardised", raw), ("Standardised", standardised):
    contribution, column = max(zip(model.contributions_[0], wine.columns))
    proportion = model.explained_variance_ratio_[0]
    print(f"{name}, PC1 has {proportion:.1%} of the variance.", end=" ")
    print(f"The column {column} contributes {contribution:.1%} of PC1.")

a, b, c, d = demo.panels("AB;CD", 10, 8.5)
for ax, model in (a, uncentred), (b, centred):
    ax.scatter(*cloud.T, s=14, linewidths=0)
    ax.axline(model.mean_, model.mean_ + model.components_[0], color="black", label="PC1")
    ax.set(xlim=(0, 14), ylim=(0, 11), aspect="equal", xlabel="x", ylabel="y")
    ax.legend(loc="upper left")
a.set_title("Not centred: PC1 points at the mean")
b.set_title("Centred: PC1 follows the cloud")
plot.scores(raw, wine, ax=c).set_title("Not standardised: PC1 is only proline")
plot.scores(standardised, wine, ax=d).set_title("Standardised: the three cultivars separate")
demo.finish()
