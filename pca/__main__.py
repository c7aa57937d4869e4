"""`python3 -m pca`. The installed `pca` command calls the same `main`."""

import os
import sys

if __name__ == "__main__":
    # -m searches the current folder first, where a learner's random.py would hide the real one.
    if sys.path[0] == os.getcwd() != os.path.dirname(os.path.dirname(__file__)):
        del sys.path[0]
    from .cli.main import main

    raise SystemExit(main())
