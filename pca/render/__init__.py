"""Documents, and the writers that turn them into text, Markdown, LaTeX or a page."""
