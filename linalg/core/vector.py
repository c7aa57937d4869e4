"""Stored pickles look for `Vector` in this module. The class itself is in array.py."""

from .array import Vector as Vector
