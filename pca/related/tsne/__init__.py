"""The class `TSNE`, with its checks and speed-ups. The method is in pca/algorithms/tsne.py."""

from .model import TSNE as TSNE
