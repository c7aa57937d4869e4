"""The name and the version of the format that models are stored in."""

from typing import Any

from linalg import InputError

from ..fields import require

PACKAGE = __name__.rsplit(".", 3)[0]  # "pca", unless the folder was copied into another package
FORMAT, VERSION = "pca-model", 1  # any change to a stored field needs a new version and a migration


def check_version(version: Any) -> None:
    require(type(version) is int and version >= 1, "version", "a count from 1", version)
    if version > VERSION:
        raise InputError(
            f"it has version {version} of the format, and the newest that this library reads is "
            f"{VERSION}: upgrade the library"
        )
