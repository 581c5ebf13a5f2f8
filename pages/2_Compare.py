"""The Compare page."""

from perceptron.ui import compare, controls, shell, sources

with shell.page("Compare") as work:
    shell.sidebar(*sources.picker(work.bench), *controls.panel(work))
    compare.body(work)
