"""`python3 -m pca`."""

from .cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
