"""Trying anyone's PCA function or class on tables whose answers are known exactly."""
