"""`python3 -m pca`. The installed `pca` command calls the same `main`."""

from .cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
