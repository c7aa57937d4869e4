"""PC1 is the direction of most variance, and also the line that lies closest to the points.

Take any line through the mean. By Pythagoras' theorem, the variance along the line plus the mean
squared distance from the line is always the same. So when one rises, the other falls.
"""

from math import atan2, degrees

from common import DATA, Demo

from pca import PCA, plot, project, read_table, variance_along

demo = Demo(__doc__)
X = read_table(DATA / "cloud.csv")
first, second = PCA().fit(X).components_
directions = {"the x axis": (1, 0), "PC1": first, "PC2": second}

print("direction    angle  variance  squared distance   sum")
for name, v in directions.items():
    along = variance_along(X, v)
    across = ((X.values - project(X, v)) ** 2).sum(axis=1).mean()
    angle = degrees(atan2(v[1], v[0])) % 180
    print(f"{name:10} {angle:6.1f}° {along:9.2f} {across:17.2f} {along + across:5.2f}")

*clouds, curve = demo.panels("ABC;DDD", 11, 7.2)
for ax, (name, v) in zip(clouds, directions.items()):
    plot.cloud(X, ax=ax, direction=v)
    ax.set_title(f"On {name}: variance {variance_along(X, v):.2f}")
plot.variance_by_angle(X, ax=curve)
demo.finish()
