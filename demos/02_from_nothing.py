"""All of PCA on one page, with neither `pca` nor `linalg`: read, centre, iterate, project, plot."""

import argparse
import csv
from math import dist, sqrt
from pathlib import Path


def dot(u, v):
    return sum(a * b for a, b in zip(u, v))


def top_eigenpair(C):
    """Power iteration: a vector multiplied by C again and again turns to the top eigenvector."""
    v = [sqrt(j + 1) for j in range(len(C))]  # Any start works that is not at 90° to the answer.
    for _ in range(10_000):
        w = [dot(row, v) for row in C]
        length = sqrt(dot(w, w))
        v, before = [x / length for x in w], v
        if dist(v, before) < 1e-13:
            return length, v if max(v, key=abs) > 0 else [-x for x in v]  # Either sign is right.
    raise ArithmeticError("no convergence: the two largest eigenvalues are too close")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--out", metavar="FILE", help="save the figure, and do not show it")
out = parser.parse_args().out

# 1. Read 150 flowers: four measurements of each, and then its species.
with open(Path(__file__).parent / "data" / "iris.csv", newline="") as file:
    header, *flowers = csv.reader(file)
columns = [[float(flower[j]) for flower in flowers] for j in range(4)]
n = len(flowers)

# 2. Centre each column, and form the covariance matrix.
means = [sum(column) / n for column in columns]
centred = [[x - mean for x in column] for column, mean in zip(columns, means)]
C = [[dot(a, b) / n for b in centred] for a in centred]
total = sum(C[j][j] for j in range(4))

# 3. Find the direction of most variance, take that variance out of C, and repeat.
components = []
for name in "PC1", "PC2":
    variance, v = top_eigenpair(C)
    C = [[c - variance * vi * vj for c, vj in zip(row, v)] for row, vi in zip(C, v)]
    components.append(v)
    print(f"{name} has variance {variance:.6f} ({variance / total:.1%}), along", end=" ")
    print(", ".join(f"{x:.4f}" for x in v))

# 4. A flower's scores are its dot products with the components.
scores = [[dot(row, v) for v in components] for row in zip(*centred)]

# 5. Plot them.
try:
    from matplotlib import pyplot
except ImportError:
    parser.exit(2 if out else 0, "To see the figure too: python3 -m pip install matplotlib\n")
for species, style in ("setosa", "oC0"), ("versicolor", "^C1"), ("virginica", "sk"):
    points = [point for point, flower in zip(scores, flowers) if flower[4] == species]
    pyplot.plot(*zip(*points), style, markersize=4, label=species)
pyplot.gca().set(xlabel="PC1", ylabel="PC2", title="Iris in two components")
pyplot.axis("equal")
pyplot.legend()
if out:
    pyplot.savefig(out)
else:
    pyplot.show()
