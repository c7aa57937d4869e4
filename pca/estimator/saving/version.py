"""The name and the version of the format that models are stored in, and its migrations."""

from contextlib import suppress
from typing import Any

from linalg import InputError

from ..fields import require

PACKAGE = __name__.rsplit(".", 3)[0]  # "pca", unless the folder was copied into another package
FORMAT, VERSION = "pca-model", 2  # Any change to the fields needs a new version and a migration.


def migrated(state: dict[str, Any]) -> dict[str, Any]:
    """A model's state in the newest version. A state that is newer still is refused.

    Version 2 added two things to a PCA: the columns that are `never_negative`, and an optional
    `rotation`.
    """
    version: Any = state.get("version")
    require(type(version) is int and version >= 1, "version", "a count from 1", version)
    if version > VERSION:
        raise InputError(
            f"it has version {version} of the format, and the newest that this library reads is "
            f"{VERSION}: upgrade the library"
        )
    if version == 1 and state.get("model") == "PCA":
        # An unfitted model has no analysis, and `load` goes on to name any other missing field.
        with suppress(KeyError, TypeError):
            analysis = state["fitted"]["analysis"] | {"never_negative": []}
            state = state | {"fitted": state["fitted"] | {"analysis": analysis}}
    return state | {"version": VERSION}
