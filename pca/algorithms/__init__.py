"""The book, part two: PCA itself, and the methods that it is taught beside.

Each file holds one method, and is the code that really runs. It works on plain lists, with a
textbook's letters. Options, checks and speed-ups are with the classes, in `core` and `related`.
Begin with pca.py. docs/reading-guide.md gives an order for the rest.
"""
