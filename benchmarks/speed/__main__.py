"""Time every function, model and command beside a peer, and check each answer: results/speed.md.

pip install ".[bench]"
python3 benchmarks/speed [SECTION ...]
"""

import argparse
import compileall
import os
import platform
import sys
from importlib import import_module
from pathlib import Path

# Peers get one thread, and the BLAS kernel that they would choose for themselves.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MPLBACKEND="Agg")
for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(name, None)
ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

SECTIONS = ["targets", "budgets", "sizes", "linear_algebra", "building_blocks", "models"]
SECTIONS += ["pictures", "commands", "teaching", "growth"]

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
chosen = parser.parse_args().sections or SECTIONS
if unknown := set(chosen) - set(SECTIONS):
    parser.error(f"there is no section {unknown.pop()!r}")

for package in ("linalg", "pca"):  # as pip has done for the peers
    compileall.compile_dir(ROOT / package, quiet=1)

peers = [f"{name} {import_module(name).__version__}" for name in ("mpmath", "numpy", "sklearn")]
print(f"Python {platform.python_version()} on {platform.machine()}; {', '.join(peers)}")
for section in chosen:
    import_module(section).report()
