"""A few components rebuild a digit, and leave most of any noise behind.

The Eckart–Young theorem says that no k-dimensional subspace rebuilds the data better than the first
k components, and that the error is the variance that was dropped. Noise is spread evenly over all
64 directions, so dropping most directions drops most of the noise.
"""

from random import Random

from common import DATA, Demo

from linalg import Matrix, norm
from pca import PCA, plot, read_table

demo = Demo(__doc__)
X = read_table(DATA / "digits.csv").values[:400]
random = Random(0)
noisy = Matrix([x + random.gauss(0, 4) for x in row] for row in X)


def rebuilt(model, data, k):
    V = model.components_[:k]
    return (data - model.mean_) @ V.T @ V + model.mean_


def error(guess):
    """The mean squared distance from the clean digits."""
    return norm(guess - X) ** 2 / len(X)


model = PCA().fit(X)
compressed = {k: rebuilt(model, X, k) for k in (32, 16, 8, 2)}
print(" k  numbers stored    error  variance dropped")
for k, guess in compressed.items():
    # We must store the scores, the components and the mean.
    stored = (len(X) * k + 64 * k + 64) / (len(X) * 64)
    print(f"{k:2} {stored:15.0%} {error(guess):8.2f} {model.explained_variance_[k:].sum():17.2f}")

noisy_model = PCA().fit(noisy)
denoised = {k: rebuilt(noisy_model, noisy, k) for k in (2, 4, 8, 12, 16, 24, 32, 48, 64)}
errors = {k: error(guess) for k, guess in denoised.items()}
best = min(errors, key=errors.get)
print(f"\nNoise makes an error of {error(noisy):.0f}.")
print(f"Keeping {best} components cuts the error to {errors[best]:.0f}.")

a, b, c, d = demo.panels("AB;CD", 11, 7.5, width_ratios=[3, 2])
grey = {"cmap": "gray_r", "vmin": 0, "vmax": 16, "columns": 10}
plot.images([row for rows in [X, *compressed.values()] for row in rows[:10]], (8, 8), a, **grey)
a.set(
    yticks=range(5),
    yticklabels=["original", *[f"k = {k}" for k in compressed]],
    title="Compressing",
)
plot.reconstruction_error(model, X, ax=b)
plot.images([*X[:10], *noisy[:10], *denoised[best][:10]], (8, 8), c, **grey)
c.set(yticks=range(3), yticklabels=["original", "noisy", f"k = {best}"], title="Denoising")
d.plot(errors.keys(), errors.values(), "o-", label="rebuilt from the noisy digits")
d.axhline(error(noisy), color="black", linestyle="--", label="the noisy digits")
d.set(xlabel="Components kept, k", ylabel="Mean squared distance", ylim=(0, None))
d.set_title("Distance from the clean digits")
d.legend(loc="lower right")
demo.finish()
