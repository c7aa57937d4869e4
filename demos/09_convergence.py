"""How fast each solver converges.

Power iteration multiplies its error by λ₂/λ₁ at every step, which gives a straight line on a
logarithmic axis. Jacobi's method speeds up as it goes. The QR algorithm finishes the eigenvalues
one at a time. Its residual covers all of them, so the residual stays high until the last
eigenvalue is found. For an n × n matrix, one step of power iteration costs about n² operations, a
step of Jacobi's method about n, and a step of the QR algorithm only a few.
"""

from common import DATA, Demo

from linalg import Matrix, eigenvalues, power_iteration, steps
from pca import correlation, plot, read_table

demo = Demo(__doc__)
R = correlation(read_table(DATA / "wine.csv"))

print("On wine's 13 × 13 correlation matrix:")
found = power_iteration(R)
print(f"power   finds λ₁ = {found.value:.10f} in {found.iterations} multiplications")
for method in "jacobi", "qr":
    run = steps(eigenvalues, R, method=method)
    count = sum(step.stage == "diagonalise" for step in run)
    print(f"{method:7} finds λ₁ = {run.result[0]:.10f}, and all the others, in {count} steps")

print("\nλ₂/λ₁  iterations  measured rate")
runs = {}
for ratio in 0.5, 0.8, 0.9, 0.95:
    run = list(steps(power_iteration, Matrix.diagonal([1, ratio, 0.1]), start=[1, 1, 1]))
    middle = len(run) // 2
    print(f"{ratio:5.2f} {len(run):11} {run[middle + 1].residual / run[middle].residual:14.4f}")
    runs[f"λ₂/λ₁ = {ratio}"] = run

left, right = demo.panels("AB", 11, 4.6)
plot.convergence(R, ax=left).set_title("Three solvers on wine")
left.set_ylim(top=1e4)  # This leaves room for the legend above the curves.
plot.convergence(runs, ax=right).set_title("Power iteration slows as λ₂ nears λ₁")
demo.finish()
