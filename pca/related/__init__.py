"""The relatives of PCA: kernel PCA, probabilistic PCA, t-SNE, LDA, NMF and k-means."""
