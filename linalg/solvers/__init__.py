"""The public functions. They run the algorithms, and add options, limits and safeguards."""
