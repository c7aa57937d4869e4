"""Regression on principal components.

With few rows and many related columns, least squares fits the noise. A regression on the first k
scores ignores the directions in which the data hardly varies. With all the scores, it is the same
as ordinary least squares.
"""

from math import sqrt

from common import DATA, Demo

from linalg import lstsq
from pca import PCA, read_table

demo = Demo(__doc__)
wine = read_table(DATA / "wine.csv").values  # We predict column 0, alcohol, from the other 12.
train, test = wine[::9], wine[[i for i in range(len(wine)) if i % 9]]
model = PCA(standardize=True).fit(train[:, 1:])
average = train[:, 0].mean()


def predict(rows, k):
    weights = lstsq(model.transform(train[:, 1:])[:, :k], train[:, 0] - average)
    return average + model.transform(rows[:, 1:])[:, :k] @ weights


def error(rows, k):
    return sqrt(((predict(rows, k) - rows[:, 0]) ** 2).mean())


ks = range(1, 13)
training_errors, test_errors = [error(train, k) for k in ks], [error(test, k) for k in ks]
print(f"Root mean squared error, on {len(train)} training wines and on {len(test)} test wines:")
print(" k  training    test")
for k, a, b in zip(ks, training_errors, test_errors):
    print(f"{k:2} {a:9.3f} {b:7.3f}")
best = 1 + test_errors.index(min(test_errors))
print(f"The test wines are predicted best at k = {best}. Ordinary least squares is k = 12.")

[ax] = demo.panels("A", 7, 4.8)
ax.plot(ks, training_errors, "o-", label=f"{len(train)} training wines")
ax.plot(ks, test_errors, "s-", label=f"{len(test)} test wines")
ax.set(xticks=ks, xlabel="Components used, k", ylabel="Root mean squared error", ylim=(0, None))
ax.set_title("Predicting a wine's alcohol from its other measurements")
ax.legend(loc="lower left")
demo.finish()
