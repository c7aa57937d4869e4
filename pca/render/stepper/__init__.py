"""Showing an algorithm's run, as text or as a page to step through.

excerpt      the steps that are to be shown, and how the run ended
stages       what the matrix and the residual mean in each stage
transcript   `steps_text`
page         `steps_page`, which packs a `film` of the run with page.html, page.css and the scripts
"""
