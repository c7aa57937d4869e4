"""`python3 -m pca`, and the `pca` command."""

import gc


def command() -> int:
    # Searching for cycles of garbage finds almost none here, and would take a tenth of a short run.
    gc.set_threshold(100_000)
    from .cli.main import main

    status = main()
    gc.freeze()  # or Python searches once more as it exits
    return status


if __name__ == "__main__":
    raise SystemExit(command())
