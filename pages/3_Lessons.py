"""The Lessons page."""

from perceptron.ui import lessons, shell

with shell.page("Lessons") as work:
    lessons.body(work)
