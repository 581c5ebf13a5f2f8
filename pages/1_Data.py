"""The Data page."""

from perceptron.ui import guesses, shell, sources, table

with shell.page("Data") as work:
    shell.sidebar(*sources.picker(work.bench, on_data_page=True), *guesses.panel(work.bench))
    table.body(work)
