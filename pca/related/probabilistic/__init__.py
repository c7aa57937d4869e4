"""The classes of probabilistic PCA and `fill_gaps`, with their safeguards and their speed-ups.

The methods themselves are in pca/algorithms. Read probabilistic_pca.py there first, then
probabilistic_em.py, and then missing_values_em.py. story.py describes each step of a fit.
"""
