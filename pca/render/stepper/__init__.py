"""Showing an algorithm's run, as text or as a page to step through.

recording   the steps that are to be shown, and how the run ended
stages      what the matrix and the residual mean in each stage, and which picture suits it
start       whether a chosen start has missed the eigenvalue that was sought
answer      a run's result, in sentences and tables
digits      how many digits a number is shown to
text        `steps_text`
page        `steps_page`, which packs the run's `frames` with page.html, page.css and the scripts
"""
