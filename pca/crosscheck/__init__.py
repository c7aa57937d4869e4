"""Another program's PCA against ours: which conventions it follows, or what went wrong."""
