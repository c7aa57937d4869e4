"""Which folders are installed. Everything else about the package is in setup.cfg.

The data sets have one copy, in demos/data. They are installed as pca/datasets, for `pca.example`.
"""

from setuptools import find_packages, setup

setup(
    packages=[*find_packages(include=["linalg*", "pca*"]), "pca.datasets"],
    package_dir={"pca.datasets": "demos/data"},
)
