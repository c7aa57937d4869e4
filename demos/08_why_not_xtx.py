"""Why XᵀX in floats is not enough.

The six points ±(1, 1), ±(ε, 0) and ±(0, ε) have a smaller variance of exactly ε²/3. That variance
depends on the entry 1 + ε² of XᵀX/2, which is rounded to 1 when ε is below about 1e-8. No
eigenvalue solver can then recover the variance. The SVD works on X itself, which still holds ε.
"""

from common import Demo

from linalg import EPSILON
from pca import PCA

demo = Demo(__doc__)
epsilons = [10.0**-power for power in range(1, 13)]
errors = {"covariance": [], "svd": []}

print("    ε         exact      from XᵀX  from the SVD")
for e in epsilons:
    X = [[1, 1], [-1, -1], [e, 0], [-e, 0], [0, e], [0, -e]]
    exact = e * e / 3
    found = {solver: PCA(solver=solver).fit(X).explained_variance_[1] for solver in errors}
    print(f"{e:.0e}  {exact:.6e}  {found['covariance']:.6e}  {found['svd']:.6e}")
    for solver, variance in found.items():
        # A logarithmic axis cannot show 0, so the least error drawn is machine epsilon.
        errors[solver].append(max(abs(variance - exact) / exact, EPSILON))

[ax] = demo.panels("A", 7, 4.8)
ax.loglog(epsilons, errors["covariance"], "o-", label="eigenvalues of $X^T X$")
ax.loglog(epsilons, errors["svd"], "s-", label="singular values of $X$")
ax.axhline(1, color="grey", linestyle=":", label="no correct digit")
ax.set(xlabel="ε", ylabel="Relative error in the smaller variance")
ax.set_title("Squaring the data loses the small component")
ax.invert_xaxis()
ax.legend(loc="center right")
demo.finish()
