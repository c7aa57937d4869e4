"""Stored pickles look for `Matrix` in this module. The class itself is in array.py."""

from .array import Matrix as Matrix
