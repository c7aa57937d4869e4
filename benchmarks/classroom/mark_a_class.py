"""Make a class of 30 submissions, mark it with one command, and check every mark. It needs numpy.

    python3 benchmarks/classroom/mark_a_class.py [FOLDER]

Give a new folder to keep the submissions, marks.csv and the feedback.
"""

import csv
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


def pca(*words, folder=ROOT):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "pca", *words]
    return subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE).stdout


PLAIN, EMPTY = pca("course", "--solutions").decode(), pca("course").decode()
NUMPY = (HERE / "with_numpy.py").read_text(encoding="utf-8")
OTHER = (ROOT / "tests/test_pca/course/other_methods.py").read_text(encoding="utf-8")
LATER = "rotation jacobi qr qr_algorithm bidiagonalize svd probabilistic_pca affinities "
LATER += "tsne_gradient tsne"
EVERY = f"center covariance power_iteration deflate pca reconstruct {LATER}"


def changed(text, old, new):
    assert text.count(old) == 1, old
    return text.replace(old, new)


# For each file: its text, the steps that must not pass, and what must be said about it.
CLASS = {
    "right": (PLAIN, "", ""),
    "other_methods": (OTHER, "", ""),
    "untouched": (EMPTY, EVERY, "not written"),
    "half_done": (PLAIN[: PLAIN.index("def rotation")] + EMPTY[EMPTY.index("def rotation") :],
                  LATER, "step 7, rotation"),
    "=windows": ("\ufeff" + PLAIN.replace("\n", "\r\n"), "", ""),
    "random": (PLAIN + "# I did not use numpy.linalg.eigh.\n", "", ""),
    "prints": (changed(PLAIN, "value = dot(v, w)", "value = dot(v, w); print(v)"), "", ""),
    "divisor": (changed(PLAIN, "entry / n for", "entry / (n - 1) for"), "covariance pca", "ddof"),
    "order": (changed(PLAIN, "multiply(V, J)", "multiply(J, V)"), "jacobi probabilistic_pca", ""),
    "endless": (PLAIN + "def svd(A):\n while True: pass", "svd", "still running"),
    "recursion": (PLAIN + "def tsne(X, p): return tsne(X, p)", "tsne", "RecursionError"),
    "memory": (PLAIN + "def svd(A):\n while True: A.append([0] * 999)", "svd", "memory"),
    "exits": (PLAIN + "def svd(A):\n import os; os._exit(0)", "svd", "ended Python"),
    "syntax": (changed(PLAIN, "def qr(A):", "def qr(A)"), EVERY, "SyntaxError"),
    "asks": (PLAIN + "k = input('How many components? ')", EVERY, "EOFError"),
    "never_loads": (PLAIN + "while True: pass", EVERY, "still running"),
    "utf16": (PLAIN.encode("utf-16"), EVERY, "UTF-8"),
    "uses_ours": (PLAIN + "from linalg import svd", "", "Forbidden: linalg"),
    "numpy": (NUMPY, "", ""),
    "numpy_plots": (NUMPY + "import pandas, matplotlib.pyplot as p; p.plot([1]); p.show()", "", ""),
    "numpy_frame": (NUMPY + "import pandas\n"
                    "def reconstruct(s, c, m): return pandas.DataFrame(s @ c + m)", "", ""),
    "numpy_in_place": (changed(NUMPY, "return A - value * np.outer(vector, vector)",
                               "A[:, :] -= value * np.outer(vector, vector); return A"),
                       "", "changes its argument"),
    "numpy_divisor": (changed(NUMPY, ", ddof=0", ""), "covariance pca probabilistic_pca", "n − 1"),
    "numpy_rows": (changed(NUMPY, "V[:, order].T, c", "V[order], c"), "pca", ""),
    "numpy_v": (changed(NUMPY, "S, V.T", "S, V"), "svd", "Vt belongs"),
    "numpy_star": (changed(NUMPY, "R @ Q", "R * Q"), "qr_algorithm", ""),
    "numpy_nan": (changed(NUMPY, " + 1e-300", ""), "affinities tsne", "finite"),
    "numpy_eigh": (NUMPY + "from numpy.linalg import eigh as e\nqr_algorithm = e", "", "eigh"),
    "numpy_eig": (NUMPY + "def jacobi(A): return np.linalg.eig(A)", "", "numpy.linalg.eig"),
    "sklearn_tsne": (NUMPY + "from sklearn.manifold import TSNE\n"
                     "def tsne(X, p): return TSNE(perplexity=p).fit_transform(X)", "", "sklearn"),
}  # fmt: skip


def main(folder):
    (folder / "submissions").mkdir(parents=True)
    for name, (text, _, _) in CLASS.items():
        data = text.encode() if isinstance(text, str) else text
        (folder / "submissions" / f"{name}.py").write_bytes(data)
    start = time.perf_counter()
    pca("mark", "submissions/*.py", "-o", "marks.csv", "--feedback", "feedback", folder=folder)
    seconds = time.perf_counter() - start
    with open(folder / "marks.csv", encoding="utf-8-sig", newline="") as file:
        rows = {Path(row["file"]).stem: row for row in csv.DictReader(file)}
    wrong = []
    for name, (_, failing, said) in CLASS.items():
        feedback = (folder / "feedback" / f"{name}.txt").read_text(encoding="utf-8")
        failed = [step for step in EVERY.split() if rows[name][step] != "passed"]
        is_forbidden = name in ("uses_ours", "numpy_eigh", "numpy_eig", "sklearn_tsne")
        if (
            failed != failing.split()
            or said not in feedback
            or bool(rows[name]["forbidden"]) != is_forbidden
        ):
            wrong.append(name)
            print(feedback)
    print(
        f"{len(CLASS) - len(wrong)} of {len(rows)} files got the right marks, in {seconds:.0f} s."
    )
    return 1 if wrong else 0


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        sys.exit(main(Path(sys.argv[1] if sys.argv[1:] else temporary)))
