"""The Train page."""

from perceptron.ui import controls, shell, sources, train

with shell.page("Train") as work:
    train.player(work)
    train.detail(work)
    if not work.bench.hide_controls:
        shell.sidebar(*sources.picker(work.bench), *controls.panel(work))
    train.dialog(work)
    train.verdict_line(work)
